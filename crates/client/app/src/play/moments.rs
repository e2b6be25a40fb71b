//! The turns of fortune in a hand's score: a Boston, a set, a made Nil and a bag penalty.

use spades_rules::{LineKind, ScoreLine};
use spades_ui::signed;

use super::scene::Scene;

pub(crate) struct Moment {
    /// Its class in the style sheet.
    pub(crate) kind: &'static str,
    pub(crate) title: &'static str,
    /// Whose it is, and what it scored.
    pub(crate) words: String,
    /// Whether it is good news for the viewer.
    pub(crate) is_good: bool,
}

/// Those of the hand last scored, the viewer's side first.
pub(crate) fn of(scene: &Scene) -> Vec<Moment> {
    let (rules, Some(hand)) = (&scene.view.rules, scene.sheet.last()) else { return Vec::new() };
    let sides =
        rules.seats_from(scene.bottom()).take(rules.side_count()).map(|seat| rules.side_of(seat));
    let of_side = |side| {
        hand.lines(rules, side).into_iter().filter_map(
            move |ScoreLine { kind, seat, points, .. }| {
                let is_gain = kind == LineKind::NilMade;
                let (kind, title) = match kind {
                    LineKind::Set => ("set", "Set"),
                    LineKind::NilMade => ("nil", "Nil made"),
                    LineKind::Penalty => ("bags", "Bag penalty"),
                    _ => return None,
                };
                let who =
                    seat.map_or_else(|| scene.side_name(side), |seat| scene.name(seat).to_owned());
                let words = format!("{who}, {}", signed(points));
                Some(Moment { kind, title, words, is_good: scene.is_mine(side) == is_gain })
            },
        )
    };
    let boston = hand.boston(rules).map(|side| Moment {
        kind: "boston",
        title: "Boston",
        words: scene.side_name(side),
        is_good: scene.is_mine(side),
    });
    boston.into_iter().chain(sides.flat_map(of_side)).collect()
}
