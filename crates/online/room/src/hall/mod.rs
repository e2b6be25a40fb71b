//! Every room of a server, and the sockets that lead to them.

mod door;
mod events;
mod flush;
mod players;
mod queue;
mod sharing;

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;

use serde::Serialize;
use spades_rules::Action;
use spades_table::Task;

use self::flush::Commit;
use self::queue::Queue;
use self::sharing::Role;
use crate::room::{Random, Room};
use crate::{
    Batch, Dismissal, Entry, Limits, MemberId, Notice, Objection, PlayerId, Profile, Request,
    RestoreError, RoomId, StoredRoom, Token, Write,
};

/// Names a connection. The host never uses one twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Socket(pub u64);

#[derive(Clone, Debug)]
pub enum Event {
    Request {
        socket: Socket,
        address: IpAddr,
        request: Request,
    },
    /// `silent_ms` is how long before closing it was last heard from.
    Closed {
        socket: Socket,
        silent_ms: u64,
    },
    Thought {
        job: Job,
        action: Action,
    },
}

/// What the host must do, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    /// After a [`Notice::Dismissed`], close the socket.
    Send(Socket, Notice),
    Think(Job),
}

/// A bot's decision, to be answered by an [`Event::Thought`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Job {
    pub room: RoomId,
    pub task: Box<Task>,
    /// The action is due now. Answer at once with a bot that needs no time, so that no delay shows
    /// which decisions were hard. The first answer to a task is the one played.
    pub hurry: bool,
    /// Other tables have the same deals, so take all the time that the usual answer needs.
    pub exact: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Census {
    pub tables: usize,
    pub sockets: usize,
    pub stalled: bool,
}

pub struct Hall {
    build: Option<String>,
    limits: Limits,
    public_play: bool,
    role: Role,
    random: Box<Random>,
    rooms: BTreeMap<RoomId, Slot>,
    next_room: RoomId,
    by_link_hash: BTreeMap<Token, RoomId>,
    by_address: BTreeMap<IpAddr, BTreeSet<RoomId>>,
    by_player: BTreeSet<(PlayerId, RoomId)>,
    /// The casual matches that take arrivals.
    vacant: BTreeSet<RoomId>,
    /// Who is on each socket that has not greeted yet.
    identified: BTreeMap<Socket, Profile>,
    /// Leavers' waits, which a profile read a moment earlier would lack.
    waits: BTreeMap<PlayerId, u64>,
    queue: Queue,
    lines: BTreeMap<Socket, Line>,
    alarms: BTreeSet<(u64, RoomId)>,
    /// The rooms with something to store or send.
    stirred: BTreeSet<RoomId>,
    /// The room that is being changed, to blame for a panic.
    working_on: Option<RoomId>,
    /// For the next commit.
    batch: Batch,
    /// These wait for the next commit.
    held: Vec<Output>,
    /// These tell of no change, and so go out even if a commit fails.
    prompt: Vec<Output>,
    /// The one that is being made, or has failed.
    commit: Option<Commit>,
    /// While the store is failing: when to try it again.
    retry_at: Option<u64>,
}

struct Slot {
    room: Room,
    sockets: Vec<Socket>,
    alarm: u64,
    maker: Option<IpAddr>,
    /// As `by_player` has them, and the edition of the lobby that they are from.
    players: (Vec<PlayerId>, u64),
    /// As the other halls were last told.
    entry: Option<Entry>,
}

/// A socket that has been let in, and what it has carried.
struct Line {
    room: RoomId,
    member: MemberId,
    /// For the page to come back by, and whether it has been sent.
    link: (Token, bool),
    updates: u64,
    lobby_edition: u64,
    lobby_number: u64,
    match_id: String,
    rows: usize,
    /// It is sent everything again at the next flush.
    lost: bool,
}

impl Hall {
    /// With a `build`, no page of another is let in. `random` must draw on the operating system.
    pub fn new(
        build: Option<String>,
        limits: Limits,
        random: impl FnMut() -> [u8; 32] + Send + 'static,
    ) -> Hall {
        Hall {
            build,
            limits,
            public_play: false,
            role: Role::Alone,
            random: Box::new(random),
            rooms: BTreeMap::new(),
            next_room: 1,
            by_link_hash: BTreeMap::new(),
            by_address: BTreeMap::new(),
            by_player: BTreeSet::new(),
            vacant: BTreeSet::new(),
            identified: BTreeMap::new(),
            waits: BTreeMap::new(),
            queue: Queue::default(),
            lines: BTreeMap::new(),
            alarms: BTreeSet::new(),
            stirred: BTreeSet::new(),
            working_on: None,
            batch: Batch::default(),
            held: Vec::new(),
            prompt: Vec::new(),
            commit: None,
            retry_at: None,
        }
    }

    /// Opens Quick play and listed tables. Call it before restoring any room.
    #[must_use]
    pub fn with_public_play(self, public_play: bool) -> Hall {
        Hall { public_play, ..self }
    }

    /// Takes up a stored room. One that cannot be read is left as it is stored.
    pub fn restore(&mut self, now: u64, stored: &StoredRoom) -> Result<(), RestoreError> {
        self.set_aside(stored.id);
        let mut room = Room::restore(now, stored)?;
        if !self.public_play {
            room.list(false);
        }
        self.add(stored.id, room, None);
        self.settle(now, stored.id);
        Ok(())
    }

    /// Keeps new rooms from taking the id of a stored one.
    pub fn set_aside(&mut self, id: RoomId) {
        self.next_room = self.next_room.max(id.saturating_add(1));
    }

    /// Call it after catching a panic from any other method. It closes the room at fault, and leaves
    /// it as it is stored. `None` if no one room was, and then the hall cannot be trusted.
    pub fn close_faulty_room(&mut self) -> Option<RoomId> {
        let id = self.working_on.take()?;
        self.unload(id, &Dismissal::Fault);
        Some(id)
    }

    /// `now` is in milliseconds since 1970, and does not go back. Nothing is stored or sent until
    /// the next [`flush`](Hall::flush), so one commit serves any number of events.
    pub fn handle(&mut self, now: u64, event: Event) {
        let room = match event {
            Event::Request { socket, address, request } => {
                self.request(now, socket, address, request)
            }
            Event::Closed { socket, silent_ms } => {
                self.hang_up(now, socket, now.saturating_sub(silent_ms))
            }
            Event::Thought { .. } if self.is_stalled() => None,
            Event::Thought { job, action } => self.rooms.get_mut(&job.room).map(|slot| {
                self.working_on = Some(job.room);
                slot.room.thought(now, &job.task, action);
                job.room
            }),
        };
        if let Some(room) = room {
            self.settle(now, room);
        }
        self.working_on = None;
    }

    /// When to flush, if no event comes sooner.
    pub fn next_wake(&self) -> Option<u64> {
        match &self.commit {
            Some(commit) if commit.is_under_way => None,
            Some(_) => self.retry_at,
            None if !self.stirred.is_empty() || !self.held.is_empty() => Some(0),
            None => self
                .alarms
                .first()
                .map(|&(at, _)| at)
                .into_iter()
                .chain(self.queue.next_pass())
                .min(),
        }
    }

    pub fn census(&self) -> Census {
        let sockets = self.lines.len() + self.queue.len();
        Census { tables: self.rooms.len(), sockets, stalled: self.is_stalled() }
    }

    fn is_stalled(&self) -> bool {
        self.retry_at.is_some()
    }

    /// The room that was affected, if one was.
    fn request(
        &mut self,
        now: u64,
        socket: Socket,
        address: IpAddr,
        request: Request,
    ) -> Option<RoomId> {
        let stalled = self.is_stalled();
        if self.queue.holds(socket) {
            let notice = if stalled {
                Some(Notice::Stalled)
            } else {
                self.queue.request(now, socket, &request)
            };
            self.prompt.extend(notice.map(|notice| Output::Send(socket, notice)));
            return None;
        }
        let Some(line) = self.lines.get_mut(&socket) else {
            let entered = match request {
                _ if stalled => Err(Dismissal::Stalled),
                Request::Hello(greeting) => self.enter(now, socket, address, *greeting),
                _ => Err(Dismissal::Unreadable("the first must be a greeting".into())),
            };
            let refuse = |why| self.prompt.push(Output::Send(socket, Notice::Dismissed(why)));
            return entered.map_err(refuse).ok().flatten();
        };
        match request {
            _ if stalled => self.prompt.push(Output::Send(socket, Notice::Stalled)),
            Request::Ping { shown } if shown == line.updates => {
                self.prompt.push(Output::Send(socket, Notice::Pong));
            }
            Request::Ping { .. } => {
                line.lost = true;
                return Some(line.room);
            }
            Request::List(true) if !self.public_play => {
                self.held.push(Output::Send(socket, Notice::Refused(Objection::CannotList)));
            }
            request => {
                self.working_on = Some(line.room);
                let room = &mut self.rooms.get_mut(&line.room)?.room;
                if let Err(objection) = room.request(now, line.member, request, &mut *self.random) {
                    self.held.push(Output::Send(socket, Notice::Refused(objection)));
                }
                return Some(line.room);
            }
        }
        None
    }

    fn add(&mut self, id: RoomId, room: Room, maker: Option<IpAddr>) {
        self.by_link_hash.extend(room.link_hashes().map(|hash| (hash, id)));
        if let Some(maker) = maker {
            self.by_address.entry(maker).or_default().insert(id);
        }
        self.rooms.insert(
            id,
            Slot {
                room,
                sockets: Vec::new(),
                alarm: 0,
                maker,
                players: (Vec::new(), 0),
                entry: None,
            },
        );
    }

    fn add_new(&mut self, room: Room, maker: Option<IpAddr>) -> RoomId {
        // Only a damaged store can have pushed the count this far.
        while self.next_room == RoomId::MAX || self.rooms.contains_key(&self.next_room) {
            self.next_room = self.next_room.checked_add(1).unwrap_or(RoomId::MAX / 2);
        }
        let id = self.next_room;
        self.add(id, room, maker);
        self.next_room += 1;
        id
    }

    /// Lets a room catch up with the time and its last change, and sets its alarm.
    fn settle(&mut self, now: u64, id: RoomId) {
        let Some(slot) = self.rooms.get_mut(&id) else { return };
        self.stirred.insert(id);
        if self.retry_at.is_some() {
            return;
        }
        self.working_on = Some(id);
        slot.room.settle(now, &self.limits, &mut *self.random);
        if let Some((task, hurry)) = slot.room.take_task(now) {
            let exact = slot.room.has_same_deals();
            self.held.push(Output::Think(Job { room: id, task, hurry, exact }));
        }
        self.alarms.remove(&(slot.alarm, id));
        // Later than now, so that one flush rings each alarm once.
        slot.alarm = slot.room.next_wake(now, &self.limits).max(now + 1);
        self.alarms.insert((slot.alarm, id));
        let spent = slot.room.is_spent(now, &self.limits);
        self.index(id);
        self.post_mail(id);
        if spent {
            self.delete(id);
        }
        self.working_on = None;
    }

    fn delete(&mut self, id: RoomId) {
        if let Some(mut room) = self.unload(id, &Dismissal::Closed) {
            room.take_lasting(&mut self.batch);
            self.batch.writes.push(Write::Delete { room: id });
        }
    }

    fn unload(&mut self, id: RoomId, why: &Dismissal) -> Option<Room> {
        let slot = self.rooms.remove(&id)?;
        slot.room.link_hashes().for_each(|hash| _ = self.by_link_hash.remove(&hash));
        slot.players.0.iter().for_each(|&player| _ = self.by_player.remove(&(player, id)));
        self.vacant.remove(&id);
        self.alarms.remove(&(slot.alarm, id));
        if let Some(maker) = slot.maker
            && let Some(made) = self.by_address.get_mut(&maker)
            && made.remove(&id)
            && made.is_empty()
        {
            self.by_address.remove(&maker);
        }
        for socket in slot.sockets {
            self.dismiss(socket, why.clone());
        }
        Some(slot.room)
    }
}
