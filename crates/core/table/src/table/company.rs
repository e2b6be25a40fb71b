//! What a table needs when several people share it: stand-ins, a clock, and surviving a restart.

use serde::{Deserialize, Serialize};
use spades_rules::{
    Action, BySeat, DealKey, Fairness, Game, Phase, Record, RecordError, Rules, Seat,
};

use super::{Asked, BotTurn, Entropy, Table};
use crate::{EarlierPlayer, FaceDown, Level, Notes, Player};

/// Added to the clock between hands, to read the score.
const READING_MS: u64 = 10_000;

#[derive(Debug, Default)]
pub(super) struct Company {
    clock_ms: Option<u64>,
    stand_ins: BySeat<Option<Level>>,
    /// Whose time has run out, so that a bot makes this one decision.
    hurried: Option<Seat>,
    /// Whose time has run out since the host last asked.
    late: Vec<Seat>,
}

/// With the rules, the key and the [hands](Table::hand_line), all that a restart needs. Its size
/// does not grow with the match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sitting {
    notes: Notes,
    names: Vec<String>,
    face_down: BySeat<FaceDown>,
    ready: BySeat<bool>,
    stand_ins: BySeat<Option<Level>>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    stopped: bool,
}

impl Sitting {
    /// Whether it has a name and a kind of player for each seat, and no other seat.
    pub fn fits(&self, rules: &Rules) -> bool {
        [self.names.len(), self.notes.bots.len()] == [rules.players(); 2]
            && self.notes.earlier.iter().all(|each| rules.has_seat(each.seat))
    }
}

impl Table {
    /// Makes this a table for friends: it has no undo, and may have a turn clock.
    #[must_use]
    pub fn in_company(mut self, clock_ms: Option<u64>) -> Table {
        self.company.get_or_insert_default().clock_ms = clock_ms;
        self.notes.counted = true;
        self
    }

    /// Takes up a table that was in company. Send [`Input::Wake`](super::Input::Wake) to begin.
    pub fn resume(
        rules: Rules,
        key: DealKey,
        sitting: Sitting,
        hand_lines: &[String],
    ) -> Result<Table, RecordError> {
        let options = serde_json::to_string(rules.options()).expect("options are plain data");
        let text =
            format!(r#"{{"version":1,"rules":{options},"hands":[{}]}}"#, hand_lines.join(","));
        let game = Record::read(text.as_bytes())?.replay()?;
        let unused = Entropy { key: [0; 32], id: 0, seed: 0 };
        let mut table = Table::seat(game, Record::new(rules), &[], Some(key.clone()), &unused);
        let Sitting { notes, names, face_down, ready, stand_ins, stopped } = sitting;
        if stopped {
            table.stop();
        }
        table.frame.fairness = Some(Fairness::new(key, 0));
        table.frame.names = names;
        let company = Some(Company { stand_ins, ..Company::default() });
        Ok(Table { notes, face_down, ready, company, ..table })
    }

    pub fn sitting(&self) -> Sitting {
        Sitting {
            notes: self.notes.clone(),
            names: self.frame.names.clone(),
            face_down: self.face_down,
            ready: self.ready,
            stand_ins: self.company.as_ref().map(|company| company.stand_ins).unwrap_or_default(),
            stopped: self.frame.stopped,
        }
    }

    /// One hand (from 0) as a record has it, unplayed cards included.
    pub fn hand_line(&self, hand: usize) -> Option<String> {
        Some(self.game.hand_record(hand)?.write(self.game.rules()))
    }

    /// The record that anyone may have: finished hands only (from `first`), the key only once the match is over,
    /// and never the bots' seed.
    pub fn public_record(&self, first: usize) -> Record {
        let mut record = self.frame.clone();
        let finished = first..self.game.sheet().len();
        record.hands = finished.filter_map(|hand| self.game.hand_record(hand)).collect();
        if let (Some(proof), None) = (&mut record.fairness, self.game.outcome()) {
            proof.key = None;
        }
        Notes { seed: 0, ..self.notes.clone() }.put_in(&mut record);
        record
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn match_id(&self) -> &str {
        &self.notes.id
    }

    /// The bot that is minding a person's seat.
    pub fn stand_in(&self, seat: Seat) -> Option<Level> {
        self.company.as_ref()?.stand_ins[seat]
    }

    /// Lets a bot mind a person's seat, or with `None` gives it back. Send a wake next.
    pub fn set_stand_in(&mut self, now: u64, seat: Seat, level: Option<Level>) {
        self.company.get_or_insert_default().stand_ins[seat] = level;
        // Which partner proposes depends on which is a person, so that turn may have moved.
        let partner = self.game.rules().partner(seat);
        if self.turn() == Some(seat)
            || partner.is_some_and(|it| self.asked() == Some((it, Asked::Proposal)))
        {
            self.begin_turn(now);
        }
        self.deal_if_ready(now);
    }

    /// Gives a seat to another person or bot. Send a wake next.
    pub fn replace(&mut self, now: u64, seat: Seat, player: Player) {
        let name = std::mem::replace(&mut self.frame.names[seat.index()], player.name);
        let bot = std::mem::replace(&mut self.notes.bots[seat.index()], player.bot);
        let until = self.game.hand_count();
        if until > self.notes.first_hand(seat) {
            self.notes.earlier.push(EarlierPlayer { seat, until, name, bot });
        }
        self.ready[seat] = false;
        self.face_down[seat] = FaceDown::default();
        self.set_stand_in(now, seat, None);
    }

    /// The first hand of whoever has the seat now.
    pub fn first_hand(&self, seat: Seat) -> usize {
        self.notes.first_hand(seat)
    }

    /// Starts the turn afresh under another clock. Send a wake next.
    pub fn set_clock(&mut self, clock_ms: Option<u64>) {
        self.company.get_or_insert_default().clock_ms = clock_ms;
        self.pause();
    }

    /// Notes in the record that a server chose the players.
    #[must_use]
    pub fn in_quick_play(mut self) -> Table {
        self.notes.quick_play = true;
        self
    }

    /// Ends the match on the hands scored so far. It does nothing in the middle of a hand.
    pub fn stop(&mut self) {
        if self.is_between_hands() {
            self.game.stop();
            self.frame.stopped = true;
        }
    }

    pub fn rename(&mut self, seat: Seat, name: &str) {
        self.frame.names[seat.index()] = name.into();
    }

    /// The seats for which the clock has had a bot decide, since the last call.
    pub fn take_late(&mut self) -> Vec<Seat> {
        self.company.as_mut().map(|company| std::mem::take(&mut company.late)).unwrap_or_default()
    }

    /// Forgets the turn's time and any bot's thought. The next input starts the turn afresh.
    pub fn pause(&mut self) {
        self.turn_began = None;
        self.bot_turn = BotTurn::Idle;
        if let Some(company) = &mut self.company {
            company.hurried = None;
        }
    }

    /// The people for whom the table is waiting.
    pub fn awaited(&self) -> Vec<Seat> {
        match self.turn() {
            Some(seat) if self.level(seat).is_none() => vec![seat],
            Some(bot) => self.blind_partner(bot).into_iter().collect(),
            None if self.game.outcome().is_some() => Vec::new(),
            None => self.people().filter(|&seat| !self.ready[seat]).collect(),
        }
    }

    /// When the time of the [awaited](Table::awaited) runs out, if the table has a clock.
    pub fn clock_due(&self) -> Option<u64> {
        let clock_ms = self.company.as_ref()?.clock_ms?;
        let reading = if self.is_between_hands() { READING_MS } else { 0 };
        (!self.awaited().is_empty()).then_some(self.turn_began? + clock_ms + reading)
    }

    /// Moves on without the people whose time has run out.
    pub(super) fn run_clock(&mut self, now: u64) -> bool {
        if self.clock_due().is_none_or(|due| now < due) {
            return false;
        }
        for seat in self.awaited() {
            match self.turn() {
                None => self.ready[seat] = true,
                Some(turn) if turn == seat => {
                    let company = self.company.get_or_insert_default();
                    company.hurried = Some(seat);
                    company.late.push(seat);
                }
                // Only a face-down partner is awaited out of turn, so this is never refused.
                Some(_) => _ = self.game.act(seat, Action::Look),
            }
        }
        self.deal_if_ready(now);
        true
    }

    pub(super) fn hurried(&self, seat: Seat) -> Option<Level> {
        (self.company.as_ref()?.hurried == Some(seat)).then_some(Level::Normal)
    }

    /// A pass of several cards is one turn on the clock.
    pub(super) fn stop_hurrying(&mut self) {
        let Some(company) = self.company.as_mut().filter(|company| company.hurried.is_some())
        else {
            return;
        };
        let view = self.game.view(None);
        company.hurried =
            company.hurried.filter(|&seat| view.phase == Phase::Passing && view.turn == Some(seat));
    }
}
