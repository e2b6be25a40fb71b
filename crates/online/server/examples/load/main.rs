//! Plays real matches against its own site on loopback, and kills part of it now and then.
//! Run it with `scripts/load`.

mod database;
mod event;
mod http;
mod party;
mod player;
mod process;
mod queue;
mod report;
mod site;
mod tally;
mod usage;

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use clap::Parser;
use spades_room::{Mode, QuickGame};
use spades_rules::Rng;
use tokio::task::{LocalSet, spawn_local};
use tokio::time::{Instant, sleep};

use crate::database::Database;
use crate::report::LobbyCosts;
use crate::site::{Costs, Fault, Site};
use crate::{party::Party, player::Player, tally::Tally};

/// How long the tables get to sit down, at the start and after each fault.
const SEATING_TIME: Duration = Duration::from_secs(120);
/// How soon after a fault every table should be playing.
const MOVING_TIME: Duration = Duration::from_secs(15);
/// Longer than a turn's clock, so that a paused server wakes with moves to store.
const PAUSE_TIME: Duration = Duration::from_secs(25);
/// Time for a fault, the 30 seconds of someone whom it kept from a deal, and another fault.
const SEARCH_TIME: Duration = Duration::from_secs(60);
/// Between one player's first search and the next's.
const ARRIVAL: Duration = Duration::from_millis(4);

/// Measures a site under load. It fails if an acknowledged action is lost or a table is held up for
/// over 15 seconds, and on PostgreSQL if a match is not counted once or a paused server writes.
#[derive(Parser)]
#[command(name = "scripts/load")]
struct Args {
    /// Tables of four, each acting once a second. They meet in Quick play, half of them rated
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    tables: u32,
    /// Seconds of play, not counting the time to recover from a fault
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    /// Run this many servers, on a PostgreSQL and behind a Caddy of their own
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=16))]
    processes: Option<u16>,
    /// How many times to kill a server
    #[arg(long, default_value_t = 0)]
    kills: usize,
    /// How many times to pause one, for 25 seconds
    #[arg(long, default_value_t = 0, requires = "processes")]
    pauses: usize,
    /// How many times to restart the database, as after a crash
    #[arg(long, default_value_t = 0, requires = "processes")]
    restarts: usize,
    /// Make friends' tables, and play rematches there
    #[arg(long)]
    friends: bool,
    /// Seat two Expert bots at each friends' table, with two clients who take a second over each turn
    #[arg(long)]
    experts: bool,
    /// Seat the tables, up to 32, in one event whose page every player watches
    #[arg(long, conflicts_with_all = ["friends", "experts", "kills", "pauses", "restarts"])]
    event: bool,
    /// The loopback port for the site. Several servers take those that follow
    #[arg(long, default_value_t = 7379, value_parser = clap::value_parser!(u16).range(1..=65_000))]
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
    gathering: RefCell<HashMap<String, Vec<Player>>>,
}

impl Run {
    async fn wait_until(&self, what: &str, holds: impl Fn(&Tally) -> bool) -> Result<()> {
        let began = Instant::now();
        while !holds(&self.tally.borrow()) {
            ensure!(began.elapsed() < SEATING_TIME, "{what}");
            self.tally.borrow_mut().check()?;
            sleep(Duration::from_millis(20)).await;
        }
        Ok(())
    }

    /// Gives how long it was until every table had made an action again.
    async fn suffer(&self, site: &mut Site, fault: Fault) -> Result<Duration> {
        let server = site.busiest().await;
        let began = Instant::now();
        self.tally.borrow_mut().begin_fault();
        site.begin(fault, server).await?;
        // Again, since some tables acted while it was coming about.
        self.tally.borrow_mut().begin_fault();
        self.wait_until("some tables never played again", |tally| tally.held_up.is_empty()).await?;
        let held_up = began.elapsed();
        if fault == Fault::Pause {
            sleep(PAUSE_TIME.saturating_sub(held_up)).await;
        }
        site.end(fault, server).map(|()| held_up)
    }
}

async fn send_players(
    run: &Rc<Run>,
    site: &Site,
    &Args { tables, event, .. }: &Args,
) -> Result<()> {
    if !run.server_seats {
        let party = |table: u32| Party::new(run, Vec::new(), Rng::new(table.into()));
        (0..tables).for_each(|table| _ = spawn_local(party(table).run()));
        return Ok(());
    }
    let mut cookies = Vec::new();
    for number in 0..tables * 4 {
        // Not through the proxy, which would give them all one address.
        cookies.push(http::sign_up(site.ports[number as usize % site.ports.len()], number).await?);
    }
    if event {
        let (run, night) = (Rc::clone(run), event::run(Rc::clone(run), cookies));
        spawn_local(
            async move { night.await.map_err(|error| run.tally.borrow_mut().excuses(&error)) },
        );
        return Ok(());
    }
    for (number, cookie) in (0..).zip(cookies) {
        let mode = Mode { game: QuickGame::Standard, rated: number / 4 % 2 == 1 };
        queue::search(run, cookie, mode, false, ARRIVAL * number);
    }
    Ok(())
}

/// One thread, so that the server has the rest of the machine.
#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    // Leaving by an error stops all that it has started.
    tokio::select! {
        done = async { LocalSet::new().run_until(run(Args::parse())).await } => done,
        _ = tokio::signal::ctrl_c() => bail!("interrupted"),
    }
}

async fn run(args: Args) -> Result<()> {
    let mut site = Site::start(&args.binary, args.port, args.processes)?;
    let empty_mb = site.peak_mb();
    let run = Rc::new(Run {
        port: args.port,
        build: http::get(args.port, "version.txt").await?,
        server_seats: !args.friends && !args.experts,
        friends: if args.experts { 2 } else { 4 },
        rng: RefCell::new(Rng::new(0)),
        tally: RefCell::default(),
        gathering: RefCell::default(),
    });
    let players = args.tables * run.friends as u32;
    let [mut empty_lobby, mut full_lobby] = <[LobbyCosts; 2]>::default();
    empty_lobby.poll_until(args.port, Instant::now() + Duration::from_secs(2)).await?;
    send_players(&run, &site, &args).await?;
    run.wait_until("some players never sat down", |tally| tally.seated >= players).await?;

    if let Some(database) = site.database.as_ref().filter(|_| args.pauses > 0) {
        database.watch_for_stale_writes().await?;
    }
    // The rarer faults come late, when matches are ending.
    let mut faults = vec![Fault::Kill; args.kills];
    let rare = [vec![Fault::Pause; args.pauses], vec![Fault::RestartDatabase; args.restarts]];
    faults.splice(args.kills * 2 / 3..args.kills * 2 / 3, rare.concat());
    let spell = Duration::from_secs(args.seconds.into()) / (faults.len() as u32 + 1);
    let (mut costs, mut peak_mb, mut suffered) = (Costs::default(), 0.0, Vec::new());
    for fault in faults.into_iter().map(Some).chain([None]) {
        let (before, opened) = (site.costs().await?, Instant::now());
        run.tally.borrow_mut().measuring_since = Some(opened);
        full_lobby.poll_until(args.port, opened + spell).await?;
        run.tally.borrow_mut().stop_measuring(report::TARGET);
        costs.add(before, site.costs().await?);
        peak_mb = site.peak_mb().max(peak_mb);
        if let Some(fault) = fault {
            suffered.push((fault, run.suffer(&mut site, fault).await?));
        }
    }

    let mut tally = run.tally.take();
    tally.check()?;
    ensure!(!tally.latencies.is_empty(), "no action was made; run it for longer");
    println!("players        {players} at {} tables for {} s", args.tables, args.seconds);
    report::latency(&mut tally, &args);
    report::costs(costs, [empty_mb, peak_mb], &args);
    println!("health         {}", http::get(args.port, "health").await?);
    println!("lobby, empty   {}", empty_lobby.describe());
    println!("lobby, full    {}", full_lobby.describe());
    println!("matches        {} finished, {} of them rated", tally.matches, tally.rated);
    report::faults(&suffered);
    println!("lost actions   {} of {} acknowledged", tally.lost, tally.acknowledged);
    println!("longest search {:.1} s", tally.longest_search().as_secs_f64());
    if let Some(database) = &site.database {
        check_database(&site, database, &tally, &args).await?;
    }
    ensure!(tally.longest_search() <= SEARCH_TIME, "someone was kept from playing");
    ensure!(tally.lost == 0, "acknowledged actions were lost");
    ensure!(suffered.iter().all(|it| it.1 <= MOVING_TIME), "tables were held up for too long");
    Ok(())
}

async fn check_database(
    site: &Site,
    database: &Database,
    tally: &Tally,
    args: &Args,
) -> Result<()> {
    println!("tables owned   {:?}", database.owned_tables().await?);
    let [missing, misrated] = database.miscounts(&tally.finished).await?;
    match tally.rated {
        0 => println!(
            "results        not checked, since no rated match ended; one takes about five minutes"
        ),
        _ => println!(
            "results        {missing} missing, {misrated} ratings that do not follow from them"
        ),
    }
    if args.pauses > 0 {
        let (lost, stale) = (site.logged("lease has ended")?, database.stale_writes().await?);
        println!("leases lost    {lost}, with {stale} stale writes");
        ensure!(
            lost >= args.pauses && stale == 0,
            "a paused server went on as if it had its tables"
        );
    }
    ensure!(missing + misrated == 0, "a match was not counted exactly once");
    Ok(())
}
