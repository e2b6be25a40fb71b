//! The rules, the bots and the clock: the host's to choose, and everyone's to read.

use leptos::prelude::*;
use spades_room::{Lobby, Request, Settings};
use spades_ui::{Choice, HousePicker, LEVELS, RulesInWords, Switch, level_name, rules_are_settled};

use super::session::Session;
use crate::account::{self, Server};
use crate::route::{PACES, Panel};
use crate::{router, table};

pub(crate) const CLOCKS: [(Option<u16>, &str); 4] =
    [(None, "Off"), (Some(15), "15 s"), (Some(30), "30 s"), (Some(60), "60 s")];

fn current(session: Session) -> Settings {
    session.seen(|lobby| lobby.settings)
}

pub(super) fn choices(session: Session) -> AnyView {
    let is_host = Memo::new(move |_| session.seen(Lobby::is_host));
    let now = move || current(session);
    let change = move |settings| session.ask(Request::Configure(settings));
    let for_host = move || {
        view! {
            <Choice label="Bots" options=LEVELS value=move || now().bots on_change=move |bots| change(Settings { bots, ..now() }) />
            <Choice label="Bots’ pace" options=PACES value=move || now().pace on_change=move |pace| change(Settings { pace, ..now() }) />
            {clock(session)}
            {hosts_switches(session)}
        }
    };
    let for_guest = move || {
        let clock = now()
            .clock
            .map_or("no turn clock".to_owned(), |seconds| format!("{seconds} seconds a turn"));
        view! { <p class="muted">{format!("{} bots, {clock}.", level_name(now().bots))}</p> }
    };
    let title = move || match session.play.house.get() {
        house if house.is_empty() => spades_house::title(&now().rules),
        house => house,
    };
    let signals = move || {
        let names = spades_house::signal_names(&now().rules)?;
        Some(view! { <p class="muted">{format!("Signals: {names}.")}</p> })
    };
    view! {
        <div class="field inline">
            <span class="caption">{title}</span>
            <button class="btn" on:click=|_| router::open(Panel::Rules)>
                {move || if is_host.get() { "Change rules" } else { "Read the rules" }}
            </button>
        </div>
        {signals}
        {move || if is_host.get() { for_host().into_any() } else { for_guest.into_any() }}
        <Show when=move || offers_face_down(session)>
            <Switch
                label="Deal my cards face down"
                help="For a blind bid on the first hand."
                value=session.blind
                on_change=move |blind| session.blind.set(blind)
            />
        </Show>
    }
    .into_any()
}

fn offers_face_down(session: Session) -> bool {
    session
        .my_seat()
        .is_some_and(|me| table::offers_face_down(&current(session).rules, &Default::default(), me))
}

pub(super) fn clock(session: Session) -> AnyView {
    view! {
        <Choice
            label="Turn clock"
            help="When time runs out, a bot makes that one move."
            options=CLOCKS
            value=move || current(session).clock
            on_change=move |clock| session.ask(Request::Clock(clock))
        />
    }
    .into_any()
}

/// Shows the table's state, and asks the server to change it.
fn switch(
    session: Session,
    [label, help]: [&'static str; 2],
    is_on: fn(&Lobby) -> bool,
    request: fn(bool) -> Request,
) -> AnyView {
    let value = Signal::derive(move || session.seen(is_on));
    view! { <Switch label help value on_change=move |on| session.ask(request(on)) /> }.into_any()
}

pub(super) fn pause(session: Session) -> AnyView {
    let words = ["Pause the match", "The bots and the clock stop too."];
    switch(session, words, |lobby| lobby.on_break, Request::Pause)
}

pub(super) fn hosts_switches(session: Session) -> AnyView {
    let may_list = || Server::get().is_public() && account::me().is_some_and(|me| !me.banned);
    let list = ["List in the lobby", "Anyone can join, and chat is one-tap phrases only."];
    let quiet = ["Chat only between hands", "One-tap phrases still work during a hand."];
    let lock = ["Lock the table", "Nobody new can come in."];
    view! {
        <Show when=move || may_list() || session.seen(|lobby| lobby.listed)>
            {switch(session, list, |lobby| lobby.listed, Request::List)}
        </Show>
        {switch(session, quiet, |lobby| lobby.quiet_hands, Request::QuietHands)}
        {switch(session, lock, |lobby| lobby.locked, Request::Lock)}
    }
    .into_any()
}

pub(super) fn rules(session: Session) -> AnyView {
    if !untrack(|| session.seen(Lobby::is_host)) {
        let rules = Memo::new(move |_| current(session).rules);
        return (move || view! { <RulesInWords rules=rules.get() name=session.play.house.get() /> }).into_any();
    }
    let rules = RwSignal::new(untrack(|| current(session).rules));
    let choose = move |_| {
        if !rules_are_settled() {
            return;
        }
        session.ask(Request::Configure(Settings { rules: rules.get(), ..current(session) }));
        router::close();
    };
    view! {
        <HousePicker rules />
        <footer class="actions"><button class="btn primary" on:click=choose>"Use these rules"</button></footer>
    }
    .into_any()
}
