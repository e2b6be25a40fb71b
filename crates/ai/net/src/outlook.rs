//! What a score is worth: the cost of carried bags, and the chance of winning the match.
//!
//! Only exactly rounded arithmetic and `libm` are used, so that every machine agrees to the bit.

use spades_rules::{BySide, MAX_HANDS, Outcome, Rules, Side, Standing};

/// The bags that a side takes in a hand, and their standard deviation.
const BAGS_A_HAND: f32 = 0.9;
const BAG_SPREAD: f32 = 1.2;
/// A logistic curve with this scale has a standard deviation of one.
const LOGISTIC: f32 = 0.55;
/// The spread of a hand's margin, as a multiple of the pace, and how much likelier long comebacks
/// are than that alone would make them. Both are set to fit the network's matches against itself.
const SWING: f32 = 1.55;
const COMEBACK: f32 = 0.07;
/// The hands still to come after this one that each horizon stands for.
const HORIZON_HANDS: [f32; Outlook::HORIZONS] = [0.0, 1.5, 4.0, 7.5];

/// What winning the match adds to a hand's worth.
const MATCH_POINTS: f32 = 60.0;

/// Values standings under one set of rules.
#[derive(Clone, Copy, Debug)]
pub struct Outlook<'a> {
    rules: &'a Rules,
    /// What a leading side scores in a hand.
    pace: f32,
}

impl<'a> Outlook<'a> {
    pub(crate) const HORIZONS: usize = 4;

    #[inline]
    pub fn new(rules: &'a Rules) -> Outlook<'a> {
        Outlook { rules, pace: 8.5 * f32::from(rules.hand_size()) / rules.side_count() as f32 }
    }

    /// About how many hands the match will last from here, the coming one included.
    #[inline]
    pub fn hands_left(&self, standing: &Standing) -> f32 {
        let options = self.rules.options();
        let lead = self.rules.sides().map(|side| standing.scores[side]).max().unwrap_or(0);
        let by_score = (options.target - lead) as f32 / self.pace + 0.4;
        let by_limit = options.hand_limit.unwrap_or(MAX_HANDS).saturating_sub(standing.hands);
        by_score.min(by_limit.into()).max(1.0)
    }

    /// The penalties that a side with these bags can expect to pay in that many more hands.
    fn bag_cost(&self, bags: u16, hands: f32) -> f32 {
        let options = self.rules.options();
        let Some(limit) = options.bag_limit.filter(|_| options.bags_carry && hands > 0.0) else {
            return 0.0;
        };
        // Far from the end, every bag costs its plain share, and a longer view changes nothing.
        let hands = hands.min(12.0);
        let expected = f32::from(bags) + BAGS_A_HAND * hands + 0.5;
        let scale = LOGISTIC * BAG_SPREAD * hands.sqrt();
        let reached = |times: u16| logistic((expected - f32::from(times * limit)) / scale);
        options.bag_penalty as f32 * (1..=2 + 16 / limit).map(reached).sum::<f32>()
    }

    /// What the network plays for: the side's gain on its best rival over one hand, with carried
    /// bags at their likely cost, and something more for the match.
    pub fn worth(
        &self,
        before: &Standing,
        after: &Standing,
        outcome: Option<Outcome>,
        side: Side,
    ) -> f32 {
        let hands = HORIZON_HANDS[self.horizon(before)];
        let gain = |side: Side| {
            let won = outcome.is_some_and(|outcome| outcome.winner == Some(side));
            let points = (after.scores[side] - before.scores[side]) as f32;
            points - self.bag_cost(after.bags[side], hands) + MATCH_POINTS * f32::from(won)
        };
        let rivals = self.rules.sides().filter(|&rival| rival != side);
        gain(side) - rivals.map(gain).fold(f32::MIN, f32::max)
    }

    /// Each side's chance of winning a match that is not over.
    pub fn chances(&self, standing: &Standing) -> BySide<f32> {
        let hands = self.hands_left(standing);
        let scale = LOGISTIC * SWING * self.pace.max(40.0) * hands.sqrt();
        let mut chances = BySide::<f32>::default();
        let worth =
            |side: Side| standing.scores[side] as f32 - self.bag_cost(standing.bags[side], hands);
        self.rules.sides().for_each(|side| chances[side] = worth(side));
        let best = self.rules.sides().map(|side| chances[side]).fold(f32::MIN, f32::max);
        for side in self.rules.sides() {
            let behind = (best - chances[side]) / scale;
            chances[side] = libm::expf(-behind / (1.0 + COMEBACK * behind));
        }
        let total: f32 = chances.iter().sum();
        chances.map(|odds| odds / total)
    }

    #[inline]
    pub(crate) fn horizon(&self, standing: &Standing) -> usize {
        let options = self.rules.options();
        if options.bag_limit.is_none() || !options.bags_carry || options.bag_penalty == 0 {
            return 0;
        }
        let hands = self.hands_left(standing);
        [1.5, 3.7, 6.5].iter().filter(|&&step| hands > step).count()
    }

    /// The count that leaves as much room under a limit of ten as the side has under its own.
    #[inline]
    pub(crate) fn bags_in_ten(&self, standing: &Standing, side: Side) -> u16 {
        let limit = self.rules.options().bag_limit;
        limit.map_or(0, |limit| standing.bags[side].saturating_add(10).saturating_sub(limit))
    }
}

fn logistic(x: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-x))
}
