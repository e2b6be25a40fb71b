//! The tables, as the routes see them.

mod bots;
mod keeper;
mod store;

use std::io;
use std::net::IpAddr;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use spades_room::{Event, Fixture, Hall, Limits, Notice, Profile, Request, Socket, Token};
use tokio::sync::oneshot;
use tokio::time::{Instant, sleep, timeout};

pub(crate) use self::keeper::Report;
use self::keeper::{Keeper, Message, Setup};
use crate::database::{DataError, Registry};
use crate::events::Watchers;
use crate::players::devices::Owner;

/// A socket this many notices behind is dropped. Its page reconnects, and is sent all afresh.
const BACKLOG: usize = 256;
const REPORT_TIME: Duration = Duration::from_secs(2);
/// How long the sockets get to say that the server is stopping.
const FAREWELL_TIME: Duration = Duration::from_millis(200);

/// Whom a server is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Audience {
    /// Tables are found only by their links.
    Friends,
    /// With Quick play, listed tables and ratings.
    Anyone,
}

/// Every table, kept by a thread of its own.
#[derive(Debug)]
pub struct Tables {
    desk: Desk,
    keeper: JoinHandle<()>,
}

impl Tables {
    /// Takes up the tables stored in `folder`. With a `build`, no page of another is let in.
    pub fn open(folder: &Path, build: Option<String>, limits: Limits) -> Result<Tables, DataError> {
        let (tables, failure) = Tables::start(folder, build, limits, Audience::Friends)?;
        let Some(failure) = failure else { return Ok(tables) };
        tables.desk.post(Message::Stop);
        Err(failure)
    }

    /// The same, but if the folder cannot be used it gives the reason and keeps trying.
    pub fn start(
        folder: &Path,
        build: Option<String>,
        limits: Limits,
        audience: Audience,
    ) -> io::Result<(Tables, Option<DataError>)> {
        let (inbox, messages) = mpsc::channel();
        let public_play = audience == Audience::Anyone;
        let desk = Desk {
            inbox,
            sockets: Arc::default(),
            registry: Arc::default(),
            watchers: Arc::default(),
            public_play,
        };
        let setup = Setup { folder: folder.into(), build, limits, desk: desk.clone() };
        let (keeper, failure) = match Keeper::open(&setup) {
            Ok(keeper) => (Some(keeper), None),
            Err(failure) => (None, Some(failure)),
        };
        let keep = move || keeper::keep(keeper, &setup, &messages);
        let keeper = thread::Builder::new().name("tables".into()).spawn(keep)?;
        Ok((Tables { desk, keeper }, failure))
    }

    pub(crate) fn desk(&self) -> Desk {
        self.desk.clone()
    }

    pub(crate) async fn close(self) {
        self.desk.post(Message::Stop);
        _ = tokio::task::spawn_blocking(|| self.keeper.join()).await;
        sleep(FAREWELL_TIME).await;
    }
}

/// The way in to the tables.
#[derive(Clone, Debug)]
pub(crate) struct Desk {
    inbox: mpsc::Sender<Message>,
    sockets: Arc<AtomicU64>,
    registry: Arc<OnceLock<Registry>>,
    pub(crate) watchers: Arc<Watchers>,
    pub(crate) public_play: bool,
}

impl Desk {
    /// `None` until the database has been opened.
    pub(crate) fn registry(&self) -> Option<&Registry> {
        self.registry.get()
    }

    pub(crate) fn connect(&self, address: IpAddr, player: Option<(Owner, Profile)>) -> Line {
        let socket = Socket(self.sockets.fetch_add(1, Ordering::Relaxed));
        let (sender, notices) = tokio::sync::mpsc::channel(BACKLOG);
        self.post(Message::Opened(socket, sender, player.map(Box::new)));
        Line { desk: self.clone(), socket, address, notices, heard: Instant::now() }
    }

    /// Has the tables' thread look for changed players now, and not within the second.
    pub(crate) fn catch_up(&self) {
        self.post(Message::CatchUp);
    }

    /// Takes every table of an event that is to play on screens now.
    pub(crate) fn arrange(&self, event: Token, fixtures: Vec<Fixture>) {
        self.post(Message::Arrange(event, fixtures));
    }

    /// `None` if the tables' thread does not answer.
    pub(crate) async fn look<T: Send + 'static>(
        &self,
        look: impl FnOnce(&Hall) -> T + Send + 'static,
    ) -> Option<T> {
        self.ask(|keeper| look(&keeper.hall)).await
    }

    pub(crate) async fn report(&self) -> Option<Report> {
        self.ask(Keeper::report).await
    }

    async fn ask<T: Send + 'static>(
        &self,
        ask: impl FnOnce(&Keeper) -> T + Send + 'static,
    ) -> Option<T> {
        let (sender, answer) = oneshot::channel();
        self.post(Message::Ask(Box::new(move |keeper| _ = sender.send(ask(keeper)))));
        timeout(REPORT_TIME, answer).await.ok()?.ok()
    }

    /// After a stop there is nobody to tell, and every line closes.
    fn post(&self, message: Message) {
        _ = self.inbox.send(message);
    }
}

/// One socket's connection to the tables. Dropping it hangs up.
pub(crate) struct Line {
    desk: Desk,
    socket: Socket,
    address: IpAddr,
    notices: tokio::sync::mpsc::Receiver<Notice>,
    /// When the other end last showed that it is there.
    pub(crate) heard: Instant,
}

impl Line {
    pub(crate) fn send(&self, request: Request) {
        let Line { socket, address, .. } = *self;
        self.desk.post(Message::Event(Event::Request { socket, address, request }));
    }

    pub(crate) async fn receive(&mut self) -> Option<Notice> {
        self.notices.recv().await
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        let silent_ms = self.heard.elapsed().as_millis() as u64;
        self.desk.post(Message::Event(Event::Closed { socket: self.socket, silent_ms }));
    }
}
