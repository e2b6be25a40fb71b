//! Faces, seen from the front or in profile.

use crate::palette::{INK, IVORY, RUBY};
use crate::svg::{disc, fill, line, mirrored, wash};

/// A complexion: the lit skin, and the line that draws the nose on it.
#[derive(Clone, Copy)]
pub(crate) struct Skin(&'static str, &'static str);

pub(crate) const FAIR: Skin = Skin("#f6cfae", "#c98f69");
pub(crate) const OLIVE: Skin = Skin("#e2ac7c", "#a96f42");
pub(crate) const BRONZE: Skin = Skin("#c48653", "#87502a");
pub(crate) const DEEP: Skin = Skin("#9c6240", "#5e341e");

pub(crate) const BLACK: &str = "#2b2226";
pub(crate) const CHESTNUT: &str = "#6b3a22";
pub(crate) const AUBURN: &str = "#ab4e24";
pub(crate) const SILVER: &str = "#b4b8c4";

impl Skin {
    /// The neck and the skin that an open collar shows.
    pub(crate) fn neck(self) -> String {
        fill("M-10 104H10V119L20 124Q0 156-20 124L-10 119Z", self.0)
            + &wash("M-10 104H10V117Q0 127-10 119Z", self.1, 0.6)
    }

    /// A face from the front, without its mouth.
    pub(crate) fn face(self, brows: &str) -> String {
        [
            fill("M-24 58H24V88C24 105 11 117 0 117S-24 105-24 88Z", self.0),
            wash("M14 58H24V88C24 105 11 117 0 117C12 108 20 92 14 58Z", self.1, 0.3),
            mirrored(&[eye(brows), wash("M10 95a5 4 0 1 0 10 0a5 4 0 1 0-10 0", RUBY, 0.16)]),
            line("M-2 84L-4 95Q0 98 4 95", self.1, 1.8),
        ]
        .concat()
    }

    /// A face turned to the right, as the one-eyed courts have it.
    pub(crate) fn profile(self, brows: &str) -> String {
        [
            fill(
                "M-20 58H23Q26 70 24 79L32 95L25 98V108Q25 117 15 117C-4 116-20 106-20 88Z",
                self.0,
            ),
            eye(brows),
            wash("M2 96a6 5 0 1 0 12 0a6 5 0 1 0-12 0", RUBY, 0.16),
            line("M24 105Q19 106 16 103", self.1, 1.8),
        ]
        .concat()
    }

    /// A fist closed round something upright.
    pub(crate) fn hand(self, x: i32, y: i32) -> String {
        fill(&format!("M{x} {y}h5q6 0 6 6v7q0 6-6 6h-8q-6 0-6-6v-7q0-6 6-6Z"), self.0)
            + &line(&format!("M{x} {y}m-8 6.5h10m-10 6h10"), self.1, 1.3)
    }
}

fn eye(brow: &str) -> String {
    [
        fill("M5 83Q11 77 18 83Q11 88 5 83Z", IVORY),
        disc(12, 82, 3.0, INK),
        line("M5 82.5Q11 76.5 18.5 82.5", INK, 1.7),
        line("M5 74Q12 70 19 74", brow, 2.4),
    ]
    .concat()
}

pub(crate) fn lips() -> String {
    fill("M-7 104Q-3 100 0 102Q3 100 7 104Q0 112-7 104Z", "#a01c30")
}

pub(crate) fn smile() -> String {
    line("M-7 104Q0 109 7 104", "#6e2a22", 2.0)
}

pub(crate) fn moustache(colour: &str) -> String {
    mirrored(&[fill("M0 99C8 95 12 104 21 99C19 109 6 109 0 103Z", colour)])
}
