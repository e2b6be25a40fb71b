//! A player's recent matches on this server, and their record with each partner.

use leptos::{prelude::*, task::spawn_local};
use spades_room::account::{Ask, Partner, PastMatch, Someone};
use spades_room::{Fate, Mode};
use spades_storage::Entry;
use spades_ui::{Dialog, Glyph, button, dates, notify, points, signed};

use crate::account::{self, Server, manners};
use crate::friends::lend;
use crate::panels::{about, list};
use crate::{route::Panel, router};

pub(super) fn recent(matches: &[PastMatch]) -> AnyView {
    list("Recent matches", matches.iter().map(row).collect()).unwrap_or_else(|| {
        view! { <p class="muted fine">"Each match that you finish on this server is kept here, to review on any device."</p> }
            .into_any()
    })
}

fn row(past: &PastMatch) -> AnyView {
    let (class, fate) = match past.fate {
        Fate::Won => ("best", "Won"),
        Fate::Lost => ("mistake", "Lost"),
        Fate::Left => ("mistake", "Left"),
        Fate::Drawn => ("", "Drawn"),
        _ => ("", "Void"),
    };
    let names = |word: &str, is_partner: bool| {
        let others = past.others.iter().filter(|it| it.1 == is_partner);
        let names = Vec::from_iter(others.map(|it| it.0.name.as_str()));
        (!names.is_empty()).then(|| format!("{word} {}", names.join(", ")))
    };
    let game = past.mode.map_or(past.rules.clone(), Mode::name);
    let bots = past.others.is_empty().then(|| "with bots".into());
    let facts = [Some(game), names("with", true), names("against", false), bots];
    let score = format!("{} to {}", points(past.scores[0]), points(past.scores[1]));
    let (date, id, opened) = (dates::short(past.when), past.id.clone(), past.clone());
    let more = (!past.others.is_empty() && untrack(Server::get).is_public()).then(|| {
        let label = format!("Block or report a player of the match of {date}, {score}");
        button("btn icon-only quiet", Glyph::More, &label, move || {
            router::open_item(Panel::People, &id)
        })
    });
    view! {
        <li>
            <button on:click=move |_| spawn_local(review(opened.clone()))>
                <span class=format!("badge {class}")>{fate}</span>
                {about(score, facts.into_iter().flatten().collect())}
                <span class="when">{past.change.map(|it| view! { <b>{signed(it)}</b> })}<small>{date}</small></span>
            </button>
            {more}
        </li>
    }
    .into_any()
}

async fn review(PastMatch { id, when, seat, first_hand, .. }: PastMatch) {
    let visit = untrack(router::visit);
    match account::ask(&Ask::Record { match_id: id.clone(), first_hand }).await {
        _ if untrack(router::visit) != visit => {}
        Ok(record) => _ = lend(Entry { id, when, seat, record }, None).map(router::go),
        Err(why) => notify(why),
    }
}

pub(super) fn players(past: &PastMatch) -> AnyView {
    let person = |(Someone { id, name }, _): &(Someone, bool)| {
        view! {
            <div role="group" aria-label=name.clone()>
                <h3 class="player-name"><bdi>{name.clone()}</bdi></h3>
                {manners(*id, Some(past.id.clone()))}
            </div>
        }
    };
    let people = Vec::from_iter(past.others.iter().map(person));
    view! { <Dialog title="Players" on_close=router::close>{people}</Dialog> }.into_any()
}

pub(super) fn partners(partners: &[Partner]) -> Option<AnyView> {
    let row = |Partner { name, won, lost, drawn }: &Partner| {
        let facts = [format!("{won} won"), format!("{lost} lost")].into_iter();
        let facts = facts.chain((*drawn > 0).then(|| format!("{drawn} drawn")));
        view! { <li><div>{about(name.clone(), facts.collect())}</div></li> }.into_any()
    };
    list("Partners", partners.iter().map(row).collect())
}
