//! The four suit signs.

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Suit {
    Spades,
    Hearts,
    Diamonds,
    Clubs,
}

impl Suit {
    pub(crate) const ALL: [Self; 4] = [Self::Spades, Self::Hearts, Self::Diamonds, Self::Clubs];

    pub(crate) fn letter(self) -> char {
        ['S', 'H', 'D', 'C'][self as usize]
    }

    /// The page's colour for this suit, or ours if it sets none.
    pub(crate) fn colour(self) -> &'static str {
        match self {
            Self::Spades => "var(--suit-s,#1b1d26)",
            Self::Hearts => "var(--suit-h,#c8202f)",
            Self::Diamonds => "var(--suit-d,#c8202f)",
            Self::Clubs => "var(--suit-c,#1b1d26)",
        }
    }

    /// The sign's outline, 100 units tall and centred on the origin.
    pub(crate) fn outline(self) -> &'static str {
        match self {
            Self::Spades => {
                "M0-50C11-29 44-14 44 11C44 24 35 32 24 32C15 32 8 28 4 21C5 35 9 43 18 50H-18\
                 C-9 43-5 35-4 21C-8 28-15 32-24 32C-35 32-44 24-44 11C-44-14-11-29 0-50Z"
            }
            Self::Hearts => {
                "M0 48C-11 27-47 7-47-20C-47-35-37-45-24-45C-12-45-4-38 0-27C4-38 12-45 24-45\
                 C37-45 47-35 47-20C47 7 11 27 0 48Z"
            }
            Self::Diamonds => "M0-50Q18-22 41 0Q18 22 0 50Q-18 22-41 0Q-18-22 0-50Z",
            Self::Clubs => {
                "M-11-7A22 22 0 1 1 11-7L10-4A22 22 0 1 1 4 15C5 33 9 43 18 50H-18\
                 C-9 43-5 33-4 15A22 22 0 1 1-10-4Z"
            }
        }
    }

    /// The sign centred on a point, in the colour it inherits. A negative size turns it over.
    pub(crate) fn pip(self, x: i32, y: i32, size: i16) -> String {
        let scale = f32::from(size) / 100.0;
        format!(r#"<path d="{}" transform="translate({x} {y})scale({scale})"/>"#, self.outline())
    }

    pub(crate) fn pip_in(self, x: i32, y: i32, size: i16, colour: &str) -> String {
        format!(r#"<g fill="{colour}">{}</g>"#, self.pip(x, y, size))
    }
}
