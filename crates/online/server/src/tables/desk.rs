//! The tables, as the routes see them.

use std::net::IpAddr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock, mpsc};
use std::time::Duration;

use spades_room::{
    Dismissal, Event, Hall, Listing, Notice, Overview, PlayerId, Request, Socket, Token,
};
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::message::{Message, Report};
use crate::connected::Connected;
use crate::database::{Connection, Error, Registry, Result, take_turn, transact_apart};
use crate::events::Watchers;
use crate::metrics::Metrics;
use crate::peers::news::{self, News};
use crate::peers::{Peers, directory, lease};
use crate::players::{self, devices};
use crate::system_time;

/// A socket this many notices behind is dropped. Its page reconnects, and is sent all afresh.
const BACKLOG: usize = 256;
const REPORT_TIME: Duration = Duration::from_secs(2);

/// The way in to the tables.
#[derive(Clone, Debug)]
pub(crate) struct Desk {
    inbox: mpsc::Sender<Message>,
    sockets: Arc<AtomicU64>,
    pub(super) registry: Arc<OnceLock<Registry>>,
    pub(crate) watchers: Arc<Watchers>,
    pub(crate) metrics: Arc<Metrics>,
    /// `None` with SQLite, where this process has every table.
    pub(crate) peers: Option<Arc<Peers>>,
    pub(crate) public_play: bool,
}

impl Desk {
    pub(super) fn new(
        inbox: mpsc::Sender<Message>,
        peers: Option<Arc<Peers>>,
        public_play: bool,
    ) -> Desk {
        let (sockets, registry, watchers, metrics) = Default::default();
        Desk { inbox, sockets, registry, watchers, metrics, peers, public_play }
    }

    /// `None` until the database has been opened.
    pub(crate) fn registry(&self) -> Option<&Registry> {
        self.registry.get()
    }

    /// To this process's own hall, as the player whose cookie is `token`.
    pub(crate) async fn connect(
        &self,
        address: IpAddr,
        token: Option<Token>,
    ) -> Result<Line, Dismissal> {
        let find = move |db: &mut Connection| match devices::owner(db, token)? {
            Some(owner) => Ok(Some(owner).zip(players::profile(db, system_time(), owner.player)?)),
            None => Result::<_>::Ok(None),
        };
        let player = match self.registry().filter(|_| token.is_some()) {
            Some(registry) => registry.with(find).await.or(Err(Dismissal::Stalled))?,
            None => None,
        };
        let socket = Socket(self.sockets.fetch_add(1, Ordering::Relaxed));
        let (sender, notices) = tokio::sync::mpsc::channel(BACKLOG);
        self.post(Message::Opened(socket, sender, player.map(Box::new)));
        Ok(Line { desk: self.clone(), socket, address, notices, silent: Duration::ZERO })
    }

    /// Has the tables' thread look for changed players now, and not within the second.
    pub(crate) fn catch_up(&self) {
        self.post(Message::CatchUp);
    }

    /// A transaction that lists its news, which every process hears once it is committed.
    pub(crate) fn change<T, E: From<Error>>(
        &self,
        db: &mut Connection,
        work: impl FnOnce(&Connection, &mut Vec<News>) -> Result<T, E>,
    ) -> Result<T, E> {
        self.change_apart(db, |db, news| {
            take_turn(db)?;
            work(db, news)
        })
    }

    /// The same, of one that need not wait its turn.
    pub(super) fn change_apart<T, E: From<Error>>(
        &self,
        db: &mut Connection,
        work: impl FnOnce(&Connection, &mut Vec<News>) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut news = Vec::new();
        let done = transact_apart(db, |db| {
            let done = work(db, &mut news)?;
            self.peers.as_ref().map_or(Ok(()), |peers| news::send(db, peers, &news))?;
            Ok::<_, E>(done)
        })?;
        news.into_iter().for_each(|news| self.hear(news));
        Ok(done)
    }

    pub(super) fn hear(&self, news: News) {
        match news {
            News::Page(subject) => self.watchers.wake(subject),
            News::Fixtures(event) => self.post(Message::Arrange(event)),
            News::Wait(player, until) => self.post(Message::Wait(player, until)),
            News::Missed => {
                self.watchers.wake_all();
                self.post(Message::ArrangeAll);
            }
        }
    }

    /// Of the whole site, as is the next.
    pub(crate) async fn overview(&self) -> Option<Overview> {
        match self.peers {
            Some(_) => self.registry()?.with(|db| lease::overview(db)).await.ok(),
            None => self.look(Hall::overview).await,
        }
    }

    pub(crate) async fn tables_of(&self, player: PlayerId) -> Option<Vec<Listing>> {
        match self.peers {
            Some(_) => self.registry()?.with(move |db| directory::tables_of(db, player)).await.ok(),
            None => self.look(move |hall| hall.tables_of(player)).await,
        }
    }

    /// `None` if the tables' thread does not answer.
    pub(crate) async fn look<T: Send + 'static>(
        &self,
        look: impl FnOnce(&Hall) -> T + Send + 'static,
    ) -> Option<T> {
        self.ask(|hall, _| look(hall)).await
    }

    pub(crate) async fn report(&self) -> Option<Report> {
        self.ask(|_, report| report).await
    }

    async fn ask<T: Send + 'static>(
        &self,
        ask: impl FnOnce(&Hall, Report) -> T + Send + 'static,
    ) -> Option<T> {
        let (sender, answer) = oneshot::channel();
        self.post(Message::Ask(Box::new(move |hall, report| _ = sender.send(ask(hall, report)))));
        timeout(REPORT_TIME, answer).await.ok()?.ok()
    }

    /// After a stop there is nobody to tell, and every line closes.
    pub(super) fn post(&self, message: Message) {
        _ = self.inbox.send(message);
    }
}

/// One socket's connection to the tables. Dropping it hangs up.
pub(crate) struct Line {
    desk: Desk,
    socket: Socket,
    address: IpAddr,
    notices: tokio::sync::mpsc::Receiver<Notice>,
    silent: Duration,
}

impl Line {
    /// `None` once the hall has dropped it.
    pub(crate) async fn notice(&mut self) -> Option<Notice> {
        self.notices.recv().await
    }
}

impl Connected for Line {
    fn send(&mut self, request: Request) {
        let Line { socket, address, .. } = *self;
        self.desk.post(Message::Event(Event::Request { socket, address, request }));
    }

    async fn receive(&mut self) -> Result<String, Dismissal> {
        match self.notice().await.ok_or(Dismissal::Stopping)? {
            Notice::Dismissed(why) => Err(why),
            notice => Ok(notice.write()),
        }
    }

    async fn hang_up(mut self, silent: Duration) {
        self.silent = silent;
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        let silent_ms = self.silent.as_millis() as u64;
        self.desk.post(Message::Event(Event::Closed { socket: self.socket, silent_ms }));
    }
}
