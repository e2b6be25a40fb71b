//! The jacks: young, in caps and helmets.

use super::head::{AUBURN, BLACK, BRONZE, CHESTNUT, DEEP, FAIR, OLIVE, Skin, smile};
use super::{livery, robe};
use crate::palette::{BRASS, GOLD, IVORY, LEAF, RUBY, STEEL, SUIT};
use crate::suit::Suit;
use crate::svg::{beads, disc, fill, line, mirrored, outlined, wash};

pub(super) fn jack(suit: Suit) -> String {
    match suit {
        Suit::Spades => spearman(),
        Suit::Hearts => poet(),
        Suit::Diamonds => herald(),
        Suit::Clubs => archer(),
    }
}

/// A buttoned tunic with slashed sleeves and a pointed collar.
fn tunic(suit: Suit, skin: Skin) -> String {
    [
        robe(),
        fill("M-16 121L-34 126L-28 166L28 179L34 126L16 121Z", livery(suit)),
        line("M-34 127L-28 165M34 127L28 178M-45 136Q-47 148-43 160M-55 143V158M46 136Q48 158 42 180", GOLD, 3.0),
        skin.neck(),
        mirrored(&[outlined("M0 132L12 117L26 124L15 144Z", IVORY, BRASS, 1.2)]),
        fill("M0 132L9 140L0 144L-9 140Z", livery(suit)),
        beads("M0 142V164", GOLD, 5.5, 9.0),
    ]
    .concat()
}

fn spearman() -> String {
    [
        tunic(Suit::Spades, BRONZE),
        BRONZE.profile(BLACK),
        fill("M-27 64H0L-3 92L-10 88L-13 106Q-32 102-27 64Z", BLACK),
        fill("M6 38C0 14-44 14-52 48Q-56 66-48 82Q-42 52-22 46Z", livery(Suit::Spades)),
        line("M-4 30C-22 22-42 32-47 56", IVORY, 1.5),
        fill("M-29 66C-31 24 27 24 27 62L36 68H-14L-20 96L-36 100Q-28 84-29 66Z", STEEL),
        wash("M2 35C18 38 26 48 27 62H14Q14 46 2 35Z", IVORY, 0.45),
        line("M-28 65H32", GOLD, 6.0),
        disc(-14, 65, 7.0, GOLD),
        line("M62 60V184", BRASS, 5.0),
        Suit::Spades.pip(62, 44, 38),
        line("M56 68H68M57 75H67", GOLD, 4.0),
        BRONZE.hand(61, 140),
    ]
    .concat()
}

fn poet() -> String {
    [
        tunic(Suit::Hearts, FAIR),
        FAIR.profile(BRASS),
        fill("M-28 60H18Q10 70 0 70Q-6 86-2 102C-2 120-38 122-36 102Q-30 86-28 60Z", "#d9a03c"),
        line("M-22 74Q-22 94-27 106M-12 74Q-14 94-11 108", BRASS, 1.6),
        fill("M-28 62C-62 56-40 30-2 30C30 30 44 48 25 60Z", SUIT),
        line("M-27 63L24 59", GOLD, 7.0),
        Suit::Hearts.pip_in(10, 44, 15, GOLD),
        outlined("M61 128C42 100 48 62 72 40C82 70 80 104 61 128Z", IVORY, BRASS, 1.6),
        line("M61 168Q59 100 69 58M62 108L73 94M63 92L75 76M61 102L53 88M63 84L57 72", BRASS, 1.8),
        FAIR.hand(60, 140),
    ]
    .concat()
}

fn herald() -> String {
    [
        beads("M-26 68Q-31 80-26 94M26 68Q31 80 26 94", BLACK, 13.0, 8.0),
        tunic(Suit::Diamonds, DEEP),
        DEEP.face(BLACK),
        smile(),
        fill("M-16 44C-44 48-56 34-52 20C-36 18-22 26-16 44Z", GOLD),
        line("M-18 44Q-30 30-46 25", BRASS, 1.5),
        fill("M-26 60L-30 36Q0 26 30 36L26 60Z", SUIT),
        outlined(
            "M-33 52L-16 58L0 50L16 58L33 52L27 68Q0 62-27 68Z",
            livery(Suit::Diamonds),
            GOLD,
            2.0,
        ),
        Suit::Diamonds.pip_in(0, 41, 14, IVORY),
        outlined("M59 170V74Q58 46 46 36H78Q66 46 65 74V170Z", GOLD, BRASS, 1.5),
        outlined("M46 82H78V116L62 126L46 116Z", SUIT, GOLD, 2.0),
        Suit::Diamonds.pip_in(62, 102, 26, IVORY),
        DEEP.hand(61, 140),
    ]
    .concat()
}

fn archer() -> String {
    [
        fill("M-27 60H27L33 104Q26 114 16 110H-16Q-26 114-33 104Z", CHESTNUT),
        tunic(Suit::Clubs, OLIVE),
        OLIVE.face(CHESTNUT),
        smile(),
        mirrored(&[line("M2 100Q8 101 13 98", CHESTNUT, 2.2)]),
        fill("M-14 54C-36 52-50 38-50 20C-32 22-18 34-14 54Z", RUBY),
        line("M-16 52Q-28 36-44 26", AUBURN, 1.5),
        fill("M-28 62Q-18 32 8 24Q24 38 28 62Z", LEAF),
        outlined("M-36 52Q0 62 40 56L28 68H-28Z", SUIT, GOLD, 2.0),
        Suit::Clubs.pip_in(5, 44, 17, GOLD),
        line("M62 44V180", BRASS, 4.0),
        fill("M62 24L72 52L62 46L52 52Z", STEEL),
        fill("M62 112L72 120V136L62 128L52 136V120Z", RUBY),
        OLIVE.hand(61, 142),
    ]
    .concat()
}
