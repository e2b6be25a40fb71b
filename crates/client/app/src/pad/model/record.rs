//! A pad as a match record or as it is stored, and back.

use serde::Deserialize;
use spades_rules::{HandRecord, MAX_HANDS, Record, RecordError, ScoredHand, Seat};
use spades_storage::SavedPad;

use super::{Form, Pad, Step};

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error("it has {0} drafts, and a pad takes at most {MAX_HANDS}")]
    TooManyDrafts(usize),
}

impl Pad {
    /// A record that replays: flagged hands are its drafts, and the bids of the hand in play its
    /// last hand.
    pub fn export(&self) -> Record {
        let mut record = self.written_record();
        let mut reckoning = self.reckon();
        let setting = reckoning.next_setting();
        if self.form.step(&setting) == Step::Tricks && !setting.bids_itself() {
            let mut hand = self.form.write(&setting, Step::Bids);
            if reckoning.game.add(&hand).is_ok() {
                record.hands.push(hand);
            } else {
                hand.at = Some(self.hands().len());
                record.drafts.push(hand);
            }
        }
        record
    }

    pub fn saved(&self) -> SavedPad {
        let plain = |form| serde_json::to_value(form).expect("a form is plain data");
        SavedPad {
            id: self.id,
            record: self.written_record().write(),
            names: self.typed_names.clone(),
            seated: self.seated,
            form: plain(&self.form),
            corrections: self.corrections.iter().map(|(hand, form)| (*hand, plain(form))).collect(),
        }
    }

    pub fn open(saved: &SavedPad) -> Result<Pad, RecordError> {
        let mut pad = Pad::unpack(saved.id, Record::read(saved.record.as_bytes())?)?;
        (pad.typed_names, pad.seated) = (saved.names.clone(), saved.seated);
        let rules = pad.rules();
        let fits = |form: &Form| {
            rules.has_seat(form.dealer)
                && form.adjustments.iter().all(|each| each.side.index() < rules.side_count())
        };
        let read = |form| Form::deserialize(form).ok().filter(fits);
        if let Some(form) = read(&saved.form) {
            pad.form = form.restored(&rules);
        }
        pad.corrections = saved
            .corrections
            .iter()
            .filter_map(|(hand, form)| Some((*hand, read(form)?)))
            .collect();
        Ok(pad)
    }

    /// Without the hand in play.
    fn written_record(&self) -> Record {
        let mut record = self.written.clone();
        record.names = self.names();
        let hands = std::mem::take(&mut record.hands);
        for (index, (mut hand, row)) in hands.into_iter().zip(self.reckon().rows).enumerate() {
            if row.score.is_ok() {
                record.hands.push(hand);
            } else {
                hand.at = Some(index);
                record.drafts.push(hand);
            }
        }
        record
    }

    /// Opens any record that replays. Of a match played on screen it takes the bids and tricks.
    pub fn import(id: u64, file: &[u8]) -> Result<Pad, ImportError> {
        let record = Record::read(file)?;
        if record.drafts.len() > MAX_HANDS.into() {
            return Err(ImportError::TooManyDrafts(record.drafts.len()));
        }
        let mut pad = Pad::unpack(id, record)?;
        let in_play = pad.written.hands.pop_if(|hand| hand.tricks.is_empty());
        let rules = pad.rules();
        let last_dealer = pad.hands().last().and_then(|hand| hand.dealer);
        pad.form = match in_play {
            Some(hand) => {
                let mut form = Form::read(&rules, &hand);
                let has_bid = |seat: Seat| {
                    let partner = rules.partner(seat).filter(|_| hand.by_side);
                    let mut seats = std::iter::once(seat).chain(partner);
                    seats.any(|seat| hand.bids.get(seat.index()).is_some_and(Option::is_some))
                };
                if rules.seats().all(has_bid) {
                    form.show(Step::Tricks);
                }
                form
            }
            None => Form::new(&rules, last_dealer.map_or(pad.form.dealer, |d| rules.left_of(d))),
        };
        Ok(pad)
    }

    /// Puts the drafts back among the hands, and gives every hand its dealer.
    fn unpack(id: u64, mut record: Record) -> Result<Pad, RecordError> {
        let game = record.replay()?;
        let rules = record.rules;
        let mut pad = Pad::new(id, rules);
        for (typed, name) in pad.typed_names.iter_mut().zip(std::mem::take(&mut record.names)) {
            *typed = name;
        }
        let hands = record.hands.iter().enumerate();
        let mut hands: Vec<_> = hands.map(|(at, hand)| bare(hand, game.sheet().get(at))).collect();
        record.drafts.sort_by_key(|draft| draft.at.unwrap_or(usize::MAX));
        for draft in std::mem::take(&mut record.drafts) {
            hands.insert(draft.at.unwrap_or(usize::MAX).min(hands.len()), bare(&draft, None));
        }
        let mut dealer = pad.form.dealer;
        for hand in &mut hands {
            dealer = rules.left_of(*hand.dealer.get_or_insert(dealer));
        }
        (record.hands, record.fairness) = (hands, None);
        Ok(Pad { written: record, seated: true, ..pad })
    }
}

/// A hand without its cards.
fn bare(hand: &HandRecord, scored: Option<&ScoredHand>) -> HandRecord {
    let mut bare = HandRecord::default();
    bare.dealer = scored.map(|scored| scored.auction.dealer()).or(hand.dealer);
    bare.bids.clone_from(&hand.bids);
    bare.adjustments.clone_from(&hand.adjustments);
    match scored.filter(|_| hand.is_dealt()) {
        Some(scored) => {
            let players = scored.tricks.iter().take(hand.deal.len().max(2));
            bare.tricks = players.copied().map(Some).collect();
        }
        None => (bare.tricks, bare.by_side) = (hand.tricks.clone(), hand.by_side),
    }
    bare
}
