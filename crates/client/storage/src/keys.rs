//! Every key of local storage.

use serde::{Serialize, de::DeserializeOwned};

use crate::counts::{Counts, FirstStats};
use crate::days::Days;
use crate::error::Unreadable;
use crate::game::{Finished, FirstUnfiled, Game, Opened, SavedGame, Tab};
use crate::houses::Houses;
use crate::learning::{Course, Solving};
use crate::pads::{Pads, Shares};
use crate::preferences::{Credentials, Reminder, Settings, Setup};
use crate::slot::Slot;

/// `head.js` reads this key too.
pub const SETTINGS: Slot<Settings> = Slot::new("spades.settings", 1, "settings");
pub const SETUP: Slot<Setup> = Slot::new("spades.setup", 1, "choice of rules");
pub const HOUSES: Slot<Houses> = Slot::new("spades.houses", 1, "house rules");
pub const PADS: Slot<Pads> = Slot::new("spades.pads", 1, "score pads");
pub const SHARES: Slot<Shares> = Slot::new("spades.shares", 1, "list of shared pads");
pub const DAYS: Slot<Days> = Slot::new("spades.daily", 1, "daily results");
pub const PUZZLES: Slot<Solving> = Slot::new("spades.puzzles", 1, "puzzle rating");
pub const COURSE: Slot<Course> = Slot::new("spades.course", 1, "place in the course");
pub const CREDENTIALS: Slot<Credentials> =
    Slot::new("spades.friends", 1, "place at friends' tables");
pub const OPENED: Slot<Opened> = Slot::new("spades.loan", 1, "match for review");
pub const REMINDER: Slot<Reminder> = Slot::new("spades.reminder", 1, "reminder to export");
pub(crate) const COUNTS: Slot<Counts> = Slot::new("spades.counts", 1, "statistics");
pub(crate) const FINISHED: Slot<Finished> = Slot::new("spades.finished", 1, "recent matches");

// Only the first release wrote these. Reading the history moves them into the two above.
pub(crate) const FIRST_STATS: Slot<FirstStats> = Slot::new("spades.stats", 1, "statistics");
pub(crate) const FIRST_UNFILED: Slot<FirstUnfiled> =
    Slot::new("spades.unfiled", 1, "recent matches");

pub fn saved(game: Game) -> Slot<SavedGame> {
    match game {
        Game::Match => Slot::new("spades.match", 1, "match"),
        Game::Daily => Slot::new("spades.side.daily", 1, "daily deal"),
        Game::Again => Slot::new("spades.side.again", 1, "practice hand"),
        Game::Lesson => Slot::new("spades.side.lesson", 1, "first hand"),
    }
}

/// The tab that may write a game.
pub fn holder(game: Game) -> Slot<Tab> {
    let keys = ["spades.tab", "spades.tab.daily", "spades.tab.again", "spades.tab.lesson"];
    Slot::new(keys[game as usize], 1, "tab marker")
}

/// A key that the progress file carries.
pub(crate) struct Exported {
    pub(crate) key: &'static str,
    pub(crate) text: Option<String>,
    /// From a file's text to what is stored once it is imported.
    pub(crate) merged: Box<Merge>,
}

type Merge = dyn Fn(&str) -> Result<String, Unreadable>;

/// With `replace`, the file's settings win. The other keys are true of one device alone, or have
/// a field of their own in the file.
pub(crate) fn exported(replace: bool) -> [Exported; 10] {
    fn item<T: Serialize + DeserializeOwned + 'static>(
        slot: Slot<T>,
        merge: impl Fn(T, T) -> T + 'static,
    ) -> Exported {
        let (key, text) = (slot.key(), slot.text());
        let merged = move |text: &str| slot.merged(slot.decode(text)?, &merge);
        Exported { key, text, merged: Box::new(merged) }
    }
    [
        item(SETTINGS, move |here, there| if replace { there } else { here }),
        item(SETUP, move |here, there| if replace { there } else { here }),
        item(saved(Game::Match), move |here, there| here.merge(there, replace)),
        item(saved(Game::Daily), |here, there| {
            // A daily deal's id holds its date.
            let is_later = there.entry().map(|it| it.id) > here.entry().map(|it| it.id);
            here.merge(there, is_later)
        }),
        item(saved(Game::Again), |here, _| here),
        item(HOUSES, Houses::merge),
        item(PADS, Pads::merge),
        item(PUZZLES, Solving::merge),
        item(COURSE, Course::merge),
        item(COUNTS, Counts::merge),
    ]
}

#[cfg(test)]
mod tests {
    use spades_room::{Name, Token};
    use spades_rules::Preset;
    use spades_table::{FaceDown, Pace};

    use super::*;
    use crate::{HandOrder, Theme};

    #[test]
    fn stored_settings_still_open() {
        let expected = Settings {
            pace: Pace::Fast,
            theme: Theme::Dark,
            four_colour: true,
            hand_order: HandOrder::LowFirst,
            spades_right: true,
            two_taps: true,
            face_down: FaceDown::Never,
            muted: true,
            books: true,
            ..Settings::default()
        };
        assert_eq!(SETTINGS.decode(include_str!("../fixtures/settings-1.json")), Ok(expected));
        assert_eq!(SETTINGS.decode(&SETTINGS.encode(&expected)), Ok(expected));
    }

    #[test]
    fn stored_houses_and_passes_still_open() {
        let houses = HOUSES.decode(include_str!("../fixtures/houses-1.json")).unwrap();
        assert_eq!(houses.last, Preset::Short.rules());
        assert_eq!(
            houses.all(),
            [spades_house::House::new("Nana’s", Preset::KitchenTable.rules())]
        );
        let credentials = CREDENTIALS.decode(include_str!("../fixtures/friends-1.json")).unwrap();
        assert_eq!(
            (credentials.secret, credentials.name),
            (Token::new([1; 16]), Name::new("Ann").ok())
        );
    }

    #[test]
    fn newer_or_broken_data_is_refused() {
        assert_eq!(SETTINGS.decode(r#"{"version":2}"#), Err(Unreadable::Newer));
        for text in ["{}", "[", r#"{"version":1,"pace":7}"#] {
            assert_eq!(SETTINGS.decode(text), Err(Unreadable::Damaged), "{text}");
        }
    }
}
