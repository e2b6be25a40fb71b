//! What the end of a hand is worth: the one thing that the network and the search play for.

use spades_rules::{Auction, BySeat, BySide, Outcome, Rules, Side, Standing};

use crate::outlook::Outlook;

/// What a point adds to a chance of winning. It keeps play sensible once the match is as good as over.
const POINT_VALUE: f32 = 0.000_1;
/// Winning now is preferred by this much to being nearly sure to, and playing on to losing now.
const FINALITY: f32 = 0.02;
/// Both count this many times more with three sides or more. Most sides are then far behind for most
/// of the match, and would otherwise throw their scores away on long shots.
const MANY_SIDES: f32 = 5.0;
/// The swing, each way, over which a chance is converted to points.
const SWING: i32 = 100;

/// Values the ends of one hand by the chance of the match that they leave.
///
/// The chance is scaled to read as points, so that one size of gain means the same at any score.
#[derive(Clone, Copy, Debug)]
pub struct Payoff {
    rules: Rules,
    before: Standing,
    /// The points that the whole match is worth to each side.
    scale: BySide<f32>,
}

impl Payoff {
    pub fn new(rules: &Rules, before: &Standing) -> Payoff {
        let mut scale = BySide::<f32>::default();
        for side in rules.sides() {
            let chance = |lead: i32| {
                let mut standing = *before;
                for other in rules.sides() {
                    standing.scores[other] += if other == side { lead / 2 } else { -lead / 2 };
                }
                Outlook::new(rules).chances(&standing)[side]
            };
            let slope = (chance(SWING) - chance(-SWING)).max(0.0) / (2 * SWING) as f32;
            scale[side] = 1.0 / (slope + care_for_points(rules) * POINT_VALUE);
        }
        Payoff { rules: *rules, before: *before, scale }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Before the hand.
    pub fn standing(&self) -> &Standing {
        &self.before
    }

    /// What these bids and tricks are worth to the side.
    pub fn of(&self, auction: &Auction, won: &BySeat<u8>, side: Side) -> f32 {
        self.of_each(auction, won)[side]
    }

    pub(crate) fn of_each(&self, auction: &Auction, won: &BySeat<u8>) -> BySide<f32> {
        let (after, outcome) = self.before.after(&self.rules, auction, won);
        let (mut values, points) = (self.chances(&after, outcome), self.points(&after));
        for side in self.rules.sides() {
            values[side] = self.value(values[side], points[side], outcome, side);
        }
        values
    }

    /// The same, from the [`chances`](Self::chances) and the [`points`](Self::points).
    pub fn value(&self, chance: f32, points: f32, outcome: Option<Outcome>, side: Side) -> f32 {
        // Points would tempt a winner to risks too small for any sample of deals to show.
        let extra = match outcome {
            Some(_) => FINALITY * (2.0 * chance - 1.0),
            None => POINT_VALUE * points,
        };
        self.scale[side] * (chance + care_for_points(&self.rules) * extra)
    }

    /// Each side's chance of the match after the hand.
    pub fn chances(&self, after: &Standing, outcome: Option<Outcome>) -> BySide<f32> {
        match outcome.map(|outcome| outcome.winner) {
            Some(Some(winner)) => std::array::from_fn(|side| f32::from(side == winner.index())),
            Some(None) => [1.0 / self.rules.side_count() as f32; _],
            None => Outlook::new(&self.rules).chances(after),
        }
    }

    /// Each side's score for the hand. A carried bag costs its share of the penalty.
    #[inline]
    pub fn gains(&self, after: &Standing) -> BySide<f32> {
        let (options, before) = (self.rules.options(), &self.before);
        let limit = options.bag_limit.filter(|_| options.bags_carry);
        let share = limit.map_or(0.0, |limit| options.bag_penalty as f32 / f32::from(limit));
        let mut gains = BySide::<f32>::default();
        for side in self.rules.sides() {
            let bags = f32::from(after.bags[side]) - f32::from(before.bags[side]);
            gains[side] = (after.scores[side] - before.scores[side]) as f32 - share * bags;
        }
        gains
    }

    /// Each side's [gain](Self::gains) less the best other side's.
    pub fn points(&self, after: &Standing) -> BySide<f32> {
        let (gains, mut best, mut second) = (self.gains(after), f32::MIN, f32::MIN);
        for side in self.rules.sides() {
            (best, second) = (best.max(gains[side]), second.max(best.min(gains[side])));
        }
        gains.map(|gain| gain - if gain == best { second } else { best })
    }
}

fn care_for_points(rules: &Rules) -> f32 {
    if rules.side_count() > 2 { MANY_SIDES } else { 1.0 }
}
