//! Why a bot did what it did, in a player's words.
//!
//! The words name no seat, so they serve as a hint for a player and as a bot's account of itself.

use std::fmt;

use spades_rules::Action;

use crate::finding::{Aim, Finding};

/// An action, and why it was chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    pub action: Action,
    pub reason: Reason,
}

impl Decision {
    pub(crate) fn new(action: Action, reason: Reason) -> Decision {
        Decision { action, reason }
    }
}

/// Displays as a sentence or two.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reason {
    Forced,
    Random,
    /// The one bid left once Nil is ruled out for an absent player.
    StandingIn,
    Keep,
    Discard,
    Look,
    BidBlind,
    Misdeal,
    /// A beginner's count of winners.
    Counted(u8),
    /// An ordinary bid, on a hand worth this many tricks.
    Worth(f32),
    /// A side's contract in team bidding, on hands worth this many tricks together.
    WorthTogether(f32),
    /// The lowest bid allowed, on a hand worth less.
    LeastAllowed,
    /// Lower than the hand is worth, because that is enough to win.
    EnoughToWin,
    /// Higher than the hand is worth, because of the score or the bags.
    Stretch(f32),
    /// A Nil, with its chance in percent.
    Nil(u8),
    PassDanger,
    PassLow,
    Play(Tactic, Goal),
    /// What a search found.
    Found(Finding),
}

impl Reason {
    pub(crate) fn nil(chance: f32) -> Reason {
        Reason::Nil(((chance * 20.0 + 0.5) as u8).min(19) * 5)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Reason::Forced => "The rules allow nothing else.",
            Reason::Random => "Chosen at random.",
            Reason::StandingIn => "A stand-in does not risk a Nil for an absent player.",
            Reason::Keep => "This card is better than the average unseen one.",
            Reason::Discard => "The next card is likely to be better than this one.",
            Reason::Look => "A blind bid is not worth the risk at this score.",
            Reason::BidBlind => "This far behind, a blind bid is the best chance of catching up.",
            Reason::Misdeal => "The hand is weak, and the rules allow a fresh deal.",
            Reason::LeastAllowed => "The hand is worth less, but no lower number is allowed.",
            Reason::EnoughToWin => "Making this much should win the match, so why risk more?",
            Reason::PassDanger => "This is the card most likely to break the Nil.",
            Reason::PassLow => "A low card is the safest gift for a Nil.",
            Reason::Counted(tricks) => {
                return write!(f, "High cards and long spades count for {tricks}.");
            }
            Reason::Worth(tricks) => return write!(f, "The hand is worth {}.", About(tricks)),
            Reason::WorthTogether(tricks) => {
                return write!(f, "The two hands together are worth {}.", About(tricks));
            }
            Reason::Stretch(tricks) => {
                return write!(
                    f,
                    "The cards are worth {}, but the score calls for more.",
                    About(tricks)
                );
            }
            Reason::Nil(..=45) => "Nil is a long shot, but here any other bid looks worse.",
            Reason::Nil(percent) => {
                return write!(f, "A hand like this makes Nil about {percent}% of the time.");
            }
            Reason::Found(finding) => return finding.fmt(f),
            Reason::Play(tactic, Goal::Tricks) => tactic.words(),
            Reason::Play(tactic, goal) => return write!(f, "{} {}", goal.words(), tactic.words()),
        })
    }
}

/// Tricks to the nearest half. Whole numbers keep float formatting out of the wasm bundle.
struct About(f32);

impl fmt::Display for About {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0 * 2.0 + 0.5) as u8 {
            0 | 1 => f.write_str("less than a trick"),
            2 => f.write_str("about 1 trick"),
            halves => {
                write!(f, "about {}{} tricks", halves / 2, ["", "½"][usize::from(halves % 2)])
            }
        }
    }
}

/// What a card is played for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Tricks for their own sake: the hand bids itself, or the player knows no better.
    Tricks,
    Contract,
    Set,
    FreeBags,
    Sweep,
    AvoidBags,
    FeedBags,
    /// A failed Nil's tricks do not count, so it leaves them for partner.
    StayOut,
    Nil,
    Cover,
    BreakNil,
}

impl Goal {
    pub(crate) fn of(aim: Option<Aim>) -> Goal {
        match aim {
            Some(Aim::Contract) => Goal::Contract,
            Some(Aim::Nil) => Goal::Nil,
            Some(Aim::PartnersNil) => Goal::Cover,
            Some(Aim::Set) => Goal::Set,
            Some(Aim::BreakNil) => Goal::BreakNil,
            None => Goal::Tricks,
        }
    }

    /// Whether the goal is served by taking this trick.
    pub(crate) fn wants_tricks(self) -> bool {
        matches!(self, Goal::Tricks | Goal::Contract | Goal::Set | Goal::FreeBags | Goal::Sweep)
    }

    fn words(self) -> &'static str {
        match self {
            Goal::Tricks => "Every trick counts.",
            Goal::Contract => "The contract still needs tricks.",
            Goal::Set => "There is a chance to set an opponent.",
            Goal::FreeBags => "Extra tricks do no harm here.",
            Goal::Sweep => "Taking every trick wins the match.",
            Goal::AvoidBags => "More tricks are likely to be bags.",
            Goal::FeedBags => "Every trick given away pushes the opponents toward a bag penalty.",
            Goal::StayOut => "A failed Nil's tricks do not help the contract.",
            Goal::Nil => "The Nil must take no trick.",
            Goal::Cover => "Partner's Nil needs cover.",
            Goal::BreakNil => "An opponent's Nil can still be broken.",
        }
    }
}

/// How a card serves its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tactic {
    Cash,
    DrawTrumps,
    LeadForTrump,
    LeadSequence,
    LeadShort,
    LeadLow,
    LeadHigh,
    LeadVoid,
    LeadToLose,
    WinCheaply,
    PlayTop,
    PlayHigh,
    Trump,
    Overtake,
    PartnerWinning,
    CannotWin,
    NoWayUnder,
    LeaveToPartner,
    Shield,
    KeepLow,
    Wait,
    Duck,
    Lowest,
    Shed,
    Unload,
    StayUnder,
    NeverWorse,
}

impl Tactic {
    fn words(self) -> &'static str {
        match self {
            Tactic::Cash => "No higher card of this suit is out.",
            Tactic::DrawTrumps => "The top spade wins, and draws others out.",
            Tactic::LeadForTrump => "Partner has none of this suit and may trump it.",
            Tactic::LeadSequence => "Leading from touching high cards sets up the next one.",
            Tactic::LeadShort => "Running out of this suit allows trumping it later.",
            Tactic::LeadLow => "A low lead in this suit gives least away.",
            Tactic::LeadHigh => "This is the lead that partner is most likely to get under.",
            Tactic::LeadVoid => "Partner has none of this suit and can throw a dangerous card.",
            Tactic::LeadToLose => "This is the lead most likely to be beaten.",
            Tactic::WinCheaply => "This is the cheapest card that beats those played.",
            Tactic::PlayTop => "Nobody else can have a higher card of this suit.",
            Tactic::PlayHigh => "A high card is harder for those still to play to beat.",
            Tactic::Trump => "With none of the suit led, a spade can take the trick.",
            Tactic::Overtake => "Partner is winning the trick, and this takes it over.",
            Tactic::PartnerWinning => "Partner is winning this one, so a spare card will do.",
            Tactic::CannotWin => "Nothing playable wins this one, so a spare card goes.",
            Tactic::NoWayUnder => "Every playable card beats those played, so the lowest goes.",
            Tactic::LeaveToPartner => {
                "Partner is still to play and may win without spending a spade."
            }
            Tactic::Shield => "A high card gives partner room to get under it.",
            Tactic::KeepLow => "A middling card goes, keeping the low ones to catch the Nil with.",
            Tactic::Wait => "The better cards are worth more later.",
            Tactic::Duck => "This loses the trick, and gets rid of as good a card as possible.",
            Tactic::Lowest => "The lowest card has the best chance of being beaten.",
            Tactic::Shed => "This is a safe moment to be rid of a card that might win later.",
            Tactic::Unload => "The trick can hardly be avoided, so the highest card goes with it.",
            Tactic::NeverWorse => {
                "However the last cards lie, this is never worse than the usual card."
            }
            Tactic::StayUnder => "Staying low may leave the Nil with the trick.",
        }
    }
}
