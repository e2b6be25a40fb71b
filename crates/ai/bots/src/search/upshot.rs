//! What the end of one playout means to the seat that is thinking.

use spades_net::Outlook;
use spades_rules::{Auction, Bid, BySeat, Rules, Seat, Side, Standing};

/// What a point adds to a chance of winning. It keeps play sensible once the match is as good as over.
pub(super) const POINT_VALUE: f32 = 0.000_1;
/// Winning now is preferred by this much to being nearly sure to, and playing on to losing now.
const FINALITY: f32 = 0.02;

/// Something that a side hopes for in a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aim {
    /// The side makes its contract.
    Contract,
    /// The seat's own Nil is made.
    Nil,
    /// Partner's Nil is made.
    PartnersNil,
    /// An opponent's contract is set.
    Set,
    /// An opponent's Nil fails.
    BreakNil,
}

impl Aim {
    pub const ALL: [Aim; 5] = [Aim::Contract, Aim::Nil, Aim::PartnersNil, Aim::Set, Aim::BreakNil];
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Upshot {
    /// What the search maximises: the chance of the match, and a little for points.
    pub(super) value: f32,
    pub(super) chance: f32,
    /// Points as the network counts them.
    pub(super) worth: f32,
    /// Points as a player counts them, a carried bag costing its share of the penalty.
    pub(super) points: f32,
    /// For each aim that applies, whether it was met.
    pub(super) met: [Option<bool>; Aim::ALL.len()],
    pub(super) tricks: u8,
    pub(super) side_tricks: u8,
    pub(super) bags: u8,
}

impl Upshot {
    pub(super) fn new(
        rules: &Rules,
        before: &Standing,
        auction: &Auction,
        won: &BySeat<u8>,
        me: Seat,
        for_match: bool,
    ) -> Upshot {
        let (us, outlook) = (rules.side_of(me), Outlook::new(rules));
        let (after, outcome) = before.after(rules, auction, won);
        let chance = match outcome.map(|outcome| outcome.winner) {
            Some(Some(winner)) => f32::from(winner == us),
            Some(None) => 0.5,
            None => outlook.chances(&after)[us],
        };
        let worth = outlook.worth(before, &after, outcome, us);
        let gain = |side: Side| {
            let bags = f32::from(after.bags[side]) - f32::from(before.bags[side]);
            (after.scores[side] - before.scores[side]) as f32 - bag_share(rules) * bags
        };
        let rivals = rules.sides().filter(|&side| side != us);
        let points = gain(us) - rivals.clone().map(gain).fold(f32::MIN, f32::max);

        let nil_made =
            |seat| auction.bid(seat).filter(|&bid| Bid::is_nil(bid)).map(|_| won[seat] == 0);
        let made = |side| auction.contract(rules, side).map(|_| after.sets[side] == 0);
        let rival_seats = rules.seats().filter(|&seat| rules.side_of(seat) != us);
        let met = [
            made(us),
            nil_made(me),
            rules.partner(me).and_then(nil_made),
            rivals.filter_map(made).min().map(|all| !all),
            rival_seats.filter_map(nil_made).min().map(|all| !all),
        ];
        let side_tricks = rules.seats_of(us).map(|seat| won[seat]).sum();
        let over = auction
            .contract(rules, us)
            .map(|bid| auction.tricks_toward_contract(rules, won, us).saturating_sub(bid));
        let value = match outcome {
            _ if !for_match => 20.0 * POINT_VALUE * worth,
            // Points would tempt it to risks too small for its deals to show.
            Some(_) if chance == 1.0 => chance + FINALITY,
            Some(_) => chance + FINALITY * (2.0 * chance - 1.0) + POINT_VALUE / 50.0 * points,
            None => chance + POINT_VALUE * points,
        };
        Upshot {
            value,
            chance,
            worth,
            points,
            met,
            tricks: won[me],
            side_tricks,
            bags: over.unwrap_or(0),
        }
    }
}

fn bag_share(rules: &Rules) -> f32 {
    let options = rules.options();
    let limit = options.bag_limit.filter(|_| options.bags_carry);
    limit.map_or(0.0, |limit| options.bag_penalty as f32 / f32::from(limit))
}
