//! What is read from results: a player's profile page, their export, and the leaderboard.

use serde::Serialize;
use serde_json::{Value, json, value::RawValue};
use spades_room::account::{Career, Leader, Partner, PastMatch, RatingHistory, Someone};
use spades_room::{Mode, PlayerId, QuickGame, Rating};
use spades_rules::{MAX_SEATS, Record, Seat};
use spades_table::Notes;

use super::devices::{self, Owner};
use super::{Failure, refused};
use crate::database::{Connection, Result, Row, params, word};

const RECENT_MATCHES: i64 = 30;
const CHARTED_MATCHES: u32 = 100;
const MOST_PARTNERS: u32 = 20;
const MOST_LEADERS: u32 = 50;
const DELETED: &str = "Former player";

fn someone(row: &Row, at: usize) -> Result<Someone> {
    let name = row.get::<Option<String>>(at + 1)?.unwrap_or(DELETED.into());
    Ok(Someone { id: PlayerId(row.get(at)?), name })
}

fn seat(row: &Row, at: usize) -> Result<Seat> {
    Ok(Seat::new(usize::from(row.get::<u8>(at)?) % MAX_SEATS))
}

pub(crate) fn career(db: &Connection, owner: Owner) -> Result<Career> {
    Ok(Career {
        ratings: ratings(db, owner.player)?,
        matches: matches(db, owner.player, RECENT_MATCHES)?,
        partners: partners(db, owner.player)?,
        devices: devices::list(db, owner)?,
    })
}

fn ratings(db: &Connection, player: PlayerId) -> Result<Vec<RatingHistory>> {
    let sql = "SELECT game, mean, spread, matches, people_matches, opponents, score FROM ratings
               WHERE player = $1 ORDER BY matches DESC, game";
    db.all(sql, params![player.0], |row| {
        let game: QuickGame = word(row, 0)?;
        let sql = "SELECT rating_before, rating_after FROM parts JOIN results ON id = result
                   WHERE player = $1 AND game = $2 AND rating_after IS NOT NULL ORDER BY ended DESC LIMIT $3";
        let steps = db.all(sql, params![player.0, game.key(), CHARTED_MATCHES], |row| Ok([row.get(0)?, row.get(1)?]))?;
        let points = steps.last().map(|first| first[0]).into_iter().chain(steps.iter().rev().map(|it| it[1]));
        Ok(RatingHistory {
            game,
            rating: Rating { mean: row.get(1)?, spread: row.get(2)? }.shown(),
            matches: row.get(3)?,
            points: points.collect(),
            towards_rank: [row.get(4)?, row.get(5)?],
            score: row.get(6)?,
        })
    })
}

fn matches(db: &Connection, player: PlayerId, most: i64) -> Result<Vec<PastMatch>> {
    let sql =
        "SELECT id, ended / 1000, game, rated, rules, seat, first_hand, fate, score, rival_score,
               rating_after - rating_before, side FROM parts JOIN results ON id = result
               WHERE player = $1 ORDER BY ended DESC, first_hand DESC LIMIT $2";
    db.all(sql, params![player.0, most], |row| {
        let (id, side, rated): (String, u8, _) = (row.get(0)?, row.get(11)?, row.get(3)?);
        let sql = "SELECT DISTINCT id, name, side = $3 FROM parts JOIN players ON id = player
                   WHERE result = $1 AND player <> $2 ORDER BY 3 DESC, 2";
        Ok(PastMatch {
            others: db
                .all(sql, params![id, player.0, side], |row| Ok((someone(row, 0)?, row.get(2)?)))?,
            id,
            when: row.get(1)?,
            mode: word::<Option<QuickGame>>(row, 2)?.map(|game| Mode { game, rated }),
            rules: row.get(4)?,
            seat: seat(row, 5)?,
            first_hand: row.get::<u32>(6)? as usize,
            fate: word(row, 7)?,
            scores: [row.get(8)?, row.get(9)?],
            change: row.get(10)?,
        })
    })
}

fn partners(db: &Connection, player: PlayerId) -> Result<Vec<Partner>> {
    let sql = "SELECT id, name, count(*) FILTER (WHERE me.fate = 'won'),
               count(*) FILTER (WHERE me.fate IN ('lost', 'left')), count(*) FILTER (WHERE me.fate = 'drawn')
               FROM parts me JOIN parts other ON other.result = me.result AND other.side = me.side
               AND other.seat <> me.seat AND other.first_hand < me.end_hand AND me.first_hand < other.end_hand
               JOIN players ON id = other.player WHERE me.player = $1 AND me.fate <> 'called-off'
               GROUP BY id, name ORDER BY count(*) DESC, name LIMIT $2";
    db.all(sql, params![player.0, MOST_PARTNERS], |row| {
        Ok(Partner {
            name: someone(row, 0)?.name,
            won: row.get(2)?,
            lost: row.get(3)?,
            drawn: row.get(4)?,
        })
    })
}

/// A stored record with its players' present names. `None` if it is unreadable.
fn named_record(db: &Connection, id: &str) -> Result<Option<Record>> {
    let text = db.first("SELECT record FROM results WHERE id = $1", params![id], |row| {
        row.get::<String>(0)
    })?;
    let Some(mut record) = text.and_then(|text| Record::read(text.as_bytes()).ok()) else {
        return Ok(None);
    };
    let sql = "SELECT id, name, seat, first_hand FROM parts JOIN players ON id = player WHERE result = $1";
    db.all(sql, params![id], |row| {
        Notes::rename(
            &mut record,
            seat(row, 2)?,
            row.get::<u32>(3)? as usize,
            &someone(row, 0)?.name,
        );
        Ok(())
    })?;
    Ok(Some(record))
}

/// The match up to the end of the player's part in it.
pub(crate) fn record(
    db: &Connection,
    player: PlayerId,
    id: &str,
    first_hand: usize,
) -> Result<String, Failure> {
    let sql = "SELECT end_hand, fate <> 'left' FROM parts WHERE result = $1 AND player = $2 AND first_hand = $3";
    let part = db.first(sql, params![id, player.0, first_hand as i64], |row| {
        Ok((row.get::<u32>(0)?, row.get(1)?))
    })?;
    match part.zip(named_record(db, id)?) {
        Some(((_, true), record)) => Ok(record.write()),
        Some(((end, false), mut record)) => {
            Notes::cut(&mut record, end as usize);
            Ok(record.write())
        }
        None => refused("That match is not one of yours."),
    }
}

#[derive(Serialize)]
pub(crate) struct Export {
    #[serde(flatten)]
    player: Value,
    matches: Vec<ExportedMatch>,
}

#[derive(Serialize)]
struct ExportedMatch {
    r#match: PastMatch,
    /// As text, which takes a small part of the memory of a tree.
    record: Option<Box<RawValue>>,
}

pub(crate) fn export(db: &Connection, now: u64, owner: Owner) -> Result<Export, Failure> {
    let (player, mut all) = (owner.player, Vec::new());
    for each in matches(db, player, i64::MAX)? {
        let record = RawValue::from_string(record(db, player, &each.id, each.first_hand)?).ok();
        all.push(ExportedMatch { r#match: each, record });
    }
    let seconds = |sql| db.all(sql, params![player.0], |row| row.get::<i64>(0));
    let sql =
        "SELECT made / 1000, accused_name, reason FROM reports WHERE reporter = $1 ORDER BY id";
    let report = |row: &Row| {
        Ok(
            json!({"when": row.get::<i64>(0)?, "name": row.get::<String>(1)?, "reason": row.get::<String>(2)?}),
        )
    };
    let player = json!({
        "player": super::me(db, now, player)?,
        "joined": seconds("SELECT joined / 1000 FROM players WHERE id = $1")?.first(),
        "devices": devices::list(db, owner)?,
        "ratings": ratings(db, player)?,
        "offences": seconds("SELECT made / 1000 FROM offences WHERE player = $1 ORDER BY made")?,
        "reports_made": db.all(sql, params![player.0], report)?,
    });
    Ok(Export { player, matches: all })
}

pub(crate) fn leaders(db: &Connection, game: QuickGame) -> Result<Vec<Leader>> {
    let sql =
        "SELECT id, name, portrait, score, people_matches FROM ratings JOIN players ON id = player
               WHERE game = $1 AND score IS NOT NULL AND NOT banned ORDER BY score DESC LIMIT $2";
    db.all(sql, params![game.key(), MOST_LEADERS], |row| {
        Ok(Leader {
            player: someone(row, 0)?,
            portrait: row.get(2)?,
            score: row.get(3)?,
            matches: row.get(4)?,
        })
    })
}
