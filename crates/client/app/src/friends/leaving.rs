//! Leaving a table, and what it would mean.

use leptos::prelude::*;
use spades_room::{Lobby, Request, duration_in_words};
use spades_ui::Confirm;

use super::session::Session;
use crate::router;

pub(super) fn dialog(session: Session) -> AnyView {
    let words = move || {
        let is_over = session.play.is_set() && session.play.scene().view.outcome.is_some();
        session.seen(|lobby| consequence(lobby, is_over))
    };
    let ask = move || session.ask(Request::Leave);
    view! { <Confirm title="Leave this table?" action="Leave" on_confirm=ask on_close=router::close>{words}</Confirm> }
        .into_any()
}

fn consequence(lobby: &Lobby, is_over: bool) -> String {
    let Some(me) = lobby.me() else { return String::new() };
    let is_playing = lobby.started && me.seat.is_some() && !is_over;
    let keep = "To keep your seat, just close the page and come back by the same link.";
    let back = match me.stranger {
        true => "You can come back while the table is listed.",
        false => "You can come back by the link while anyone else is at the table.",
    };
    match (lobby.mode, lobby.leaving_wait_ms) {
        (Some(mode), Some(wait)) => format!(
            "You take the loss{} and wait {} before your next game. A bot plays on in your seat.",
            if mode.rated { ", lose rating" } else { "" },
            duration_in_words(wait),
        ),
        (Some(_), None) if is_playing => {
            "Only bots are playing with you, so there is no wait. The match counts as left.".into()
        }
        (Some(_), None) => "Nothing is held against you.".into(),
        _ if lobby.members.len() == 1 && is_over => {
            "You are the last one here, so the table closes.".into()
        }
        _ if lobby.members.len() == 1 => {
            format!("You are the last one here, so the table closes for good. {keep}")
        }
        _ if is_playing => format!("A bot takes your seat. {back} {keep}"),
        _ => back.into(),
    }
}
