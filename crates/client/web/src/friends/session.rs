//! The page's stay at one table: it keeps a line open, and turns what comes into signals.

use std::{rc::Rc, time::Duration};

use leptos::{ev, prelude::*, task::spawn_local};
use spades_room::{
    Client, Dismissal, Door, Greeting, Lobby, MemberId, Name, News, Notice, Phrase, Request,
    Status, Token,
};
use spades_rules::{Record, Seat};
use spades_table::{Command, FaceDown, Snapshot};
use spades_ui::{lasting, notify, settings};

use super::{
    line::{Heard, Line},
    parts,
    pass::{self, Pass},
    venue::Behind,
};
use crate::{
    host::{Host, Part, Venue},
    sound::{self, Sound},
    stage::Stage,
    timer::Timer,
};

const TICK: Duration = Duration::from_millis(500);
const PHRASE_MS: u64 = 4000;
/// The wait before each new try doubles from the first of these up to the second.
const RETRY_MS: [f64; 2] = [250.0, 5000.0];
/// How long a socket may take to open.
const DIAL_TIME: Duration = Duration::from_secs(8);
const TITLE: &str = "Friends · Spades";

/// What opens over the lobby or the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Sheet {
    People,
    Person(MemberId),
    Phrases,
    Invite,
    Rules,
    Leave,
}

#[derive(Default)]
struct Wiring {
    client: Option<Client>,
    line: Option<Line>,
    failures: i32,
    /// The snapshot last handed to the stage.
    staged: Option<Snapshot>,
}

#[derive(Clone, Copy)]
pub(super) struct Session {
    pub(super) stage: Stage,
    pub(super) behind: RwSignal<Behind>,
    /// Whether a table has been asked for.
    pub(super) knocked: RwSignal<bool>,
    pub(super) status: RwSignal<Status>,
    pub(super) link: RwSignal<Option<Token>>,
    pub(super) lobby: RwSignal<Option<Lobby>>,
    pub(super) awaited: RwSignal<Vec<Seat>>,
    /// When the time of the awaited runs out, by `now`.
    pub(super) deadline: RwSignal<Option<u64>>,
    /// Each with the time that it fades.
    pub(super) phrases: RwSignal<Vec<(MemberId, Phrase, u64)>>,
    pub(super) now: RwSignal<u64>,
    pub(super) sheet: RwSignal<Option<Sheet>>,
    /// Whether the first hand is to come face down, whatever the setting.
    pub(super) blind: RwSignal<bool>,
    wiring: StoredValue<Wiring, LocalStorage>,
    redial: Timer,
}

fn now() -> u64 {
    window().performance().map_or(0, |clock| clock.now() as u64)
}

/// Sets a signal only if that changes it, so that nothing is redrawn under a finger for no reason.
fn keep<T: PartialEq + Send + Sync + 'static>(signal: RwSignal<T>, value: T) {
    if *signal.read_untracked() != value {
        signal.set(value);
    }
}

impl Session {
    pub(super) fn start(stage: Stage) -> Session {
        let session = Session {
            stage,
            behind: RwSignal::new(Behind::Unknown),
            knocked: RwSignal::default(),
            status: RwSignal::new(Status::Connecting),
            link: RwSignal::default(),
            lobby: RwSignal::default(),
            awaited: RwSignal::default(),
            deadline: RwSignal::default(),
            phrases: RwSignal::default(),
            now: RwSignal::default(),
            sheet: RwSignal::default(),
            blind: RwSignal::default(),
            wiring: StoredValue::new_local(Wiring::default()),
            redial: Timer::default(),
        };
        stage.connect(Rc::new(session));
        session.look_behind();
        if let Some(link) = pass::linked() {
            session.knock(Door::Join(link), None);
        }
        set_interval(move || session.tick(), TICK);
        window_event_listener(ev::online, move |_| session.resume());
        window_event_listener(ev::offline, move |_| session.resume());
        window_event_listener(ev::visibilitychange, move |_| {
            if !document().hidden() {
                session.resume();
            }
        });
        session.call_player();
        session.keep_face_down();
        session
    }

    pub(super) fn look_behind(self) {
        spawn_local(async move { keep(self.behind, Behind::ask().await) });
    }

    /// Asks to be let in to a table, or for a new one.
    pub(super) fn knock(self, door: Door, name: Option<Name>) {
        let Pass { secret, seed, .. } = Pass::load();
        let meta = document().query_selector("meta[name=spades-build]").ok().flatten();
        let build = meta.and_then(|meta| meta.get_attribute("content")).unwrap_or_default();
        self.wiring.write_value().client =
            Some(Client::new(Greeting { build, secret, name, door }, seed));
        self.knocked.set(true);
        self.dial();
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

    pub(super) fn open(self, sheet: Sheet) {
        self.stage.close();
        self.sheet.set(Some(sheet));
    }

    /// Whether the finished match's deals follow from its key, and whether this browser's nonce is in that.
    pub(super) fn fairness(self) -> Option<(bool, bool)> {
        let wiring = self.wiring.read_value();
        let client = wiring.client.as_ref()?;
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

    fn dial(self) {
        self.wiring.write_value().line = Line::open(move |heard| untrack(|| self.hear(heard)));
        self.redial.start(DIAL_TIME, move || self.hang_up());
        self.with_client(Client::closed);
    }

    /// Tries again after a wait, scattered so that a restarted server is not rushed.
    fn hang_up(self) {
        self.wiring.write_value().line = None;
        self.with_client(Client::closed);
        if matches!(*self.status.read_untracked(), Status::Dismissed(_)) {
            return self.redial.stop();
        }
        let failures = self.wiring.read_value().failures;
        self.wiring.write_value().failures += 1;
        let ms = (RETRY_MS[0] * 2f64.powi(failures)).min(RETRY_MS[1]);
        let wait = Duration::from_millis((ms * (0.5 + js_sys::Math::random() / 2.0)) as u64);
        self.redial.start(wait, move || self.dial());
    }

    fn hear(self, heard: Heard) {
        match heard {
            Heard::Closed => self.hang_up(),
            Heard::Opened => {
                self.redial.stop();
                // It may have been started again with another `--host`.
                self.look_behind();
                self.with_client(|client| client.opened(now()));
            }
            Heard::Text(text) => {
                let notice = Notice::read(&text).unwrap_or(Notice::Dismissed(Dismissal::Outdated));
                if let Notice::Dismissed(why) = &notice
                    && matches!(why, Dismissal::TooManySockets | Dismissal::TooFast(_))
                {
                    notify(why.to_string());
                }
                if let Some(Some(news)) = self.with_client(|client| client.receive(now(), notice)) {
                    self.tell(news);
                }
            }
        }
    }

    fn tell(self, news: News) {
        match news {
            News::Updated => self.show(),
            News::Refused(why) if self.stage.pending().is_some() => {
                self.stage.refuse(settings().reword(&why.to_string()));
            }
            News::Refused(why) => notify(why.to_string()),
            News::Said { member, phrase } => {
                self.stage.speak(format!("{}: {}", self.name(member), phrase.text()));
                let mut phrases = self.phrases.write();
                phrases.retain(|said| said.0 != member);
                phrases.push((member, phrase, now() + PHRASE_MS));
            }
            News::Finished { record, seat } => parts::file(record, seat),
        }
    }

    fn show(self) {
        let mut wiring = self.wiring.write_value();
        wiring.failures = 0;
        let Some(client) = &wiring.client else { return };
        let (lobby, play) = (client.lobby().cloned(), client.play().cloned());
        let snapshot = play.as_ref().map(|play| &play.snapshot);
        let fresh = snapshot.filter(|&new| wiring.staged.as_ref() != Some(new)).cloned();
        wiring.staged = snapshot.cloned();
        drop(wiring);
        if let Some(snapshot) = fresh {
            self.stage.receive(snapshot);
        } else if play.is_none() {
            self.stage.drop_pending();
        }
        self.now.set(now());
        self.deadline.set(play.as_ref().and_then(|play| Some(now() + play.clock_ms?)));
        keep(self.awaited, play.map(|play| play.awaited).unwrap_or_default());
        keep(self.lobby, lobby);
    }

    fn tick(self) {
        self.now.set(now());
        self.phrases
            .maybe_update(|phrases| phrases.extract_if(.., |said| said.2 <= now()).count() > 0);
        let is_open = self.wiring.read_value().line.as_ref().is_some_and(Line::is_open);
        if is_open && self.with_client(|client| client.tick(now())) == Some(false) {
            self.hang_up();
        }
    }

    /// Every use of the client goes through here, which sends what it has to say.
    fn with_client<T>(self, action: impl FnOnce(&mut Client) -> T) -> Option<T> {
        let mut wiring = self.wiring.write_value();
        let Wiring { client, line, .. } = &mut *wiring;
        let client = client.as_mut()?;
        let result = action(client);
        for request in client.take_requests() {
            line.iter().for_each(|line| line.send(&request.write()));
        }
        let (status, link) = (client.status().clone(), client.link());
        drop(wiring);
        if *self.status.read_untracked() != status {
            match status {
                Status::Live => Pass::update(|pass| pass.table = link),
                Status::Dismissed(_) => {
                    Pass::update(|pass| _ = pass.table.take_if(|old| Some(*old) == link))
                }
                _ => {}
            }
            self.status.set(status);
        }
        if let Some(link) = link.filter(|_| self.link.get_untracked().is_none()) {
            pass::show_link(link);
            self.link.set(Some(link));
        }
        Some(result)
    }
}

impl Host for Session {
    fn send(&self, command: Command) {
        self.with_client(|client| match command {
            // The stage may be a little behind, and then what it asks is out of date.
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
        self.wiring.read_value().client.as_ref()?.record().map(Record::write)
    }

    /// After sleep or a change of network, the socket may look open and be dead.
    fn resume(&self) {
        let has_line = self.wiring.read_value().line.is_some();
        match self.status.get_untracked() {
            Status::Dismissed(_) => {}
            Status::Live if has_line => _ = self.with_client(|client| client.probe(now())),
            _ if !has_line && self.knocked.get_untracked() => self.dial(),
            _ => {}
        }
    }

    fn venue(&self) -> Venue {
        Venue::Friends
    }

    fn part(&self, part: Part) -> Option<AnyView> {
        Some(parts::draw(*self, part))
    }
}
