//! The totals, large enough to read across the table.

use leptos::prelude::*;
use spades_rules::Side;
use spades_ui::{Glyph, Icon, points};

use super::Page;

pub(super) fn board(page: Page) -> AnyView {
    let sides = move || page.desk.rules.get().sides().map(|side| total(page, side)).collect_view();
    let many = move || page.desk.rules.get().side_count() > 3;
    view! { <section class="pad-board" class:many=many aria-label="Score">{sides}</section> }
        .into_any()
}

fn total(page: Page, side: Side) -> AnyView {
    let reckoning = page.desk.reckoning;
    let standing = move || *reckoning.read().game.standing();
    let won = move || reckoning.read().game.outcome().is_some_and(|end| end.winner == Some(side));
    let bags = move || match standing().bags[side] {
        1 => "1 bag".to_owned(),
        bags => format!("{bags} bags"),
    };
    let near_penalty = move || {
        let options = *page.desk.rules.get().options();
        let limit = options.bag_limit.filter(|_| options.bag_penalty > 0);
        let bags = standing().bags[side];
        limit.is_some_and(|limit| bags > 0 && bags + 3 >= limit)
    };
    view! {
        <div
            class=format!("pad-total side-{}", side.index())
            role="group"
            aria-label=move || format!("Score for {}", page.side_name(side))
        >
            <span class="who">
                {move || won().then(|| view! { <Icon glyph=Glyph::Trophy /> })}
                {move || page.side_name(side)}
            </span>
            " "
            <b>{move || points(standing().scores[side])}</b>
            " "
            <small class:near=near_penalty>{bags}</small>
        </div>
    }
    .into_any()
}
