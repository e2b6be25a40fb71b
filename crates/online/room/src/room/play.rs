//! A room's match, from the commitment to the rematch.

use spades_rules::{Action, BySeat};
use spades_table::{Effect, Entropy, Input, Table, Task};

use super::{Mail, Person, Random, Room};
use crate::{Happening, MemberId, Notice, Objection, Play, Presence, Settings, Token};

/// A bot's decision that the room is waiting for.
#[derive(Debug)]
pub(crate) struct Thinking {
    task: Box<Task>,
    /// Whether it has been handed out, and if so whether to be done in a hurry.
    asked: Option<bool>,
}

impl Thinking {
    pub(super) fn hurry_at(&self) -> Option<u64> {
        (self.asked != Some(true)).then_some(self.task.due)
    }
}

impl Room {
    /// A nonce counts only if it names the commitment, which shows that it was chosen afterwards.
    pub(super) fn take_nonce(
        &mut self,
        member: MemberId,
        commitment: &str,
        nonce: Token,
    ) -> Result<(), Objection> {
        if self.is_coming(commitment) && self.person(member)?.nonce.is_none() {
            self.person_mut(member)?.nonce = Some(nonce);
            self.lobby_changed();
        }
        Ok(())
    }

    fn is_coming(&self, commitment: &str) -> bool {
        self.table.is_none() && self.key().commitment() == commitment
    }

    pub(super) fn start(&mut self, commitment: &str, random: &mut Random) -> Result<(), Objection> {
        if !self.is_coming(commitment) {
            return Ok(());
        } else if let Some(person) = self.seated().find(|person| person.nonce.is_none()) {
            return Err(Objection::NoNonce(person.name.as_str().into()));
        } else if self.seated().next().is_none() {
            return Err(Objection::NobodySeated);
        }
        self.deal(random);
        Ok(())
    }

    pub(super) fn deal(&mut self, random: &mut Random) {
        let rules = self.state.settings.rules;
        let nonces = rules.seats().filter_map(|seat| self.holder(seat)?.nonce);
        let nonces = nonces.filter(|_| !self.has_same_deals());
        self.state.nonces = nonces.map(Token::reveal).collect();
        let mut number = || u64::from_le_bytes(random().as_chunks().0[0]);
        let (id, seed) = (number(), number());
        let seed = self.same_deals().map_or(seed, |deals| deals.derive("bots").number());
        let entropy = Entropy { key: [0; 32], id, seed };
        let key = Some(self.key());
        let mut face_down = BySeat::default();
        for seat in rules.seats() {
            face_down[seat] = self.holder(seat).map(|person| person.face_down).unwrap_or_default();
        }
        let table = Table::new(rules, &self.players(), face_down, key, &entropy);
        self.lay(if self.mode().is_some() { table.in_quick_play() } else { table });
        self.unsaved.hands = true;
        self.lobby_changed();
    }

    pub(super) fn lay(&mut self, mut table: Table) {
        table.set_pace(self.state.settings.pace);
        self.table = Some(table.with_talk().in_company(self.state.settings.clock_ms()));
        self.pause();
    }

    pub(super) fn set_clock(&mut self, clock: Option<u16>) -> Result<(), Objection> {
        let settings = Settings { clock, ..self.state.settings }.checked()?;
        if std::mem::replace(&mut self.state.settings, settings) == settings {
            return Ok(());
        }
        if let Some(table) = &mut self.table {
            table.set_clock(settings.clock_ms());
            self.mail.push(Mail::All(Notice::Told(Happening::Clock(clock))));
        }
        self.pause();
        self.lobby_changed();
        Ok(())
    }

    /// An input meant for an earlier match does nothing.
    pub(super) fn play(&mut self, now: u64, match_id: &str, input: Input) -> Result<(), Objection> {
        if self.match_id() != Some(match_id) {
            Ok(())
        } else if self.state.on_break {
            Err(Objection::OnBreak)
        } else {
            self.feed(now, input)
        }
    }

    fn feed(&mut self, now: u64, input: Input) -> Result<(), Objection> {
        let Some(table) = &mut self.table else { return Ok(()) };
        let mut result = Ok(());
        self.table_wake = None;
        for effect in table.handle(now, input) {
            match effect {
                Effect::Changed => (self.changed, self.unsaved.hands) = (true, true),
                Effect::Refuse { refusal, .. } => result = Err(refusal.into()),
                Effect::Think(task) => self.thinking = Some(Thinking { task, asked: None }),
                Effect::Wake { at } => self.table_wake = Some(at),
            }
        }
        table.take_late().into_iter().for_each(|seat| self.note_late(seat));
        result
    }

    /// Pauses while nobody is here who has a seat or waits for one, and otherwise keeps the
    /// table's appointments.
    pub(super) fn run_table(&mut self, now: u64) {
        let is_player =
            |it: &Person| it.presence() == Presence::Here && it.seat.or(it.next_seat).is_some();
        if self.state.on_break || !self.state.people.iter().any(is_player) {
            self.pause();
        } else if std::mem::take(&mut self.paused) || self.table_wake.is_some_and(|at| at <= now) {
            // Only a person's action can be refused.
            _ = self.feed(now, Input::Wake);
        }
    }

    pub(crate) fn pause(&mut self) {
        if let Some(table) = &mut self.table {
            table.pause();
        }
        (self.paused, self.table_wake, self.thinking) = (true, None, None);
    }

    /// A task to hand out, and whether it is already due. Each is handed out at most once each way.
    pub(crate) fn take_task(&mut self, now: u64) -> Option<(Box<Task>, bool)> {
        let may_hurry = !self.has_same_deals();
        let thinking = self.thinking.as_mut()?;
        let hurry = may_hurry && now >= thinking.task.due;
        (thinking.asked.replace(hurry) != Some(hurry)).then(|| (thinking.task.clone(), hurry))
    }

    /// The seed tells a task of this match from its namesake in an earlier one.
    pub(crate) fn thought(&mut self, now: u64, task: &Task, action: Action) {
        let same = |held: &Task| (held.number, held.seed) == (task.number, task.seed);
        if self.thinking.take_if(|thinking| same(&thinking.task)).is_some() {
            _ = self.feed(now, Input::Thought { task: task.number, action });
        }
    }

    pub(crate) fn play_for(&self, now: u64, member: MemberId, first_row: usize) -> Option<Play> {
        let table = self.table.as_ref()?;
        let mut snapshot = table.snapshot_from(self.person(member).ok()?.seat, first_row);
        snapshot.key.take_if(|_| self.has_same_deals());
        Some(Play {
            snapshot,
            awaited: table.awaited(),
            clock_ms: table.clock_due().map(|due| due.saturating_sub(now)),
            hands: (first_row < table.game().sheet().len() && !self.has_same_deals())
                .then(|| table.public_record(first_row).write()),
        })
    }

    pub(crate) fn match_id(&self) -> Option<&str> {
        self.table.as_ref().map(Table::match_id)
    }

    /// For someone who may have been offline when the match ended.
    pub(crate) fn last_match_for(&self, member: MemberId) -> Option<Notice> {
        self.last_match.as_ref()?.notice(member)
    }

    pub(super) fn vote(&mut self, member: MemberId, match_id: &str) -> Result<(), Objection> {
        if self.match_id() != Some(match_id) {
            return Ok(());
        } else if !self.is_finished() {
            return Err(Objection::NotOver);
        }
        self.person_mut(member)?.wants_rematch = true;
        self.lobby_changed();
        Ok(())
    }

    /// Back to the lobby, in the same seats and with a new key, once all who are not away agree.
    pub(super) fn rematch_if_agreed(&mut self, random: &mut Random) {
        let mut voters = self.seated().filter(|person| person.presence() != Presence::Away);
        if voters.clone().next().is_none() || !voters.all(|person| person.wants_rematch) {
            return;
        }
        drop(voters);
        for person in &mut self.state.people {
            person.seat = person.seat.or(person.next_seat.take());
            (person.nonce, person.claim, person.wants_rematch) = (None, None, false);
        }
        self.state.key = hex::encode(random());
        self.state.nonces.clear();
        self.state.departed.clear();
        (self.state.finished, self.state.on_break) = (None, false);
        self.table = None;
        self.pause();
        self.unsaved.start_again();
        self.lobby_changed();
    }
}
