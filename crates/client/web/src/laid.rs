//! A card on the table, and the path it takes there and away.

use leptos::prelude::document;
use spades_rules::{Card, Seat};
use web_sys::DomRect;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Laid {
    pub(crate) seat: Seat,
    pub(crate) card: Card,
    /// It has taken its trick.
    pub(crate) won: bool,
    /// Where it flies in from, and its size there in percent.
    from: (Offset, u8),
    /// Where it is being collected to.
    pub(crate) to: Option<Offset>,
}

/// Pixels from the middle of the table.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Offset(i32, i32);

impl Laid {
    /// Call this before the hand is redrawn: the viewer's card starts from where it was held.
    pub(crate) fn new(seat: Seat, card: Card) -> Laid {
        let held = format!("#held-{} > span", u8::from(card));
        let from = offset_of(&held).map_or_else(|| (seat_offset(seat), 35), |offset| (offset, 115));
        Laid { seat, card, won: false, from, to: None }
    }

    /// The CSS variables that its animations read.
    pub(crate) fn path(&self) -> String {
        let ((Offset(x, y), size), Offset(to_x, to_y)) = (self.from, self.to.unwrap_or_default());
        format!(
            "--from-x:{x}px;--from-y:{y}px;--from-scale:{size}%;--to-x:{to_x}px;--to-y:{to_y}px"
        )
    }
}

pub(crate) fn seat_offset(seat: Seat) -> Offset {
    offset_of(&format!("#seat-{}", seat.index())).unwrap_or_default()
}

fn offset_of(selector: &str) -> Option<Offset> {
    let middle = |selector| {
        let rect: DomRect = document().query_selector(selector).ok()??.get_bounding_client_rect();
        Some((rect.x() + rect.width() / 2.0, rect.y() + rect.height() / 2.0))
    };
    let ((x, y), (centre_x, centre_y)) = (middle(selector)?, middle("#centre")?);
    Some(Offset((x - centre_x) as i32, (y - centre_y) as i32))
}
