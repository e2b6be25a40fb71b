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
}

impl Notes {
    /// For a match that is set up by hand, and so belongs in no statistics.
    pub fn uncounted(id: String, players: &[Player]) -> Notes {
        let bots = players.iter().map(|player| player.bot).collect();
        Notes { id, bots, seed: 0, counted: false, assisted: false }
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

    /// The seed with which a bot in this seat makes this decision.
    pub fn bot_seed(&self, seat: Seat, decision: Decision) -> u64 {
        let place = u64::from(decision.0) << 8 | seat.index() as u64;
        Rng::new(self.seed ^ Rng::new(place).next_u64()).next_u64()
    }
}
