//! The conventions that a table has agreed on: what has been signalled, and whether it is true.

use spades_rules::{Action, Auction, Bid, Card, Cards, Rules, Seat, Suit, View};

use crate::bidding::Bidder;
use crate::reason::Convention;

const JACK: u8 = 9;
const QUEEN: u8 = 10;
const KING: u8 = 11;
const ACE: u8 = 12;
/// In points: what a true signal is worth, and what a false one costs. Both are within what the
/// search cannot tell from nothing.
const TRUE_CARD: f32 = 0.8;
const FALSE_CARD: f32 = -1.2;
const TRUE_BID: f32 = 3.0;
const FALSE_BID: f32 = -3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Signal {
    pub(super) seat: Seat,
    claim: Claim,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Claim {
    Doubleton(Suit),
    /// The king or queen that was led.
    Sequence(Card),
    TopTrump,
}

impl Signal {
    /// Whether it is true of the cards that the seat began with.
    pub(super) fn holds(self, pack: Cards, dealt: Cards) -> bool {
        match self.claim {
            Claim::Doubleton(suit) => dealt.in_suit(suit).len() == 2,
            Claim::Sequence(led) => {
                let has = |strength| dealt.contains(Card::new(led.suit(), strength));
                if led.strength() == KING {
                    has(ACE) || has(QUEEN)
                } else {
                    has(JACK) && !has(KING)
                }
            }
            Claim::TopTrump => {
                dealt.in_suit(Suit::Spades).into_iter().any(|spade| pack.above(spade).len() < 2)
            }
        }
    }
}

/// Every signal in these bids and cards.
pub(super) fn given(rules: &Rules, auction: &Auction, plays: &[(Seat, Card)]) -> Vec<Signal> {
    let firsts = auction.order(rules).take(rules.side_count());
    let fives = firsts
        .filter(|&seat| rules.signals().big_five && auction.bid(seat) == Some(Bid::Tricks(5)));
    let cards = (0..plays.len()).filter_map(|at| of_card(rules, auction, &plays[..at], plays[at]));
    fives.map(|seat| Signal { seat, claim: Claim::TopTrump }).chain(cards).collect()
}

/// The signal that a card gives after `before`.
fn of_card(
    rules: &Rules,
    auction: &Auction,
    before: &[(Seat, Card)],
    (seat, card): (Seat, Card),
) -> Option<Signal> {
    if card.is_spade() || auction.bid(seat).is_some_and(Bid::is_nil) {
        return None;
    }
    let in_suit = || (0..before.len()).filter(|&at| before[at].1.suit() == card.suit());
    let claim = if before.len().is_multiple_of(rules.players()) {
        let is_honour = [KING, QUEEN].contains(&card.strength());
        let applies = rules.signals().top_of_sequence && is_honour && in_suit().next().is_none();
        applies.then_some(Claim::Sequence(card))?
    } else {
        let mut own = in_suit().filter(|&at| before[at].0 == seat);
        let first = own.next().filter(|_| rules.signals().high_low && own.next().is_none())?;
        let high = before[first].1;
        let applies =
            starts_high_low(rules, &before[..first], high) && follows(rules, before, card);
        (applies && card < high).then_some(Claim::Doubleton(card.suit()))?
    };
    Some(Signal { seat, claim })
}

fn trick<'a>(rules: &Rules, before: &'a [(Seat, Card)]) -> &'a [(Seat, Card)] {
    &before[before.len() - before.len() % rules.players()..]
}

fn follows(rules: &Rules, before: &[(Seat, Card)], card: Card) -> bool {
    trick(rules, before).first().is_some_and(|(_, led)| led.suit() == card.suit())
}

/// Whether the card is a jack or lower that follows suit and does not try to win.
fn starts_high_low(rules: &Rules, before: &[(Seat, Card)], card: Card) -> bool {
    let is_beaten = trick(rules, before).iter().any(|(_, other)| other.beats(card));
    card.strength() <= JACK && !card.is_spade() && follows(rules, before, card) && is_beaten
}

/// What the action's signal is worth to the seat to act, in points, and its convention if it is true.
pub(super) fn worth(view: &View, me: Seat, action: Action) -> (f32, Option<Convention>) {
    let View { rules, auction, plays, .. } = view;
    let played = plays.iter().filter(|&&(seat, _)| seat == me).map(|&(_, card)| card);
    let hand = view.hand.unwrap_or_default();
    let dealt = hand | played.collect::<Cards>();
    match action {
        Action::Play(card) => match of_card(rules, auction, plays, (me, card)) {
            Some(signal) if !signal.holds(rules.pack(), dealt) => (FALSE_CARD, None),
            Some(Signal { claim: Claim::Sequence(_), .. }) => {
                (TRUE_CARD, Some(Convention::TopOfSequence))
            }
            Some(_) => (TRUE_CARD, Some(Convention::HighLow)),
            None => {
                // A doubleton is worth showing only by a hand that could trump the third round.
                let begins = rules.signals().high_low
                    && !auction.bid(me).is_some_and(Bid::is_nil)
                    && (dealt.in_suit(card.suit()).len(), hand.below(card).len()) == (2, 1)
                    && !hand.in_suit(Suit::Spades).is_empty()
                    && starts_high_low(rules, plays, card);
                if begins { (TRUE_CARD, Some(Convention::HighLow)) } else { (0.0, None) }
            }
        },
        Action::Bid(bid) => {
            let said = given(rules, &auction.with_bid(rules, me, bid), &[]);
            let Some(signal) = said.iter().find(|signal| signal.seat == me) else {
                return (0.0, None);
            };
            let tricks = Bidder::of(view, me).tricks(hand);
            let holds = signal.holds(rules.pack(), hand) && (3.5..6.5).contains(&tricks);
            if holds { (TRUE_BID, Some(Convention::BigFive)) } else { (FALSE_BID, None) }
        }
        _ => (0.0, None),
    }
}
