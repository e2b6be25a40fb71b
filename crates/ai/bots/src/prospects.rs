//! The chance of winning the match from a score.

use spades_rules::{Outcome, Rules, Side, Standing};

/// The share of its penalty that a carried bag is expected to cost.
const BAG_WEIGHT: f32 = 0.8;
/// What it costs to be one set from losing the match, in points.
const BRINK: f32 = 50.0;
/// The lead that multiplies the odds by e, with one hand to play.
const SWING: f32 = 50.0;

/// The points that a side's bags and run of sets are likely to cost it later.
pub(crate) fn burden(rules: &Rules, standing: &Standing, side: Side) -> f32 {
    let options = rules.options();
    let bags = options.bag_limit.map_or(0.0, |limit| {
        let filled = f32::from(standing.bags[side]) / f32::from(limit);
        BAG_WEIGHT * options.bag_penalty as f32 * filled
    });
    let on_brink = options.sets_to_lose.is_some_and(|most| standing.sets[side] >= most - 1);
    let out = options.sets_to_lose.is_some_and(|most| standing.sets[side] >= most);
    bags + BRINK * (f32::from(on_brink) + 6.0 * f32::from(out))
}

pub(crate) fn match_chance(
    rules: &Rules,
    (standing, outcome): (Standing, Option<Outcome>),
    side: Side,
) -> f32 {
    if let Some(outcome) = outcome {
        return outcome.winner.map_or(0.5, |winner| f32::from(winner == side));
    }
    let options = rules.options();
    let best = rules.sides().map(|side| standing.scores[side]).max().unwrap_or(0);
    let per_hand = 8.0 * f32::from(rules.hand_size()) / rules.side_count() as f32;
    let mut hands = (options.target - best).max(0) as f32 / per_hand + 0.5;
    if let Some(limit) = options.hand_limit {
        hands = hands.min(limit.saturating_sub(standing.hands).max(1).into());
    }
    let steepness = 1.0 / (SWING * hands.sqrt());
    let net = |side| standing.scores[side] as f32 - burden(rules, &standing, side);
    let ours = net(side);
    let others = rules.sides().filter(|&other| other != side);
    1.0 / (1.0 + others.map(|other| exp((net(other) - ours) * steepness)).sum::<f32>())
}

/// Close to eˣ, and unlike `f32::exp` the same on every platform.
pub(crate) fn exp(x: f32) -> f32 {
    let step = x.abs().min(12.0) / 16.0;
    let grown = (0..4).fold(1.0 + step + step * step / 2.0, |power, _| power * power);
    if x < 0.0 { 1.0 / grown } else { grown }
}
