//! Who sits where, and who scores together.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// The most seats, and so the most sides, at any table.
pub const MAX_SEATS: usize = 6;

macro_rules! place {
    ($(#[$doc:meta])* $name:ident, $word:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize)]
        #[serde(try_from = "u8", into = "u8")]
        pub struct $name(pub(crate) u8);

        impl $name {
            /// # Panics
            /// If no table has that many. Use `try_from` on outside input.
            #[inline]
            pub const fn new(index: usize) -> Self {
                assert!(index < MAX_SEATS);
                Self(index as u8)
            }

            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl TryFrom<u8> for $name {
            type Error = &'static str;

            fn try_from(index: u8) -> Result<Self, Self::Error> {
                (usize::from(index) < MAX_SEATS)
                    .then_some(Self(index))
                    .ok_or(concat!("no table has such a ", $word))
            }
        }

        impl From<$name> for u8 {
            fn from(place: $name) -> u8 {
                place.0
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, concat!($word, " {}"), self.0)
            }
        }

        impl<T> Index<$name> for [T; MAX_SEATS] {
            type Output = T;

            #[inline]
            fn index(&self, place: $name) -> &T {
                &self[place.index()]
            }
        }

        impl<T> IndexMut<$name> for [T; MAX_SEATS] {
            #[inline]
            fn index_mut(&mut self, place: $name) -> &mut T {
                &mut self[place.index()]
            }
        }
    };
}

place!(
    /// A place at the table, numbered clockwise from 0.
    Seat, "seat"
);
place!(
    /// A partnership, or one player in a solo game.
    Side, "side"
);

/// One value for each seat. Places beyond the table's size hold the default.
pub type BySeat<T> = [T; MAX_SEATS];
/// One value for each side. Places beyond the number of sides hold the default.
pub type BySide<T> = [T; MAX_SEATS];

impl Seat {
    #[inline]
    pub(crate) fn left(self, players: u8) -> Seat {
        Seat(if self.0 + 1 == players { 0 } else { self.0 + 1 })
    }
}
