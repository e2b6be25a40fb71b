//! `api/events`: all that a page asks about an event, a club or a shared pad.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::body::Body;
use axum::extract::{ConnectInfo, State};
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};
use spades_events::ask::{Act, Ask, Done, pad_link};
use spades_events::{TableAct, list, records};
use spades_room::PlayerId;

use super::answer::Asker;
use super::{code, pads, store};
use crate::api::{Api, NO_STORE, Refusal, read_posted, spend};
use crate::database::Connection;
use crate::players::{Failure, devices, refused, route::token};
use crate::system_time;
use crate::tables::desk::Desk;

/// A list comes as a number for each byte.
const MOST_BYTES: usize = 5 * list::MOST_BYTES;

pub(crate) async fn ask(
    State(api): State<Arc<Api>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
    body: Body,
) -> Result<Response, Refusal> {
    let address = api.access.address(peer.ip(), &headers);
    spend(&api.rates.event_asks, address, "requests")?;
    let ask =
        read_posted(&headers, body, MOST_BYTES, |bytes| serde_json::from_slice(bytes)).await?;
    let desk = api.desk.clone().ok_or_else(Refusal::unavailable)?;
    let registry = desk.registry().ok_or_else(Refusal::unavailable)?;
    let token = token(&desk, &headers);
    let owner = registry.with(move |db| devices::owner(db, token)).await.map_err(Failure::from)?;
    let player = owner.map(|owner| owner.player);
    let json = match ask {
        Ask::Watch { subject, seen } => {
            desk.watchers.watch(registry, subject, seen, player).await?
        }
        ask => {
            let (api, desk) = (api.clone(), desk.clone());
            let answer = registry.slowly(move |db| {
                charge(&api, address, db, &ask)?;
                let is_guess = matches!(ask, Ask::Find(_));
                let answer = answer(db, &desk, player, ask)?;
                if is_guess {
                    api.rates.event_codes.refund(address);
                }
                Ok::<_, Refusal>(answer)
            });
            answer.await?.to_string()
        }
    };
    Ok((NO_STORE, [(header::CONTENT_TYPE, "application/json")], json).into_response())
}

/// For what guesses at a secret, takes room on the disk, or is much work.
fn charge(api: &Api, address: IpAddr, db: &Connection, ask: &Ask) -> Result<(), Refusal> {
    match ask {
        Ask::Find(_) => spend(&api.rates.event_codes, address, "wrong codes"),
        Ask::NewClub(..) | Ask::NewEvent { .. } | Ask::Again(_) => {
            spend(&api.rates.new_events, address, "new events")
        }
        &Ask::KeepPad { secret, .. }
            if pads::read(db, pad_link(secret)).map_err(Failure::from)?.is_none() =>
        {
            spend(&api.rates.new_pads, address, "shared pads")
        }
        Ask::KeepPad { .. } => Ok(()),
        &Ask::Event(link, Act::Table(table, TableAct::PlayOnScreens))
            if !store::night(db, link)?.event.value.is_on_screens(table) =>
        {
            spend(&api.rates.event_tables, address, "new tables")
        }
        _ => spend(&api.rates.asks, address, "requests"),
    }
}

fn answer(
    db: &mut Connection,
    desk: &Desk,
    player: Option<PlayerId>,
    ask: Ask,
) -> Result<Value, Failure> {
    let now = system_time();
    Ok(match ask {
        Ask::Mine => {
            json!(player.map(|player| store::visited(db, player)).transpose()?.unwrap_or_default())
        }
        Ask::Find(typed) => match store::by_code(db, &code::read(&typed)?)? {
            Some(link) if !store::night(db, link)?.event.value.is_over(now) => {
                json!(Done::Link(link))
            }
            _ => {
                return refused(
                    "No event that is still on has that code. Check the words and their order.",
                );
            }
        },
        Ask::ReadList { bytes, answers } => json!(list::read(&bytes, &answers)?),
        Ask::Records(club, person) => json!(records(person, &store::events_of(db, club)?)),
        Ask::Deals(link, _) if !store::night(db, link)?.event.value.is_over(now) => {
            return refused("The deals are secret until the event closes.");
        }
        Ask::Deals(link, table) => {
            json!(store::deals(db, link, table)?.ok_or("No deal was played there.".to_owned())?)
        }
        Ask::KeepPad { secret, version, record, table } => {
            pads::keep(db, desk, now, pad_link(secret), (&record, version), table)?;
            json!(Done::Yes)
        }
        Ask::StopSharing(secret) => {
            pads::delete(db, desk, pad_link(secret))?;
            json!(Done::Yes)
        }
        ask => {
            let unknown = "The server does not know this browser. Reload the page, and allow cookies for this site.";
            json!(change(Asker { db, desk, now, player: player.ok_or(unknown.to_owned())? }, ask)?)
        }
    })
}

fn change(mut asker: Asker, ask: Ask) -> Result<Done, Failure> {
    match ask {
        Ask::NewClub(name, house) => asker.new_club(name, house),
        Ask::NewEvent { club, setup } => asker.new_event(club, *setup),
        Ask::Again(link) => asker.again(link),
        Ask::Club(subject, change) => asker.change_club(subject, change),
        Ask::Delete(subject) => asker.delete(subject),
        Ask::Event(link, act) => asker.act(link, &act),
        _ => refused("This server cannot do that."),
    }
}
