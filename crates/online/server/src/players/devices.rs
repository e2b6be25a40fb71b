//! The browsers that a player is known by, and the ways to add one.

use spades_room::account::{CODE_MINUTES, Device};
use spades_room::{PlayerId, Token};

use super::secrets::{Proof, new_id};
use super::{Failure, refused, revise};
use crate::database::{Connection, Result, Row, params};

/// One more takes the place of the one longest unseen.
const MOST_DEVICES: usize = 10;
/// A device's time is noted no more often than this, to spare the disk.
const SEEN_MS: u64 = 60 * 60 * 1000;

/// Whose a cookie is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Owner {
    pub(crate) player: PlayerId,
    pub(crate) device: i64,
}

fn hash(token: Token) -> String {
    token.derive("device").reveal()
}

pub(crate) fn owner(db: &Connection, token: Option<Token>) -> Result<Option<Owner>> {
    let Some(token) = token else { return Ok(None) };
    let read = |row: &Row| Ok(Owner { player: PlayerId(row.get(0)?), device: row.get(1)? });
    db.first("SELECT player, id FROM devices WHERE token_hash = $1", params![hash(token)], read)
}

pub(crate) fn note_seen(db: &Connection, now: u64, owner: Owner) -> Result<usize> {
    let seen = db.number("SELECT seen FROM devices WHERE id = $1", params![owner.device])?;
    match now.saturating_sub(seen as u64) {
        ..SEEN_MS => Ok(0),
        _ => {
            db.run("UPDATE devices SET seen = $2 WHERE id = $1", params![owner.device, now as i64])
        }
    }
}

/// The one last seen first.
pub(crate) fn list(db: &Connection, owner: Owner) -> Result<Vec<Device>> {
    let sql = "SELECT devices.id, label, added / 1000, seen / 1000, phrase_device
               FROM devices JOIN players ON players.id = player WHERE player = $1 ORDER BY seen DESC";
    db.all(sql, params![owner.player.0], |row| {
        let id = row.get(0)?;
        Ok(Device {
            id,
            label: row.get(1)?,
            added: row.get(2)?,
            seen: row.get(3)?,
            is_this: id == owner.device,
            made_phrase: row.get::<Option<i64>>(4)? == Some(id),
        })
    })
}

pub(crate) fn exists(db: &Connection, owner: Owner) -> Result<bool> {
    Ok(db.number("SELECT count(*) FROM devices WHERE id = $1", params![owner.device])? > 0)
}

/// Gives the new cookie's value.
pub(crate) fn add(db: &Connection, now: u64, player: PlayerId, user_agent: &str) -> Result<Token> {
    let (owner, token) = (Owner { player, device: new_id() }, crate::random_token());
    for oldest in list(db, owner)?.iter().skip(MOST_DEVICES - 1) {
        remove(db, Owner { player, device: oldest.id })?;
    }
    let values = params![owner.device, player.0, hash(token), label(user_agent), now as i64];
    db.run("INSERT INTO devices VALUES ($1, $2, $3, $4, $5, $5)", values)?;
    Ok(token)
}

/// Any code goes with it, since the device may have made that.
pub(crate) fn remove(db: &Connection, Owner { player, device }: Owner) -> Result<()> {
    if db.run("DELETE FROM devices WHERE player = $1 AND id = $2", params![player.0, device])? > 0 {
        forget_code(db, player)?;
        revise(db, player)?;
    }
    Ok(())
}

/// Whoever has another device that is removed must not come back by a phrase that they made on it.
pub(crate) fn sign_out(db: &Connection, by: Owner, device: i64) -> Result<()> {
    if device != by.device {
        let sql = "UPDATE players SET phrase_hash = NULL WHERE id = $1 AND phrase_device = $2";
        db.run(sql, params![by.player.0, device])?;
    }
    remove(db, Owner { device, ..by })
}

fn forget_code(db: &Connection, player: PlayerId) -> Result<usize> {
    db.run(
        "UPDATE players SET code_hash = NULL, code_until = NULL WHERE id = $1",
        params![player.0],
    )
}

pub(crate) fn new_code(db: &Connection, now: u64, player: PlayerId) -> Result<String> {
    let (code, until) = (Proof::new_code(), (now + CODE_MINUTES * 60_000) as i64);
    db.run(
        "UPDATE players SET code_hash = $2, code_until = $3 WHERE id = $1",
        params![player.0, code.hash(), until],
    )?;
    Ok(code.write())
}

pub(crate) fn new_phrase(db: &Connection, Owner { player, device }: Owner) -> Result<String> {
    let phrase = Proof::new_phrase();
    let sql = "UPDATE players SET phrase_hash = $2, phrase_device = $3 WHERE id = $1";
    db.run(sql, params![player.0, phrase.hash(), device])?;
    Ok(phrase.write())
}

/// Whose a code or a phrase is. A code works once.
pub(crate) fn redeem(db: &Connection, now: u64, proof: &Proof) -> Result<PlayerId, Failure> {
    let id = |row: &Row| row.get(0).map(PlayerId);
    if let Proof::Phrase(_) = proof {
        let player =
            db.first("SELECT id FROM players WHERE phrase_hash = $1", params![proof.hash()], id)?;
        let why = "Nobody on this server has that recovery phrase. Check the order of its words.";
        return player.map_or_else(|| refused(why), Ok);
    }
    let sql = "SELECT id FROM players WHERE code_hash = $1 AND code_until > $2";
    let Some(player) = db.first(sql, params![proof.hash(), now as i64], id)? else {
        return refused(format!(
            "That code is wrong, used, or over {CODE_MINUTES} minutes old. Make a new one on your other device."
        ));
    };
    forget_code(db, player)?;
    Ok(player)
}

/// Enough for a player to tell their own devices apart, and no more.
fn label(user_agent: &str) -> String {
    const BROWSERS: [(&str, &str); 6] = [
        ("Edg", "Edge"),
        ("Firefox", "Firefox"),
        ("FxiOS", "Firefox"),
        ("Chrome", "Chrome"),
        ("CriOS", "Chrome"),
        ("Safari", "Safari"),
    ];
    const SYSTEMS: [(&str, &str); 7] = [
        ("iPhone", "iPhone"),
        ("iPad", "iPad"),
        ("Android", "Android"),
        ("Windows", "Windows"),
        ("CrOS", "ChromeOS"),
        ("Mac", "Mac"),
        ("Linux", "Linux"),
    ];
    let find =
        |names: &[(&str, &'static str)]| Some(names.iter().find(|it| user_agent.contains(it.0))?.1);
    let browser = find(&BROWSERS).unwrap_or("A browser");
    find(&SYSTEMS).map_or(browser.into(), |system| format!("{browser} on {system}"))
}
