//! A network that drops, repeats and delays messages, with a server that is killed, and a store
//! that answers late and fills up. Each run follows from its seed.

use std::collections::BTreeMap;
use std::sync::Arc;

use spades_room::*;
use spades_rules::{Action, Rng, Seat, View};
use spades_table::Decision;

use crate::world::*;

enum Packet {
    Up(Socket, Request),
    Down(Socket, Notice),
}

pub(crate) struct Storm {
    pub(crate) world: World,
    rng: Rng,
    /// Each with the time that it arrives.
    in_flight: Vec<(u64, Packet)>,
    /// Every view that the server has sent, and so acknowledged.
    pub(crate) sent: Vec<View>,
    /// At a friends' table.
    pub(crate) taps: BTreeMap<(Seat, Decision), Action>,
    /// The server is killed at one step in this many.
    kill_odds: u32,
    /// Handed out and not yet answered, with whether it is stored, once that is settled.
    commit: Option<(Arc<Batch>, Option<bool>)>,
}

impl Storm {
    pub(crate) fn new(world: World, seed: u64, kill_odds: u32) -> Storm {
        let (in_flight, sent, taps, commit) = Default::default();
        Storm { world, rng: Rng::new(seed), in_flight, sent, taps, kill_odds, commit }
    }

    /// Leaves a fresh server with a store that works.
    pub(crate) fn calm(&mut self) {
        self.world.store.full = false;
        self.world.restart();
    }

    pub(crate) fn one_in(&mut self, odds: u32) -> bool {
        self.rng.below(odds) == 0
    }

    fn launch(&mut self, packet: impl Fn() -> Packet) {
        let copies = [0, 2, 1, 1, 1, 1, 1, 1, 1, 1][self.rng.below(10) as usize];
        for _ in 0..copies {
            let longest = if self.one_in(10) { 8000 } else { 300 };
            self.in_flight.push((self.world.now + u64::from(self.rng.below(longest)), packet()));
        }
    }

    pub(crate) fn step(&mut self) {
        self.world.now += u64::from(self.rng.below(400));
        self.world.store.full =
            if self.world.store.full { !self.one_in(10) } else { self.one_in(200) };
        (0..self.world.pages.len()).for_each(|page| self.run_page(page));
        let now = self.world.now;
        self.in_flight.sort_by_key(|&(at, _)| at);
        let due = self.in_flight.partition_point(|&(at, _)| at <= now);
        for (_, packet) in self.in_flight.drain(..due).collect::<Vec<_>>() {
            match packet {
                Packet::Up(socket, request) => {
                    if self.world.pages.iter().any(|page| page.socket == Some(socket)) {
                        self.world
                            .hall
                            .handle(now, Event::Request { socket, address: ADDRESS, request });
                    }
                }
                // A real socket cannot put a later message before its greeting; this network can.
                Packet::Down(socket, Notice::Dismissed(Dismissal::Unreadable(_))) => {
                    let page = self.world.pages.iter().position(|page| page.socket == Some(socket));
                    page.into_iter().for_each(|page| self.cut(page));
                }
                Packet::Down(socket, notice) => self.world.deliver(socket, &notice),
            }
        }
        if self.one_in(self.kill_odds) {
            self.commit = None;
            self.world.restart();
        }
        let outputs = self.advance_commit();
        for (socket, notice) in self.world.answer_bots(outputs) {
            if let Notice::Update(update) = &notice {
                self.sent.extend(update.play.as_ref().map(|play| play.snapshot.view.clone()));
            }
            self.launch(|| Packet::Down(socket, notice.clone()));
        }
    }

    /// Each stage of a commit may wait for a later step, so that events and kills come between.
    fn advance_commit(&mut self) -> Vec<Output> {
        let (now, mut outputs) = (self.world.now, Vec::new());
        if let Some(batch) = self.world.hall.begin_commit(now, &mut outputs) {
            assert!(self.commit.replace((batch, None)).is_none());
        }
        let [writes, answers] = [(); 2].map(|()| !self.one_in(4));
        if let Some((batch, stored @ None)) = self.commit.as_mut().filter(|_| writes) {
            *stored = Some(self.world.store.commit_batch(batch).is_ok());
        }
        if let Some((_, Some(stored))) = self.commit.take_if(|it| answers && it.1.is_some()) {
            self.world.hall.end_commit(now, stored, &mut outputs);
        }
        outputs
    }

    pub(crate) fn cut(&mut self, page: usize) {
        if let Some(socket) = self.world.pages[page].socket.take() {
            self.world.pages[page].client.closed();
            self.world.hall.handle(self.world.now, Event::Closed { socket, silent_ms: 0 });
        }
    }

    fn run_page(&mut self, page: usize) {
        let now = self.world.now;
        let Some(socket) = self.world.pages[page].socket else {
            if self.world.dismissal(page).is_none() && self.one_in(3) {
                self.world.open_socket(page);
            }
            return;
        };
        if self.one_in(150) || !self.world.pages[page].client.tick(now) {
            return self.cut(page);
        }
        let client = &mut self.world.pages[page].client;
        if let Some(lobby) = client.lobby().filter(|lobby| lobby.is_host() && !lobby.started) {
            client.ask(Request::Start { commitment: lobby.commitment.clone() });
        }
        if self.world.is_awaited(page) && self.world.pages[page].client.pending_action().is_none() {
            let snapshot = &self.world.play(page).snapshot;
            match snapshot.view.legal.len() as u32 {
                _ if self.world.seen(page).mode.is_some() => self.world.tap(page),
                0 => self.world.tap(page),
                count => {
                    let action = snapshot.view.legal[self.rng.below(count) as usize];
                    let again = self.taps.insert((seat(page), snapshot.decision), action);
                    assert_eq!(again, None, "a page was asked to make one decision twice");
                    self.world.pages[page].client.act(now, action);
                }
            }
        }
        for request in self.world.pages[page].client.take_requests() {
            self.launch(|| Packet::Up(socket, request.clone()));
        }
    }
}
