//! Plays real matches against its own server on loopback, and kills it now and then.
//! Run it with `scripts/load`.

mod party;
mod process;

use std::cell::RefCell;
use std::path::PathBuf;
use std::process::ExitCode;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Parser;
use tokio::task::LocalSet;
use tokio::time::{Instant, sleep, sleep_until};

use crate::party::{Party, Tally};
use crate::process::Process;

/// How long the tables get to sit down, at the start and after each kill.
const SEATING_TIME: Duration = Duration::from_secs(120);
const TARGET: Duration = Duration::from_millis(50);

/// Measures a server under load, and fails if it loses an acknowledged action.
#[derive(Parser)]
#[command(name = "scripts/load")]
struct Args {
    /// Tables of four, each acting once a second
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    tables: u32,
    /// Seconds of play, not counting the time to sit down again after a kill
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    /// How many times to kill the server
    #[arg(long, default_value_t = 0)]
    kills: u32,
    /// Seat two Expert bots at each table, with two clients who take a second over each turn
    #[arg(long)]
    experts: bool,
    /// The loopback port for the server
    #[arg(long, default_value_t = 7379)]
    port: u16,
    /// The `spades` binary
    #[arg(long)]
    binary: PathBuf,
}

/// One thread, so that the server has the rest of the machine.
#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<ExitCode> {
    LocalSet::new().run_until(run(Args::parse())).await
}

async fn run(args: Args) -> Result<ExitCode> {
    let data = tempfile::tempdir()?;
    let start = || Process::start(&args.binary, args.port, data.path());
    let mut server = start()?;
    let empty_mb = server.peak_mb();
    let build = server.get("version.txt").await?;
    let tally = Rc::new(RefCell::new(Tally::default()));
    for table in 0..args.tables {
        let party = Party::new(args.port, build.clone(), args.experts, table, tally.clone());
        tokio::task::spawn_local(party.run());
    }

    let (mut cpu, mut peak_mb, mut slowest_return) = (Duration::ZERO, 0.0, Duration::ZERO);
    let mut health = String::new();
    for life in 0..=args.kills {
        let began = Instant::now();
        if life > 0 {
            drop(server);
            server = start()?;
            tally.borrow_mut().lives += 1;
        }
        while tally.borrow().seated() < args.tables {
            ensure!(
                began.elapsed() < SEATING_TIME,
                "only {} tables are playing",
                tally.borrow().seated()
            );
            tally.borrow_mut().check()?;
            sleep(Duration::from_millis(20)).await;
        }
        if life > 0 {
            slowest_return = slowest_return.max(began.elapsed());
        }
        let (cpu_before, opened) = (server.cpu(), Instant::now());
        tally.borrow_mut().measuring_since = Some(opened);
        sleep_until(opened + Duration::from_secs(args.seconds.into()) / (args.kills + 1)).await;
        tally.borrow_mut().stop_measuring(TARGET);
        cpu += server.cpu() - cpu_before;
        peak_mb = server.peak_mb().max(peak_mb);
        if life == args.kills {
            health = server.get("health").await?;
        }
    }

    let mut tally = tally.take();
    tally.check()?;
    ensure!(!tally.latencies.is_empty(), "no action was made; run it for longer");
    tally.latencies.sort();
    let (count, seconds, tables) =
        (tally.latencies.len(), f64::from(args.seconds), f64::from(args.tables));
    let ms =
        |share: f64| tally.latencies[((count - 1) as f64 * share) as usize].as_secs_f64() * 1e3;
    let prompt = tally.latencies.partition_point(|&latency| latency <= TARGET);
    println!("tables         {} for {} s", args.tables, args.seconds);
    println!("actions        {count} by clients, {:.0} a second", count as f64 / seconds);
    println!(
        "seen by all    p50 {:.1} ms, p99 {:.1} ms, worst {:.1} ms",
        ms(0.5),
        ms(0.99),
        ms(1.0)
    );
    println!("within 50 ms   {:.2}%", 100.0 * prompt as f64 / count as f64);
    if peak_mb > 0.0 {
        let cores = cpu.as_secs_f64() / seconds;
        println!(
            "server memory  {peak_mb:.0} MB at most, {:.0} kB a table",
            (peak_mb - empty_mb) * 1e3 / tables
        );
        println!(
            "server CPU     {cores:.2} cores, {:.0} µs a table a second",
            cores * 1e6 / tables
        );
    }
    println!("health         {health}");
    println!("matches        {} finished", tally.matches);
    println!(
        "kills          {}, all playing again within {:.1} s",
        args.kills,
        slowest_return.as_secs_f64()
    );
    println!("lost actions   {} of {} acknowledged", tally.lost, tally.acknowledged);
    Ok(if tally.lost == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
