//! One hand as the steppers hold it.

mod written;

use serde::{Deserialize, Serialize};
use spades_rules::{
    Adjustment, Auction, Bid, Bidding, BySeat, BySide, MAX_SEATS, Rules, Seat, Side, Standing,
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

/// What has been entered for a side in one step. With neither, its numbers are only a start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Entered {
    /// Each player's own number.
    each: bool,
    /// One number for the pair. It hides theirs, which come back if it returns to their sum.
    joint: Option<u8>,
    /// The numbers were taken as they stood, so they count even where they equal the start.
    #[serde(default)]
    taken: bool,
}

/// A blind contract lies over a side's bids, and keeps its number while it is off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Blind {
    on: bool,
    tricks: u8,
}

/// How the numbers are shown is apart from how they were entered, so that looking changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Form {
    pub dealer: Seat,
    pub adjustments: Vec<Adjustment>,
    bids: BySeat<Bid>,
    /// Until a count is touched, each follows its bid.
    tricks: Option<BySeat<u8>>,
    /// By step.
    #[serde(default)]
    entered: [BySide<Entered>; 2],
    #[serde(default)]
    blind: BySide<Blind>,
    /// In Suicide, the number that each gave up when partner's bid made them Nil.
    #[serde(default)]
    given_up: BySeat<Option<Bid>>,

    step: Step,
    bids_by_side: bool,
    tricks_by_side: bool,
    /// The sides whose bids are shown apart in this hand, so as to bid a Nil.
    apart: BySide<bool>,
}

impl Form {
    pub const MOST_ADJUSTMENTS: usize = 20;
    /// Within what a record may hold.
    pub const MOST_ADJUSTED: i32 = 9999;

    /// Everyone starts at a fair share of the tricks.
    pub fn new(rules: &Rules, dealer: Seat) -> Form {
        let options = rules.options();
        let share = (rules.hand_size() / options.players)
            .max(options.min_team_bid.div_ceil(2))
            .max(options.min_table_bid.div_ceil(options.players))
            .max(options.min_bid);
        let mut form = Form {
            dealer,
            adjustments: Vec::new(),
            bids: [Bid::Tricks(share); MAX_SEATS],
            tricks: None,
            entered: Default::default(),
            blind: BySide::default(),
            given_up: BySeat::default(),
            step: Step::Bids,
            bids_by_side: false,
            tricks_by_side: true,
            apart: BySide::default(),
        };
        if options.bidding == Bidding::Suicide {
            form.bids = [SUICIDE_BID; MAX_SEATS];
            for seat in form.order(rules).take(rules.side_count()) {
                form.bids[seat] = Bid::Nil;
            }
        }
        form
    }

    /// A fresh form, entered by player or by side as this one was.
    pub fn next(&self, rules: &Rules, dealer: Seat) -> Form {
        let Form { bids_by_side, tricks_by_side, .. } = *self;
        Form { bids_by_side, tricks_by_side, ..Form::new(rules, dealer) }
    }

    /// Whether any bid or count has been entered.
    pub fn is_begun(&self) -> bool {
        self.entered != <[BySide<Entered>; 2]>::default() || self.blind.iter().any(|blind| blind.on)
    }

    /// Whether a pair's number, or a blind contract, lies over what was entered before it.
    pub(super) fn hides_numbers(&self) -> bool {
        let mut bids = self.entered[Step::Bids as usize].iter().zip(self.blind.iter());
        bids.any(|(entered, blind)| blind.on && *entered != Entered::default())
            || self
                .entered
                .iter()
                .flat_map(|step| step.iter())
                .any(|it| it.each && it.joint.is_some())
    }

    pub fn step(&self, setting: &Setting) -> Step {
        if setting.bids_itself() { Step::Tricks } else { self.step }
    }

    pub fn show(&mut self, step: Step) {
        self.step = step;
    }

    /// Takes the bids as they are shown, and goes on to the tricks.
    pub fn accept_bids(&mut self, rules: &Rules) {
        for tile in self.tiles(rules, Step::Bids) {
            let side = rules.side_of(tile.seat);
            let joint = tile.pair.then(|| self.bid(rules, tile).tricks());
            let entered = &mut self.entered[Step::Bids as usize][side];
            if *entered != Entered::default() {
                entered.taken = true;
            } else if !self.blind[side].on {
                *entered = Entered { each: !tile.pair, joint, taken: true };
            }
        }
        self.step = Step::Tricks;
    }

    /// The steppers of a step, in the order of bidding.
    pub fn tiles(&self, rules: &Rules, step: Step) -> Vec<Tile> {
        self.tiles_where(rules, |side| self.is_shown_pooled(rules, step, side))
    }

    /// If a player's tile is shown but only the pair's number is known, that number.
    pub fn unsplit(&self, rules: &Rules, step: Step, tile: Tile) -> Option<u8> {
        self.entered(step, rules.side_of(tile.seat)).joint.filter(|_| !tile.pair)
    }

    /// A Nil bidder whose own tricks are not known.
    pub fn uncounted_nil(&self, rules: &Rules) -> Option<Seat> {
        let is_uncounted =
            |seat| self.unsplit(rules, Step::Tricks, Tile { seat, pair: false }).is_some();
        rules.seats().find(|&seat| self.is_nil(rules, seat) && is_uncounted(seat))
    }

    /// Whether a step is shown by side, or `None` if the rules leave no choice.
    pub fn by_side(&self, rules: &Rules, step: Step) -> Option<bool> {
        rules.partner(self.dealer)?;
        match (step, rules.options().bidding) {
            (_, Bidding::Suicide) | (Step::Bids, Bidding::Team) => None,
            (Step::Bids, _) => Some(self.bids_by_side),
            (Step::Tricks, _) => Some(self.tricks_by_side),
        }
    }

    pub fn set_by_side(&mut self, step: Step, by_side: bool) {
        match step {
            Step::Bids => (self.bids_by_side, self.apart) = (by_side, BySide::default()),
            Step::Tricks => self.tricks_by_side = by_side,
        }
    }

    pub fn bid_apart(&mut self, side: Side) {
        self.apart[side] = true;
    }

    pub fn bid(&self, rules: &Rules, tile: Tile) -> Bid {
        let side = rules.side_of(tile.seat);
        match (self.entered(Step::Bids, side).joint, self.bids[tile.seat]) {
            _ if self.blind[side].on => Bid::Blind(self.blind[side].tricks),
            (Some(joint), _) => Bid::Tricks(share_of(rules, tile, joint)),
            (None, Bid::Tricks(_)) => {
                Bid::Tricks(total(rules, tile, |seat| self.bids[seat].tricks()))
            }
            (None, nil) => nil,
        }
    }

    /// The side's contract, or its Nil if it has none.
    pub fn side_bid(&self, rules: &Rules, side: Side) -> Bid {
        let seat = rules.seats_of(side).min_by_key(|&seat| self.is_nil(rules, seat));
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

    /// One player's share of a joint bid leaves the rest to their partner.
    pub fn set_bid(&mut self, rules: &Rules, tile: Tile, bid: Bid) {
        let (side, partner) = (rules.side_of(tile.seat), rules.partner(tile.seat));
        let sum = total(rules, tile, |seat| self.bids[seat].tricks());
        let entered = &mut self.entered[Step::Bids as usize][side];
        match (bid, partner) {
            (Bid::Blind(tricks), _) => self.blind[side] = Blind { on: true, tricks },
            (Bid::Tricks(joint), Some(_)) if tile.pair => entered.set_joint(joint, sum),
            _ => {
                self.bids[tile.seat] = bid;
                if let Some((joint, partner)) = entered.set_each().zip(partner) {
                    self.bids[partner] = Bid::Tricks(joint.saturating_sub(bid.tricks()));
                }
                // One partner's role settles the other's.
                if let Some(partner) = partner
                    && rules.options().bidding == Bidding::Suicide
                    && bid.is_nil() == self.bids[partner].is_nil()
                {
                    let role = if bid.is_nil() {
                        self.given_up[partner].unwrap_or(SUICIDE_BID)
                    } else {
                        Bid::Nil
                    };
                    let old = std::mem::replace(&mut self.bids[partner], role);
                    self.given_up[partner] = Some(old).filter(|old| !old.is_nil());
                }
            }
        }
        let start = Form::new(rules, self.dealer).bids;
        if rules.seats_of(side).all(|seat| self.bids[seat] == start[seat]) {
            self.entered[Step::Bids as usize][side].forget_if_untaken(sum);
        }
    }

    /// Turns a side's blind contract on, at `least` or more, or off.
    pub fn toggle_blind(&mut self, side: Side, least: u8) {
        let Blind { on, tricks } = self.blind[side];
        self.blind[side] = Blind { on: !on, tricks: tricks.max(least) };
    }

    pub fn tricks(&self, rules: &Rules, tile: Tile) -> u8 {
        let won = self.won(rules);
        match self.entered(Step::Tricks, rules.side_of(tile.seat)).joint {
            Some(joint) => share_of(rules, tile, joint),
            None => total(rules, tile, |seat| won[seat]),
        }
    }

    /// One player's share of a joint count leaves the rest to their partner.
    pub fn set_tricks(&mut self, rules: &Rules, tile: Tile, count: u8) {
        let (side, partner) = (rules.side_of(tile.seat), rules.partner(tile.seat));
        let (mut won, start) = (self.won(rules), self.won_as_bid(rules));
        let sum = total(rules, tile, |seat| won[seat]);
        let entered = &mut self.entered[Step::Tricks as usize][side];
        if tile.pair && partner.is_some() {
            entered.set_joint(count, sum);
        } else {
            won[tile.seat] = count;
            if let Some((joint, partner)) = entered.set_each().zip(partner) {
                won[partner] = joint.saturating_sub(count);
            }
        }
        if rules.seats_of(side).all(|seat| won[seat] == start[seat]) {
            entered.forget_if_untaken(sum);
        }
        let is_blank = self.entered[Step::Tricks as usize] == BySide::default();
        self.tricks = Some(won).filter(|&won| !is_blank || won != start);
    }

    pub fn add_adjustment(&mut self, adjustment: Adjustment) {
        if self.adjustments.len() < Form::MOST_ADJUSTMENTS {
            self.adjustments.push(adjustment);
        }
    }

    pub fn has_reneged(&self, side: Side) -> bool {
        self.adjustments.iter().any(|each| each.side == side && each.tricks > 0)
    }

    /// A side has one renege in a hand, however often this is tapped.
    pub fn add_renege(&mut self, side: Side) {
        if !self.has_reneged(side) {
            let label = "Renege".into();
            self.add_adjustment(Adjustment { side, label, points: 0, tricks: RENEGE_TRICKS });
        }
    }

    fn order(&self, rules: &Rules) -> impl Iterator<Item = Seat> + use<> {
        Auction::new(rules, &Standing::default(), self.dealer).order(rules)
    }

    fn tiles_where(&self, rules: &Rules, is_pair: impl Fn(Side) -> bool) -> Vec<Tile> {
        let tile = |(place, seat)| {
            let pair = rules.partner(seat).is_some() && is_pair(rules.side_of(seat));
            (!pair || place < rules.side_count()).then_some(Tile { seat, pair })
        };
        self.order(rules).enumerate().filter_map(tile).collect()
    }

    fn entered(&self, step: Step, side: Side) -> Entered {
        self.entered[step as usize][side]
    }

    fn is_nil(&self, rules: &Rules, seat: Seat) -> bool {
        self.bid(rules, Tile { seat, pair: false }).is_nil()
    }

    fn won(&self, rules: &Rules) -> BySeat<u8> {
        self.tricks.unwrap_or_else(|| self.won_as_bid(rules))
    }

    fn won_as_bid(&self, rules: &Rules) -> BySeat<u8> {
        let mut won = BySeat::default();
        for tile in rules.seats().map(|seat| Tile { seat, pair: false }) {
            won[tile.seat] = match self.bid(rules, tile) {
                // A blind contract stands on both seats, but is taken once.
                Bid::Blind(joint) => share_of(rules, tile, joint),
                bid => bid.tricks(),
            };
        }
        won
    }

    /// Whether the rules give the side one bid, whatever was entered.
    fn has_one_contract(&self, rules: &Rules, step: Step, side: Side) -> bool {
        step == Step::Bids && (rules.options().bidding == Bidding::Team || self.blind[side].on)
    }

    fn is_shown_pooled(&self, rules: &Rules, step: Step, side: Side) -> bool {
        let wanted = match step {
            Step::Tricks => self.tricks_by_side,
            Step::Bids => self.bids_by_side && !self.apart[side],
        };
        (wanted || self.has_one_contract(rules, step, side))
            && !rules.seats_of(side).any(|seat| self.is_nil(rules, seat))
    }
}

impl Entered {
    /// `sum` is that of the players' own numbers.
    fn set_joint(&mut self, joint: u8, sum: u8) {
        self.joint = Some(joint).filter(|_| !(self.each && joint == sum));
    }

    /// Gives the pair's number, which is now to be split.
    fn set_each(&mut self) -> Option<u8> {
        self.each = true;
        self.taken |= self.joint.is_some();
        self.joint.take()
    }

    /// For when the players' own numbers are back at the start, which comes to `sum`.
    fn forget_if_untaken(&mut self, sum: u8) {
        if !self.taken && self.joint.is_none_or(|joint| joint == sum) {
            *self = Entered::default();
        }
    }
}

fn total(rules: &Rules, tile: Tile, of: impl Fn(Seat) -> u8) -> u8 {
    of(tile.seat).saturating_add(rules.partner(tile.seat).filter(|_| tile.pair).map_or(0, &of))
}

/// A pair's number, or for one of them about half of it: a place to start counting from.
fn share_of(rules: &Rules, tile: Tile, joint: u8) -> u8 {
    match tile.pair {
        true => joint,
        false if tile.seat.index() < rules.side_count() => joint.div_ceil(2),
        false => joint / 2,
    }
}
