//! What an organiser does. Each change can be previewed, is logged, and can be undone.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use spades_room::{Name, PlayerId};

use super::{EntrantId, Event, Logged, Patch, Score, TableId};
use crate::list::Entry;
use crate::setup::MINUTE_MS;
use crate::{Club, Format, PersonId, Refusal, RoundEnd, Setup};

/// How far a page's idea of the time may be ahead.
const CLOCK_DRIFT_MS: u64 = 5000;
const MOST_CORRECTIONS: usize = 500;
/// How many other changes stay open to undoing.
const MOST_STEPS: usize = 40;

/// Each says what should be, so that a repeat changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
    Setup(Box<Setup>),
    Enter(Vec<Entry>),
    /// Takes someone off the list before the start, or turns a late arrival away.
    Remove(PersonId),
    Split(EntrantId),
    /// To this place in the list, from 0.
    Move(EntrantId, usize),
    StartRound(u32),
    /// When the latest round's clock runs out.
    Clock(u64),
    /// `None` takes the result away.
    Score(TableId, Option<Score>),
    Withdrawn(EntrantId, bool),
    /// `None` is a bot.
    Substitute {
        entrant: EntrantId,
        old: Option<PersonId>,
        new: Option<Name>,
    },
    /// For that table's match alone.
    BotSitsIn(TableId, PersonId),
    Finish,
    Undo(u32),
}

impl Event {
    /// Makes the change, and gives `None`; or else gives what it would do, a line for each effect.
    /// A change that needs a look first is made only once those same lines come back as `agreed`.
    pub fn change(
        &mut self,
        club: &mut Club,
        now: u64,
        by: PlayerId,
        change: &Change,
        agreed: Option<&[String]>,
    ) -> Result<Option<Vec<String>>, Refusal> {
        club.check_organiser(by)?;
        let (mut next, mut next_club) = (self.clone(), club.clone());
        next.apply(&mut next_club, now, change)?;
        next.check_one_seat_each(&next_club)?;
        if self.deadline().is_some() && self.is_over(now) && !next.is_over(now) {
            return Err("The deals have been shown, so the event cannot open again.".into());
        }
        let patch = Patch::between(&self.state, &next.state);
        if patch != Patch::default() && (self.has_started() || next.has_started()) {
            let is_correction = self.is_correction(change);
            let calls_time =
                matches!(*change, Change::Clock(ends_at) if ends_at <= now + CLOCK_DRIFT_MS);
            if is_correction
                || calls_time
                || matches!(change, Change::StartRound(1) | Change::Finish)
            {
                let effects = next.effects(&next_club, now, self, &patch);
                if agreed != Some(&effects) {
                    return Ok(Some(effects));
                }
            }
            let undoes = if let &Change::Undo(id) = change { Some(id) } else { None };
            let (id, by) = (next.new_id(), club.person_of(by).unwrap_or(PersonId(0)));
            next.add_to_log(Logged { id, at: now, by, patch, is_correction, undoes })?;
        }
        (*self, *club) = (next, next_club);
        Ok(None)
    }

    fn is_correction(&self, change: &Change) -> bool {
        match change {
            Change::StartRound(_) | Change::Clock(_) | Change::Finish => false,
            Change::Score(table, _) => self.state.scores.contains_key(table),
            _ => true,
        }
    }

    fn add_to_log(&mut self, entry: Logged) -> Result<(), Refusal> {
        self.log.push(entry);
        let corrections = self.log.iter().filter(|entry| entry.is_correction).count();
        if corrections > MOST_CORRECTIONS {
            return Err(format!("An event can have up to {MOST_CORRECTIONS} corrections."));
        } else if self.log.len() - corrections > MOST_STEPS {
            _ = self
                .log
                .iter()
                .position(|entry| !entry.is_correction)
                .map(|at| self.log.remove(at));
        }
        Ok(())
    }

    fn apply(&mut self, club: &mut Club, now: u64, change: &Change) -> Result<(), Refusal> {
        let started = self.has_started();
        match *change {
            Change::Setup(ref setup) => return self.configure(now, setup),
            Change::Undo(id) => return self.undo(id),
            Change::Score(table, ref score) => self.set_score(table, score.clone())?,
            Change::StartRound(round) if round != self.round() + 1 => return Ok(()),
            Change::Finish if started => {
                self.state.closed |= !self.is_over(now);
                return Ok(());
            }
            _ if self.state.closed || self.deadline().is_some() && self.is_over(now) => {
                return self.check_running(now);
            }
            Change::StartRound(_) => return self.start_round(now),
            Change::Clock(ends_at) => return self.set_clock(now, ends_at),
            Change::Enter(ref entries) => self.enter_list(club, entries)?,
            Change::Remove(person) => self.check_out(person)?,
            Change::Split(entrant) if !started => self.split(entrant)?,
            Change::Move(entrant, place) if !started => self.move_to(entrant, place),
            Change::Withdrawn(entrant, true) if started => self.withdraw(entrant)?,
            Change::Withdrawn(entrant, false) if started => self.bring_back(club, entrant)?,
            Change::Substitute { entrant, old, ref new } if started => {
                self.put(entrant, old, new.as_ref().map(|name| club.enrol(name)).transpose()?)?;
            }
            Change::BotSitsIn(table, person) if started => self.bot_sits_in(table, person)?,
            _ => {
                return Err(
                    if started { "Play has started." } else { "Play has not started." }.into()
                );
            }
        }
        if !self.state.closed {
            self.seat_arrivals();
        }
        Ok(())
    }

    fn configure(&mut self, now: u64, setup: &Setup) -> Result<(), Refusal> {
        let setup = setup.clone().checked(now, Some(self.setup().deadline))?;
        let fixed = |it: &Setup| {
            // A clock can be set afresh for the rounds to come.
            let end = Some(it.round_end).filter(|end| !matches!(end, RoundEnd::Minutes(_)));
            (it.format, it.table, end, it.double, it.seeded, it.deals)
        };
        if self.has_started() && fixed(&setup) != fixed(self.setup()) {
            return Err("Once play has started, the format, the rules and how a round ends stay as they are.".into());
        }
        self.state.setup = setup;
        let pairs = self.in_order().into_iter().filter(|_| !self.setup().has_pairs());
        Vec::from_iter(pairs).into_iter().try_for_each(|entrant| self.split(entrant))
    }

    fn set_clock(&mut self, now: u64, ends_at: u64) -> Result<(), Refusal> {
        let round =
            self.state.rounds.values_mut().next_back().filter(|round| round.ends_at.is_some());
        round.ok_or("This round has no clock.")?.ends_at = Some(ends_at.min(now + 240 * MINUTE_MS));
        Ok(())
    }

    fn set_score(&mut self, table: TableId, score: Option<Score>) -> Result<(), Refusal> {
        self.check_scored_by_hand()?;
        match score {
            Some(score) => _ = self.state.scores.insert(table, self.checked_score(table, score)?),
            None => _ = self.state.scores.remove(&table),
        }
        self.live.entry(table).and_modify(|live| live.report = None);
        Ok(())
    }

    fn undo(&mut self, id: u32) -> Result<(), Refusal> {
        if self.is_undone(id) {
            return Ok(());
        }
        let entry = self.log.iter().find(|entry| entry.id == id && entry.undoes.is_none());
        let state = entry.ok_or("That can no longer be undone.")?.patch.undone(&self.state);
        let built_on =
            "Later changes or results build on that. Undo those first, or make a new correction.";
        let state = state.ok_or(built_on)?;
        let is_lost =
            |table| self.state.tables.contains_key(table) && !state.tables.contains_key(table);
        if self.setup().format == Format::SameDeals && self.live.keys().any(is_lost) {
            return Err("The deals have been seen, so that cannot be undone.".into());
        }
        self.state = state;
        (!self.is_anyone_seated_twice()).then_some(()).ok_or(built_on.into())
    }

    pub(super) fn is_undone(&self, id: u32) -> bool {
        self.log.iter().any(|entry| entry.undoes == Some(id))
    }

    /// A correction may reopen the match of someone who has gone on to fill in elsewhere.
    fn check_one_seat_each(&self, club: &Club) -> Result<(), Refusal> {
        let (tables, mut seen) = (self.tables_in_play(), BTreeSet::new());
        let mut people =
            tables.iter().flat_map(|id| &self.state.tables[id].seats).filter_map(|it| it.person);
        people.find(|&person| !seen.insert(person)).map_or(Ok(()), |person| {
            let name = club.name_of(person).as_str();
            Err(format!("That would give {name} two seats. Undo their filling in first."))
        })
    }

    /// In one round, where a bracket does not say which table counts.
    fn is_anyone_seated_twice(&self) -> bool {
        let (tables, mut seen) = (self.state.tables.values(), BTreeSet::new());
        let mut seats =
            tables.flat_map(|table| table.entrants().into_iter().map(|it| (table.round, it)));
        self.setup().format != Format::Knockout && !seats.all(|seat| seen.insert(seat))
    }
}
