//! The list of every pad kept in this browser.

use leptos::prelude::*;
use spades_house::title;
use spades_storage::SavedPad;
use spades_ui::{Confirm, Dialog, Glyph, button, count, dates, download, score_line};

use crate::pad::model::Pad;
use crate::pad::scorer::{Scorer, stored_pads, usual_rules};
use crate::router;

pub(super) fn pads(scorer: Scorer) -> AnyView {
    let kept = RwSignal::new(stored_pads().pads);
    let to_delete = RwSignal::new(None);
    let confirm = move |id: u64| {
        let delete = move |()| {
            // First, or Back would lead to the deleted pad's address.
            (scorer.pad.read_untracked().id == id).then(router::close);
            scorer.delete(id);
            kept.set(stored_pads().pads);
        };
        view! {
            <Confirm title="Delete this pad?" action="Delete" on_confirm=delete on_close=move |()| to_delete.set(None)>
                "Its hands will be gone for good. Export it first to keep a copy."
            </Confirm>
        }
    };
    let rows =
        move || kept.get().into_iter().map(|kept| row(scorer, kept, to_delete)).collect_view();
    view! {
        <Dialog title="All pads" on_close=router::close>
            <p class="muted" hidden=move || !kept.read().is_empty()>"No pads yet."</p>
            <ul class="rows panel" hidden=move || kept.read().is_empty()>{rows}</ul>
            <footer class="actions">
                {button("btn primary", Glyph::Plus, "New pad", move || scorer.begin(usual_rules()))}
            </footer>
        </Dialog>
        {move || to_delete.get().map(confirm)}
    }
    .into_any()
}

fn row(scorer: Scorer, kept: SavedPad, to_delete: RwSignal<Option<u64>>) -> AnyView {
    let id = kept.id;
    let date = dates::short((id / 1000) as u32);
    let pad = Pad::open(&kept);
    let (state, scores) = match &pad {
        Ok(pad) => describe(pad),
        Err(why) => ("Cannot be opened".into(), format!("Tap to save it as a file: {why}.")),
    };
    let open = move |_| match pad.is_ok() {
        // Read again: another tab may have written on it since the list was made.
        true => scorer.open(stored_pads().find(id).unwrap_or(&kept)),
        false => download("spades-pad.json", "application/json", &kept.record),
    };
    view! {
        <li>
            <button aria-current=(scorer.pad.read_untracked().id == id).then_some("true") on:click=open>
                <span class="about"><b>{state}</b><small>{scores}</small></span>
                <small>{date.clone()}</small>
            </button>
            {button("btn icon-only quiet", Glyph::Trash, &format!("Delete the pad of {date}"), move || to_delete.set(Some(id)))}
        </li>
    }
    .into_any()
}

/// How far the match has got, and the scores.
fn describe(pad: &Pad) -> (String, String) {
    let (rules, game) = (pad.rules(), pad.reckon().game);
    let state = game.outcome().map_or(count(pad.hands().len(), "hand"), |_| "finished".into());
    (format!("{} · {state}", title(&rules)), score_line(&rules, &pad.names(), game.standing()))
}
