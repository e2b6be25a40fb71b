//! Before a table: making one, giving a name, or learning why there is none.

use leptos::{ev::SubmitEvent, prelude::*};
use spades_room::{Dismissal, Door, Name, Settings, Status};
use spades_storage::Game;
use spades_ui::{CardFace, last_rules};

use super::{credentials, invite, server::Server, session::Session};
use crate::{play::pace, route::Route, router, settings};

/// `cut_short` says that the address has a link, but not a whole one.
pub(super) fn joining(session: Session, cut_short: bool) -> AnyView {
    let body = move || match (session.status.get(), session.server.get()) {
        (_, Server::Absent) => no_server(),
        (_, Server::Found(venue)) if !venue.open => no_data(),
        (Status::Dismissed(Dismissal::NameNeeded), _) => name_form(session),
        (Status::Dismissed(why), _) => turned_away(&why),
        (Status::Stalled, _) => waiting(Dismissal::Stalled.to_string()),
        (_, Server::Unreachable) if session.has_asked.get() => {
            waiting("The server does not answer. Still trying…".to_owned())
        }
        (_, Server::Unreachable) => unreachable(session),
        _ if cut_short => turned_away(&Dismissal::NoSuchTable),
        (_, Server::Found(_)) if !session.has_asked.get() => name_form(session),
        _ => waiting("Connecting…".to_owned()),
    };
    let card = |code: &str| view! { <CardFace code /> };
    view! {
        <div class="hall">
            <main class="porch">
                <div class="porch-cards" aria-hidden="true">{["JD", "QH", "AS", "KC"].map(card)}</div>
                <div class="panel">{body}</div>
            </main>
        </div>
    }
    .into_any()
}

fn name_form(session: Session) -> AnyView {
    let (credentials, link) = (credentials::load(), session.invited);
    let typed = RwSignal::new(credentials.name.map(String::from).unwrap_or_default());
    let problem = RwSignal::new(None::<String>);
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let name = match Name::new(&typed.get()) {
            Ok(name) => name,
            Err(why) => return problem.set(Some(why.to_string())),
        };
        credentials::update(|credentials| credentials.name = Some(name.clone()));
        let settings =
            Settings { rules: last_rules(), pace: pace::current(), ..Settings::default() };
        session.enter(link.map_or(Door::Create(settings), Door::Join), Some(name));
    };
    let (title, lead, go) = match link {
        Some(_) => (
            "You are invited",
            "A table of Spades is waiting for you. No account is needed.",
            "Join the table",
        ),
        None => (
            "Play with friends",
            "Make a table and send its link. Bots fill any empty seats.",
            "Make a table",
        ),
    };
    let earlier = credentials.table.filter(|_| link.is_none()).map(|table| {
        view! { <a class="btn" href=router::href(Route::Friends(table.reveal()))>"Back to your last table"</a> }
    });
    view! {
        <h1>{title}</h1>
        <p class="muted">{lead}</p>
        <form on:submit=submit>
            <label class="field">
                <span class="caption">"Your name"</span>
                <input
                    class="input"
                    autocomplete="nickname"
                    enterkeyhint="go"
                    aria-describedby="name-problem"
                    aria-invalid=move || problem.read().is_some().to_string()
                    prop:value=typed.get_untracked()
                    on:input=move |event| typed.set(event_target_value(&event))
                />
            </label>
            <p class="bad" id="name-problem" role="alert">{problem}</p>
            {settings::portraits()}
            <button class="btn primary">{go}</button>
            {earlier}
        </form>
    }
    .into_any()
}

fn waiting(words: String) -> AnyView {
    view! {
        <h1>"Play with friends"</h1>
        <p class="muted" role="status"><span class="spinner"></span>{words}</p>
    }
    .into_any()
}

fn turned_away(why: &Dismissal) -> AnyView {
    let (title, again) = match why {
        Dismissal::Outdated => ("A new version is here", Some("Reload")),
        Dismissal::Left => ("See you next time", None),
        Dismissal::Moved => ("Playing elsewhere", None),
        Dismissal::TooManyTabs => ("Playing elsewhere", Some("Play here")),
        Dismissal::NoSuchTable | Dismissal::Closed => ("No table here", None),
        Dismissal::Removed => ("No longer at the table", None),
        _ => ("No way in just now", Some("Try again")),
    };
    view! {
        <h1>{title}</h1>
        <p role="alert">{why.to_string()}</p>
        <div class="stack">
            {again.map(|words| view! { <button class="btn primary" on:click=|_| _ = window().location().reload()>{words}</button> })}
            <a class="btn" class:primary=again.is_none() href=router::href(Route::Friends(String::new())) on:click=|_| router::restart_screen()>"Make a new table"</a>
            {solo_link()}
        </div>
    }
    .into_any()
}

fn unreachable(session: Session) -> AnyView {
    view! {
        <h1>"No connection"</h1>
        <p>"Friends meet at a server, and it does not answer. Solo play works offline."</p>
        <div class="stack">
            <button class="btn primary" on:click=move |_| session.find_server()>"Try again"</button>
            {solo_link()}
        </div>
    }
    .into_any()
}

fn no_server() -> AnyView {
    view! {
        <h1>"Friends need a server"</h1>
        <p>
            "This copy of Spades is only files, which is enough to play against bots. To play together, one of you
            installs the free Spades program on a computer and runs:"
        </p>
        {invite::command("spades serve --host 0.0.0.0")}
        <p>"It prints an address. Everyone on the same Wi-Fi opens that, with nothing to install."</p>
        <div class="stack">{solo_link()}</div>
    }
    .into_any()
}

fn no_data() -> AnyView {
    view! {
        <h1>"This server has no tables"</h1>
        <p>"It could not use its data folder, and said why when it started. Start it again with a folder of its own:"</p>
        {invite::command("spades serve --data FOLDER")}
        <div class="stack">{solo_link()}</div>
    }
    .into_any()
}

fn solo_link() -> impl IntoView {
    view! { <a class="btn" href=router::href(Route::Table(Game::Match))>"Play against bots"</a> }
}
