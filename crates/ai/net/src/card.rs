//! What the network is told when it plays a card.
//!
//! Seats are counted from the player. Side suits are sorted, so that their names do not matter, and
//! a card is known by how many unseen cards lie above and below it, not by its rank.

use spades_rules::{Auction, Bid, Card, Cards, Rules, Seat, Side, Standing, Suit, Tricks};

use crate::question::{Question, blocks};
use crate::{Outlook, WIDTHS};

/// Spades, a side suit that was led, and up to three others.
const SLOTS: usize = 5;
/// On lead, or one of the six pairs of place in the trick and seat that is winning it.
const TURNS: usize = 7;

blocks! { INPUTS:
    /// Unseen cards above, unseen cards below, own cards above.
    CARD [SLOTS, 8, 4, 3],
    /// While a Nil is alive: own cards below, unseen cards below.
    LOW_CARD [SLOTS, 3, 8],
    /// Own length, unseen length.
    LENGTH [SLOTS, 7, 11],
    /// Which other seats are void, and whether this one is.
    VOIDS [SLOTS, 8, 2],
    /// Side suit, ruffed or spades; unseen cards above the best; can follow; can win.
    TRICK [TURNS, 3, 4, 2, 2],
    /// Unseen cards below the best, and whether a card can be played under it.
    UNDER [TURNS, 7, 2],
    /// Which seats' Nils are alive.
    NILS [16, TURNS],
    /// For each side: the tricks it needs, and the tricks left.
    NEED [2, 9, 13],
    /// Both sides' needs.
    NEEDS [8, 8],
    /// The tricks that nobody needs, and whether each side's contract is still open.
    SLACK [9, 2, 2],
    /// For each seat: its Nil, or the tricks it lacks of its own bid.
    SEAT [4, 12],
    /// For each side: its bags so far, and how long the match has to run.
    BAGS [2, 13, Outlook::HORIZONS],
    /// Whether each side would reach the target by making its bids, and which would lead.
    STAKES [2, 2, 2],
    /// Whether spades are broken, and whether this seat is on lead.
    BROKEN [2, 2],
}

blocks! { OUTPUTS:
    ABOVE [SLOTS, 9],
    BELOW [SLOTS, 5],
    /// Among the suit's choices: lowest, second or later; highest or not.
    PLACE [SLOTS, 3, 2],
    /// Whether it would win so far, and whether it is the nearest such card to the best.
    EFFECT [SLOTS, 2, 2],
}
const _: () = assert!(OUTPUTS <= WIDTHS[3]);

/// What stays the same through the play of a hand, for four players in pairs.
#[derive(Clone, Copy, Debug)]
pub struct Situation {
    pack: Cards,
    bids: [Bid; 4],
    contracts: [i32; 2],
    bags: [i32; 2],
    horizon: usize,
    going_out: [bool; 2],
    ahead: [bool; 2],
}

impl Situation {
    pub fn new(rules: &Rules, standing: &Standing, auction: &Auction) -> Situation {
        let sides = [0, 1].map(Side::new);
        let contracts = sides.map(|side| auction.contract(rules, side).map_or(0, i32::from));
        let mut bids =
            [0, 1, 2, 3].map(|seat| auction.bid(Seat::new(seat)).unwrap_or(Bid::Tricks(0)));
        let mut hopes = [0, 1].map(|side| standing.scores[side] + 10 * contracts[side]);
        for (seat, bid) in bids.iter_mut().enumerate() {
            match *bid {
                Bid::Nil => hopes[seat % 2] += rules.options().nil_value,
                Bid::BlindNil => hopes[seat % 2] += rules.options().blind_nil_value,
                Bid::Blind(tricks) => *bid = Bid::Tricks(tricks / 2),
                Bid::Tricks(_) => {}
            }
        }
        let outlook = Outlook::new(rules);
        Situation {
            pack: rules.pack(),
            bids,
            contracts,
            bags: sides.map(|side| outlook.bags_in_ten(standing, side).into()),
            horizon: outlook.horizon(standing),
            going_out: hopes.map(|hope| hope >= rules.options().target),
            ahead: [hopes[0] > hopes[1], hopes[1] > hopes[0]],
        }
    }

    #[inline]
    pub fn pack(&self) -> Cards {
        self.pack
    }
}

/// The real choices of the seat to play: the lowest card of each run of equals among its legal cards.
#[inline(always)]
pub fn choices(pack: Cards, tricks: &Tricks, hand: Cards) -> Cards {
    let best = tricks.winning().map_or(Cards::EMPTY, |(_, best)| best.into());
    let gone = ((pack & tricks.played()) - best).bits();
    let legal = tricks.legal(hand).bits();
    // Adding carries each card's bit up through the played cards, to the next one that matters.
    let next_up = gone.wrapping_add(legal << 1) & !gone;
    Cards::from_bits(legal & !next_up)
}

impl Question<Card> {
    pub const INPUTS: usize = INPUTS;

    /// The choice before the seat to play, which holds `hand`.
    #[inline(always)]
    pub fn card(situation: &Situation, tricks: &Tricks, hand: Cards) -> Self {
        let mut question = Question::empty(Card::default());
        question.ask_card(situation, tricks, hand);
        question
    }

    // Wasm has one kernel, and a small download to keep to.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub(crate) fn ask_card(&mut self, situation: &Situation, tricks: &Tricks, hand: Cards) {
        self.clear();
        let unseen = situation.pack - tricks.played() - hand;
        let nils = self.describe_bids(situation, tricks);
        let slots = self.describe_suits(tricks, hand, unseen);
        self.describe_trick(tricks, hand, unseen, nils);
        for card in hand {
            let slot = slots[card.suit() as usize];
            let below = count(unseen.below(card));
            self.set(CARD, [slot, count(unseen.above(card)), below, count(hand.above(card))]);
            let own_below = count(hand.below(card));
            self.set_if((nils != 0) & (own_below < 3), LOW_CARD, [slot, own_below, below]);
        }

        let choices = choices(situation.pack, tricks, hand);
        let winners = tricks.winning().map_or(Cards::EMPTY, |(_, best)| choices.beating(best));
        for card in choices {
            let slot = slots[card.suit() as usize];
            let wins = winners.contains(card);
            let nearer = if wins { winners.below(card) } else { (choices - winners).above(card) };
            let heads = [
                ABOVE.at([slot, count(unseen.above(card))]),
                BELOW.at([slot, count(unseen.below(card))]),
                PLACE.at([slot, count(choices.below(card)), choices.above(card).is_empty().into()]),
                EFFECT.at([slot, wins.into(), nearer.is_empty().into()]),
            ];
            self.offer(card, heads);
        }
    }

    /// Returns a bit for each seat, counted from this one, whose Nil is alive.
    #[inline(always)]
    fn describe_bids(&mut self, situation: &Situation, tricks: &Tricks) -> usize {
        let me = tricks.turn().index();
        let (us, them) = (me % 2, (me + 1) % 2);
        let mut needs = [situation.contracts[us], situation.contracts[them]];
        let mut bags = [situation.bags[us], situation.bags[them]];
        let mut nils = 0;
        for offset in 0..4 {
            let seat = (me + offset) % 4;
            let (bid, won) = (situation.bids[seat], i32::from(tricks.won()[seat]));
            let state = if bid.is_nil() {
                nils |= usize::from(won == 0) << offset;
                bags[offset % 2] += won;
                if won > 0 { 0 } else { 1 + usize::from(bid == Bid::BlindNil) }
            } else {
                needs[offset % 2] -= won;
                3 + floored(i32::from(bid.tricks()) - won + 2)
            };
            self.set(SEAT, [offset, state]);
        }
        let left = i32::from(tricks.left());
        for side in 0..2 {
            self.set(NEED, [side, floored(needs[side]), floored(left - 1)]);
            self.set(BAGS, [side, floored(bags[side] - needs[side].min(0)), situation.horizon]);
        }
        // A contract that is out of reach needs nothing more.
        let open = needs.map(|need| if need > left { 0 } else { need.max(0) });
        self.set(NEEDS, open.map(floored));
        let slack = floored(left - open[0] - open[1] + 3);
        self.set(SLACK, [slack, floored(open[0]), floored(open[1])]);
        let out = [situation.going_out[us], situation.going_out[them]];
        self.set_if(
            out[0] | out[1],
            STAKES,
            [out[0], out[1], situation.ahead[us]].map(usize::from),
        );
        nils
    }

    /// Returns each suit's slot.
    #[inline(always)]
    fn describe_suits(&mut self, tricks: &Tricks, hand: Cards, unseen: Cards) -> [usize; 4] {
        let led = tricks.led().map_or(4, |suit| suit as usize);
        let keys = [0, 1, 2].map(|index| {
            let mine = hand.in_suit(Suit::ALL[index]);
            let lane = mine.bits() >> (16 * index);
            let order = count(mine) << 24 | count(unseen.in_suit(Suit::ALL[index])) << 20;
            if index == led { 0 } else { order | (lane as usize) << 2 | (index + 1) }
        });
        let mut slots = [0; 4];
        for index in 0..3 {
            let longer = keys.iter().filter(|&&key| key > keys[index]).count();
            slots[index] = if index == led { 1 } else { 2 + longer };
        }
        for (suit, slot) in Suit::ALL.into_iter().zip(slots) {
            let (mine, others) = (count(hand.in_suit(suit)), count(unseen.in_suit(suit)));
            let mut voids = 0;
            for offset in 1..4 {
                let seat = Seat::new((tricks.turn().index() + offset) % 4);
                voids = voids << 1 | usize::from(tricks.is_void(seat, suit));
            }
            self.set(LENGTH, [slot, mine, others]);
            self.set_if(voids != 0, VOIDS, [slot, voids, mine]);
        }
        slots
    }

    #[inline(always)]
    fn describe_trick(&mut self, tricks: &Tricks, hand: Cards, unseen: Cards, nils: usize) {
        let down = tricks.trick().len();
        let mut turn = 0;
        if let Some(((winner, best), led)) = tricks.winning().zip(tricks.led()) {
            turn = down * (down - 1) / 2 + (tricks.turn().index() + 4 - winner.index()) % 4;
            let kind = usize::from(best.is_spade()) + usize::from(led == Suit::Spades);
            let legal = tricks.legal(hand);
            let (follows, winners) = (count(hand.in_suit(led)), legal.beating(best));
            self.set(TRICK, [turn, kind, count(unseen.above(best)), follows, count(winners)]);
            self.set(UNDER, [turn, count(unseen.below(best)), count(legal - winners)]);
        }
        self.set(NILS, [nils, turn]);
        self.set(BROKEN, [tricks.spades_broken().into(), down]);
    }
}

#[inline(always)]
pub(crate) fn count(cards: Cards) -> usize {
    cards.len().into()
}

#[inline(always)]
fn floored(number: i32) -> usize {
    number.max(0) as usize
}
