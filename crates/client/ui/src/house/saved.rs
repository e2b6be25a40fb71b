//! The rules that outlast a match.

use spades_house::{House, title};
use spades_rules::Rules;
use spades_storage::keys::HOUSES;

use crate::notice::warn;

/// The rules to offer first: those last played, on screen or on the score pad.
pub fn last_rules() -> Rules {
    HOUSES.load().unwrap_or_default().last
}

/// Makes these rules the default.
pub fn remember_rules(rules: &Rules) {
    HOUSES.update(|stored| stored.last = *rules);
}

pub(super) fn houses() -> Vec<House> {
    HOUSES.load().unwrap_or_default().all()
}

/// These rules under the name that they were saved by, or none.
pub fn saved_house(rules: &Rules) -> House {
    houses()
        .into_iter()
        .find(|house| house.rules() == *rules)
        .unwrap_or_else(|| House::new("", *rules))
}

/// That name, or else what the rules are generally called.
pub fn house_title(rules: &Rules) -> String {
    match saved_house(rules).name() {
        "" => title(rules),
        name => name.into(),
    }
}

/// The house in a link's fragment, if it is a link to rules. The player is told of a bad one.
pub fn linked_house(fragment: &str) -> Option<House> {
    let house = House::from_link(Some(fragment).filter(|link| House::is_link(link))?);
    house.map_err(|why| warn(format!("The rules in that link could not be opened: {why}."))).ok()
}
