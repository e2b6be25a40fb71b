//! What a contest showed. Everything is from the first entrant's point of view.

use spades_rules::{Bid, Rules, ScoredHand, Side};

use crate::round::{Clock, margin};
use crate::statistics::Ratio;
use crate::{PlayedMatch, Verdict};

#[derive(Clone, Debug)]
pub struct Report {
    rules: Rules,
    margin: Option<f64>,
    matches: u64,
    hands: u64,
    wins: Ratio,
    points: Ratio,
    habits: [Habits; 2],
    clocks: [Clock; 2],
}

/// How an entrant's sides bid and fared, as counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Habits {
    /// Once for each side that it held in each hand.
    pub hands: u64,
    pub contracts: u64,
    pub tricks_bid: u64,
    pub sets: u64,
    pub bags: u64,
    /// Once for each seat that bid.
    pub bids: u64,
    pub nils: u64,
    pub nils_made: u64,
    pub blind_nils: u64,
    pub blind_nils_made: u64,
}

impl Habits {
    fn add(&mut self, rules: &Rules, hand: &ScoredHand, side: Side) {
        let contract = hand.auction.contract(rules, side);
        self.hands += 1;
        self.contracts += u64::from(contract.is_some());
        self.tricks_bid += u64::from(contract.unwrap_or(0));
        self.sets += u64::from(hand.was_set(side));
        self.bags += u64::from(hand.bags_taken(rules, side));
        for seat in rules.seats_of(side) {
            self.bids += u64::from(hand.auction.bid(seat).is_some());
            let (tried, made) = match hand.auction.bid(seat) {
                Some(Bid::Nil) => (&mut self.nils, &mut self.nils_made),
                Some(Bid::BlindNil) => (&mut self.blind_nils, &mut self.blind_nils_made),
                _ => continue,
            };
            *tried += 1;
            *made += u64::from(hand.tricks[seat] == 0);
        }
    }
}

impl Report {
    pub(crate) fn new(rules: &Rules, margin: Option<f64>) -> Report {
        let (wins, points, habits, clocks) = Default::default();
        Report { rules: *rules, margin, matches: 0, hands: 0, wins, points, habits, clocks }
    }

    pub(crate) fn add(&mut self, round: &[PlayedMatch]) {
        let rules = &self.rules;
        let (mut wins, mut points, mut hands) = (0.0, 0.0, 0);
        for PlayedMatch { game, side: ours, clocks, replayed, .. } in round {
            wins += match game.outcome().and_then(|outcome| outcome.winner) {
                Some(winner) => f64::from(winner == *ours),
                None => {
                    let leads = |&side: &Side| game.standing().behind(rules, side) == 0;
                    f64::from(leads(ours)) / rules.sides().filter(leads).count() as f64
                }
            };
            let scores = game.standing().scores.map(f64::from);
            points += replayed.unwrap_or_else(|| margin(rules, scores, *ours));
            hands += game.sheet().len() as u64;
            for hand in game.sheet() {
                rules.sides().for_each(|side| {
                    self.habits[usize::from(side != *ours)].add(rules, hand, side)
                });
            }
            for (total, clock) in self.clocks.iter_mut().zip(clocks) {
                total.spent += clock.spent;
                total.decisions += clock.decisions;
            }
        }
        self.matches += round.len() as u64;
        self.hands += hands;
        self.wins.add(wins, round.len() as f64);
        self.points.add(points, hands as f64);
    }

    pub fn matches(&self) -> u64 {
        self.matches
    }

    pub fn hands(&self) -> u64 {
        self.hands
    }

    /// From 0 to 1. A draw is shared.
    pub fn win_rate(&self) -> f64 {
        self.wins.mean()
    }

    /// The win rate of equal players: one over the number of sides.
    pub fn even(&self) -> f64 {
        1.0 / self.rules.side_count() as f64
    }

    /// The 95% interval of the win rate.
    pub fn ci95(&self) -> [f64; 2] {
        self.wins.share_interval()
    }

    /// The margin over the other side, or over the average of the others. Where the arena is
    /// [replaying](crate::Arena::replaying), it is over every playing of each hand.
    pub fn points_per_hand(&self) -> f64 {
        self.points.mean()
    }

    /// `None` after a single round.
    pub fn points_ci95(&self) -> Option<[f64; 2]> {
        self.points.interval()
    }

    /// For each entrant, over the decisions in which it had a choice.
    pub fn ms_per_decision(&self) -> [f64; 2] {
        self.clocks.map(|clock| clock.spent.as_secs_f64() * 1000.0 / clock.decisions.max(1) as f64)
    }

    pub fn habits(&self) -> [Habits; 2] {
        self.habits
    }

    /// `None` without a sequential test, and while it is undecided.
    pub fn verdict(&self) -> Option<Verdict> {
        self.wins.verdict(self.even(), self.margin?)
    }
}
