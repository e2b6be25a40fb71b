//! The workload by which the engine's speed is measured.

use crate::{Auction, Bid, Deal, Play, Rng, Rules, Seat, Standing};

/// Deals, bids, plays and scores `hands` random hands of Standard. Returns a digest of their
/// scores, which is the same on every machine.
pub fn play_random_hands(seed: u64, hands: u64) -> u64 {
    // Hidden from the optimiser, as any real table's rules are.
    let rules = std::hint::black_box(Rules::default());
    let start = Standing::default();
    let mut rng = Rng::new(seed);
    let mut dealer = Seat::new(0);
    let mut digest = 0u64;
    for _ in 0..hands {
        let mut play = Play::new(&rules, dealer, Deal::random(&rules, &mut rng).hands());
        let mut auction = Auction::new(&rules, &start, dealer);
        for seat in rules.seats() {
            let bid = match rng.below(6) {
                0 => Bid::Nil,
                tricks => Bid::Tricks(tricks as u8),
            };
            auction = auction.with_bid(&rules, seat, bid);
        }
        while !play.tricks().is_over() {
            play.play(play.legal().pick(&mut rng));
        }
        let (after, _) = start.after(&rules, &auction, play.tricks().won());
        let margin = after.scores[0] - after.scores[1];
        digest = digest.wrapping_mul(31).wrapping_add_signed(margin.into());
        dealer = rules.left_of(dealer);
    }
    digest
}
