//! Small facts about cards and bids, which every level uses.

use spades_net::choices;
use spades_rules::{Action, Auction, Bid, Card, Cards, Seat, Suit, View};

/// The cards that these actions play or pass.
pub(crate) fn cards_of(actions: &[Action]) -> Cards {
    let cards = actions.iter().filter_map(|action| match action {
        Action::Play(card) | Action::Pass(card) => Some(*card),
        _ => None,
    });
    cards.collect()
}

/// The lowest of some cards that are known to exist.
pub(crate) fn low(cards: Cards) -> Card {
    cards.lowest().unwrap_or_default()
}

/// The highest of some cards that are known to exist.
pub(crate) fn high(cards: Cards) -> Card {
    cards.highest().unwrap_or_default()
}

/// The cards split by suit, leaving out suits with none.
pub(crate) fn suits(cards: Cards) -> impl Iterator<Item = Cards> {
    Suit::ALL.into_iter().map(move |suit| cards.in_suit(suit)).filter(|cards| !cards.is_empty())
}

/// The spades of `hand` that must win, since each higher spade in `out` can capture only one.
pub(crate) fn sure_tricks(hand: Cards, out: Cards) -> u8 {
    let spades = hand.in_suit(Suit::Spades).into_iter().rev();
    spades
        .zip(1_u8..)
        .map(|(card, held)| held.saturating_sub(out.above(card).len()))
        .max()
        .unwrap_or(0)
}

/// The legal cards that equal `card`, given the lowest card of each run of equals.
pub(crate) fn run_of(choices: Cards, legal: Cards, card: Card) -> Cards {
    let lowest = (choices.in_suit(card.suit()) - choices.above(card)).highest().unwrap_or(card);
    let from_lowest = legal.above(lowest) | lowest;
    choices.above(card).lowest().map_or(from_lowest, |next| from_lowest.below(next))
}

/// The `offered` cards, in runs that can never differ.
pub(crate) fn offered_runs(view: &View, offered: Cards) -> impl Iterator<Item = Cards> + use<> {
    let hand = view.hand.unwrap_or_default();
    let (choices, legal) =
        (choices(view.rules.pack(), &view.tricks, hand), view.tricks.legal(hand));
    let runs = choices.into_iter().map(move |card| run_of(choices, legal, card) & offered);
    runs.filter(|run| !run.is_empty())
}

/// Whether the seat bid Nil and has taken no trick.
pub(crate) fn is_live_nil(view: &View, seat: Seat) -> bool {
    view.auction.bid(seat).is_some_and(Bid::is_nil) && view.tricks.won()[seat] == 0
}

/// Tells apart the auctions of one hand.
pub(crate) fn key(auction: &Auction) -> u128 {
    let code = |(seat, bid): (usize, &Option<Bid>)| match *bid {
        None => 0,
        Some(Bid::Nil) => 1,
        Some(Bid::BlindNil) => 2,
        Some(Bid::Blind(tricks)) => 32 + u16::from(tricks),
        Some(Bid::Tricks(tricks)) => {
            64 + u16::from(tricks) + (u16::from(auction.possibles(Seat::new(seat))) << 8)
        }
    };
    auction.bids().iter().enumerate().map(code).fold(0, |key, code| key << 16 | u128::from(code))
}
