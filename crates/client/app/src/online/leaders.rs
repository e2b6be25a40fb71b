//! The leaderboard of one game.

use leptos::{prelude::*, task::spawn_local};
use spades_room::QuickGame;
use spades_room::account::{Leader, RANKED_AFTER};
use spades_ui::{Choice, count};

use crate::account::{self, Server, me};
use crate::panels::{about, list, under_home};
use crate::{friends::face, place::Place, router};

pub(super) fn page(first: QuickGame) -> AnyView {
    if !Server::get().is_public() {
        return super::home::page();
    }
    let (game, leaders) = (RwSignal::new(first), RwSignal::new(None));
    Effect::new(move || {
        let wanted = game.get();
        router::remember(|address| address.route = Place::Leaders(wanted).route());
        spawn_local(async move {
            let path = format!("api/leaders/{}", wanted.key());
            let found = account::look_up::<Vec<Leader>>(&path).await;
            if game.try_get_untracked() == Some(wanted) {
                leaders.set(Some(found));
            }
        });
    });
    let rows = move || {
        let words = |words: String| view! { <p role="status">{words}</p> }.into_any();
        Some(leaders.get()?.map_or_else(words, |leaders| {
            list("Leaders", leaders.iter().enumerate().map(row).collect())
                .unwrap_or_else(|| words("Nobody is ranked in this game yet.".into()))
        }))
    };
    let ([matches, opponents], games) = (RANKED_AFTER, QuickGame::ALL.map(|it| (it, it.name())));
    let body = view! {
        <section class="panel">
            <div class="filter"><Choice label="Game" options=games value=move || game.get() on_change=move |new| game.set(new) /></div>
            {rows}
            <p class="muted fine">{format!(
                "A place needs {matches} rated matches against {opponents} different people. A score is a cautious rating \
                 from those matches alone, and only so much of it can be won from any one opponent."
            )}</p>
        </section>
    };
    under_home("Leaderboard".into_any(), body.into_any())
}

fn row((place, leader): (usize, &Leader)) -> AnyView {
    let (name, is_me) = (&leader.player.name, me().is_some_and(|me| me.id == leader.player.id));
    let facts = is_me.then(|| "You".into()).into_iter().chain([count(leader.matches, "match")]);
    view! {
        <li class:me=is_me>
            <div>
                <span class="number">{place + 1}</span>
                {face(name, leader.portrait)}
                {about(name.clone(), facts.collect())}
                <b>{leader.score}</b>
            </div>
        </li>
    }
    .into_any()
}
