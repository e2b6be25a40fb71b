//! Ranks and letters as pen strokes, so that no font is needed.

use crate::svg::{group, line};

/// The pen's path for a character, in a box 38 wide and 52 tall.
fn glyph(character: char) -> &'static str {
    match character {
        '2' => "M2 12C4 4 10 0 19 0C29 0 36 6 36 15C36 31 6 33 2 52H37",
        '3' => "M3 0H35L17 20C29 19 37 25 37 35C37 46 29 52 19 52C11 52 4 49 1 43",
        '4' => "M29 52V0L-1 37H40",
        '5' => "M34 0H7L4 24C8 21 13 19 19 19C30 19 37 26 37 35C37 46 29 52 19 52C11 52 5 49 1 43",
        '6' => "M32 3Q28 0 22 0C8 0 1 12 1 30C1 44 8 52 19 52S37 45 37 36S30 20 20 20S3 26 1 33",
        '7' => "M1 0H37C25 15 17 32 14 52",
        '8' => "M19 23C-1 23-1 0 19 0S39 23 19 23C-5 23-5 52 19 52S43 23 19 23Z",
        '9' => "M6 49Q10 52 16 52C30 52 37 40 37 22C37 8 30 0 19 0S1 7 1 16S8 32 18 32S35 26 37 19",
        'A' => "M-1 52L18 0H20L39 52M6 37H32",
        'B' => "M3 24H20C38 24 38 0 20 0H3V52H21C42 52 42 24 21 24",
        'E' => "M35 0H4V52H35M4 25H30",
        'G' => "M36 7Q31 0 21 0C7 0-1 11-1 26S7 52 21 52C32 52 39 44 39 29H23",
        'I' => "M19 0V52M8 0H30M8 52H30",
        'J' => "M18 0H33V35C33 46 27 52 18 52S4 47 3 38",
        'K' => "M3 0V52M35 0L4 32M16 21L37 52",
        'L' => "M5 0V52H35",
        'O' => "M19 0C-8 0-8 52 19 52S46 0 19 0Z",
        'Q' => "M19 0C-8 0-8 52 19 52S46 0 19 0ZM22 37L40 56",
        'R' => "M3 52V0H20C40 0 40 28 20 28H3M20 28L36 52",
        'T' => "M0 0H38M19 0V52",
        _ => unreachable!("no glyph is drawn for {character}"),
    }
}

/// Two digits in the width of one, so that a ten shows whole in an overlapped hand.
const TEN: &str = "M-6 5L0 0V52M30 0C20 0 17 10 17 26S20 52 30 52S43 42 43 26S40 0 30 0Z";

/// A rank, where the corner index has it.
pub(crate) fn rank(rank: char, colour: &str) -> String {
    let stroke = match rank {
        'T' => line(TEN, colour, 10.0),
        _ => line(glyph(rank), colour, 11.0),
    };
    group("translate(19 20)", &[stroke])
}

/// A word whose first letter is centred on `at`, each of the others a `step` further on.
pub(crate) fn word(
    text: &str,
    at: (i32, i32),
    step: (i32, i32),
    scale: f32,
    colour: &str,
) -> String {
    (0..)
        .zip(text.chars())
        .map(|(n, letter)| {
            let (x, y) = (at.0 + n * step.0, at.1 + n * step.1);
            let place = format!("translate({x} {y})scale({scale})translate(-19 -26)");
            group(&place, &[line(glyph(letter), colour, 12.0)])
        })
        .collect()
}
