//! Where online play starts: the lobby of a public server, or on a private one, making a table.

use gloo_timers::callback::Interval;
use leptos::{ev::SubmitEvent, prelude::*, task::spawn_local};
use spades_room::{Dismissal, Listing, Mode, Overview, QuickGame, Search};
use spades_ui::{Choice, Glyph, Icon, count, set_if_new};

use super::rows::{me_row, table_row};
use crate::account::{self, Naming, Server, credentials, me};
use crate::panels::{list, section};
use crate::porch::{played_before, porch};
use crate::{place::Place, router};

const POLL_MS: u32 = 3000;

pub(super) fn page() -> AnyView {
    if Server::get().is_public() { lobby() } else { porch(private()) }
}

fn private() -> AnyView {
    let naming = Naming::new();
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        make_table(naming);
    };
    view! {
        <h1>"Play with friends"</h1>
        <p class="muted">"Make a table and send its link. Bots fill any empty seats."</p>
        <form class="stack" on:submit=submit>
            {who(naming, Signal::stored(None))}
            <button class="btn primary">"Make a table"</button>
            <a class="btn" href=Place::Events.href()><Icon glyph=Glyph::Trophy />"Club night"</a>
        </form>
        {own_tables(|rows| view! { <h2 class="eyebrow">"Your tables"</h2>{rows} }.into_any())}
        {played_before(Callback::new(|()| {}))}
    }
    .into_any()
}

fn make_table(naming: Naming) {
    naming.then(|| router::go(Place::NewTable.route()));
}

/// The player, or the fields for someone new.
fn who(naming: Naming, game: Signal<Option<QuickGame>>) -> AnyView {
    naming.fields(move || me().map(|me| me_row(&me, game.get())).into_any())
}

/// A seat that only this browser holds is not among those that the server lists.
fn own_tables(frame: fn(AnyView) -> AnyView) -> impl IntoView {
    let tables = Memo::new(|_| me().map(|me| me.tables).unwrap_or_default());
    let earlier = credentials::load().table.map(|table| {
        view! { <a class="btn earlier" href=Place::Table(table).href()>"Back to your last table"</a> }
    });
    let rows = move || tables.read().iter().map(|table| table_row(table, true)).collect();
    (move || list("Your tables", rows()).map(frame), earlier)
}

fn lobby() -> AnyView {
    let naming = Naming::new();
    let mode = RwSignal::new(credentials::load().search.unwrap_or_default().mode);
    // `Err` while the server does not answer, since old counts would not be true.
    let overview = RwSignal::new(None::<Result<Overview, String>>);
    let poll = move || {
        spawn_local(async move {
            let new = account::look_up("api/lobby").await;
            if !overview.is_disposed() {
                set_if_new(overview, Some(new));
            }
        });
    };
    poll();
    StoredValue::new_local(Interval::new(POLL_MS, move || {
        if !document().hidden() {
            poll();
            untrack(me).filter(|me| me.wait_ms > 0).inspect(|_| account::refresh());
        }
    }));
    let leaders = move || Place::Leaders(mode.get().game).href();
    view! {
        <div class="hall">
            <main class="online halves">
                <h1>"Play online"</h1>
                <div>
                    {own_tables(|rows| section("Your tables", rows))}
                    {section("Quick play", quick_play(naming, mode, overview))}
                </div>
                <div>
                    {section("Tables", tables(naming, overview))}
                    <a class="btn leaders-link" href=Place::Events.href()><Icon glyph=Glyph::People />"Club night"</a>
                    <a class="btn leaders-link" href=leaders><Icon glyph=Glyph::Trophy />"Leaderboard"</a>
                </div>
            </main>
        </div>
    }
    .into_any()
}

type Counts = RwSignal<Option<Result<Overview, String>>>;

fn quick_play(naming: Naming, mode: RwSignal<Mode>, overview: Counts) -> AnyView {
    let search = move |party| {
        let search = Search { mode: mode.get(), party, ..Search::default() };
        naming.then(move || {
            credentials::update(|credentials| credentials.search = Some(search));
            router::go(Place::Quick(search).route());
        });
    };
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        search(None);
    };
    let barred = Memo::new(|_| match me()? {
        me if me.banned => Some(Dismissal::Banned.to_string()),
        me => (me.wait_ms > 0).then(|| Dismissal::MustWait(me.wait_ms).to_string()),
    });
    let terms = move || {
        let how = match mode.get().rated {
            true => "Waits for people of about your rating.",
            false => "Starts in seconds, with bots in any empty seats.",
        };
        let (target, hands, clock) =
            (QuickGame::TARGET, QuickGame::HANDS, QuickGame::CLOCK_SECONDS);
        format!("{how} To {target} or {hands} hands, {clock} s a turn.")
    };
    let games = QuickGame::ALL.map(|game| (game, game.name()));
    let is_barred = move || barred.read().is_some();
    view! {
        <p class="muted fine counts">{move || overview.get().map(|it| it.map_or_else(|why| why, |it| counts(&it)))}</p>
        <form class="stack" on:submit=submit>
            {who(naming, Signal::derive(move || Some(mode.get().game)))}
            <div class="filter">
                <Choice label="Game" options=games value=move || mode.get().game on_change=move |game| mode.write().game = game />
                <Choice label="Stakes" options=[(false, "Casual"), (true, "Rated")] value=move || mode.get().rated on_change=move |rated| mode.write().rated = rated />
            </div>
            <p class="bad problem" role="status">{barred}</p>
            <div class="actions">
                <button class="btn primary" disabled=is_barred>"Play now"</button>
                <button
                    type="button"
                    class="btn"
                    hidden=move || !mode.get().game.has_partners()
                    disabled=is_barred
                    on:click=move |_| search(Some(credentials::random()))
                >"With a partner"</button>
            </div>
            <p class="muted fine">{terms}</p>
        </form>
        {played_before(Callback::new(|()| {}))}
    }
    .into_any()
}

fn counts(overview: &Overview) -> String {
    let playing = match overview.playing {
        0 => "Nobody is playing just now.".into(),
        people => format!("{} at the tables.", count(people, "player")),
    };
    let waiting = overview.waiting.iter();
    playing
        + &String::from_iter(
            waiting.map(|&(mode, people)| format!(" {people} waiting for {}.", mode.name())),
        )
}

fn tables(naming: Naming, overview: Counts) -> AnyView {
    // A memo, so that a change in the counts does not redraw a row under a finger.
    let listed = Memo::new(move |_| {
        let (mut tables, own) = (overview.get()?.ok()?.tables, me().map(|me| me.tables));
        tables.retain(|it: &Listing| own.iter().flatten().all(|own| own.link != it.link));
        Some(tables)
    });
    let rows = move || {
        let rows = listed.get()?.iter().map(|table| table_row(table, false)).collect();
        let none =
            || view! { <p class="muted fine">"No open table is listed just now."</p> }.into_any();
        Some(list("Open tables", rows).unwrap_or_else(none))
    };
    view! {
        {rows}
        <div class="stack">
            <button class="btn" on:click=move |_| make_table(naming)>"Make a table"</button>
            <p class="muted fine">"Your own rules, for friends with its link, or listed here for anyone."</p>
        </div>
    }
    .into_any()
}
