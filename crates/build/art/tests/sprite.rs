//! What the pages rely on.

use std::collections::HashSet;

use spades_art::{icons, sprite};

/// The quoted values that follow each `opening`.
fn values<'a>(text: &'a str, opening: &str) -> Vec<&'a str> {
    text.split(opening).skip(1).map(|rest| rest.split('"').next().unwrap()).collect()
}

#[test]
fn every_symbol_is_defined_once() {
    let sprite = sprite();
    let ids = values(&sprite, " id=\"");
    let known: HashSet<&str> = ids.iter().copied().collect();
    assert_eq!(known.len(), ids.len());
    for suit in "SHDC".chars() {
        assert!(known.contains(format!("suit-{suit}").as_str()));
        for rank in "23456789TJQKA".chars() {
            assert!(known.contains(format!("card-{rank}{suit}").as_str()));
        }
    }
    for id in ["card-BJ", "card-LJ", "card-back", "mark-trump"] {
        assert!(known.contains(id), "{id}");
    }
}

#[test]
fn a_number_card_shows_that_many_pips_besides_its_two_indices() {
    let sprite = sprite();
    let heart = values(sprite.split_once("id=\"suit-H\"").unwrap().1, " d=\"")[0];
    for (rank, count) in "23456789T".chars().zip(2..) {
        let (_, rest) = sprite.split_once(&format!("id=\"card-{rank}H\"")).unwrap();
        let (card, _) = rest.split_once("</symbol>").unwrap();
        assert_eq!(card.matches(heart).count(), count + 2, "{rank}");
    }
}

#[test]
fn nothing_is_costly_to_paint_or_needs_a_font() {
    let sprite = sprite();
    for banned in ["<filter", "<mask", "<clipPath", "<text", "<use", "style"] {
        assert!(!sprite.contains(banned), "{banned}");
    }
}

#[test]
fn each_png_is_the_size_that_the_manifest_claims() {
    let sizes: Vec<_> = icons()
        .iter()
        .filter(|icon| icon.bytes.starts_with(b"\x89PNG"))
        .map(|icon| {
            let number = |at: usize| u32::from_be_bytes(icon.bytes[at..at + 4].try_into().unwrap());
            (icon.path, number(16), number(20))
        })
        .collect();
    let expected = [
        ("icon-192.png", 192, 192),
        ("icon-512.png", 512, 512),
        ("icon-maskable-512.png", 512, 512),
        ("apple-touch-icon.png", 180, 180),
    ];
    assert_eq!(sizes, expected);
}
