//! The pads as they are stored.

use serde::{Deserialize, Serialize};
use spades_rules::{BySeat, Record, RecordError};

use super::{Form, Pad};

/// Every pad, the last one written on first.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Shelf {
    pub pads: Vec<Kept>,
}

/// The record stays text until the pad is opened, so that one bad pad spoils no other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kept {
    pub id: u64,
    pub record: String,
    names: BySeat<String>,
    seated: bool,
    form: Form,
}

impl Kept {
    pub fn new(pad: &Pad) -> Kept {
        Kept {
            id: pad.id,
            record: pad.written_record().write(),
            names: pad.typed_names.clone(),
            seated: pad.seated,
            form: pad.form.clone(),
        }
    }

    pub fn open(&self) -> Result<Pad, RecordError> {
        let mut pad = Pad::unpack(self.id, Record::read(self.record.as_bytes())?)?;
        (pad.typed_names, pad.seated) = (self.names.clone(), self.seated);
        let rules = pad.rules();
        let mut sides = self.form.adjustments.iter().map(|each| each.side.index());
        if rules.has_seat(self.form.dealer) && sides.all(|side| side < rules.side_count()) {
            pad.form = self.form.clone();
        }
        Ok(pad)
    }
}

impl Shelf {
    pub fn find(&self, id: u64) -> Option<&Kept> {
        self.pads.iter().find(|kept| kept.id == id)
    }

    pub fn put(&mut self, kept: Kept) {
        self.remove(kept.id);
        self.pads.insert(0, kept);
    }

    pub fn remove(&mut self, id: u64) {
        self.pads.retain(|kept| kept.id != id);
    }

    /// An id for a pad begun at `now`.
    pub fn free_id(&self, now: u64) -> u64 {
        (now..).find(|&id| self.find(id).is_none()).unwrap_or(now)
    }
}
