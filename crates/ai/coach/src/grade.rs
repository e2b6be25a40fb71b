//! How good a choice is, from its price alone.

use serde::{Deserialize, Serialize};

/// The least cost of each grade, in points. A needless bag is just a mistake.
pub(crate) const MISTAKE: f32 = 7.0;
const INACCURACY: f32 = 3.0;
const BLUNDER: f32 = 25.0;

/// Ordered from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    /// The coach's choice, or one that came out the same on every deal.
    Best,
    Fine,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Grade {
    pub const ALL: [Grade; 5] =
        [Grade::Best, Grade::Fine, Grade::Inaccuracy, Grade::Mistake, Grade::Blunder];

    pub(crate) fn of(cost: f32) -> Grade {
        match cost {
            BLUNDER.. => Grade::Blunder,
            MISTAKE.. => Grade::Mistake,
            INACCURACY.. => Grade::Inaccuracy,
            _ => Grade::Fine,
        }
    }

    pub fn name(self) -> &'static str {
        ["Best", "Fine", "Inaccuracy", "Mistake", "Blunder"][self as usize]
    }
}
