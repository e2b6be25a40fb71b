//! What the network is told when it plays a card.
//!
//! Seats are counted from the player. Side suits are sorted, so that their names do not matter, and
//! a card is known by how many unseen cards lie above and below it, not by its rank.

use spades_rules::{Bid, Bidding, BySide, Card, Cards, FailedNil, Seat, Suit, Tricks};

use crate::layers::WIDTHS;
use crate::question::{Question, blocks, count, floored};
use crate::seating::{ROLES, Role, Style, TABLES};
use crate::situation::{Context, Situation};
use crate::stakes::{PRIZE_LEVELS, SLOPE_LEVELS, STEP_LEVELS};

/// Spades, a side suit that was led, and up to three others.
const SLOTS: usize = 5;
/// The opponents still to play (0, 1, more) by where partner stands (none, to play, winning, beaten),
/// or on lead, without or with a partner.
const TURNS: usize = 14;
/// A lead, a card that follows suit or one that does not; each of a side suit or of spades.
const USES: usize = 6;

blocks! { INPUTS:
    /// Unseen cards above, unseen cards below, own cards above.
    CARD [SLOTS, 8, 4, 3],
    /// While a Nil is alive: own cards below, unseen cards below.
    LOW_CARD [SLOTS, 3, 8],
    /// Own length, unseen length.
    LENGTH [SLOTS, 7, 11],
    /// Which roles are void, and whether this seat is.
    VOIDS [SLOTS, 16, 2],
    /// Side suit, ruffed or spades; unseen cards above the best; can win.
    TRICK [TURNS, 3, 4, 2],
    /// Unseen cards below the best, and whether a card can be played under it.
    UNDER [TURNS, 6, 2],
    /// Own Nil, partner's, and another's: none, to play, winning the trick, or safe from it.
    NILS [2, 2, 4, TURNS],
    /// For this side and for the others together: the tricks needed, and the tricks left.
    NEED [2, 9, 13],
    NEEDS [8, 8],
    /// The tricks that nobody needs, and whether this side's contract and any other is still open.
    SLACK [9, 2, 2],
    /// For each seat: no bid, a failed Nil by its rule, a live one, or what it lacks of its bid.
    SEAT [ROLES, 15],
    NIL_PRIZE [ROLES, PRIZE_LEVELS],
    /// Among three sides or more, for each that can still be set: its need, and what that is worth.
    SET_PRIZE [3, 4, PRIZE_LEVELS],
    /// A trick that matters: its level, the tricks to take before it, and those that can be lost.
    STEP [STEP_LEVELS, 6, 6],
    SLOPE [3, SLOPE_LEVELS],
    /// The kind of table, and the cards down.
    TABLE [TABLES, 6],
    /// Whether spades may be led, and whether this seat is on lead.
    BROKEN [2, 2],
    BIDDING [5],
    STYLE [ROLES, Style::ALL.len()],
}

blocks! { TRAITS:
    /// Unseen cards above and below.
    RANK [USES, 8, 6],
    /// Own cards above and below, and the suit's unseen length.
    HOLDING [USES, 3, 4, 9],
    /// Which of the suit's five highest cards are held, and own cards above.
    TOP [4, 32, 3],
    /// The same from the bottom.
    BOTTOM [3, 32, 3],
    /// Whether partner, the opponents to come, and a Nil can follow or trump.
    RUFFS [USES, 3, 4, 3],
    /// Whether it would win so far, is the nearest such card to the best, and is a trump; unseen
    /// cards above.
    WINS [TURNS, 2, 2, 2, 3],
    /// Its equals, and the unseen cards between it and the next own card above and below.
    GAPS [USES, 3, 4, 4],
    /// Own length in the suit, and in spades.
    SHAPE [USES, 6, 6],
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

/// What is known of the other seats. Each `u8` has a bit for each suit.
#[derive(Default)]
struct Others {
    /// The suits that some seat in each role lacks.
    voids: [u8; ROLES],
    /// The suits that an opponent still to play may trump, and that one may follow.
    trumped: u8,
    followed: u8,
    /// The suits that a live Nil lacks: partner's, if it has one.
    nil_voids: Option<u8>,
    any_nil: bool,
    turn: usize,
}

impl Question<Card> {
    pub const INPUTS: usize = INPUTS;
    pub const TRAITS: usize = TRAITS;

    /// The choice before the seat to play, which holds `hand`.
    #[inline(always)]
    pub fn card(situation: &Situation, tricks: &Tricks, hand: Cards) -> Self {
        Question::card_in(&situation.context(), tricks, hand)
    }

    #[inline(always)]
    pub fn card_in(context: &Context, tricks: &Tricks, hand: Cards) -> Self {
        let mut question = Question::empty(Card::default());
        question.ask_card(context, tricks, hand);
        question
    }

    // Wasm has one kernel, so one copy serves.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub(crate) fn ask_card(&mut self, context: &Context, tricks: &Tricks, hand: Cards) {
        self.clear();
        let situation = context.situation;
        let unseen = situation.pack() - tricks.played() - hand - context.discards[tricks.turn()];
        self.describe_stakes(situation, tricks);
        let others = self.describe_seats(context, tricks, unseen);
        self.describe_trick(situation, tricks, hand, unseen, others.turn);
        let slots = slots(tricks, hand, unseen);
        let ends = self.describe_suits(slots, hand, unseen, &others);
        let choices = choices(situation.pack(), tricks, hand);
        for card in choices {
            let suit = card.suit() as usize;
            let ends = ends.map(|lanes| (lanes >> (16 * suit)) as usize & 31);
            self.offer_card(card, slots[suit], ends, tricks, [hand, unseen, choices], &others);
        }
    }

    #[inline(always)]
    fn describe_stakes(&mut self, situation: &Situation, tricks: &Tricks) {
        let us = situation.sides[tricks.turn()];
        let (stakes, left) = (situation.stakes(tricks.won(), us), i32::from(tricks.left()));
        let mut taken = BySide::<i32>::default();
        for seat in 0..situation.players {
            let counts = situation.failed_nil == FailedNil::Help
                || !situation.bids[seat].is_some_and(Bid::is_nil);
            taken[situation.sides[seat]] += i32::from(counts) * i32::from(tricks.won()[seat]);
        }
        let (mut needs, mut open) = ([0; 2], [0; 2]);
        for (side, taken) in taken[..situation.side_count].iter().enumerate() {
            let (need, other) = (situation.contracts[side] - taken, side != us.index());
            // A contract that is out of reach needs nothing more.
            let is_open = (need > 0) & (need <= left);
            needs[usize::from(other)] += need.max(0);
            open[usize::from(other)] += i32::from(is_open) * need;
            if situation.side_count > 2 && other && is_open {
                let after = (side + situation.side_count - us.index()) % situation.side_count;
                let place = usize::from(after > 1) + usize::from(after + 1 == situation.side_count);
                self.set(SET_PRIZE, [place, floored(need - 1), stakes.sets[side].into()]);
            }
        }
        self.set(NEED, [0, floored(needs[0]), floored(left - 1)]);
        self.set(NEED, [1, floored(needs[1]), floored(left - 1)]);
        self.set(NEEDS, open.map(floored));
        self.set(
            SLACK,
            [floored(left - open[0] - open[1] + 3), floored(open[0]), floored(open[1])],
        );
        for &(tricks, level) in stakes.steps.iter().flatten() {
            let before = i32::from(tricks) - taken[us];
            let place = [level.into(), floored(before), floored(left - 1 - before)];
            self.set_if((before >= 0) & (before < left), STEP, place);
        }
        for (zone, &level) in stakes.slopes.iter().enumerate() {
            self.set(SLOPE, [zone, level.into()]);
        }
    }

    #[inline(always)]
    fn describe_seats(&mut self, context: &Context, tricks: &Tricks, unseen: Cards) -> Others {
        let (situation, me, down) = (context.situation, tricks.turn(), tricks.trick().len());
        let stakes = situation.stakes(tricks.won(), situation.sides[me]);
        let winner = tricks.winning().map(|(winner, _)| winner);
        let gone = suit_bits(|suit| unseen.in_suit(suit).is_empty());
        let (mut others, mut nils, mut rivals, mut partner) = (Others::default(), [0; 3], 0, 0);
        for (offset, &role) in situation.roles[..situation.players].iter().enumerate() {
            let place = me.index() + offset;
            let seat =
                Seat::new(place - usize::from(place >= situation.players) * situation.players);
            let won = i32::from(tricks.won()[seat]);
            let state = match situation.bids[seat] {
                None => 0,
                Some(Bid::Nil | Bid::BlindNil) if won > 0 => 1 + situation.failed_nil as usize,
                Some(Bid::Nil) => 4,
                Some(Bid::BlindNil) => 5,
                Some(bid) => 6 + floored(i32::from(bid.tricks()) - won + 2),
            };
            let (is_nil, style) = (matches!(state, 4 | 5), context.styles[seat].index());
            self.set(SEAT, [role as usize, state]);
            self.set_if(is_nil, NIL_PRIZE, [role as usize, stakes.nils[seat].into()]);
            self.set_if((style != 0) & (offset != 0), STYLE, [role as usize, style]);
            let to_play = offset + down < situation.players;
            let stands = if to_play { 1 } else { 3 - usize::from(winner == Some(seat)) };
            let shown = suit_bits(|suit| tricks.is_void(seat, suit));
            let lacks = shown | gone;
            others.voids[role as usize] |= shown;
            match role {
                Role::Own => nils[0] = is_nil.into(),
                Role::Partner => (nils[1], partner) = (is_nil.into(), stands),
                _ if is_nil && (nils[2] == 0 || stands == 2) => nils[2] = stands,
                _ if to_play && !is_nil => {
                    rivals += 1;
                    others.followed |= !lacks;
                    others.trumped |= lacks * u8::from(lacks >> Suit::Spades as u8 == 0);
                }
                _ => {}
            }
            if is_nil && offset != 0 && (others.nil_voids.is_none() || role == Role::Partner) {
                others.nil_voids = Some(lacks);
            }
        }
        others.any_nil = nils != [0; 3];
        others.turn = if down == 0 { 12 + partner } else { 4 * rivals.min(2) + partner };
        self.set_if(others.any_nil, NILS, [nils[0], nils[1], nils[2], others.turn]);
        others
    }

    #[inline(always)]
    fn describe_trick(
        &mut self,
        situation: &Situation,
        tricks: &Tricks,
        hand: Cards,
        unseen: Cards,
        turn: usize,
    ) {
        if let Some(((_, best), led)) = tricks.winning().zip(tricks.led()) {
            let kind = usize::from(best.is_spade()) + usize::from(led == Suit::Spades);
            let legal = tricks.legal(hand);
            let winners = legal.beating(best);
            self.set(TRICK, [turn, kind, count(unseen.above(best)), count(winners)]);
            self.set(UNDER, [turn, count(unseen.below(best)), count(legal - winners)]);
        }
        let down = tricks.trick().len();
        self.set(TABLE, [situation.table, down]);
        self.set(BROKEN, [(tricks.spades_broken() | !situation.break_spades).into(), down]);
        self.set_if(situation.bidding != Bidding::Free, BIDDING, [situation.bidding as usize]);
    }

    /// Returns the places of the own cards among those not yet played, from the top and from the
    /// bottom, with sixteen bits for each suit.
    #[inline(always)]
    fn describe_suits(
        &mut self,
        slots: [usize; 4],
        hand: Cards,
        unseen: Cards,
        others: &Others,
    ) -> [u64; 2] {
        for (suit, slot) in Suit::ALL.into_iter().zip(slots) {
            let (mine, theirs) = (count(hand.in_suit(suit)), count(unseen.in_suit(suit)));
            let lacks = |voids: &u8| usize::from(voids >> suit as u8 & 1);
            let voids = others.voids[1..].iter().fold(0, |all, voids| all << 1 | lacks(voids));
            self.set(LENGTH, [slot, mine, theirs]);
            self.set_if(voids != 0, VOIDS, [slot, voids, mine]);
        }
        let (mut top, mut bottom) = (0, 0);
        for card in hand {
            let (slot, lane) = (slots[card.suit() as usize], 16 * card.suit() as usize);
            let (above, below) = (count(unseen.above(card)), count(unseen.below(card)));
            let (own_above, own_below) = (count(hand.above(card)), count(hand.below(card)));
            top |= 1 << (lane + above + own_above);
            bottom |= 1 << (lane + below + own_below);
            self.set(CARD, [slot, above, below, own_above]);
            self.set_if(others.any_nil & (own_below < 3), LOW_CARD, [slot, own_below, below]);
        }
        [top, bottom]
    }

    #[inline(always)]
    fn offer_card(
        &mut self,
        card: Card,
        slot: usize,
        [top, bottom]: [usize; 2],
        tricks: &Tricks,
        [hand, unseen, choices]: [Cards; 3],
        others: &Others,
    ) {
        let (suit, spade) = (card.suit(), usize::from(card.is_spade()));
        let kind = tricks.led().map_or(0, |led| 1 + usize::from(led != suit));
        let purpose = 2 * kind + spade;
        let (above, below) = (count(unseen.above(card)), count(unseen.below(card)));
        let winners = tricks.winning().map_or(Cards::EMPTY, |(_, best)| choices.beating(best));
        let wins = winners.contains(card);
        let nearer = if wins { winners.below(card) } else { (choices - winners).above(card) };
        let (wins, nearest) = (usize::from(wins), usize::from(nearer.is_empty()));

        // Bit tricks here spare branches that no processor could predict.
        let next_up = choices.above(card).bits();
        let higher = Cards::from_bits(hand.above(card).bits() & (next_up | next_up.wrapping_neg()));
        let (own_above, own_below) = (count(higher), count(hand.below(card)));
        let equals = count(hand.above(card) - higher);
        let between_up = unseen.above(card).bits() & !next_up & next_up.wrapping_sub(1);
        let gap_above = usize::from(next_up != 0) * (between_up.count_ones() as usize).max(1);
        let over_next_down = !(u64::MAX >> (hand.below(card).bits() | 1).leading_zeros());
        let between_down = unseen.below(card).bits() & over_next_down;
        let gap_below = usize::from(own_below != 0) * (between_down.count_ones() as usize).max(1);

        let has = |suits: u8| usize::from(suits >> suit as u8 & 1);
        let partners = others.voids[Role::Partner as usize];
        let partner = has(partners) * (1 + usize::from(partners >> Suit::Spades as u8));
        let rivals = 2 * has(others.trumped) + has(others.followed);
        let nil = others.nil_voids.map_or(0, |voids| 1 + has(voids));
        let spades = count(hand.in_suit(Suit::Spades));
        let traits = [
            RANK.at([purpose, above, below]),
            HOLDING.at([purpose, own_above, own_below, above + below]),
            TOP.at([if kind == 0 { spade } else { kind + 1 }, top, own_above]),
            BOTTOM.at([kind, bottom, own_below]),
            RUFFS.at([purpose, partner, rivals, nil]),
            WINS.at([others.turn, wins, nearest, spade, above]),
            GAPS.at([purpose, equals, gap_above, gap_below]),
            SHAPE.at([purpose, count(hand.in_suit(suit)) - 1, spades]),
        ];
        let heads = [
            ABOVE.at([slot, above]),
            BELOW.at([slot, below]),
            PLACE.at([slot, count(choices.below(card)), (next_up == 0).into()]),
            EFFECT.at([slot, wins, nearest]),
        ];
        self.offer(card, traits, heads);
    }
}

/// Each suit's slot.
#[inline(always)]
fn slots(tricks: &Tricks, hand: Cards, unseen: Cards) -> [usize; 4] {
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
    slots
}

#[inline(always)]
fn suit_bits(holds: impl Fn(Suit) -> bool) -> u8 {
    let bit = |suit: Suit| u8::from(holds(suit)) << suit as u8;
    bit(Suit::Clubs) | bit(Suit::Diamonds) | bit(Suit::Hearts) | bit(Suit::Spades)
}
