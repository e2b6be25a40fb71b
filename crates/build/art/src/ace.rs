//! The aces. The ace of spades is the ornate one, as in any good pack.

use crate::palette::{BRASS, GOLD, IVORY};
use crate::suit::Suit;
use crate::svg::{beads, disc, fill, group, line, mirrored};

pub(crate) fn ace(suit: Suit) -> String {
    match suit {
        Suit::Spades => group("translate(120 170)scale(1.42)", &[ornate_spade()]),
        _ => suit.pip(120, 168, 112),
    }
}

/// A spade inlaid with gold under a small crown, at the size of a suit's outline.
fn ornate_spade() -> String {
    let inlay = "M0-39C11-23 38-11 38 11C38 21 31 26 24 26C14 26 8 20 0 10";
    let scroll = "M0 10C3-4 12-8 19-5C30 0 30 17 21 17C14 17 13 8 19 7";
    [
        Suit::Spades.pip(0, 0, 100),
        mirrored(&[
            line(inlay, GOLD, 1.5),
            line(scroll, GOLD, 1.5),
            disc(20, 8, 2.2, GOLD),
            fill("M2-6Q3-17 13-16Q12-8 2-6Z", GOLD),
            line("M0 56H12C24 56 30 50 27 45C25 42 20 44 22 47", BRASS, 1.4),
            beads("M0 62H13", BRASS, 2.4, 6.0),
        ]),
        fill("M0-29Q7-19 0-6Q-7-19 0-29Z", IVORY),
        fill("M0 33L4 41L0 46L-4 41Z", GOLD),
        fill("M-11-55L-14-69L-6-63L0-74L6-63L14-69L11-55Z", GOLD),
        line("M-11-55H11", BRASS, 2.0),
    ]
    .concat()
}
