//! The rule-based levels are as strong as they claim, on seeded deals.

use spades_arena::{Arena, Entrant};
use spades_bots::{Bot, Level};
use spades_rules::{Phase, Preset, Rules, View};

#[test]
fn under_every_preset_normal_beats_its_own_bids_with_random_cards() {
    let careless = Entrant::new("random cards", || {
        |view: &View, seed| {
            let level = if view.phase == Phase::Playing { Level::Random } else { Level::Normal };
            Bot::new(level).act(view, seed)
        }
    });
    for preset in Preset::ALL {
        let report =
            Arena::new(preset.rules()).matches(60).run(&Level::Normal.into(), &careless).unwrap();
        assert!(report.ci95()[0] > report.even() + 0.1, "{preset:?}: {:?}", report.ci95());
    }
}

#[test]
fn each_rule_based_level_wins_65_percent_against_the_one_below() {
    for (upper, lower) in [(Level::Normal, Level::Easy), (Level::Easy, Level::Random)] {
        let report =
            Arena::new(Rules::default()).matches(300).run(&upper.into(), &lower.into()).unwrap();
        assert!(report.ci95()[0] > 0.65, "{upper} against {lower}: {:?}", report.ci95());
    }
}
