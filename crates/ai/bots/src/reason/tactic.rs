//! How a card serves a goal. A tactic is named only where the cards on show bear it out.

use serde::{Deserialize, Serialize};
use spades_rules::{Card, Cards, Seat, Suit};

use super::{Goal, Position};

/// An honour has at most this many unseen cards above it.
const HONOUR: u8 = 2;

/// How a card serves its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    /// A spade lead that may lose, while an opponent may hold spades.
    ForceTrumps,
    /// A lead of a suit that an opponent is cutting.
    ForceCut,
    /// A lead of another suit than the one that an opponent is cutting.
    AvoidCut,
    /// A lead of an honour that is not the best of its suit.
    DriveOut,
    /// A lead that is neither a likely winner nor the lowest of its suit.
    LeadMiddle,
    /// A low lead of a suit that an opponent's Nil may hold.
    LeadUnder,
    /// A lead of a winner that is not wanted.
    CashOut,
    /// A card over partner's, which an opponent might have beaten.
    Secure,
    /// A card over partner's, which was good enough.
    TakeLead,
    /// A higher cut than is needed so far, before an opponent who may cut too.
    TrumpHigh,
    /// A higher card than is needed, with no opponent to beat it in the suit.
    WinHigh,
    /// A discard from a short suit, with a spade in hand.
    MakeVoid,
    /// A low card before partner plays, though a higher would take the lead.
    SecondHandLow,
    /// A card that loses, though another would win.
    LetGo,
    /// A low card, while partner's Nil is not winning the trick.
    SaveCover,
    /// Every legal card equals this one.
    Equals,
    /// None of these.
    Other,
}

/// A card that follows to a trick.
#[derive(Clone, Copy)]
struct Follow {
    card: Card,
    led: Suit,
    winner: Seat,
    best: Card,
    /// The legal cards that beat the best so far.
    winners: Cards,
}

impl Position<'_> {
    /// `None` if the card does nothing for the goal.
    pub(super) fn tactic(&self, card: Card, goal: Goal) -> Option<Tactic> {
        if self.run(card) == self.legal {
            return Some(Tactic::Equals);
        }
        let tricks = &self.view.tricks;
        let Some((led, (winner, best))) = tricks.led().zip(tricks.winning()) else {
            return match goal {
                Goal::Cover => self.lead_to_cover(card),
                Goal::BreakNil => self.lead_at_nil(card),
                _ if goal.wants_tricks() => self.lead_to_win(card),
                _ => self.lead_to_lose(card, goal),
            };
        };
        let play = Follow { card, led, winner, best, winners: self.legal.beating(best) };
        match goal {
            Goal::Cover => self.cover(play),
            Goal::BreakNil => self.attack(play),
            _ if !goal.wants_tricks() => self.duck(play, goal),
            _ if card.beats(best) => Some(self.win(play)),
            _ => self.spare(play),
        }
    }

    fn lead_to_win(&self, card: Card) -> Option<Tactic> {
        let (suit, higher) = (card.suit(), self.higher(card));
        let has_spade = !self.hand.in_suit(Suit::Spades).is_empty();
        let is_honour = higher <= HONOUR && self.is_high(card);
        let draws = card.is_spade() && self.later_rivals().any(|seat| !self.lacks(seat, suit));
        let partner_cuts = self.helper().is_some_and(|partner| self.may_cut(partner, suit));
        Some(match () {
            () if draws && higher == 0 => Tactic::DrawTrumps,
            () if draws && !(self.legal - Cards::SPADES).is_empty() => Tactic::ForceTrumps,
            () if partner_cuts && higher > 0 => Tactic::LeadForTrump,
            () if self.cutter(suit).is_some() => Tactic::ForceCut,
            () if higher == 0 => Tactic::Cash,
            () if is_honour && self.run(card).len() > 1 => Tactic::LeadSequence,
            () if has_spade && !card.is_spade() && self.hand.in_suit(suit).len() <= 2 => {
                Tactic::LeadShort
            }
            () if self.cut_elsewhere(card).is_some() => Tactic::AvoidCut,
            () if self.is_lowest(card) && !self.is_highest(card) => Tactic::LeadLow,
            () if is_honour => Tactic::DriveOut,
            () if self.is_lowest(card) || !self.is_highest(card) => Tactic::LeadLow,
            () => return None,
        })
    }

    fn lead_to_lose(&self, card: Card, goal: Goal) -> Option<Tactic> {
        match self.higher(card) {
            _ if self.cutter(card.suit()).is_some() => Some(Tactic::ForceCut),
            0 => self.can_spare_trick(goal).then_some(Tactic::CashOut),
            _ if self.is_lowest(card) => Some(Tactic::LeadToLose),
            _ => Some(Tactic::LeadMiddle),
        }
    }

    /// Taking a trick is put down to ducking only once the contract has no use for it.
    fn can_spare_trick(&self, goal: Goal) -> bool {
        goal == Goal::StayOut || goal != Goal::Nil && !self.is_open(self.side())
    }

    fn lead_to_cover(&self, card: Card) -> Option<Tactic> {
        let is_high = self.is_highest(card) && self.higher(card) <= self.unseen.below(card).len();
        match self.lacks(self.nil_partner()?, card.suit()) {
            true => Some(Tactic::LeadVoid),
            false => is_high.then_some(Tactic::LeadHigh),
        }
    }

    fn lead_at_nil(&self, card: Card) -> Option<Tactic> {
        let may_catch = self.higher(card) > 0 && !self.lacks(self.nil_opponent()?, card.suit());
        let is_low = self.is_lowest(card) || self.higher(card) > self.unseen.below(card).len();
        (may_catch && is_low).then_some(Tactic::LeadUnder)
    }

    fn is_cheapest(&self, play: Follow) -> bool {
        play.winners.lowest().is_some_and(|cheapest| self.run(play.card).contains(cheapest))
    }

    /// For a card that beats the best so far.
    fn win(&self, play: Follow) -> Tactic {
        let Follow { card, led, winner, best, winners } = play;
        let (mut rivals, cuts) = (self.later_rivals(), card.suit() != led);
        let is_contested = rivals.clone().any(|seat| !self.lacks(seat, led));
        if Some(winner) == self.helper() {
            let shuts_out = !(self.unseen.above(best) - self.unseen.beating(card)).is_empty();
            return match () {
                () if winners == self.legal && self.is_cheapest(play) => Tactic::NoWayUnder,
                () if is_contested && best.suit() == led && shuts_out => Tactic::Secure,
                () => Tactic::TakeLead,
            };
        }
        match (cuts, self.is_cheapest(play)) {
            (true, true) => Tactic::Trump,
            (true, false) if rivals.any(|seat| self.may_cut(seat, led)) => Tactic::TrumpHigh,
            (false, _) if is_contested && self.higher(card) == 0 => Tactic::PlayTop,
            (false, true) => Tactic::WinCheaply,
            (false, false) if is_contested => Tactic::PlayHigh,
            _ => Tactic::WinHigh,
        }
    }

    /// For a card that loses, from a seat that wants tricks.
    fn spare(&self, play: Follow) -> Option<Tactic> {
        let Follow { card, led, winner, winners, .. } = play;
        let is_discard = card.suit() != led && !card.is_spade();
        let is_short = self.hand.in_suit(card.suit()).len() <= 2 && self.higher(card) > 0;
        let has_spade = !self.hand.in_suit(Suit::Spades).is_empty();
        let partner_follows = self.later().any(|seat| Some(seat) == self.helper());
        // A winner or a spade is no spare card while there is another to throw.
        let is_dear =
            |card: Card| card.suit() != led && (card.is_spade() || self.higher(card) == 0);
        let is_spare = !is_dear(card) || (self.legal - winners).into_iter().all(is_dear);
        (self.is_lowest(card) && is_spare).then_some(match () {
            () if Some(winner) == self.helper() => Tactic::PartnerWinning,
            () if winners.is_empty() && is_discard && is_short && has_spade => Tactic::MakeVoid,
            () if winners.is_empty() => Tactic::CannotWin,
            () if partner_follows && is_discard => Tactic::LeaveToPartner,
            () if partner_follows => Tactic::SecondHandLow,
            () if is_discard && is_short => Tactic::MakeVoid,
            () => Tactic::Wait,
        })
    }

    fn duck(&self, play: Follow, goal: Goal) -> Option<Tactic> {
        let Follow { card, led, best, winners, .. } = play;
        let losers = self.legal - winners;
        if card.beats(best) {
            let may_lose = self.later().any(|seat| {
                self.may_cut(seat, led) || self.higher(card) > 0 && !self.lacks(seat, card.suit())
            });
            return match () {
                () if losers.is_empty() && may_lose && self.is_cheapest(play) => {
                    Some(Tactic::Lowest)
                }
                () if goal != Goal::Nil && !self.can_spare_trick(goal) => None,
                () if losers.is_empty() && self.is_highest(card) => Some(Tactic::Unload),
                () => (!self.is_cheapest(play)).then_some(Tactic::WinHigh),
            };
        }
        let is_highest_loser = (losers.above(card) - self.run(card)).is_empty();
        match () {
            () if is_highest_loser && card.suit() == led => Some(Tactic::Duck),
            () if is_highest_loser && !self.unseen.below(card).is_empty() => Some(Tactic::Shed),
            () if !winners.is_empty() || goal == Goal::Nil => Some(Tactic::LetGo),
            () => (!self.is_lowest(card)).then_some(Tactic::KeepLow),
        }
    }

    fn cover(&self, play: Follow) -> Option<Tactic> {
        let (Follow { card, led, winner, best, .. }, partner) = (play, self.nil_partner()?);
        let may_be_caught = self.later().any(|seat| seat == partner)
            && !self.lacks(partner, led)
            && best.suit() == led
            && !(self.unseen.above(best) - self.unseen.beating(card)).is_empty();
        match card.beats(best) {
            true if winner == partner => Some(Tactic::Overtake),
            true => may_be_caught.then_some(Tactic::Shield),
            false => {
                let keeps_higher = !self.is_highest(card) || card.suit() != led;
                let is_kept = winner != partner && self.is_lowest(card) && keeps_higher;
                is_kept.then_some(Tactic::SaveCover)
            }
        }
    }

    fn attack(&self, play: Follow) -> Option<Tactic> {
        let (Follow { card, led, winner, best, winners }, nil) = (play, self.nil_opponent()?);
        let may_be_caught = self.later().any(|seat| seat == nil)
            && !self.lacks(nil, led)
            && best.suit() == led
            && self.higher(if card.beats(best) { card } else { best }) > 0;
        match card.beats(best) {
            false if winner == nil || may_be_caught && !winners.is_empty() => {
                Some(Tactic::StayUnder)
            }
            false => (!self.is_lowest(card)).then_some(Tactic::KeepLow),
            true if may_be_caught => {
                (card.suit() == led && self.is_lowest(card)).then_some(Tactic::StayUnder)
            }
            true => (!self.is_cheapest(play)).then_some(Tactic::WinHigh),
        }
    }
}
