//! What follows from a change, for the organiser to see before it is made.

use std::collections::BTreeMap;

use super::words::some_of;
use super::{EntrantId, Event, Patch, TableId};
use crate::page::{Line, ordinal};
use crate::{Club, Format};

impl Event {
    /// Of the change from `before` to this.
    pub(super) fn effects(
        &self,
        club: &Club,
        now: u64,
        before: &Event,
        patch: &Patch,
    ) -> Vec<String> {
        let mut lines = self.describe(club, patch);
        if self.round() > before.round() {
            lines.extend(self.at_the_start(club));
        }
        if self.walkovers().len() > before.walkovers().len() && self.playing() < before.playing() {
            lines.push("Each side that has yet to meet them wins by forfeit.".into());
        }
        lines.extend(some_of(self.recounted(before), "tables"));
        lines.extend(some_of(self.unfinished(before), "tables"));
        lines.extend(some_of(self.moves(club, now, before), "places change"));
        let ending = match (before.is_over(now), self.is_over(now)) {
            (false, true) if self.deadline().is_some() => {
                Some("The deals and everyone’s results are shown. This cannot be undone.")
            }
            (false, true) if patch.closed.is_none() => Some("That finishes the event."),
            (true, false) if patch.closed.is_none() => Some("The event has more to play."),
            _ => None,
        };
        lines.extend(ending.map(String::from));
        lines
    }

    fn at_the_start(&self, club: &Club) -> Vec<String> {
        let list = |title: &str, ids: &[EntrantId]| {
            let names = Vec::from_iter(ids.iter().map(|id| self.state.entrants[id].name(club)));
            (!names.is_empty()).then(|| format!("{title}: {}.", names.join(", ")))
        };
        let length = self.planned_rounds().filter(|&rounds| rounds > 1).map(|rounds| {
            format!(
                "There will be {rounds} rounds. You can change that under Settings at any time."
            )
        });
        let sitting_out = list("Sitting out", &self.state.rounds[&self.round()].sitting_out);
        [sitting_out, list("Bye", &self.byes()), length].into_iter().flatten().collect()
    }

    fn recounted(&self, before: &Event) -> Vec<String> {
        let (counted, counts) = (before.counting_tables(), self.counting_tables());
        let line = |id: &TableId| {
            let title = self.state.tables.get(id)?.title();
            match (counted.contains(id), counts.contains(id)) {
                (true, false) => Some(format!("{title} no longer counts.")),
                (false, true) => Some(format!("{title} counts again.")),
                _ => None,
            }
        };
        before.state.tables.keys().filter_map(line).collect()
    }

    fn unfinished(&self, before: &Event) -> Vec<String> {
        let is_ended = self.state.closed && !before.state.closed && self.same_deals().is_none();
        let line = |id: TableId| {
            let is_dropped = !self.state.tables.contains_key(&id);
            let what = match () {
                () if !is_ended && !is_dropped => return None,
                () if before.has_report(id) => {
                    "has a result that is not confirmed, and will not count"
                }
                () if before.hands_scored(id) > 0 => "is under way, and will not count",
                () if is_ended => "has no result, and will not count",
                () => return None,
            };
            Some(format!("{} {what}.", before.state.tables[&id].title()))
        };
        before.open_tables().into_iter().filter_map(line).collect()
    }

    fn moves(&self, club: &Club, now: u64, before: &Event) -> Vec<String> {
        let has_results = !(before.state.scores.is_empty() && self.state.scores.is_empty());
        if self.setup().format == Format::SameDeals || !has_results {
            return Vec::new();
        }
        let earlier =
            BTreeMap::from_iter(before.standings(now).into_iter().map(|it| (it.entrant, it)));
        let line = |is: Line| {
            let (was, name) =
                (earlier.get(&is.entrant)?, self.state.entrants[&is.entrant].name(club));
            match self.setup().format {
                Format::Knockout if is.is_out == was.is_out => None,
                Format::Knockout if is.is_out => Some(format!("Knocked out: {name}.")),
                Format::Knockout => Some(format!("No longer out: {name}.")),
                _ if is.place == was.place => None,
                _ => Some(format!("{name}: from {} to {}.", ordinal(was.place), ordinal(is.place))),
            }
        };
        self.standings(now).into_iter().filter_map(line).collect()
    }
}
