//! The rules that outlast a match.

use spades_house::House;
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

/// The house in a link's fragment, if it is a link to rules. The player is told of a bad one.
pub fn linked_house(fragment: &str) -> Option<House> {
    let house = House::from_link(Some(fragment).filter(|link| House::is_link(link))?);
    house.map_err(|why| warn(format!("The rules in that link could not be opened: {why}."))).ok()
}
