//! Blocking and reporting another player.

use leptos::prelude::*;
use spades_room::PlayerId;
use spades_room::account::{Ask, Reason};
use spades_ui::Switch;

use super::{Server, me, submit};

/// `match_id` is of a finished match, and `None` at a table. A private server has nobody to tell.
pub(crate) fn manners(player: PlayerId, match_id: Option<String>) -> Option<AnyView> {
    untrack(|| me().filter(|me| me.id != player && Server::get().is_public()))?;
    let blocked =
        Signal::derive(move || me().is_some_and(|me| me.blocked.iter().any(|it| it.id == player)));
    let reported = RwSignal::new(false);
    let reason = move |(reason, words): (Reason, &'static str)| {
        let asked = Ask::Report { player, match_id: match_id.clone(), reason };
        let report = move |_| submit(asked.clone(), move || _ = reported.try_set(true));
        view! { <button class="btn" on:click=report>{words}</button> }
    };
    let view = view! {
        <Switch
            label="Block"
            help="You are never at a new table together."
            value=blocked
            on_change=move |on| submit(Ask::Block { player, on }, || {})
        />
        <details class="more" hidden=reported>
            <summary>"Report"</summary>
            <p class="muted fine">"The server’s operator gets the match and your reason."</p>
            <div class="stack">{Reason::ALL.map(reason)}</div>
        </details>
        <p class="good" role="status">{move || reported.get().then_some("Reported. Thank you.")}</p>
    };
    Some(view.into_any())
}
