//! From an event to its page. Nothing secret goes in.

use std::collections::BTreeSet;

use spades_room::Terms;
use spades_rules::DealKey;

use super::{Event, Logged, Party, TableId};
use crate::list::Entry;
use crate::page::{self, Berth, EventPage, LogEntry, Stage};
use crate::schedule::bracket::{Game, Half, Slot};
use crate::{Club, Format};

impl Event {
    pub fn page(&self, club: &Club, now: u64, code: Option<String>) -> EventPage {
        let (is_over, setup) = (self.is_over(now), self.setup());
        let entrant = |id| {
            let entrant = &self.state.entrants[&id];
            page::Entrant {
                id,
                name: entrant.name(club),
                people: entrant.people.clone(),
                withdrawn: entrant.withdrawn,
            }
        };
        let entry = |party: &Party| {
            let out = party.people.iter().filter(|&&person| self.entrant_of(person).is_none());
            let names = Vec::from_iter(out.map(|&person| club.name_of(person).clone()));
            let team = party.team.clone().filter(|_| names.len() == party.people.len());
            (!names.is_empty()).then_some(Entry { names, team })
        };
        let log = |entry: &Logged| LogEntry {
            id: entry.id,
            at: entry.at,
            by: entry.by,
            lines: self.describe(club, &entry.patch),
            is_correction: entry.is_correction,
            is_undo: entry.undoes.is_some(),
            is_undone: self.is_undone(entry.id),
        };
        let seal = |deals| {
            let secret = Terms::deal_secret(deals);
            (DealKey::new(&secret).commitment(), is_over.then_some(secret))
        };
        let has_bracket = setup.format == Format::Knockout && self.has_started();
        EventPage {
            setup: setup.clone(),
            created: self.created,
            code: code.filter(|_| !is_over),
            club: club.name.clone(),
            people: club.members(),
            claims: club.claims(),
            entrants: self.in_order().into_iter().map(entrant).collect(),
            late: self.late.iter().filter_map(entry).collect(),
            expected: self.expected.iter().filter_map(entry).collect(),
            rounds: self.shown_rounds(is_over),
            planned_rounds: self.planned_rounds(),
            has_next_round: !is_over && self.has_next_round(),
            is_over,
            standings: if self.has_started() { self.standings(now) } else { Vec::new() },
            tie_breaks: self.tie_breaks().into(),
            bracket: if has_bracket { self.shown_bracket() } else { Vec::new() },
            deals: if is_over && self.deadline().is_some() {
                self.deal_results()
            } else {
                Vec::new()
            },
            seal: self.same_deals().map(seal),
            log: self.log.iter().rev().map(log).collect(),
        }
    }

    /// The names in first place, once it is over.
    pub(crate) fn winners(&self, club: &Club, now: u64) -> Option<Vec<String>> {
        let first = |line: page::Line| {
            (line.place == 1).then(|| self.state.entrants[&line.entrant].name(club))
        };
        self.is_over(now).then(|| self.standings(now).into_iter().filter_map(first).collect())
    }

    fn shown_rounds(&self, is_over: bool) -> Vec<page::Round> {
        let round = |it: &super::Round| page::Round {
            ends_at: it.ends_at,
            tables: Vec::new(),
            sitting_out: it.sitting_out.clone(),
        };
        let mut rounds = Vec::from_iter(self.state.rounds.values().map(round));
        rounds.last_mut().into_iter().for_each(|latest| latest.sitting_out.extend(self.byes()));
        let counting = BTreeSet::from_iter(self.counting_tables());
        let shows_scores = is_over || self.same_deals().is_none();
        for (&id, table) in &self.state.tables {
            let (live, score) =
                (self.live.get(&id).cloned().unwrap_or_default(), self.state.scores.get(&id));
            let is_open = counting.contains(&id) && score.is_none() && !is_over;
            rounds[table.round as usize - 1].tables.push(page::Table {
                id,
                round: table.round,
                number: table.number,
                seats: table.seats.iter().map(|chair| chair.person).collect(),
                teams: self.teams_at(table),
                counts: counting.contains(&id),
                is_open,
                score: score.filter(|_| shows_scores).cloned(),
                venue: live.venue,
                hands: self.hands_scored(id),
                totals: live.progress.filter(|_| shows_scores).map_or(Vec::new(), |it| it.scores),
                report: live.report.filter(|_| is_open),
            });
        }
        rounds
    }

    fn shown_bracket(&self) -> Vec<Stage> {
        let (ids, tables) =
            (self.in_order(), Vec::<TableId>::from_iter(self.state.tables.keys().copied()));
        let berth = |game: &Game, slot: Slot| {
            let entrant = if let Slot::Entrant(seed) = slot { Some(ids[seed]) } else { None };
            let points = game.table.map(|place| tables[place]).and_then(|id| {
                let side = self.state.tables[&id]
                    .side_of(self.setup().shape().sides, |it| it.entrant == entrant)?;
                self.state.scores.get(&id)?.points.get(side).copied().filter(|_| entrant.is_some())
            });
            Berth {
                entrant,
                is_bye: slot == Slot::Bye,
                points,
                won: entrant.is_some() && game.winner == slot,
            }
        };
        let stages = self.bracket().stages;
        let stage = |(at, (half, games)): (usize, &(Half, Vec<Game>))| {
            let count = |stages: &[(Half, Vec<Game>)]| {
                stages.iter().filter(|stage| stage.0 == *half).count()
            };
            Stage {
                title: stage_title(
                    *half,
                    count(&stages[..=at]),
                    count(&stages[at + 1..]),
                    self.setup().double,
                ),
                games: games
                    .iter()
                    .map(|game| game.slots.iter().map(|&slot| berth(game, slot)).collect())
                    .collect(),
            }
        };
        stages.iter().enumerate().map(stage).collect()
    }
}

/// Of the stage that is `number` in its half, with so many `later` ones there.
fn stage_title(half: Half, number: usize, later: usize, double: bool) -> String {
    match (half, later) {
        (Half::Final, _) => if number == 1 { "Final" } else { "Deciding final" }.into(),
        (Half::Losers, _) => format!("Second chance {number}"),
        _ if double => format!("Unbeaten {number}"),
        (_, 0) => "Final".into(),
        (_, 1) => "Semi-finals".into(),
        (_, 2) => "Quarter-finals".into(),
        _ => format!("Stage {number}"),
    }
}
