//! The page's stay at one table: it keeps a socket open, and turns what comes into signals.

use std::time::Duration;

use gloo_timers::callback::Interval;
use leptos::{ev, prelude::*, task::spawn_local};
use spades_room::{
    ChatLine, Client, Dismissal, Door, Greeting, Lobby, MemberId, Name, News, Notice, Objection,
    Request, Status, Token,
};
use spades_rules::{Record, Seat};
use spades_storage::{Entry, history};
use spades_table::{Command, FaceDown, Notes, Snapshot};
use spades_ui::{
    Timer, lasting, listen, meta, notify, reword, saved_house, set_if_new, settings, speak_of,
};

use super::chat::Chat;
use super::credentials;
use super::server::Server;
use super::socket::{Heard, Socket};
use crate::play::sound::{self, Sound};
use crate::play::{Host, Play};
use crate::{route::Route, router};

const TICK_MS: u32 = 500;
/// The wait before each new try doubles from the first of these up to the second.
const RETRY_MS: [f64; 2] = [250.0, 5000.0];
/// How long a socket may take to open.
const CONNECT_TIME: Duration = Duration::from_secs(8);
const TITLE: &str = "Friends · Spades";

#[derive(Default)]
struct Connection {
    client: Option<Client>,
    socket: Option<Socket>,
    failures: i32,
    /// The snapshot last handed to the table.
    staged: Option<Snapshot>,
}

#[derive(Clone, Copy)]
pub(super) struct Session {
    pub(super) play: Play,
    /// The table that the address asked for.
    pub(super) invited: Option<Token>,
    pub(super) server: RwSignal<Server>,
    /// Whether a table has been asked for.
    pub(super) has_asked: RwSignal<bool>,
    pub(super) status: RwSignal<Status>,
    pub(super) link: RwSignal<Option<Token>>,
    pub(super) lobby: RwSignal<Option<Lobby>>,
    pub(super) awaited: RwSignal<Vec<Seat>>,
    /// When the time of the awaited runs out, by `now`.
    pub(super) deadline: RwSignal<Option<u64>>,
    pub(super) chat: Chat,
    pub(super) now: RwSignal<u64>,
    /// Whether the first hand is to come face down, whatever the setting.
    pub(super) blind: RwSignal<bool>,
    connection: StoredValue<Connection, LocalStorage>,
    retry: Timer,
}

fn now() -> u64 {
    window().performance().map_or(0, |clock| clock.now() as u64)
}

impl Session {
    pub(super) fn start(invited: Option<Token>) -> Session {
        let link = RwSignal::default();
        let session = Session {
            play: Play::default(),
            invited,
            server: RwSignal::new(Server::Unknown),
            has_asked: RwSignal::default(),
            status: RwSignal::new(Status::Connecting),
            link,
            lobby: RwSignal::default(),
            awaited: RwSignal::default(),
            deadline: RwSignal::default(),
            chat: Chat::new(link),
            now: RwSignal::default(),
            blind: RwSignal::default(),
            connection: StoredValue::new_local(Connection::default()),
            retry: Timer::default(),
        };
        session.play.connect(session);
        session.find_server();
        if let Some(link) = invited {
            session.enter(Door::Join(link), None);
        }
        StoredValue::new_local(Interval::new(TICK_MS, move || session.tick()));
        listen(ev::online, move |_| session.resume());
        listen(ev::offline, move |_| session.resume());
        listen(ev::visibilitychange, move |_| {
            if !document().hidden() {
                session.resume();
            }
        });
        session.call_player();
        session.keep_face_down();
        session.share_looks();
        session
    }

    pub(super) fn find_server(self) {
        spawn_local(async move {
            let server = Server::ask().await;
            if !self.server.is_disposed() {
                set_if_new(self.server, server);
            }
        });
    }

    /// Asks to be let in to a table, or for a new one.
    pub(super) fn enter(self, door: Door, name: Option<Name>) {
        let (spades_storage::Credentials { secret, seed, .. }, build) =
            (credentials::load(), meta("spades-build"));
        self.connection.write_value().client =
            Some(Client::new(Greeting { build, secret, name, door }, seed));
        self.has_asked.set(true);
        self.connect();
    }

    /// Sends a request, or says why it cannot.
    pub(super) fn ask(self, request: Request) {
        if self.with_client(|client| client.ask(request)) != Some(true) {
            notify("Not connected just now. Try again in a moment.");
        }
    }

    /// Reads the lobby, for a view that is drawn only while there is one.
    pub(super) fn seen<T: Default>(self, read: impl FnOnce(&Lobby) -> T) -> T {
        lasting(&self.lobby).read().as_ref().map(read).unwrap_or_default()
    }

    pub(super) fn name(self, id: MemberId) -> String {
        self.seen(|lobby| lobby.member(id).map(|one| one.name.as_str().to_owned()))
            .unwrap_or_default()
    }

    pub(super) fn my_seat(self) -> Option<Seat> {
        self.seen(|lobby| lobby.me()?.seat)
    }

    pub(super) fn is_awaited(self) -> bool {
        self.my_seat().is_some_and(|seat| self.awaits(seat))
    }

    pub(super) fn awaits(self, seat: Seat) -> bool {
        lasting(&self.awaited).read().contains(&seat)
    }

    /// Whether the finished match's deals follow from its key, and whether this browser's nonce is in that.
    pub(super) fn fairness(self) -> Option<(bool, bool)> {
        let connection = self.connection.read_value();
        let client = connection.client.as_ref()?;
        let record = client.record()?;
        let proof = record.fairness.as_ref().filter(|proof| proof.key.is_some())?;
        let committed = proof.commitment == client.lobby()?.commitment;
        Some((committed && record.replay().is_ok(), client.had_a_say(record)))
    }

    /// A chime and the tab's title, for someone who has looked away.
    fn call_player(self) {
        let wanted = Memo::new(move |_| self.is_awaited() && *self.status.read() == Status::Live);
        Effect::new(move || {
            document().set_title(if wanted.get() { "● Your turn · Spades" } else { TITLE });
            if wanted.get() {
                sound::play(Sound::YourTurn);
            }
        });
    }

    /// The first deal has no Next hand to carry the player's setting, so the lobby is told of it.
    fn keep_face_down(self) {
        Effect::new(move || {
            let wanted = if self.blind.get() { FaceDown::Always } else { settings().face_down };
            let told = self.seen(|lobby| Some(lobby.me().filter(|_| !lobby.started)?.face_down));
            if *self.status.read() == Status::Live && told.is_some_and(|told| told != wanted) {
                self.with_client(|client| client.ask(Request::FaceDown(wanted)));
            }
        });
    }

    /// Tells the table this person's portrait and, from the host, the name of the rules; and shows the others'.
    fn share_looks(self) {
        Effect::new(move || {
            let Some(lobby) = self.lobby.get() else { return };
            let (rules, portrait) = (lobby.settings.rules, settings().portrait);
            speak_of(&rules);
            set_if_new(self.play.house, lobby.house.clone());
            set_if_new(
                self.play.portraits,
                std::array::from_fn(|seat| lobby.at(Seat::new(seat))?.portrait),
            );
            let house = (lobby.is_host() && lobby.house.is_empty()).then(|| saved_house(&rules));
            let wanted = [
                lobby
                    .me()
                    .is_some_and(|me| me.portrait != portrait)
                    .then_some(Request::Portrait(portrait)),
                house
                    .filter(|it| !it.name().is_empty())
                    .map(|it| Request::NameHouse(it.name().into())),
            ];
            if *self.status.read() == Status::Live {
                wanted
                    .into_iter()
                    .flatten()
                    .for_each(|request| _ = self.with_client(|client| client.ask(request)));
            }
        });
    }

    /// After sleep or a change of network, the socket may look open and be dead.
    fn resume(self) {
        let has_socket = self.connection.read_value().socket.is_some();
        match self.status.get_untracked() {
            Status::Dismissed(_) => {}
            Status::Live if has_socket => _ = self.with_client(|client| client.probe(now())),
            _ if !has_socket && self.has_asked.get_untracked() => self.connect(),
            _ => {}
        }
    }

    fn connect(self) {
        self.connection.write_value().socket =
            Socket::open(move |heard| untrack(|| self.hear(heard)));
        self.retry.start(CONNECT_TIME, move || self.disconnect());
        self.with_client(Client::closed);
    }

    /// Tries again after a wait, scattered so that a restarted server is not rushed.
    fn disconnect(self) {
        self.connection.write_value().socket = None;
        self.with_client(Client::closed);
        if matches!(*self.status.read_untracked(), Status::Dismissed(_)) {
            return self.retry.stop();
        }
        let failures = self.connection.read_value().failures;
        self.connection.write_value().failures += 1;
        let ms = (RETRY_MS[0] * 2f64.powi(failures)).min(RETRY_MS[1]);
        let wait = Duration::from_millis((ms * (0.5 + js_sys::Math::random() / 2.0)) as u64);
        self.retry.start(wait, move || self.connect());
    }

    fn hear(self, heard: Heard) {
        match heard {
            Heard::Closed => self.disconnect(),
            Heard::Opened => {
                self.retry.stop();
                // It may have been started again with another `--host`.
                self.find_server();
                self.with_client(|client| client.opened(now()));
            }
            Heard::Text(text) => {
                let notice = Notice::read(&text).unwrap_or(Notice::Dismissed(Dismissal::Outdated));
                if let Notice::Dismissed(why) = &notice
                    && matches!(why, Dismissal::TooManySockets | Dismissal::TooFast(_))
                {
                    notify(why.to_string());
                }
                let line = if let Notice::Chat(line) = &notice { Some(line.clone()) } else { None };
                let has_chat = line.is_some() || matches!(notice, Notice::EarlierChat(_));
                let news = self.with_client(|client| client.receive(now(), notice)).flatten();
                if has_chat {
                    self.take_chat(line);
                } else if let Some(news) = news {
                    self.tell(news);
                }
            }
        }
    }

    fn take_chat(self, new: Option<ChatLine>) {
        self.chat.lines.set(self.with_client(|client| client.chat().to_vec()).unwrap_or_default());
        if let Some(line) = new.filter(|line| self.seen(|lobby| self.chat.hear(line, lobby.you))) {
            let seat = self.seen(|lobby| lobby.member(line.member)?.seat);
            self.play.hear(seat, line.name.as_str(), line.text);
        }
    }

    fn tell(self, news: News) {
        match news {
            News::Updated => self.show(),
            News::Refused(
                why @ (Objection::Rules(_) | Objection::NotSeated | Objection::NotStarted),
            ) if self.play.pending().is_some() => {
                self.play.refuse(reword(&why.to_string()));
            }
            News::Refused(why) => notify(why.to_string()),
            News::Said { .. } => {}
            News::Finished { record, seat } => file(record, seat),
        }
    }

    fn show(self) {
        let mut connection = self.connection.write_value();
        connection.failures = 0;
        let Some(client) = &connection.client else { return };
        let (lobby, playing) = (client.lobby().cloned(), client.play().cloned());
        let snapshot = playing.as_ref().map(|play| &play.snapshot);
        let fresh = snapshot.filter(|&new| connection.staged.as_ref() != Some(new)).cloned();
        connection.staged = snapshot.cloned();
        drop(connection);
        if let Some(snapshot) = fresh {
            self.play.receive(snapshot);
        } else if playing.is_none() {
            self.play.withdraw();
        }
        self.now.set(now());
        self.deadline.set(playing.as_ref().and_then(|play| Some(now() + play.clock_ms?)));
        set_if_new(self.awaited, playing.map(|play| play.awaited).unwrap_or_default());
        set_if_new(self.lobby, lobby);
    }

    fn tick(self) {
        self.now.set(now());
        let is_open = self.connection.read_value().socket.as_ref().is_some_and(Socket::is_open);
        if is_open && self.with_client(|client| client.tick(now())) == Some(false) {
            self.disconnect();
        }
    }

    /// Every use of the client goes through here, which sends what it has to say.
    fn with_client<T>(self, action: impl FnOnce(&mut Client) -> T) -> Option<T> {
        let mut connection = self.connection.write_value();
        let Connection { client, socket, .. } = &mut *connection;
        let client = client.as_mut()?;
        let result = action(client);
        for request in client.take_requests() {
            socket.iter().for_each(|socket| socket.send(&request.write()));
        }
        let (status, link) = (client.status().clone(), client.link());
        drop(connection);
        if *self.status.read_untracked() != status {
            match status {
                Status::Live => credentials::update(|credentials| credentials.table = link),
                Status::Dismissed(_) => credentials::update(|credentials| {
                    _ = credentials.table.take_if(|old| Some(*old) == link)
                }),
                _ => {}
            }
            self.status.set(status);
        }
        if let Some(link) = link.filter(|_| self.link.get_untracked().is_none()) {
            // So that a reload returns to the table.
            router::remember(|address| address.route = Route::Friends(link.reveal()));
            self.link.set(Some(link));
        }
        Some(result)
    }
}

impl Host for Session {
    fn send(&self, command: Command) {
        self.with_client(|client| match command {
            // The table may be a little behind, and then what it asks is out of date.
            Command::Act { decision, action }
                if client.play().is_some_and(|play| play.snapshot.decision == decision) =>
            {
                client.act(now(), action);
            }
            Command::NextHand { face_down, .. } => client.next_hand(now(), face_down),
            _ => {}
        });
    }

    fn record(&self) -> Option<String> {
        self.connection.read_value().client.as_ref()?.record().map(Record::write)
    }
}

/// Adds a finished match to this browser's history, once.
fn file(text: String, seat: Seat) {
    let id = Record::read(text.as_bytes()).ok().and_then(|record| Some(Notes::of(&record)?.id));
    if let Some(id) = id.filter(|id| credentials::load().filed.as_ref() != Some(id)) {
        history::add(Entry::now(id.clone(), seat, text));
        credentials::update(|credentials| credentials.filed = Some(id));
        // What the database refuses waits in local storage, and is listed all the same.
        spawn_local(async { _ = history::flush().await });
    }
}
