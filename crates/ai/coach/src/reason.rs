//! Why a choice is the best. A reason is data, so that it can be tested; [`Wording`] says it.
//!
//! [`Wording`]: crate::Wording

use serde::{Deserialize, Serialize};
use spades_bots::{Aim, Analysis, Estimate};
use spades_rules::{Action, Bid, View};

use crate::advice::find;
use crate::{Choice, Comparison, Fact, Yardstick};

/// The least differences that are worth a mention: in a chance, and in bags.
const NOTABLE: f32 = 0.05;
const NOTABLE_BAGS: f32 = 0.15;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reason {
    /// A bot's own words.
    Said(String),
    /// Every choice came out the same on every deal tried.
    AllEqual,
    Found(Option<Fact>, Evidence),
}

/// What the playouts showed. Chances are in percent: the best choice's, then the rival's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Evidence {
    Nil(u8),
    /// A bid: the seat's tricks in halves, and the chance of the contract.
    Bid {
        halves: u8,
        made: u8,
        /// The chance with a bid of one more, where the hand takes enough to make one wonder.
        higher: Option<u8>,
    },
    Likelier {
        hope: Hope,
        chances: [u8; 2],
        rival: Action,
    },
    FewerBags(Action),
    MorePoints(Action),
    /// The two came out the same on every deal tried.
    Equal(Action),
    /// The difference is slight, or within the sampling noise.
    Close(Action),
    /// No choice is clearly worse than the best.
    AllClose,
}

/// Something that a choice can make more likely.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Hope {
    Contract,
    Nil,
    PartnersNil,
    Set,
    BreakNil,
    Match,
}

const HOPES: [(Aim, Hope); 5] = [
    (Aim::Contract, Hope::Contract),
    (Aim::Nil, Hope::Nil),
    (Aim::PartnersNil, Hope::PartnersNil),
    (Aim::Set, Hope::Set),
    (Aim::BreakNil, Hope::BreakNil),
];

impl Reason {
    pub fn forced(action: Action) -> Reason {
        Reason::Said(match action {
            Action::Play(_) => "It is the only legal card.".into(),
            Action::Bid(_) => "It is the only legal bid.".into(),
            _ => "The rules allow nothing else.".into(),
        })
    }

    /// Sets `best` beside `rival`, which is one of `choices`. These are in order.
    pub(crate) fn new(
        view: &View,
        best: &Estimate,
        rival: Option<&Estimate>,
        choices: &[Choice],
        yardstick: Yardstick,
    ) -> Reason {
        if choices[1..].iter().all(|choice| choice.comparison == Comparison::Equal) {
            return Reason::AllEqual;
        }
        let fact = match best.action {
            Action::Play(card) => Fact::of(view, card),
            _ => None,
        };
        let compared = |rival: &Estimate| choices.iter().find(|each| each.action == rival.action);
        let comparison = rival.and_then(compared).map(|choice| choice.comparison);
        let evidence = match (bid(best), rival.zip(comparison)) {
            (Some(bid), _) if yardstick == Yardstick::Points => bid,
            (_, Some((rival, Comparison::Worse))) => advantage(best, rival, choices, yardstick),
            (Some(bid), _) => bid,
            (_, Some((rival, Comparison::Equal))) => Evidence::Equal(rival.action),
            (_, Some((rival, _))) => Evidence::Close(rival.action),
            (_, None) => Evidence::AllClose,
        };
        Reason::Found(fact, evidence)
    }

    /// Says why not to bid more, if the hand takes a whole trick more than the best bid.
    pub(crate) fn beside_higher_bid(mut self, analysis: &Analysis) -> Reason {
        if let Reason::Found(_, Evidence::Bid { halves, higher, .. }) = &mut self
            && let Action::Bid(Bid::Tricks(bid)) = analysis.estimates[0].action
            && *halves / 2 > bid
        {
            let next = find(analysis, Action::Bid(Bid::Tricks(bid + 1)));
            *higher = next.and_then(|next| next.chance_of(Aim::Contract)).map(percent);
        }
        self
    }
}

fn bid(best: &Estimate) -> Option<Evidence> {
    match best.action {
        Action::Bid(Bid::Nil | Bid::BlindNil) => {
            Some(Evidence::Nil(percent(best.chance_of(Aim::Nil)?)))
        }
        Action::Bid(_) => Some(Evidence::Bid {
            halves: (best.tricks * 2.0 + 0.5) as u8,
            made: percent(best.chance_of(Aim::Contract)?),
            higher: None,
        }),
        _ => None,
    }
}

fn advantage(
    best: &Estimate,
    rival: &Estimate,
    choices: &[Choice],
    yardstick: Yardstick,
) -> Evidence {
    // The very figures that the comparison shows beside this.
    let to_win = |of: &Estimate| {
        choices.iter().find(|each| each.action == of.action).map_or(of.chance, |each| each.chance)
    };
    let likelier = |hope, its, other| Evidence::Likelier {
        hope,
        chances: [percent(its), percent(other)],
        rival: rival.action,
    };
    let hopes = HOPES
        .iter()
        .filter_map(|&(aim, hope)| Some((hope, best.chance_of(aim)?, rival.chance_of(aim)?)));
    let gain = |&(_, its, other): &(Hope, f32, f32)| its - other;
    let is_card = matches!(best.action, Action::Play(_) | Action::Pass(_));
    match hopes.max_by(|a, b| gain(a).total_cmp(&gain(b))).filter(|_| is_card) {
        Some(most @ (hope, its, other)) if gain(&most) >= NOTABLE => likelier(hope, its, other),
        _ if yardstick == Yardstick::Match => likelier(Hope::Match, to_win(best), to_win(rival)),
        _ if is_card && rival.bags - best.bags >= NOTABLE_BAGS => Evidence::FewerBags(rival.action),
        _ => Evidence::MorePoints(rival.action),
    }
}

pub(crate) fn percent(chance: f32) -> u8 {
    (chance * 100.0 + 0.5) as u8
}
