//! The whole deck as one sheet of symbols.

use crate::palette::{EDGE, GOLD, INK, IVORY, SUIT};
use crate::suit::Suit;
use crate::svg::{border, double_ended, outlined, ring, tinted};
use crate::{ace, back, court, joker, lettering, pips};

const CARD: &str = "0 0 240 336";

/// A hidden `<svg>`, to be inlined once in a page, which defines these symbols:
///
/// | Id | View box | Picture |
/// |---|---|---|
/// | `card-AS`, `card-TH` … `card-BJ`, `card-LJ`, `card-back` | `0 0 240 336` | A card |
/// | `mark-trump` | `0 0 240 336` | A ribbon to lay over a two that ranks above the ace of spades |
/// | `suit-S`, `suit-H`, `suit-D`, `suit-C` | `0 0 100 100` | A suit sign |
///
/// Suits take their colours from the CSS variables `--suit-s`, `--suit-h`, `--suit-d` and
/// `--suit-c`. No symbol uses another: a browser copies nested symbols slowly, and repeats cost
/// almost nothing once compressed.
pub fn sprite() -> String {
    let mut sheet = String::new();
    for suit in Suit::ALL {
        let letter = suit.letter();
        let sign = suit.pip_in(50, 50, 100, suit.colour());
        sheet += &symbol(&format!("suit-{letter}"), "0 0 100 100", &sign);
        for rank in "23456789TJQKA".chars() {
            sheet += &card(&format!("{rank}{letter}"), &face(rank, suit));
        }
    }
    sheet += &card("BJ", &joker::big());
    sheet += &card("LJ", &joker::little());
    sheet += &card("back", &tinted(GOLD, &[back::back()]));
    sheet += &symbol("mark-trump", CARD, &trump_mark());
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="0" height="0" display="none" aria-hidden="true">{sheet}</svg>"#
    )
}

fn symbol(id: &str, view_box: &str, picture: &str) -> String {
    format!(r#"<symbol id="{id}" viewBox="{view_box}">{picture}</symbol>"#)
}

fn card(name: &str, picture: &str) -> String {
    symbol(&format!("card-{name}"), CARD, &(outlined(&border(1, 15), IVORY, EDGE, 2.0) + picture))
}

fn face(rank: char, suit: Suit) -> String {
    let picture = match rank {
        'A' => ace::ace(suit),
        'J' | 'Q' | 'K' => court::court(rank, suit),
        _ => pips::pips(suit, rank.to_digit(10).unwrap_or(10)),
    };
    let index = double_ended(&[lettering::rank(rank, SUIT), suit.pip(38, 107, 46)]);
    tinted(suit.colour(), &[picture, index])
}

/// A dark ribbon like the jokers', with a window through which the two's own suit shows.
fn trump_mark() -> String {
    let ribbon = format!("M5 18Q5 5 18 5H72V204L38 186L5 204Z{}", ring(38, 108, 28));
    let parts = [
        format!(r#"<path d="{ribbon}" fill="{INK}" fill-rule="evenodd"/>"#),
        lettering::rank('2', GOLD),
        Suit::Spades.pip_in(38, 159, 38, GOLD),
    ];
    tinted(INK, &parts)
}
