//! Who is ahead, and why.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::{EntrantId, Event, Score, Table, TableId};
use crate::page::{DealResult, Line, TieBreak};
use crate::{Format, PersonId};

impl Event {
    /// In the order that they are tried.
    pub(super) fn tie_breaks(&self) -> &'static [TieBreak] {
        match self.setup().format {
            Format::RoundRobin => &[TieBreak::HeadToHead, TieBreak::Difference, TieBreak::Points],
            Format::Rotating => &[TieBreak::Difference, TieBreak::Points],
            Format::SameDeals => &[TieBreak::Difference],
            Format::Knockout => &[],
        }
    }

    /// The tables that count and have a result.
    fn results(&self) -> Vec<(&Table, &Score)> {
        let result = |id: TableId| Some((&self.state.tables[&id], self.state.scores.get(&id)?));
        self.counting_tables().into_iter().filter_map(result).collect()
    }

    /// The best first. With the same deals there are none until the end.
    pub fn standings(&self, now: u64) -> Vec<Line> {
        let mut lines = match self.setup().format {
            Format::SameDeals if !self.is_over(now) => return Vec::new(),
            Format::SameDeals => self.matchpoint_lines(),
            _ => self.match_lines(),
        };
        lines.sort_by_key(|line| Reverse(line.merit));
        let mut place = 1;
        for tied in lines.chunk_by_mut(|one, other| one.merit == other.merit) {
            self.break_tie(tied, place, self.tie_breaks());
            place += tied.len() as u32;
        }
        lines
    }

    fn match_lines(&self) -> Vec<Line> {
        let (ids, setup) = (self.in_order(), self.setup());
        let mut lines = BTreeMap::from_iter(
            ids.iter().map(|&entrant| (entrant, Line { entrant, ..Line::default() })),
        );
        for (table, score) in self.results() {
            for (seat, chair) in table.seats[..setup.shape().seats].iter().enumerate() {
                let Some(line) = chair.entrant.and_then(|id| lines.get_mut(&id)) else { continue };
                line.add(score, seat % setup.shape().sides);
            }
        }
        for pair in self.walkovers() {
            for (side, id) in pair.into_iter().enumerate() {
                lines.entry(id).and_modify(|line| line.add(&Score::forfeit(0), side));
            }
        }
        // A round counts for those who sat it out only once it has counted for all who played.
        let unfinished =
            BTreeSet::from_iter(self.open_tables().iter().map(|id| self.state.tables[id].round));
        let rounds = self.state.rounds.iter().filter(|round| !unfinished.contains(round.0));
        let rests = rounds.flat_map(|round| &round.1.sitting_out);
        for id in rests.filter(|_| setup.rewards_sitting_out()) {
            lines
                .entry(*id)
                .and_modify(|line| (line.sat_out, line.merit) = (line.sat_out + 1, line.merit + 1));
        }
        let mut lines = Vec::from_iter(ids.iter().filter_map(|id| lines.remove(id)));
        if setup.format == Format::Knockout {
            let bracket = self.bracket();
            for (line, exit) in
                lines.iter_mut().zip(bracket.exits(ids.len(), 1 + usize::from(setup.double)))
            {
                (line.merit, line.is_out) =
                    (exit.unwrap_or(bracket.stages.len()) as u32, exit.is_some());
            }
        }
        lines
    }

    /// By entrant, then by deal. A deal that was not finished in time earns nothing, nor does one who
    /// has been withdrawn.
    pub(super) fn deal_results(&self) -> Vec<(EntrantId, Vec<Option<DealResult>>)> {
        let margins = |(id, table): (&TableId, &Table)| {
            let progress = self.live.get(id).and_then(|live| live.progress.as_ref());
            let entrant = table.seats[0].entrant.filter(|&it| self.is_playing(it))?;
            Some((entrant, progress.map_or(Vec::new(), |it| it.margins.clone())))
        };
        let mut played = BTreeMap::from_iter(self.state.tables.iter().filter_map(margins));
        let all = Vec::from_iter(
            self.in_order().into_iter().map(|id| (id, played.remove(&id).unwrap_or_default())),
        );
        let result = |own: &[i32], deal: usize| {
            let margin = *own.get(deal)?;
            let points = |other: Option<&i32>| (Some(&margin).cmp(&other) as i32 + 1) as u32;
            // The 1 is for drawing with oneself.
            let half_points = all.iter().map(|other| points(other.1.get(deal))).sum::<u32>() - 1;
            Some(DealResult { margin, half_points })
        };
        let deals = 0..usize::from(self.setup().deals);
        all.iter()
            .map(|(id, own)| (*id, deals.clone().map(|deal| result(own, deal)).collect()))
            .collect()
    }

    fn matchpoint_lines(&self) -> Vec<Line> {
        let line = |(entrant, results): (EntrantId, Vec<Option<DealResult>>)| {
            let played = || results.iter().flatten();
            let (merit, difference) =
                (played().map(|it| it.half_points).sum(), played().map(|it| it.margin).sum());
            Line { entrant, merit, difference, ..Line::default() }
        };
        self.deal_results().into_iter().map(line).collect()
    }

    /// Gives places from `first` on. Those whom nothing parts share one.
    fn break_tie(&self, tied: &mut [Line], first: u32, tie_breaks: &[TieBreak]) {
        let (&[tie_break, ref later @ ..], 2..) = (tie_breaks, tied.len()) else {
            return tied.iter_mut().for_each(|line| line.place = first);
        };
        let among =
            if tie_break == TieBreak::HeadToHead { self.wins_among(tied) } else { BTreeMap::new() };
        let value = |line: &Line| match tie_break {
            TieBreak::HeadToHead => among.get(&line.entrant).copied().unwrap_or(0),
            TieBreak::Difference => line.difference,
            TieBreak::Points => line.points,
        };
        tied.sort_by_key(|line| Reverse(value(line)));
        let (everyone, mut place) = (tied.len(), first);
        for still in tied.chunk_by_mut(|one, other| value(one) == value(other)) {
            if still.len() < everyone {
                still.iter_mut().for_each(|line| line.tie_break = Some(tie_break));
            }
            self.break_tie(still, place, later);
            place += still.len() as u32;
        }
    }

    /// In half wins, at tables with more than one of them.
    fn wins_among(&self, tied: &[Line]) -> BTreeMap<EntrantId, i32> {
        let mut wins = BTreeMap::from_iter(tied.iter().map(|line| (line.entrant, 0)));
        for (id, score) in &self.state.scores {
            let sides =
                self.state.tables[id].seats[..self.setup().shape().sides].iter().enumerate();
            let mut there =
                Vec::from_iter(sides.filter_map(|(side, chair)| Some((side, chair.entrant?))));
            there.retain(|(_, entrant)| wins.contains_key(entrant));
            for &(side, entrant) in there.iter().filter(|_| there.len() > 1) {
                *wins.entry(entrant).or_default() += score.half_wins(side) as i32;
            }
        }
        wins
    }

    /// Each match that people played, as each person with their side, and its result.
    pub(crate) fn matches(&self) -> Vec<(Vec<(PersonId, usize)>, &Score)> {
        let sides = self.setup().shape().sides;
        let people = |table: &Table| {
            table
                .seats
                .iter()
                .enumerate()
                .filter_map(|(seat, chair)| Some((chair.person?, seat % sides)))
                .collect()
        };
        let mut results = self.results();
        results.retain(|(_, score)| {
            !score.points.is_empty() && self.setup().format != Format::SameDeals
        });
        results.into_iter().map(|(table, score)| (people(table), score)).collect()
    }

    /// Whether they have a result that was played for.
    pub(crate) fn has_played(&self, entrant: EntrantId) -> bool {
        let is_played = |id: &TableId| match self.same_deals() {
            Some(_) => self.is_playing(entrant) && self.hands_scored(*id) > 0,
            None => self.state.scores.get(id).is_some_and(|score| !score.points.is_empty()),
        };
        self.state
            .tables
            .iter()
            .any(|(id, table)| table.entrants().contains(&entrant) && is_played(id))
    }

    /// As it ended, so a substitute and not whom they replaced.
    pub(crate) fn people_of(&self, entrant: EntrantId) -> impl Iterator<Item = PersonId> {
        self.state.entrants[&entrant].people.iter().flatten().copied()
    }
}

impl Line {
    fn add(&mut self, score: &Score, side: usize) {
        self.record.add(score, side);
        self.merit += score.half_wins(side);
        let others = score.points.iter().enumerate().filter(|other| other.0 != side);
        if let Some((own, best)) = score.points.get(side).zip(others.map(|other| other.1).max()) {
            (self.points, self.difference) = (self.points + own, self.difference + own - best);
        }
    }
}
