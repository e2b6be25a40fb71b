//! The people whom a club's events seat, whose phone is whose, and who is in charge.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use spades_room::{Name, PlayerId};
use spades_rules::Rules;

use crate::page::{Claim, Member, Viewer};
use crate::{Refusal, list, setup::title};

const MOST_PEOPLE: usize = 1000;
const MOST_CLAIMS: usize = 256;
/// How many people with no phone one player can put on the list, by naming them as a partner.
const MOST_GUESTS: usize = 10;

/// Names a person within one club.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PersonId(pub u32);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Person {
    name: Name,
    /// `None` for someone who has no phone here.
    player: Option<PlayerId>,
    organiser: bool,
    /// Off the list, and kept for the events that they played in.
    former: bool,
    /// Who named them as a partner, if that is how they came onto the list.
    guest_of: Option<PlayerId>,
}

impl Person {
    fn new(name: Name) -> Person {
        Person { name, player: None, organiser: false, former: false, guest_of: None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Club {
    /// `None` around an event that stands alone.
    pub(crate) name: Option<String>,
    /// Its house rules, and what they are called.
    pub(crate) house: (String, Rules),
    /// When each season after the first began.
    pub(crate) seasons: Vec<u64>,
    /// Nobody is ever taken out, so a place in it is an id.
    people: Vec<Person>,
    /// Who says that they are whom, by a number that both they and the organiser are shown.
    claims: BTreeMap<u32, (PlayerId, PersonId)>,
    claims_made: u32,
}

/// All but the first two are the organisers'.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClubChange {
    /// Asks to be known as this member.
    Claim(PersonId),
    DropClaim,
    Answer {
        claims: Vec<u32>,
        agree: bool,
    },
    Add(Vec<Name>),
    Rename(PersonId, String),
    Organiser(PersonId, bool),
    Remove(PersonId),
    Name(String),
    Rules(String, Rules),
    /// Begins the season with this number, from 2, or goes back to it.
    Season(usize),
}

impl Club {
    pub fn new(founder: PlayerId, name: Name, house: (String, Rules)) -> Club {
        let founder = Person { player: Some(founder), organiser: true, ..Person::new(name) };
        Club {
            name: None,
            house,
            seasons: Vec::new(),
            people: vec![founder],
            claims: BTreeMap::new(),
            claims_made: 0,
        }
    }

    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub fn person_of(&self, player: PlayerId) -> Option<PersonId> {
        self.find(|person| person.player == Some(player))
    }

    pub fn is_organiser(&self, player: PlayerId) -> bool {
        self.people.iter().any(|person| person.player == Some(player) && person.organiser)
    }

    pub fn check_organiser(&self, player: PlayerId) -> Result<(), Refusal> {
        self.is_organiser(player).then_some(()).ok_or("Only an organiser can do that.".into())
    }

    pub fn viewer(&self, player: Option<PlayerId>) -> Viewer {
        let claim = self.claims.iter().find(|claim| Some(claim.1.0) == player);
        Viewer {
            person: player.and_then(|player| self.person_of(player)),
            organiser: player.is_some_and(|player| self.is_organiser(player)),
            claim: claim.map(|(&number, &(_, person))| Claim { number, person }),
            club: None,
        }
    }

    pub fn change(&mut self, now: u64, by: PlayerId, change: ClubChange) -> Result<(), Refusal> {
        if !matches!(change, ClubChange::Claim(_) | ClubChange::DropClaim) {
            self.check_organiser(by)?;
        }
        let mut next = self.clone();
        match change {
            ClubChange::Claim(person) => next.claim(by, person)?,
            ClubChange::DropClaim => next.claims.retain(|_, claim| claim.0 != by),
            ClubChange::Answer { claims, agree } => next.answer(&claims, agree)?,
            ClubChange::Add(names) => {
                list::check_length(names.len())?;
                names.iter().try_for_each(|name| next.enrol(name).map(drop))?
            }
            ClubChange::Rename(person, typed) => next.rename(person, &typed)?,
            ClubChange::Organiser(person, on) => next.person_mut(person)?.organiser = on,
            ClubChange::Remove(id) => {
                let person = next.person_mut(id)?;
                (person.former, person.organiser, person.player) = (true, false, None);
                next.claims.retain(|_, claim| claim.1 != id);
            }
            ClubChange::Name(typed) => next.name = Some(title(&typed, "the club")?),
            ClubChange::Rules(name, rules) => {
                next.house = (spades_house::House::new(&name, rules).name().into(), rules)
            }
            ClubChange::Season(number) => {
                next.seasons.push(now);
                next.seasons.truncate(number.saturating_sub(1));
            }
        }
        if !next.people.iter().any(|person| person.organiser && person.player.is_some()) {
            return Err("Make someone else an organiser first.".into());
        }
        *self = next;
        Ok(())
    }

    fn claim(&mut self, by: PlayerId, person: PersonId) -> Result<(), Refusal> {
        self.person_mut(person)?;
        if self.person_of(by) == Some(person) || self.claims.values().any(|&it| it == (by, person))
        {
            return Ok(());
        } else if self.is_organiser(by) {
            return Err(format!(
                "{} is someone else on the list. An organiser keeps their own name.",
                self.name_of(person).as_str()
            ));
        }
        self.claims.retain(|_, claim| claim.0 != by);
        if self.claims.len() >= MOST_CLAIMS {
            return Err(format!("{MOST_CLAIMS} people are waiting for the organiser already."));
        }
        self.claims_made += 1;
        self.claims.insert(self.claims_made, (by, person));
        Ok(())
    }

    fn answer(&mut self, numbers: &[u32], agree: bool) -> Result<(), Refusal> {
        for number in numbers {
            let Some((player, person)) = self.claims.remove(number).filter(|_| agree) else {
                continue;
            };
            self.people.iter_mut().for_each(|it| _ = it.player.take_if(|&mut it| it == player));
            self.person_mut(person)?.player = Some(player);
        }
        Ok(())
    }

    fn rename(&mut self, person: PersonId, typed: &str) -> Result<(), Refusal> {
        let name = Name::choose(typed).map_err(|why| why.to_string())?;
        if self.named(&name).is_some_and(|other| other != person) {
            return Err(format!(
                "There is a {} on the list already. Add an initial.",
                name.as_str()
            ));
        }
        self.person_mut(person)?.name = name;
        Ok(())
    }

    /// Whoever has the name already, or else someone new.
    pub(crate) fn enrol(&mut self, name: &Name) -> Result<PersonId, Refusal> {
        if let Some(known) = self.named(name) {
            self.people[known.0 as usize].former = false;
            return Ok(known);
        } else if self.people.len() >= MOST_PEOPLE {
            return Err(format!("A club can have up to {MOST_PEOPLE} people."));
        }
        let name = Name::choose(name.as_str()).map_err(|why| why.to_string())?;
        self.people.push(Person::new(name));
        Ok(PersonId(self.people.len() as u32 - 1))
    }

    pub(crate) fn enrol_guest(&mut self, host: PlayerId, name: &Name) -> Result<PersonId, Refusal> {
        let guests =
            self.people.iter().filter(|it| it.guest_of == Some(host) && it.player.is_none());
        if self.named(name).is_some() {
            return self.enrol(name);
        } else if guests.count() >= MOST_GUESTS {
            return Err(format!(
                "You have put {MOST_GUESTS} people on the list already. Ask an organiser to add your partner."
            ));
        }
        let guest = self.enrol(name)?;
        self.person_mut(guest)?.guest_of = Some(host);
        Ok(guest)
    }

    /// Whom the player is, or says that they are. A name that is on the list becomes a claim.
    pub(crate) fn introduce(&mut self, player: PlayerId, name: &Name) -> Result<PersonId, Refusal> {
        if let Some(known) = self.person_of(player) {
            return Ok(known);
        }
        let is_new = self.named(name).is_none();
        let person = self.enrol(name)?;
        if is_new {
            self.claims.retain(|_, claim| claim.0 != player);
            self.person_mut(person)?.player = Some(player);
        } else {
            self.claim(player, person)?;
        }
        Ok(person)
    }

    fn named(&self, name: &Name) -> Option<PersonId> {
        let name = name.as_str().to_lowercase();
        self.find(|person| person.name.as_str().to_lowercase() == name)
    }

    fn find(&self, is_it: impl Fn(&Person) -> bool) -> Option<PersonId> {
        self.people.iter().position(is_it).map(|at| PersonId(at as u32))
    }

    fn person_mut(&mut self, id: PersonId) -> Result<&mut Person, Refusal> {
        let person = self.people.get_mut(id.0 as usize).filter(|person| !person.former);
        person.ok_or("That person is no longer on the list.".into())
    }

    /// For an id that this club has given out.
    pub(crate) fn name_of(&self, id: PersonId) -> &Name {
        &self.people[id.0 as usize].name
    }

    pub(crate) fn player_of(&self, id: PersonId) -> Option<PlayerId> {
        self.people[id.0 as usize].player
    }

    /// By id.
    pub(crate) fn members(&self) -> Vec<Member> {
        let member = |(id, person): (u32, &Person)| Member {
            id: PersonId(id),
            name: person.name.clone(),
            has_phone: person.player.is_some(),
            organiser: person.organiser,
            former: person.former,
        };
        (0..).zip(&self.people).map(member).collect()
    }

    pub(crate) fn claims(&self) -> Vec<Claim> {
        self.claims.iter().map(|(&number, &(_, person))| Claim { number, person }).collect()
    }
}
