//! Carrying out what is asked of a club or an event, and telling those whom it concerns.

use rusqlite::Connection;
use spades_events::ask::{Act, Done, Subject};
use spades_events::{Club, ClubChange, Event, Refusal, Setup, TableAct};
use spades_room::{Name, PlayerId, Token};
use spades_rules::Rules;

use super::code;
use super::store::{self, Night, Stored};
use crate::database::transact;
use crate::players::{self, Failure, refused};
use crate::random_token;
use crate::tables::Desk;

const MOST_EVENTS: usize = 300;
/// How often a change is worked out again, because a table's score was stored meanwhile.
const TRIES: usize = 8;

/// One request of a player's.
pub(super) struct Asker<'a> {
    pub(super) db: &'a mut Connection,
    pub(super) desk: &'a Desk,
    pub(super) now: u64,
    pub(super) player: PlayerId,
}

/// Undoes a transaction that found a later revision stored.
enum Unstored {
    Stale,
    Failed(rusqlite::Error),
}

impl From<rusqlite::Error> for Unstored {
    fn from(error: rusqlite::Error) -> Unstored {
        Unstored::Failed(error)
    }
}

impl Asker<'_> {
    pub(super) fn new_club(
        &mut self,
        name: String,
        house: (String, Rules),
    ) -> Result<Done, Failure> {
        let mut club = self.founded(house.clone())?;
        for change in [ClubChange::Name(name), ClubChange::Rules(house.0, house.1)] {
            club.value.change(self.now, self.player, change)?;
        }
        self.store(Some(&club), None)?;
        store::note_visit(self.db, self.player, club.link, club.link)?;
        Ok(Done::Link(club.link))
    }

    fn founded(&self, house: (String, Rules)) -> Result<Stored<Club>, Failure> {
        let name = Name::try_from(players::name(self.db, self.player)?).or_else(refused)?;
        Ok(Stored::new(Club::new(self.player, name, house)))
    }

    pub(super) fn new_event(&mut self, club: Option<Token>, setup: Setup) -> Result<Done, Failure> {
        let event = Event::new(self.now, random_token(), setup)?;
        let house = (event.setup().house.clone(), event.setup().table.rules);
        self.add(
            club.map_or_else(|| self.founded(house), |link| store::club(self.db, link))?,
            event,
        )
    }

    /// One that has been made already, and has not started, serves; so a second tap makes no other.
    pub(super) fn again(&mut self, link: Token) -> Result<Done, Failure> {
        let Night { event, club, .. } = store::night(self.db, link)?;
        club.value.check_organiser(self.player)?;
        if let Some(&(latest, _)) = store::links_of(self.db, club.link)?.first()
            && !store::night(self.db, latest)?.event.value.has_started()
        {
            return Ok(Done::Link(latest));
        }
        self.add(club, event.value.again(self.now, random_token())?)
    }

    fn add(&mut self, club: Stored<Club>, event: Event) -> Result<Done, Failure> {
        club.value.check_organiser(self.player)?;
        if store::links_of(self.db, club.link)?.len() >= MOST_EVENTS {
            return refused(format!(
                "A club can keep up to {MOST_EVENTS} events. Delete an old one first."
            ));
        }
        let mut code = code::new();
        while store::by_code(self.db, &code)?.is_some() {
            code = code::new();
        }
        let night = Night { event: Stored::new(event), club, code };
        if !self.store(Some(&night.club), Some(&night))? {
            return busy();
        }
        store::note_visit(self.db, self.player, night.club.link, night.event.link)?;
        Ok(Done::Link(night.event.link))
    }

    pub(super) fn change_club(
        &mut self,
        subject: Subject,
        change: ClubChange,
    ) -> Result<Done, Failure> {
        let mut club = self.club_of(subject)?;
        club.value.change(self.now, self.player, change)?;
        if !self.store(Some(&club), None)? {
            return busy();
        }
        if let Subject::Event(link) = subject {
            store::note_visit(self.db, self.player, club.link, link)?;
        }
        Ok(Done::Yes)
    }

    fn club_of(&self, subject: Subject) -> Result<Stored<Club>, Failure> {
        match subject {
            Subject::Event(link) => Ok(store::night(self.db, link)?.club),
            Subject::Club(link) | Subject::Pad(link) => store::club(self.db, link),
        }
    }

    pub(super) fn delete(&mut self, subject: Subject) -> Result<Done, Failure> {
        let club = self.club_of(subject)?;
        club.value.check_organiser(self.player)?;
        let mut events =
            Vec::from_iter(store::links_of(self.db, club.link)?.into_iter().map(|it| it.0));
        if let Subject::Event(link) = subject {
            let night = store::night(self.db, link)?;
            transact(self.db, |db| {
                store::put_club(db, self.now, &club).and_then(|_| store::delete_event(db, &night))
            })?;
            events = vec![link];
        } else {
            store::delete_club(self.db, club.link)?;
        }
        self.desk.watchers.wake(Subject::Club(club.link));
        for link in events {
            self.desk.arrange(link, Vec::new());
            self.desk.watchers.wake(Subject::Event(link));
        }
        Ok(Done::Yes)
    }

    pub(super) fn act(&mut self, link: Token, act: &Act) -> Result<Done, Failure> {
        for _ in 0..TRIES {
            let before = store::night(self.db, link)?;
            let mut night = before.clone();
            let done = self.apply(&mut night.event.value, &mut night.club.value, act)?;
            // A club's page shows how its events ended.
            let is_over = |night: &Night| night.event.value.is_over(self.now);
            let club =
                (night.club.value != before.club.value || is_over(&before) || is_over(&night))
                    .then_some(&night.club);
            let is_same =
                night.event.value == before.event.value && night.club.value == before.club.value;
            if is_same || self.store(club, Some(&night))? {
                store::note_visit(self.db, self.player, night.club.link, link)?;
                return Ok(done);
            }
        }
        busy()
    }

    fn apply(&self, event: &mut Event, club: &mut Club, act: &Act) -> Result<Done, Refusal> {
        let Asker { now, player, .. } = *self;
        match act {
            Act::CheckIn(entry) => event.check_in(club, now, player, entry)?,
            Act::CheckOut => {
                club.person_of(player).map_or(Ok(()), |person| event.check_out(person))?
            }
            Act::Table(table, act) => {
                event.act(club, now, player, *table, act.clone())?;
                if *act == TableAct::PlayOnScreens {
                    return Ok(Done::Link(event.table_link(*table)));
                }
            }
            Act::Change(change, agreed) => {
                return Ok(event
                    .change(club, now, player, change, agreed.as_deref())?
                    .map_or(Done::Yes, Done::Preview));
            }
        }
        Ok(Done::Yes)
    }

    /// Stores both or neither, and tells the tables and the watchers. `false` if either is stale.
    fn store(
        &mut self,
        club: Option<&Stored<Club>>,
        night: Option<&Night>,
    ) -> Result<bool, Failure> {
        let now = self.now;
        let stored = transact(self.db, |db| {
            let is_stored = club.map_or(Ok(true), |club| store::put_club(db, now, club))?
                && night.map_or(Ok(true), |night| store::put_event(db, now, night))?;
            is_stored.then_some(()).ok_or(Unstored::Stale)
        });
        match stored {
            Ok(()) => {}
            Err(Unstored::Stale) => return Ok(false),
            Err(Unstored::Failed(error)) => return Err(error.into()),
        }
        if let Some(night) = night {
            self.desk.arrange(night.event.link, night.fixtures(now));
            self.desk.watchers.wake(Subject::Event(night.event.link));
        }
        let Some(club) = club else { return Ok(true) };
        self.desk.watchers.wake(Subject::Club(club.link));
        // Its events show its names, and their tables know people by its phones.
        let own = night.map(|night| night.event.link);
        for (link, on_screens) in
            store::links_of(self.db, club.link)?.into_iter().filter(|it| Some(it.0) != own)
        {
            if on_screens {
                self.desk.arrange(link, store::night(self.db, link)?.fixtures(now));
            }
            self.desk.watchers.wake(Subject::Event(link));
        }
        Ok(true)
    }
}

fn busy() -> Result<Done, Failure> {
    refused("Something else changed at the same moment. Try again.")
}
