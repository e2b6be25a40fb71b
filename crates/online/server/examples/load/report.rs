//! What a run prints.

use std::time::Duration;

use anyhow::Result;
use tokio::time::{Instant, sleep_until};

use crate::site::{Costs, Fault};
use crate::tally::Tally;
use crate::{Args, http};

pub(crate) const TARGET: Duration = Duration::from_millis(50);
const LOBBY_POLL: Duration = Duration::from_millis(100);

/// How long the lobby took to come, and its size, each time that it was asked for.
#[derive(Default)]
pub(crate) struct LobbyCosts(Vec<(Duration, usize)>);

impl LobbyCosts {
    pub(crate) async fn poll_until(&mut self, port: u16, end: Instant) -> Result<()> {
        while Instant::now() < end {
            let asked = Instant::now();
            let bytes = http::get(port, "api/lobby").await?.len();
            self.0.push((asked.elapsed(), bytes));
            sleep_until(end.min(asked + LOBBY_POLL)).await;
        }
        Ok(())
    }

    pub(crate) fn describe(mut self) -> String {
        self.0.sort();
        let median = self.0.get(self.0.len() / 2).map_or(0.0, |it| it.0.as_secs_f64() * 1e3);
        format!(
            "{} bytes at most, p50 {median:.2} ms",
            self.0.iter().map(|it| it.1).max().unwrap_or(0)
        )
    }
}

pub(crate) fn latency(tally: &mut Tally, args: &Args) {
    tally.latencies.sort();
    let count = tally.latencies.len();
    let ms =
        |share: f64| tally.latencies[((count - 1) as f64 * share) as usize].as_secs_f64() * 1e3;
    let prompt = tally.latencies.partition_point(|&latency| latency <= TARGET);
    println!(
        "actions        {count} by clients, {:.0} a second",
        count as f64 / f64::from(args.seconds)
    );
    println!(
        "seen by all    p50 {:.1} ms, p99 {:.1} ms, worst {:.1} ms",
        ms(0.5),
        ms(0.99),
        ms(1.0)
    );
    println!("within 50 ms   {:.2}%", 100.0 * prompt as f64 / count as f64);
    if args.event {
        let ms = Vec::from_iter(tally.rounds.iter().map(Duration::as_millis));
        println!("new round      on every page within {ms:?} ms");
    }
}

pub(crate) fn costs(costs: Costs, [empty_mb, peak_mb]: [f64; 2], args: &Args) {
    let (seconds, tables) = (f64::from(args.seconds), f64::from(args.tables));
    if peak_mb > 0.0 {
        println!(
            "server memory  {peak_mb:.0} MB at most, {:.0} kB a table",
            (peak_mb - empty_mb) * 1e3 / tables
        );
    }
    let Costs { servers, proxy, database, clients, commits, log_bytes } = costs;
    let all =
        [("server", servers), ("database", database), ("proxy", proxy), ("clients'", clients)];
    for (name, cores) in all.map(|(name, cpu)| (format!("{name} CPU"), cpu / seconds)) {
        if cores > 0.0 {
            println!("{name:<15}{cores:.2} cores, {:.0} µs a table a second", cores * 1e6 / tables);
        }
    }
    if commits > 0.0 {
        let (commits, bytes) = (commits / seconds, log_bytes / seconds / tables);
        println!(
            "database       {commits:.0} commits a second, {bytes:.0} bytes of log a table a second"
        );
    }
}

/// Each fault comes with how long it was until every table had made an action again.
pub(crate) fn faults(faults: &[(Fault, Duration)]) {
    for (kind, name) in
        [(Fault::Kill, "kills"), (Fault::Pause, "pauses"), (Fault::RestartDatabase, "restarts")]
    {
        let mut times = Vec::from_iter(faults.iter().filter(|it| it.0 == kind).map(|it| it.1));
        times.sort();
        if let Some(worst) = times.last().map(Duration::as_secs_f64) {
            let median = times[times.len() / 2].as_secs_f64();
            println!(
                "{name:<15}{}, every table playing again within {worst:.1} s (median {median:.1} s)",
                times.len()
            );
        }
    }
}
