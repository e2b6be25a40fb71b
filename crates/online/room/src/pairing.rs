//! Who is put at a table with whom.

use std::collections::BTreeSet;

use spades_rules::Seat;

use crate::{Mode, Profile, QuickGame};

/// How long a casual search waits for others before bots fill its table.
const GATHERING_MS: u64 = 2500;
/// How far apart ratings may be at first, and how much further with each second of waiting.
const REACH: [f64; 2] = [100.0, 15.0];
/// How many parties on each side of one's rating are looked at, so that a pass stays near linear.
const NEIGHBOURS: usize = 16;

/// One player, or two who queued as partners.
pub(crate) struct Party<'a> {
    pub(crate) players: Vec<&'a Profile>,
    pub(crate) rating: f64,
    reach: f64,
    accepts_bots: bool,
    /// It waits for nobody else.
    is_due: bool,
}

impl<'a> Party<'a> {
    pub(crate) fn new(
        mode: Mode,
        players: Vec<&'a Profile>,
        waited_ms: u64,
        wants_bots: bool,
    ) -> Party<'a> {
        let means = players.iter().map(|player| player.ratings_in(mode.game).all.mean);
        let rating = means.sum::<f64>() / players.len() as f64;
        let (reach, accepts_bots, is_due) = match mode.rated {
            true => (REACH[0] + REACH[1] * waited_ms as f64 / 1000.0, wants_bots, wants_bots),
            false => (f64::INFINITY, true, waited_ms >= GATHERING_MS),
        };
        Party { players, rating, reach, accepts_bots, is_due }
    }

    fn suits(&self, other: &Party) -> bool {
        let avoids = |one: &Party, other: &Party| {
            one.players
                .iter()
                .any(|it| other.players.iter().any(|them| it.avoids.contains(&them.id)))
        };
        (self.rating - other.rating).abs() <= self.reach.min(other.reach)
            && !avoids(self, other)
            && !avoids(other, self)
    }
}

/// The tables that can be made now, as places in `parties`, which has the longest waiting first.
pub(crate) fn tables(parties: &[Party]) -> Vec<Vec<usize>> {
    let key = |index: usize| (parties[index].rating as i64, index);
    let mut free = BTreeSet::from_iter((0..parties.len()).map(key));
    let mut tables = Vec::new();
    for first in 0..parties.len() {
        if !free.contains(&key(first)) {
            continue;
        }
        let below = free.range(..key(first)).rev().take(NEIGHBOURS);
        let above = free.range(key(first)..).skip(1).take(NEIGHBOURS);
        let mut near = Vec::from_iter(below.chain(above).map(|&(_, index)| index));
        near.sort_by_key(|&index| ((key(index).0 - key(first).0).abs(), index));
        // Three who came alone would leave no room for a pair.
        let mut pairs_first = near.clone();
        pairs_first.sort_by_key(|&index| parties[index].players.len() == 1);
        let is_full = |table: &Vec<usize>| size(parties, table) == QuickGame::SEATS;
        let full = [&near, &pairs_first]
            .map(|near| gather(parties, first, near))
            .into_iter()
            .find(is_full);
        near.retain(|&index| parties[index].accepts_bots);
        if let Some(table) =
            full.or_else(|| parties[first].is_due.then(|| gather(parties, first, &near)))
        {
            table.iter().for_each(|&index| _ = free.remove(&key(index)));
            tables.push(table);
        }
    }
    tables
}

fn size(parties: &[Party], table: &[usize]) -> usize {
    table.iter().map(|&index| parties[index].players.len()).sum()
}

fn gather(parties: &[Party], first: usize, others: &[usize]) -> Vec<usize> {
    let mut table = vec![first];
    for &next in others {
        if size(parties, &table) + parties[next].players.len() <= QuickGame::SEATS
            && table.iter().all(|&each| parties[each].suits(&parties[next]))
        {
            table.push(next);
        }
    }
    table
}

/// Partners sit opposite. Of four who came alone, the strongest partners the weakest.
pub(crate) fn seats<'a>(mut table: Vec<&Party<'a>>) -> Vec<(Seat, &'a Profile)> {
    table.sort_by(|a, b| b.players.len().cmp(&a.players.len()).then(b.rating.total_cmp(&a.rating)));
    let order = if table[0].players.len() == 2 { [0, 2, 1, 3] } else { [0, 1, 3, 2] };
    let players = table.into_iter().flat_map(|party| party.players.iter().copied());
    order.map(Seat::new).into_iter().zip(players).collect()
}
