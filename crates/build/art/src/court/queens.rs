//! The queens, each with her flower or fan.

use super::head::{AUBURN, BLACK, BRONZE, CHESTNUT, DEEP, FAIR, OLIVE, Skin, lips};
use super::{livery, robe};
use crate::palette::{BRASS, GOLD, IVORY, LEAF, RUBY, SUIT, WINE};
use crate::suit::Suit;
use crate::svg::{beads, disc, fill, line, mirrored, outlined, ring};

pub(super) fn queen(suit: Suit) -> String {
    match suit {
        Suit::Spades => with_lily(),
        Suit::Hearts => with_rose(),
        Suit::Diamonds => with_fan(),
        Suit::Clubs => with_daisy(),
    }
}

/// A gown with a wide jewelled collar, and the face above it.
fn bust(suit: Suit, skin: Skin) -> String {
    [
        robe(),
        outlined("M-16 121L-44 130C-36 172 36 172 44 130L16 121Z", livery(suit), GOLD, 3.0),
        beads("M-33 132C-24 161 24 161 33 132", IVORY, 4.5, 7.8),
        skin.neck(),
        line("M-20 124Q0 156 20 124", GOLD, 3.5),
        skin.face(BLACK),
        lips(),
    ]
    .concat()
}

fn parted_fringe(hair: &str) -> String {
    mirrored(&[fill("M-1 52H20Q30 62 26 90Q22 68-1 60Z", hair)])
}

fn stem(skin: Skin) -> String {
    [
        line("M62 84V168", LEAF, 3.5),
        fill("M62 122Q62 102 79 98Q79 118 62 122ZM62 112Q60 98 47 95Q48 110 62 112Z", LEAF),
        skin.hand(61, 140),
    ]
    .concat()
}

fn with_lily() -> String {
    [
        disc(0, 78, 39.0, BLACK),
        beads(&ring(0, 78, 36), BLACK, 17.0, 12.55),
        bust(Suit::Spades, DEEP),
        fill("M-26 52H26V78Q20 64 0 63T-26 78Z", BLACK),
        mirrored(&[line(&ring(27, 104, 7), GOLD, 2.5)]),
        outlined(
            "M-24 60L-32 36L-17 45L-14 28L-6 41L0 20L6 41L14 28L17 45L32 36L24 60Q0 50-24 60Z",
            GOLD,
            BRASS,
            1.5,
        ),
        Suit::Spades.pip(0, 46, 13),
        stem(DEEP),
        fill("M62 46Q76 64 62 88Q48 64 62 46Z", GOLD),
        fill(
            "M62 90C46 88 52 70 44 62Q60 62 62 80Q64 62 80 62C72 70 78 88 62 90Z",
            livery(Suit::Spades),
        ),
    ]
    .concat()
}

fn with_rose() -> String {
    [
        mirrored(&[fill(
            "M-1 44C26 42 36 60 34 80C34 94 46 100 42 114Q50 128 36 134H-1Z",
            CHESTNUT,
        )]),
        mirrored(&[line("M29 88C28 102 38 106 34 120", AUBURN, 1.8)]),
        bust(Suit::Hearts, OLIVE),
        parted_fringe(CHESTNUT),
        outlined(
            "M-23 56L-30 34Q-18 46-13 36Q0 46 13 36Q18 46 30 34L23 56Q0 48-23 56Z",
            GOLD,
            BRASS,
            1.5,
        ),
        Suit::Hearts.pip(0, 32, 20),
        mirrored(&[disc(30, 32, 3.5, SUIT), disc(25, 98, 3.5, IVORY)]),
        stem(OLIVE),
        beads(&ring(62, 72, 9), SUIT, 17.0, 11.3),
        disc(62, 72, 9.0, SUIT),
        line("M62 72c4-3 5 5 0 5c-8 0-7-11 0-11c12 0 12 16 0 17", WINE, 1.8),
    ]
    .concat()
}

fn with_fan() -> String {
    [
        fill(
            "M-14 124L-52 128L-58 96Q-34 96-14 116ZM14 124L48 128L52 96Q34 96 14 116Z",
            livery(Suit::Diamonds),
        ),
        beads("M-57 96Q-36 96-22 110M52 96Q34 96 22 110", GOLD, 6.0, 7.0),
        fill("M-30 84C-40 34 40 34 30 84Z", AUBURN),
        mirrored(&[disc(29, 80, 13.0, AUBURN), line("M30 73a7 7 0 1 1-2 14", CHESTNUT, 1.6)]),
        bust(Suit::Diamonds, FAIR),
        parted_fringe(AUBURN),
        outlined("M-25 58L-31 42Q-14 40 0 19Q14 40 31 42L25 58Q0 48-25 58Z", GOLD, BRASS, 1.5),
        Suit::Diamonds.pip(0, 39, 20),
        mirrored(&[disc(17, 47, 3.0, IVORY), Suit::Diamonds.pip(25, 101, 12)]),
        outlined("M60 156L37 124Q60 102 82 124Z", IVORY, BRASS, 2.0),
        line("M60 156L48 117M60 156V114M60 156L71 117", BRASS, 1.4),
        line("M39 124Q60 104 80 124", SUIT, 5.0),
        FAIR.hand(59, 150),
    ]
    .concat()
}

fn with_daisy() -> String {
    [
        fill("M-30 104C-44 24 44 24 30 104Z", BLACK),
        bust(Suit::Clubs, BRONZE),
        parted_fringe(BLACK),
        mirrored(&[
            beads("M28 90Q33 112 27 140", BLACK, 13.0, 9.0),
            line("M25 113H35M24 131H33", GOLD, 2.5),
        ]),
        outlined("M-25 58L-27 44Q-12 50 0 38Q12 50 27 44L25 58Q0 50-25 58Z", GOLD, BRASS, 1.5),
        Suit::Clubs.pip_in(0, 31, 22, GOLD),
        mirrored(&[Suit::Clubs.pip_in(25, 38, 16, GOLD)]),
        disc(0, 48, 3.5, RUBY),
        stem(BRONZE),
        beads(&ring(62, 72, 12), GOLD, 11.0, 9.42),
        disc(62, 72, 8.0, CHESTNUT),
    ]
    .concat()
}
