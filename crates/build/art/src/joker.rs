//! The jokers. The corner has B or L for a rank and a fool's cap for a suit.

use crate::court::head::{BRONZE, OLIVE, Skin};
use crate::lettering::{rank, word};
use crate::palette::{BRASS, GOLD, INK, IVORY, RUBY, STEEL, SUIT};
use crate::suit::Suit;
use crate::svg::{disc, fill, group, line, mirrored, outlined, tinted};

pub(crate) fn big() -> String {
    let parts = [
        panel("#eedcf2"),
        group("translate(151 26)scale(1.2)", &[jester(BRONZE, GOLD, RUBY)]),
        word("BIG", (125, 276), (26, 0), 0.42, SUIT),
        corner('B'),
    ];
    tinted("#6a2688", &parts)
}

pub(crate) fn little() -> String {
    let parts = [
        panel("#dde8f3"),
        group("translate(151 58)scale(.92)", &[jester(OLIVE, STEEL, INK)]),
        word("LITTLE", (96, 276), (22, 0), 0.4, SUIT),
        corner('L'),
    ];
    tinted("#1b5a96", &parts)
}

fn corner(initial: char) -> String {
    let cap = [
        fill("M0 22V-24Q8-14 8-2Q18-18 27-2Q17-2 17 22Z", GOLD),
        disc(25, 3, 4.5, IVORY),
        line("M0 22H17", IVORY, 6.0),
    ];
    [
        fill("M5 18Q5 5 18 5H72V204L38 186L5 204Z", SUIT),
        rank(initial, IVORY),
        group("translate(38 109)", &[mirrored(&cap), disc(0, -22, 4.5, IVORY)]),
        Suit::Spades.pip_in(38, 161, 34, GOLD),
    ]
    .concat()
}

fn panel(backdrop: &str) -> String {
    let frame = "M88 14H214Q226 14 226 26V310Q226 322 214 322H88Q76 322 76 310V26Q76 14 88 14Z";
    [
        outlined(frame, backdrop, BRASS, 2.0),
        disc(151, 132, 66.0, IVORY),
        word("JOKER", (99, 304), (26, 0), 0.4, SUIT),
    ]
    .concat()
}

/// A grinning fool in a three-pointed cap, parti-coloured in the card's tint and `motley`.
fn jester(skin: Skin, motley: &str, peak: &str) -> String {
    [
        fill("M-14 116L-52 146L-30 148L-28 174L0 158L28 174L30 148L52 146L14 116Z", SUIT),
        fill("M-8 118L-17 152L0 182L17 152L8 118Z", motley),
        mirrored(&[fill("M18 60H27Q34 96 18 122H0Z", SUIT)]),
        skin.face(INK),
        outlined("M-12 101Q0 105 12 101Q8 112 0 112T-12 101Z", IVORY, "#8a2028", 1.8),
        fill("M-16 60C-18 30-8 12 12 6C6 24 18 38 16 60Z", peak),
        fill("M0 62C-6 24-50 16-53 62C-44 48-30 50-26 66Z", SUIT),
        fill("M0 62C6 24 50 16 53 62C44 48 30 50 26 66Z", motley),
        line("M-25 66Q0 56 25 66", GOLD, 6.0),
        mirrored(&[bell(53, 66), bell(52, 148), bell(28, 176)]),
        bell(15, 6),
        bell(0, 184),
    ]
    .concat()
}

fn bell(x: i32, y: i32) -> String {
    disc(x, y, 5.5, GOLD) + &line(&format!("M{x} {y}v4"), BRASS, 1.8)
}
