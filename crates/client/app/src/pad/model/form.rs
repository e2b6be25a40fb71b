//! One hand as the steppers hold it.

use serde::{Deserialize, Serialize};
use spades_rules::{
    Adjustment, Bid, Bidding, BySeat, BySide, HandRecord, MAX_SEATS, Rules, Seat, Side,
};

use super::Setting;

const RENEGE_TRICKS: u8 = 3;
/// Where the partner of a Nil bidder starts in Suicide.
const SUICIDE_BID: Bid = Bid::Tricks(4);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Step {
    Bids,
    Tricks,
}

/// One stepper: a player's, or with `pair` one for the player and their partner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    pub seat: Seat,
    pub pair: bool,
}

/// Numbers are always held by seat, so that looking at them by side loses nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Form {
    pub dealer: Seat,
    pub step: Step,
    pub adjustments: Vec<Adjustment>,
    bids: BySeat<Bid>,
    /// Until a count is touched, each follows its bid.
    tricks: Option<BySeat<u8>>,
    bids_by_side: bool,
    tricks_by_side: bool,
    /// The sides that bid apart in this hand, so as to bid a Nil.
    apart: BySide<bool>,
}

impl Form {
    pub const MOST_ADJUSTMENTS: usize = 20;
    /// Within what a record may hold.
    pub const MOST_ADJUSTED: i32 = 9999;

    /// Everyone starts at a fair share of the tricks.
    pub fn new(setting: &Setting, dealer: Seat) -> Form {
        let rules = &setting.rules;
        let share = rules.hand_size() / rules.options().players;
        let share = share.max(rules.options().min_team_bid.div_ceil(2));
        let mut form = Form {
            dealer,
            step: if setting.bids_itself() { Step::Tricks } else { Step::Bids },
            adjustments: Vec::new(),
            bids: [Bid::Tricks(share); MAX_SEATS],
            tricks: None,
            bids_by_side: false,
            tricks_by_side: true,
            apart: BySide::default(),
        };
        if rules.options().bidding == Bidding::Suicide {
            form.bids = [SUICIDE_BID; MAX_SEATS];
            for seat in form.order(rules).take(rules.side_count()) {
                form.bids[seat] = Bid::Nil;
            }
        }
        form
    }

    /// A fresh form, entered by player or by side as this one was.
    pub fn next(&self, setting: &Setting, dealer: Seat) -> Form {
        let Form { bids_by_side, tricks_by_side, .. } = *self;
        Form { bids_by_side, tricks_by_side, ..Form::new(setting, dealer) }
    }

    /// Opens a written hand. What it leaves out starts as in a fresh form.
    pub fn read(setting: &Setting, hand: &HandRecord) -> Form {
        let rules = &setting.rules;
        let mut form = Form::new(setting, hand.dealer.unwrap_or_default());
        let bid = |seat: Seat| hand.bids.get(seat.index()).copied().flatten();
        let won = |seat: Seat| hand.tricks.get(seat.index()).copied().flatten();
        form.adjustments.clone_from(&hand.adjustments);
        if !hand.tricks.is_empty() {
            (form.tricks, form.tricks_by_side) = (Some(BySeat::default()), false);
        }
        let team = rules.options().bidding == Bidding::Team;
        for seat in form.order(rules) {
            let partner = rules.partner(seat);
            let alone = |stated: bool| hand.by_side && partner.is_some() && !stated;
            let partners_bid = partner.and_then(bid);
            match bid(seat) {
                _ if matches!(partners_bid, Some(Bid::Blind(_))) && bid(seat).is_none() => {}
                // In team bidding the second partner's word overwrites the first's.
                Some(bid @ Bid::Tricks(_)) if team || alone(partners_bid.is_some()) => {
                    form.bids_by_side = true;
                    form.set_bid(rules, Tile { seat, pair: true }, bid);
                }
                Some(bid @ Bid::Blind(_)) => form.set_bid(rules, Tile { seat, pair: true }, bid),
                Some(bid) => (form.bids[seat], form.apart[rules.side_of(seat)]) = (bid, true),
                None => {}
            }
            if let Some(won) = won(seat) {
                let pair =
                    alone(partner.and_then(|partner| hand.tricks[partner.index()]).is_some());
                form.tricks_by_side |= pair;
                form.set_tricks(rules, Tile { seat, pair }, won);
            }
        }
        form
    }

    /// The hand as far as `step`.
    pub fn write(&self, setting: &Setting, step: Step) -> HandRecord {
        let rules = &setting.rules;
        let mut hand = HandRecord::default();
        hand.dealer = Some(self.dealer);
        if !setting.bids_itself() {
            hand.bids = vec![None; rules.players()];
            for tile in self.tiles(rules, Step::Bids) {
                hand.bids[tile.seat.index()] = Some(self.bid(rules, tile));
                hand.by_side |= tile.pair;
            }
        }
        if step == Step::Tricks {
            hand.tricks = vec![None; rules.players()];
            for tile in self.tiles(rules, Step::Tricks) {
                hand.tricks[tile.seat.index()] = Some(self.tricks(rules, tile));
                hand.by_side |= tile.pair;
            }
        }
        hand.adjustments.clone_from(&self.adjustments);
        for unnamed in hand.adjustments.iter_mut().filter(|each| each.label.trim().is_empty()) {
            unnamed.label = "Adjustment".into();
        }
        hand
    }

    /// The steppers of a step, in the order of bidding.
    pub fn tiles(&self, rules: &Rules, step: Step) -> Vec<Tile> {
        let mut tiles: Vec<Tile> = Vec::new();
        for seat in self.order(rules) {
            let pair = self.is_pooled(rules, step, rules.side_of(seat));
            if !(pair && tiles.iter().any(|tile| rules.partner(seat) == Some(tile.seat))) {
                tiles.push(Tile { seat, pair });
            }
        }
        tiles
    }

    /// Whether this step goes by side, or `None` if the rules leave no choice.
    pub fn by_side(&self, rules: &Rules) -> Option<bool> {
        rules.partner(self.dealer)?;
        match (self.step, rules.options().bidding) {
            (_, Bidding::Suicide) | (Step::Bids, Bidding::Team) => None,
            (Step::Bids, _) => Some(self.bids_by_side),
            (Step::Tricks, _) => Some(self.tricks_by_side),
        }
    }

    pub fn set_by_side(&mut self, by_side: bool) {
        match self.step {
            Step::Bids => (self.bids_by_side, self.apart) = (by_side, BySide::default()),
            Step::Tricks => self.tricks_by_side = by_side,
        }
    }

    pub fn bid_apart(&mut self, side: Side) {
        self.apart[side] = true;
    }

    pub fn bid(&self, rules: &Rules, tile: Tile) -> Bid {
        match self.bids[tile.seat] {
            Bid::Tricks(_) => Bid::Tricks(total(rules, tile, |seat| self.bids[seat].tricks())),
            other => other,
        }
    }

    /// The side's contract, or its Nil if it has none.
    pub fn side_bid(&self, rules: &Rules, side: Side) -> Bid {
        let seat = rules.seats_of(side).min_by_key(|&seat| self.bids[seat].is_nil());
        self.bid(rules, Tile { seat: seat.unwrap_or_default(), pair: true })
    }

    /// The bid one rung up or down from the tile's, if there is one.
    pub fn next_bid(&self, setting: &Setting, tile: Tile, up: bool) -> Option<Bid> {
        let rung = |bid: Bid| (bid != Bid::BlindNil, bid != Bid::Nil, bid.tricks());
        let bid = self.bid(&setting.rules, tile);
        let mut ladder = setting.ladder(tile, matches!(bid, Bid::Blind(_))).into_iter();
        match up {
            true => ladder.find(|&next| rung(next) > rung(bid)),
            false => ladder.rfind(|&next| rung(next) < rung(bid)),
        }
    }

    pub fn set_bid(&mut self, rules: &Rules, tile: Tile, bid: Bid) {
        let pooled = self.is_pooled(rules, Step::Tricks, rules.side_of(tile.seat));
        self.bids[tile.seat] = bid;
        let Some(partner) = rules.partner(tile.seat) else { return };
        // A pooled count says nothing of who took what, so a new Nil starts clean, as in a fresh form.
        if let Some(won) = self.tricks.as_mut().filter(|_| pooled && bid.is_nil()) {
            won[partner] = won[partner].saturating_add(std::mem::take(&mut won[tile.seat]));
        }
        match bid {
            Bid::Blind(_) => self.bids[partner] = bid,
            Bid::Tricks(joint) if tile.pair => {
                [self.bids[tile.seat], self.bids[partner]] = halves(joint).map(Bid::Tricks);
            }
            // One partner's role settles the other's.
            _ if rules.options().bidding == Bidding::Suicide
                && bid.is_nil() == self.bids[partner].is_nil() =>
            {
                self.bids[partner] = if bid.is_nil() { SUICIDE_BID } else { Bid::Nil };
            }
            _ => {}
        }
    }

    pub fn tricks(&self, rules: &Rules, tile: Tile) -> u8 {
        let won = self.won(rules);
        total(rules, tile, |seat| won[seat])
    }

    pub fn set_tricks(&mut self, rules: &Rules, tile: Tile, count: u8) {
        let mut won = self.won(rules);
        match rules.partner(tile.seat).filter(|_| tile.pair) {
            Some(partner) => [won[tile.seat], won[partner]] = halves(count),
            None => won[tile.seat] = count,
        }
        self.tricks = Some(won);
    }

    pub fn add_adjustment(&mut self, adjustment: Adjustment) {
        if self.adjustments.len() < Form::MOST_ADJUSTMENTS {
            self.adjustments.push(adjustment);
        }
    }

    pub fn add_renege(&mut self, side: Side) {
        let label = "Renege".into();
        self.add_adjustment(Adjustment { side, label, points: 0, tricks: RENEGE_TRICKS });
    }

    fn order(&self, rules: &Rules) -> impl Iterator<Item = Seat> + use<> {
        rules.seats_from(rules.left_of(self.dealer))
    }

    fn won(&self, rules: &Rules) -> BySeat<u8> {
        self.tricks.unwrap_or_else(|| {
            let mut won = self.bids.map(Bid::tricks);
            // A blind contract stands on both seats, but is taken once.
            for seat in rules.seats().filter(|&seat| matches!(self.bids[seat], Bid::Blind(_))) {
                won[seat] = halves(won[seat])[usize::from(seat.index() >= rules.side_count())];
            }
            won
        })
    }

    fn is_pooled(&self, rules: &Rules, step: Step, side: Side) -> bool {
        let bids = || rules.seats_of(side).map(|seat| self.bids[seat]);
        let wanted = match step {
            Step::Tricks => self.tricks_by_side,
            Step::Bids => {
                rules.options().bidding == Bidding::Team
                    || bids().any(|bid| matches!(bid, Bid::Blind(_)))
                    || self.bids_by_side && !self.apart[side]
            }
        };
        wanted && bids().count() == 2 && !bids().any(Bid::is_nil)
    }
}

fn total(rules: &Rules, tile: Tile, of: impl Fn(Seat) -> u8) -> u8 {
    of(tile.seat).saturating_add(rules.partner(tile.seat).filter(|_| tile.pair).map_or(0, &of))
}

fn halves(whole: u8) -> [u8; 2] {
    [whole.div_ceil(2), whole / 2]
}
