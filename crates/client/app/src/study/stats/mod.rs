//! A player's matches: their figures, how play has changed over time, and the list of them all.

mod figures;
mod import;
mod list;
mod match_file;
mod skill;
mod trends;

use std::sync::Arc;

use leptos::{prelude::*, task::spawn_local};
use spades_storage::{Kind, Summary, history::History};
use spades_ui::{Choice, Confirm, Glyph, button, dismiss};

use super::{daily, rows};
use crate::{backup, route::Panel, router};

const KINDS: [(Option<Kind>, &str); 4] = [
    (None, "All"),
    (Some(Kind::Solo), "Solo"),
    (Some(Kind::Friends), "Friends"),
    (Some(Kind::Online), "Online"),
];

pub(super) fn page() -> AnyView {
    let (history, kind, shown) =
        (RwSignal::new(None::<Arc<History>>), RwSignal::new(None), RwSignal::new(rows::PAGE));
    let load = Callback::new(move |()| {
        daily::collect();
        spawn_local(async move { _ = history.try_set(Some(Arc::new(History::load().await))) });
    });
    load.run(());
    on_cleanup(|| dismiss(list::DELETED));
    let body = move || {
        let (history, kind) = (history.get()?, kind.get());
        let matches = history
            .matches
            .iter()
            .filter(|each| kind.is_none() || each.kind == kind)
            .cloned()
            .collect();
        Some((
            figures::figures(history.figures(kind)),
            trends::trends(history, kind),
            list::list(matches, shown, load),
        ))
    };
    let reset = move || {
        history.read().iter().for_each(|history| history.reset());
        load.run(());
    };
    let confirm = move || {
        view! {
            <Confirm title="Reset your stats?" on_confirm=reset on_close=router::close>
                "Every figure goes back to zero, under all rules. Your matches stay in the list. This cannot be undone."
            </Confirm>
        }
    };
    // Online is offered only to those who have such a match, since most sites have no Quick play.
    let kinds = Memo::new(move |_| {
        let is_online = |each: &Summary| each.kind == Some(Kind::Online);
        let has_any = history.read().as_ref().is_some_and(|it| it.matches.iter().any(is_online));
        KINDS.len() - usize::from(!has_any && kind.get() != Some(Kind::Online))
    });
    let is_blank = move || {
        history
            .read()
            .as_ref()
            .is_none_or(|history| history.figures(None).is_empty() && history.marks().is_empty())
    };
    view! {
        {move || skill::skill(&*history.get()?)}
        <div class="filter">
            {move || view! { <Choice label="Matches" options=&KINDS[..kinds.get()] value=move || kind.get() on_change=move |new| kind.set(new) /> }}
        </div>
        {body}
        <h2 class="eyebrow">"Your data"</h2>
        <p class="muted fine">
            "Everything is kept in this browser alone. Export it to move it, or to keep a copy. "
            "Fixed deals and matches from a file are listed, and count in no figure. Daily deals count toward your level alone."
        </p>
        <div class="actions">
            {button("btn", Glyph::Download, "Export progress", backup::export)}
            {import::button(load)}
            {match_file::button()}
            <button class="btn danger" disabled=is_blank on:click=|_| router::open_item(Panel::Confirm, "reset")>"Reset stats"</button>
        </div>
        {router::dialogs(move |_, item| (item == "reset").then(|| confirm().into_any()))}
    }
    .into_any()
}
