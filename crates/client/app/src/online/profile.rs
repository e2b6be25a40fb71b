//! A player's own page.

use leptos::{ev::SubmitEvent, prelude::*, task::spawn_local};
use spades_room::account::{Ask, Career, RANKED_AFTER, RatingHistory, Someone};
use spades_ui::{Confirm, Dialog, Glyph, button, count, download, notify, set_if_new};

use super::{devices, home, matches};
use crate::account::{self, Form, Server, credentials, me, submit};
use crate::chart::{self, Point};
use crate::panels::{about, list, section, under_home};
use crate::{friends::face, place::Place, route::Panel, router, settings};

pub(super) fn page() -> AnyView {
    let player = Memo::new(|_| me().map(|me| me.id));
    let draw = |player: Option<_>| untrack(if player.is_some() { profile } else { home::page });
    view! { <For each=move || [player.get()] key=|&player| player children=draw /> }.into_any()
}

fn profile() -> AnyView {
    let career = RwSignal::new(None::<Result<Career, String>>);
    let load = Callback::new(move |()| {
        spawn_local(async move {
            let new = account::ask(&Ask::Career).await;
            // What is on show is better than an error.
            if career.try_with_untracked(|old| new.is_ok() || !matches!(old, Some(Ok(_))))
                == Some(true)
            {
                set_if_new(career, Some(new));
            }
        });
    });
    // A device may have been added while its code was on show.
    let has_dialog = Memo::new(|_| router::address().panel.is_some());
    Effect::new(move |before: Option<()>| {
        if !has_dialog.get() || before.is_none() {
            load.run(());
        }
    });
    let body = move || {
        match career.get()? {
        Ok(career) => Some(sections(&career)),
        Err(why) => Some(view! {
            <section class="panel"><p role="alert">{why}</p><button class="btn" on:click=move |_| load.run(())>"Try again"</button></section>
        }.into_any()),
    }
    };
    let is_loaded = Memo::new(move |_| matches!(*career.read(), Some(Ok(_))));
    let dialogs = move || {
        let draw =
            move |panel, item: String| dialog(&career.get_untracked()?.ok()?, panel, &item, load);
        is_loaded.get().then(|| router::dialogs(draw))
    };
    let title = || {
        me().map(
            |me| view! { {face(me.name.as_str(), me.portrait)}<bdi>{String::from(me.name)}</bdi> },
        )
    };
    under_home(title.into_any(), (body, dialogs).into_any())
}

fn sections(career: &Career) -> AnyView {
    let has_ratings = untrack(Server::get).is_public() || !career.ratings.is_empty();
    view! {
        <div class="halves">
            <div>
                {has_ratings.then(|| section("Ratings", ratings(&career.ratings)))}
                {section("Recent matches", matches::recent(&career.matches))}
            </div>
            <div>
                {matches::partners(&career.partners).map(|rows| section("Partners", rows))}
                {section("Devices", devices::devices(&career.devices))}
                {|| Some(section("Blocked", list("Blocked", me()?.blocked.iter().map(blocked).collect())?))}
                {section("Your player", own_data())}
            </div>
        </div>
    }
    .into_any()
}

fn ratings(ratings: &[RatingHistory]) -> AnyView {
    let note = match ratings {
        [] => "Play a rated match to get a rating.",
        _ if ratings.iter().any(|it| it.rating.provisional) => {
            "A rating with a ? is provisional: it still moves quickly."
        }
        _ => "",
    };
    view! { {Vec::from_iter(ratings.iter().map(rating))}<p class="muted fine">{note}</p> }
        .into_any()
}

fn rating(history: &RatingHistory) -> AnyView {
    let RatingHistory { game, rating, matches, points, towards_rank, score } = history;
    let low = points.iter().min().map_or(0, |low| (low - 1).div_euclid(50) * 50);
    let high = points.iter().max().map_or(0, |high| (high.div_euclid(50) + 1) * 50);
    let point = |(at, value): (usize, &i32)| Point {
        x: at as f32 / (points.len() - 1).max(1) as f32,
        y: (value - low) as f32 / (high - low) as f32,
    };
    let line = Vec::from_iter(points.iter().enumerate().map(point));
    let chart = points.first().zip(line.last()).map(|(first, &end)| {
        let label = format!("{} rating goes from {first} to {}", game.name(), rating.points);
        chart::line(&line, label, [high, low].map(|it| it.to_string()), chart::mark(end, "dot"))
    });
    let [played, met] = [0, 1]
        .map(|it| format!("{} of {}", towards_rank[it].min(RANKED_AFTER[it]), RANKED_AFTER[it]));
    let rank = match score {
        Some(score) => format!("Leaderboard score {score}."),
        None => {
            format!("Toward the leaderboard: {played} matches against people, {met} opponents.")
        }
    };
    view! {
        <div class="trend rating">
            <h3>{game.name()}<b>{rating.to_string()}</b></h3>
            <small>{count(matches, "match")}". "{rank}</small>
            {chart}
        </div>
    }
    .into_any()
}

fn blocked(&Someone { id, ref name }: &Someone) -> AnyView {
    let unblock = move |_| submit(Ask::Block { player: id, on: false }, || {});
    view! {
        <li>
            <div>{about(name.clone(), Vec::new())}</div>
            <button class="btn quiet" aria-label=format!("Unblock {name}") on:click=unblock>"Unblock"</button>
        </li>
    }
    .into_any()
}

fn own_data() -> AnyView {
    let export = || {
        spawn_local(async {
            let saved = |text: String| download("spades-player.json", "application/json", &text);
            account::post(&Ask::Export).await.map_or_else(notify, saved);
        });
    };
    let open = |item| move || router::open_item(Panel::Confirm, item);
    view! {
        <div class="stack">
            {button("btn", Glyph::Edit, "Name and portrait", || router::open(Panel::Options))}
            {button("btn", Glyph::Download, "Export my data", export)}
            {button("btn", Glyph::People, "Sign in as another player", open("switch"))}
            {button("btn danger", Glyph::Trash, "Delete my player", open("delete"))}
        </div>
    }
    .into_any()
}

fn dialog(career: &Career, panel: Panel, item: &str, changed: Callback<()>) -> Option<AnyView> {
    Some(match (panel, item) {
        (Panel::People, id) => matches::players(career.matches.iter().find(|it| it.id == id)?),
        (Panel::Options, _) => rename(),
        (Panel::Confirm, "code") => devices::new_code(),
        (Panel::Confirm, "phrase") => devices::new_phrase(),
        (Panel::Confirm, "delete") => delete(),
        (Panel::Confirm, "switch") => {
            let form = account::sign_in(String::new(), Callback::new(|()| router::close()));
            view! { <Dialog title="Sign in" on_close=router::close>{form}</Dialog> }.into_any()
        }
        (Panel::Confirm, id) => {
            let device = career.devices.iter().find(|it| it.id.to_string() == id)?;
            devices::removal(device, career.devices.len() == 1, changed)
        }
        _ => return None,
    })
}

fn rename() -> AnyView {
    let form = Form::new("name", untrack(me).map(|me| me.name.into()).unwrap_or_default());
    let save = move |event: SubmitEvent| {
        event.prevent_default();
        form.send(Ask::Rename(form.typed.get()), Box::new(router::close));
    };
    view! {
        <Dialog title="Name and portrait" on_close=router::close>
            <form class="stack" on:submit=save>
                {form.field("Your name", "nickname")}
                {settings::portraits()}
                <button class="btn primary">"Save"</button>
            </form>
        </Dialog>
    }
    .into_any()
}

fn delete() -> AnyView {
    let deleted = || {
        credentials::update(|credentials| credentials.name = None);
        router::redirect(Place::Home.route());
        notify("Your player is deleted.");
    };
    view! {
        <Confirm
            title="Delete your player?"
            action="Delete"
            rather="Keep my player"
            on_confirm=move || submit(Ask::Delete, deleted)
            on_close=router::close
        >
            "Your name, ratings and devices are erased from this server, and you leave your tables. Those you played
            keep their matches, without your name. The Stats in this browser stay. This cannot be undone."
        </Confirm>
    }
    .into_any()
}
