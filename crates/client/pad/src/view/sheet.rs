//! What is written so far: the last hand explained, every hand in a row, and the race.

use leptos::prelude::*;
use spades_ui::{Glyph, Icon, ScoreLines, SheetCells};

use super::{Page, Panel, button, reword};
use crate::model::{Row, race_chart};

pub(super) fn history(page: Page) -> AnyView {
    let reckoning = page.desk.reckoning;
    let empty = Memo::new(move |_| reckoning.read().rows.is_empty());
    let body = move || match empty.get() {
        true => view! {
            <p class="pad-empty">
                "Nothing written yet."
                <small>{reword("Enter the bids, play the hand, then count the tricks.")}</small>
            </p>
        }
        .into_any(),
        false => view! {
            <div class="pad-latest">{move || flags(page)} {move || last_hand(page)}</div>
            {table(page)}
            {chart(page)}
        }
        .into_any(),
    };
    let node = NodeRef::<leptos::html::Section>::new();
    let written = Memo::new(move |_| reckoning.read().rows.len());
    Effect::new(move || {
        // A memo that is only tracked is never worked out, and so never fires.
        _ = written.get();
        node.get().inspect(|history| history.set_scroll_top(0));
    });
    view! { <section node_ref=node class="pad-history" aria-label="Hands" tabindex="0">{body}</section> }
        .into_any()
}

/// The first flagged hand is brought to the top, since the totals leave it out.
fn flags(page: Page) -> Option<AnyView> {
    let reckoning = page.desk.reckoning.read();
    let mut rows = reckoning.rows.iter().enumerate();
    let (index, row, flag) =
        rows.find_map(|(at, row)| Some((at, row, row.score.as_ref().err()?)))?;
    let cause = flag.words(&page.desk.names.read(), &reword);
    let text = format!("Hand {} is not scored. {cause}.", row.setting.number());
    let fix = button("btn", Glyph::Edit, "Fix", move || page.panel.set(Some(Panel::Hand(index))));
    Some(view! { <div class="pad-flag"><span role="alert">{text}</span> {fix}</div> }.into_any())
}

fn last_hand(page: Page) -> Option<AnyView> {
    let reckoning = page.desk.reckoning.read();
    let Row { setting, score } = reckoning.rows.last()?;
    let hand = score.clone().ok()?;
    let lines = view! {
        <h2 class="eyebrow">{format!("Hand {}", setting.number())}</h2>
        <ScoreLines rules=setting.rules hand names=page.desk.names.get() />
    };
    Some(lines.into_any())
}

fn table(page: Page) -> AnyView {
    let Page { desk, panel } = page;
    let row = move |(index, Row { setting, score }): (usize, Row)| {
        let cells = match score {
            Ok(hand) => view! { <SheetCells rules=setting.rules hand /> }.into_any(),
            Err(flag) => view! {
                <td class="flagged" colspan=setting.rules.side_count().to_string()>
                    {flag.words(&desk.names.read(), &reword)}
                </td>
            }
            .into_any(),
        };
        // The button's click rises to the row, which is the larger target.
        view! {
            <tr on:click=move |_| panel.set(Some(Panel::Hand(index)))>
                <th scope="row">
                    <button type="button" aria-label=format!("Correct hand {}", setting.number())>
                        {setting.number().to_string()}
                        <Icon glyph=Glyph::Edit />
                    </button>
                </th>
                {cells}
            </tr>
        }
    };
    let head = move |side| view! { <th scope="col">{page.side_name(side)}</th> };
    view! {
        <div class="pad-sheet">
            <h2 class="eyebrow">"Every hand" <small>"Tap one to correct it"</small></h2>
            <table class="sheet" class:many={move || desk.rules.get().side_count() > 2} aria-label="Running score">
                <thead>
                    <tr>
                        <th scope="col">"Hand"</th>
                        {move || desk.rules.get().sides().map(head).collect_view()}
                    </tr>
                </thead>
                <tbody>
                    {move || desk.reckoning.get().rows.into_iter().enumerate().map(row).collect_view()}
                </tbody>
            </table>
        </div>
    }
    .into_any()
}

fn chart(page: Page) -> AnyView {
    let key = move |side: spades_rules::Side| {
        view! { <li class=format!("side-{}", side.index())>{page.side_name(side)}</li> }
    };
    let svg = move || {
        let label = "Chart of the totals in the table of hands";
        let race = race_chart(&page.desk.reckoning.read());
        format!(r#"<svg role="img" aria-label="{label}">{race}</svg>"#)
    };
    view! {
        <div class="pad-race">
            <h2 class="eyebrow">"The race"</h2>
            <div class="pad-chart" inner_html=svg></div>
            <ul>{move || page.desk.rules.get().sides().map(key).collect_view()}</ul>
        </div>
    }
    .into_any()
}
