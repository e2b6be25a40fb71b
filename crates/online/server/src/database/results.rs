//! Adding a match's result, and the ratings that follow from it.

use spades_room::account::RANKED_AFTER;
use spades_room::{MatchResult, Offence, PlayerId, QuickGame, Rating, RatingChange, Ratings};

use super::{Connection, Result, as_word, params, word};

/// One that is stored already changes nothing.
pub(super) fn add(db: &Connection, result: &MatchResult) -> Result<()> {
    let MatchResult { id, at, mode, rules, record, parts, .. } = result;
    let (game, rated) = (mode.map(|mode| mode.game), mode.is_some_and(|mode| mode.rated));
    let added = db.run(
        "INSERT INTO results VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING",
        params![id, as_word(game), rated, rules, record],
    )?;
    for part in parts.iter().filter(|_| added > 0) {
        let shown = match game.zip(part.change.as_ref()) {
            Some((game, change)) => rate(db, part.player, game, change)?,
            None => None,
        };
        let change = part.change.as_ref().and_then(|change| serde_json::to_string(change).ok());
        let [seat, side, first, end] =
            [part.seat.index(), part.side, part.hands.start, part.hands.end].map(|it| it as i64);
        let ([score, rival], [before, after]) =
            (part.scores, [0, 1].map(|it| shown.map(|both| both[it])));
        db.run(
            "INSERT INTO parts VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)",
            params![
                id,
                seat,
                first,
                end,
                part.player.0,
                *at as i64,
                side,
                as_word(part.fate),
                score,
                rival,
                change,
                before,
                after
            ],
        )?;
    }
    Ok(())
}

pub(super) fn add_offence(db: &Connection, offence: &Offence) -> Result<usize> {
    db.run(
        "INSERT INTO offences SELECT id, $2, $3 FROM players WHERE id = $1 AND name IS NOT NULL
         ON CONFLICT DO NOTHING",
        params![offence.player.0, offence.at as i64, offence.wait_until as i64],
    )
}

/// A player's ratings in each game that they have played.
pub(crate) fn ratings(db: &Connection, player: PlayerId) -> Result<Vec<(QuickGame, Ratings)>> {
    let sql =
        "SELECT game, mean, spread, people_mean, people_spread FROM ratings WHERE player = $1";
    db.all(sql, params![player.0], |row| {
        let rating =
            |at| -> Result<_> { Ok(Rating { mean: row.get(at)?, spread: row.get(at + 1)? }) };
        Ok((word(row, 0)?, Ratings { all: rating(1)?, people: rating(3)? }))
    })
}

/// The rating shown before and after, unless the player has deleted themselves.
fn rate(
    db: &Connection,
    player: PlayerId,
    game: QuickGame,
    change: &RatingChange,
) -> Result<Option<[i32; 2]>> {
    if db.number("SELECT count(name) FROM players WHERE id = $1", params![player.0])? == 0 {
        return Ok(None);
    }
    for (opponent, points) in &change.won_from {
        db.run(
            "INSERT INTO rivals VALUES ($1, $2, $3, $4)
             ON CONFLICT (player, game, opponent) DO UPDATE SET points = rivals.points + $4",
            params![player.0, game.key(), opponent.0, points],
        )?;
    }
    let key = params![player.0, game.key()];
    let before = ratings(db, player)?.into_iter().find(|it| it.0 == game).unwrap_or_default().1;
    let all = before.all.after(change.all);
    let people = change.people.map_or(before.people, |step| before.people.after(step));
    let counted = db
        .number("SELECT people_matches FROM ratings WHERE player = $1 AND game = $2", key)?
        + i64::from(change.people.is_some());
    let opponents =
        db.number("SELECT count(*) FROM rivals WHERE player = $1 AND game = $2", key)?;
    let is_ranked = counted >= RANKED_AFTER[0].into() && opponents >= RANKED_AFTER[1].into();
    let score = is_ranked.then(|| people.score());
    db.run(
        "INSERT INTO ratings VALUES ($1, $2, $3, $4, 1, $5, $6, $7, $8, $9)
         ON CONFLICT (player, game) DO UPDATE SET mean = $3, spread = $4, matches = ratings.matches + 1,
         people_mean = $5, people_spread = $6, people_matches = $7, opponents = $8, score = $9",
        params![player.0, game.key(), all.mean, all.spread, people.mean, people.spread, counted, opponents, score],
    )?;
    Ok(Some([before.all, all].map(|rating| rating.shown().points)))
}
