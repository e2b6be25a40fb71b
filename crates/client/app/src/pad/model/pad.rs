//! One match's pad: who plays, what is written, and the hand being entered.

use spades_rules::{Bid, BySeat, HandRecord, Record, Rules, Seat, Standing, ZeroBid};

use super::{Form, Reckoning, Setting, Step};

const COMPASS: [&str; 4] = ["South", "West", "North", "East"];

/// Hands written for one table make no sense at another.
#[derive(Debug, PartialEq, Eq)]
pub struct SeatingFixed;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pad {
    /// When the pad was begun, in milliseconds since 1970. No two pads share one.
    pub id: u64,
    /// The names as typed, which may be blank, even for seats not now in use.
    pub typed_names: BySeat<String>,
    /// Whether the players have left the setup screen.
    pub seated: bool,
    pub form: Form,
    /// Unlike a record proper, this has every hand in `hands`, flagged or not, and no names.
    pub(super) written: Record,
    /// By hand: each correction that put a pair's number over the players' own, which come back
    /// if it is stepped back.
    pub(super) corrections: Vec<(usize, Form)>,
}

impl Pad {
    pub const MAX_NAME: usize = 24;

    /// The last seat deals first.
    pub fn new(id: u64, rules: Rules) -> Pad {
        Pad {
            id,
            typed_names: BySeat::default(),
            seated: false,
            form: Form::new(&rules, Seat::new(rules.players() - 1)),
            written: Record::new(rules),
            corrections: Vec::new(),
        }
    }

    /// The same table and rules, with the deal going on round.
    pub fn rematch(&self, id: u64) -> Pad {
        let mut pad = Pad::new(id, self.rules());
        pad.form = self.form.next(&self.rules(), self.form.dealer);
        Pad { typed_names: self.typed_names.clone(), seated: true, ..pad }
    }

    pub fn rules(&self) -> Rules {
        self.written.rules
    }

    pub fn hands(&self) -> &[HandRecord] {
        &self.written.hands
    }

    /// By seat, with a stand-in for each blank.
    pub fn names(&self) -> Vec<String> {
        let name = |seat: Seat| match self.typed_names[seat].trim() {
            "" => self.stand_in(seat),
            name => name.to_owned(),
        };
        self.rules().seats().map(name).collect()
    }

    pub fn stand_in(&self, seat: Seat) -> String {
        match COMPASS.get(seat.index()).filter(|_| self.rules().players() == COMPASS.len()) {
            Some(&point) => point.into(),
            None => format!("Player {}", seat.index() + 1),
        }
    }

    pub fn reckon(&self) -> Reckoning {
        Reckoning::new(self)
    }

    pub fn has_fixed_seats(&self) -> bool {
        !self.hands().is_empty() || self.written.start != Standing::default()
    }

    /// Every hand is scored again under the new rules.
    pub fn set_rules(&mut self, rules: Rules) -> Result<(), SeatingFixed> {
        let reseated = rules.seating() != self.rules().seating();
        if reseated && self.has_fixed_seats() {
            return Err(SeatingFixed);
        }
        self.written.rules = rules;
        // A record writes both as 0 and reads them by the rules, so they must mean the same now.
        for bid in self.written.hands.iter_mut().flat_map(|hand| &mut hand.bids).flatten() {
            *bid = match (*bid, rules.options().zero_bid) {
                (Bid::Tricks(0), ZeroBid::Nil) => Bid::Nil,
                (Bid::Nil, ZeroBid::Plain) => Bid::Tricks(0),
                (bid, _) => bid,
            };
        }
        if reseated {
            self.form = Pad::new(self.id, rules).form;
        } else if !self.form.is_begun() {
            // The new rules may start the steppers elsewhere.
            let adjustments = std::mem::take(&mut self.form.adjustments);
            self.form = self.form.next(&rules, self.form.dealer);
            self.form.adjustments = adjustments;
        }
        Ok(())
    }

    /// Writes the form down, whether or not it adds up, and passes the deal.
    pub fn write_hand(&mut self) {
        let hand = self.form.write(&self.reckon().next_setting(), Step::Tricks);
        self.written.hands.push(hand);
        let dealer = self.rules().left_of(self.form.dealer);
        self.form = self.form.next(&self.rules(), dealer);
    }

    /// The form in which a written hand is corrected.
    pub fn form_of(&self, index: usize, setting: &Setting) -> Option<Form> {
        let read = Form::read(&setting.rules, self.hands().get(index)?);
        let write = |form: &Form| form.write(setting, Step::Tricks);
        let kept =
            self.corrections.iter().find(|kept| kept.0 == index && write(&kept.1) == write(&read));
        Some(kept.map_or(read, |kept| kept.1.clone()))
    }

    /// `hand` is what has been made of `form`.
    pub fn correct(&mut self, index: usize, hand: HandRecord, form: &Form) {
        self.corrections.retain(|kept| kept.0 != index);
        self.corrections.extend(form.hides_numbers().then(|| (index, form.clone())));
        let rules = self.rules();
        let is_last = index + 1 == self.hands().len();
        let Some(old) = self.written.hands.get_mut(index) else { return };
        if let Some(dealer) = hand.dealer.filter(|_| is_last && hand.dealer != old.dealer) {
            self.form.dealer = rules.left_of(dealer);
        }
        *old = hand;
    }

    /// Removing the last hand gives the deal back to its dealer.
    pub fn remove(&mut self, index: usize) {
        if index >= self.hands().len() {
            return;
        }
        let removed = self.written.hands.remove(index);
        self.corrections.retain(|kept| kept.0 != index);
        self.corrections.iter_mut().for_each(|kept| kept.0 -= usize::from(kept.0 > index));
        if index == self.hands().len() {
            self.form.dealer = removed.dealer.unwrap_or(self.form.dealer);
        }
    }

    /// Ends the match where it stands, or takes that back.
    pub fn set_stopped(&mut self, stopped: bool) {
        self.written.stopped = stopped;
    }
}
