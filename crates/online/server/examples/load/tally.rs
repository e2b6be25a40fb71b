//! What a run has measured.

use std::time::Duration;

use anyhow::{Result, bail};
use tokio::time::Instant;

#[derive(Default)]
pub(crate) struct Tally {
    /// How many times the server has been started again.
    pub(crate) lives: u32,
    /// How many players have sat down in each of the server's lives.
    seated: Vec<u32>,
    pub(crate) measuring_since: Option<Instant>,
    /// From when an action was due to be sent until every client showed it.
    pub(crate) latencies: Vec<Duration>,
    /// When each action that is still on its way was due.
    pub(crate) unanswered: Vec<Instant>,
    /// From an organiser's tap until every page showed the new round.
    pub(crate) rounds: Vec<Duration>,
    pub(crate) acknowledged: u64,
    pub(crate) lost: u64,
    pub(crate) matches: u64,
    pub(crate) rated: u64,
    failure: Option<String>,
}

impl Tally {
    pub(crate) fn seated(&self) -> u32 {
        self.seated.get(self.lives as usize).copied().unwrap_or(0)
    }

    /// Counts a player, once in each life.
    pub(crate) fn seat(&mut self, life: u32) {
        self.seated.resize(self.seated.len().max(life as usize + 1), 0);
        self.seated[life as usize] += 1;
    }

    /// A socket may break only because the server was killed. `false` if the run has failed.
    pub(crate) fn excuses(&mut self, life: u32, error: &anyhow::Error) -> bool {
        if self.lives == life {
            self.failure = Some(format!("a player failed: {error:#}"));
        }
        self.lives != life
    }

    pub(crate) fn answer(&mut self, due: Instant) {
        if let Some(at) = self.unanswered.iter().position(|&each| each == due) {
            self.unanswered.swap_remove(at);
        }
    }

    /// An action that is already late counts as late, though its answer has not come.
    pub(crate) fn stop_measuring(&mut self, target: Duration) {
        self.measuring_since = None;
        let waits = self.unanswered.iter().map(Instant::elapsed);
        self.latencies.extend(waits.filter(|&wait| wait > target));
    }

    pub(crate) fn check(&mut self) -> Result<()> {
        self.failure.take().map_or(Ok(()), |failure| bail!(failure))
    }
}
