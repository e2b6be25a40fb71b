//! Nil exchanges in an imagined deal, made by rule of thumb.

use spades_rules::{Auction, Bid, BySeat, Card, Cards, Rules, Seat, View};

use crate::bidding::worst_for_nil;
use crate::pass::best_for_nil;

/// How many cards the seat and its partner trade after these bids.
pub(crate) fn cards_to_pass(rules: &Rules, auction: &Auction, seat: Seat) -> u8 {
    let owed = |seat| match auction.bid(seat) {
        Some(Bid::Nil) => rules.options().nil_pass,
        Some(Bid::BlindNil) => rules.options().blind_nil_pass,
        _ => 0,
    };
    rules.partner(seat).map_or(0, |partner| owed(seat).max(owed(partner)))
}

/// Whether the seat's hand may have changed since it bid.
pub(crate) fn has_traded(view: &View, seat: Seat) -> bool {
    view.auction.turn(&view.rules).is_none() && cards_to_pass(&view.rules, &view.auction, seat) > 0
}

/// The cards that partner was dealt, if it has held these since the exchange so far.
pub(crate) fn partners_cards_before(view: &View, me: Seat, held: Cards) -> Cards {
    let us = view.rules.side_of(me);
    let first = givers(&view.rules, &view.auction).find(|&seat| view.rules.side_of(seat) == us);
    // A card can be passed straight back, so the order matters.
    if first == Some(me) {
        (held | view.received) - view.given
    } else {
        (held - view.given) | view.received
    }
}

/// Makes every exchange that the bids call for.
pub(crate) fn make_all(rules: &Rules, auction: &Auction, hands: &mut BySeat<Cards>) {
    let mut received = Cards::EMPTY;
    for from in givers(rules, auction) {
        received = give(rules, auction, from, Cards::EMPTY, received, hands);
    }
}

/// Finishes the exchanges after the viewing seat passes `card`.
pub(crate) fn make_rest(view: &View, me: Seat, card: Card, hands: &mut BySeat<Cards>) {
    let (mut chosen, mut received) = (view.given | card, view.received);
    for from in givers(&view.rules, &view.auction).skip_while(|&from| from != me) {
        received =
            give(&view.rules, &view.auction, from, std::mem::take(&mut chosen), received, hands);
    }
}

/// The seats that pass, in order.
fn givers(rules: &Rules, auction: &Auction) -> impl Iterator<Item = Seat> {
    let nils = auction.order(rules).filter(|&seat| auction.bid(seat).is_some_and(Bid::is_nil));
    let first_of_side = {
        let nils = nils.clone();
        move |&nil: &Seat| {
            nils.clone().find(|&seat| rules.side_of(seat) == rules.side_of(nil)) == Some(nil)
        }
    };
    nils.filter(first_of_side).filter_map(|nil| Some([nil, rules.partner(nil)?])).flatten()
}

/// Adds to the cards `chosen` until there are enough, hands them to partner, and returns them.
fn give(
    rules: &Rules,
    auction: &Auction,
    from: Seat,
    mut chosen: Cards,
    received: Cards,
    hands: &mut BySeat<Cards>,
) -> Cards {
    for _ in chosen.len()..cards_to_pass(rules, auction, from) {
        let card = if auction.bid(from).is_some_and(Bid::is_nil) {
            worst_for_nil(rules, rules.pack(), hands[from] - chosen)
        } else {
            best_for_nil(hands[from] - chosen, received, rules.pack())
        };
        chosen |= card.map_or(Cards::EMPTY, Cards::from);
    }
    hands[from] -= chosen;
    hands[rules.partner(from).unwrap_or(from)] |= chosen;
    chosen
}
