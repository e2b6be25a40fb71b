//! The classic layouts of two to ten, on a panel that sets them apart from the indices.

use crate::suit::Suit;
use crate::svg::outlined;

const PANEL: &str = "M85 30H155Q165 30 165 40V296Q165 306 155 306H85Q75 306 75 296V40Q75 30 85 30Z";
const LEFT: i32 = 99;
const CENTRE: i32 = 120;
const RIGHT: i32 = 141;
const MIDDLE: i32 = 168;

pub(crate) fn pips(suit: Suit, count: u32) -> String {
    const THREE_ROWS: &[i32] = &[68, MIDDLE, 268];
    const FOUR_ROWS: &[i32] = &[60, 140, 196, 276];
    let (pairs, singles): (&[i32], &[i32]) = match count {
        2 => (&[], &[80, 256]),
        3 => (&[], &[76, MIDDLE, 260]),
        4 => (&[80, 256], &[]),
        5 => (&[80, 256], &[MIDDLE]),
        6 => (THREE_ROWS, &[]),
        7 => (THREE_ROWS, &[118]),
        8 => (THREE_ROWS, &[118, 218]),
        9 => (&[64, 126, 210, 272], &[MIDDLE]),
        _ => (FOUR_ROWS, &[100, 236]),
    };
    let size = if pairs.is_empty() { 64 } else { 40 };
    let pairs = pairs.iter().flat_map(|&y| [(LEFT, y), (RIGHT, y)]);
    let singles = singles.iter().map(|&y| (CENTRE, y));
    let pips: String = pairs
        .chain(singles)
        .map(|(x, y)| suit.pip(x, y, if y > MIDDLE { -size } else { size }))
        .collect();
    outlined(PANEL, "#faf1da", "#e2cf9f", 1.5) + &pips
}
