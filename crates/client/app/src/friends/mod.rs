//! A table with people: the same table, hosted by a server, with a lobby or a queue before it.

mod banner;
mod chat;
mod chat_view;
mod ending;
mod event;
mod joining;
mod leaving;
mod lobby;
mod parts;
mod people;
mod review;
mod searching;
mod session;
mod setup;
mod socket;

use leptos::prelude::*;
use spades_room::{Door, Status};
use spades_ui::{Dialog, Glyph, button};

use self::session::Session;
pub(crate) use self::{joining::broken_link, people::face, review::lend, setup::CLOCKS};
use crate::table::{dialogs, table};
use crate::{menu, route::Panel, router};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    Joining,
    Searching,
    Lobby,
    Table,
}

pub(crate) fn screen(door: Door) -> AnyView {
    let session = Session::start(door);
    let step = Memo::new(move |_| match &*session.lobby.read() {
        _ if matches!(*session.status.read(), Status::Dismissed(_)) => Step::Joining,
        _ if session.waiting.read().is_some() => Step::Searching,
        Some(lobby) if !lobby.started && lobby.mode.is_some() => Step::Searching,
        Some(lobby) if !lobby.started => Step::Lobby,
        Some(_) if session.play.is_set() => Step::Table,
        _ => Step::Joining,
    });
    // A dialog belongs to the step and the seat that it was opened in.
    let moment = Memo::new(move |_| (step.get(), session.my_seat().is_some()));
    Effect::watch(
        move || moment.get(),
        |_, before, _| _ = before.filter(|it| it.0 != Step::Joining).map(|_| router::close()),
        false,
    );

    let shown = move |step| {
        let dialogs = router::dialogs(move |panel, item| dialog(session, step, panel, &item));
        let body = match step {
            Step::Joining => return joining::joining(session),
            Step::Searching => return searching::searching(session),
            Step::Lobby if let Some(at) = event::of(session) => {
                return event::gathering(session, at);
            }
            Step::Lobby => lobby::lobby(session),
            Step::Table => {
                (table(session.play, parts::parts(session)), menu::items(move || items(session)))
                    .into_any()
            }
        };
        (body, banner::banners(session), dialogs).into_any()
    };
    view! { <For each=move || [step.get()] key=|&step| step as u8 children=shown /> }.into_any()
}

fn items(session: Session) -> AnyView {
    let invite = untrack(|| session.can_invite())
        .then(|| button("item", Glyph::Link, "Invite", || router::open(Panel::Invite)));
    let people = button("item", Glyph::People, "People", || router::open(Panel::People));
    let export = event::of(session)
        .is_none_or(|at| !at.secret_deals)
        .then(|| dialogs::export_item(session.play));
    (people, invite, dialogs::fair_deal_item(), export, dialogs::keys_item()).into_any()
}

fn dialog(session: Session, step: Step, panel: Panel, item: &str) -> Option<AnyView> {
    let (title, body) = match (panel, step) {
        (Panel::Person, _) => {
            let member = session.seen(|lobby| {
                lobby.members.iter().find(|it| people::number(it.id) == item).cloned()
            })?;
            (member.name.as_str().to_owned(), people::person(session, member.id))
        }
        (Panel::Chat, _) => ("Chat".to_owned(), chat_view::dialog(session)),
        (Panel::Invite, _) if untrack(|| session.can_invite()) => {
            ("Invite".to_owned(), lobby::invite(session))
        }
        (Panel::Leave, _) => return Some(leaving::dialog(session)),
        (Panel::Rules, Step::Lobby) => ("Rules".to_owned(), setup::rules(session)),
        (Panel::People, Step::Table) => ("People".to_owned(), people::everyone(session)),
        (Panel::FairDeal, Step::Table) => {
            let check = move || review::review(session, None, Some(panel));
            let check = review::is_allowed(session).then_some(check);
            return Some(dialogs::fair_deal(session.play, true, check));
        }
        (_, Step::Table) => return dialogs::dialog(session.play, panel),
        _ => return None,
    };
    Some(view! { <Dialog title on_close=router::close>{body}</Dialog> }.into_any())
}
