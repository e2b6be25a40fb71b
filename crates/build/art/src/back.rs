//! The back: a gold medallion on a lattice, inside an ivory margin that parts stacked cards.

use crate::palette::GOLD;
use crate::suit::Suit;
use crate::svg::{beads, border, double_ended, fill, line, outlined, ring};

/// The page sets these to the player's choice.
const GROUND: &str = "var(--card-back,#7c1c2e)";
const LATTICE: &str = "var(--card-lattice,#9c2c40)";

pub(crate) fn back() -> String {
    [
        fill(&border(11, 10), GROUND),
        fill(&lattice(), LATTICE),
        line(&border(22, 4), GOLD, 3.0),
        outlined(
            "M120 52Q146 128 202 168Q146 208 120 284Q94 208 38 168Q94 128 120 52Z",
            GROUND,
            GOLD,
            3.0,
        ),
        outlined(&ring(120, 168, 52), GOLD, GROUND, 5.0),
        beads(&ring(120, 168, 43), GROUND, 3.5, 9.0),
        Suit::Spades.pip_in(120, 166, 64, GROUND),
        double_ended(&[
            fill("M120 84L127 100L120 109L113 100Z", GOLD),
            fill("M22 22H52A30 30 0 0 1 22 52ZM218 22V52A30 30 0 0 1 188 22Z", GOLD),
            line("M60 22A38 38 0 0 1 22 60M218 60A38 38 0 0 1 180 22", GOLD, 2.0),
        ]),
    ]
    .concat()
}

/// Seven columns of nine lozenges, as one path.
fn lattice() -> String {
    let row = "l14-16 14 16-14 16zm28 0".repeat(7);
    (0..9).map(|n| format!("M22 {}{row}", 40 + 32 * n)).collect()
}
