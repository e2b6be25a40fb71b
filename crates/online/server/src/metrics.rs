//! What this process counts as it runs.

use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use spades_room::Batch;

#[derive(Debug)]
pub(crate) struct Metrics {
    pub(crate) requests: Counter,
    pub(crate) taken_over: Counter,
    pub(crate) leases_lost: Counter,
    pub(crate) unreachable: Counter,
    pub(crate) matches: Counter,
    pub(crate) failed_commits: Counter,
    pub(crate) commits: Histogram,
}

impl Default for Metrics {
    fn default() -> Metrics {
        let (requests, taken_over, leases_lost, unreachable, matches, failed_commits) =
            Default::default();
        let commits = Histogram::new(exponential_buckets(0.000_25, 2.0, 14));
        Metrics { requests, taken_over, leases_lost, unreachable, matches, failed_commits, commits }
    }
}

impl Metrics {
    /// With no batch if it failed.
    pub(crate) fn note_commit(&self, time: Duration, stored: Option<&Batch>) {
        self.commits.observe(time.as_secs_f64());
        match stored {
            Some(batch) => self.matches.inc_by(batch.results.len() as u64),
            None => self.failed_commits.inc(),
        };
    }
}
