//! Who is in: checking in, pairing up, arriving late, going home, and filling in.

use spades_room::{Name, PlayerId};
use spades_rules::Rng;

use super::{Chair, Entrant, EntrantId, Event, Party, TableId};
use crate::list::{self, Entry};
use crate::{Club, Format, PersonId, Refusal};

const MOST_ENTRANTS: usize = 128;
const ALONE_OR_PAIRS: &str = "People enter alone or in pairs.";
const GONE: &str = "They are no longer in the event.";

impl Event {
    /// The first name is the player's own. After the start it asks the organiser.
    pub fn check_in(
        &mut self,
        club: &mut Club,
        now: u64,
        player: PlayerId,
        entry: &Entry,
    ) -> Result<(), Refusal> {
        self.check_running(now)?;
        let (own, partner) = match &entry.names[..] {
            [] => return Err("Type your name.".into()),
            [own] => (own, None),
            [own, partner] => (own, Some(partner).filter(|_| self.setup().has_pairs())),
            _ => return Err(ALONE_OR_PAIRS.into()),
        };
        let mut people = vec![club.introduce(player, own)?];
        people.extend(partner.map(|name| club.enrol_guest(player, name)).transpose()?);
        let party = Party::checked(people, entry.team.clone())?;
        let (is_asking, own) = (club.person_of(player).is_none(), party.people[0]);
        if is_asking && self.entrant_of(own).is_some() {
            // Until the organiser agrees, they cannot speak for whoever has that name.
            return Ok(());
        } else if !self.has_started() || self.setup().format == Format::SameDeals {
            self.enter(club, party)?;
            self.seat_arrivals();
        } else if self.entrant_of(own).is_none() {
            self.late.retain(|other| !other.people.contains(&own));
            self.check_room(self.late.len())?;
            self.late.push(party);
        }
        Ok(())
    }

    /// Before the start. After it, only the organiser can take someone out.
    pub fn check_out(&mut self, person: PersonId) -> Result<(), Refusal> {
        self.late.retain(|party| !party.people.contains(&person));
        if self.has_started() && self.entrant_of(person).is_some() {
            return Err("Play has started. Tell the organiser that you are leaving.".into());
        }
        self.take_out(person);
        Ok(())
    }

    pub(super) fn check_running(&self, now: u64) -> Result<(), Refusal> {
        if self.is_over(now) { Err("This event is over.".into()) } else { Ok(()) }
    }

    fn check_room(&self, entrants: usize) -> Result<(), Refusal> {
        // Until the start, two who came alone may yet be one pair.
        let halves = if self.setup().has_pairs() && !self.has_started() { 2 } else { 1 };
        let full = || {
            format!("An event can have up to {MOST_ENTRANTS} entrants, each a player or a pair.")
        };
        (entrants < MOST_ENTRANTS * halves).then_some(()).ok_or_else(full)
    }

    pub(super) fn enter_list(&mut self, club: &mut Club, entries: &[Entry]) -> Result<(), Refusal> {
        list::check_length(entries.iter().map(|entry| entry.names.len()).sum())?;
        for entry in entries {
            let people =
                entry.names.iter().map(|name| club.enrol(name)).collect::<Result<_, _>>()?;
            self.enter(club, Party::checked(people, entry.team.clone())?)?;
        }
        Ok(())
    }

    /// Entering someone who is in already changes nothing, unless it gives them a partner.
    fn enter(&mut self, club: &Club, Party { mut people, team }: Party) -> Result<(), Refusal> {
        self.late.retain(|party| !people.contains(&party.people[0]));
        let entered = Vec::from_iter(people.iter().map(|&person| self.entrant_of(person)));
        if !self.setup().has_pairs() {
            people.retain(|&person| self.entrant_of(person).is_none());
            return people.into_iter().try_for_each(|person| self.add_entrant(vec![person], None));
        } else if entered[0].is_some() && entered.iter().all(|it| *it == entered[0]) {
            return Ok(());
        }
        for (&person, entrant) in people.iter().zip(entered) {
            if entrant.is_some_and(|id| self.state.entrants[&id].people.len() > 1) {
                return Err(format!("{} has a partner already.", club.name_of(person).as_str()));
            }
        }
        people.iter().for_each(|&person| self.take_out(person));
        let mut short =
            self.state.entrants.iter().filter(|it| !it.1.withdrawn && it.1.people.contains(&None));
        match (&people[..], short.next()) {
            (&[alone], Some((&id, _))) => self.put(id, None, Some(alone)),
            _ => self.add_entrant(people, team),
        }
    }

    fn add_entrant(&mut self, people: Vec<PersonId>, team: Option<Name>) -> Result<(), Refusal> {
        self.check_room(self.state.entrants.len())?;
        let mut people = Vec::from_iter(people.into_iter().map(Some));
        if self.has_started() && self.setup().has_pairs() {
            people.resize(2, None);
        }
        let id = self.new_id();
        self.state.entrants.insert(id, Entrant { people, team, order: id, withdrawn: false });
        Ok(())
    }

    /// Before the start. A partner stays in, alone.
    pub(super) fn take_out(&mut self, person: PersonId) {
        for entrant in
            self.state.entrants.values_mut().filter(|it| it.people.contains(&Some(person)))
        {
            entrant.people.retain(|&other| other != Some(person));
            entrant.team = None;
        }
        self.state.entrants.retain(|_, entrant| !entrant.people.is_empty());
    }

    /// Before the start.
    pub(super) fn split(&mut self, id: EntrantId) -> Result<(), Refusal> {
        if let [_, Some(second)] = self.state.entrants.get(&id).ok_or(GONE)?.people[..] {
            self.take_out(second);
            self.add_entrant(vec![second], None)?;
        }
        Ok(())
    }

    /// Before the start: to this place in the list, from 0.
    pub(super) fn move_to(&mut self, id: EntrantId, place: usize) {
        let mut ids = self.in_order();
        ids.retain(|&other| other != id);
        ids.insert(place.min(ids.len()), id);
        self.reorder(&ids);
    }

    fn reorder(&mut self, ids: &[EntrantId]) {
        for (id, order) in ids.iter().zip(0..) {
            self.state.entrants.entry(*id).and_modify(|entrant| entrant.order = order);
        }
    }

    /// At the start: pairs those who came alone, in the order of the list, and draws a knockout.
    pub(super) fn form_entrants(&mut self) -> Result<(), Refusal> {
        let mut alone = self.in_order();
        alone.retain(|id| self.setup().has_pairs() && self.state.entrants[id].people.len() == 1);
        for pair in alone.chunks(2) {
            let partner = pair.get(1).and_then(|id| self.state.entrants.remove(id)?.people[0]);
            self.state.entrants.entry(pair[0]).and_modify(|entrant| entrant.people.push(partner));
        }
        let mut ids = self.in_order();
        if ids.len() < 2 && self.setup().format != Format::SameDeals {
            let who = if self.setup().has_pairs() { "pairs" } else { "players" };
            return Err(format!("It takes at least two {who} to start."));
        } else if ids.len() > MOST_ENTRANTS {
            return Err(format!(
                "An event can have up to {MOST_ENTRANTS} pairs, and this has {}.",
                ids.len()
            ));
        }
        if self.setup().format == Format::Knockout && !self.setup().seeded {
            let mut rng = Rng::new(self.secret.derive("draw").number());
            (1..ids.len()).for_each(|last| ids.swap(last, rng.below(last as u32 + 1) as usize));
            self.reorder(&ids);
        }
        Ok(())
    }

    /// Fits those with no table into the round in play, if there is one.
    pub(super) fn seat_arrivals(&mut self) {
        if self.tables_in_play().is_empty() && self.deadline().is_none() {
            return;
        }
        let mut idle = self.idle();
        for id in self.tables_in_play() {
            // A match that is under way is not handed to someone who has not played it.
            let has_begun = self.hands_scored(id) > 0 || self.has_report(id);
            let is_free = self.setup().format == Format::Rotating && !has_begun;
            let seats =
                self.state.tables.get_mut(&id).into_iter().flat_map(|table| &mut table.seats);
            for chair in seats.filter(|chair| is_free && chair.entrant.is_none()) {
                let Some(entrant) = idle.pop() else { break };
                *chair = Chair {
                    entrant: Some(entrant),
                    person: self.state.entrants[&entrant].people[0],
                };
            }
        }
        // Someone who comes in the middle of a round has not sat it out.
        let before = self.state.rounds[&self.round()].sitting_out.clone();
        self.seat_idle();
        self.state
            .rounds
            .entry(self.round())
            .and_modify(|round| round.sitting_out.retain(|id| before.contains(id)));
    }

    pub(super) fn tables_in_play(&self) -> Vec<TableId> {
        let mut open = self.open_tables();
        open.retain(|id| self.state.tables[id].round == self.round());
        open
    }

    /// Their results stand. Their side forfeits the match in play, or else a bot plays it out.
    pub(super) fn withdraw(&mut self, id: EntrantId) -> Result<(), Refusal> {
        let mut tables = self.open_tables();
        tables.retain(|table| self.state.tables[table].entrants().contains(&id));
        if let Some(reported) = tables.iter().find(|&&table| self.has_report(table)) {
            let title = self.state.tables[reported].title();
            return Err(format!("{title} has reported its result. Confirm or correct that first."));
        }
        self.state.entrants.get_mut(&id).ok_or(GONE)?.withdrawn = true;
        let format = self.setup().format;
        for table in tables.into_iter().filter(|_| format != Format::SameDeals) {
            self.forfeit_if_deserted(table);
            if !self.state.scores.contains_key(&table) {
                let entrant = Some(id).filter(|_| format != Format::Rotating);
                self.reseat(
                    table,
                    |chair| chair.entrant == Some(id),
                    Chair { entrant, person: None },
                );
            }
            if self.state.tables[&table].entrants().iter().all(|&it| !self.is_playing(it)) {
                // Nobody is left to report it.
                self.state.tables.remove(&table);
            }
        }
        Ok(())
    }

    pub(super) fn bring_back(&mut self, club: &Club, id: EntrantId) -> Result<(), Refusal> {
        let mut people = self.state.entrants.get(&id).ok_or(GONE)?.people.iter().flatten();
        let is_elsewhere = |&&person: &&PersonId| {
            self.entrant_of(person).is_some_and(|it| it != id && self.is_playing(it))
        };
        if let Some(&person) = people.find(is_elsewhere) {
            return Err(format!(
                "{} is filling in for someone else.",
                club.name_of(person).as_str()
            ));
        }
        let mut settled = self.counting_tables();
        settled.retain(|table| self.state.scores.contains_key(table));
        self.state.entrants.entry(id).and_modify(|entrant| entrant.withdrawn = false);
        let counting = self.counting_tables();
        let why = "The bracket has gone on without them, so they cannot come back in.";
        settled.iter().all(|table| counting.contains(table)).then_some(()).ok_or(why.into())
    }

    /// Someone who has been knocked out may fill in. Their own side is withdrawn, so that no
    /// correction can give them two seats.
    fn free_to_fill_in(&mut self, person: PersonId) -> Result<(), Refusal> {
        let Some(own) = self.entrant_of(person).filter(|&it| self.is_playing(it)) else {
            return Ok(());
        };
        if !self.standings(0).iter().any(|line| line.entrant == own && line.is_out) {
            return Err("A substitute must be someone who is not playing already.".into());
        }
        self.withdraw(own)
    }

    /// Gives a place in an entrant to a substitute or a bot, from the match in play on.
    pub(super) fn put(
        &mut self,
        id: EntrantId,
        old: Option<PersonId>,
        new: Option<PersonId>,
    ) -> Result<(), Refusal> {
        if self.setup().format == Format::SameDeals {
            return Err("With the same deals, each plays for themselves.".into());
        }
        new.map_or(Ok(()), |new| self.free_to_fill_in(new))?;
        if !self.is_playing(id) {
            return Err(GONE.into());
        }
        let people = &mut self.state.entrants.get_mut(&id).ok_or(GONE)?.people;
        *people.iter_mut().find(|person| **person == old).ok_or(GONE)? = new;
        if people.iter().all(Option::is_none) {
            return Err("That would leave only bots. Mark them as gone home instead.".into());
        }
        self.late.retain(|party| new.is_none_or(|new| !party.people.contains(&new)));
        for table in self.open_tables() {
            let (from, to) = (
                Chair { entrant: Some(id), person: old },
                Chair { entrant: Some(id), person: new },
            );
            self.reseat(table, |chair| *chair == from, to);
        }
        Ok(())
    }

    /// The result still counts for them.
    pub(super) fn bot_sits_in(&mut self, id: TableId, person: PersonId) -> Result<(), Refusal> {
        let seats = &self.table(id)?.seats;
        let Some(&old) = seats.iter().find(|chair| chair.person == Some(person)) else {
            return Ok(());
        };
        if !self.open_tables().contains(&id) {
            return Err("That match is settled.".into());
        } else if seats.iter().filter(|chair| chair.person.is_some()).count() == 1 {
            return Err("That would leave only bots at the table.".into());
        }
        self.reseat(id, |chair| *chair == old, Chair { person: None, ..old });
        Ok(())
    }

    fn reseat(&mut self, table: TableId, is_it: impl Fn(&Chair) -> bool, new: Chair) {
        let seats =
            self.state.tables.get_mut(&table).into_iter().flat_map(|table| &mut table.seats);
        seats.filter(|chair| is_it(chair)).for_each(|chair| *chair = new);
    }
}

impl Party {
    fn checked(people: Vec<PersonId>, team: Option<Name>) -> Result<Party, Refusal> {
        match people[..] {
            [one, other] if one == other => Err("Partners need two different names.".into()),
            [_] | [_, _] => Ok(Party { people, team }),
            _ => Err(ALONE_OR_PAIRS.into()),
        }
    }
}
