//! The bidding: whose turn it is, and what may be bid.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::options::is_default;
use crate::{
    Action, Bid, Bidding, BySeat, Cards, Misdeal, Refusal, Rules, Seat, Side, Standing, Suit,
    ZeroBid,
};

/// The least that a Nil bidder's partner bids in Suicide.
const SUICIDE_BID: u8 = 4;

/// The bids of one hand. All of it is public.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Auction {
    dealer: Seat,
    bids: BySeat<Option<Bid>>,
    possibles: BySeat<u8>,
    face_down: BySeat<bool>,
    /// A bit for each seat that named a blind contract, kept only where it decides the lead.
    #[serde(default, skip_serializing_if = "is_default")]
    blind_callers: u8,
}

impl Auction {
    /// Hands start face down only where a blind bid is open to the side.
    pub fn new(rules: &Rules, standing: &Standing, dealer: Seat) -> Auction {
        let mut face_down = BySeat::default();
        for seat in rules.seats().filter(|_| !standing.bids_itself(rules)) {
            let behind = standing.behind(rules, rules.side_of(seat));
            face_down[seat] =
                check_blind_nil(rules, behind).is_ok() || least_blind_bid(rules, behind).is_ok();
        }
        let (bids, possibles) = Default::default();
        Auction { dealer, bids, possibles, face_down, blind_callers: 0 }
    }

    #[inline]
    pub fn dealer(&self) -> Seat {
        self.dealer
    }

    /// `None` until the seat has bid, and on a hand that bids itself.
    #[inline]
    pub fn bid(&self, seat: Seat) -> Option<Bid> {
        self.bids[seat]
    }

    #[inline]
    pub fn bids(&self) -> &BySeat<Option<Bid>> {
        &self.bids
    }

    /// The bid that a seat answers for by itself: `None` where its side has one contract.
    pub fn own_bid(&self, rules: &Rules, seat: Seat) -> Option<Bid> {
        let joint =
            |bid: &Bid| rules.options().bidding == Bidding::Team || matches!(bid, Bid::Blind(_));
        self.bids[seat].filter(|bid| !joint(bid))
    }

    /// The possible tricks that a seat announced in team bidding.
    pub fn possibles(&self, seat: Seat) -> u8 {
        self.possibles[seat]
    }

    pub fn is_face_down(&self, seat: Seat) -> bool {
        self.face_down[seat]
    }

    /// The seats in the order that they bid.
    pub fn order(&self, rules: &Rules) -> impl Iterator<Item = Seat> + Clone + use<> {
        let dealer_first = rules.options().dealer_bids_first;
        rules.seats_from(if dealer_first { self.dealer } else { rules.left_of(self.dealer) })
    }

    /// Who leads to the first trick, unless the lowest club does.
    #[inline]
    pub(crate) fn leader(&self, rules: &Rules) -> Seat {
        let left = rules.left_of(self.dealer);
        if !rules.options().high_bidder_leads {
            return left;
        }
        // A blind contract is met first at its side's first turn, which is when it was named.
        let named = self.order(rules).filter_map(|seat| match self.bids[seat]? {
            Bid::Blind(tricks) => Some((self.blind_caller(rules, seat).unwrap_or(seat), tricks)),
            _ if self.announces(rules, seat) => None,
            bid => Some((seat, bid.tricks())),
        });
        named.min_by_key(|&(_, tricks)| Reverse(tricks)).map_or(left, |(seat, _)| seat)
    }

    /// Who named the blind contract of this seat's side, where that decides the lead.
    pub(crate) fn blind_caller(&self, rules: &Rules, seat: Seat) -> Option<Seat> {
        rules.seats_of(rules.side_of(seat)).find(|seat| self.blind_callers >> seat.0 & 1 == 1)
    }

    pub fn turn(&self, rules: &Rules) -> Option<Seat> {
        self.order(rules).find(|&seat| self.bids[seat].is_none())
    }

    /// Whether the seat's bid is the first partner's word in team bidding, which binds nobody.
    #[inline]
    pub fn announces(&self, rules: &Rules, seat: Seat) -> bool {
        rules.options().bidding == Bidding::Team
            && self.order(rules).take(rules.side_count()).any(|first| first == seat)
    }

    /// The tricks that the side has undertaken so far. `None` if it has bid only Nil, or nothing.
    #[inline]
    pub fn contract(&self, rules: &Rules, side: Side) -> Option<u8> {
        let mut contract = None;
        for seat in rules.seats_of(side) {
            match self.bids[seat] {
                Some(Bid::Blind(tricks)) => return Some(tricks),
                Some(Bid::Tricks(tricks)) if !self.announces(rules, seat) => {
                    contract = Some(tricks.saturating_add(contract.unwrap_or(0)));
                }
                _ => {}
            }
        }
        contract
    }

    /// The tricks that all the sides have undertaken so far.
    pub fn total(&self, rules: &Rules) -> u8 {
        rules.sides().filter_map(|side| self.contract(rules, side)).fold(0, u8::saturating_add)
    }

    /// This auction with a bid put in unchecked, for search to try.
    #[inline]
    #[must_use]
    pub fn with_bid(mut self, rules: &Rules, seat: Seat, bid: Bid) -> Auction {
        let partner = rules.partner(seat).filter(|_| matches!(bid, Bid::Blind(_)));
        if partner.is_some()
            && rules.options().high_bidder_leads
            && self.blind_caller(rules, seat).is_none()
        {
            self.blind_callers |= 1 << seat.0;
        }
        for seat in std::iter::once(seat).chain(partner) {
            self.bids[seat] = Some(bid);
            self.face_down[seat] = false;
        }
        self
    }

    /// The same for the possibles of an announcement.
    #[inline]
    #[must_use]
    pub fn with_possibles(mut self, seat: Seat, possibles: u8) -> Auction {
        self.possibles[seat] = possibles;
        self
    }

    /// This auction as it stood when `seat` had looked and was to bid.
    pub(crate) fn before(mut self, rules: &Rules, seat: Seat) -> Auction {
        let blind = self.bids.map(|bid| matches!(bid, Some(Bid::Blind(_))));
        for later in self.order(rules).skip_while(|&each| each != seat).filter(|&each| !blind[each])
        {
            (self.bids[later], self.possibles[later]) = (None, 0);
        }
        self
    }

    /// What the seat may do now. Announcements are listed as plain bids only.
    pub fn legal(
        &self,
        rules: &Rules,
        standing: &Standing,
        seat: Seat,
        hand: Cards,
    ) -> Vec<Action> {
        self.legal_holding(rules, standing, seat, Some(hand))
    }

    /// Whether the seat could make this bid on its turn, once it has looked at `hand`.
    #[inline]
    pub fn allows(&self, rules: &Rules, seat: Seat, hand: Cards, bid: Bid) -> bool {
        matches!(bid, Bid::Tricks(_) | Bid::Nil)
            && self.check_open_bid(rules, seat, Some(hand), bid).is_ok()
    }

    pub(crate) fn legal_holding(
        &self,
        rules: &Rules,
        standing: &Standing,
        seat: Seat,
        hand: Option<Cards>,
    ) -> Vec<Action> {
        let numbers = 0..=rules.hand_size();
        let bids = [Bid::BlindNil, Bid::Nil]
            .into_iter()
            .chain(numbers.clone().map(Bid::Tricks))
            .chain(numbers.map(Bid::Blind));
        std::iter::once(Action::Look)
            .chain(bids.map(Action::Bid))
            .chain([Action::Misdeal])
            .filter(|&action| self.check(rules, standing, seat, hand, action).is_ok())
            .collect()
    }

    /// Makes an action that [`check`](Self::check) has allowed.
    pub(crate) fn apply(&mut self, rules: &Rules, seat: Seat, action: Action) {
        match action {
            Action::Look => self.face_down[seat] = false,
            Action::Bid(bid) => *self = self.with_bid(rules, seat, bid),
            Action::Announce { sure, possible } => {
                self.bids[seat] = Some(Bid::Tricks(sure));
                self.possibles[seat] = possible;
            }
            _ => {}
        }
    }

    /// Without `hand`, checks all that can be checked with the cards unknown.
    pub(crate) fn check(
        &self,
        rules: &Rules,
        standing: &Standing,
        seat: Seat,
        hand: Option<Cards>,
        action: Action,
    ) -> Result<(), Refusal> {
        let turn = self.turn(rules);
        let behind = standing.behind(rules, rules.side_of(seat));
        match action {
            Action::Look => require(self.face_down[seat], Refusal::AlreadyLooked),
            Action::Keep | Action::Discard | Action::Pass(_) | Action::Play(_) => {
                Err(Refusal::WrongPhase)
            }
            // Either partner may speak for the side, on its first turn.
            Action::Bid(Bid::Blind(tricks)) => {
                let side = rules.side_of(seat);
                require(turn.map(|turn| rules.side_of(turn)) == Some(side), Refusal::NotYourTurn)?;
                let least = least_blind_bid(rules, behind)?;
                let unseen = rules.seats_of(side).all(|seat| self.face_down[seat]);
                require(unseen, Refusal::AlreadyLooked)?;
                check_range(tricks, least, rules.hand_size())
            }
            _ if turn != Some(seat) => Err(Refusal::NotYourTurn),
            Action::Bid(Bid::BlindNil) => {
                check_blind_nil(rules, behind)?;
                require(self.face_down[seat], Refusal::AlreadyLooked)?;
                self.check_board(rules, seat, 0)
            }
            _ if self.face_down[seat] => Err(Refusal::NotLooked),
            Action::Misdeal => {
                require(hand.is_some_and(|hand| is_misdeal(rules, hand)), Refusal::NoMisdeal)
            }
            Action::Announce { sure, possible } => {
                require(self.announces(rules, seat), Refusal::WrongPhase)?;
                check_range(sure.saturating_add(possible), 0, rules.hand_size())
            }
            Action::Bid(bid) => self.check_open_bid(rules, seat, hand, bid),
        }
    }

    fn check_open_bid(
        &self,
        rules: &Rules,
        seat: Seat,
        hand: Option<Cards>,
        bid: Bid,
    ) -> Result<(), Refusal> {
        let options = rules.options();
        if bid.is_nil() {
            require(options.zero_bid == ZeroBid::Nil, Refusal::NoNil)?;
        } else {
            let zero = options.zero_bid == ZeroBid::Plain || self.announces(rules, seat);
            let least = least_bid(rules);
            check_range(bid.tricks(), if zero { 0 } else { least }, rules.hand_size())?;
            require(bid.tricks() == 0 || bid.tricks() >= least, Refusal::LeastBid(least))?;
        }
        let counts_spades =
            hand.is_none_or(|hand| hand.in_suit(Suit::Spades).len() == bid.tricks());
        match options.bidding {
            Bidding::Free | Bidding::Team => {
                self.check_board(rules, seat, bid.tricks())?;
                self.check_table(rules, seat, bid.tricks())
            }
            Bidding::Mirror => require(counts_spades, Refusal::Mirror),
            Bidding::Whiz => require(counts_spades || bid.is_nil(), Refusal::Whiz),
            Bidding::Suicide => {
                let partners = rules.partner(seat).and_then(|partner| self.bids[partner]);
                let other_role = partners.is_none_or(|theirs| theirs.is_nil() != bid.is_nil());
                let enough = bid.is_nil() || bid.tricks() >= SUICIDE_BID;
                require(other_role && enough, Refusal::Suicide)
            }
        }
    }

    /// Only the second partner is bound by the side's minimum.
    fn check_board(&self, rules: &Rules, seat: Seat, tricks: u8) -> Result<(), Refusal> {
        let board = rules.options().min_team_bid;
        let second = rules.partner(seat).is_some_and(|partner| self.bids[partner].is_some());
        let so_far = self.contract(rules, rules.side_of(seat)).unwrap_or(0);
        require(!second || so_far + tricks >= board, Refusal::Board(board))
    }

    /// Only the last bid made is bound by the table's minimum.
    fn check_table(&self, rules: &Rules, seat: Seat, tricks: u8) -> Result<(), Refusal> {
        let least = rules.options().min_table_bid;
        let free = least == 0
            || tricks == rules.hand_size()
            || rules.seats().any(|other| other != seat && self.bids[other].is_none());
        require(free || self.total(rules) + tricks >= least, Refusal::TableBid(least))
    }
}

/// The least bid other than 0 or Nil.
pub(crate) fn least_bid(rules: &Rules) -> u8 {
    if rules.options().bidding == Bidding::Free { rules.options().min_bid } else { 1 }
}

pub(crate) fn check_blind_nil(rules: &Rules, behind: i32) -> Result<(), Refusal> {
    let options = rules.options();
    let offered = options.blind_nil
        && options.zero_bid == ZeroBid::Nil
        && options.bidding == Bidding::Free
        && options.players > 2;
    require(offered, Refusal::NoBlindBid)?;
    require(behind >= options.blind_nil_behind, Refusal::NotBehind(options.blind_nil_behind))
}

pub(crate) fn least_blind_bid(rules: &Rules, behind: i32) -> Result<u8, Refusal> {
    let least = rules.options().blind_bid.ok_or(Refusal::NoBlindBid)?;
    let far = rules.options().blind_bid_behind;
    require(behind >= far, Refusal::NotBehind(far)).map(|()| least)
}

pub(crate) fn is_misdeal(rules: &Rules, hand: Cards) -> bool {
    let no_spades = hand.in_suit(Suit::Spades).is_empty();
    let is_court = |card| matches!(rules.face(card).rank(), Some(11..=13));
    match rules.options().misdeal {
        Misdeal::Never => false,
        Misdeal::NoSpades => no_spades,
        Misdeal::NoSpadesOrFaces => no_spades || !hand.into_iter().any(is_court),
    }
}

pub(crate) fn check_range(tricks: u8, least: u8, most: u8) -> Result<(), Refusal> {
    require((least..=most).contains(&tricks), Refusal::BidRange { least, most })
}

pub(crate) fn require(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}
