//! What a person is told of, because it would otherwise pass in silence.

use serde::{Deserialize, Serialize};

use crate::Name;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Happening {
    /// `bot` is whether one has taken their seat.
    Left {
        name: Name,
        bot: bool,
    },
    Removed {
        name: Name,
        bot: bool,
    },
    Seated(Name),
    /// To a leaver's partner.
    RatingSpared,
    /// `last_chance` is whether once more forfeits the match.
    TimedOut {
        last_chance: bool,
    },
    StoodIn,
    ClaimRefused,
    UnseatedByRules,
    UnseatedByHost,
    /// In seconds.
    Clock(Option<u16>),
    BackAtTable,
}

impl std::fmt::Display for Happening {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let seat = |&bot: &bool| if bot { " A bot has the seat." } else { "" };
        f.write_str(&match self {
            Happening::Left { name, bot } => format!("{} has left.{}", name.as_str(), seat(bot)),
            Happening::Removed { name, bot } => {
                format!("The host has removed {}.{}", name.as_str(), seat(bot))
            }
            Happening::Seated(name) => format!("{} takes a bot’s seat.", name.as_str()),
            Happening::RatingSpared => {
                "Your partner left. If you play on, this match cannot lower your rating.".into()
            }
            Happening::TimedOut { last_chance: false } => {
                "Time ran out, so a bot played for you.".into()
            }
            Happening::TimedOut { last_chance: true } => {
                "Time ran out again. Once more, and you forfeit the match.".into()
            }
            Happening::StoodIn => "A bot played for you while you were away.".into(),
            Happening::ClaimRefused => "You were not given that seat.".into(),
            Happening::UnseatedByRules => {
                "The new rules have fewer seats, and yours is gone.".into()
            }
            Happening::UnseatedByHost => "The host has given up your seat.".into(),
            Happening::Clock(Some(seconds)) => {
                format!("The host has set the clock: {seconds} seconds a turn.")
            }
            Happening::Clock(None) => "The host has turned the clock off.".into(),
            Happening::BackAtTable => "You still have a seat at this match.".into(),
        })
    }
}
