//! When the rest of a hand cannot change the tricks won.

use spades_rules::{Cards, Phase, Seat, Suit, View};

/// The seat that takes every remaining trick, however the unseen cards lie and whatever anyone
/// plays. It is worked out from the view alone, so the offer to finish gives nothing away.
///
/// `None` off the viewer's turn, and on the last trick, where there is nothing left to skip.
pub fn sure_winner(view: &View) -> Option<Seat> {
    let me = view.seat.filter(|&seat| view.turn == Some(seat))?;
    let hand = view.hand.filter(|_| view.phase == Phase::Playing && view.tricks.left() > 1)?;
    let others = view.rules.seats().filter(|&seat| seat != me);
    let out = others.clone().fold(Cards::EMPTY, |out, seat| out | possible(view, seat));
    let takes_this_trick =
        |cards: Cards| view.tricks.winning().is_none_or(|(_, best)| cards.beating(best) == cards);
    if is_unbeatable(hand, out) && takes_this_trick(view.tricks.legal(hand)) {
        return Some(me);
    }
    let mut spades = others.clone().filter(|&seat| !view.tricks.is_void(seat, Suit::Spades));
    let holder = spades.next().filter(|_| spades.next().is_none())?;
    let trumps = out.in_suit(Suit::Spades);
    // With two players, an unseen spade may have been thrown away in the draw.
    let known = view.rules.players() > 2 && trumps.len() == view.counts[holder];
    let wins_now = if view.counts[holder] == view.tricks.left() {
        takes_this_trick(trumps)
    } else {
        let safe = |best| (hand | (out - trumps)).beating(best).is_empty();
        view.tricks.winning().is_some_and(|(seat, best)| seat == holder && safe(best))
    };
    (known && wins_now && is_unbeatable(trumps, hand)).then_some(holder)
}

/// The unseen cards that the seat's play has not ruled out.
fn possible(view: &View, seat: Seat) -> Cards {
    let lacking = Suit::ALL.into_iter().filter(|&suit| view.tricks.is_void(seat, suit));
    lacking.fold(view.unseen(), |cards, suit| cards - Cards::of_suit(suit))
}

fn is_unbeatable(cards: Cards, against: Cards) -> bool {
    cards.into_iter().all(|card| against.beating(card).is_empty())
}
