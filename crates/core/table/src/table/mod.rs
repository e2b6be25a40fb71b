//! The one authority on a match in progress, for solo and network play alike.

mod bots;
mod company;
mod talk;
mod undo;

use serde::{Deserialize, Serialize};
use spades_rules::{
    Action, BySeat, DealKey, Fairness, Game, Record, RecordError, Refusal, Rules, Seat,
};

use self::bots::BotTurn;
pub use self::bots::Task;
use self::company::Company;
pub use self::company::Sitting;
pub use self::talk::Asked;
use crate::{FaceDown, Notes, Pace, Player, Snapshot, sure_winner};

/// Numbers a seat's decisions through a match. It follows from the game alone, so it survives a restart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Decision(pub(crate) u32);

impl Decision {
    /// The seat's coming decision.
    pub fn of(game: &Game, seat: Seat) -> Decision {
        let hand = game.hand_count().saturating_sub(1);
        let made = game.actions(hand).iter().filter(|&&(actor, _)| actor == seat).count();
        let said = game.talk().iter().filter(|&&(speaker, _)| speaker == seat).count();
        Decision((hand << 16 | game.misdeal_count().min(255) << 8 | (made + said)) as u32)
    }
}

/// Fresh randomness from the host's operating system, for one match.
pub struct Entropy {
    pub key: [u8; 32],
    pub id: u64,
    pub seed: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// A person acts.
    Act {
        seat: Seat,
        decision: Decision,
        action: Action,
    },
    /// A person has read the score of hand `hand` (from 1). The deal follows once all have.
    Ready {
        seat: Seat,
        hand: usize,
        face_down: FaceDown,
    },
    Undo {
        seat: Seat,
        decision: Decision,
    },
    /// A person has been given a hint, which marks the match as assisted.
    Assist,
    /// A person asks to skip the rest of a hand that has a [`sure_winner`].
    Claim {
        seat: Seat,
        decision: Decision,
    },
    /// The answer to a [`Task`].
    Thought {
        task: u64,
        action: Action,
    },
    /// The table has just been opened, or the time of an [`Effect::Wake`] has come.
    Wake,
}

/// What the host must do, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Store [`Table::record`], then send everyone their [`Table::snapshot`].
    Changed,
    Refuse {
        seat: Seat,
        refusal: Refusal,
    },
    Think(Box<Task>),
    Wake {
        at: u64,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error("this record has hands still to be settled on the score pad; open it there")]
    ScorePad,
}

#[derive(Debug)]
pub struct Table {
    game: Game,
    key: DealKey,
    /// The record's fields that the game does not hold.
    frame: Record,
    notes: Notes,
    pace: Pace,
    face_down: BySeat<FaceDown>,
    ready: BySeat<bool>,
    bot_turn: BotTurn,
    /// The number of the latest [`Task`]; answers to older ones are dropped.
    task: u64,
    /// When the turn began, in the host's milliseconds.
    turn_began: Option<u64>,
    /// `None` in solo play.
    company: Option<Company>,
    /// Whether partners talk in team bidding.
    talks: bool,
}

impl Table {
    /// Deals the first hand. `key` replaces the entropy's deal key. Send [`Input::Wake`] to begin.
    ///
    /// # Panics
    /// Unless there is a player for each seat.
    pub fn new(
        rules: Rules,
        players: &[Player],
        face_down: BySeat<FaceDown>,
        key: Option<DealKey>,
        entropy: &Entropy,
    ) -> Table {
        assert_eq!(players.len(), rules.players());
        let mut table = Table::seat(Game::new(rules), Record::new(rules), players, key, entropy);
        table.face_down = face_down;
        table.deal();
        table
    }

    /// Takes up a match where its record stops. One that was not made at a table gets `players`,
    /// and a key for its remaining hands. Send [`Input::Wake`] to begin.
    pub fn open(record: Record, players: &[Player], entropy: &Entropy) -> Result<Table, OpenError> {
        let game = record.replay()?;
        if record.hands.len() > game.hand_count() || !record.drafts.is_empty() {
            return Err(OpenError::ScorePad);
        }
        let notes = Notes::of(&record);
        let key = record.fairness.as_ref().and_then(|fairness| fairness.key.clone());
        let mut table = Table::seat(game, record, players, key.clone(), entropy);
        table.notes.counted = false;
        if let Some(notes) = notes {
            table.notes = Notes { counted: notes.counted && key.is_some(), ..notes };
        }
        if table.game.hand_count() == 0 {
            table.deal();
        }
        Ok(table)
    }

    fn seat(
        game: Game,
        mut frame: Record,
        players: &[Player],
        key: Option<DealKey>,
        entropy: &Entropy,
    ) -> Table {
        let notes = Notes {
            id: format!("{:016x}", entropy.id),
            bots: players.iter().map(|player| player.bot).collect(),
            seed: entropy.seed >> 11,
            counted: key.is_none(),
            assisted: false,
            quick_play: false,
            earlier: Vec::new(),
        };
        let from = frame
            .fairness
            .as_ref()
            .filter(|_| key.is_some())
            .map_or(game.hand_count(), |proof| proof.from);
        let key = key.unwrap_or_else(|| DealKey::from_entropy(entropy.key));
        frame.fairness = Some(Fairness::new(key.clone(), from));
        frame.hands = Vec::new();
        if frame.names.is_empty() {
            frame.names = players.iter().map(|player| player.name.clone()).collect();
        }
        Table {
            game,
            key,
            frame,
            notes,
            pace: Pace::default(),
            face_down: BySeat::default(),
            ready: BySeat::default(),
            bot_turn: BotTurn::Idle,
            task: 0,
            turn_began: None,
            company: None,
            talks: false,
        }
    }

    pub fn set_pace(&mut self, pace: Pace) {
        self.pace = pace;
    }

    /// `now` is in milliseconds on any clock that does not go back.
    pub fn handle(&mut self, now: u64, input: Input) -> Vec<Effect> {
        let mut effects = Vec::new();
        let mut changed = self.turn_began.is_none();
        self.turn_began.get_or_insert(now);
        match input {
            Input::Act { seat, decision, action } if self.is_current(seat, decision) => {
                match self.act(now, seat, action) {
                    Ok(()) => changed = true,
                    Err(refusal) => effects.push(Effect::Refuse { seat, refusal }),
                }
            }
            Input::Ready { seat, hand, face_down } => {
                changed |= self.ready(now, seat, hand, face_down)
            }
            Input::Undo { seat, decision } if self.is_current(seat, decision) => {
                changed |= self.undo(now, seat);
            }
            Input::Assist => changed |= !std::mem::replace(&mut self.notes.assisted, true),
            Input::Claim { seat, decision } if self.is_current(seat, decision) => {
                changed |= self.claim(now, seat);
            }
            Input::Thought { task, action } if task == self.task => {
                self.bot_turn.decide(action);
            }
            _ => {}
        }
        changed |= self.run_clock(now);
        changed |= self.release_bot(now, &mut effects);
        if changed {
            effects.insert(0, Effect::Changed);
        }
        effects.extend(self.start_thinking(now));
        effects.extend(self.clock_due().map(|at| Effect::Wake { at }));
        effects
    }

    /// What a seat is shown; `None` is a spectator.
    pub fn snapshot(&self, seat: Option<Seat>) -> Snapshot {
        self.snapshot_from(seat, 0)
    }

    /// A snapshot whose sheet starts at `first_row`, for a page that has the rows before it.
    pub fn snapshot_from(&self, seat: Option<Seat>, first_row: usize) -> Snapshot {
        let players = self.frame.names.iter().zip(&self.notes.bots);
        Snapshot {
            match_id: self.notes.id.clone(),
            view: self.view(seat),
            talk: self.game.talk().to_vec(),
            asked: self.asked().map(|(_, asked)| asked),
            sheet: self.game.sheet().get(first_row..).unwrap_or_default().to_vec(),
            players: players.map(|(name, &bot)| Player { name: name.clone(), bot }).collect(),
            decision: seat.map_or(Decision::default(), |seat| Decision::of(&self.game, seat)),
            commitment: self.key.commitment(),
            key: self.game.outcome().map(|_| self.key.secret().into()),
            counted: self.notes.counted,
            assisted: self.notes.assisted,
            can_undo: seat.and_then(|seat| self.undo_point(seat)).is_some(),
        }
    }

    /// The whole match, with its secrets: the unplayed cards, the deal key and the bots' seed.
    pub fn record(&self) -> Record {
        let mut record = self.frame.clone();
        record.hands = self.game.record().hands;
        self.notes.put_in(&mut record);
        record
    }

    /// Whether a person plays the seat now, with no bot standing in.
    fn is_person(&self, seat: Seat) -> bool {
        self.notes.bots.get(seat.index()) == Some(&None) && self.stand_in(seat).is_none()
    }

    fn people(&self) -> impl Iterator<Item = Seat> {
        self.game.rules().seats().filter(|&seat| self.is_person(seat))
    }

    fn is_current(&self, seat: Seat, decision: Decision) -> bool {
        self.is_person(seat) && decision == Decision::of(&self.game, seat)
    }

    fn act(&mut self, now: u64, seat: Seat, action: Action) -> Result<(), Refusal> {
        let on_turn = self.turn() == Some(seat);
        self.act_or_say(seat, action)?;
        if self.game.is_misdealt() {
            self.deal();
        }
        if action != Action::Look {
            self.begin_turn(now);
        } else if on_turn {
            self.bot_turn = BotTurn::Idle;
        }
        Ok(())
    }

    fn begin_turn(&mut self, now: u64) {
        self.turn_began = Some(now);
        self.bot_turn = BotTurn::Idle;
        self.stop_hurrying();
    }

    fn ready(&mut self, now: u64, seat: Seat, hand: usize, face_down: FaceDown) -> bool {
        if !(self.is_between_hands() && self.is_person(seat) && hand == self.game.sheet().len()) {
            return false;
        }
        self.face_down[seat] = face_down;
        self.ready[seat] = true;
        self.deal_if_ready(now);
        true
    }

    /// Whether a hand has been scored, and another is to come.
    pub fn is_between_hands(&self) -> bool {
        self.game.turn().is_none() && self.game.outcome().is_none()
    }

    fn deal_if_ready(&mut self, now: u64) {
        if self.is_between_hands() && self.people().all(|seat| self.ready[seat]) {
            self.deal();
            self.begin_turn(now);
        }
    }

    /// Deals, and turns up the cards of the people who have no wish to bid blind.
    fn deal(&mut self) {
        if self.game.deal_by(&self.key).is_err() {
            return;
        }
        self.ready = BySeat::default();
        let rules = *self.game.rules();
        for seat in self.people().collect::<Vec<_>>() {
            let behind = self.game.standing().behind(&rules, rules.side_of(seat));
            let stays_down = match self.face_down[seat] {
                FaceDown::WhenBehind => behind >= FaceDown::far_behind(&rules),
                FaceDown::Always => true,
                FaceDown::Never => false,
            };
            if !stays_down {
                // Refused only where the rules deal face up anyway.
                let _ = self.game.act(seat, Action::Look);
            }
        }
    }

    fn claim(&mut self, now: u64, seat: Seat) -> bool {
        if sure_winner(&self.game.view(seat)).is_none() {
            return false;
        }
        while let Some(seat) = self.game.turn() {
            let card = self.game.view(seat).legal[0];
            self.act(now, seat, card).expect("the view lists only legal cards");
        }
        true
    }
}
