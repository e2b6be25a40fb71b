//! A change in words: what it did itself, and what follows from it.

use std::collections::BTreeMap;

use spades_room::duration_in_words;

use super::{Entrant, EntrantId, Event, Patch, Round, Score, Table, TableId};
use crate::page::{ordinal, pair_name};
use crate::{Club, Format, PersonId};

/// How many lines of one kind are given before the rest are only counted.
const MOST_LINES: usize = 8;

impl Table {
    pub(super) fn title(&self) -> String {
        format!("Round {}, table {}", self.round, self.number)
    }

    fn side_names(&self, club: &Club, sides: usize) -> Vec<String> {
        let side = |side| {
            names(club, self.seats.iter().skip(side).step_by(sides).map(|chair| chair.person))
        };
        (0..sides).map(side).collect()
    }
}

impl Entrant {
    pub(super) fn name(&self, club: &Club) -> String {
        self.team.clone().map_or_else(|| names(club, self.people.iter().copied()), String::from)
    }
}

fn names(club: &Club, people: impl Iterator<Item = Option<PersonId>>) -> String {
    pair_name(people.map(|person| person.map(|person| club.name_of(person))))
}

fn some_of(mut lines: Vec<String>, things: &str) -> Vec<String> {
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

    fn seating(&self, club: &Club, table: &Table) -> String {
        format!(
            "{}: {}.",
            table.title(),
            table.side_names(club, self.setup().shape().sides).join(" v ")
        )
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
        let sides = table.side_names(club, self.setup().shape().sides);
        let words =
            |score: Option<&Score>| score.map_or("no result".into(), |score| score.words(&sides));
        let was = before.map_or(String::new(), |_| format!(" It was: {}.", words(before)));
        format!("{}: {}.{was}", table.title(), words(after))
    }

    /// All that the organiser is shown before a change from `before` to this is made.
    pub(super) fn effects(
        &self,
        club: &Club,
        now: u64,
        before: &Event,
        patch: &Patch,
    ) -> Vec<String> {
        let mut lines = self.describe(club, patch);
        let name = |id: &EntrantId| self.state.entrants[id].name(club);
        for (round, _, _) in patch.rounds.iter().filter(|edit| edit.1.is_none()) {
            let resting = Vec::from_iter(self.state.rounds[round].sitting_out.iter().map(name));
            lines.extend(
                (!resting.is_empty()).then(|| format!("Sitting out: {}.", resting.join(", "))),
            );
        }
        let (counted, counts) = (before.counting_tables(), self.counting_tables());
        let recounted = before.state.tables.keys().filter_map(|id| {
            let table = self
                .state
                .tables
                .get(id)
                .filter(|_| counted.contains(id) != counts.contains(id))?;
            Some(format!(
                "{} {}.",
                table.title(),
                if counts.contains(id) { "counts again" } else { "no longer counts" }
            ))
        });
        lines.extend(some_of(recounted.collect(), "tables"));
        let is_dropped = |id: &TableId| {
            before.open_tables().contains(id)
                && (self.state.closed || !self.state.tables.contains_key(id))
        };
        let dropped =
            before.live.keys().filter(|id| before.hands_scored(**id) > 0 && is_dropped(id)).count();
        lines.extend(
            (dropped > 0)
                .then(|| format!("Matches under way that will be left unfinished: {dropped}.")),
        );
        if self.setup().format != Format::SameDeals
            && !(before.state.scores.is_empty() && self.state.scores.is_empty())
        {
            let places = BTreeMap::from_iter(
                before.standings(now).into_iter().map(|line| (line.entrant, line.place)),
            );
            let moves = self.standings(now).into_iter().filter_map(|line| {
                let was = places.get(&line.entrant).filter(|&&was| was != line.place)?;
                Some(format!(
                    "{}: from {} to {}.",
                    name(&line.entrant),
                    ordinal(*was),
                    ordinal(line.place)
                ))
            });
            lines.extend(some_of(moves.collect(), "places change"));
        }
        match (before.is_over(now), self.is_over(now)) {
            (false, true) if self.deadline().is_some() => lines
                .push("The deals and everyone’s results are shown. This cannot be undone.".into()),
            (false, true) if patch.closed.is_none() => {
                lines.push("That finishes the event.".into())
            }
            (true, false) if patch.closed.is_none() => {
                lines.push("The event has more to play.".into())
            }
            _ => {}
        }
        lines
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
