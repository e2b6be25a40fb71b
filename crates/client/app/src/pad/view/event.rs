//! The pad of an event's table: keeping it, watching it, and taking it over.

use leptos::{prelude::*, task::spawn_local};
use spades_events::ask::{Act, Ask, Done, pad_link};
use spades_events::page::{EventPage, Table, Venue};
use spades_events::{Format, TableAct, TableId};
use spades_room::Token;
use spades_storage::keys::PADS;
use spades_ui::{Confirm, warn};

use super::watching;
use crate::account::Failure;
use crate::pad::model::Pad;
use crate::pad::scorer::{Scorer, new_id, own_route, stored_pads};
use crate::place::{Place, SharedPad};
use crate::round::{self, EventFeed};
use crate::{feed, route::Panel, router, sharing};

/// Leads to this browser's own pad for the table, or else shows the keeper's.
pub(super) fn table(event: Token, id: TableId, keep: bool) -> AnyView {
    let feed = round::follow(event);
    let venue = Memo::new(move |_| {
        (feed.gone(), feed.page.get().map(|page| page.table(id).map(|table| table.venue)))
    });
    let draw = move |(gone, venue)| match (gone, venue) {
        (Some(gone), _) => watching::message(gone),
        (_, None) => watching::message("Connecting…".into()),
        (_, Some(Some(Some(Venue::Pad { link, .. })))) => {
            match sharing::find(|share| {
                pad_link(share.secret) == link && stored_pads().find(share.pad).is_some()
            }) {
                Some(own) => leave_for(own_route(own.pad)),
                None => watch(feed, event, id, link),
            }
        }
        (_, Some(Some(_))) if keep => {
            untrack(|| {
                feed.seen(|page| page.table(id).map(|table| take(event, id, blank(page, table))))
            });
            watching::message("Opening the pad…".into())
        }
        _ => leave_for(Place::Event(event).route()),
    };
    let key = |(gone, venue): &(Option<String>, Option<Option<Option<Venue>>>)| {
        (
            gone.is_some(),
            venue.map(|it| {
                it.flatten().map(|(Venue::Screens(link) | Venue::Pad { link, .. })| link)
            }),
        )
    };
    view! { <For each=move || [venue.get()] key=key children=draw /> }.into_any()
}

fn leave_for(route: crate::route::Route) -> AnyView {
    queue_microtask(|| router::redirect(route));
    ().into_any()
}

fn blank(page: &EventPage, table: &Table) -> Pad {
    let mut pad = Pad::new(0, page.setup.rules());
    for (name, &person) in pad.typed_names.iter_mut().zip(&table.seats) {
        *name = page.names([person].into_iter());
    }
    pad.seated = true;
    pad
}

/// Makes a copy of `pad` this browser's, and asks the event to follow that.
fn take(event: Token, table: TableId, mut pad: Pad) {
    pad.id = new_id();
    let (share, visit) = (sharing::begin(pad.id, Some((event, table))), untrack(router::visit));
    // Stored first, since the event may say that it is the table's pad before this is answered.
    PADS.update(|pads| pads.put(pad.saved()));
    spawn_local(async move {
        let route = match offer(event, table, pad_link(share.secret)).await {
            Err(failure) if !failure.is_passing => {
                warn(failure);
                PADS.update(|pads| pads.remove(pad.id));
                sharing::stop(pad.id);
                Place::Event(event).route()
            }
            // With no connection the pad opens all the same, and is offered again later.
            _ => own_route(pad.id),
        };
        if untrack(router::visit) == visit {
            router::redirect(route);
        }
    });
}

async fn offer(event: Token, table: TableId, pad: Token) -> Result<Done, Failure> {
    feed::ask(&Ask::Event(event, Act::Table(table, TableAct::KeepScore(pad)))).await
}

fn watch(feed: EventFeed, event: Token, id: TableId, link: Token) -> AnyView {
    let latest = RwSignal::new(None::<Pad>);
    let may_keep = move || {
        let viewer = feed.viewer.get();
        let is_theirs = |table: &Table| {
            viewer.organiser || viewer.person.is_some() && table.seats.contains(&viewer.person)
        };
        feed.seen(|page| page.table(id).is_some_and(|table| table.is_open && is_theirs(table)))
    };
    let take_over = move |()| {
        let blank =
            || feed.seen(|page| Some(blank(page, page.table(id).filter(|it| it.hands == 0)?)));
        match latest.get().or_else(blank) {
            Some(pad) => take(event, id, pad),
            None => warn("The hands so far have not arrived yet. Try again in a moment."),
        }
    };
    let ask = move |panel, _| {
        (panel == Panel::Confirm).then(|| view! {
            <Confirm title="Keep the score on this device?" action="Take over" on_confirm=take_over on_close=router::close>
                "You go on from the hands shown here, and the other pad stops counting. Do this if the keeper’s phone has died or gone home."
            </Confirm>
        }.into_any())
    };
    let button = view! { <button class="btn" hidden=move || !may_keep() on:click=|_| router::open(Panel::Confirm)>"Take over"</button> };
    let words = move || feed.seen(|page| Some(standing(page, page.table(id)?, None)));
    (
        watching::pad(link, strip(feed, event, words.into_any(), button.into_any()), Some(latest)),
        router::dialogs(ask),
    )
        .into_any()
}

/// `link` is that of the pad on show.
pub(super) fn keepers_strip(scorer: Scorer, event: Token, id: TableId, link: Token) -> AnyView {
    let feed = round::follow(event);
    let outcome = move || scorer.reckoning.read().game.outcome();
    let is_time = Memo::new(move |_| {
        round::seconds_left(feed) == Some(0)
            && feed.seen(|page| page.table(id).is_some_and(|table| table.is_open))
    });
    let is_tied = move || {
        outcome().is_some_and(|it| it.winner.is_none())
            && feed.seen(|page| page.setup.format == Format::Knockout)
    };
    let words = move || match () {
        () if sharing::is_behind() => Some(sharing::BEHIND.into()),
        () if is_tied() => Some("A knockout needs a winner. Play on.".into()),
        () if is_time.get() && outcome().is_none() => {
            Some("Time is up. Score this hand, then finish.".into())
        }
        () => feed.seen(|page| {
            Some(page.table(id).map_or("This table has been taken back.".into(), |it| {
                standing(page, it, Some(link))
            }))
        }),
    };
    let is_replaced = move || {
        feed.seen(|page| {
            matches!(page.table(id)?.venue?, Venue::Pad { link: it, .. } if it != link)
                .then_some(())
        })
        .is_some()
    };
    let is_open = move || feed.seen(|page| page.table(id).is_some_and(|table| table.is_open));
    let use_this = move || {
        spawn_local(async move {
            match offer(event, id, link).await {
                Ok(_) => scorer.send_again(),
                Err(failure) => warn(failure),
            }
        })
    };
    let is_wanted = Memo::new(move |_| {
        !feed.is_offline()
            && !sharing::is_behind()
            && is_open()
            && feed.seen(|page| page.table(id).is_some_and(|it| it.venue.is_none()))
    });
    Effect::new(move || _ = is_wanted.get().then(use_this));
    let buttons = view! {
        <button class="btn" hidden=move || !is_replaced() || !is_open() on:click=move |_| use_this()>"Use this pad"</button>
        <button class="btn primary" hidden=move || !is_time.get() || outcome().is_some() on:click=|_| router::open(Panel::Leave)>"Finish"</button>
        <a class="btn" hidden=move || !is_replaced() href=router::href(SharedPad::Table { event, table: id, keep: false }.route())>"Watch"</a>
    };
    strip(feed, event, words.into_any(), buttons.into_any())
}

/// What the event makes of the table. `own` is the link of the viewer's pad, if they keep one.
fn standing(page: &EventPage, table: &Table, own: Option<Token>) -> String {
    let state = match table.venue {
        _ if let Some(score) = &table.score => {
            match own.is_some() && score.points != table.totals {
                true => "The result is in, and this pad differs. Only the organiser can change it."
                    .into(),
                false => "The result is in.".into(),
            }
        }
        _ if !table.is_open => "It no longer counts.".into(),
        Some(Venue::Screens(_)) => "It now plays on screens.".into(),
        Some(Venue::Pad { link, keeper })
            if Some(link) != own && (own.is_some() || table.report.is_none()) =>
        {
            format!("{} keeps the score.", page.name_of(keeper))
        }
        _ if table.report.is_some() => "The result waits to be confirmed.".into(),
        _ => String::new(),
    };
    format!("Round {}, table {}. {state}", table.round, table.number)
}

fn strip(feed: EventFeed, event: Token, words: AnyView, buttons: AnyView) -> AnyView {
    view! {
        <aside class="pad-strip" aria-label="The event">
            <span role="status">{words}</span>
            {round::clock(feed)}
            {buttons}
            <a class="btn" href=Place::Event(event).href()>"Event"</a>
        </aside>
    }
    .into_any()
}
