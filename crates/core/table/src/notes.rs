//! What a table adds to a record, under its `table` field.

use serde::{Deserialize, Serialize};
use spades_rules::{Record, Rng, Seat};

use crate::{Decision, Level, Player};

const FIELD: &str = "table";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Notes {
    /// Tells one match from another, so that none is counted twice.
    pub id: String,
    /// By seat; `None` for a person.
    pub bots: Vec<Option<Level>>,
    /// The source of the bots' randomness, apart from the deal key. Below 2⁵³, so that any JSON
    /// reader keeps it whole.
    pub seed: u64,
    /// Whether the match belongs in the statistics: not if its deals were chosen or came from elsewhere.
    pub counted: bool,
    /// Whether a hint or an undo was used.
    #[serde(default)]
    pub assisted: bool,
    /// Whether a server chose its players.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub quick_play: bool,
    /// Those who gave up a seat, in the order that they did. The record's names are of those who came last.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier: Vec<EarlierPlayer>,
}

/// Someone who held a seat for the hands before `until`, since whoever held it before them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EarlierPlayer {
    pub seat: Seat,
    /// How many hands had been dealt. A hand is its first holder's, even if a bot finished it.
    pub until: usize,
    pub name: String,
    pub bot: Option<Level>,
}

impl Notes {
    /// For a match that is set up by hand, and so belongs in no statistics.
    pub fn uncounted(id: String, players: &[Player]) -> Notes {
        let bots = players.iter().map(|player| player.bot).collect();
        Notes {
            id,
            bots,
            seed: 0,
            counted: false,
            assisted: false,
            quick_play: false,
            earlier: Vec::new(),
        }
    }

    /// `None` if the record was not made at a table.
    pub fn of(record: &Record) -> Option<Notes> {
        let notes = Notes::deserialize(record.extra.get(FIELD)?).ok()?;
        (notes.bots.len() == record.rules.players()).then_some(notes)
    }

    pub fn put_in(&self, record: &mut Record) {
        record
            .extra
            .insert(FIELD.into(), serde_json::to_value(self).expect("notes are plain data"));
    }

    /// Who was dealt this hand (from 0) in this seat, unless it was the seat's last player.
    pub fn earlier_at(&self, seat: Seat, hand: usize) -> Option<&EarlierPlayer> {
        self.earlier.iter().find(|each| each.seat == seat && hand < each.until)
    }

    /// The bot that was dealt this hand in this seat. `None` for a person.
    pub fn bot_at(&self, seat: Seat, hand: usize) -> Option<Level> {
        self.earlier_at(seat, hand).map_or(self.bots[seat.index()], |earlier| earlier.bot)
    }

    /// The first hand of the seat's last player.
    pub fn first_hand(&self, seat: Seat) -> usize {
        self.earlier.iter().rfind(|each| each.seat == seat).map_or(0, |each| each.until)
    }

    /// Renames whoever was dealt this hand in this seat.
    pub fn rename(record: &mut Record, seat: Seat, hand: usize, name: &str) {
        let Some(mut notes) = Notes::of(record) else { return };
        let earlier = notes.earlier.iter_mut().find(|each| each.seat == seat && hand < each.until);
        if let Some(old) = earlier.map(|it| &mut it.name).or(record.names.get_mut(seat.index())) {
            *old = name.into();
        }
        notes.put_in(record);
    }

    /// Cuts a record down to its first hands, with the players of the last of them.
    pub fn cut(record: &mut Record, hands: usize) {
        let Some(mut notes) = Notes::of(record) else { return };
        record.hands.truncate(hands);
        while let Some(EarlierPlayer { seat, name, bot, .. }) =
            notes.earlier.pop_if(|each| each.until >= hands)
        {
            if let Some(last) =
                record.names.get_mut(seat.index()).zip(notes.bots.get_mut(seat.index()))
            {
                (*last.0, *last.1) = (name, bot);
            }
        }
        notes.put_in(record);
    }

    /// The seed with which a bot in this seat makes this decision.
    pub fn bot_seed(&self, seat: Seat, decision: Decision) -> u64 {
        let place = u64::from(decision.0) << 8 | seat.index() as u64;
        Rng::new(self.seed ^ Rng::new(place).next_u64()).next_u64()
    }
}
