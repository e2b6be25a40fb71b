//! Clubs and events, as the database has them. Each is one document, which is read, changed with no
//! lock held, and stored only if nobody else has stored it meanwhile.

use serde::de::DeserializeOwned;
use spades_events::ask::{CLUB_DAYS, EVENT_DAYS};
use spades_events::page::Visited;
use spades_events::{Club, Event, TableId};
use spades_room::{Fixture, PlayerId, Progress, TableReport, Token, Unowned};

use crate::database::{Connection, Error, Result, Row, as_json, params, word};
use crate::peers::directory;
use crate::players::Failure;

pub(super) const DAY_MS: u64 = 24 * 60 * 60 * 1000;
/// How many events and how many clubs a player is shown.
const MOST_LISTED: u32 = 20;

#[derive(Clone)]
pub(super) struct Stored<T> {
    pub(super) link: Token,
    pub(super) revision: i64,
    pub(super) value: T,
}

impl<T> Stored<T> {
    pub(super) fn new(value: T) -> Stored<T> {
        Stored { link: crate::random_token(), revision: 0, value }
    }
}

/// An event with all that it needs.
#[derive(Clone)]
pub(super) struct Night {
    pub(super) event: Stored<Event>,
    pub(super) club: Stored<Club>,
    pub(super) code: String,
}

/// From the link, the revision and the state, in that order.
fn stored<T: DeserializeOwned>(row: &Row) -> Result<Stored<T>> {
    Ok(Stored { link: word(row, 0)?, revision: row.get(1)?, value: row.json(2)? })
}

fn missing(what: &str) -> Failure {
    Failure::Missing(format!(
        "There is no {what} at this link. It may have been deleted, or the link may be cut short."
    ))
}

pub(super) fn club(db: &Connection, link: Token) -> Result<Stored<Club>, Failure> {
    let sql = "SELECT link, revision, state FROM clubs WHERE link = $1";
    db.first(sql, params![link.reveal()], stored)?.ok_or_else(|| missing("club"))
}

pub(super) fn night(db: &Connection, link: Token) -> Result<Night, Failure> {
    let sql = "SELECT link, revision, state, club, code FROM events WHERE link = $1";
    let found = db
        .first(sql, params![link.reveal()], |row| Ok((stored(row)?, word(row, 3)?, row.get(4)?)))?;
    let (event, club_link, code) = found.ok_or_else(|| missing("event"))?;
    Ok(Night { event, club: club(db, club_link)?, code })
}

/// Whether neither it nor its club has been stored since it was read.
pub(super) fn is_latest(db: &Connection, Night { event, club, .. }: &Night) -> Result<bool> {
    let sql = "SELECT count(*) FROM events JOIN clubs ON clubs.link = club
               WHERE events.link = $1 AND events.revision = $2 AND clubs.revision = $3";
    Ok(db.number(sql, params![event.link.reveal(), event.revision, club.revision])? > 0)
}

pub(super) fn by_code(db: &Connection, code: &str) -> Result<Option<Token>> {
    db.first("SELECT link FROM events WHERE code = $1", params![code], |row| word(row, 0))
}

/// The latest first.
pub(super) fn events_of(db: &Connection, club: Token) -> Result<Vec<(Token, Event)>> {
    let sql = "SELECT link, revision, state FROM events WHERE club = $1 ORDER BY created DESC";
    db.all(sql, params![club.reveal()], |row| stored(row).map(|it| (it.link, it.value)))
}

/// The latest first, each with whether it has tables on screens.
pub(super) fn links_of(db: &Connection, club: Token) -> Result<Vec<(Token, bool)>> {
    let sql = "SELECT link, on_screens FROM events WHERE club = $1 ORDER BY created DESC";
    db.all(sql, params![club.reveal()], |row| Ok((word(row, 0)?, row.get(1)?)))
}

fn keep_until(now: u64, club: &Club) -> i64 {
    (now + club.name().map_or(EVENT_DAYS, |_| CLUB_DAYS) * DAY_MS) as i64
}

/// A revision of 0 is new. `false` if another has been stored since it was read.
pub(super) fn put_club(db: &Connection, now: u64, club: &Stored<Club>) -> Result<bool> {
    let Stored { link, revision, value } = club;
    let sql = "INSERT INTO clubs VALUES ($1, $2, $3, $4 + 1, $5) ON CONFLICT (link) DO UPDATE
               SET name = $2, state = $3, revision = $4 + 1, keep_until = $5 WHERE clubs.revision = $4";
    Ok(db.run(
        sql,
        params![link.reveal(), value.name(), as_json(value), revision, keep_until(now, value)],
    )? > 0)
}

/// The same, of the event alone.
pub(super) fn put_event(db: &Connection, now: u64, night: &Night) -> Result<bool> {
    let (Stored { link, revision, value }, club) = (&night.event, night.club.link.reveal());
    let until = keep_until(now.max(value.deadline().unwrap_or(0)), &night.club.value);
    db.run(
        "UPDATE clubs SET keep_until = $2 WHERE link = $1 AND keep_until < $2",
        params![club, until],
    )?;
    let sql = "INSERT INTO events VALUES ($1, $2, $3, $4, $5, $6, $7 + 1, $8) ON CONFLICT (link) DO UPDATE
               SET name = $3, state = $6, revision = $7 + 1, on_screens = $8 WHERE events.revision = $7";
    let (name, created, on_screens) =
        (&value.setup().name, value.created() as i64, !night.fixtures(now).is_empty());
    Ok(db.run(
        sql,
        params![
            link.reveal(),
            club,
            name,
            created,
            night.code,
            as_json(value),
            revision,
            on_screens
        ],
    )? > 0)
}

/// The club of an event that stood alone goes with its last event.
pub(super) fn delete_event(db: &Connection, night: &Night) -> Result<usize> {
    db.run("DELETE FROM events WHERE link = $1", params![night.event.link.reveal()])?;
    let sql = "DELETE FROM clubs WHERE link = $1 AND name IS NULL AND NOT EXISTS (SELECT 1 FROM events WHERE club = $1)";
    db.run(sql, params![night.club.link.reveal()])
}

pub(super) fn delete_club(db: &Connection, link: Token) -> Result<usize> {
    db.run("DELETE FROM clubs WHERE link = $1", params![link.reveal()])
}

pub(crate) fn delete_expired(db: &Connection, now: u64) -> Result<usize> {
    db.run("DELETE FROM pads WHERE keep_until < $1", params![now as i64])?;
    db.run("DELETE FROM clubs WHERE keep_until < $1", params![now as i64])
}

impl Night {
    fn fixtures(&self, now: u64) -> Vec<Fixture> {
        self.event.value.fixtures(&self.club.value, now, self.event.link)
    }
}

/// The events that have tables on screens.
pub(crate) fn on_screens(db: &Connection) -> Result<Vec<Token>> {
    db.all("SELECT link FROM events WHERE on_screens", &[], |row| word(row, 0))
}

/// `None` for an event that is gone or damaged, which must not stop every other table.
fn readable_night(db: &Connection, link: Token) -> Result<Option<Night>> {
    match night(db, link) {
        Err(Failure::Database(error)) if !matches!(error, Error::Unreadable(_)) => Err(error),
        found => Ok(found.ok()),
    }
}

/// `None` if it is damaged, and then its tables are left as they are.
pub(crate) fn fixtures(db: &Connection, now: u64, link: Token) -> Result<Option<Vec<Fixture>>> {
    let sql = "SELECT count(*) FROM events WHERE link = $1 AND on_screens";
    match db.number(sql, params![link.reveal()])? {
        0 => Ok(Some(Vec::new())),
        _ => Ok(readable_night(db, link)?.map(|night| night.fixtures(now))),
    }
}

/// Where there are several halls, a new table is stored with its event, for any of them to take up.
pub(super) fn add_tables(db: &Connection, now: u64, night: &Night) -> Result<()> {
    let fixtures = if db.is_shared() { night.fixtures(now) } else { Vec::new() };
    let mut new = fixtures.iter().filter(|fixture| !fixture.begun);
    new.try_for_each(|it| directory::add_unowned(db, &Unowned::for_event(now, it, crate::random)))
}

/// Inside a transaction. Gives whether the event has changed.
pub(super) fn hear(
    db: &Connection,
    now: u64,
    (event, table): (Token, TableId),
    pad: Option<Token>,
    progress: &Progress,
) -> Result<bool> {
    let Some(mut night) = readable_night(db, event)? else { return Ok(false) };
    let before = night.event.value.clone();
    night.event.value.hear(now, table, pad, progress.clone());
    Ok(night.event.value != before && put_event(db, now, &night)?)
}

/// Inside the transaction that stores the action reported.
pub(crate) fn add_report(db: &Connection, now: u64, report: &TableReport) -> Result<()> {
    let TableReport { event, table, progress, record } = report;
    if hear(db, now, (*event, *table), None, progress)? && record.is_some() {
        let sql = "INSERT INTO deals VALUES ($1, $2, $3) ON CONFLICT (event, event_table) DO UPDATE SET record = $3";
        db.run(sql, params![event.reveal(), table, record])?;
    }
    Ok(())
}

pub(super) fn deals(db: &Connection, event: Token, table: TableId) -> Result<Option<String>> {
    let sql = "SELECT record FROM deals WHERE event = $1 AND event_table = $2";
    db.first(sql, params![event.reveal(), table], |row| row.get(0))
}

/// `link` is the club's own, or one of its events'.
pub(super) fn note_visit(
    db: &Connection,
    player: PlayerId,
    club: Token,
    link: Token,
) -> Result<usize> {
    if has_visited(db, player, link)? {
        return Ok(0);
    }
    db.run(
        "INSERT INTO visits VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
        params![player.0, club.reveal(), link.reveal()],
    )
}

pub(super) fn has_visited(db: &Connection, player: PlayerId, link: Token) -> Result<bool> {
    let sql = "SELECT count(*) FROM visits WHERE player = $1 AND link = $2";
    Ok(db.number(sql, params![player.0, link.reveal()])? > 0)
}

/// Clubs, and then events.
pub(super) fn visited(db: &Connection, player: PlayerId) -> Result<Vec<Visited>> {
    let list = |sql| {
        db.all(sql, params![player.0, MOST_LISTED], |row| {
            let created = row.get::<Option<i64>>(2)?.map(|created| created as u64);
            Ok(Visited { link: word(row, 0)?, name: row.get(1)?, created })
        })
    };
    let clubs = "SELECT link, name, NULL FROM visits JOIN clubs USING (link)
                 WHERE player = $1 AND name IS NOT NULL ORDER BY keep_until DESC LIMIT $2";
    let events = "SELECT link, name, created FROM visits JOIN events USING (link)
                  WHERE player = $1 ORDER BY created DESC LIMIT $2";
    Ok([list(clubs)?, list(events)?].concat())
}

#[cfg(test)]
mod tests {
    use spades_events::{ClubChange, Setup};
    use spades_room::Name;

    use super::*;
    use crate::database::tests::{Data, on_both_databases, open};

    on_both_databases!(
        an_event_alone_is_kept_for_less_time_than_a_club_and_a_stale_copy_is_not_stored
    );

    async fn an_event_alone_is_kept_for_less_time_than_a_club_and_a_stale_copy_is_not_stored(
        data: Data,
    ) {
        let db = &open(&data).connection;
        let links = [None, Some("Crown")].map(|name| {
            let mut club = Club::new(PlayerId(1), Name::new("Olive").unwrap(), Default::default());
            name.inspect(|&name| {
                club.change(0, PlayerId(1), ClubChange::Name(name.into())).unwrap()
            });
            let event =
                Event::new(0, crate::random_token(), Setup::new("Night", Default::default()))
                    .unwrap();
            let (event, club) = (Stored::new(event), Stored::new(club));
            let night = Night { event, club, code: format!("{name:?}") };
            for is_stored in [true, false] {
                assert_eq!(
                    [put_club(db, 0, &night.club).unwrap(), put_event(db, 0, &night).unwrap()],
                    [is_stored; 2]
                );
            }
            night.event.link
        });
        for (days, kept) in [(90, [true, true]), (91, [false, true]), (731, [false, false])] {
            delete_expired(db, days * DAY_MS).unwrap();
            assert_eq!(links.map(|link| night(db, link).is_ok()), kept);
        }
    }
}
