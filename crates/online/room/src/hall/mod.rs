//! Every room of a server, and the sockets that lead to them.

mod door;
mod flush;

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;

use serde::Serialize;
use spades_rules::Action;
use spades_table::Task;

use crate::room::{Random, Room};
use crate::{
    Dismissal, Limits, MemberId, Notice, Request, RestoreError, RoomId, StoredRoom, Token,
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
    random: Box<Random>,
    rooms: BTreeMap<RoomId, Slot>,
    next_room: RoomId,
    by_link_hash: BTreeMap<Token, RoomId>,
    by_address: BTreeMap<IpAddr, BTreeSet<RoomId>>,
    lines: BTreeMap<Socket, Line>,
    alarms: BTreeSet<(u64, RoomId)>,
    /// The rooms with something to store or send.
    stirred: BTreeSet<RoomId>,
    deleted: Vec<RoomId>,
    /// These wait for the next commit.
    held: Vec<Output>,
    /// These tell of no change, and so go out even if a commit fails.
    prompt: Vec<Output>,
    /// While the store is failing: when to try it again.
    retry_at: Option<u64>,
}

struct Slot {
    room: Room,
    sockets: Vec<Socket>,
    alarm: u64,
    maker: Option<IpAddr>,
}

/// A socket that has been let in, and what it has carried.
struct Line {
    room: RoomId,
    member: MemberId,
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
            random: Box::new(random),
            rooms: BTreeMap::new(),
            next_room: 1,
            by_link_hash: BTreeMap::new(),
            by_address: BTreeMap::new(),
            lines: BTreeMap::new(),
            alarms: BTreeSet::new(),
            stirred: BTreeSet::new(),
            deleted: Vec::new(),
            held: Vec::new(),
            prompt: Vec::new(),
            retry_at: None,
        }
    }

    /// Takes up a stored room, before any event. One that cannot be read is left as it is stored.
    pub fn restore(&mut self, now: u64, stored: &StoredRoom) -> Result<(), RestoreError> {
        self.next_room = self.next_room.max(stored.id + 1);
        self.add(stored.id, Room::restore(now, stored)?, None);
        self.settle(now, stored.id);
        Ok(())
    }

    /// `now` is in milliseconds since 1970, and does not go back. Nothing is stored or sent until
    /// the next [`flush`](Hall::flush), so one commit serves any number of events.
    pub fn handle(&mut self, now: u64, event: Event) {
        let room = match event {
            Event::Request { socket, address, request } => {
                self.request(now, socket, address, request)
            }
            Event::Closed { socket, silent_ms } => {
                self.hang_up(socket, now.saturating_sub(silent_ms))
            }
            Event::Thought { .. } if self.is_stalled() => None,
            Event::Thought { job, action } => self.rooms.get_mut(&job.room).map(|slot| {
                slot.room.thought(now, &job.task, action);
                job.room
            }),
        };
        if let Some(room) = room {
            self.settle(now, room);
        }
    }

    /// When to flush, if no event comes sooner.
    pub fn next_wake(&self) -> Option<u64> {
        self.retry_at.or(self.alarms.first().map(|&(at, _)| at))
    }

    pub fn census(&self) -> Census {
        Census { tables: self.rooms.len(), sockets: self.lines.len(), stalled: self.is_stalled() }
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
        let Some(line) = self.lines.get_mut(&socket) else {
            let entered = match request {
                _ if stalled => Err(Dismissal::Stalled),
                Request::Hello(greeting) => self.enter(now, socket, address, *greeting),
                _ => Err(Dismissal::Unreadable("the first must be a greeting".into())),
            };
            let refuse = |why| self.prompt.push(Output::Send(socket, Notice::Dismissed(why)));
            return entered.map_err(refuse).ok();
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
            request => {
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
        self.by_link_hash.insert(room.link_hash(), id);
        if let Some(maker) = maker {
            self.by_address.entry(maker).or_default().insert(id);
        }
        self.rooms.insert(id, Slot { room, sockets: Vec::new(), alarm: 0, maker });
    }

    /// Lets a room catch up with the time and its last change, and sets its alarm.
    fn settle(&mut self, now: u64, id: RoomId) {
        let Some(slot) = self.rooms.get_mut(&id) else { return };
        self.stirred.insert(id);
        if self.retry_at.is_some() {
            return;
        }
        slot.room.settle(now, &mut *self.random);
        if let Some((task, hurry)) = slot.room.take_task(now) {
            self.held.push(Output::Think(Job { room: id, task, hurry }));
        }
        self.alarms.remove(&(slot.alarm, id));
        // Later than now, so that one flush rings each alarm once.
        slot.alarm = slot.room.next_wake(&self.limits).max(now + 1);
        self.alarms.insert((slot.alarm, id));
        let spent = slot.room.is_spent(now, &self.limits);
        self.post_mail(id);
        if spent {
            self.delete(id);
        }
    }

    fn delete(&mut self, id: RoomId) {
        let Some(slot) = self.rooms.remove(&id) else { return };
        self.by_link_hash.remove(&slot.room.link_hash());
        self.alarms.remove(&(slot.alarm, id));
        if let Some(maker) = slot.maker
            && let Some(made) = self.by_address.get_mut(&maker)
            && made.remove(&id)
            && made.is_empty()
        {
            self.by_address.remove(&maker);
        }
        for socket in slot.sockets {
            self.dismiss(socket, Dismissal::Closed);
        }
        self.deleted.push(id);
    }
}
