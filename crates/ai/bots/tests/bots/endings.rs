//! Positions in which some cards do clearly better than the rest, however the unseen cards lie.

use serde_json::Value;
use spades_bots::{Bot, Level};
use spades_rules::{Action, Record};

#[test]
fn hard_and_expert_find_a_right_card_in_every_position() {
    let mut positions = 0;
    for line in include_str!("../cases/positions.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let game = Record::read(case["record"].to_string().as_bytes()).unwrap().replay().unwrap();
        let view = game.view(game.turn());
        for (level, seed) in [Level::Hard, Level::Expert]
            .into_iter()
            .flat_map(|level| (0..3).map(move |seed| (level, seed)))
        {
            let Some(Action::Play(card)) = Bot::new(level).act(&view, seed) else {
                panic!("no card")
            };
            let card = Value::from(view.rules.face(card).to_string());
            assert!(
                case["accept"].as_array().unwrap().contains(&card),
                "{level} played {card} in {}",
                case["name"]
            );
        }
        positions += 1;
    }
    assert_eq!(positions, 30);
}
