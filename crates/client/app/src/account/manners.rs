//! Blocking and reporting another player.

use leptos::{prelude::*, task::spawn_local};
use spades_room::PlayerId;
use spades_room::account::{Ask, Reason};
use spades_ui::{Switch, notify};

use super::{Server, change, me, submit};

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
    // A switch that was refused is drawn afresh, as it really stands.
    let refusals = RwSignal::new(0);
    let block = move |on| {
        spawn_local(async move {
            if let Err(why) = change(&Ask::Block { player, on }).await {
                refusals.try_update(|count| *count += 1);
                notify(why);
            }
        });
    };
    let switch = move |_| view! { <Switch label="Block" help="You are never at a new table together." value=blocked on_change=block /> };
    let view = view! {
        <For each=move || [refusals.get()] key=|&count| count children=switch />
        <details class="more" hidden=reported>
            <summary>"Report"</summary>
            <p class="muted fine">"The server’s operator gets the match and your reason."</p>
            <div class="stack">{Reason::ALL.map(reason)}</div>
        </details>
        <p class="good" role="status">{move || reported.get().then_some("Reported. Thank you.")}</p>
    };
    Some(view.into_any())
}
