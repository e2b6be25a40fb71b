//! Seating a round, by the event's format.

use std::collections::{BTreeMap, BTreeSet};

use super::{Chair, EntrantId, Event, Round, Score, Table, TableId};
use crate::schedule::bracket::{Bracket, Seated, Slot};
use crate::schedule::{self, Shape, Tables};
use crate::setup::MINUTE_MS;
use crate::{Format, Refusal, RoundEnd};

/// The entrants by number, as a schedule counts them. A number past the last is a bot.
struct Field {
    ids: Vec<EntrantId>,
    numbers: BTreeMap<EntrantId, usize>,
}

impl Field {
    fn numbers(&self, table: &Table) -> Vec<usize> {
        table.entrants().iter().map(|id| self.numbers[id]).collect()
    }
}

impl Event {
    fn field(&self) -> Field {
        let ids = self.in_order();
        Field { numbers: ids.iter().copied().zip(0..).collect(), ids }
    }

    /// Its entrants are numbered as [`in_order`](Event::in_order) has them, and its tables by id.
    pub(super) fn bracket(&self) -> Bracket {
        let field = self.field();
        let seated = |(id, table): (&TableId, &Table)| {
            let winner =
                self.state.scores.get(id).and_then(|score| table.seats[score.winner?].entrant);
            Seated { entrants: field.numbers(table), winner: winner.map(|id| field.numbers[&id]) }
        };
        let tables = Vec::from_iter(self.state.tables.iter().map(seated));
        let withdrawn = Vec::from_iter(field.ids.iter().map(|&id| !self.is_playing(id)));
        Bracket::new(&withdrawn, self.setup().shape().sides, self.setup().double, &tables)
    }

    /// All, but those of a knockout that a correction has left out of the bracket.
    pub(super) fn counting_tables(&self) -> Vec<TableId> {
        let ids = Vec::from_iter(self.state.tables.keys().copied());
        if self.setup().format != Format::Knockout {
            return ids;
        }
        let places = BTreeSet::from_iter(self.bracket().games().filter_map(|game| game.table));
        places.into_iter().map(|place| ids[place]).collect()
    }

    /// After which the event ends, if there is such a number.
    fn last_round(&self) -> Option<u32> {
        let (setup, shape) = (self.setup(), self.setup().shape());
        // Those who began still count, so that the night keeps its length when some go home.
        let first = self.state.tables.values().filter(|table| table.round == 1);
        let began = first.flat_map(Table::entrants).count()
            + self.state.rounds.get(&1).map_or(0, |round| round.sitting_out.len());
        let entrants = self.with_bots(began.max(self.playing()));
        let full = match setup.format {
            Format::SameDeals => return Some(1),
            Format::Knockout => return None,
            _ if let Some(rounds) = setup.rounds => return Some(rounds.into()),
            Format::RoundRobin => return None,
            _ if shape == Shape::TWO_PAIRS => schedule::full_rotation(entrants),
            _ => (entrants - 1).div_ceil(shape.seats - 1),
        };
        Some(self.round().max(full as u32))
    }

    /// How many rounds there will be as things stand, if that is known.
    pub(super) fn planned_rounds(&self) -> Option<u32> {
        if !self.is_paired_off() || !self.has_started() {
            return self.last_round();
        }
        let due = self.still_to_meet(&self.field(), &BTreeSet::new());
        let mut left = Vec::from_iter(due.iter().map(|row| row.iter().filter(|&&it| it).count()));
        left.retain(|&games| games > 0);
        let by_tables = (left.iter().sum::<usize>() / 2).div_ceil((left.len() / 2).max(1));
        let all = self.round() + left.into_iter().fold(by_tables, usize::max) as u32;
        Some(self.last_round().map_or(all, |last| last.min(all)))
    }

    pub(super) fn playing(&self) -> usize {
        self.state.entrants.values().filter(|entrant| !entrant.withdrawn).count()
    }

    /// A round robin with two sides at a table.
    fn is_paired_off(&self) -> bool {
        self.setup().format == Format::RoundRobin && self.setup().shape().sides == 2
    }

    /// With the bots that make up a table.
    fn with_bots(&self, entrants: usize) -> usize {
        let (setup, seats) = (self.setup(), self.setup().shape().seats);
        let fills = setup.bots_fill && setup.format == Format::Rotating;
        if fills { entrants.next_multiple_of(seats) } else { entrants }.max(seats)
    }

    pub(super) fn has_next_round(&self) -> bool {
        match self.setup().format {
            _ if self.last_round().is_some_and(|rounds| self.round() >= rounds) => false,
            _ if self.playing() < 2 => false,
            Format::Knockout => self.bracket().champion == Slot::Undecided,
            _ if self.is_paired_off() => self.has_any_to_meet(),
            // Larger tables are seated by a search, which might never bring the last two together.
            Format::RoundRobin if self.setup().rounds.is_none() => {
                self.has_any_to_meet() && self.state.rounds.len() < 2 * self.state.entrants.len()
            }
            _ => true,
        }
    }

    pub(super) fn start_round(&mut self, now: u64) -> Result<(), Refusal> {
        if let Some(open) = self.open_tables().first() {
            return Err(format!("{} has no result yet.", self.state.tables[open].title()));
        } else if !self.has_started() {
            self.form_entrants()?;
        } else if !self.has_next_round() {
            return Err("Every round has been played.".into());
        }
        let ends_at = match (self.setup().format, self.setup().round_end) {
            (Format::SameDeals, _) if self.setup().deadline <= now => {
                return Err(
                    "The deadline has passed already. Choose a later one in the settings.".into()
                );
            }
            (Format::SameDeals, _) | (_, RoundEnd::Score | RoundEnd::Hands(_)) => None,
            (_, RoundEnd::Minutes(minutes)) => Some(now + u64::from(minutes) * MINUTE_MS),
        };
        self.state.rounds.insert(self.round() + 1, Round { ends_at, sitting_out: Vec::new() });
        self.seat_idle();
        Ok(())
    }

    /// Gives tables in the latest round to those who have none there, as far as the format allows.
    pub(super) fn seat_idle(&mut self) {
        let (field, busy) = (self.field(), self.busy());
        let is_idle =
            |&it: &usize| self.is_playing(field.ids[it]) && !busy.contains(&field.ids[it]);
        let idle = Vec::from_iter((0..field.ids.len()).filter(is_idle));
        let tables = match self.setup().format {
            Format::SameDeals => idle.iter().map(|&entrant| vec![entrant]).collect(),
            _ if self.is_paired_off() => schedule::next_pairs(&self.still_to_meet(&field, &busy)),
            Format::Knockout => {
                let bracket = self.bracket();
                let ready =
                    bracket.games().filter(|game| game.table.is_none() && !game.players.is_empty());
                ready.map(|game| game.players.clone()).filter(|it| it.iter().all(is_idle)).collect()
            }
            _ => self.mix(&field, idle, busy.is_empty()),
        };
        for table in tables {
            self.add_table(table.iter().map(|&it| field.ids.get(it).copied()).collect());
        }
        self.note_sitting_out();
    }

    /// Those with a table that counts in the latest round.
    fn busy(&self) -> BTreeSet<EntrantId> {
        let tables = self.counting_tables().into_iter().map(|id| &self.state.tables[&id]);
        tables.filter(|table| table.round == self.round()).flat_map(Table::entrants).collect()
    }

    /// Those who have not withdrawn, and are not busy. As listed.
    pub(super) fn idle(&self) -> Vec<EntrantId> {
        let (busy, mut idle) = (self.busy(), self.in_order());
        idle.retain(|&id| self.is_playing(id) && !busy.contains(&id));
        idle
    }

    fn note_sitting_out(&mut self) {
        let idle = self.idle();
        if self.setup().format != Format::Knockout
            && let Some(mut round) = self.state.rounds.last_entry()
        {
            round.get_mut().sitting_out = idle;
        }
    }

    fn has_any_to_meet(&self) -> bool {
        self.still_to_meet(&self.field(), &BTreeSet::new()).concat().contains(&true)
    }

    /// By two entrants who are both still in, and not `busy`.
    fn still_to_meet(&self, field: &Field, busy: &BTreeSet<EntrantId>) -> Vec<Vec<bool>> {
        let free =
            Vec::from_iter(field.ids.iter().map(|id| self.is_playing(*id) && !busy.contains(id)));
        let row = |one: usize| (0..free.len()).map(move |other| (one, other));
        let is_due = |(one, other): (usize, usize)| one != other && free[one] && free[other];
        let mut due =
            Vec::from_iter((0..free.len()).map(|one| Vec::from_iter(row(one).map(is_due))));
        for table in self.state.tables.values() {
            let met = field.numbers(table);
            met.iter().for_each(|&one| met.iter().for_each(|&other| due[one][other] = false));
        }
        due
    }

    /// In a full round robin, one who has withdrawn loses to each side that they had yet to meet. It
    /// takes no table, so nobody waits a round for it. The winner is first.
    pub(super) fn walkovers(&self) -> Vec<[EntrantId; 2]> {
        let (mut pairs, ids) = (Vec::new(), self.in_order());
        let is_full = self.is_paired_off() && self.setup().rounds.is_none();
        for &gone in ids.iter().filter(|&&id| is_full && !self.is_playing(id)) {
            let theirs =
                self.state.tables.values().map(Table::entrants).filter(|it| it.contains(&gone));
            let met = BTreeSet::from_iter(theirs.flatten());
            let unmet = ids.iter().filter(|&id| self.is_playing(*id) && !met.contains(id));
            pairs.extend(unmet.map(|&winner| [winner, gone]));
        }
        pairs
    }

    /// Those who are still in a knockout, and have no match in its latest round.
    pub(super) fn byes(&self) -> Vec<EntrantId> {
        if self.setup().format != Format::Knockout || !self.has_started() {
            return Vec::new();
        }
        let (idle, lines) = (self.idle(), self.standings(0));
        let still_in = lines.iter().filter(|line| !line.is_out).map(|line| line.entrant);
        still_in.filter(|id| idle.contains(id)).collect()
    }

    /// By the printed rotation for as long as the night has followed it.
    fn mix(&self, field: &Field, mut idle: Vec<usize>, is_whole_round: bool) -> Tables {
        let (shape, entrants) = (self.setup().shape(), field.ids.len());
        let seats = |table: &Table| {
            let mut bots = entrants..;
            let chairs = table.seats[..shape.seats].iter();
            chairs
                .filter_map(|it| it.entrant.map(|id| field.numbers[&id]).or_else(|| bots.next()))
                .collect()
        };
        let past: Tables = self.state.tables.values().map(seats).collect();
        if is_whole_round {
            let (is_everyone, places) = (idle.len() == entrants, self.with_bots(idle.len()));
            idle.extend((entrants..).take(places - idle.len()));
            if is_everyone && shape == Shape::TWO_PAIRS {
                let mut plan = schedule::rotating(places, self.round() as usize);
                let next = plan.pop().unwrap_or_default();
                let people = |tables: Tables| {
                    Vec::from_iter(tables.concat().iter().map(|&it| it.min(entrants)))
                };
                if people(plan.concat()) == people(past.clone()) {
                    return next;
                }
            }
        }
        schedule::next_tables(entrants + shape.seats, shape, &past, &idle)
    }

    /// `None`, and any place that is left over, is a bot's.
    fn add_table(&mut self, entrants: Vec<Option<EntrantId>>) {
        let (places, round) = (self.setup().shape().seats, self.round());
        let chair = |seat: usize| {
            let id = (*entrants.get(seat % places)?)?;
            // With the same deals, one person has a bot for a partner.
            let person = *self.state.entrants[&id].people.get(seat / places)?;
            Some(Chair { entrant: Some(id), person })
        };
        let seats = (0..self.setup().table.rules.players())
            .map(|seat| chair(seat).unwrap_or_default())
            .collect();
        let before = self.state.tables.values().next_back().filter(|table| table.round == round);
        let table = Table { round, number: before.map_or(1, |table| table.number + 1), seats };
        let id = self.new_id();
        self.state.tables.insert(id, table);
    }

    /// Where sides are fixed and only one is left, it wins.
    pub(super) fn forfeit_if_deserted(&mut self, id: TableId) {
        let (table, sides) = (&self.state.tables[&id], self.setup().shape().sides);
        let is_left =
            |&side: &usize| table.seats[side].entrant.is_some_and(|it| self.is_playing(it));
        if let [winner] = Vec::from_iter((0..sides).filter(is_left))[..]
            && matches!(self.setup().format, Format::RoundRobin | Format::Knockout)
        {
            self.state.scores.insert(id, Score::forfeit(winner));
        }
    }
}
