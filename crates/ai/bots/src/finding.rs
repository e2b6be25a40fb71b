//! What a search found, in a player's words.

use std::fmt;

/// Something that a side hopes for in a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aim {
    /// The side makes its contract.
    Contract,
    /// The seat's own Nil is made.
    Nil,
    /// Partner's Nil is made.
    PartnersNil,
    /// An opponent's contract is set.
    Set,
    /// An opponent's Nil fails.
    BreakNil,
}

impl Aim {
    pub const ALL: [Aim; 5] = [Aim::Contract, Aim::Nil, Aim::PartnersNil, Aim::Set, Aim::BreakNil];

    fn words(self) -> &'static str {
        match self {
            Aim::Contract => "makes the contract",
            Aim::Nil => "makes the Nil",
            Aim::PartnersNil => "saves partner's Nil",
            Aim::Set => "sets an opponent",
            Aim::BreakNil => "breaks an opponent's Nil",
        }
    }
}

/// One of the [`Signals`](spades_rules::Signals).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Convention {
    HighLow,
    TopOfSequence,
    BigFive,
}

/// What set a choice apart. Chances are in percent: its own, then the main alternative's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finding {
    /// The legal cards are all worth the same.
    Equals,
    /// The network's choice, with no search.
    Instinct,
    Aim(Aim, u8, u8),
    Match(u8, u8),
    FewerBags,
    /// This many more points in the hand.
    Points(u16),
    Close,
    /// A bid, with the hand's tricks in tenths, and the chance of the contract.
    Bid(u8, u8),
    Nil(u8),
    /// In a short ending it is never worse than the usual card, and can gain this or else points.
    NeverWorse(Option<Aim>),
    /// A gain in the chance of the match that is too small to give in percent.
    BetterChance,
    Signal(Convention),
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const TRIED: &str = "Played out on deals that fit what is known,";
        let mut against = |what: &str, its: u8, other: u8| {
            write!(
                f,
                "{TRIED} this {what} {its}% of the time, against {other}% for the main alternative."
            )
        };
        match *self {
            Finding::Aim(aim, its, other) => against(aim.words(), its, other),
            Finding::Match(its, other) => against("wins the match", its, other),
            Finding::Equals => f.write_str("The cards that can be played are all worth the same."),
            Finding::Instinct => f.write_str("This has done best in hands like this one."),
            Finding::FewerBags => {
                write!(f, "{TRIED} this takes fewer bags than the main alternative.")
            }
            Finding::Points(points) => {
                write!(f, "{TRIED} this gains about {points} points on the main alternative.")
            }
            Finding::NeverWorse(aim) => write!(
                f,
                "However the last cards lie, this is never worse than the usual card, and in some cases it {}.",
                aim.map_or("scores better", Aim::words)
            ),
            Finding::BetterChance => {
                write!(f, "{TRIED} this leaves a slightly better chance of the match.")
            }
            Finding::Signal(convention) => f.write_str(match convention {
                Convention::HighLow => "A signal: high and then low shows just two of this suit.",
                Convention::TopOfSequence => "A signal: this lead shows a touching high card.",
                Convention::BigFive => {
                    "A signal: five shows one of the two top trumps, and invites a Nil."
                }
            }),
            Finding::Close => write!(f, "{TRIED} no other choice does clearly better."),
            Finding::Nil(chance) => write!(f, "{TRIED} this hand makes Nil {chance}% of the time."),
            Finding::Bid(tenths, chance) => write!(
                f,
                "{TRIED} this hand takes {}.{} tricks on average, and the contract is made {chance}% of the time.",
                tenths / 10,
                tenths % 10,
            ),
        }
    }
}
