//! The path that a card takes to the table and away.

use spades_rules::Seat;
use spades_ui::find;

use super::stage::Laid;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CardPath {
    pub(crate) laid: Laid,
    /// Where it flies in from, and its size there in percent.
    from: (Offset, u8),
    to: Option<Offset>,
}

/// Pixels from the middle of the table.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Offset(i32, i32);

impl CardPath {
    /// Call this before the hand is redrawn: the viewer's card starts from where it was held.
    pub(super) fn all(laid: &[Laid], before: &[CardPath]) -> Vec<CardPath> {
        let path = |&laid: &Laid| {
            let known = before.iter().find(|each| each.laid.card == laid.card);
            let start = || match offset_of(&format!("#held-{} > span", u8::from(laid.card))) {
                Some(held) => (held, 115),
                None => (seat_offset(laid.seat), 35),
            };
            let to =
                laid.to.map(|seat| known.and_then(|it| it.to).unwrap_or_else(|| seat_offset(seat)));
            CardPath { laid, from: known.map_or_else(start, |known| known.from), to }
        };
        laid.iter().map(path).collect()
    }

    /// The CSS variables that its animations read.
    pub(crate) fn path(&self) -> String {
        let ((Offset(x, y), size), Offset(to_x, to_y)) = (self.from, self.to.unwrap_or_default());
        format!(
            "--from-x:{x}px;--from-y:{y}px;--from-scale:{size}%;--to-x:{to_x}px;--to-y:{to_y}px"
        )
    }
}

fn seat_offset(seat: Seat) -> Offset {
    offset_of(&format!("#seat-{}", seat.index())).unwrap_or_default()
}

fn offset_of(selector: &str) -> Option<Offset> {
    let middle = |selector| {
        let rect = find(selector)?.get_bounding_client_rect();
        Some((rect.x() + rect.width() / 2.0, rect.y() + rect.height() / 2.0))
    };
    let ((x, y), (centre_x, centre_y)) = (middle(selector)?, middle("#centre")?);
    Some(Offset((x - centre_x) as i32, (y - centre_y) as i32))
}
