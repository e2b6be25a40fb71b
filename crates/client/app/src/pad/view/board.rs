//! The totals, large enough to read across the table.

use leptos::prelude::*;
use spades_rules::Side;
use spades_ui::{Glyph, Icon, count, points};

use super::Scorer;

pub(super) fn board(scorer: Scorer) -> AnyView {
    let sides = move || scorer.rules.get().sides().map(|side| total(scorer, side)).collect_view();
    view! { <section class="pad-board" aria-label="Score">{sides}</section> }.into_any()
}

fn total(scorer: Scorer, side: Side) -> AnyView {
    let reckoning = scorer.reckoning;
    let standing = move || *reckoning.read().game.standing();
    let won = move || reckoning.read().game.outcome().is_some_and(|end| end.winner == Some(side));
    let bags = move || count(standing().bags[side], "bag");
    let near_penalty = move || {
        let options = *scorer.rules.get().options();
        let limit = options.bag_limit.filter(|_| options.bag_penalty > 0);
        let bags = standing().bags[side];
        limit.is_some_and(|limit| bags > 0 && bags + 3 >= limit)
    };
    view! {
        <div
            class=format!("pad-total side-{}", side.index())
            role="group"
            aria-label=move || format!("Score for {}", scorer.side_name(side))
        >
            <span class="who">
                {move || won().then(|| view! { <Icon glyph=Glyph::Trophy /> })}
                {move || scorer.side_name(side)}
            </span>
            " "
            <b>{move || points(standing().scores[side])}</b>
            " "
            <small class:near=near_penalty>{bags}</small>
        </div>
    }
    .into_any()
}
