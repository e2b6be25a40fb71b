//! The page's stay at one table: it keeps a socket open, and turns what comes into signals.

use std::time::Duration;

use gloo_timers::callback::Interval;
use leptos::{ev, prelude::*, task::spawn_local};
use spades_room::{
    ChatLine, Client, Dismissal, Door, Greeting, Lobby, MemberId, Mode, Name, News, Notice,
    Objection, Request, Status, Token, Waiting,
};
use spades_rules::{Record, Seat};
use spades_storage::{Entry, history};
use spades_table::{Command, FaceDown, Notes, Snapshot};
use spades_ui::{
    Timer, lasting, listen, meta, notify, reword, saved_house, set_if_new, settings, speak_of,
};

use super::chat::Chat;
use super::socket::{Heard, Socket};
use crate::account::{Server, credentials};
use crate::play::sound::{self, Sound};
use crate::play::{Host, Play};
use crate::{place::Place, router, upgrade};

const TICK_MS: u32 = 500;
/// The wait before each new try doubles from the first of these up to the second.
const RETRY_MS: [f64; 2] = [250.0, 5000.0];
/// How long a socket may take to open.
const CONNECT_TIME: Duration = Duration::from_secs(8);
/// How many sockets in a row may fail to open, at a server that answers, before the player is told.
const MOST_UNOPENED: u8 = 2;

#[derive(Default)]
struct Connection {
    client: Option<Client>,
    socket: Option<Socket>,
    has_opened: bool,
    failures: i32,
    /// The snapshot last handed to the table.
    staged: Option<Snapshot>,
}

#[derive(Clone, Copy)]
pub(super) struct Session {
    pub(super) play: Play,
    /// What the address asked for.
    pub(super) door: StoredValue<Door>,
    /// Whether the player has been asked who they are.
    pub(super) has_named: RwSignal<bool>,
    unopened: RwSignal<u8>,
    /// With when it was heard, by `now`.
    pub(super) waiting: RwSignal<Option<(Waiting, u64)>>,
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
    pub(super) fn start(door: Door) -> Session {
        let link = RwSignal::default();
        let session = Session {
            play: Play::default(),
            door: StoredValue::new(door),
            has_named: RwSignal::default(),
            unopened: RwSignal::default(),
            waiting: RwSignal::default(),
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
        let credentials = credentials::load();
        let own_party = credentials.search.and_then(|search| search.party);
        if matches!(door, Door::Quick(search) if search.party.is_some() && search.party != own_party)
        {
            // Someone else's link must not start a match, which may be rated, before a tap.
            session.status.set(Status::Dismissed(Dismissal::NameNeeded));
        } else {
            // A guest is asked their name, and whoever makes a table has just given it.
            session.enter(credentials.name.filter(|_| matches!(door, Door::Create(_))));
        }
        StoredValue::new_local(Interval::new(TICK_MS, move || session.tick()));
        listen(ev::online, move |_| session.resume());
        listen(ev::offline, move |_| session.resume());
        listen(ev::visibilitychange, move |_| {
            if !document().hidden() {
                session.resume();
            }
        });
        upgrade::reload_when(move || {
            *session.status.read() == Status::Dismissed(Dismissal::Outdated)
        });
        session.call_player();
        session.keep_face_down();
        session.share_looks();
        session
    }

    /// Asks again to be let in, now that the player has said who they are.
    pub(super) fn enter_as(self, name: Option<Name>) {
        self.enter(name);
        self.has_named.set(true);
    }

    fn enter(self, name: Option<Name>) {
        let spades_storage::Credentials { secret, seed, .. } = credentials::load();
        let greeting =
            Greeting { build: meta("spades-build"), secret, name, door: self.door.get_value() };
        self.connection.write_value().client = Some(Client::new(greeting, seed));
        self.connect();
    }

    /// Whether the server answers, and yet no socket to it opens.
    pub(super) fn is_shut_out(self) -> bool {
        self.unopened.get() >= MOST_UNOPENED
    }

    pub(super) fn can_invite(self) -> bool {
        self.seen(|lobby| lobby.mode.is_none() && lobby.event.is_none())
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

    /// On the turn clock.
    pub(super) fn seconds_left(self) -> Option<u64> {
        let deadline = lasting(&self.deadline).get()?;
        Some(deadline.saturating_sub(lasting(&self.now).get()).div_ceil(1000))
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
            let title = if wanted.get() { "● Your turn" } else { Server::get().title() };
            document().set_title(&format!("{title} · Spades"));
        });
        Effect::new(move || {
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
            let rated = lobby.mode.filter(|mode| mode.rated).map(Mode::name);
            set_if_new(self.play.house, rated.unwrap_or(lobby.house.clone()));
            set_if_new(
                self.play.portraits,
                std::array::from_fn(|seat| lobby.at(Seat::new(seat))?.portrait),
            );
            let house = (lobby.is_host()
                && lobby.house.is_empty()
                && lobby.me().is_some_and(|me| !me.stranger))
            .then(|| saved_house(&rules));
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
            _ if !has_socket => self.connect(),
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
        if !std::mem::take(&mut self.connection.write_value().has_opened) {
            spawn_local(async move {
                let answers = Server::find().await.is_open();
                self.unopened.try_update(|it| *it = if answers { it.saturating_add(1) } else { 0 });
            });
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
                self.connection.write_value().has_opened = true;
                set_if_new(self.unopened, 0);
                // It may have been started again with another `--host`.
                spawn_local(async { _ = Server::find().await });
                self.with_client(|client| client.opened(now()));
            }
            Heard::Text(text) => {
                let notice = Notice::read(&text).unwrap_or(Notice::Dismissed(Dismissal::Outdated));
                if let Notice::Dismissed(why) = &notice
                    && matches!(
                        why,
                        Dismissal::TooManySockets | Dismissal::TooFast(_) | Dismissal::SearchAgain
                    )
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
                let happenings = self.with_client(Client::take_happenings).unwrap_or_default();
                happenings.iter().for_each(|happening| notify(happening.to_string()));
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
                why @ (Objection::Rules(_)
                | Objection::NotSeated
                | Objection::NotStarted
                | Objection::OnBreak),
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
        let waiting = client.waiting().map(|waiting| (waiting.clone(), now()));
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
        let partner = |it: &Option<(Waiting, u64)>| Some(it.as_ref()?.0.partner.clone());
        if let (Some(Some(gone)), Some(None)) =
            (partner(&self.waiting.get_untracked()), partner(&waiting))
        {
            notify(format!("{} has left the queue.", gone.as_str()));
        }
        set_if_new(self.waiting, waiting);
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
        let is_guest = client.lobby().and_then(Lobby::me).is_some_and(|me| me.player.is_none());
        drop(connection);
        if let Some(link) = link.filter(|&link| self.link.get_untracked() != Some(link)) {
            // So that a reload returns to the table.
            router::remember(|address| address.route = Place::Table(link).route());
            self.link.set(Some(link));
        }
        if *self.status.read_untracked() != status {
            credentials::update(|credentials| match status {
                Status::Live if let Door::Quick(search) = self.door.get_value() => {
                    credentials.search = Some(search);
                }
                Status::Live if is_guest => credentials.table = link,
                Status::Connecting | Status::Stalled => {}
                _ => _ = credentials.table.take_if(|old| Some(*old) == link),
            });
            if status == Status::Dismissed(Dismissal::Left) {
                // So that a reload does not go back in, and the link does.
                router::remember(|address| address.route = Place::Home.route());
            }
            self.status.set(status);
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

/// Adds a finished match, or the player's part of one, to this browser's history, once.
fn file(text: String, seat: Seat) {
    let Ok(record) = Record::read(text.as_bytes()) else { return };
    if let Some(id) = Notes::of(&record).map(|notes| notes.id)
        && credentials::load().filed.as_ref() != Some(&id)
    {
        history::add(Entry::now(id.clone(), seat, text));
        // Only a whole match is sent again, and a leaver may come back and finish it.
        if record.replay().is_ok_and(|game| game.outcome().is_some()) {
            credentials::update(|credentials| credentials.filed = Some(id));
        }
        // What the database refuses waits in local storage, and is listed all the same.
        spawn_local(async { _ = history::flush().await });
    }
}
