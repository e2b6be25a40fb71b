//! A page's end of the socket: what to show, what to say again, and when to give up on the line.

use spades_rules::{Action, DealKey, Record, Seat};
use spades_table::FaceDown;

use crate::chat::remember;
use crate::{
    ChatLine, Dismissal, Door, Greeting, Happening, Lobby, MemberId, Notice, Objection, Phrase,
    Play, Request, Token, Update, Waiting,
};

/// How long the line may be silent before it is tested.
const QUIET_MS: u64 = 5000;
/// The same, while something has been sent and not answered.
const UNANSWERED_MS: u64 = 1500;
/// How long a greeting or a test may go unanswered before the socket is given up.
const PATIENCE_MS: u64 = 5000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// There is no socket, or it has not yet been let in.
    Connecting,
    Live,
    /// The server cannot store anything for now.
    Stalled,
    /// There is no use in connecting again.
    Dismissed(Dismissal),
}

/// What a page should hear of, beyond the state that it shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    Updated,
    Refused(Objection),
    /// A line of [chat](Client::chat) that is one of the courtesies. Any other is an update.
    Said {
        member: MemberId,
        phrase: Phrase,
    },
    Finished {
        record: String,
        seat: Seat,
    },
}

/// It outlives each socket. After any call, send what [`take_requests`](Client::take_requests) gives.
#[derive(Debug)]
pub struct Client {
    greeting: Greeting,
    /// The source of nonces. Unlike the secret, it never leaves the browser.
    seed: Token,
    status: Status,
    lobby: Option<Lobby>,
    play: Option<Play>,
    record: Option<Record>,
    chat: Vec<ChatLine>,
    waiting: Option<Waiting>,
    happenings: Vec<Happening>,
    /// The number of the update on show, and of the one whose lobby is; 0 on a new socket.
    shown: u64,
    lobby_number: u64,
    pending: Option<Request>,
    heard_at: u64,
    /// When something was sent that the server must answer.
    asked_at: Option<u64>,
    outbox: Vec<Request>,
}

impl Client {
    pub fn new(greeting: Greeting, seed: Token) -> Client {
        Client {
            greeting,
            seed,
            status: Status::Connecting,
            lobby: None,
            play: None,
            record: None,
            chat: Vec::new(),
            waiting: None,
            happenings: Vec::new(),
            shown: 0,
            lobby_number: 0,
            pending: None,
            heard_at: 0,
            asked_at: None,
            outbox: Vec::new(),
        }
    }

    pub fn status(&self) -> &Status {
        &self.status
    }

    /// `None` until the table has been made, or Quick play has dealt the player in.
    pub fn link(&self) -> Option<Token> {
        match self.greeting.door {
            Door::Join(link) => Some(link),
            Door::Create(_) | Door::Quick(_) => None,
        }
    }

    pub fn lobby(&self) -> Option<&Lobby> {
        self.lobby.as_ref()
    }

    /// With its whole sheet.
    pub fn play(&self) -> Option<&Play> {
        self.play.as_ref()
    }

    /// The finished hands, if there are any. It has the key once the match is over.
    pub fn record(&self) -> Option<&Record> {
        self.record.as_ref()
    }

    /// The latest lines, oldest first.
    pub fn chat(&self) -> &[ChatLine] {
        &self.chat
    }

    /// While Quick play has no table for the player.
    pub fn waiting(&self) -> Option<&Waiting> {
        self.waiting.as_ref()
    }

    /// What the player has yet to be told.
    pub fn take_happenings(&mut self) -> Vec<Happening> {
        std::mem::take(&mut self.happenings)
    }

    /// The number of the update on show.
    pub fn shown(&self) -> u64 {
        self.shown
    }

    /// The action that has been asked for, and is not yet seen to be made.
    pub fn pending_action(&self) -> Option<Action> {
        match self.pending {
            Some(Request::Act { action, .. }) => Some(action),
            _ => None,
        }
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.outbox)
    }

    /// A new socket is open.
    pub fn opened(&mut self, now: u64) {
        (self.shown, self.lobby_number, self.asked_at) = (0, 0, Some(now));
        self.outbox = vec![Request::Hello(Box::new(self.greeting.clone()))];
    }

    pub fn closed(&mut self) {
        if matches!(self.status, Status::Live) {
            self.status = Status::Connecting;
        }
        (self.shown, self.asked_at) = (0, None);
        self.outbox.clear();
    }

    /// Makes the seat's coming decision. It is said again, on later sockets too, until answered.
    pub fn act(&mut self, now: u64, action: Action) {
        if let (Some(Play { snapshot, .. }), None) = (&self.play, self.pending_action()) {
            let match_id = snapshot.match_id.clone();
            self.insist(now, Request::Act { match_id, decision: snapshot.decision, action });
        }
    }

    pub fn next_hand(&mut self, now: u64, face_down: FaceDown) {
        if let Some(Play { snapshot, .. }) = &self.play {
            let (match_id, hand) = (snapshot.match_id.clone(), snapshot.sheet.len());
            self.insist(now, Request::NextHand { match_id, hand, face_down });
        }
    }

    fn insist(&mut self, now: u64, request: Request) {
        if self.is_open(&request) {
            self.heard_at = now;
            self.pending = Some(request.clone());
            self.ask(request);
        }
    }

    /// Says something once. `false` if there is no line to say it on.
    pub fn ask(&mut self, request: Request) -> bool {
        let live = self.status == Status::Live && (self.shown > 0 || self.waiting.is_some());
        if live {
            self.outbox.push(request);
        }
        live
    }

    /// Call it about once a second while a socket is open. `false` means that the line is dead:
    /// close it and open another.
    #[must_use]
    pub fn tick(&mut self, now: u64) -> bool {
        if let Some(asked_at) = self.asked_at {
            return now < asked_at + PATIENCE_MS;
        }
        let unanswered = self.pending.is_some() || self.missing_nonce().is_some();
        if now >= self.heard_at + if unanswered { UNANSWERED_MS } else { QUIET_MS } {
            self.probe(now);
            self.repeat();
        }
        true
    }

    /// Tests the line, and fetches anything that was missed.
    pub fn probe(&mut self, now: u64) {
        self.asked_at.get_or_insert(now);
        self.outbox.push(Request::Ping { shown: self.shown });
    }

    pub fn receive(&mut self, now: u64, notice: Notice) -> Option<News> {
        (self.heard_at, self.asked_at) = (now, None);
        match notice {
            Notice::Welcome { link } => self.greeting.door = Door::Join(link),
            Notice::Update(update) => return self.show(now, *update).then_some(News::Updated),
            Notice::Waiting(waiting) if self.shown == 0 => {
                (self.lobby, self.play, self.record, self.pending) = (None, None, None, None);
                (self.waiting, self.status) = (Some(waiting), Status::Live);
                self.chat.clear();
                return Some(News::Updated);
            }
            Notice::Told(happening) => self.happenings.push(happening),
            Notice::Pong | Notice::Waiting(_) => {}
            Notice::Refused(objection) => {
                if matches!(
                    objection,
                    Objection::Rules(_) | Objection::NotSeated | Objection::OnBreak
                ) {
                    self.pending = None;
                }
                return Some(News::Refused(objection));
            }
            Notice::Chat(line) => {
                let (member, phrase) =
                    (line.member, Phrase::ALL.into_iter().find(|it| it.text() == line.text));
                remember(&mut self.chat, [line]);
                return Some(phrase.map_or(News::Updated, |phrase| News::Said { member, phrase }));
            }
            Notice::EarlierChat(lines) => remember(&mut self.chat, lines),
            Notice::Finished { record, seat } => return Some(News::Finished { record, seat }),
            Notice::Stalled | Notice::Dismissed(Dismissal::Stalled) => {
                self.status = Status::Stalled
            }
            Notice::Dismissed(why) if why.is_passing() => self.status = Status::Connecting,
            Notice::Dismissed(why) => self.status = Status::Dismissed(why),
        }
        None
    }

    /// Whether a finished match was dealt by the key that was committed to, mixed with this
    /// browser's nonce. Replaying the record checks the deals themselves.
    pub fn had_a_say(&self, record: &Record) -> bool {
        let key = record.fairness.as_ref().and_then(|proof| proof.key.as_ref());
        let has_nonce =
            |key: &DealKey| key.nonces().contains(&self.seed.derive(&key.commitment()).reveal());
        key.is_some_and(has_nonce)
    }

    fn show(&mut self, now: u64, update: Update) -> bool {
        let Update { number, lobby, lobby_number, first_row, mut play } = update;
        if number <= self.shown {
            return false;
        }
        let rows_held = match (&self.play, &play) {
            (Some(old), Some(new)) if old.snapshot.match_id == new.snapshot.match_id => {
                old.snapshot.sheet.len()
            }
            _ => 0,
        };
        // It builds on an update that never came.
        if first_row > rows_held || lobby.is_none() && lobby_number > self.lobby_number {
            self.probe(now);
            return false;
        }
        if let (Some(old), Some(new)) = (&mut self.play, &mut play) {
            let mut sheet = std::mem::take(&mut old.snapshot.sheet);
            sheet.truncate(first_row);
            sheet.append(&mut new.snapshot.sheet);
            new.snapshot.sheet = sheet;
        }
        self.add_hands(first_row, play.as_mut().and_then(|play| play.hands.take()));
        let resumed = self.shown == 0 || self.status != Status::Live;
        let new_key = lobby.as_ref().is_some_and(|new| {
            self.lobby.as_ref().is_none_or(|old| old.commitment != new.commitment)
        });
        (self.shown, self.lobby_number, self.status) = (number, lobby_number, Status::Live);
        self.lobby = lobby.or(self.lobby.take());
        (self.play, self.waiting) = (play, None);
        self.pending = self.pending.take().filter(|request| self.is_open(request));
        if resumed || new_key {
            self.repeat();
        }
        true
    }

    fn add_hands(&mut self, first_row: usize, hands: Option<String>) {
        let earlier = self.record.take().filter(|_| first_row > 0);
        let Some(mut record) = hands.and_then(|text| Record::read(text.as_bytes()).ok()) else {
            self.record = earlier;
            return;
        };
        let earlier = earlier.into_iter().flat_map(|earlier| earlier.hands).take(first_row);
        record.hands.splice(..0, earlier);
        self.record = Some(record);
    }

    /// Whether the table still waits for this.
    fn is_open(&self, request: &Request) -> bool {
        let Some(Play { snapshot, awaited, .. }) = &self.play else { return false };
        match request {
            Request::Act { match_id, decision, .. } => {
                *match_id == snapshot.match_id
                    && *decision == snapshot.decision
                    && !snapshot.view.legal.is_empty()
            }
            Request::NextHand { match_id, hand, .. } => {
                *match_id == snapshot.match_id
                    && *hand == snapshot.sheet.len()
                    && snapshot.view.turn.is_none()
                    && snapshot.view.seat.is_some_and(|seat| awaited.contains(&seat))
            }
            _ => false,
        }
    }

    fn repeat(&mut self) {
        for request in [self.pending.clone(), self.missing_nonce()].into_iter().flatten() {
            self.ask(request);
        }
    }

    fn missing_nonce(&self) -> Option<Request> {
        let lobby = self.lobby.as_ref().filter(|lobby| !lobby.started)?;
        lobby.me().filter(|me| !me.has_nonce).map(|_| Request::Nonce {
            commitment: lobby.commitment.clone(),
            nonce: self.seed.derive(&lobby.commitment),
        })
    }
}
