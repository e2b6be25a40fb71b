//! The pads as they are stored.

use serde::{Deserialize, Serialize};
use spades_rules::{BySeat, Record, RecordError};

use super::{Form, Pad};

/// Every pad, the last one written on first.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Shelf {
    pub pads: Vec<Kept>,
}

/// The record and the form stay unread until the pad is opened, so that one bad pad spoils no other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kept {
    pub id: u64,
    pub record: String,
    names: BySeat<String>,
    seated: bool,
    form: serde_json::Value,
}

impl Kept {
    pub fn new(pad: &Pad) -> Kept {
        Kept {
            id: pad.id,
            record: pad.written_record().write(),
            names: pad.typed_names.clone(),
            seated: pad.seated,
            form: serde_json::to_value(&pad.form).expect("a form is plain data"),
        }
    }

    pub fn open(&self) -> Result<Pad, RecordError> {
        let mut pad = Pad::unpack(self.id, Record::read(self.record.as_bytes())?)?;
        (pad.typed_names, pad.seated) = (self.names.clone(), self.seated);
        let rules = pad.rules();
        let fits = |form: &Form| {
            rules.has_seat(form.dealer)
                && form.adjustments.iter().all(|each| each.side.index() < rules.side_count())
        };
        if let Some(form) = Form::deserialize(&self.form).ok().filter(fits) {
            pad.form = form;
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
