//! What a run has measured.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use anyhow::{Result, bail};
use spades_room::{Dismissal, Objection};
use tokio::time::Instant;

/// How long after a fault a socket may break.
const AFTERMATH: Duration = Duration::from_secs(30);

#[derive(Default)]
pub(crate) struct Tally {
    /// When the latest fault began.
    fault: Option<Instant>,
    /// How many players have sat down for the first time.
    pub(crate) seated: u32,
    parties: u32,
    playing: BTreeSet<u32>,
    /// Those that have made no action since the fault.
    pub(crate) held_up: BTreeSet<u32>,
    /// By cookie: since when a player has been without a table.
    pub(crate) searching: HashMap<String, Instant>,
    longest_search: Duration,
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
    /// The ids of Quick play's finished matches.
    pub(crate) finished: Vec<String>,
    failure: Option<String>,
}

impl Tally {
    pub(crate) fn begin_party(&mut self) -> u32 {
        self.parties += 1;
        self.playing.insert(self.parties);
        self.parties
    }

    pub(crate) fn end_party(&mut self, party: u32) {
        self.playing.remove(&party);
        self.held_up.remove(&party);
    }

    pub(crate) fn begin_fault(&mut self) {
        (self.fault, self.held_up) = (Some(Instant::now()), self.playing.clone());
    }

    /// An action that was `sent` then has been seen by all at its table.
    pub(crate) fn acknowledge(&mut self, party: u32, sent: Instant) {
        self.acknowledged += 1;
        if self.fault < Some(sent) {
            self.held_up.remove(&party);
        }
    }

    pub(crate) fn end_search(&mut self, cookie: &str) {
        let search = self.searching.remove(cookie).map(|since| since.elapsed());
        self.longest_search = self.longest_search.max(search.unwrap_or_default());
    }

    pub(crate) fn longest_search(&self) -> Duration {
        self.searching.values().map(Instant::elapsed).fold(self.longest_search, Duration::max)
    }

    /// A socket may break, but only because of a fault. `false` if the run has failed.
    pub(crate) fn excuses(&mut self, error: &anyhow::Error) -> bool {
        // Whoever a fault kept from a rated deal must wait, which counts in their search.
        let is_refusal = error.is::<Objection>()
            || error.downcast_ref().is_some_and(|why| !matches!(why, Dismissal::MustWait(_)));
        let is_excused = !is_refusal && self.fault.is_some_and(|fault| fault.elapsed() < AFTERMATH);
        if !is_excused {
            self.failure = Some(format!("a player failed: {error:#}"));
        }
        is_excused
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
