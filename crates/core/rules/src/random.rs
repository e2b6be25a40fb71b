//! The workload by which the engine's speed is measured.

use crate::{Auction, Bid, Deal, Play, Rng, Rules, Seat, Standing};

/// Hands are played side by side, as search plays them: each card waits on the one before it, so
/// one hand alone leaves most of a core idle.
const BATCH: usize = 4;

/// Deals, bids, plays and scores random hands of Standard: `hands`, rounded up to a multiple of 4.
/// Returns a digest of their scores, which is the same on every machine.
pub fn play_random_hands(seed: u64, hands: u64) -> u64 {
    // Hidden from the optimiser, as any real table's rules are.
    let rules = std::hint::black_box(Rules::default());
    let start = Standing::default();
    let dealer = Seat::new(0);
    let unbid = Auction::new(&rules, &start, dealer);
    let mut rng = Rng::new(seed);
    let mut digest = 0u64;
    for _ in (0..hands).step_by(BATCH) {
        let mut plays: [Play; BATCH] = std::array::from_fn(|_| {
            Play::new(&rules, dealer, Deal::random(&rules, &mut rng).hands())
        });
        for _ in 0..rules.pack().len() {
            for play in &mut plays {
                play.play(play.legal().pick(&mut rng));
            }
        }
        for play in &plays {
            let auction = rules.seats().fold(unbid, |auction, seat| {
                let tricks = rng.below(6) as u8;
                auction.with_bid(
                    &rules,
                    seat,
                    if tricks == 0 { Bid::Nil } else { Bid::Tricks(tricks) },
                )
            });
            let (after, _) = start.after(&rules, &auction, play.tricks().won());
            let margin = after.scores[0] - after.scores[1];
            digest = digest.wrapping_mul(31).wrapping_add_signed(margin.into());
        }
    }
    digest
}
