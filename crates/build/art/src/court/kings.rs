//! The kings: bearded, crowned and armed.

use super::head::{AUBURN, BLACK, BRONZE, CHESTNUT, DEEP, FAIR, OLIVE, SILVER, moustache};
use super::{livery, robe};
use crate::palette::{BRASS, GOLD, INK, IVORY, RUBY, STEEL, SUIT};
use crate::suit::Suit;
use crate::svg::{beads, disc, fill, line, mirrored, outlined, ring, wash};

pub(super) fn king(suit: Suit) -> String {
    let figure = match suit {
        Suit::Spades => swordsman(),
        Suit::Hearts => sceptre_bearer(),
        Suit::Diamonds => axeman(),
        Suit::Clubs => orb_bearer(),
    };
    mantle(suit) + &figure
}

/// A robe with ermine lapels.
fn mantle(suit: Suit) -> String {
    [
        robe(),
        fill("M-24 122H24L14 176L-14 170Z", livery(suit)),
        fill("M-20 120L-44 128Q-40 150-30 166L-10 171Q-22 146-20 120ZM20 120L44 128Q42 158 30 180L10 175Q22 146 20 120Z", IVORY),
        line("M-34 134v4m7 7v4m1 7v3M34 134v4m-6 7v4m4 6v4m-9 4v4", INK, 2.6),
        line("M-48 131Q-45 150-37 164M48 131Q47 158 36 181", GOLD, 3.0),
        suit.pip_in(0, 156, 17, GOLD),
    ]
    .concat()
}

fn lower_lip() -> String {
    fill("M-7 103H7Q6 111 0 111T-7 103Z", "#c9705f")
}

fn circlet() -> String {
    outlined("M-27 56H27V66H-27Z", GOLD, BRASS, 1.5) + &beads("M-20 61H21", SUIT, 4.5, 10.0)
}

fn swordsman() -> String {
    [
        beads("M-27 70Q-33 90-27 110M27 70Q33 90 27 110", BLACK, 16.0, 10.0),
        DEEP.face(BLACK),
        fill(
            "M-25 86Q-20 102 0 100Q20 102 25 86C30 112 18 130 0 143C-18 130-30 112-25 86Z",
            "#e4e2e0",
        ),
        line("M0 118V134M-9 116Q-9 124-6 129M9 116Q9 124 6 129", SILVER, 1.6),
        lower_lip(),
        moustache(SILVER),
        outlined(
            "M-27 57L-36 28L-22 41L-17 25L-8 40L0 20L8 40L17 25L22 41L36 28L27 57Z",
            GOLD,
            BRASS,
            1.5,
        ),
        Suit::Spades.pip(0, 46, 15),
        circlet(),
        fill("M62 22L70 36V130H54V36Z", STEEL),
        wash("M62 22V130H54V36Z", IVORY, 0.5),
        line("M62 132V162M46 127Q62 136 78 127", GOLD, 6.0),
        disc(62, 165, 6.0, GOLD),
        DEEP.hand(61, 138),
    ]
    .concat()
}

fn sceptre_bearer() -> String {
    [
        mirrored(&[fill("M20 62H29C36 80 30 92 38 104C42 116 28 122 20 114Z", AUBURN)]),
        FAIR.face(AUBURN),
        fill("M-25 88Q-18 104 0 100Q18 104 25 88C30 116 20 136 8 141L0 131L-8 141C-20 136-30 116-25 88Z", AUBURN),
        lower_lip(),
        moustache(CHESTNUT),
        line("M-14 114Q-14 124-9 131M14 114Q14 124 9 131", CHESTNUT, 1.6),
        fill("M-26 57C-46 30-14 24 0 35C14 24 46 30 26 57Z", SUIT),
        line("M-26 57C-46 30-14 24 0 35C14 24 46 30 26 57M0 35V57", GOLD, 5.0),
        disc(0, 26, 6.0, GOLD),
        circlet(),
        line("M62 62V184", GOLD, 6.0),
        line("M55 70H69M57 78H67", BRASS, 3.5),
        outlined(&ring(62, 48, 16), GOLD, BRASS, 1.5),
        Suit::Hearts.pip(62, 49, 20),
        FAIR.hand(61, 138),
    ]
    .concat()
}

fn axeman() -> String {
    [
        OLIVE.profile(BLACK),
        fill("M-27 62H-2Q-6 80 0 92Q10 104 25 99C32 116 30 130 22 141C4 136-6 126-12 116C-22 126-42 120-36 106Q-30 90-27 62Z", BLACK),
        line("M-20 72Q-20 96-27 110M-12 72Q-13 90-17 104M6 112Q10 124 19 131M17 114Q19 120 23 124", "#6a5a60", 1.6),
        line("M26 107H17", "#e2ac7c", 2.5),
        outlined("M-27 57L-32 32Q-16 54 0 30Q16 54 32 32L27 57Z", GOLD, BRASS, 1.5),
        Suit::Diamonds.pip(0, 28, 19),
        mirrored(&[disc(32, 31, 4.5, SUIT)]),
        circlet(),
        fill("M68 46Q56 46 49 34Q34 58 49 82Q56 68 68 68L80 57Z", STEEL),
        wash("M49 34Q34 58 49 82L52 77Q42 58 52 39Z", IVORY, 0.6),
        line("M66 34V184", GOLD, 6.0),
        fill("M66 20L71 34H61Z", BRASS),
        OLIVE.hand(65, 140),
    ]
    .concat()
}

fn orb_bearer() -> String {
    [
        fill("M-28 62H28L35 116H-35Z", CHESTNUT),
        BRONZE.face(BLACK),
        fill("M-25 88Q-18 104 0 100Q18 104 25 88L24 118Q20 134 0 134T-24 118Z", CHESTNUT),
        beads("M-20 122Q0 144 20 122", CHESTNUT, 12.0, 9.3),
        lower_lip(),
        moustache(BLACK),
        fill("M-24 57Q-24 30 0 30T24 57Z", livery(Suit::Clubs)),
        outlined("M-27 57L-31 38L-15 50L0 36L15 50L31 38L27 57Z", GOLD, BRASS, 1.5),
        Suit::Clubs.pip_in(0, 29, 21, GOLD),
        mirrored(&[Suit::Clubs.pip_in(31, 34, 17, GOLD)]),
        circlet(),
        line("M62 108V82M54 91H70", BRASS, 5.0),
        outlined(&ring(62, 123, 18), GOLD, BRASS, 1.5),
        line("M45 123Q62 130 79 123M62 106V126", BRASS, 3.5),
        disc(62, 126, 4.0, RUBY),
        BRONZE.hand(61, 137),
    ]
    .concat()
}
