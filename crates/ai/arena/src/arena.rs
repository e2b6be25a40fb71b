//! Sharing the rounds among threads, and counting them in order.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use spades_rules::{Rules, Teams};

use crate::round::Table;
use crate::{ArenaError, Entrant, PlayedMatch, Report};

type Round = (u64, Result<Vec<PlayedMatch>, ArenaError>);

/// The terms of a contest. Its results depend on the seed, never on the number of threads.
#[derive(Clone, Debug)]
pub struct Arena {
    rules: Rules,
    matches: u64,
    seed: u64,
    threads: usize,
    margin: Option<f64>,
    replays: bool,
}

impl Arena {
    /// 100 matches from seed 0, on every core.
    pub fn new(rules: Rules) -> Arena {
        let threads = thread::available_parallelism().map_or(1, NonZero::get);
        Arena { rules, matches: 100, seed: 0, threads, margin: None, replays: false }
    }

    /// Single matches. They are rounded up, so that every run of deals is played from every side.
    #[must_use]
    pub fn matches(self, matches: u64) -> Arena {
        Arena { matches, ..self }
    }

    #[must_use]
    pub fn seed(self, seed: u64) -> Arena {
        Arena { seed, ..self }
    }

    #[must_use]
    pub fn threads(self, threads: usize) -> Arena {
        Arena { threads: threads.max(1), ..self }
    }

    /// Stops once it is clear whether the first entrant's win rate is even, or better by `margin`.
    #[must_use]
    pub fn sequential(self, margin: f64) -> Arena {
        Arena { margin: Some(margin), ..self }
    }

    /// Plays each hand again from the same score, with the first entrant on each other side. The
    /// margin is then over all those playings: surer, but lower for a bot that gives up points for
    /// the match when it is behind. Each match has deals of its own.
    #[must_use]
    pub fn replaying(self) -> Arena {
        Arena { replays: true, ..self }
    }

    /// How many matches will be played, unless the contest stops early.
    pub fn planned(&self) -> u64 {
        self.rounds().saturating_mul(self.rules.side_count() as u64)
    }

    fn rounds(&self) -> u64 {
        self.matches.div_ceil(self.rules.side_count() as u64).max(1)
    }

    /// `a` holds each side in turn, and `b` all the others.
    pub fn run(&self, a: &Entrant, b: &Entrant) -> Result<Report, ArenaError> {
        self.watch(a, b, |_, _| Ok(()))
    }

    /// Like [`run`](Self::run), showing each round's matches in order with the report so far.
    pub fn watch<E: From<ArenaError>>(
        &self,
        a: &Entrant,
        b: &Entrant,
        watcher: impl FnMut(&[PlayedMatch], &Report) -> Result<(), E>,
    ) -> Result<Report, E> {
        let solo = self.rules.options().teams == Teams::Solo;
        if let Some(mixed) = [a, b].into_iter().find(|entrant| solo && entrant.is_mixed()) {
            return Err(ArenaError::NoPartners(mixed.name()).into());
        }
        let (next, closed) = (&AtomicU64::new(0), &AtomicBool::new(false));
        let threads = self.rounds().min(self.threads as u64);
        thread::scope(|scope| {
            // Bounded, so that a slow watcher holds the players back and memory stays flat.
            let (results, rounds) = mpsc::sync_channel(64);
            for results in std::iter::repeat_n(results, threads as usize) {
                let play = move || {
                    let entrants = match a.start().and_then(|a| Ok([a, b.start()?])) {
                        Ok(entrants) => entrants,
                        Err(error) => return results.send((0, Err(error))),
                    };
                    let Arena { rules, seed, replays, .. } = *self;
                    let mut table = Table { rules, seed, replays, entrants, closed };
                    let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                    turns
                        .take_while(|&round| round < self.rounds())
                        .map_while(|round| Some((round, table.play_round(round)?)))
                        .try_for_each(|round| {
                            // A player that has failed is asked nothing more.
                            closed.fetch_or(round.1.is_err(), Ordering::Relaxed);
                            results.send(round)
                        })
                };
                if let Err(error) = thread::Builder::new().spawn_scoped(scope, play) {
                    closed.store(true, Ordering::Relaxed);
                    return Err(ArenaError::Thread(error).into());
                }
            }
            let report = self.count(rounds, watcher);
            closed.store(true, Ordering::Relaxed);
            report
        })
    }

    fn count<E: From<ArenaError>>(
        &self,
        rounds: Receiver<Round>,
        mut watcher: impl FnMut(&[PlayedMatch], &Report) -> Result<(), E>,
    ) -> Result<Report, E> {
        let mut report = Report::new(&self.rules, self.margin);
        let (mut waiting, mut due) = (BTreeMap::new(), 0);
        for (round, matches) in rounds {
            waiting.insert(round, matches?);
            while let Some(matches) = waiting.remove(&due) {
                due += 1;
                report.add(&matches);
                watcher(&matches, &report)?;
                if report.verdict().is_some() {
                    return Ok(report);
                }
            }
        }
        Ok(report)
    }
}
