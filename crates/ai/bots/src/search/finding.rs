//! A reason that is read off the playouts, so that it is true of the choice that was made.

use std::fmt;

use spades_rules::{Action, Bid};

use super::analysis::Estimate;
use super::race::Race;
use super::upshot::Aim;

/// The least difference in a chance that is worth a mention.
const NOTABLE: f32 = 0.03;

/// What set a choice apart. Chances are in percent: its own, then the next best choice's.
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
}

impl Race {
    pub(super) fn finding(&self) -> Finding {
        let (Some(best), Some(rival)) = (self.candidates.first(), self.rival()) else {
            return Finding::Equals;
        };
        let whole = self.estimate(best, best.upshots.len());
        let chance_of = |aim| percent(whole.chance_of(aim).unwrap_or(0.0));
        match best.action {
            Action::Bid(Bid::Nil) => Finding::Nil(chance_of(Aim::Nil)),
            Action::Bid(Bid::Tricks(_)) => {
                Finding::Bid((whole.tricks * 10.0 + 0.5) as u8, chance_of(Aim::Contract))
            }
            _ => {
                let deals = rival.upshots.len().min(best.upshots.len());
                difference(&self.estimate(best, deals), &self.estimate(rival, deals))
            }
        }
    }
}

fn difference(best: &Estimate, rival: &Estimate) -> Finding {
    let gains = Aim::ALL
        .into_iter()
        .filter_map(|aim| Some((aim, best.chance_of(aim)?, rival.chance_of(aim)?)));
    let points = best.points - rival.points;
    match gains.max_by(|a, b| (a.1 - a.2).total_cmp(&(b.1 - b.2))) {
        Some((aim, its, other))
            if its - other >= NOTABLE && matches!(best.action, Action::Play(_)) =>
        {
            Finding::Aim(aim, percent(its), percent(other))
        }
        _ if rival.bags - best.bags >= 0.1 && points > 0.0 => Finding::FewerBags,
        _ if best.chance - rival.chance >= NOTABLE => {
            Finding::Match(percent(best.chance), percent(rival.chance))
        }
        _ if points >= 1.5 => Finding::Points((points + 0.5) as u16),
        _ => Finding::Close,
    }
}

fn percent(chance: f32) -> u8 {
    (chance * 100.0 + 0.5) as u8
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const TRIED: &str = "Played out on deals that fit what is known,";
        let mut against = |what: &str, its: u8, other: u8| {
            write!(
                f,
                "{TRIED} this {what} {its}% of the time, against {other}% for the next best choice."
            )
        };
        match *self {
            Finding::Aim(Aim::Contract, its, other) => against("makes the contract", its, other),
            Finding::Aim(Aim::Nil, its, other) => against("makes the Nil", its, other),
            Finding::Aim(Aim::PartnersNil, its, other) => {
                against("saves partner's Nil", its, other)
            }
            Finding::Aim(Aim::Set, its, other) => against("sets an opponent", its, other),
            Finding::Aim(Aim::BreakNil, its, other) => {
                against("breaks an opponent's Nil", its, other)
            }
            Finding::Match(its, other) => against("wins the match", its, other),
            Finding::Equals => f.write_str("The cards that can be played are all worth the same."),
            Finding::Instinct => f.write_str("This has done best in hands like this one."),
            Finding::FewerBags => {
                write!(f, "{TRIED} this takes fewer bags than the next best choice.")
            }
            Finding::Points(points) => {
                write!(f, "{TRIED} this gains about {points} points on the next best choice.")
            }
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
