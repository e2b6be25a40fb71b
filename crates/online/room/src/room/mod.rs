//! The people around one table.

mod admission;
mod chat;
mod event;
mod people;
mod play;
mod policy;
mod quick;
mod results;
mod saving;
mod seating;

use serde::{Deserialize, Serialize};
use spades_house::House;
use spades_rules::{DealKey, Seat};
use spades_table::{Input, Table};

pub(crate) use self::admission::Visitor;
pub use self::people::AWAY_MS;
use self::people::Person;
pub(crate) use self::play::Thinking;
use self::policy::Policy;
pub(crate) use self::quick::Entrant;
use self::results::Stint;
pub use self::saving::RestoreError;
use self::saving::{LastMatch, Unsaved};
use crate::{
    ChatLine, Dismissal, Limits, Lobby, Member, MemberId, Notice, Objection, PlayerId, Request,
    Settings, Token,
};

/// Fresh bytes from the operating system.
pub(crate) type Random = dyn FnMut() -> [u8; 32] + Send;

#[derive(Debug)]
pub(crate) struct Room {
    state: State,
    /// `None` until the host starts the match.
    table: Option<Table>,
    last_match: Option<LastMatch>,
    /// The host has paused, or nobody is here to play, so nothing moves.
    paused: bool,
    table_wake: Option<u64>,
    thinking: Option<Thinking>,
    unsaved: Unsaved,
    /// How many hands its event has been told of, and whether of the end.
    reported: Option<(usize, bool)>,
    chat: Vec<ChatLine>,
    /// Goes up whenever the lobby changes.
    lobby_edition: u64,
    /// Whether there is anything that the people have not been shown.
    pub(crate) changed: bool,
    pub(crate) mail: Vec<Mail>,
}

/// What is stored of a room, beside its table.
#[derive(Clone, Serialize, Deserialize)]
struct State {
    link_hash: Token,
    /// The hashes of the links that its players' other devices were given.
    #[serde(default)]
    more_links: Vec<Token>,
    #[serde(default)]
    policy: Policy,
    #[serde(default)]
    listed: bool,
    /// The host has paused the match.
    #[serde(default)]
    on_break: bool,
    settings: Settings,
    #[serde(default)]
    house: String,
    locked: bool,
    #[serde(default)]
    quiet_hands: bool,
    people: Vec<Person>,
    /// The players who have left this match.
    #[serde(default)]
    departed: Vec<Stint>,
    next_member: u32,
    /// The hashed secrets of those whom the host has removed.
    removed: Vec<Token>,
    /// Those of people who left or stayed away, whom a lock does not keep out.
    #[serde(default)]
    lapsed: Vec<Token>,
    /// The secret of the deal key.
    key: String,
    /// The nonces of those who were seated at the start, in the order of their seats.
    nonces: Vec<String>,
    touched: u64,
    finished: Option<u64>,
}

impl std::fmt::Debug for State {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("State").finish_non_exhaustive()
    }
}

#[derive(Debug)]
pub(crate) enum Mail {
    To(MemberId, Notice),
    All(Notice),
    Dismiss(MemberId, Dismissal),
    /// The player may not search until this time, though no offence is kept.
    Wait(PlayerId, u64),
}

impl Room {
    pub(crate) fn new(
        now: u64,
        link_hash: Token,
        settings: Settings,
        random: &mut Random,
    ) -> Result<Room, Objection> {
        let mut room = Room::empty(now, link_hash, settings, random);
        room.configure(settings).map(|()| room)
    }

    fn empty(now: u64, link_hash: Token, settings: Settings, random: &mut Random) -> Room {
        Room::around(State {
            link_hash,
            more_links: Vec::new(),
            policy: Policy::Friends,
            listed: false,
            on_break: false,
            settings,
            house: String::new(),
            locked: false,
            quiet_hands: false,
            people: Vec::new(),
            departed: Vec::new(),
            next_member: 0,
            removed: Vec::new(),
            lapsed: Vec::new(),
            key: hex::encode(random()),
            nonces: Vec::new(),
            touched: now,
            finished: None,
        })
    }

    fn around(state: State) -> Room {
        Room {
            state,
            table: None,
            last_match: None,
            paused: true,
            table_wake: None,
            thinking: None,
            unsaved: Unsaved::default(),
            reported: None,
            chat: Vec::new(),
            lobby_edition: 1,
            changed: false,
            mail: Vec::new(),
        }
    }

    pub(crate) fn request(
        &mut self,
        now: u64,
        from: MemberId,
        request: Request,
        random: &mut Random,
    ) -> Result<(), Objection> {
        let seat = self.person(from)?.seat.ok_or(Objection::NotSeated);
        let as_host = if self.host() == Some(from) { Ok(()) } else { Err(Objection::NotHost) };
        self.check_policy(&request, seat.is_ok())?;
        match request {
            // These concern the socket or the queue, and so the hall.
            Request::Hello(_) | Request::Ping { .. } | Request::TakeBots => {}
            Request::Nonce { commitment, nonce } => self.take_nonce(from, &commitment, nonce)?,
            Request::FaceDown(face_down) => {
                self.person_mut(from)?.face_down = face_down;
                self.lobby_changed();
            }
            Request::Sit { seat } => self.sit(from, seat)?,
            Request::Claim { seat } => self.claim(from, seat)?,
            Request::StandIn { seat: empty } => seat.and_then(|_| self.stand_in(now, empty))?,
            Request::Act { match_id, decision, action } => {
                self.play(now, &match_id, Input::Act { seat: seat?, decision, action })?;
                self.person_mut(from)?.missed = 0;
            }
            Request::NextHand { match_id, hand, face_down } => {
                self.play(now, &match_id, Input::Ready { seat: seat?, hand, face_down })?;
                self.unsaved.state = true;
            }
            Request::Chat(typed) => self.chat(now, from, &typed)?,
            Request::Portrait(portrait) => {
                self.person_mut(from)?.portrait = portrait;
                self.lobby_changed();
            }
            Request::Rematch { match_id } => seat.and_then(|_| self.vote(from, &match_id))?,
            Request::Leave => {
                self.note_no_shows(now, |person| person.id == from);
                self.show_out(now, from, Dismissal::Left);
            }
            Request::Configure(settings) => as_host.and_then(|()| self.configure(settings))?,
            Request::Arrange { member, seat } => {
                as_host.and_then(|()| self.arrange(member, seat))?
            }
            Request::Start { commitment } => {
                as_host.and_then(|()| self.start(&commitment, random))?;
            }
            Request::Answer { claimant, agree: true } if claimant == from => {
                return Err(Objection::OwnClaim);
            }
            Request::Answer { claimant, agree } => {
                as_host.and_then(|()| self.answer(now, claimant, agree))?;
            }
            Request::Remove { member } => {
                // A stranger is host only while the table's own people are away.
                let removed = as_host.and_then(|()| self.person(member))?;
                if self.person(from)?.stranger && !removed.stranger {
                    return Err(Objection::NotHost);
                }
                self.show_out(now, member, Dismissal::Removed);
            }
            Request::Clock(clock) => as_host.and_then(|()| self.set_clock(clock))?,
            Request::Pause(on_break) => {
                self.state.on_break = as_host.and_then(|()| self.table()).map(|_| on_break)?;
                self.lobby_changed();
            }
            Request::List(listed) => {
                let host = as_host.and_then(|()| self.person(from))?;
                if listed && (host.player.is_none() || host.banned) {
                    return Err(Objection::CannotList);
                }
                self.list(listed);
            }
            Request::QuietHands(quiet) => {
                self.state.quiet_hands = as_host.map(|()| quiet)?;
                self.lobby_changed();
            }
            Request::NameHouse(_) if self.person(from)?.stranger => {
                return Err(Objection::Strangers);
            }
            Request::NameHouse(typed) => {
                let house = as_host.map(|()| House::new(&typed, self.state.settings.rules))?;
                self.state.house = house.name().into();
                self.lobby_changed();
            }
            Request::Lock(locked) => {
                self.state.locked = as_host.map(|()| locked)?;
                self.lobby_changed();
            }
        }
        self.state.touched = now;
        Ok(())
    }

    /// Does whatever has fallen due, or follows from the last change. Call it after anything else.
    pub(crate) fn settle(&mut self, now: u64, limits: &Limits, random: &mut Random) {
        self.notice_absences(now);
        self.grant_lone_claim(now);
        self.run_quick(now, random);
        self.deal_for_event(random);
        self.seat_waiting(now);
        self.run_table(now);
        self.seat_waiting(now);
        self.end_round(now);
        self.report_to_event();
        self.note_finish(now);
        self.rematch_if_agreed(random);
        self.limit_spectators(now, limits);
    }

    /// When the room next needs settling, unprompted.
    pub(crate) fn next_wake(&self, now: u64, limits: &Limits) -> u64 {
        let absences = self.state.people.iter().filter_map(Person::away_at);
        let hurry = self.thinking.as_ref().and_then(Thinking::hurry_at);
        let hurry = hurry.filter(|_| !self.has_same_deals());
        let others =
            [self.table_wake, hurry, self.quick_wake(), self.event_wake(now)].into_iter().flatten();
        absences.chain(others).fold(self.expiry(limits), u64::min)
    }

    /// Whether the room should be deleted.
    pub(crate) fn is_spent(&self, now: u64, limits: &Limits) -> bool {
        self.state.people.is_empty() || now >= self.expiry(limits)
    }

    /// `None` while people are using it. Otherwise the least is the first to make room for a new
    /// table: a match that can be taken up again goes last.
    pub(crate) fn worth(&self) -> Option<(bool, u64)> {
        (self.is_finished() || self.connected() == 0)
            .then(|| (self.is_playing(), self.state.touched))
    }

    fn expiry(&self, limits: &Limits) -> u64 {
        match self.state.finished {
            Some(finished) => finished.saturating_add(limits.keep_finished_ms),
            None => {
                let deadline = self.terms().and_then(|terms| terms.ends_at).unwrap_or(0);
                self.state.touched.max(deadline).saturating_add(limits.keep_idle_ms)
            }
        }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.state.finished.is_some()
    }

    fn is_playing(&self) -> bool {
        self.table.is_some() && !self.is_finished()
    }

    pub(crate) fn link_hash(&self) -> Token {
        self.state.link_hash
    }

    pub(crate) fn lobby_edition(&self) -> u64 {
        self.lobby_edition
    }

    pub(crate) fn lobby(&self, you: MemberId) -> Lobby {
        let rating = |person: &Person| {
            let before = person.stake.as_ref().filter(|_| self.is_rated())?.ratings.all;
            let after = person.step.map_or(before, |step| before.after(step)).shown();
            Some((after, after.points - before.shown().points))
        };
        let member = |person: &Person| Member {
            id: person.id,
            player: person.player,
            stranger: person.stranger,
            rating: rating(person),
            namesake: person.namesake,
            name: person.name.clone(),
            portrait: person.portrait,
            seat: person.seat,
            presence: person.presence(),
            stand_in: person.seat.is_some_and(|seat| self.has_stand_in(seat)),
            next_seat: person.next_seat,
            claim: person.claim,
            has_nonce: person.nonce.is_some(),
            face_down: person.face_down,
            wants_rematch: person.wants_rematch,
        };
        // Or a player could choose their opponents, by going before the deal.
        let is_shown = |it: &&Person| it.id == you || self.mode().is_none() || self.table.is_some();
        // The host's name for the rules is free text.
        let is_stranger = self.mode().is_none() && self.person(you).is_ok_and(|it| it.stranger);
        Lobby {
            settings: self.state.settings,
            house: if is_stranger { String::new() } else { self.state.house.clone() },
            mode: self.mode(),
            event: self.at_event(),
            listed: self.state.listed,
            phrases_only: self.has_strangers(),
            on_break: self.state.on_break,
            leaving_wait_ms: self.person(you).ok().and_then(|person| self.leaving_wait(person)),
            locked: self.state.locked,
            quiet_hands: self.state.quiet_hands,
            commitment: self.key().commitment(),
            started: self.table.is_some(),
            members: self.state.people.iter().filter(is_shown).map(member).collect(),
            host: self.host(),
            you,
        }
    }

    fn key(&self) -> DealKey {
        DealKey::new(&self.state.key).with_nonces(self.state.nonces.clone())
    }

    fn table(&self) -> Result<&Table, Objection> {
        self.table.as_ref().ok_or(Objection::NotStarted)
    }

    fn has_stand_in(&self, seat: Seat) -> bool {
        self.table.as_ref().is_some_and(|table| table.stand_in(seat).is_some())
    }

    fn lobby_changed(&mut self) {
        self.lobby_edition += 1;
        self.changed = true;
        self.unsaved.state = true;
    }
}
