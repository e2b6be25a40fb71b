//! A hall, a store in memory and some pages, on a clock that moves only when told.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr};

use spades_room::*;
use spades_rules::{Action, Options, Record, Rng, Rules, Seat, View};
use spades_table::{FaceDown, Pace};

pub(crate) const ADDRESS: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);

#[derive(Clone, Default)]
pub(crate) struct Memory {
    pub(crate) rooms: BTreeMap<RoomId, StoredRoom>,
    pub(crate) full: bool,
    pub(crate) bytes_written: usize,
}

impl Store for Memory {
    type Error = ();

    fn commit(&mut self, writes: &[Write]) -> Result<(), ()> {
        if self.full {
            return Err(());
        }
        for write in writes.iter().cloned() {
            if let Write::State { json, .. } | Write::Hand { json, .. } = &write {
                self.bytes_written += json.len();
            }
            match write {
                Write::State { room: id, json } => {
                    self.rooms.entry(id).or_insert(StoredRoom { id, ..Default::default() }).state =
                        json;
                }
                Write::Hand { room, number, json } => {
                    let hands = &mut self.rooms.get_mut(&room).unwrap().hands;
                    hands.resize(hands.len().max(number + 1), String::new());
                    hands[number] = json;
                }
                Write::ClearHands { room } => self.rooms.get_mut(&room).unwrap().hands.clear(),
                Write::LastMatch { room, json } => {
                    self.rooms.get_mut(&room).unwrap().last_match = Some(json);
                }
                Write::Delete { room } => _ = self.rooms.remove(&room),
            }
        }
        Ok(())
    }
}

pub(crate) struct Page {
    pub(crate) client: Client,
    pub(crate) socket: Option<Socket>,
    pub(crate) received: Vec<Notice>,
    pub(crate) news: Vec<News>,
}

pub(crate) struct World {
    pub(crate) now: u64,
    pub(crate) hall: Hall,
    pub(crate) store: Memory,
    pub(crate) limits: Limits,
    pub(crate) pages: Vec<Page>,
    /// Every job handed out.
    pub(crate) jobs: Vec<Job>,
    /// Whether bots answer only when hurried.
    pub(crate) slow_bots: bool,
    sockets: u64,
    starts: u64,
}

pub(crate) fn seat(index: usize) -> Seat {
    Seat::new(index)
}

pub(crate) fn token(number: usize) -> Token {
    Token::new([number as u8; 16])
}

pub(crate) fn settings(rules: Rules) -> Settings {
    Settings { rules, pace: Pace::Instant, ..Settings::default() }
}

/// Standard, but short and with no blind Nil unless `change` says so.
pub(crate) fn rules(change: impl FnOnce(&mut Options)) -> Rules {
    let mut options = Options::default();
    (options.hand_limit, options.blind_nil, options.floor) = (Some(2), false, None);
    change(&mut options);
    Rules::new(options).unwrap()
}

/// A repeatable choice that keeps the scores sane enough for a match to end.
pub(crate) fn choose(view: &View) -> Action {
    let plain = |action: &&Action| !matches!(action, Action::Bid(bid) if bid.tricks() == 0);
    *view.legal.iter().find(plain).unwrap_or(&view.legal[0])
}

impl World {
    pub(crate) fn new(limits: Limits, seed: u64) -> World {
        let mut world = World {
            now: 1_000_000,
            hall: Hall::new(None, limits, || unreachable!()),
            store: Memory::default(),
            limits,
            pages: Vec::new(),
            jobs: Vec::new(),
            slow_bots: false,
            sockets: 0,
            starts: seed << 20,
        };
        world.restart();
        world
    }

    /// Page 0 is the host's. Page `n` has seat `n`.
    pub(crate) fn lobby(settings: Settings, people: usize, seed: u64) -> World {
        let mut world = World::new(Limits::default(), seed);
        world.add(0, Some("Host"), Door::Create(settings));
        for index in 1..people {
            let page = world.join(&format!("Guest {index}"));
            world.ask(page, Request::Sit { seat: Some(seat(index)) });
        }
        world
    }

    pub(crate) fn playing(rules: Rules, people: usize) -> World {
        let mut world = World::lobby(settings(rules), people, 0);
        world.start();
        world
    }

    pub(crate) fn start(&mut self) {
        let commitment = self.seen(0).commitment.clone();
        assert_eq!(self.ask(0, Request::Start { commitment }), None);
    }

    /// A new page in the browser that has this `secret`.
    pub(crate) fn add(&mut self, secret: usize, name: Option<&str>, door: Door) -> usize {
        let name = name.map(|name| Name::new(name).unwrap());
        let greeting = Greeting { build: "test".into(), secret: token(secret), name, door };
        let client = Client::new(greeting, token(secret).derive("seed"));
        self.pages.push(Page { client, socket: None, received: Vec::new(), news: Vec::new() });
        self.connect(self.pages.len() - 1);
        self.pages.len() - 1
    }

    pub(crate) fn door(&self) -> Door {
        Door::Join(self.pages[0].client.link().unwrap())
    }

    pub(crate) fn join(&mut self, name: &str) -> usize {
        self.add(self.pages.len(), Some(name), self.door())
    }

    pub(crate) fn open_socket(&mut self, page: usize) {
        self.sockets += 1;
        self.pages[page].socket = Some(Socket(self.sockets));
        self.pages[page].client.opened(self.now);
    }

    pub(crate) fn connect(&mut self, page: usize) {
        self.disconnect(page);
        self.open_socket(page);
        self.pump();
    }

    pub(crate) fn disconnect(&mut self, page: usize) {
        if let Some(socket) = self.pages[page].socket.take() {
            self.pages[page].client.closed();
            self.hall.handle(self.now, Event::Closed { socket, silent_ms: 0 });
            self.pump();
        }
    }

    /// As after `kill -9`: only the store is left.
    pub(crate) fn restart(&mut self) {
        self.starts += 1;
        let mut rng = Rng::new(self.starts);
        let random = move || std::array::from_fn(|_| rng.next_u64() as u8);
        self.hall = Hall::new(Some("test".into()), self.limits, random);
        for room in self.store.rooms.values() {
            self.hall.restore(self.now, room).unwrap();
        }
        for page in &mut self.pages {
            page.socket = None;
            page.client.closed();
        }
    }

    pub(crate) fn connect_all(&mut self) {
        (0..self.pages.len()).for_each(|page| self.connect(page));
    }

    /// Hands the hall a request at once, without flushing.
    pub(crate) fn post(&mut self, page: usize, request: Request) {
        let request = Request::read(&request.write()).unwrap();
        let socket = self.pages[page].socket.unwrap();
        self.hall.handle(self.now, Event::Request { socket, address: ADDRESS, request });
    }

    /// The objection, if there is one.
    pub(crate) fn ask(&mut self, page: usize, request: Request) -> Option<Objection> {
        let before = self.pages[page].news.len();
        self.post(page, request);
        self.pump();
        self.pages[page].news[before..].iter().find_map(|news| match news {
            News::Refused(objection) => Some(objection.clone()),
            _ => None,
        })
    }

    pub(crate) fn act_request(&self, page: usize, action: Action) -> Request {
        let snapshot = &self.play(page).snapshot;
        Request::Act { match_id: snapshot.match_id.clone(), decision: snapshot.decision, action }
    }

    pub(crate) fn act(&mut self, page: usize, action: Action) -> Option<Objection> {
        self.ask(page, self.act_request(page, action))
    }

    /// Flushes once and answers the bots. The notices are not delivered.
    pub(crate) fn flush(&mut self) -> Vec<(Socket, Notice)> {
        let (mut outputs, mut notices) = (Vec::new(), Vec::new());
        _ = self.hall.flush(self.now, &mut self.store, &mut outputs);
        for output in outputs {
            match output {
                Output::Send(socket, notice) => notices.push((socket, notice)),
                Output::Think(job) => {
                    self.jobs.push(job.clone());
                    if job.hurry || !self.slow_bots {
                        let action = choose(&job.task.view);
                        self.hall.handle(self.now, Event::Thought { job, action });
                    }
                }
            }
        }
        notices
    }

    pub(crate) fn deliver(&mut self, socket: Socket, notice: &Notice) {
        let Some(page) = self.pages.iter_mut().find(|page| page.socket == Some(socket)) else {
            return;
        };
        page.news.extend(page.client.receive(self.now, notice.clone()));
        page.received.push(notice.clone());
        if matches!(notice, Notice::Dismissed(_)) {
            page.socket = None;
            page.client.closed();
        }
    }

    /// Carries messages both ways until there are none.
    pub(crate) fn pump(&mut self) {
        loop {
            for page in 0..self.pages.len() {
                for request in self.pages[page].client.take_requests() {
                    self.post(page, request);
                }
            }
            let jobs = self.jobs.len();
            let notices = self.flush();
            if notices.is_empty() && jobs == self.jobs.len() {
                return;
            }
            notices.iter().for_each(|(socket, notice)| self.deliver(*socket, notice));
        }
    }

    pub(crate) fn wait(&mut self, ms: u64) {
        let end = self.now + ms;
        while self.now < end {
            self.now = self.hall.next_wake().unwrap_or(end).clamp(self.now + 1, end);
            self.pump();
        }
    }

    /// Does the next thing that the table waits for from a connected page. `false` if there is none.
    pub(crate) fn step(&mut self) -> bool {
        let Some(page) = (0..self.pages.len()).find(|&page| self.is_awaited(page)) else {
            return false;
        };
        self.tap(page);
        self.pump();
        true
    }

    pub(crate) fn tap(&mut self, page: usize) {
        let view = self.view(page).clone();
        match view.turn {
            Some(_) => self.pages[page].client.act(self.now, choose(&view)),
            None => self.pages[page].client.next_hand(self.now, FaceDown::Always),
        }
    }

    pub(crate) fn is_awaited(&self, page: usize) -> bool {
        let Page { client, socket, .. } = &self.pages[page];
        let awaits =
            |play: &Play| play.snapshot.view.seat.is_some_and(|me| play.awaited.contains(&me));
        socket.is_some() && client.play().is_some_and(awaits)
    }

    pub(crate) fn play_until(&mut self, reached: impl Fn(&World) -> bool) {
        while !reached(self) {
            assert!(self.step(), "the table is stuck");
        }
    }

    pub(crate) fn finish(&mut self) {
        self.play_until(|world| world.view(0).outcome.is_some());
    }

    pub(crate) fn seen(&self, page: usize) -> &Lobby {
        self.pages[page].client.lobby().unwrap()
    }

    pub(crate) fn me(&self, page: usize) -> &Member {
        self.seen(page).me().unwrap()
    }

    pub(crate) fn play(&self, page: usize) -> &Play {
        self.pages[page].client.play().unwrap()
    }

    pub(crate) fn view(&self, page: usize) -> &View {
        &self.play(page).snapshot.view
    }

    pub(crate) fn dismissal(&self, page: usize) -> Option<Dismissal> {
        match self.pages[page].client.status() {
            Status::Dismissed(why) => Some(why.clone()),
            _ => None,
        }
    }

    /// The latest finished match that the page was given.
    pub(crate) fn record(&self, page: usize) -> Option<Record> {
        self.pages[page].news.iter().rev().find_map(|news| match news {
            News::Finished { record, .. } => Some(Record::read(record.as_bytes()).unwrap()),
            _ => None,
        })
    }
}
