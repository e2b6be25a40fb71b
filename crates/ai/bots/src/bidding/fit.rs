//! Fits the weights of the count to the policy's own play, and checks that they still fit.
//!
//! `cargo test -p spades-bots --lib print_weights -- --ignored --nocapture` prints `weights.rs`.

use spades_rules::{
    Auction, Bid, BySeat, Cards, Deal, DealKey, Deck, Game, Options, Play, Rng, Rules, Seat,
    Standing, Teams,
};

use super::Bidder;
use super::count::{self, TABLES, dot};
use crate::cards::sure_tricks;
use crate::{Bot, Level, Policy};

const SOUTH: Seat = Seat::new(0);

/// One played hand, as South saw it.
struct Sample {
    rules: Rules,
    pack: Cards,
    hand: Cards,
    partner: f32,
    tricks: u8,
}

/// Plays a hand in which South bids Nil, or else one in which every seat takes all it can.
fn sample((players, teams): (u8, Teams), nil: bool, rng: &mut Rng) -> Option<Sample> {
    let mut options = Options::default();
    (options.players, options.teams, options.first_hand_bids_itself) = (players, teams, !nil);
    options.blind_nil = false;
    if rng.below(3) == 0 {
        options.deck = Deck::ALL[rng.below(Deck::ALL.len() as u32) as usize];
    }
    let (rules, standing) = (Rules::new(options).unwrap(), Standing::default());
    let (hands, pack) = deal(&rules, rng);
    let (hand, dealer) = (hands[SOUTH], Seat::new(rng.below(players.into()) as usize));
    let mut auction = Auction::new(&rules, &standing, dealer);
    let mut partner = 0.0;
    if nil {
        if sure_tricks(hand, pack - hand) > 0 {
            return None;
        }
        for seat in auction.order(&rules) {
            let bidder = Bidder::new(&rules, &standing, &auction, seat);
            if seat == SOUTH {
                partner = bidder.partners_surplus();
            }
            let bid = if seat == SOUTH { Bid::Nil } else { bidder.bid(hands[seat]) };
            auction = auction.with_bid(&rules, seat, bid);
        }
    }
    let mut play = Play::after_bids(&rules, &auction, hands);
    Policy::new(&rules, &standing, &auction).play_out(&mut play);
    Some(Sample { rules, pack, hand, partner, tricks: play.tricks().won()[SOUTH] })
}

/// The hands, and the pack less what South threw away in drawing them.
fn deal(rules: &Rules, rng: &mut Rng) -> (BySeat<Cards>, Cards) {
    if rules.players() > 2 {
        return (Deal::random(rules, rng).hands(), rules.pack());
    }
    let mut game = Game::new(*rules);
    game.deal_by(&DealKey::new(rng.next_u64().to_string())).unwrap();
    for _ in 0..2 * rules.hand_size() {
        let seat = game.turn().unwrap();
        game.act(seat, Bot::new(Level::Normal).act(&game.view(seat), 0).unwrap()).unwrap();
    }
    (game.open_hands(), rules.pack() - game.view(SOUTH).discards)
}

fn samples(table: (u8, Teams), nil: bool, count: usize, seed: u64) -> Vec<Sample> {
    let mut rng = Rng::new(seed);
    std::iter::repeat_with(|| sample(table, nil, &mut rng)).flatten().take(count).collect()
}

/// Newton's method with a slight pull toward zero. `link` gives a prediction and its slope.
fn regress<const N: usize>(data: &[([f32; N], f32)], link: fn(f64) -> (f64, f64)) -> [f32; N] {
    let mut weights = [0.0; N];
    for _ in 0..8 {
        let mut curvature = [[0.0; N]; N];
        let mut slope = weights.map(|weight| -f64::from(weight));
        (0..N).for_each(|i| curvature[i][i] = 1.0);
        for (terms, seen) in data {
            let (predicted, steepness) = link(dot(&weights, terms).into());
            for (i, &term) in terms.iter().enumerate() {
                slope[i] += f64::from(term) * (f64::from(*seen) - predicted);
                (0..N).for_each(|j| curvature[i][j] += steepness * f64::from(term * terms[j]));
            }
        }
        for pivot in 0..N {
            for row in (0..N).filter(|&row| row != pivot) {
                let factor = curvature[row][pivot] / curvature[pivot][pivot];
                (0..N).for_each(|j| curvature[row][j] -= factor * curvature[pivot][j]);
                slope[row] -= factor * slope[pivot];
            }
        }
        (0..N).for_each(|i| weights[i] += (slope[i] / curvature[i][i]) as f32);
    }
    weights
}

fn print_table<const N: usize>(name: &str, rows: [[f32; N]; TABLES.len()]) {
    println!("\n#[rustfmt::skip]\npub(super) const {name}: [[f32; {N}]; {}] = [", rows.len());
    for row in rows {
        println!("    [{}],", row.map(|weight| format!("{weight:5.2}")).join(", "));
    }
    println!("];");
}

#[test]
#[ignore = "prints new weights; run it after changing the count or the card play"]
fn print_weights() {
    println!("//! The weights of the count, a row for each kind of table. Printed by `fit.rs`.");
    println!("#![allow(clippy::approx_constant)]");
    let tricks = TABLES.map(|table| {
        let row = |s: &Sample| (count::trick_terms(&s.rules, s.pack, s.hand), s.tricks.into());
        regress(&samples(table, false, 40_000, 1).iter().map(row).collect::<Vec<_>>(), |sum| {
            (sum, 1.0)
        })
    });
    print_table("TRICKS", tricks);
    let nil = TABLES.map(|table| {
        let row =
            |s: &Sample| (count::nil_terms(s.pack, s.hand, s.partner), (s.tricks == 0).into());
        regress(&samples(table, true, 30_000, 1).iter().map(row).collect::<Vec<_>>(), |sum| {
            let chance = 1.0 / (1.0 + (-sum).exp());
            (chance, chance * (1.0 - chance))
        })
    });
    print_table("NIL", nil);
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let values: Vec<f32> = values.collect();
    values.iter().sum::<f32>() / values.len() as f32
}

#[test]
fn the_count_predicts_tricks_at_every_table() {
    for table in TABLES {
        let samples = samples(table, false, 1500, 2);
        let misses =
            samples.iter().map(|s| f32::from(s.tricks) - count::tricks(&s.rules, s.pack, s.hand));
        let (bias, spread) = (mean(misses.clone()), mean(misses.map(f32::abs)));
        assert!(bias.abs() < 0.15 && spread < 1.2, "{table:?}: bias {bias}, spread {spread}");
    }
}

#[test]
fn likely_nils_are_made_as_often_as_claimed() {
    for table in TABLES.into_iter().filter(|&(players, _)| players > 3) {
        let chance = |s: &Sample| count::nil_chance(&s.rules, s.pack, s.hand, s.partner);
        let likely: Vec<_> =
            samples(table, true, 10_000, 2).into_iter().filter(|s| chance(s) > 0.5).collect();
        let made = mean(likely.iter().map(|s| (s.tricks == 0).into()));
        let claimed = mean(likely.iter().map(chance));
        assert!((made - claimed).abs() < 0.1, "{table:?}: claimed {claimed}, made {made}");
    }
}
