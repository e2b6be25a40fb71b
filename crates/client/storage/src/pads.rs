//! The score pads.

use serde::{Deserialize, Serialize};
use spades_room::Token;
use spades_rules::{BySeat, Record};

/// Every pad, the last one written on first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pads {
    pub pads: Vec<SavedPad>,
}

/// The record and the form stay unread until the pad is opened, so that one bad pad spoils no other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedPad {
    pub id: u64,
    pub record: String,
    pub names: BySeat<String>,
    pub seated: bool,
    pub form: serde_json::Value,
    /// By hand: the forms of corrections that hide numbers which the record has no room for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub corrections: Vec<(usize, serde_json::Value)>,
}

/// The pads that this device shares through a server.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shares {
    pub shares: Vec<Share>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Share {
    pub pad: u64,
    /// Whoever has it can write on the server's copy.
    pub secret: Token,
    /// The event's link, and the table whose score it keeps.
    pub table: Option<(Token, u32)>,
    /// It goes up with each change, so that the server can tell which copy is the latest.
    pub version: u64,
    /// The pad's record, until the server has it.
    pub unsent: Option<String>,
}

impl Pads {
    pub fn find(&self, id: u64) -> Option<&SavedPad> {
        self.pads.iter().find(|pad| pad.id == id)
    }

    pub fn put(&mut self, pad: SavedPad) {
        self.remove(pad.id);
        self.pads.insert(0, pad);
    }

    pub fn remove(&mut self, id: u64) {
        self.pads.retain(|pad| pad.id != id);
    }

    /// An id for a pad begun at `now`.
    pub fn free_id(&self, now: u64) -> u64 {
        (now..).find(|&id| self.find(id).is_none()).unwrap_or(now)
    }

    /// Of two copies of a pad, the one that went on from the other is kept. If each has hands of
    /// its own, both are.
    pub(crate) fn merge(mut self, other: Pads) -> Pads {
        for there in other.pads {
            // A second copy was given the next free id.
            let copies = there.id..self.free_id(there.id);
            if copies.filter_map(|id| self.find(id)).any(|here| here.goes_on_from(&there)) {
                continue;
            }
            match self.pads.iter_mut().find(|here| here.id == there.id && there.goes_on_from(here))
            {
                Some(here) => *here = there,
                None => self.pads.push(SavedPad { id: self.free_id(there.id), ..there }),
            }
        }
        self
    }
}

impl SavedPad {
    fn goes_on_from(&self, earlier: &SavedPad) -> bool {
        let read = |pad: &SavedPad| Record::read(pad.record.as_bytes()).ok();
        self.record == earlier.record
            || read(self).zip(read(earlier)).is_some_and(|(now, then)| {
                now.hands.starts_with(&then.hands) && now.drafts.starts_with(&then.drafts)
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One pad, with a hand for each of South's bids.
    fn pad(bids: &[u8]) -> Pads {
        let hand = |bid| serde_json::json!({"bids": [bid, 3, 3, 3], "tricks": [4, 3, 3, 3]});
        let record =
            serde_json::json!({"hands": Vec::from_iter(bids.iter().map(hand))}).to_string();
        let (names, form) = Default::default();
        Pads {
            pads: vec![SavedPad {
                id: 7,
                record,
                names,
                seated: true,
                form,
                corrections: Vec::new(),
            }],
        }
    }

    #[test]
    fn the_copy_of_a_pad_that_went_further_is_kept() {
        assert_eq!(pad(&[1]).merge(pad(&[1, 2])), pad(&[1, 2]));
        assert_eq!(pad(&[1, 2]).merge(pad(&[1])), pad(&[1, 2]));
    }

    #[test]
    fn copies_that_went_different_ways_are_both_kept_once() {
        let merged = pad(&[1, 2]).merge(pad(&[1, 3]));
        assert_eq!(merged.find(7), pad(&[1, 2]).find(7));
        assert_eq!(merged.find(8).unwrap().record, pad(&[1, 3]).pads[0].record);
        assert_eq!(merged.clone().merge(pad(&[1, 3])), merged);
    }
}
