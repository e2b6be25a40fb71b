//! Carrying out what is asked of a club or an event, and telling those whom it concerns.

use spades_events::ask::{Act, Done, Subject};
use spades_events::{Club, ClubChange, Event, Refusal, Setup, TableAct};
use spades_room::{Name, PlayerId, Token};
use spades_rules::Rules;

use super::code;
use super::store::{self, Night, Stored};
use crate::database::Connection;
use crate::peers::news::News;
use crate::players::{self, Failure, refused};
use crate::random_token;
use crate::tables::desk::Desk;

const MOST_EVENTS: usize = 300;
/// A change that others have got ahead of this often is worked out with the lock held.
const TRIES: usize = 3;

/// One request of a player's.
pub(super) struct Asker<'a> {
    pub(super) db: &'a mut Connection,
    pub(super) desk: &'a Desk,
    pub(super) now: u64,
    pub(super) player: PlayerId,
}

/// What an act would store.
struct Outcome {
    night: Night,
    done: Done,
    changes_event: bool,
    changes_club: bool,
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
        store::put_club(self.db, self.now, &club)?;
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
        let now = self.now;
        self.desk.change(self.db, |db, news| put(db, now, &night, true, news))?;
        store::note_visit(self.db, self.player, night.club.link, night.event.link)?;
        Ok(Done::Link(night.event.link))
    }

    pub(super) fn change_club(
        &mut self,
        subject: Subject,
        change: ClubChange,
    ) -> Result<Done, Failure> {
        let Asker { now, player, .. } = *self;
        let club = self.desk.change(self.db, |db, news| {
            let mut club = club_of(db, subject)?;
            club.value.change(now, player, change)?;
            store::put_club(db, now, &club)?;
            news.extend(news_of_club(db, club.link)?);
            Ok::<_, Failure>(club)
        })?;
        if let Subject::Event(link) = subject {
            store::note_visit(self.db, self.player, club.link, link)?;
        }
        Ok(Done::Yes)
    }

    pub(super) fn delete(&mut self, subject: Subject) -> Result<Done, Failure> {
        let Asker { now, player, .. } = *self;
        self.desk.change(self.db, |db, news| {
            let club = club_of(db, subject)?;
            club.value.check_organiser(player)?;
            if let Subject::Event(link) = subject {
                store::put_club(db, now, &club)?;
                store::delete_event(db, &store::night(db, link)?)?;
                news.extend(news_of(link, true).chain([News::Page(Subject::Club(club.link))]));
            } else {
                news.extend(news_of_club(db, club.link)?);
                store::delete_club(db, club.link)?;
            }
            Ok(Done::Yes)
        })
    }

    pub(super) fn act(&mut self, link: Token, act: &Act) -> Result<Done, Failure> {
        let Asker { now, player, .. } = *self;
        let work_out =
            |db: &Connection| Ok::<_, Failure>(try_out(store::night(db, link)?, now, player, act)?);
        let mut tries = 0;
        let outcome = loop {
            // With no lock held, since a round's draw takes a while.
            let outcome = work_out(self.db)?;
            if !outcome.changes_event {
                break outcome;
            }
            tries += 1;
            let stored = self.desk.change(self.db, |db, news| {
                let outcome = match store::is_latest(db, &outcome.night)? {
                    true => outcome,
                    false if tries < TRIES => return Ok(None),
                    false => work_out(db)?,
                };
                put(db, now, &outcome.night, outcome.changes_club, news).map(|()| Some(outcome))
            });
            if let Some(outcome) = stored? {
                break outcome;
            }
        };
        store::note_visit(self.db, player, outcome.night.club.link, link)?;
        Ok(outcome.done)
    }
}

fn club_of(db: &Connection, subject: Subject) -> Result<Stored<Club>, Failure> {
    match subject {
        Subject::Event(link) => Ok(store::night(db, link)?.club),
        Subject::Club(link) | Subject::Pad(link) => store::club(db, link),
    }
}

fn try_out(before: Night, now: u64, player: PlayerId, act: &Act) -> Result<Outcome, Refusal> {
    let mut night = before.clone();
    let done = apply(&mut night.event.value, &mut night.club.value, now, player, act)?;
    let is_other_club = night.club.value != before.club.value;
    Ok(Outcome {
        changes_event: is_other_club || night.event.value != before.event.value,
        // A club's page shows how its events ended.
        changes_club: is_other_club
            || [&before, &night].iter().any(|it| it.event.value.is_over(now)),
        night,
        done,
    })
}

fn apply(
    event: &mut Event,
    club: &mut Club,
    now: u64,
    player: PlayerId,
    act: &Act,
) -> Result<Done, Refusal> {
    match act {
        Act::CheckIn(entry) => event.check_in(club, now, player, entry)?,
        Act::CheckOut => club.person_of(player).map_or(Ok(()), |person| event.check_out(person))?,
        Act::Table(table, act) => {
            event.act(club, now, player, *table, act.clone())?;
            if *act == TableAct::PlayOnScreens {
                return Ok(Done::Link(event.table_link(*table)));
            }
        }
        Act::Change(change, agreed) => {
            let preview = event.change(club, now, player, change, agreed.as_deref())?;
            return Ok(preview.map_or(Done::Yes, Done::Preview));
        }
    }
    Ok(Done::Yes)
}

/// Inside a transaction, which a stale copy undoes.
fn put(
    db: &Connection,
    now: u64,
    night: &Night,
    with_club: bool,
    news: &mut Vec<News>,
) -> Result<(), Failure> {
    if with_club && !store::put_club(db, now, &night.club)? || !store::put_event(db, now, night)? {
        return refused("Something else changed at the same moment. Try again.");
    }
    let own = Vec::from_iter(news_of(night.event.link, true));
    let club = if with_club { news_of_club(db, night.club.link)? } else { Vec::new() };
    news.extend(own.iter().copied().chain(club.into_iter().filter(|it| !own.contains(it))));
    Ok(store::add_tables(db, now, night)?)
}

/// Its events show its names, and their tables know people by its phones.
fn news_of_club(db: &Connection, club: Token) -> Result<Vec<News>, Failure> {
    let events = store::links_of(db, club)?.into_iter();
    let events = events.flat_map(|(link, on_screens)| news_of(link, on_screens));
    Ok(events.chain([News::Page(Subject::Club(club))]).collect())
}

/// Its tables hear first, so that they are ready for whoever the page sends there.
fn news_of(event: Token, for_tables: bool) -> impl Iterator<Item = News> {
    for_tables
        .then_some(News::Fixtures(event))
        .into_iter()
        .chain([News::Page(Subject::Event(event))])
}
