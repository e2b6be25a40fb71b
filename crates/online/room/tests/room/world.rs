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
    pub(crate) players: BTreeMap<PlayerId, Profile>,
    pub(crate) results: Vec<MatchResult>,
    pub(crate) offences: Vec<Offence>,
    pub(crate) reports: Vec<TableReport>,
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

    /// Unlike a real store it takes a repeated result again, so that a test can see one.
    fn commit_batch(&mut self, batch: &Batch) -> Result<(), ()> {
        self.commit(&batch.writes)?;
        for result in &batch.results {
            for (part, change) in
                result.parts.iter().filter_map(|it| Some((it, it.change.as_ref()?)))
            {
                let player = self.players.get_mut(&part.player).unwrap();
                let ratings = player.ratings.entry(result.mode.unwrap().game).or_default();
                ratings.all = ratings.all.after(change.all);
                ratings.people =
                    change.people.map_or(ratings.people, |step| ratings.people.after(step));
            }
        }
        for offence in &batch.offences {
            let player = self.players.get_mut(&offence.player).unwrap();
            (player.offences, player.wait_until) = (player.offences + 1, offence.wait_until);
        }
        self.results.extend(batch.results.iter().cloned());
        self.offences.extend(&batch.offences);
        self.reports.extend(batch.reports.iter().cloned());
        Ok(())
    }
}

pub(crate) struct Page {
    pub(crate) client: Client,
    /// Whose cookie it has.
    pub(crate) player: Option<usize>,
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
    pub(crate) public_play: bool,
    /// A seat that bids all it can.
    pub(crate) reckless: Option<Seat>,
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

pub(crate) fn client(secret: usize, name: Option<&str>, door: Door) -> Client {
    let name = name.map(|name| Name::new(name).unwrap());
    let greeting = Greeting { build: "test".into(), secret: token(secret), name, door };
    Client::new(greeting, token(secret).derive("seed"))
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
            public_play: true,
            reckless: None,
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
        self.add_page(secret, name, None, door)
    }

    /// A page on a new device of this player's.
    pub(crate) fn enter_as(&mut self, player: usize, door: Door) -> usize {
        self.add_page(100 + self.pages.len(), None, Some(player), door)
    }

    fn add_page(
        &mut self,
        secret: usize,
        name: Option<&str>,
        player: Option<usize>,
        door: Door,
    ) -> usize {
        let client = client(secret, name, door);
        self.pages.push(Page {
            client,
            player,
            socket: None,
            received: Vec::new(),
            news: Vec::new(),
        });
        self.connect(self.pages.len() - 1);
        self.pages.len() - 1
    }

    pub(crate) fn profile(&mut self, player: usize) -> &mut Profile {
        let (id, name) = (PlayerId(player as i64), Name::new(&format!("Player {player}")).unwrap());
        self.store.players.entry(id).or_insert(Profile::new(id, name))
    }

    pub(crate) fn refresh(&mut self, player: usize) {
        let profile = self.profile(player).clone();
        self.hall.refresh(self.now, &profile);
        self.pump();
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
        if let Some(profile) = self.pages[page].player.map(|player| self.profile(player).clone()) {
            self.hall.identify(Socket(self.sockets), profile);
        }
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

    pub(crate) fn new_hall(&self) -> Hall {
        let mut rng = Rng::new(self.starts);
        let random = move || std::array::from_fn(|_| rng.next_u64() as u8);
        Hall::new(Some("test".into()), self.limits, random).with_public_play(self.public_play)
    }

    /// As after `kill -9`: only the store is left.
    pub(crate) fn restart(&mut self) {
        self.starts += 1;
        self.hall = self.new_hall();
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
        let mut outputs = Vec::new();
        _ = self.hall.flush(self.now, &mut self.store, &mut outputs);
        self.answer_bots(outputs)
    }

    pub(crate) fn answer_bots(&mut self, outputs: Vec<Output>) -> Vec<(Socket, Notice)> {
        let mut notices = Vec::new();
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
        let highest = view.legal.iter().rfind(|action| matches!(action, Action::Bid(_)));
        match (view.turn, highest.filter(|_| view.seat == self.reckless)) {
            (_, Some(&bid)) => self.pages[page].client.act(self.now, bid),
            (Some(_), _) => self.pages[page].client.act(self.now, choose(&view)),
            (None, _) => self.pages[page].client.next_hand(self.now, FaceDown::Always),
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

    /// As `play_until`, where bots take time.
    pub(crate) fn play_on(&mut self, reached: impl Fn(&World) -> bool) {
        let began = self.now;
        while !reached(self) {
            assert!(self.now - began < 3_600_000, "the table is stuck");
            if !self.step() {
                self.wait(250);
            }
        }
    }

    pub(crate) fn told(&self, page: usize) -> Vec<Happening> {
        let told =
            |notice: &Notice| if let Notice::Told(it) = notice { Some(it.clone()) } else { None };
        self.pages[page].received.iter().filter_map(told).collect()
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
