//! The list of every pad kept in this browser.

use leptos::prelude::*;
use spades_house::title;
use spades_ui::{Confirm, Dialog, Glyph, download, points, side_name};
use wasm_bindgen::JsValue;

use super::{Page, button};
use crate::desk::{shelf, usual_rules};
use crate::model::{Kept, Pad};

pub(super) fn pads(page: Page) -> AnyView {
    let desk = page.desk;
    let kept = RwSignal::new(shelf().pads);
    let doomed = RwSignal::new(None);
    let confirm = move |id: u64| {
        let delete = move |()| {
            desk.delete(id);
            kept.set(shelf().pads);
        };
        view! {
            <Confirm title="Delete this pad?" action="Delete" on_confirm=delete on_close=move |()| doomed.set(None)>
                "Its hands will be gone for good. Export it first to keep a copy."
            </Confirm>
        }
    };
    let rows = move || kept.get().into_iter().map(|kept| row(page, kept, doomed)).collect_view();
    view! {
        <Dialog title="All pads" on_close=page.close()>
            <p class="muted" hidden=move || !kept.read().is_empty()>"No pads yet."</p>
            <ul class="pad-list">{rows}</ul>
            <footer class="actions">
                {button("btn primary", Glyph::Plus, "New pad", move || desk.begin(usual_rules()))}
            </footer>
        </Dialog>
        {move || doomed.get().map(confirm)}
    }
    .into_any()
}

fn row(page: Page, kept: Kept, doomed: RwSignal<Option<u64>>) -> AnyView {
    let id = kept.id;
    let date = js_sys::Date::new(&(id as f64).into());
    let date = String::from(date.to_locale_date_string("default", &JsValue::UNDEFINED));
    let pad = kept.open();
    let (scores, state) = match &pad {
        Ok(pad) => describe(pad),
        Err(why) => (Vec::new(), format!("Cannot be opened ({why}). Tap to save it as a file.")),
    };
    let open = move |_| match pad.is_ok() {
        // Read again: another tab may have written on it since the list was made.
        true => page.desk.open(shelf().find(id).unwrap_or(&kept)),
        false => download("spades-pad.json", "application/json", &kept.record),
    };
    let score = |(name, score)| view! { <span><span>{name}</span> " " <b>{score}</b></span> " " };
    view! {
        <li>
            <button
                type="button"
                aria-current=(page.desk.pad.read_untracked().id == id).then_some("true")
                on:click=open
            >
                {scores.into_iter().map(score).collect_view()}
                <small>{format!("{date} · {state}")}</small>
            </button>
            {button("btn icon-only quiet", Glyph::Trash, &format!("Delete the pad of {date}"), move || doomed.set(Some(id)))}
        </li>
    }
    .into_any()
}

/// Each side's name and score, and how far the match has got.
fn describe(pad: &Pad) -> (Vec<(String, String)>, String) {
    let (rules, names, game) = (pad.rules(), pad.names(), pad.reckon().game);
    let score = |side| (side_name(&rules, &names, side), points(game.standing().scores[side]));
    let state = match (game.outcome(), pad.hands().len()) {
        (Some(_), _) => "finished".into(),
        (None, 1) => "1 hand".into(),
        (None, hands) => format!("{hands} hands"),
    };
    (rules.sides().map(score).collect(), format!("{} · {state}", title(&rules)))
}
