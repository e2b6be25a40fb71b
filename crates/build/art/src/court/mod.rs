//! The twelve court cards.
//!
//! Each figure is drawn once with its nose on x = 0, in a panel from x = -66 to 84 whose foot
//! slopes through the card's centre, then repeated upside down. A sash hides the join.

pub(crate) mod head;
mod jacks;
mod kings;
mod queens;

use crate::palette::{BRASS, GOLD, IVORY, SUIT};
use crate::suit::Suit;
use crate::svg::{beads, disc, double_ended, fill, group, line, outlined};

const PANEL: &str = "M-66 158V26Q-66 14-54 14H72Q84 14 84 26V192Z";
const SHOULDERS: &str = "M-66 158V150C-62 134-42 128-16 121H16C44 128 72 134 84 160V192Z";
const SASH: &str = "M14 138L226 186V198L14 150Z";

/// A suit's second colour, chosen to sit well with both the two- and the four-colour pack.
fn livery(suit: Suit) -> &'static str {
    ["#4a4f9c", "#7c1c2e", "#e58a2e", "#2c7a58"][suit as usize]
}

fn backdrop(suit: Suit) -> &'static str {
    ["#dcdcf0", "#fadcd6", "#fce8c2", "#d8ead8"][suit as usize]
}

fn robe() -> String {
    fill(SHOULDERS, SUIT)
}

pub(crate) fn court(rank: char, suit: Suit) -> String {
    let figure = match rank {
        'K' => kings::king(suit),
        'Q' => queens::queen(suit),
        _ => jacks::jack(suit),
    };
    let half =
        [fill(PANEL, backdrop(suit)), disc(0, 82, 56.0, IVORY), figure, line(PANEL, BRASS, 2.0)];
    [
        double_ended(&[group("translate(142)", &half)]),
        outlined(SASH, GOLD, BRASS, 2.0),
        beads("M24 146.3L220 190.6", SUIT, 4.5, 12.3),
    ]
    .concat()
}
