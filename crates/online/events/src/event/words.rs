//! What a change did, in words.

use spades_room::{Name, duration_in_words};

use super::{Chair, Entrant, Event, Patch, Round, Score, Table, TableId};
use crate::page::{pair_name, side_names};
use crate::{Club, Format, PersonId};

/// How many lines of one kind are given before the rest are only counted.
const MOST_LINES: usize = 8;

impl Table {
    pub(super) fn title(&self) -> String {
        format!("Round {}, table {}", self.round, self.number)
    }
}

impl Entrant {
    pub(super) fn name(&self, club: &Club) -> String {
        let people = self.people.iter().map(|person| person.map(|person| club.name_of(person)));
        self.team.clone().map_or_else(|| pair_name(people), String::from)
    }
}

pub(super) fn some_of(mut lines: Vec<String>, things: &str) -> Vec<String> {
    if let more @ 2.. = lines.len().saturating_sub(MOST_LINES) {
        lines.truncate(MOST_LINES);
        lines.push(format!("And {more} more {things}."));
    }
    lines
}

impl Event {
    /// For an event that the patch has been applied to, at some time.
    pub(super) fn describe(&self, club: &Club, patch: &Patch) -> Vec<String> {
        let mut lines = Vec::from_iter(patch.setup.iter().flat_map(|setups| {
            let [before, after] = &**setups;
            let rounds =
                after.rounds.map_or("as many as it takes".into(), |rounds| rounds.to_string());
            let changes = [
                (before.name != after.name, format!("The event is now called {}.", after.name)),
                (before.rounds != after.rounds, format!("The number of rounds is now {rounds}.")),
                (
                    before.deadline != after.deadline,
                    moved("The deadline", before.deadline, after.deadline),
                ),
                (before.round_end != after.round_end, "Later rounds have a new length.".into()),
                (before.played != after.played, "Where tables may play has changed.".into()),
                (
                    before.bots_fill != after.bots_fill,
                    format!(
                        "Bots {} fill the last table.",
                        if after.bots_fill { "now" } else { "no longer" }
                    ),
                ),
            ];
            changes.into_iter().filter_map(|(is_changed, words)| is_changed.then_some(words))
        }));
        let starts =
            patch.rounds.iter().any(|edit| edit.0 == 1 && edit.1.is_some() != edit.2.is_some());
        // The first round's tables show who was paired with whom.
        let entrants =
            patch.entrants.iter().filter(|_| !starts).filter_map(|(_, before, after)| {
                entrant_edit(club, before.as_ref(), after.as_ref())
            });
        lines.extend(some_of(entrants.collect(), "entrants"));
        lines.extend(patch.rounds.iter().filter_map(|(round, before, after)| {
            round_edit(*round, before.as_ref(), after.as_ref())
        }));
        if self.setup().format != Format::SameDeals {
            let tables = patch.tables.iter().filter_map(|(_, before, after)| match after {
                Some(table) => Some(self.seating(club, table)),
                None if patch.rounds.iter().any(|edit| edit.2.is_none()) => None,
                None => Some(format!("{} is called off.", before.as_ref()?.title())),
            });
            lines.extend(some_of(tables.collect(), "tables"));
        }
        let scores = patch
            .scores
            .iter()
            .map(|(id, before, after)| self.score_edit(club, *id, before.as_ref(), after.as_ref()));
        lines.extend(some_of(scores.collect(), "results"));
        lines.extend(patch.closed.map(|closed| {
            if closed { "The event ends here." } else { "The event goes on." }.into()
        }));
        lines
    }

    /// By side.
    pub(super) fn teams_at(&self, table: &Table) -> Vec<Option<Name>> {
        let team = |chair: &Chair| self.state.entrants.get(&chair.entrant?)?.team.clone();
        table.seats[..self.setup().shape().sides].iter().map(team).collect()
    }

    fn side_names(&self, club: &Club, table: &Table) -> Vec<String> {
        let seats = Vec::from_iter(table.seats.iter().map(|chair| chair.person));
        side_names(&self.teams_at(table), &seats, |person| club.name_of(person))
    }

    fn seating(&self, club: &Club, table: &Table) -> String {
        format!("{}: {}.", table.title(), self.side_names(club, table).join(" v "))
    }

    fn score_edit(
        &self,
        club: &Club,
        id: TableId,
        before: Option<&Score>,
        after: Option<&Score>,
    ) -> String {
        let Ok(table) = self.table(id) else {
            return "A result changes at a table since taken back.".into();
        };
        let sides = self.side_names(club, table);
        let words =
            |score: Option<&Score>| score.map_or("no result".into(), |score| score.words(&sides));
        let was = before.map_or(String::new(), |_| format!(" It was: {}.", words(before)));
        format!("{}: {}.{was}", table.title(), words(after))
    }
}

fn entrant_edit(club: &Club, before: Option<&Entrant>, after: Option<&Entrant>) -> Option<String> {
    let (before, after) = match (before, after) {
        (Some(before), Some(after)) => (before, after),
        (None, after) => return Some(format!("Joining: {}.", after?.name(club))),
        (before, None) => return Some(format!("Off the list: {}.", before?.name(club))),
    };
    if before.withdrawn != after.withdrawn {
        return Some(format!(
            "{}: {}.",
            if after.withdrawn { "Withdrawn" } else { "Back in" },
            after.name(club)
        ));
    }
    let (old, new) = before.people.iter().zip(&after.people).find(|(old, new)| old != new)?;
    let name =
        |person: &Option<PersonId>, bot| person.map_or(bot, |person| club.name_of(person).as_str());
    Some(format!("{} takes over from {}.", name(new, "A bot"), name(old, "a bot")))
}

fn round_edit(round: u32, before: Option<&Round>, after: Option<&Round>) -> Option<String> {
    match (before, after) {
        (None, _) => Some(format!("Round {round} starts.")),
        (_, None) => Some(format!("Round {round} is taken back.")),
        (Some(before), Some(after)) => {
            let (before, after) =
                before.ends_at.zip(after.ends_at).filter(|times| times.0 != times.1)?;
            Some(moved(&format!("The end of round {round}"), before, after))
        }
    }
}

fn moved(what: &str, from: u64, to: u64) -> String {
    format!(
        "{what} is {} {}.",
        duration_in_words(from.abs_diff(to)),
        if to > from { "later" } else { "earlier" }
    )
}

impl Score {
    /// `Ann & Bo 310, Cy & Di 240`.
    pub fn words(&self, sides: &[String]) -> String {
        let points = Vec::from_iter(
            sides
                .iter()
                .zip(&self.points)
                .map(|(side, points)| format!("{side} {}", points.to_string().replace('-', "−"))),
        );
        match self.winner {
            Some(winner) if points.is_empty() => format!("won by {}, by forfeit", sides[winner]),
            Some(winner) if *self != Score::of(self.points.clone()) => {
                format!("{}, won by {}", points.join(", "), sides[winner])
            }
            _ => points.join(", "),
        }
    }
}
