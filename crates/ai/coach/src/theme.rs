//! The kinds of mistake, which are also the kinds of puzzle.

use serde::{Deserialize, Serialize};
use spades_bots::{Aim, Finding, Goal, Reason};
use spades_rules::{Action, Bid, Suit, View};

use crate::{Advice, Yardstick};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Theme {
    Overbidding,
    Underbidding,
    BiddingNil,
    Contract,
    Setting,
    Trumps,
    Cutting,
    Bags,
    PlayingNil,
    Covering,
    BreakingNil,
    Score,
    /// Only a puzzle has this theme.
    Jokers,
}

#[rustfmt::skip]
const NAMES: [(Theme, &str, &str); 13] = [
    (Theme::Overbidding, "overbidding", "Bidding too high"),
    (Theme::Underbidding, "underbidding", "Bidding too low"),
    (Theme::BiddingNil, "bidding-nil", "When to bid Nil"),
    (Theme::Contract, "contract", "Making the bid"),
    (Theme::Setting, "setting", "Setting them"),
    (Theme::Trumps, "trumps", "Leading trumps"),
    (Theme::Cutting, "cutting", "When to cut"),
    (Theme::Bags, "bags", "Ducking bags"),
    (Theme::PlayingNil, "playing-nil", "Playing a Nil"),
    (Theme::Covering, "covering", "Covering a Nil"),
    (Theme::BreakingNil, "breaking-nil", "Breaking a Nil"),
    (Theme::Score, "score", "Playing to the score"),
    (Theme::Jokers, "jokers", "Jokers"),
];

impl Theme {
    pub fn all() -> impl Iterator<Item = Theme> {
        NAMES.into_iter().map(|(theme, ..)| theme)
    }

    /// Its name in addresses and stored data.
    pub fn key(self) -> &'static str {
        NAMES[self as usize].1
    }

    pub fn name(self) -> &'static str {
        NAMES[self as usize].2
    }

    /// What choosing `action` over the best gets wrong, the most telling first. Empty for a draw or
    /// a misdeal.
    pub fn of(view: &View, advice: &Advice, action: Action) -> Vec<Theme> {
        let finding = advice.choice(action).and_then(|it| it.shortfall).map(|gain| gain.finding);
        let is_bid = matches!(advice.best, Action::Bid(_));
        let is_score = advice.yardstick == Yardstick::Match
            && (is_bid || matches!(finding, Some(Finding::Match(..))));
        let aim = match (number(action), number(advice.best)) {
            (Some(chosen), Some(best)) if chosen.is_nil() || best.is_nil() => {
                Some(Theme::BiddingNil)
            }
            (Some(chosen), Some(best)) if chosen.tricks() > best.tricks() => {
                Some(Theme::Overbidding)
            }
            (Some(_), Some(_)) => Some(Theme::Underbidding),
            _ => of_card(advice, finding),
        };
        let means = match (action, advice.best, view.tricks.led()) {
            _ if !matches!(aim, Some(Theme::Contract | Theme::Setting)) => None,
            (Action::Play(a), Action::Play(b), _) if !a.is_spade() && !b.is_spade() => None,
            (Action::Play(_), _, None) => Some(Theme::Trumps),
            (Action::Play(_), _, Some(led)) if led != Suit::Spades => Some(Theme::Cutting),
            _ => None,
        };
        [is_score.then_some(Theme::Score), means, aim].into_iter().flatten().collect()
    }
}

fn number(action: Action) -> Option<Bid> {
    match action {
        Action::Bid(bid) => Some(bid),
        Action::Announce { sure, .. } => Some(Bid::Tricks(sure)),
        _ => None,
    }
}

/// By what the best card was shown to gain, or else by its plan.
fn of_card(advice: &Advice, finding: Option<Finding>) -> Option<Theme> {
    Some(match (finding, advice.reason.explanation()?.reason) {
        (Some(Finding::Aim(Aim::Contract, ..)), _) => Theme::Contract,
        (Some(Finding::Aim(Aim::Set, ..)), _) => Theme::Setting,
        (Some(Finding::Aim(Aim::Nil, ..)), _) => Theme::PlayingNil,
        (Some(Finding::Aim(Aim::PartnersNil, ..)), _) => Theme::Covering,
        (Some(Finding::Aim(Aim::BreakNil, ..)), _) => Theme::BreakingNil,
        (Some(Finding::FewerBags | Finding::GivesBags), _) => Theme::Bags,
        (_, Reason::PassDanger | Reason::Play(_, Goal::Nil)) => Theme::PlayingNil,
        (_, Reason::PassLow | Reason::Play(_, Goal::Cover)) => Theme::Covering,
        (_, Reason::Play(_, Goal::BreakNil)) => Theme::BreakingNil,
        (_, Reason::Play(_, Goal::Set)) => Theme::Setting,
        (_, Reason::Play(_, Goal::AvoidBags | Goal::FeedBags)) => Theme::Bags,
        (_, Reason::Play(..)) => Theme::Contract,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_themes_key_is_its_stored_name() {
        for theme in Theme::all() {
            assert_eq!(serde_json::to_value(theme).unwrap(), theme.key());
        }
    }
}
