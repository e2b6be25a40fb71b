//! What is written so far: the last hand explained, every hand in a row, and the race.

use leptos::prelude::*;
use spades_ui::{Glyph, Icon, ScoreLines, SheetCells, button, reword, sheet_table};

use crate::pad::model::{Row, race_chart};
use crate::pad::scorer::Scorer;
use crate::route::Panel;
use crate::router;

pub(super) fn history(scorer: Scorer) -> AnyView {
    let reckoning = scorer.reckoning;
    let empty = Memo::new(move |_| reckoning.read().rows.is_empty());
    let body = move || {
        match empty.get() {
        true => view! {
            <p class="pad-empty">
                "Nothing written yet."
                <small hidden=scorer.is_watched>{reword("Enter the bids, play the hand, then count the tricks.")}</small>
            </p>
        }
        .into_any(),
        false => view! {
            <div class="pad-latest">{move || flags(scorer)} {move || last_hand(scorer)}</div>
            {table(scorer)}
            {chart(scorer)}
        }
        .into_any(),
    }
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
fn flags(scorer: Scorer) -> Option<AnyView> {
    let reckoning = scorer.reckoning.read();
    let mut rows = reckoning.rows.iter().enumerate();
    let (index, row, flag) =
        rows.find_map(|(at, row)| Some((at, row, row.score.as_ref().err()?)))?;
    let cause = flag.words(&scorer.names.read(), &reword);
    let text = format!("Hand {} is not scored. {cause}.", row.setting.number());
    let fix = button("btn", Glyph::Edit, "Fix", move || router::open_item(Panel::Hand, index));
    Some(view! { <div class="pad-flag"><span role="alert">{text}</span> {(!scorer.is_watched).then_some(fix)}</div> }.into_any())
}

fn last_hand(scorer: Scorer) -> Option<AnyView> {
    let reckoning = scorer.reckoning.read();
    let Row { setting, score } = reckoning.rows.last()?;
    let hand = score.clone().ok()?;
    let lines = view! {
        <h2 class="eyebrow">{format!("Hand {}", setting.number())}</h2>
        <ScoreLines rules=setting.rules hand names=scorer.names.get() />
    };
    Some(lines.into_any())
}

fn table(scorer: Scorer) -> AnyView {
    let row = move |(index, Row { setting, score }): (usize, Row)| {
        let cells = match score {
            Ok(hand) => view! { <SheetCells rules=setting.rules hand /> }.into_any(),
            Err(flag) => view! {
                <td class="flagged" colspan=setting.rules.side_count().to_string()>
                    {flag.words(&scorer.names.read(), &reword)}
                </td>
            }
            .into_any(),
        };
        if scorer.is_watched {
            return view! { <tr><th scope="row">{setting.number().to_string()}</th>{cells}</tr> }
                .into_any();
        }
        // The button's click rises to the row, which is the larger target.
        view! {
            <tr on:click=move |_| router::open_item(Panel::Hand, index)>
                <th scope="row">
                    <button type="button" aria-label=format!("Correct hand {}", setting.number())>
                        {setting.number().to_string()}
                        <Icon glyph=Glyph::Edit />
                    </button>
                </th>
                {cells}
            </tr>
        }
        .into_any()
    };
    let rows = move || scorer.reckoning.get().rows.into_iter().enumerate().map(row).collect_view();
    view! {
        <div class="panel pad-sheet">
            <h2 class="eyebrow">"Every hand" <small hidden=scorer.is_watched>"Tap one to correct it"</small></h2>
            {move || sheet_table(&scorer.rules.get(), &scorer.names.read(), rows.into_any())}
        </div>
    }
    .into_any()
}

fn chart(scorer: Scorer) -> AnyView {
    let key = move |side: spades_rules::Side| {
        view! { <li class=format!("side-{}", side.index())>{scorer.side_name(side)}</li> }
    };
    let svg = move || {
        let label = "Chart of the totals in the table of hands";
        let race = race_chart(&scorer.reckoning.read());
        format!(r#"<svg role="img" aria-label="{label}">{race}</svg>"#)
    };
    view! {
        <div class="panel pad-race">
            <h2 class="eyebrow">"The race"</h2>
            <div class="pad-chart" inner_html=svg></div>
            <ul>{move || scorer.rules.get().sides().map(key).collect_view()}</ul>
        </div>
    }
    .into_any()
}
