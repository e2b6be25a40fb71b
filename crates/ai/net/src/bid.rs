//! What the network is told when it bids. The side suits share their inputs.

use spades_rules::{Auction, Bid, BySeat, Cards, Rules, Seat, Standing, Suit};

use crate::layers::WIDTHS;
use crate::offers::{Offers, SWING_LEVELS, VALUE_LEVELS};
use crate::payoff::Payoff;
use crate::question::{Question, blocks, count, floored};
use crate::seating::{self, ROLES, Role, Style, TABLES};
use crate::situation::own_share;

blocks! { INPUTS:
    /// Spades or not; own cards above; unseen cards above.
    CARD [2, 5, 10],
    /// The same from the bottom.
    LOW_CARD [2, 4, 11],
    /// Spades or not; length; which of the top four are held.
    HONOURS [2, 8, 16],
    /// The length of spades and of a side suit.
    SHAPE [9, 8],
    /// For each other seat: not yet, Nil, blind Nil, a blind contract, or its number.
    HEARD [ROLES, 14],
    /// The possibles of an announcement.
    POSSIBLES [ROLES, 4],
    /// How many are still to bid, and the tricks that are unclaimed.
    TOTAL [5, 18],
    /// The kind of table, and the spades in the pack.
    TABLE [TABLES, 5],
    /// The kind of bidding, and whether partner has bid.
    BIDDING [5, 2],
    PASS [5],
    /// The first lead, and whether spades must be broken.
    LEADS [3, 2],
    FAILED_NIL [3],
    STYLE [ROLES, Style::ALL.len()],
}

blocks! { TRAITS:
    /// Nil, or the seat's own part of the bid.
    OWN [TABLES, 20],
    /// Whether partner is silent, has named a number or is Nil; the side's tricks.
    CONTRACT [3, 20],
    /// How many are still to bid, and the tricks that this bid leaves unclaimed.
    UNCLAIMED [4, 18],
    MADE [2, VALUE_LEVELS],
    MISSED [2, VALUE_LEVELS],
    OVER [SWING_LEVELS],
    THEIRS_OVER [SWING_LEVELS],
    THEIRS_SET [VALUE_LEVELS],
}

blocks! { OUTPUTS:
    NUMBER [20],
    /// With partner's bid, if made; Nil apart.
    SIDE_TOTAL [2, 16],
    /// The tricks left unclaimed, by how many are still to bid.
    TABLE_TOTAL [4, 18],
    NIL [2],
}
const _: () = assert!(OUTPUTS <= WIDTHS[3]);

/// How many more tricks than there are can be told apart in a table's total.
const OVERBID: i32 = 3;

/// The bids so far, as numbers.
#[derive(Default)]
struct Heard {
    unclaimed: i32,
    to_bid: usize,
    partners: Option<Bid>,
}

impl Question<Bid> {
    pub const INPUTS: usize = INPUTS;
    pub const TRAITS: usize = TRAITS;

    /// The choice of Nil or a number for `seat`, which hears only the bids before its own.
    pub fn bid(
        rules: &Rules,
        standing: &Standing,
        auction: &Auction,
        seat: Seat,
        hand: Cards,
    ) -> Self {
        let offers = Offers::new(&Payoff::new(rules, standing), auction, seat);
        Question::bid_among(&offers, &BySeat::default(), hand, Cards::EMPTY)
    }

    /// The choice among the offers that `hand` allows. `discards` are from a two-player draw.
    #[inline(always)]
    pub fn bid_among(
        offers: &Offers,
        styles: &BySeat<Style>,
        hand: Cards,
        discards: Cards,
    ) -> Self {
        let Offers { rules, seat, .. } = offers;
        let mut question = Question::empty(Bid::Nil);
        question.describe_hand(hand, rules.pack() - hand - discards);
        let Heard { unclaimed, to_bid, partners } = question.describe_bids(offers, styles);
        question.describe_rules(rules, partners.is_some());
        let partner = partners.map_or(0, |bid| 1 + usize::from(bid.is_nil()));
        for offer in &offers.all {
            if !offers.heard.allows(rules, *seat, hand, offer.bid) {
                continue;
            }
            let (nil, tricks) = (usize::from(offer.bid.is_nil()), usize::from(offer.tricks));
            let number = tricks + 1 - nil;
            let together = number + usize::from(partners.map_or(0, Bid::tricks));
            let unclaimed = floored(unclaimed - tricks as i32 + OVERBID);
            let traits = [
                OWN.at([seating::table(rules), number]),
                CONTRACT.at([partner, together]),
                UNCLAIMED.at([to_bid, unclaimed]),
                MADE.at([nil, offer.made.into()]),
                MISSED.at([nil, offer.missed.into()]),
                OVER.at([offer.over.into()]),
                THEIRS_OVER.at([offer.theirs_over.into()]),
                THEIRS_SET.at([offer.theirs_set.into()]),
            ];
            let heads = [
                NUMBER.at([number]),
                SIDE_TOTAL.at([nil, together]),
                TABLE_TOTAL.at([to_bid, unclaimed]),
                NIL.at([nil]),
            ];
            question.offer(offer.bid, traits, heads);
        }
        question
    }

    #[inline(always)]
    fn describe_hand(&mut self, hand: Cards, unseen: Cards) {
        let spades = count(hand.in_suit(Suit::Spades));
        for suit in Suit::ALL {
            let (trump, mine) = (usize::from(suit == Suit::Spades), hand.in_suit(suit));
            let mut honours = 0;
            for (own_below, card) in mine.into_iter().enumerate() {
                let (own_above, above) = (count(mine.above(card)), count(unseen.above(card)));
                honours |= 1 << (own_above + above) & 15;
                self.set(CARD, [trump, own_above, above]);
                self.set_if(own_below < 4, LOW_CARD, [trump, own_below, count(unseen.below(card))]);
            }
            self.set(HONOURS, [trump, count(mine), honours]);
            self.set_if(trump == 0, SHAPE, [spades, count(mine)]);
        }
    }

    #[inline(always)]
    fn describe_bids(&mut self, offers: &Offers, styles: &BySeat<Style>) -> Heard {
        let Offers { rules, heard: auction, seat: me, .. } = offers;
        let mut heard = Heard { unclaimed: rules.hand_size().into(), ..Heard::default() };
        for (seat, role) in rules.seats_from(*me).zip(seating::roles(rules)).skip(1) {
            let share = own_share(rules, auction, seat);
            let state = match auction.bid(seat) {
                None => 0,
                Some(Bid::Nil) => 1,
                Some(Bid::BlindNil) => 2,
                Some(Bid::Blind(_)) => 3,
                Some(Bid::Tricks(_)) => 4 + usize::from(share.map_or(0, Bid::tricks)),
            };
            let (possibles, style) = (auction.possibles(seat).into(), styles[seat].index());
            self.set(HEARD, [role as usize, state]);
            self.set_if(possibles != 0, POSSIBLES, [role as usize, possibles]);
            self.set_if(style != 0, STYLE, [role as usize, style]);
            heard.unclaimed -= i32::from(share.map_or(0, Bid::tricks));
            heard.to_bid += usize::from(share.is_none());
            if role == Role::Partner {
                heard.partners = share;
            }
        }
        self.set(TOTAL, [heard.to_bid, floored(heard.unclaimed)]);
        heard
    }

    #[inline(always)]
    fn describe_rules(&mut self, rules: &Rules, partner_has_bid: bool) {
        let (options, spades) = (rules.options(), count(rules.pack().in_suit(Suit::Spades)));
        self.set(TABLE, [seating::table(rules), spades.saturating_sub(12)]);
        self.set(BIDDING, [options.bidding as usize, partner_has_bid.into()]);
        self.set(PASS, [options.nil_pass.into()]);
        self.set(LEADS, [options.first_lead as usize, options.break_spades.into()]);
        self.set(FAILED_NIL, [options.failed_nil as usize]);
    }
}
