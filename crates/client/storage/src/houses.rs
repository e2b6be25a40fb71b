//! The rules that outlast a match: the last played, and the named houses.

use serde::{Deserialize, Serialize};
use spades_house::House;
use spades_rules::Rules;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Houses {
    /// Played on screen or on the score pad.
    pub last: Rules,
    houses: Vec<Named>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Named {
    name: String,
    rules: Rules,
}

impl Houses {
    pub fn all(&self) -> Vec<House> {
        self.houses.iter().map(|house| House::new(&house.name, house.rules)).collect()
    }

    /// Replaces any house of the same name.
    pub fn put(&mut self, house: &House) {
        self.remove(house.name());
        self.houses.insert(0, Named { name: house.name().into(), rules: house.rules() });
    }

    pub fn remove(&mut self, name: &str) {
        self.houses.retain(|each| each.name != name);
    }

    /// Other rules under a name that is taken get a number after it.
    pub(crate) fn merge(mut self, other: Houses) -> Houses {
        for Named { name, rules } in other.houses {
            let stem: String = name.chars().take(House::MAX_NAME - 4).collect();
            let numbered = (2..).map(|number| format!("{} {number}", stem.trim_end()));
            for name in [name].into_iter().chain(numbered) {
                match self.houses.iter().find(|each| each.name == name) {
                    Some(taken) if taken.rules != rules => continue,
                    Some(_) => {}
                    None => self.houses.push(Named { name, rules }),
                }
                break;
            }
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use spades_rules::Preset;

    use super::*;

    #[test]
    fn two_houses_of_one_name_are_both_kept_once() {
        let [mut here, mut there] = [Houses::default(), Houses::default()];
        here.put(&House::new("Nana’s", Preset::Short.rules()));
        there.put(&House::new("Nana’s", Preset::Jokers.rules()));
        let merged = here.merge(there.clone());
        assert_eq!(
            merged.all().iter().map(House::name).collect::<Vec<_>>(),
            ["Nana’s", "Nana’s 2"]
        );
        assert_eq!(merged.clone().merge(there), merged);
    }
}
