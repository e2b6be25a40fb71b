//! How long a table lingers, in milliseconds. Hosts and pages share these, so they keep step.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pace {
    Slow,
    #[default]
    Normal,
    Fast,
    Instant,
}

impl Pace {
    /// From one action to a bot's next.
    pub fn turn_ms(self) -> u32 {
        [1000, 550, 260, 0][self as usize]
    }

    /// How much longer a bot waits to lead, while a finished trick is shown and collected.
    pub fn trick_ms(self) -> u32 {
        [1300, 850, 480, 0][self as usize]
    }

    /// How much longer a bot waits to open a hand, while the cards are dealt.
    pub fn deal_ms(self) -> u32 {
        [1000, 700, 400, 0][self as usize]
    }
}
