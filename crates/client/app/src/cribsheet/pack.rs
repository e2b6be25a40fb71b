//! How to make up a real pack and deal it.

use spades_rules::{Face, Rules};

fn has_jokers(rules: &Rules) -> bool {
    rules.card(Face::BIG_JOKER).is_some()
}

/// What to take out of a new pack, its two jokers included.
pub(super) fn to_remove(rules: &Rules) -> Vec<Face> {
    let jokers = [Face::BIG_JOKER, Face::LITTLE_JOKER].into_iter().filter(|_| !has_jokers(rules));
    jokers.chain(rules.taken_out()).collect()
}

pub(super) fn preparing(rules: &Rules) -> String {
    let low: Vec<String> = rules.taken_out().into_iter().map(Face::short_name).collect();
    let low = low.join(" ");
    let size = rules.pack().len();
    match (has_jokers(rules), low.is_empty()) {
        (false, true) => format!("Take out the jokers, leaving {size} cards."),
        (false, false) => format!("Take out the jokers and {low}, leaving {size} cards."),
        (true, true) => {
            format!("Use all {size} cards. Mark one joker “big” and the other “little”.")
        }
        (true, false) => {
            format!(
                "Take out {low}, leaving {size} cards. Mark one joker “big” and the other “little”."
            )
        }
    }
}

pub(super) fn dealing(rules: &Rules) -> String {
    let (players, each) = (rules.players(), usize::from(rules.hand_size()));
    if players == 2 {
        return format!(
            "Don’t deal. Draw in turn from the face-down pack, the non-dealer first, until you each hold {each}. Show nobody what you discard."
        );
    }
    let deal = format!("Deal {each} each, clockwise. The deal moves left after every hand.");
    if players < 6 {
        return deal;
    }
    let whole = usize::from(rules.pack().len()) + rules.taken_out().len();
    let one_more = match each + 1 {
        10 => String::new(),
        more => format!(", and even {more} each would take {}", players * more),
    };
    format!("{deal} Why not 10? That would take 60 cards{one_more}. The pack has {whole}.")
}

#[cfg(test)]
mod tests {
    use spades_house::House;
    use spades_rules::Preset;

    use super::*;

    #[test]
    fn six_players_are_told_why_they_get_eight() {
        let rules = Preset::SixPlayer.rules();
        assert_eq!(preparing(&rules), "Take out the jokers and 2♣ 2♥ 2♦ 2♠, leaving 48 cards.");
        assert!(dealing(&rules).starts_with("Deal 8 each"));
        let why = "That would take 60 cards, and even 9 each would take 54. The pack has 52.";
        assert!(dealing(&rules).ends_with(why));
    }

    #[test]
    fn six_players_with_jokers_get_nine() {
        let rules = House::from_link("rules=1&preset=six-player&deck=jjdd").unwrap().rules();
        assert!(preparing(&rules).starts_with("Use all 54 cards."));
        assert!(dealing(&rules).starts_with("Deal 9 each"));
        assert!(dealing(&rules).ends_with("That would take 60 cards. The pack has 54."));
    }

    #[test]
    fn what_is_removed_leaves_the_pack_in_play() {
        for preset in Preset::ALL {
            let rules = preset.rules();
            let removed = to_remove(&rules);
            assert_eq!(54 - removed.len(), usize::from(rules.pack().len()));
            assert!(removed.iter().all(|&face| rules.card(face).is_none()));
        }
    }
}
