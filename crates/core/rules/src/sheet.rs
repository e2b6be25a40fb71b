//! A scored hand, and its score explained line by line.

use serde::{Deserialize, Serialize};

use crate::score::{SideScore, nil_points};
use crate::{Auction, Bid, BySeat, BySide, Outcome, Rules, Seat, Side, Standing};

/// A ruling at a real table.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Adjustment {
    pub side: Side,
    pub label: String,
    /// Added to the side's score.
    pub points: i32,
    /// Struck from the tricks that count toward the side's contract: 3 for a renege.
    pub tricks: u8,
}

/// One row of the score sheet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ScoredHand {
    pub auction: Auction,
    pub tricks: BySeat<u8>,
    pub adjustments: Vec<Adjustment>,
    pub before: Standing,
    pub after: Standing,
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LineKind {
    Contract,
    Set,
    NilMade,
    NilFailed,
    Bags,
    Penalty,
    Adjustment,
    Boston,
}

/// One line of a side's score. A side's lines add up to its points.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScoreLine {
    pub kind: LineKind,
    /// Whose Nil it is. The text leaves the name out.
    pub seat: Option<Seat>,
    pub text: String,
    pub points: i32,
}

impl ScoredHand {
    pub(crate) fn new(
        rules: &Rules,
        before: Standing,
        auction: Auction,
        tricks: BySeat<u8>,
        adjustments: Vec<Adjustment>,
    ) -> ScoredHand {
        let mut extra = BySide::<i32>::default();
        for adjustment in &adjustments {
            extra[adjustment.side] += adjustment.points;
        }
        let (after, outcome) =
            before.after_adjusted(rules, &auction, &tricks, &docked(&adjustments), &extra);
        ScoredHand { auction, tricks, adjustments, before, after, outcome }
    }

    /// The whole change in the side's score, penalty included.
    pub fn points(&self, side: Side) -> i32 {
        self.after.scores[side] - self.before.scores[side]
    }

    pub fn was_set(&self, side: Side) -> bool {
        self.after.sets[side] > self.before.sets[side]
    }

    /// The side that took every trick, having bid it where the rules ask for that.
    pub fn boston(&self, rules: &Rules) -> Option<Side> {
        rules.sides().find(|&side| self.score(rules, side).boston)
    }

    /// The bags that the side took in this hand.
    pub fn bags_taken(&self, rules: &Rules, side: Side) -> u8 {
        let score = self.score(rules, side);
        score.overtricks + score.tally.nil_bags
    }

    pub fn lines(&self, rules: &Rules, side: Side) -> Vec<ScoreLine> {
        let options = rules.options();
        let score = self.score(rules, side);
        let mut lines = Vec::new();
        let mut add = |kind, seat, text, points| lines.push(ScoreLine { kind, seat, text, points });

        if let Some(text) = self.contract_text(rules, &score) {
            let kind = if score.set { LineKind::Set } else { LineKind::Contract };
            add(kind, None, text, score.contract_points);
        }
        for seat in rules.seats_of(side) {
            let Some(points) = nil_points(rules, &self.auction, &self.tricks, seat) else {
                continue;
            };
            let nil =
                if self.auction.bid(seat) == Some(Bid::BlindNil) { "Blind Nil" } else { "Nil" };
            let (kind, text) = match self.tricks[seat] {
                0 => (LineKind::NilMade, format!("{nil} made")),
                taken => (LineKind::NilFailed, format!("{nil} failed, took {taken}")),
            };
            add(kind, Some(seat), text, points);
        }
        if score.boston && options.boston_bonus > 0 {
            add(LineKind::Boston, None, "Boston: every trick".into(), options.boston_bonus);
        }
        for (bags, source) in [(score.overtricks, ""), (score.tally.nil_bags, " from a failed Nil")]
        {
            if bags > 0 {
                let text = count(bags, "bag") + source;
                add(LineKind::Bags, None, text, options.bag_points * i32::from(bags));
            }
        }
        for _ in 0..score.penalties {
            let text = format!("Penalty for {} bags", options.bag_limit.unwrap_or_default());
            add(LineKind::Penalty, None, text, -options.bag_penalty);
        }
        for Adjustment { label, points, tricks, .. } in
            self.adjustments.iter().filter(|adjustment| adjustment.side == side)
        {
            let text = match tricks {
                0 => label.clone(),
                _ => format!("{label} ({} not counted)", count(*tricks, "trick")),
            };
            add(LineKind::Adjustment, None, text, *points);
        }
        lines
    }

    fn contract_text(&self, rules: &Rules, score: &SideScore) -> Option<String> {
        let taken = score.tally.taken;
        if self.before.bids_itself(rules) {
            return Some(format!("Took {}, with no bidding", count(taken, "trick")));
        }
        let contract = score.tally.contract?;
        let blind = if score.tally.blind { " blind" } else { "" };
        let set = if score.set { ": set" } else { "" };
        Some(format!("Bid {contract}{blind}, took {taken}{set}"))
    }

    fn score(&self, rules: &Rules, side: Side) -> SideScore {
        let docked = docked(&self.adjustments)[side];
        SideScore::new(rules, &self.before, &self.auction, &self.tricks, side, docked)
    }
}

fn docked(adjustments: &[Adjustment]) -> BySide<u8> {
    let mut docked = BySide::<u8>::default();
    for adjustment in adjustments {
        docked[adjustment.side] = docked[adjustment.side].saturating_add(adjustment.tricks);
    }
    docked
}

fn count(number: u8, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
