//! Plays real matches against its own server on loopback, and kills it now and then.
//! Run it with `scripts/load`.

mod event;
mod http;
mod party;
mod player;
mod process;
mod queue;
mod tally;

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::PathBuf;
use std::process::ExitCode;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Parser;
use spades_room::{Mode, QuickGame};
use spades_rules::Rng;
use tokio::task::{LocalSet, spawn_local};
use tokio::time::{Instant, sleep, sleep_until};

use crate::{party::Party, player::Player, process::Process, tally::Tally};

/// How long the tables get to sit down, at the start and after each kill.
const SEATING_TIME: Duration = Duration::from_secs(120);
const TARGET: Duration = Duration::from_millis(50);
/// Between one player's first search and the next's.
const ARRIVAL: Duration = Duration::from_millis(4);
const LOBBY_POLL: Duration = Duration::from_millis(100);

/// Measures a server under load, and fails if it loses an acknowledged action.
#[derive(Parser)]
#[command(name = "scripts/load")]
struct Args {
    /// Tables of four, each acting once a second. They meet in Quick play, half of them rated
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    tables: u32,
    /// Seconds of play, not counting the time to sit down again after a kill
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    /// How many times to kill the server
    #[arg(long, default_value_t = 0)]
    kills: u32,
    /// Make friends' tables, and play rematches there
    #[arg(long)]
    friends: bool,
    /// Seat two Expert bots at each friends' table, with two clients who take a second over each turn
    #[arg(long)]
    experts: bool,
    /// Seat the tables, up to 32, in one event whose page every player watches
    #[arg(long, conflicts_with_all = ["friends", "experts", "kills"])]
    event: bool,
    /// The loopback port for the server
    #[arg(long, default_value_t = 7379)]
    port: u16,
    /// The `spades` binary
    #[arg(long)]
    binary: PathBuf,
}

/// What all the clients share.
struct Run {
    port: u16,
    build: String,
    /// As in Quick play, or an event.
    server_seats: bool,
    /// How many clients a friends' table has.
    friends: usize,
    rng: RefCell<Rng>,
    tally: RefCell<Tally>,
    /// By match: those who have been dealt in, until all its people have.
    gathering: RefCell<HashMap<String, Vec<(Player, u32)>>>,
}

/// How long the lobby took to come, and its size, each time that it was asked for.
#[derive(Default)]
struct LobbyCosts(Vec<(Duration, usize)>);

impl LobbyCosts {
    async fn poll_until(&mut self, server: &Process, end: Instant) -> Result<()> {
        while Instant::now() < end {
            let asked = Instant::now();
            let bytes = server.get("api/lobby").await?.len();
            self.0.push((asked.elapsed(), bytes));
            sleep_until(end.min(asked + LOBBY_POLL)).await;
        }
        Ok(())
    }

    fn describe(mut self) -> String {
        self.0.sort();
        let median = self.0.get(self.0.len() / 2).map_or(0.0, |it| it.0.as_secs_f64() * 1e3);
        format!(
            "{} bytes at most, p50 {median:.2} ms",
            self.0.iter().map(|it| it.1).max().unwrap_or(0)
        )
    }
}

async fn send_players(run: &Rc<Run>, &Args { tables, event, .. }: &Args) -> Result<()> {
    if !run.server_seats {
        let party = |table: u32| Party::new(run, Vec::new(), Rng::new(table.into()));
        (0..tables).for_each(|table| _ = spawn_local(party(table).run(None)));
        return Ok(());
    }
    let mut cookies = Vec::new();
    for number in 0..tables * 4 {
        cookies.push(http::sign_up(run.port, number).await?);
    }
    if event {
        let (run, night) = (Rc::clone(run), event::run(Rc::clone(run), cookies));
        spawn_local(async move {
            night.await.map_err(|error| run.tally.borrow_mut().excuses(0, &error))
        });
        return Ok(());
    }
    for (number, cookie) in (0..).zip(cookies) {
        let mode = Mode { game: QuickGame::Standard, rated: number / 4 % 2 == 1 };
        queue::search(run, cookie, mode, None, ARRIVAL * number);
    }
    Ok(())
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
    let run = Rc::new(Run {
        port: args.port,
        build: server.get("version.txt").await?,
        server_seats: !args.friends && !args.experts,
        friends: if args.experts { 2 } else { 4 },
        rng: RefCell::new(Rng::new(0)),
        tally: RefCell::default(),
        gathering: RefCell::default(),
    });
    let (tally, players) = (&run.tally, args.tables * run.friends as u32);
    let [mut empty_lobby, mut full_lobby] = <[LobbyCosts; 2]>::default();
    empty_lobby.poll_until(&server, Instant::now() + Duration::from_secs(2)).await?;
    send_players(&run, &args).await?;

    let (mut cpu, mut peak_mb, mut slowest_return) = (Duration::ZERO, 0.0, Duration::ZERO);
    let mut health = String::new();
    for life in 0..=args.kills {
        let began = Instant::now();
        if life > 0 {
            drop(server);
            server = start()?;
            tally.borrow_mut().lives += 1;
        }
        while tally.borrow().seated() < players {
            ensure!(
                began.elapsed() < SEATING_TIME,
                "only {} players are playing",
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
        let end = opened + Duration::from_secs(args.seconds.into()) / (args.kills + 1);
        full_lobby.poll_until(&server, end).await?;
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
    println!("players        {players} at {} tables for {} s", args.tables, args.seconds);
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
    if args.event {
        let ms = Vec::from_iter(tally.rounds.iter().map(Duration::as_millis));
        println!("new round      on every page within {ms:?} ms");
    }
    println!("health         {health}");
    println!("lobby, empty   {}", empty_lobby.describe());
    println!("lobby, full    {}", full_lobby.describe());
    println!("matches        {} finished, {} of them rated", tally.matches, tally.rated);
    println!(
        "kills          {}, all playing again within {:.1} s",
        args.kills,
        slowest_return.as_secs_f64()
    );
    println!("lost actions   {} of {} acknowledged", tally.lost, tally.acknowledged);
    Ok(if tally.lost == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
