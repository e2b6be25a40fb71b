//! What anyone in the seat to play could see, with no search.

use spades_rules::{Card, Cards, Seat, Side, Suit, View};

use crate::cards::{cards_of, high, is_live_nil, low};

/// The ten and above. A lower card is high only once it is among the best two of its suit.
const HIGH_RANK: u8 = 10;

pub(crate) struct Position<'a> {
    pub(super) view: &'a View,
    pub(super) me: Seat,
    pub(super) hand: Cards,
    pub(super) legal: Cards,
    pub(super) unseen: Cards,
}

impl<'a> Position<'a> {
    pub(crate) fn new(view: &'a View, me: Seat) -> Position<'a> {
        let hand = view.hand.unwrap_or_default();
        Position { view, me, hand, legal: cards_of(&view.legal), unseen: view.unseen() }
    }

    /// The legal cards that equal this one, and itself.
    pub(super) fn run(&self, card: Card) -> Cards {
        let best = self.view.tricks.winning().map_or(Cards::EMPTY, |(_, best)| best.into());
        let between =
            |other: Card| (self.unseen | best).above(card.min(other)).below(card.max(other));
        self.legal.in_suit(card.suit()).into_iter().filter(|&it| between(it).is_empty()).collect()
    }

    /// Of its suit in hand, equals aside.
    pub(super) fn is_lowest(&self, card: Card) -> bool {
        self.hand.below(low(self.run(card))).is_empty()
    }

    pub(super) fn is_highest(&self, card: Card) -> bool {
        self.hand.above(high(self.run(card))).is_empty()
    }

    /// How many cards of its suit that beat it are still out.
    pub(super) fn higher(&self, card: Card) -> u8 {
        self.unseen.above(card).len()
    }

    pub(super) fn is_high(&self, card: Card) -> bool {
        let rank = self.view.rules.face(card).rank();
        self.higher(card) <= 1 || rank.is_none_or(|rank| rank >= HIGH_RANK)
    }

    pub(super) fn lacks(&self, seat: Seat, suit: Suit) -> bool {
        self.view.tricks.is_void(seat, suit) || self.unseen.in_suit(suit).is_empty()
    }

    /// Whether the seat is out of a side suit and may still hold a spade.
    pub(super) fn may_cut(&self, seat: Seat, suit: Suit) -> bool {
        self.lacks(seat, suit) && !self.lacks(seat, Suit::Spades)
    }

    /// An opponent who has cut this suit in this hand, and may do so again.
    pub(super) fn cutter(&self, suit: Suit) -> Option<Seat> {
        let tricks = self.view.history().filter(|trick| trick.plays[0].1.suit() == suit);
        let mut cuts = tricks.flat_map(|trick| trick.plays).filter(|(_, card)| card.is_spade());
        let (seat, _) = cuts.find(|&&(seat, _)| self.is_rival(seat) && self.may_cut(seat, suit))?;
        Some(*seat)
    }

    /// An opponent who is cutting another suit that could be led, with that suit.
    pub(super) fn cut_elsewhere(&self, card: Card) -> Option<(Seat, Suit)> {
        let is_other = |&suit: &Suit| suit != card.suit() && !self.legal.in_suit(suit).is_empty();
        Suit::ALL.into_iter().filter(is_other).find_map(|suit| Some((self.cutter(suit)?, suit)))
    }

    /// Those still to play to this trick.
    pub(super) fn later(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        let rules = &self.view.rules;
        rules.seats_from(self.me).skip(1).take(rules.players() - 1 - self.view.tricks.trick().len())
    }

    /// The opponents among them who might want it.
    pub(super) fn later_rivals(&self) -> impl Iterator<Item = Seat> + Clone {
        self.later().filter(|&seat| self.is_rival(seat))
    }

    fn is_opponent(&self, seat: Seat) -> bool {
        self.view.rules.side_of(seat) != self.side()
    }

    fn is_rival(&self, seat: Seat) -> bool {
        self.is_opponent(seat) && !is_live_nil(self.view, seat)
    }

    /// Partner, unless on a Nil that still stands.
    pub(super) fn helper(&self) -> Option<Seat> {
        self.view.rules.partner(self.me).filter(|&seat| !is_live_nil(self.view, seat))
    }

    pub(super) fn nil_partner(&self) -> Option<Seat> {
        self.view.rules.partner(self.me).filter(|&seat| is_live_nil(self.view, seat))
    }

    pub(super) fn nil_opponent(&self) -> Option<Seat> {
        let is_target = |&seat: &Seat| self.is_opponent(seat) && is_live_nil(self.view, seat);
        let winner = self.view.tricks.winning().map(|(seat, _)| seat);
        winner.into_iter().chain(self.view.rules.seats_from(self.me)).find(is_target)
    }

    pub(super) fn side(&self) -> Side {
        self.view.rules.side_of(self.me)
    }

    pub(super) fn other_sides(&self) -> impl Iterator<Item = Side> {
        self.view.rules.sides().filter(|&side| side != self.side())
    }

    /// The tricks that the side's contract lacks. Below zero, its bags in this hand.
    pub(super) fn need(&self, side: Side) -> i8 {
        let View { rules, auction, tricks, .. } = self.view;
        let taken = auction.tricks_toward_contract(rules, tricks.won(), side);
        auction.contract(rules, side).map_or(0, |contract| contract as i8 - taken as i8)
    }

    /// Whether the side's contract is still to be made, and can be.
    pub(super) fn is_open(&self, side: Side) -> bool {
        (1..=self.view.tricks.left() as i8).contains(&self.need(side))
    }

    /// A lower card that does in this trick all that this high one does.
    pub(crate) fn cheaper(&self, card: Card) -> Option<Card> {
        let (led, (_, best)) = self.view.tricks.led().zip(self.view.tricks.winning())?;
        let lower = self.legal.below(low(self.run(card)));
        let same = if card.beats(best) {
            // With a rival still to play in the suit that wins, the higher card is the safer.
            let contests = |seat| match card.suit() == led {
                true => !self.lacks(seat, led),
                false => self.may_cut(seat, led),
            };
            let shields = self.later().any(|seat| Some(seat) == self.nil_partner());
            lower.beating(best).lowest().filter(|_| !shields && !self.later_rivals().any(contests))
        } else {
            lower.lowest()
        };
        same.filter(|_| self.is_high(card))
    }
}
