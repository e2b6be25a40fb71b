//! Friends' tables, as the sockets see them.

mod bots;
mod database;
mod keeper;

use std::net::IpAddr;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use spades_room::{Event, Limits, Notice, Request, Socket};
use tokio::sync::oneshot;
use tokio::time::{Instant, sleep, timeout};

pub use self::database::DataError;
pub(crate) use self::keeper::Report;
use self::keeper::{Keeper, Message};

/// A socket this many notices behind is dropped. Its page reconnects, and is sent all afresh.
const BACKLOG: usize = 256;
const REPORT_TIME: Duration = Duration::from_secs(2);
/// How long the sockets get to say that the server is stopping.
const FAREWELL_TIME: Duration = Duration::from_millis(200);

/// Every friends' table, kept by a thread of its own.
#[derive(Debug)]
pub struct Tables {
    desk: Desk,
    keeper: JoinHandle<()>,
}

impl Tables {
    /// Takes up the tables stored in `folder`. With a `build`, no page of another is let in.
    pub fn open(folder: &Path, build: Option<String>, limits: Limits) -> Result<Tables, DataError> {
        let (inbox, messages) = mpsc::channel();
        let keeper = Keeper::open(folder, build, limits, &inbox)?;
        let keeper =
            thread::Builder::new().name("tables".into()).spawn(move || keeper.run(&messages))?;
        Ok(Tables { desk: Desk { inbox, sockets: Arc::default() }, keeper })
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
}

impl Desk {
    pub(crate) fn connect(&self, address: IpAddr) -> Line {
        let socket = Socket(self.sockets.fetch_add(1, Ordering::Relaxed));
        let (sender, notices) = tokio::sync::mpsc::channel(BACKLOG);
        self.post(Message::Opened(socket, sender));
        Line { desk: self.clone(), socket, address, notices, heard: Instant::now() }
    }

    /// `None` if the tables' thread does not answer.
    pub(crate) async fn report(&self) -> Option<Report> {
        let (sender, report) = oneshot::channel();
        self.post(Message::Report(sender));
        timeout(REPORT_TIME, report).await.ok()?.ok()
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
