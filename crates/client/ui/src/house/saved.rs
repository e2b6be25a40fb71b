//! The rules that outlast a match: the last played, the named houses, and those in a link.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use spades_house::House;
use spades_rules::Rules;
use wasm_bindgen::JsValue;

use crate::{Slot, warn};

const STORED: Slot<Stored> = Slot::new("spades.houses", 1, "house rules");

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Stored {
    last: Rules,
    houses: Vec<Named>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Named {
    name: String,
    rules: Rules,
}

/// Reads afresh before writing, so that another tab's houses are kept.
fn update(change: &dyn Fn(&mut Stored)) {
    let mut stored = STORED.load().unwrap_or_default();
    change(&mut stored);
    STORED.save(&stored);
}

/// The rules to offer first: those last played, on screen or on the score pad.
pub fn last_rules() -> Rules {
    STORED.load().unwrap_or_default().last
}

/// Makes these rules the default.
pub fn remember_rules(rules: &Rules) {
    update(&|stored| stored.last = *rules);
}

pub(super) fn houses() -> Vec<House> {
    let stored = STORED.load().unwrap_or_default();
    stored.houses.iter().map(|house| House::new(&house.name, house.rules)).collect()
}

/// Replaces any house of the same name.
pub(super) fn save(house: &House) {
    update(&|stored| {
        stored.houses.retain(|each| each.name != house.name());
        stored.houses.insert(0, Named { name: house.name().into(), rules: house.rules() });
    });
}

pub(super) fn delete(name: &str) {
    update(&|stored| stored.houses.retain(|each| each.name != name));
}

/// The address of the table, offering this house's rules.
pub(super) fn address(house: &House) -> String {
    let location = window().location();
    let path = location.pathname().unwrap_or_default();
    let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
    format!("{}{folder}/#{}", location.origin().unwrap_or_default(), house.to_link())
}

/// Takes the house, if any, out of the page's address. The player is told of a bad link.
pub fn linked_house() -> Option<House> {
    let location = window().location();
    let fragment = location.hash().ok().filter(|fragment| House::is_link(fragment))?;
    let rest = location.pathname().ok()? + &location.search().ok()?;
    _ = window().history().ok()?.replace_state_with_url(&JsValue::NULL, "", Some(&rest));
    House::from_link(&fragment)
        .map_err(|why| warn(format!("The rules in that link could not be opened: {why}.")))
        .ok()
}

#[cfg(test)]
mod tests {
    use spades_rules::Preset;

    use super::*;

    #[test]
    fn stored_houses_still_open() {
        let house = Named { name: "Nana’s".into(), rules: Preset::KitchenTable.rules() };
        let expected = Stored { last: Preset::Short.rules(), houses: vec![house] };
        assert_eq!(STORED.decode(include_str!("../../fixtures/houses-1.json")).unwrap(), expected);
        assert_eq!(STORED.decode(&STORED.encode(&expected)).unwrap(), expected);
    }
}
