//! Every option's value as one `i32`, so that one control can edit any of them.

use spades_rules::{
    Bidding, Deck, FailedNil, FirstLead, Misdeal, SetScore, Teams, TwosOut, ZeroBid,
};

pub(crate) trait Coded: Copy {
    fn code(self) -> i32;

    /// The code must be one that the option's [`Control`](crate::Control) offers.
    fn from_code(code: i32) -> Self;

    /// The value in a link, unless it is written as its code.
    fn word(self) -> Option<&'static str> {
        None
    }
}

macro_rules! numbers {
    ($($number:ty),+) => {$(
        impl Coded for $number {
            fn code(self) -> i32 {
                self.into()
            }

            fn from_code(code: i32) -> Self {
                code.try_into().unwrap_or_default()
            }
        }
    )+};
}
numbers!(u8, u16, i32);

macro_rules! choices {
    ($($choice:ty),+) => {$(
        impl Coded for $choice {
            fn code(self) -> i32 {
                self as i32
            }

            fn from_code(code: i32) -> Self {
                Self::ALL[code as usize]
            }

            fn word(self) -> Option<&'static str> {
                Some(self.key())
            }
        }
    )+};
}
choices!(Bidding, Deck, FailedNil, FirstLead, Misdeal, SetScore, Teams, TwosOut, ZeroBid);

impl Coded for bool {
    fn code(self) -> i32 {
        self.into()
    }

    fn from_code(code: i32) -> bool {
        code != 0
    }

    fn word(self) -> Option<&'static str> {
        Some(if self { "true" } else { "false" })
    }
}

/// No option that can be absent can also be 0.
impl<T: Coded> Coded for Option<T> {
    fn code(self) -> i32 {
        self.map_or(0, T::code)
    }

    fn from_code(code: i32) -> Self {
        (code != 0).then(|| T::from_code(code))
    }

    fn word(self) -> Option<&'static str> {
        self.is_none().then_some("null")
    }
}
