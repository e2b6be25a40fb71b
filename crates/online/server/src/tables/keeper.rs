//! The thread that owns the hall. It takes all the messages that are waiting, commits their changes
//! as one group, and sends the results; so the busier it is, the larger the groups.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::thread;
use std::time::{Duration, Instant};

use serde::Serialize;
use spades_room::{
    Census, Dismissal, Event, Fixture, Hall, Limits, Notice, Output, PlayerId, Profile, Socket,
    Token,
};
use tokio::sync::mpsc;

use super::Desk;
use super::bots::{Pool, Tally};
use super::store::HallStore;
use crate::database::{DataError, Database, Registry, failed};
use crate::events::{self, Watchers};
use crate::players::devices::{self, Owner};
use crate::{players, random, system_time};

/// The most messages in one group, so that a flood still sees results.
const GROUP: usize = 512;
/// How often it looks for the operator's changes, and at the clock, since a computer may sleep.
const LOOK_MS: u64 = 1000;
/// How often it deletes the events, clubs and pads whose time is up.
const TIDY_MS: u64 = 60 * 60 * 1000;
/// How often a database that cannot be opened is tried again.
const RETRY: Duration = Duration::from_secs(1);

pub(super) enum Message {
    Opened(Socket, mpsc::Sender<Notice>, Option<Box<(Owner, Profile)>>),
    Event(Event),
    Ask(Box<dyn FnOnce(&Keeper) + Send>),
    Arrange(Token, Vec<Fixture>),
    CatchUp,
    Stop,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Report {
    #[serde(flatten)]
    pub(crate) census: Census,
    searches: Tally,
}

pub(super) struct Setup {
    pub(super) folder: PathBuf,
    pub(super) build: Option<String>,
    pub(super) limits: Limits,
    pub(super) desk: Desk,
}

pub(super) struct Keeper {
    pub(super) hall: Hall,
    database: Database,
    watchers: Arc<Watchers>,
    pool: Pool,
    sockets: HashMap<Socket, (mpsc::Sender<Notice>, Option<Owner>)>,
    clock: Clock,
    /// The latest change to a player that the hall has heard of, and when to look for more.
    revision: i64,
    look_at: u64,
    tidy_at: u64,
    stopping: bool,
}

/// Runs until told to stop. A bug must not end every match: all that was acknowledged is stored, so
/// it starts again from that.
pub(super) fn keep(mut keeper: Option<Keeper>, setup: &Setup, messages: &Receiver<Message>) {
    let mut said = String::new();
    while keeper.take().is_none_or(|keeper| !keeper.run(messages)) {
        if is_stopped_meanwhile(messages) {
            return;
        }
        match Keeper::open(setup) {
            Ok(opened) => keeper = Some(opened),
            Err(error) if said != error.to_string() => {
                tracing::error!(%error, "cannot keep tables; still trying");
                said = error.to_string();
            }
            Err(_) => {}
        }
    }
}

/// Waits for the next try. Whoever has sent anything but a stop is hung up on.
fn is_stopped_meanwhile(messages: &Receiver<Message>) -> bool {
    thread::sleep(RETRY);
    messages.try_iter().any(|message| matches!(message, Message::Stop))
}

impl Keeper {
    pub(super) fn open(Setup { folder, build, limits, desk }: &Setup) -> Result<Keeper, DataError> {
        let (database, mut clock) = (Database::open(folder)?, Clock(0, Instant::now()));
        let mut hall = Hall::new(build.clone(), *limits, random).with_public_play(desk.public_play);
        let restore = |table, room: Result<_, &str>| {
            hall.set_aside(table);
            let restored = catch_unwind(AssertUnwindSafe(|| {
                hall.restore(clock.read(), &room?).map_err(|it| it.to_string())
            }));
            if let Err(error) = restored.unwrap_or(Err("it caused a panic".into())) {
                hall.close_faulty_room();
                tracing::error!(table, error, "a table is set aside");
            }
        };
        database.each_room(restore).map_err(failed)?;
        // The operator may have changed players while the server was stopped.
        for (player, _) in players::revised_since(&database.connection, 0).map_err(failed)? {
            if !hall.tables_of(player).is_empty() {
                follow(&mut hall, &database, clock.read(), player).map_err(failed)?;
            }
        }
        // The server may have stopped between storing an event and telling its tables.
        for (event, fixtures) in
            events::store::all_fixtures(&database.connection, clock.read()).map_err(failed)?
        {
            hall.arrange(clock.read(), event, &fixtures);
        }
        let (revision, inbox) =
            (players::revision(&database.connection).map_err(failed)?, desk.inbox.clone());
        let pool = Pool::start(Arc::new(move |event| _ = inbox.send(Message::Event(event))))?;
        _ = desk.registry.set(Registry::open(folder).map_err(failed)?);
        tracing::info!(tables = hall.census().tables, "ready for friends");
        Ok(Keeper {
            hall,
            database,
            watchers: desk.watchers.clone(),
            pool,
            sockets: HashMap::new(),
            clock,
            revision,
            look_at: 0,
            tidy_at: 0,
            stopping: false,
        })
    }

    pub(super) fn report(&self) -> Report {
        Report { census: self.hall.census(), searches: self.pool.tally() }
    }

    /// `false` after a panic that no one table is to blame for.
    fn run(mut self, messages: &Receiver<Message>) -> bool {
        while catch_unwind(AssertUnwindSafe(|| self.serve(messages))).is_err() {
            let Some(table) = self.hall.close_faulty_room() else {
                tracing::error!("the tables' thread panicked; resuming from the database");
                return self.stopping;
            };
            tracing::error!(table, "a table panicked, and is set aside");
        }
        for (socket, _) in self.sockets.values() {
            _ = socket.try_send(Notice::Dismissed(Dismissal::Stopping));
        }
        true
    }

    fn serve(&mut self, messages: &Receiver<Message>) {
        while !self.stopping {
            let wake = self.hall.next_wake().unwrap_or(u64::MAX).min(self.look_at);
            let wait = wake.saturating_sub(self.clock.read());
            let first = messages.recv_timeout(Duration::from_millis(wait)).ok();
            let now = self.clock.read();
            for message in first.into_iter().chain(messages.try_iter()).take(GROUP) {
                match message {
                    Message::Opened(socket, sender, player) => {
                        let (owner, profile) = player.map(|player| *player).unzip();
                        self.sockets.insert(socket, (sender, owner));
                        profile.into_iter().for_each(|profile| self.hall.identify(socket, profile));
                    }
                    Message::Event(event) => self.handle(now, event),
                    Message::Ask(ask) => ask(self),
                    Message::Arrange(event, fixtures) => self.hall.arrange(now, event, &fixtures),
                    Message::CatchUp => self.look_at = now,
                    Message::Stop => self.stopping = true,
                }
            }
            if self.look_at <= now {
                self.look_at = now + LOOK_MS;
                // What cannot be read now is found by a later look.
                _ = self.follow_players(now);
            }
            if self.tidy_at <= now {
                self.tidy_at = now + TIDY_MS;
                _ = events::store::delete_expired(&self.database.connection, now);
            }
            self.flush(now);
        }
    }

    fn follow_players(&mut self, now: u64) -> rusqlite::Result<()> {
        for (player, revision) in players::revised_since(&self.database.connection, self.revision)?
        {
            self.hang_up_removed_devices(player)?;
            follow(&mut self.hall, &self.database, now, player)?;
            self.revision = revision;
        }
        Ok(())
    }

    fn hang_up_removed_devices(&mut self, player: PlayerId) -> rusqlite::Result<()> {
        let owners =
            self.sockets.iter().filter_map(|(&socket, (_, owner))| Some((socket, (*owner)?)));
        for (socket, owner) in Vec::from_iter(owners.filter(|(_, owner)| owner.player == player)) {
            if !devices::exists(&self.database.connection, owner)? {
                self.send(socket, Notice::Dismissed(Dismissal::SignedOut));
            }
        }
        Ok(())
    }

    fn handle(&mut self, now: u64, event: Event) {
        match &event {
            Event::Closed { socket, .. } => _ = self.sockets.remove(socket),
            Event::Request { socket, .. } if !self.sockets.contains_key(socket) => return,
            _ => {}
        }
        self.hall.handle(now, event);
    }

    fn flush(&mut self, now: u64) {
        let mut outputs = Vec::new();
        let was_stalled = self.hall.census().stalled;
        let mut store =
            HallStore { connection: &mut self.database.connection, watchers: &self.watchers, now };
        match self.hall.flush(now, &mut store, &mut outputs) {
            Err(error) if !was_stalled => tracing::error!(%error, "cannot store; play is paused"),
            Ok(()) if was_stalled && !self.hall.census().stalled => tracing::info!("storing again"),
            _ => {}
        }
        for output in outputs {
            match output {
                Output::Send(socket, notice) => self.send(socket, notice),
                Output::Think(job) => self.pool.think(job),
            }
        }
    }

    /// Dropping the sender closes the socket.
    fn send(&mut self, socket: Socket, notice: Notice) {
        let last = matches!(notice, Notice::Dismissed(_));
        if self.sockets.get(&socket).is_some_and(|(to, _)| to.try_send(notice).is_err()) || last {
            self.sockets.remove(&socket);
        }
    }
}

fn follow(
    hall: &mut Hall,
    database: &Database,
    now: u64,
    player: PlayerId,
) -> rusqlite::Result<()> {
    match players::profile(&database.connection, now, player)? {
        Some(profile) => hall.refresh(now, &profile),
        None => hall.forget(now, player),
    }
    Ok(())
}

/// A reading of the system's clock, and when it was made.
struct Clock(u64, Instant);

impl Clock {
    /// It follows the system's clock forward, and ticks on by itself if that is set back.
    fn read(&mut self) -> u64 {
        let (system, steady) = (system_time(), self.0 + self.1.elapsed().as_millis() as u64);
        if system > steady {
            *self = Clock(system, Instant::now());
        }
        system.max(steady)
    }
}
