//! The thread that owns the hall. It takes all the messages that are waiting, commits their changes
//! as one group, and sends the results; so the busier it is, the larger the groups.

use std::collections::{BTreeSet, HashMap};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::thread;
use std::time::Duration;

use spades_room::{Dismissal, Event, Hall, Limits, Notice, Output, Request, RoomId, Socket, Token};
use tokio::sync::mpsc;

use super::bots::Pool;
use super::clock::Clock;
use super::desk::Desk;
use super::message::{Message, Report};
use super::owned::Owned;
use super::store::HallStore;
use crate::database::rooms::{self, Found};
use crate::database::{DataError, Database, Error, Location, Registry, Result, failed, schema};
use crate::peers::lease::Lease;
use crate::players::devices::Owner;
use crate::{events, players, random};

/// The most messages in one group, so that a flood still sees results.
const GROUP: usize = 512;
/// How often it renews any lease, and looks for changed players, and at the clock, since a computer
/// may sleep.
const LOOK_MS: u64 = 1000;
/// How often it deletes the events, clubs and pads whose time is up.
const TIDY_MS: u64 = 60 * 60 * 1000;
/// How often a database that cannot be opened is tried again.
const RETRY: Duration = Duration::from_secs(1);

pub(super) struct Setup {
    pub(super) location: Location,
    pub(super) build: Option<String>,
    pub(super) limits: Limits,
    pub(super) desk: Desk,
}

pub(super) struct Keeper {
    pub(super) hall: Hall,
    pub(super) database: Database,
    pub(super) desk: Desk,
    /// `None` with SQLite, where it has every room.
    pub(super) owned: Option<Owned>,
    pool: Pool,
    pub(super) sockets: HashMap<Socket, (mpsc::Sender<Notice>, Option<Owner>)>,
    clock: Clock,
    /// The latest change to a player that the hall has heard of.
    pub(super) revision: i64,
    /// The events whose tables have yet to be told how to stand.
    pub(super) unarranged: BTreeSet<Token>,
    look_at: u64,
    pub(super) renew_at: u64,
    tidy_at: u64,
    ending: Option<Ending>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Stop,
    LeaseEnded,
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
    pub(super) fn open(
        Setup { location, build, limits, desk }: &Setup,
    ) -> Result<Keeper, DataError> {
        let mut database = Database::open(location)?;
        let edition = schema::edition(build.as_deref());
        let lease =
            desk.peers.as_ref().map(|peers| Lease::take(&mut database.connection, peers, &edition));
        let inbox = desk.clone();
        let mut keeper = Keeper {
            hall: Hall::new(build.clone(), *limits, random).with_public_play(desk.public_play),
            owned: lease.transpose().map_err(failed)?.map(Owned::new),
            revision: players::revision(&database.connection).map_err(failed)?,
            database,
            desk: desk.clone(),
            pool: Pool::start(Arc::new(move |event| inbox.post(Message::Event(event))))?,
            sockets: HashMap::new(),
            clock: Clock::new(),
            unarranged: BTreeSet::new(),
            look_at: 0,
            renew_at: 0,
            tidy_at: 0,
            ending: None,
        };
        let now = keeper.clock.read();
        if let Err(error) = keeper.get_ready(now, location) {
            keeper.give_up_lease();
            return Err(failed(error));
        }
        tracing::info!(tables = keeper.hall.census().tables, "ready for friends");
        Ok(keeper)
    }

    fn get_ready(&mut self, now: u64, location: &Location) -> Result<()> {
        match self.owned {
            Some(_) => self.renew(now)?,
            None => self.take_up_all(now)?,
        }
        if self.desk.registry().is_none() {
            _ = self.desk.registry.set(Registry::open(location)?);
        }
        Ok(())
    }

    fn take_up_all(&mut self, now: u64) -> Result<()> {
        for key in rooms::keys(&self.database.connection)? {
            match RoomId::try_from(key) {
                Ok(id) => {
                    self.take_up(now, key, id, rooms::read(&self.database.connection, key, id)?)?
                }
                Err(error) => tracing::error!(%error, "a table is set aside"),
            }
        }
        // The server may have stopped between storing an event and telling its tables.
        self.unarranged.extend(events::store::on_screens(&self.database.connection)?);
        self.arrange(now)
    }

    /// Its players and its event may have changed while no hall had it. Call `arrange` next.
    pub(super) fn take_up(
        &mut self,
        now: u64,
        table: rooms::RoomKey,
        id: RoomId,
        room: Found,
    ) -> Result<()> {
        self.hall.set_aside(id);
        let restore = || self.hall.restore(now, &room?).map_err(|it| it.to_string());
        if let Err(error) =
            catch_unwind(AssertUnwindSafe(restore)).unwrap_or(Err("it caused a panic".into()))
        {
            self.hall.close_faulty_room();
            tracing::error!(table, error, "a table is set aside");
        }
        self.unarranged.extend(self.hall.event_of(id));
        self.follow_players_at(now, id)
    }

    fn report(&self) -> Report {
        let mut census = self.hall.census();
        census.stalled |= self.owned.as_ref().is_some_and(|owned| owned.is_cut_off);
        Report { census, searches: self.pool.tally() }
    }

    /// `false` once its lease has ended, or after a panic that no one table is to blame for.
    fn run(mut self, messages: &Receiver<Message>) -> bool {
        while catch_unwind(AssertUnwindSafe(|| self.serve(messages))).is_err() {
            let Some(table) = self.hall.close_faulty_room() else {
                tracing::error!("the tables' thread panicked; resuming from the database");
                return self.ending == Some(Ending::Stop);
            };
            let table = self.owned.as_ref().map_or(Some(table.into()), |owned| owned.key_of(table));
            tracing::error!(table, "a table panicked, and is set aside");
        }
        self.give_up_lease();
        for (socket, _) in self.sockets.values() {
            _ = socket.try_send(Notice::Dismissed(Dismissal::Stopping));
        }
        self.ending == Some(Ending::Stop)
    }

    fn serve(&mut self, messages: &Receiver<Message>) {
        while self.ending.is_none() {
            let wake =
                self.hall.next_wake().unwrap_or(u64::MAX).min(self.look_at).min(self.renew_at);
            let wait = wake.saturating_sub(self.clock.read());
            let first = messages.recv_timeout(Duration::from_millis(wait)).ok();
            let now = self.clock.read();
            for message in first.into_iter().chain(messages.try_iter()).take(GROUP) {
                self.take(now, message);
            }
            if self.renew_at <= now {
                self.renew_at = now + LOOK_MS;
                let renewed = self.renew(now);
                self.mind_lease(&renewed);
            }
            if self.look_at <= now {
                self.look_at = now + LOOK_MS;
                // What cannot be read now is found by a later look.
                _ = self.follow_players(now).and_then(|()| self.arrange(now));
            }
            if self.tidy_at <= now {
                self.tidy_at = now + TIDY_MS;
                _ = events::store::delete_expired(&self.database.connection, now);
            }
            self.flush(now);
        }
    }

    fn take(&mut self, now: u64, message: Message) {
        match message {
            Message::Opened(socket, sender, player) => {
                let (owner, profile) = player.map(|player| *player).unzip();
                self.sockets.insert(socket, (sender, owner));
                profile.into_iter().for_each(|profile| self.hall.identify(socket, profile));
            }
            Message::Event(event) => self.handle(now, event),
            Message::Ask(ask) => ask(&self.hall, self.report()),
            // One of several makes no event's tables, and so has only its own to tell.
            Message::Arrange(event)
                if self.owned.is_some() && !self.hall.events().contains(&event) => {}
            Message::Arrange(event) => {
                self.unarranged.insert(event);
                _ = self.arrange(now);
            }
            Message::ArrangeAll => {
                self.unarranged.extend(self.hall.events());
                _ = self.arrange(now);
            }
            Message::Wait(player, until) => self.hall.hear_wait(player, until),
            Message::CatchUp => self.look_at = now,
            Message::Stop => self.ending = Some(Ending::Stop),
        }
    }

    fn mind_lease(&mut self, result: &Result<()>) {
        if let (Err(error @ Error::LeaseEnded), None) = (result, self.ending) {
            tracing::error!(%error, "starting afresh");
            self.desk.metrics.leases_lost.inc();
            self.ending = Some(Ending::LeaseEnded);
        }
    }

    fn handle(&mut self, now: u64, event: Event) {
        match &event {
            Event::Closed { socket, .. } => _ = self.sockets.remove(socket),
            &Event::Request { socket, ref request, .. } => {
                let Some(&(_, owner)) = self.sockets.get(&socket) else { return };
                self.desk.metrics.requests.inc();
                if let Request::Hello(greeting) = request
                    && let Err(why) = self.open_door(now, &greeting.door, owner.map(|it| it.player))
                {
                    return self.send(socket, Notice::Dismissed(why));
                }
            }
            Event::Thought { .. } => {}
        }
        self.hall.handle(now, event);
    }

    fn flush(&mut self, now: u64) {
        let mut outputs = Vec::new();
        let was_stalled = self.hall.census().stalled;
        let (connection, owned) = (&mut self.database.connection, self.owned.as_mut());
        let mut store = HallStore { connection, owned, desk: &self.desk, now };
        let stored = self.hall.flush(now, &mut store, &mut outputs);
        match &stored {
            // Its pages are told to connect again, and not that play is paused.
            Err(Error::LeaseEnded) => return self.mind_lease(&stored),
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
    pub(super) fn send(&mut self, socket: Socket, notice: Notice) {
        let last = matches!(notice, Notice::Dismissed(_));
        if self.sockets.get(&socket).is_some_and(|(to, _)| to.try_send(notice).is_err()) || last {
            self.sockets.remove(&socket);
        }
    }
}
