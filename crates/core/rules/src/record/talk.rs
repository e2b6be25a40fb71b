//! A hand's `talk` in a record.

use serde_json::{Value, json};

use super::{HandError, HandRecord};
use crate::notation::{Field, FieldError};
use crate::{Bid, Game, Rules, Seat, Word};

pub(super) fn read(said: Field, rules: &Rules) -> Result<(Seat, Word), FieldError> {
    let unclear = said.error("each entry needs one of holds, proposes and settles");
    let mut fields = said.fields(true)?;
    let seat = fields.need("seat")?.seat(rules)?;
    let possible = fields.read("possible", Field::number)?;
    let word = match ["holds", "proposes", "settles"].map(|key| fields.take(key)) {
        [Some(sure), None, None] => Word::Holds { sure: sure.number()?, possible },
        [None, Some(tricks), None] => Word::Proposes(tricks.number()?),
        [None, None, Some(tricks)] => Word::Settles(tricks.number()?),
        _ => return Err(unclear),
    };
    Ok((seat, word))
}

pub(super) fn write(&(seat, word): &(Seat, Word)) -> Value {
    match word {
        Word::Holds { sure, possible } => {
            json!({"seat": seat, "holds": sure, "possible": possible})
        }
        Word::Proposes(tricks) => json!({"seat": seat, "proposes": tricks}),
        Word::Settles(tricks) => json!({"seat": seat, "settles": tricks}),
    }
}

impl Game {
    /// Says the recorded words of the side that is to name its contract, or with `all`, every
    /// word that is left.
    pub(super) fn replay_talk(&mut self, hand: &HandRecord, all: bool) -> Result<(), HandError> {
        let rules = *self.rules();
        let side = self.namer().map(|namer| rules.side_of(namer));
        let left = hand.talk[self.talk().len()..].iter();
        for &(seat, word) in left.take_while(|said| all || Some(rules.side_of(said.0)) == side) {
            let refuse = |cause: &dyn std::fmt::Display| {
                HandError::field("talk", format_args!("{seat} cannot have said that: {cause}"))
            };
            let bid = self.namer().and_then(|namer| hand.bid(namer));
            if matches!(word, Word::Settles(tricks) if bid != Some(Bid::Tricks(tricks))) {
                return Err(refuse(&"it is not the side’s bid"));
            }
            self.say(seat, word).map_err(|cause| refuse(&cause))?;
        }
        Ok(())
    }
}
