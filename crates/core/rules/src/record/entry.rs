//! Hands played with real cards: bids and tricks, and no deal.

use super::{HandError, HandRecord};
use crate::{
    Action, Auction, Bid, Bidding, BySeat, FirstLead, Game, Rules, ScoredHand, Seat, Suit,
};

pub(super) fn add(game: &mut Game, hand: &HandRecord) -> Result<(), HandError> {
    let rules = *game.rules();
    if !(hand.plays.is_empty() && hand.passes.is_empty() && hand.draws.is_empty()) {
        return Err(HandError::field("deal", "a hand with plays or passes needs one"));
    }
    if !hand.talk.is_empty() {
        return Err(HandError::field("deal", "a hand with talk needs one"));
    }
    let auction = auction(game, hand)?;
    check_spade_count(&rules, &auction)?;
    if hand.tricks.is_empty() {
        return Ok(());
    }
    let before = *game.standing();
    if let Some(seat) = auction.turn(&rules).filter(|_| !before.bids_itself(&rules)) {
        return Err(HandError::MissingBid(seat));
    }
    let won = tricks(&rules, &auction, hand)?;
    let scored = ScoredHand::new(&rules, before, auction, won, hand.adjustments.clone());
    game.enter(hand.clone(), scored);
    Ok(())
}

/// Who is to act in a hand that has only bids. With no cards known, only bids can be listed.
pub(super) fn turn(game: &Game, hand: &HandRecord) -> Option<(Seat, Vec<Action>)> {
    let (rules, standing) = (game.rules(), game.standing());
    let auction = auction(game, hand).ok()?;
    match auction.turn(rules).filter(|_| !standing.bids_itself(rules)) {
        Some(seat) => Some((seat, auction.legal_holding(rules, standing, seat, None))),
        None if rules.options().first_lead != FirstLead::Left => None,
        None => Some((auction.leader(rules), Vec::new())),
    }
}

fn auction(game: &Game, hand: &HandRecord) -> Result<Auction, HandError> {
    let (rules, standing) = (game.rules(), game.standing());
    let under = |dealer| {
        hand.bidding(rules, standing, Auction::new(rules, standing, dealer))
            .map(|(auction, _)| auction)
    };
    let last = Seat::new(rules.players() - 1);
    match hand.dealer.or(game.next_dealer()) {
        Some(dealer) => under(dealer),
        // The last seat is taken to deal, unless the bids so far show that it did not.
        None => under(last).or_else(|error| match error {
            HandError::MissingBid(_) => {
                rules.seats().find_map(|dealer| under(dealer).ok()).ok_or(error)
            }
            _ => Err(error),
        }),
    }
}

/// In Mirror and Whiz the numbers bid are spades held, and the pack has only so many.
fn check_spade_count(rules: &Rules, auction: &Auction) -> Result<(), HandError> {
    let bids = || rules.seats().map(|seat| auction.bid(seat));
    let all_shown = match rules.options().bidding {
        Bidding::Mirror => bids().all(|bid| bid.is_some()),
        Bidding::Whiz => bids().all(|bid| bid.is_some_and(|bid| !bid.is_nil())),
        _ => return Ok(()),
    };
    let spades = rules.pack().in_suit(Suit::Spades).len();
    let found = bids().flatten().map(|bid| u32::from(bid.tricks())).sum();
    // Two players discard some of the spades.
    let exact = all_shown && rules.players() > 2;
    if found > u32::from(spades) || exact && found != u32::from(spades) {
        return Err(HandError::SpadeCount { found, spades });
    }
    Ok(())
}

fn tricks(rules: &Rules, auction: &Auction, hand: &HandRecord) -> Result<BySeat<u8>, HandError> {
    let stated = |seat: Seat| hand.tricks.get(seat.index()).copied().flatten();
    let mut won = BySeat::default();
    for seat in rules.seats() {
        let mut side = rules.seats_of(rules.side_of(seat));
        let pooled = hand.by_side
            && side.clone().any(|seat| stated(seat).is_some())
            && !side.any(|seat| auction.bid(seat).is_some_and(Bid::is_nil));
        won[seat] = stated(seat).or(pooled.then_some(0)).ok_or(HandError::MissingTricks(seat))?;
    }
    let found = won.iter().copied().map(u32::from).sum();
    let wanted = rules.hand_size();
    if found == u32::from(wanted) { Ok(won) } else { Err(HandError::TrickCount { found, wanted }) }
}
