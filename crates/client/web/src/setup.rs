//! The rules and bots last chosen, which the next match starts from.

use serde::{Deserialize, Serialize};
use spades_rules::Rules;
use spades_table::{Command, FaceDown, Level, NewMatch};
use spades_ui::Slot;

use crate::address;

pub(crate) const STORED: Slot<Setup> = Slot::new("spades.setup", 1, "choice of rules");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub(crate) rules: Rules,
    pub(crate) partner: Level,
    pub(crate) opponents: Level,
}

impl Setup {
    pub(crate) fn load() -> Setup {
        let first =
            Setup { rules: Rules::default(), partner: Level::Expert, opponents: Level::Normal };
        STORED.load().unwrap_or(first)
    }

    /// The command that starts a match with this setup.
    pub(crate) fn command(self, face_down: FaceDown) -> Command {
        let Setup { rules, partner, opponents } = self;
        Command::New(NewMatch { rules, partner, opponents, key: address::query("key"), face_down })
    }
}
