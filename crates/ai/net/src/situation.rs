//! What stays the same through the play of a hand.

use spades_rules::{
    Auction, Bid, Bidding, BySeat, BySide, Cards, FailedNil, MAX_SEATS, Rules, Seat, Side, Standing,
};

use crate::payoff::Payoff;
use crate::seating::{self, Role, Style};
use crate::stakes::{Stakes, is_nil};

/// The table, the bids and the stakes of one hand.
#[derive(Clone, Copy, Debug)]
pub struct Situation {
    pack: Cards,
    pub(crate) players: usize,
    pub(crate) table: usize,
    pub(crate) roles: [Role; MAX_SEATS],
    pub(crate) bidding: Bidding,
    pub(crate) failed_nil: FailedNil,
    pub(crate) break_spades: bool,
    pub(crate) side_count: usize,
    pub(crate) sides: BySeat<Side>,
    /// A contract for a whole side is shared between its seats.
    pub(crate) bids: BySeat<Option<Bid>>,
    pub(crate) contracts: BySide<i32>,
    /// The first two Nils, and the stakes for each way that they can stand.
    nils: [Option<Seat>; 2],
    stakes: [BySide<Stakes>; 4],
}

/// A situation, and who is in it.
#[derive(Clone, Copy, Debug)]
pub struct Context<'a> {
    pub situation: &'a Situation,
    pub styles: BySeat<Style>,
    /// What each seat has thrown away in a two-player draw. It alone is told.
    pub discards: BySeat<Cards>,
}

impl Situation {
    pub fn new(rules: &Rules, standing: &Standing, auction: &Auction) -> Situation {
        Situation::at(&Payoff::new(rules, standing), auction)
    }

    /// Quicker than [`new`](Self::new), for many auctions at one score.
    pub fn at(payoff: &Payoff, auction: &Auction) -> Situation {
        let rules = payoff.rules();
        let mut nil_seats = rules.seats().filter(|&seat| is_nil(auction, seat));
        let mut situation = Situation {
            pack: rules.pack(),
            players: rules.players(),
            table: seating::table(rules),
            roles: seating::roles(rules),
            bidding: rules.options().bidding,
            failed_nil: rules.options().failed_nil,
            break_spades: rules.options().break_spades,
            side_count: rules.side_count(),
            sides: BySeat::default(),
            bids: BySeat::default(),
            contracts: BySide::default(),
            nils: [nil_seats.next(), nil_seats.next()],
            stakes: Default::default(),
        };
        for seat in rules.seats() {
            situation.sides[seat] = rules.side_of(seat);
            situation.bids[seat] = own_share(rules, auction, seat);
        }
        for side in rules.sides() {
            situation.contracts[side] = auction.contract(rules, side).map_or(0, i32::from);
        }
        for way in 0..1 << situation.nils.iter().flatten().count() {
            let mut failed = BySeat::default();
            for (index, &seat) in situation.nils.iter().flatten().enumerate() {
                failed[seat] = (way >> index & 1) as u8;
            }
            situation.stakes[way] = Stakes::all(payoff, auction, failed);
        }
        situation
    }

    #[inline]
    pub fn pack(&self) -> Cards {
        self.pack
    }

    /// With every seat playing as the network does.
    #[inline]
    pub fn context(&self) -> Context<'_> {
        Context { situation: self, styles: BySeat::default(), discards: BySeat::default() }
    }

    #[inline(always)]
    pub(crate) fn stakes(&self, won: &BySeat<u8>, side: Side) -> &Stakes {
        let failed = |index: usize| usize::from(self.nils[index].is_some_and(|seat| won[seat] > 0));
        &self.stakes[failed(0) + 2 * failed(1)][side]
    }
}

/// The seat's bid, or its part of a contract that was named for both partners.
pub(crate) fn own_share(rules: &Rules, auction: &Auction, seat: Seat) -> Option<Bid> {
    let announced = |seat| {
        let sure = auction.bid(seat).filter(|_| auction.announces(rules, seat))?.tricks();
        Some(sure + auction.possibles(seat) / 2)
    };
    Some(match auction.bid(seat)? {
        Bid::Blind(tricks) => Bid::Tricks(tricks / 2),
        Bid::Tricks(tricks) => {
            let partners = rules.partner(seat).and_then(announced).unwrap_or(0);
            Bid::Tricks(announced(seat).unwrap_or(tricks.saturating_sub(partners)))
        }
        nil => nil,
    })
}
