//! What a score is worth: the cost of carried bags, and the chance of winning the match.
//!
//! Only exactly rounded arithmetic is used, so that every machine agrees to the bit.

use spades_rules::{Bidding, BySide, MAX_HANDS, Outcome, Rules, SetScore, Side, Standing, Teams};

/// The bags that a side takes in a hand, and how far from that one hand can be.
const BAGS_A_HAND: f32 = 0.9;
const BAG_REACH: f32 = 2.9;
/// The lead that multiplies the odds by e with one hand of Standard to play, and how much likelier
/// long comebacks are than that alone would make them. These and the factors in [`swing`] are fitted
/// to the network's matches against itself.
const SWING: f32 = 47.0;
const COMEBACK: f32 = 0.07;
/// In the same measure, what it costs a side to have no set to spare, one or two.
const SET_DANGER: [f32; 3] = [5.0, 0.15, 0.02];
/// The hands still to come after this one that each horizon stands for.
const HORIZON_HANDS: [f32; 4] = [0.0, 1.5, 4.0, 7.5];

/// What winning the match adds to a hand's worth.
const MATCH_POINTS: f32 = 60.0;

/// Values standings under one set of rules.
#[derive(Clone, Copy, Debug)]
pub struct Outlook<'a> {
    rules: &'a Rules,
    /// What a leading side scores in a hand.
    pace: f32,
    swing: f32,
}

impl<'a> Outlook<'a> {
    #[inline]
    pub fn new(rules: &'a Rules) -> Outlook<'a> {
        let pace = 8.5 * f32::from(rules.hand_size()) / rules.side_count() as f32;
        Outlook { rules, pace, swing: swing(rules) }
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
        let expected = f32::from(bags.min(limit)) + BAGS_A_HAND * hands + 0.5;
        let steepness = 1.0 / (BAG_REACH * hands.sqrt());
        let (mut penalties, mut over) = (0.0, expected - f32::from(limit));
        while over * steepness > -1.0 {
            let part = (over * steepness).min(1.0);
            penalties += 0.5 + part * (1.0 - 0.5 * part.abs());
            over -= f32::from(limit);
        }
        options.bag_penalty as f32 * penalties
    }

    /// A plain measure of a hand: the side's gain on its best rival over one hand, with carried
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
        let scale = self.swing * hands.sqrt();
        let mut chances = BySide::<f32>::default();
        let most_sets = self.rules.options().sets_to_lose;
        let worth = |side: Side| {
            let to_spare = most_sets.map(|most| most.saturating_sub(standing.sets[side]));
            let danger = SET_DANGER.get(usize::from(to_spare.unwrap_or(9))).unwrap_or(&0.0);
            standing.scores[side] as f32
                - self.bag_cost(standing.bags[side], hands)
                - danger * scale
        };
        self.rules.sides().for_each(|side| chances[side] = worth(side));
        let best = self.rules.sides().map(|side| chances[side]).fold(f32::MIN, f32::max);
        for side in self.rules.sides() {
            let behind = (best - chances[side]) / scale;
            let leads = behind == 0.0;
            chances[side] = if leads { 1.0 } else { exp(-behind / (1.0 + COMEBACK * behind)) };
        }
        let share = 1.0 / chances.iter().sum::<f32>();
        chances.map(|odds| odds * share)
    }

    #[inline]
    fn horizon(&self, standing: &Standing) -> usize {
        let options = self.rules.options();
        if options.bag_limit.is_none() || !options.bags_carry || options.bag_penalty == 0 {
            return 0;
        }
        let hands = self.hands_left(standing);
        [1.5, 3.7, 6.5].iter().filter(|&&step| hands > step).count()
    }
}

/// Scores swing less with small contracts and gentle sets, and more with bonuses and forced bids.
#[inline]
fn swing(rules: &Rules) -> f32 {
    let options = rules.options();
    let table = match (options.teams, options.players) {
        (Teams::Solo, _) => 0.6,
        (Teams::Pairs, 4) => 1.0,
        (Teams::Pairs, _) => 0.75,
    };
    let bidding = match options.bidding {
        Bidding::Mirror => 1.8,
        Bidding::Whiz => 1.6,
        _ if options.ten_for_200 => 1.2,
        _ => 1.0,
    };
    SWING * table * bidding * if options.set == SetScore::MinusBid { 1.0 } else { 0.75 }
}

/// Within a millionth of eˣ, and several times quicker than `libm`. Scoring playouts is mostly this.
#[inline]
fn exp(x: f32) -> f32 {
    let twos = x.clamp(-80.0, 80.0) * std::f32::consts::LOG2_E;
    let whole = (twos + 127.5) as i32;
    let rest = (twos - (whole - 127) as f32) * std::f32::consts::LN_2;
    let terms = [1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0];
    terms.iter().fold(1.0 / 720.0, |sum, term| sum * rest + term)
        * f32::from_bits((whole as u32) << 23)
}
