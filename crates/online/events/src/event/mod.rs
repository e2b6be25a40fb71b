//! One tournament: who has entered, each round's tables, and their scores.

mod change;
mod draw;
mod effects;
mod entry;
mod patch;
mod showing;
mod standings;
mod table;
mod words;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use spades_room::{Name, Token};

pub use self::change::Change;
use self::patch::Patch;
use self::table::Live;
pub use self::table::TableAct;
use crate::{Format, PersonId, Refusal, Setup};

pub type EntrantId = u32;
pub type TableId = u32;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    /// The source of its draw, its deals and its tables' links. No page is sent it.
    secret: Token,
    pub(crate) created: u64,
    state: State,
    /// What the tables themselves have said. No undo touches it.
    live: BTreeMap<TableId, Live>,
    /// Those who checked in after the start, and wait for the organiser.
    late: Vec<Party>,
    /// Those who played in the event that this one was copied from.
    expected: Vec<Party>,
    log: Vec<Logged>,
    /// Of entrants, tables and the log alike. None is used twice.
    last_id: u32,
}

/// All that an organiser can change, and undo.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct State {
    setup: Setup,
    entrants: BTreeMap<EntrantId, Entrant>,
    /// From 1.
    rounds: BTreeMap<u32, Round>,
    tables: BTreeMap<TableId, Table>,
    scores: BTreeMap<TableId, Score>,
    /// The organiser has ended it.
    closed: bool,
}

/// One person, or a pair.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Party {
    people: Vec<PersonId>,
    team: Option<Name>,
}

/// What has a line in the standings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Entrant {
    /// `None` is a bot.
    people: Vec<Option<PersonId>>,
    team: Option<Name>,
    /// Less is earlier in the list.
    order: u32,
    withdrawn: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Round {
    ends_at: Option<u64>,
    sitting_out: Vec<EntrantId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Table {
    round: u32,
    /// From 1, within its round.
    number: u32,
    seats: Vec<Chair>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Chair {
    /// For whom it counts, if anyone.
    entrant: Option<EntrantId>,
    /// `None` is a bot.
    person: Option<PersonId>,
}

/// A table's result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// By side. Empty for a forfeit.
    pub points: Vec<i32>,
    /// `None` is a draw among those with the most points.
    pub winner: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Logged {
    id: u32,
    at: u64,
    by: PersonId,
    patch: Patch,
    /// Whether everyone is shown it. Starting a round, or a first score, mends nothing.
    is_correction: bool,
    /// The entry that this one undid.
    undoes: Option<u32>,
}

impl Event {
    /// `secret` must come from the operating system.
    pub fn new(now: u64, secret: Token, setup: Setup) -> Result<Event, Refusal> {
        let state = State {
            setup: setup.checked(now, None)?,
            entrants: BTreeMap::new(),
            rounds: BTreeMap::new(),
            tables: BTreeMap::new(),
            scores: BTreeMap::new(),
            closed: false,
        };
        let (live, late, expected, log) = Default::default();
        Ok(Event { secret, created: now, state, live, late, expected, log, last_id: 0 })
    }

    /// Another like this one, which expects the same people.
    pub fn again(&self, now: u64, secret: Token) -> Result<Event, Refusal> {
        let mut setup = self.setup().clone();
        setup.deadline = now + setup.deadline.saturating_sub(self.created).max(1);
        let mut came = self.in_order();
        came.retain(|&id| self.is_playing(id) || self.has_played(id));
        let parties = came.into_iter().map(|id| Party {
            people: self.people_of(id).collect(),
            team: self.state.entrants[&id].team.clone(),
        });
        let played = self.matches().into_iter().flat_map(|it| it.0);
        let replaced = played.map(|(person, _)| Party { people: vec![person], team: None });
        let (mut expected, mut seen) = (Vec::from_iter(parties.chain(replaced)), BTreeSet::new());
        expected.retain_mut(|party| {
            party.people.retain(|&person| seen.insert(person));
            !party.people.is_empty()
        });
        Ok(Event { expected, ..Event::new(now, secret, setup)? })
    }

    pub fn setup(&self) -> &Setup {
        &self.state.setup
    }

    pub fn created(&self) -> u64 {
        self.created
    }

    pub fn has_started(&self) -> bool {
        self.round() > 0
    }

    pub fn is_over(&self, now: u64) -> bool {
        match self.setup().format {
            _ if self.state.closed => true,
            Format::SameDeals => self.deadline().is_some_and(|deadline| deadline <= now),
            _ => self.has_started() && self.open_tables().is_empty() && !self.has_next_round(),
        }
    }

    /// When it will be over with nobody's doing.
    pub fn deadline(&self) -> Option<u64> {
        let setup = self.setup();
        (setup.format == Format::SameDeals && self.has_started()).then_some(setup.deadline)
    }

    /// The latest, or 0.
    fn round(&self) -> u32 {
        self.state.rounds.len() as u32
    }

    fn new_id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }

    /// As listed, which in a knockout is as seeded.
    fn in_order(&self) -> Vec<EntrantId> {
        let mut ids = Vec::from_iter(self.state.entrants.keys().copied());
        ids.sort_by_key(|id| self.state.entrants[id].order);
        ids
    }

    fn is_playing(&self, entrant: EntrantId) -> bool {
        self.state.entrants.get(&entrant).is_some_and(|entrant| !entrant.withdrawn)
    }

    /// A substitute may also be in one that has withdrawn.
    fn entrant_of(&self, person: PersonId) -> Option<EntrantId> {
        let theirs = self.state.entrants.iter().filter(|it| it.1.people.contains(&Some(person)));
        theirs.min_by_key(|it| it.1.withdrawn).map(|it| *it.0)
    }

    fn table(&self, id: TableId) -> Result<&Table, Refusal> {
        self.state.tables.get(&id).ok_or("That table has been taken back.".into())
    }

    /// Those that count, and have no result yet.
    fn open_tables(&self) -> Vec<TableId> {
        let mut tables = self.counting_tables();
        tables.retain(|id| !self.state.scores.contains_key(id));
        tables
    }
}

impl Table {
    /// Each once, in seat order.
    fn entrants(&self) -> Vec<EntrantId> {
        let mut entrants = Vec::new();
        for entrant in self.seats.iter().filter_map(|chair| chair.entrant) {
            if !entrants.contains(&entrant) {
                entrants.push(entrant);
            }
        }
        entrants
    }

    fn side_of(&self, sides: usize, is_it: impl Fn(&Chair) -> bool) -> Option<usize> {
        self.seats.iter().position(is_it).map(|seat| seat % sides)
    }
}

impl Score {
    /// Won by the most points.
    pub fn of(points: Vec<i32>) -> Score {
        let best = points.iter().max();
        let mut leaders = (0..points.len()).filter(|&side| points.get(side) == best);
        Score { winner: leaders.next().filter(|_| leaders.next().is_none()), points }
    }

    pub fn forfeit(winner: usize) -> Score {
        Score { points: Vec::new(), winner: Some(winner) }
    }

    /// 2 for a win, and 1 for a draw.
    pub(crate) fn half_wins(&self, side: usize) -> u32 {
        match self.winner {
            Some(winner) => 2 * u32::from(winner == side),
            None => u32::from(self.points.get(side) == self.points.iter().max()),
        }
    }
}
