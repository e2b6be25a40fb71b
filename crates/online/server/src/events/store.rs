//! Clubs and events, as the database has them. Each is one document, which is read, changed with no
//! lock held, and stored only if nobody else has stored it meanwhile.

use rusqlite::types::Type;
use rusqlite::{Connection, Error, Result, Row, params};
use serde::{Serialize, de::DeserializeOwned};
use spades_events::ask::{CLUB_DAYS, EVENT_DAYS};
use spades_events::page::Visited;
use spades_events::{Club, Event, TableId};
use spades_room::{Fixture, PlayerId, Progress, TableReport, Token};

use crate::database::{Sql, word};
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

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("clubs and events are plain data")
}

/// From the link, the revision and the state, in that order.
fn stored<T: DeserializeOwned>(row: &Row) -> Result<Stored<T>> {
    let value = serde_json::from_str(row.get_ref(2)?.as_str()?);
    let value = value.map_err(|why| Error::FromSqlConversionFailure(2, Type::Text, why.into()))?;
    Ok(Stored { link: word(row, 0)?, revision: row.get(1)?, value })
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
        params![link.reveal(), value.name(), json(value), revision, keep_until(now, value)],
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
        params![link.reveal(), club, name, created, night.code, json(value), revision, on_screens],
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
    pub(super) fn fixtures(&self, now: u64) -> Vec<Fixture> {
        self.event.value.fixtures(&self.club.value, now, self.event.link)
    }
}

/// Of every event that has tables on screens. One that cannot be read is left as it is.
pub(crate) fn all_fixtures(db: &Connection, now: u64) -> Result<Vec<(Token, Vec<Fixture>)>> {
    let links = db.all("SELECT link FROM events WHERE on_screens", &[], |row| word(row, 0))?;
    Ok(links
        .into_iter()
        .filter_map(|link| Some((link, night(db, link).ok()?.fixtures(now))))
        .collect())
}

/// Inside a transaction. Gives whether the event has changed.
pub(super) fn hear(
    db: &Connection,
    now: u64,
    (event, table): (Token, TableId),
    pad: Option<Token>,
    progress: &Progress,
) -> Result<bool> {
    // An event that is gone or damaged must not stop the commits of every table.
    let Ok(mut night) = night(db, event) else { return Ok(false) };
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
            let created = row.get::<_, Option<i64>>(2)?.map(|created| created as u64);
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
    use crate::database::Database;

    #[test]
    fn an_event_alone_is_kept_for_less_time_than_a_club_and_a_stale_copy_is_not_stored() {
        let folder = tempfile::tempdir().unwrap();
        let db = &Database::open(folder.path()).unwrap().connection;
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
