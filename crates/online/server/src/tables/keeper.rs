//! The thread that owns the hall. It takes all the messages that are waiting, commits their changes
//! as one group, and sends the results; so the busier it is, the larger the groups.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use serde::Serialize;
use spades_room::{Census, Dismissal, Event, Hall, Limits, Notice, Output, Socket};
use tokio::sync::{mpsc, oneshot};

use super::bots::{Pool, Tally};
use super::database::{DataError, Database};

/// The most messages in one group, so that a flood still sees results.
const GROUP: usize = 512;
/// The thread looks at the clock at least this often, since a computer may sleep.
const LONGEST_WAIT_MS: u64 = 60_000;

#[derive(Debug)]
pub(super) enum Message {
    Opened(Socket, mpsc::Sender<Notice>),
    Event(Event),
    Report(oneshot::Sender<Report>),
    Stop,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Report {
    #[serde(flatten)]
    pub(crate) census: Census,
    searches: Tally,
}

pub(super) struct Keeper {
    build: Option<String>,
    limits: Limits,
    hall: Hall,
    database: Database,
    pool: Pool,
    sockets: HashMap<Socket, mpsc::Sender<Notice>>,
    /// A reading of the system's clock, in milliseconds since 1970, and when it was made.
    clock: (u64, Instant),
}

impl Keeper {
    pub(super) fn open(
        folder: &Path,
        build: Option<String>,
        limits: Limits,
        inbox: &Sender<Message>,
    ) -> Result<Keeper, DataError> {
        let inbox = inbox.clone();
        let mut keeper = Keeper {
            database: Database::open(folder)?,
            hall: Hall::new(None, limits, random),
            pool: Pool::start(Arc::new(move |event| _ = inbox.send(Message::Event(event))))?,
            sockets: HashMap::new(),
            clock: (0, Instant::now()),
            build,
            limits,
        };
        keeper.load().map(|()| keeper)
    }

    fn load(&mut self) -> Result<(), DataError> {
        let now = self.read_clock();
        let mut hall = Hall::new(self.build.clone(), self.limits, random);
        self.database.each_room(|room| {
            if let Err(error) = hall.restore(now, &room) {
                tracing::error!(table = room.id, %error, "cannot resume a table");
            }
        })?;
        tracing::info!(tables = hall.census().tables, "ready for friends");
        self.hall = hall;
        Ok(())
    }

    /// A bug must not end every match: all that was acknowledged is stored, so start again from that.
    pub(super) fn run(mut self, messages: &Receiver<Message>) {
        while catch_unwind(AssertUnwindSafe(|| self.serve(messages))).is_err() {
            tracing::error!("the tables' thread panicked; resuming from the database");
            self.sockets.clear();
            thread::sleep(Duration::from_secs(1));
            if let Err(error) = self.load() {
                return tracing::error!(%error, "cannot resume");
            }
        }
        for socket in self.sockets.values() {
            _ = socket.try_send(Notice::Dismissed(Dismissal::Stopping));
        }
    }

    fn serve(&mut self, messages: &Receiver<Message>) {
        let mut stopping = false;
        while !stopping {
            let wake = self.hall.next_wake().unwrap_or(u64::MAX);
            let wait = wake.saturating_sub(self.read_clock()).min(LONGEST_WAIT_MS);
            let first = messages.recv_timeout(Duration::from_millis(wait)).ok();
            let now = self.read_clock();
            for message in first.into_iter().chain(messages.try_iter()).take(GROUP) {
                match message {
                    Message::Opened(socket, sender) => _ = self.sockets.insert(socket, sender),
                    Message::Event(event) => self.handle(now, event),
                    Message::Report(sender) => {
                        let searches = self.pool.tally();
                        _ = sender.send(Report { census: self.hall.census(), searches });
                    }
                    Message::Stop => stopping = true,
                }
            }
            self.flush(now);
        }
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
        match self.hall.flush(now, &mut self.database, &mut outputs) {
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
        if self.sockets.get(&socket).is_some_and(|to| to.try_send(notice).is_err()) || last {
            self.sockets.remove(&socket);
        }
    }

    /// It follows the system's clock forward, and ticks on by itself if that is set back.
    fn read_clock(&mut self) -> u64 {
        let system = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
        let steady = self.clock.0 + self.clock.1.elapsed().as_millis() as u64;
        if system > steady {
            self.clock = (system, Instant::now());
        }
        system.max(steady)
    }
}

fn random() -> [u8; 32] {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).expect("the operating system gives randomness");
    bytes
}
