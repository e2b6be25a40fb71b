//! Letting others watch this browser's pad.

use leptos::{prelude::*, task::spawn_local};
use spades_events::ask::{PAD_DAYS, pad_link};
use spades_ui::Dialog;

use super::event;
use crate::account::Server;
use crate::pad::scorer::Scorer;
use crate::{invite, place::SharedPad, porch, route::Panel, router, sharing};

/// Under the toolbar, while the pad is shared.
pub(super) fn strip(scorer: Scorer) -> AnyView {
    let shared = Memo::new(move |_| scorer.share.get().map(|share| (share.secret, share.table)));
    let draw = move |(secret, table)| {
        match table {
        Some((event, table)) => event::keepers_strip(scorer, event, table, pad_link(secret)),
        None => view! {
            <aside class="pad-strip" aria-label="Sharing">
                <span role="status">{|| if sharing::is_behind() { sharing::BEHIND } else { "Shared live." }}</span>
                <button class="btn" on:click=|_| router::open(Panel::Invite)>"Link"</button>
            </aside>
        }
        .into_any(),
    }
    };
    view! { <For each=move || shared.get() key=|&shared| shared children=draw /> }.into_any()
}

pub(super) fn dialog(scorer: Scorer) -> AnyView {
    spawn_local(async { _ = Server::find().await });
    let id = scorer.pad.read_untracked().id;
    let begin = move |_| {
        // So that a pad with nothing on it yet is stored.
        scorer.change(|_| {});
        sharing::begin(id, None);
        scorer.find_share();
    };
    let stop = move |_| {
        sharing::stop(id);
        scorer.find_share();
    };
    let body = move || {
        match (scorer.share.get(), Server::get()) {
        (Some(share), _) => view! {
            <p>"Anyone with this link sees each hand as you write it. Only you can write."</p>
            {invite::invite(SharedPad::Watch(pad_link(share.secret)).route(), "The pad's link")}
            <footer class="actions" hidden=share.table.is_some()><button class="btn danger" on:click=stop>"Stop sharing"</button></footer>
        }
        .into_any(),
        (None, server) if server.is_open() => view! {
            <p>{format!("Others can watch this pad on their own phones. The server keeps a copy, with the names, until {PAD_DAYS} days after you last open it.")}</p>
            <footer class="actions"><button class="btn primary" on:click=begin>"Share this pad"</button></footer>
        }
        .into_any(),
        (None, server) => porch::without_server(&server).into_any(),
    }
    };
    view! { <Dialog title="Share live" on_close=router::close>{body}</Dialog> }.into_any()
}
