//! Between a form and the hand as it is written down.

use spades_rules::{Bid, Bidding, BySeat, HandRecord, Rules, Seat, Side};

use super::{Blind, Entered, Form, Setting, Step, Tile};

impl Form {
    /// Opens a written hand. What it leaves out starts as in a fresh form.
    pub fn read(rules: &Rules, hand: &HandRecord) -> Form {
        let mut form = Form::new(rules, hand.dealer.unwrap_or_default());
        let bid = |seat: Seat| hand.bids.get(seat.index()).copied().flatten();
        let won = |seat: Seat| hand.tricks.get(seat.index()).copied().flatten();
        form.adjustments.clone_from(&hand.adjustments);
        if !hand.tricks.is_empty() {
            (form.tricks, form.tricks_by_side) = (Some(BySeat::default()), false);
        }
        let team = rules.options().bidding == Bidding::Team;
        for seat in form.order(rules) {
            let (side, partner) = (rules.side_of(seat), rules.partner(seat));
            let alone = |stated: bool| hand.by_side && partner.is_some() && !stated;
            form.entered[Step::Bids as usize][side].taken |=
                bid(seat).is_some_and(|bid| !matches!(bid, Bid::Blind(_)));
            form.entered[Step::Tricks as usize][side].taken |= won(seat).is_some();
            match bid(seat) {
                // In team bidding the second partner's word overwrites the first's.
                Some(Bid::Tricks(joint)) if team || alone(partner.and_then(bid).is_some()) => {
                    form.entered[Step::Bids as usize][side].joint = Some(joint);
                    form.bids_by_side = true;
                }
                Some(Bid::Blind(tricks)) => form.blind[side] = Blind { on: true, tricks },
                Some(bid) => {
                    (form.bids[seat], form.apart[side]) = (bid, true);
                    form.entered[Step::Bids as usize][side].each = true;
                }
                None => {}
            }
            if let Some(count) = won(seat) {
                let pair = alone(partner.and_then(won).is_some());
                form.tricks_by_side |= pair;
                form.set_tricks(rules, Tile { seat, pair }, count);
            }
        }
        form
    }

    /// Takes up a stored form. Earlier ones kept a blind contract in place of the side's bids.
    pub fn restored(mut self, rules: &Rules) -> Form {
        for seat in rules.seats() {
            if let Bid::Blind(tricks) = self.bids[seat] {
                self.blind[rules.side_of(seat)] = Blind { on: true, tricks };
                self.bids[seat] = Bid::Tricks(tricks / 2);
            }
        }
        self
    }

    /// The hand as far as `step`, each side as it was entered, or if it was not, as it is shown.
    pub fn write(&self, setting: &Setting, step: Step) -> HandRecord {
        let rules = &setting.rules;
        let tiles = |step| self.tiles_where(rules, |side| self.is_joint(rules, step, side));
        let mut hand = HandRecord::default();
        hand.dealer = Some(self.dealer);
        if !setting.bids_itself() {
            hand.bids = vec![None; rules.players()];
            for tile in tiles(Step::Bids) {
                hand.bids[tile.seat.index()] = Some(self.bid(rules, tile));
                hand.by_side |= tile.pair;
            }
        }
        if step == Step::Tricks {
            hand.tricks = vec![None; rules.players()];
            for tile in tiles(Step::Tricks) {
                // A Nil's blank is what the sheet then asks about.
                let beside_nil =
                    rules.partner(tile.seat).filter(|_| tile.pair && self.is_nil(rules, tile.seat));
                hand.tricks[beside_nil.unwrap_or(tile.seat).index()] =
                    Some(self.tricks(rules, tile));
                hand.by_side |= tile.pair;
            }
        }
        hand.adjustments.clone_from(&self.adjustments);
        for unnamed in hand.adjustments.iter_mut().filter(|each| each.label.trim().is_empty()) {
            unnamed.label = "Adjustment".into();
        }
        hand
    }

    /// The `original` hand with what has been changed since it was [`read`](Form::read).
    pub fn corrected(&self, setting: &Setting, original: &HandRecord) -> HandRecord {
        let first = Form::read(&setting.rules, original);
        let Form { bids_by_side, tricks_by_side, apart, .. } = first;
        let shown_as_first = Form { bids_by_side, tricks_by_side, apart, ..self.clone() };
        let [was, mut hand] =
            [&first, &shown_as_first].map(|form| form.write(setting, Step::Tricks));
        if hand == was {
            return original.clone();
        }
        if hand.tricks == was.tricks || self.tricks.is_none() {
            hand.tricks.clone_from(&original.tricks);
        }
        if (&hand.bids, hand.dealer) == (&was.bids, was.dealer) {
            hand.bids.clone_from(&original.bids);
        }
        hand
    }

    fn is_joint(&self, rules: &Rules, step: Step, side: Side) -> bool {
        match self.entered(step, side) {
            Entered { joint: Some(_), .. } => true,
            Entered { each: true, .. } if !self.has_one_contract(rules, step, side) => false,
            _ => self.is_shown_pooled(rules, step, side),
        }
    }
}
