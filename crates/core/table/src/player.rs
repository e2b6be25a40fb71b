//! Who sits at a table.

use serde::{Deserialize, Serialize};
use spades_rules::{Rules, Seat};

/// The bots that a table offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Easy,
    Normal,
    Hard,
    Expert,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub name: String,
    /// `None` for a person.
    pub bot: Option<Level>,
}

impl Player {
    /// A solo table: the person at seat 0, and bots in the rest.
    pub fn solo_table(rules: &Rules, partner: Level, opponents: Level) -> Vec<Player> {
        let you = Seat::new(0);
        let player = |seat| {
            let level = if rules.partner(you) == Some(seat) { partner } else { opponents };
            let name = Player::house_name(rules, seat).into();
            Player { name, bot: (seat != you).then_some(level) }
        };
        rules.seats().map(player).collect()
    }

    /// Sam sits opposite, Riley on the left and Jordan on the right, at any size of table.
    pub fn house_name(rules: &Rules, seat: Seat) -> &'static str {
        let names: &[&str] = match rules.players() {
            2 => &["You", "Riley"],
            3 => &["You", "Riley", "Jordan"],
            4 => &["You", "Riley", "Sam", "Jordan"],
            5 => &["You", "Riley", "Sam", "Casey", "Jordan"],
            _ => &["You", "Riley", "Morgan", "Sam", "Casey", "Jordan"],
        };
        names[seat.index()]
    }
}
