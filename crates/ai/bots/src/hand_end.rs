//! What the end of a hand means to the seat that is thinking.

use std::collections::BTreeMap;

use spades_net::Payoff;
use spades_rules::{Auction, Bid, BySeat, Seat};

use crate::cards::key;
use crate::reason::Aim;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct HandEnd {
    /// What is played for, in points. See [`Payoff`].
    pub(crate) value: f32,
    pub(crate) chance: f32,
    /// Points as a player counts them, a carried bag costing its share of the penalty.
    pub(crate) points: f32,
    /// For each aim that applies, whether it was met.
    pub(crate) met: [Option<bool>; Aim::ALL.len()],
    pub(crate) tricks: u8,
    pub(crate) side_tricks: u8,
    pub(crate) bags: u8,
    pub(crate) their_bags: u8,
}

/// Scores ends of one hand, each only once.
pub(crate) struct Scorer {
    payoff: Payoff,
    me: Seat,
    for_match: bool,
    known: BTreeMap<(u64, u128), HandEnd>,
}

impl Scorer {
    pub(crate) fn new(payoff: Payoff, me: Seat, for_match: bool) -> Scorer {
        Scorer { payoff, me, for_match, known: BTreeMap::new() }
    }

    pub(crate) fn score(&mut self, auction: &Auction, won: &BySeat<u8>) -> HandEnd {
        let tricks = won.iter().fold(0, |key, &tricks| key << 8 | u64::from(tricks));
        let Scorer { payoff, me, for_match, known } = self;
        *known.entry((tricks, key(auction))).or_insert_with(|| {
            let end = HandEnd::new(payoff, auction, won, *me);
            HandEnd { value: if *for_match { end.value } else { end.points }, ..end }
        })
    }
}

impl HandEnd {
    fn new(payoff: &Payoff, auction: &Auction, won: &BySeat<u8>, me: Seat) -> HandEnd {
        let rules = payoff.rules();
        let us = rules.side_of(me);
        let (after, outcome) = payoff.standing().after(rules, auction, won);
        let (chance, points) = (payoff.chances(&after, outcome)[us], payoff.points(&after)[us]);
        let nil_made =
            |seat| auction.bid(seat).filter(|&bid| Bid::is_nil(bid)).map(|_| won[seat] == 0);
        let taken = |side| auction.tricks_toward_contract(rules, won, side);
        let made = |side| auction.contract(rules, side).map(|bid| taken(side) >= bid);
        let bags =
            |side| auction.contract(rules, side).map_or(0, |bid| taken(side).saturating_sub(bid));
        let rival_seats = rules.seats().filter(|&seat| rules.side_of(seat) != us);
        let met = [
            made(us),
            nil_made(me),
            rules.partner(me).and_then(nil_made),
            rules.sides().filter(|&side| side != us).filter_map(made).min().map(|all| !all),
            rival_seats.filter_map(nil_made).min().map(|all| !all),
        ];
        HandEnd {
            value: payoff.value(chance, points, outcome, us),
            chance,
            points,
            met,
            tricks: won[me],
            side_tricks: rules.seats_of(us).map(|seat| won[seat]).sum(),
            bags: bags(us),
            their_bags: rules.sides().filter(|&side| side != us).map(bags).sum(),
        }
    }

    /// The first aim that this end meets and `other` does not.
    pub(crate) fn aim_over(&self, other: &HandEnd) -> Option<Aim> {
        Aim::ALL.into_iter().find(|&aim| self.met[aim as usize] > other.met[aim as usize])
    }
}
