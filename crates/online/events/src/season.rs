//! What a club's events add up to.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use spades_room::Token;

use crate::page::{ClubPage, Meeting, PastEvent, SeasonLine, WinLoss};
use crate::{Club, Event, PersonId};

/// `events` has each with its link, the latest first.
pub fn club_page(club: &Club, now: u64, events: &[(Token, Event)]) -> ClubPage {
    let past = |(link, event): &(Token, Event)| PastEvent {
        link: *link,
        name: event.setup().name.clone(),
        created: event.created,
        format: event.setup().format,
        winners: event.winners(club, now),
    };
    let began = club.seasons.last().copied().unwrap_or(0);
    let season =
        events.iter().map(|it| &it.1).filter(|event| event.created >= began && event.is_over(now));
    ClubPage {
        name: club.name.clone().unwrap_or_default(),
        house: club.house.clone(),
        people: club.members(),
        claims: club.claims(),
        events: events.iter().map(past).collect(),
        season: club.seasons.len() + 1,
        table: season_table(now, season),
    }
}

/// An event earns a point, and one more for each entrant placed lower. Those who played nothing are
/// left out, and someone who gave their place to a substitute earns the one point.
fn season_table<'a>(now: u64, events: impl Iterator<Item = &'a Event>) -> Vec<SeasonLine> {
    let mut table = BTreeMap::new();
    let new = |person| SeasonLine {
        person,
        place: 0,
        points: 0,
        events: 0,
        firsts: 0,
        record: WinLoss::default(),
    };
    for event in events {
        let mut standings = event.standings(now);
        standings.retain(|line| event.has_played(line.entrant));
        let matches = event.matches();
        let played = matches.iter().flat_map(|it| &it.0).map(|&(person, _)| (person, u32::MAX));
        // Someone who filled in for another entrant takes the better place.
        let places = standings
            .iter()
            .rev()
            .flat_map(|line| event.people_of(line.entrant).map(|person| (person, line.place)));
        for (person, place) in BTreeMap::from_iter(played.chain(places)) {
            let line = table.entry(person).or_insert(new(person));
            line.points += 1 + standings.iter().filter(|other| other.place > place).count() as u32;
            line.events += 1;
            line.firsts += u32::from(place == 1);
        }
        for (people, score) in matches {
            for (person, side) in people {
                table.entry(person).or_insert(new(person)).record.add(score, side);
            }
        }
    }
    let mut table = Vec::from_iter(table.into_values());
    table.sort_by_key(|line| Reverse(line.points));
    for at in 0..table.len() {
        table[at].place = 1 + table.partition_point(|other| other.points > table[at].points) as u32;
    }
    table
}

/// With and against everyone whom the person has met, over every season. Forfeits are left out.
pub fn records(person: PersonId, events: &[(Token, Event)]) -> Vec<Meeting> {
    let mut meetings = BTreeMap::new();
    for (people, score) in events.iter().flat_map(|it| it.1.matches()) {
        let Some(&(_, own)) = people.iter().find(|it| it.0 == person) else { continue };
        for &(other, side) in people.iter().filter(|it| it.0 != person) {
            let [with, against] = [WinLoss::default(); 2];
            let meeting = meetings.entry(other).or_insert(Meeting { person: other, with, against });
            if side == own { &mut meeting.with } else { &mut meeting.against }.add(score, own);
        }
    }
    meetings.into_values().collect()
}
