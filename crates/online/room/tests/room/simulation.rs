//! Whole matches over a network that drops, repeats and delays messages, with a server that
//! restarts and a disk that fills. Each run follows from its seed.

use std::collections::BTreeMap;

use spades_room::*;
use spades_rules::{Action, Game, Preset, Rng, Rules, Seat, View};
use spades_table::{Decision, Pace};

use crate::world::*;

enum Packet {
    Up(Socket, Request),
    Down(Socket, Notice),
}

struct Storm {
    world: World,
    rng: Rng,
    /// Each with the time that it arrives.
    in_flight: Vec<(u64, Packet)>,
    /// Every view that the server has sent, and so acknowledged.
    sent: Vec<View>,
    taps: BTreeMap<(Seat, Decision), Action>,
}

fn short(preset: Preset) -> Rules {
    rules(|options| {
        *options = preset.options();
        options.hand_limit = Some(2);
    })
}

impl Storm {
    fn one_in(&mut self, odds: u32) -> bool {
        self.rng.below(odds) == 0
    }

    fn launch(&mut self, packet: impl Fn() -> Packet) {
        let copies = [0, 2, 1, 1, 1, 1, 1, 1, 1, 1][self.rng.below(10) as usize];
        for _ in 0..copies {
            let longest = if self.one_in(10) { 8000 } else { 300 };
            self.in_flight.push((self.world.now + u64::from(self.rng.below(longest)), packet()));
        }
    }

    fn step(&mut self) {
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
        // Between handling and storing, the worst moment.
        if self.one_in(100) {
            self.world.restart();
        }
        for (socket, notice) in self.world.flush() {
            if let Notice::Update(update) = &notice {
                self.sent.extend(update.play.as_ref().map(|play| play.snapshot.view.clone()));
            }
            self.launch(|| Packet::Down(socket, notice.clone()));
        }
    }

    fn cut(&mut self, page: usize) {
        if let Some(socket) = self.world.pages[page].socket.take() {
            self.world.pages[page].client.closed();
            self.world.hall.handle(self.world.now, Event::Closed { socket, silent_ms: 0 });
        }
    }

    fn run_page(&mut self, page: usize) {
        let now = self.world.now;
        let Some(socket) = self.world.pages[page].socket else {
            if self.one_in(3) {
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

/// Whether a view is what its seat would have seen at some point of the match as it was played.
fn is_true_to(game: &Game, view: &View) -> bool {
    let hand = usize::from(view.standing.hands) - usize::from(view.turn.is_none());
    let last = game.actions(hand).len();
    let actions =
        |played: usize| last - (game.rewound(hand, last).unwrap().view(None).plays.len() - played);
    if !view.plays.is_empty() {
        return game.rewound(hand, actions(view.plays.len())).unwrap().view(view.seat) == *view;
    }
    // A record does not say when each seat looked, nor keep a deal that was thrown in.
    let end = game.rewound(hand, last).unwrap().view(None);
    let mut bids = view.auction.bids().iter().zip(end.auction.bids());
    view.misdeals != end.misdeals || bids.all(|(seen, made)| seen.is_none() || seen == made)
}

#[test]
fn nothing_acknowledged_is_lost_or_done_twice_in_a_storm() {
    for (seed, &preset) in (0..28).zip(Preset::ALL.iter().cycle()) {
        let rules = short(preset);
        let people = 1 + seed as usize % rules.players();
        let mut world =
            World::lobby(Settings { pace: Pace::Fast, ..settings(rules) }, people, seed);
        world.join("Watcher");
        let (in_flight, sent, taps) = Default::default();
        let mut storm = Storm { world, rng: Rng::new(seed), in_flight, sent, taps };
        let is_over = |page: &Page| {
            page.client.play().is_some_and(|play| play.snapshot.view.outcome.is_some())
        };
        let ended = (0..100_000).any(|_| {
            storm.step();
            storm.world.pages.iter().all(is_over)
        });
        assert!(ended, "seed {seed} is stuck");

        let Storm { mut world, sent, taps, .. } = storm;
        world.store.full = false;
        world.wait(1000);
        world.connect_all();
        let game = world.record(0).unwrap().replay().unwrap();
        assert_eq!(sent.iter().find(|view| !is_true_to(&game, view)), None, "seed {seed}");
        for page in 0..people {
            assert_eq!(world.play(page).snapshot.sheet, game.sheet(), "seed {seed}");
            assert_eq!(world.pages[page].client.record(), world.record(0).as_ref(), "seed {seed}");
            let is_card = |action: &Action| matches!(action, Action::Play(_));
            let tapped =
                taps.iter().filter(|(key, _)| key.0 == seat(page)).map(|(_, &action)| action);
            let played = (0..game.hand_count()).flat_map(|hand| game.actions(hand));
            let played = played.filter(|made| made.0 == seat(page)).map(|made| made.1);
            assert!(tapped.filter(is_card).eq(played.filter(is_card)), "seed {seed}");
        }
    }
}

#[test]
fn a_restart_at_every_step_changes_nothing() {
    for (seed, &preset) in (0..).zip(Preset::ALL) {
        let rules = short(preset);
        let settings = Settings { pace: Pace::Fast, ..settings(rules) };
        let [mut steady, mut shaken] = [(); 2].map(|()| World::lobby(settings, 2, seed));
        steady.start();
        shaken.start();
        while steady.view(0).outcome.is_none() {
            // One step is a person's tap, or a bot's action.
            for world in [&mut steady, &mut shaken] {
                let shown = world.pages[0].client.shown();
                while world.pages[0].client.shown() == shown && !world.step() {
                    world.wait(100);
                }
            }
            shaken.restart();
            shaken.connect_all();
            assert_eq!(
                [shaken.play(0), shaken.play(1)],
                [steady.play(0), steady.play(1)],
                "{preset:?}"
            );
        }
        assert_eq!(shaken.record(0).unwrap(), steady.record(0).unwrap());
    }
}
