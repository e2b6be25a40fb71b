//! Who meets whom. Entrants are numbered from 0, and a table lists them in seat order.

pub(crate) mod bracket;
mod mixing;
mod rotation;
mod round_robin;

pub(crate) use self::mixing::next_tables;
pub use self::rotation::{full_rotation, rotating};
pub(crate) use self::round_robin::next_pairs;
pub use self::round_robin::round_robin;

/// One round's tables.
pub type Tables = Vec<Vec<usize>>;

/// How many entrants a table seats, and on how many sides. Seats take the sides in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub(crate) seats: usize,
    pub(crate) sides: usize,
}

impl Shape {
    pub(crate) const TWO_PAIRS: Shape = Shape { seats: 4, sides: 2 };
}
