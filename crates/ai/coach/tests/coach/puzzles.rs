use std::collections::BTreeSet;

use spades_coach::{Coach, Puzzle, Theme, puzzles};
use spades_rules::{Action, Deck, Seat};

#[test]
fn there_are_a_thousand_puzzles_and_thirty_of_each_theme_in_300_kb() {
    let all = puzzles();
    assert!(all.len() >= 1000 && Puzzle::FILE.len() <= 300_000);
    assert_eq!(BTreeSet::from_iter(all.iter().map(|puzzle| puzzle.id())).len(), all.len());
    for theme in Theme::all() {
        let count = all.iter().filter(|puzzle| puzzle.themes.contains(&theme)).count();
        assert!(count >= 30, "{theme:?}: {count}");
    }
}

#[test]
fn every_puzzle_stops_at_a_choice_with_a_right_and_a_wrong_answer() {
    let mut bids = 0;
    for puzzle in puzzles() {
        let view = puzzle.record().replay().unwrap().view(Seat::new(0));
        let accept = puzzle.accept(&view.rules);
        assert!((1..view.legal.len()).contains(&accept.len()), "{}", puzzle.id());
        assert!(accept.iter().all(|action| view.legal.contains(action)), "{}", puzzle.id());
        assert_eq!(
            view.rules.options().deck != Deck::Standard,
            puzzle.themes.contains(&Theme::Jokers)
        );
        bids += usize::from(matches!(accept[0], Action::Bid(_)));
    }
    assert!(bids >= 100);
}

/// When this fails, the search or the network has changed: mine the puzzles again.
#[test]
fn the_coach_accepts_a_sample_of_puzzles_answers_and_nothing_else() {
    for puzzle in puzzles().iter().step_by(10) {
        let view = puzzle.record().replay().unwrap().view(Seat::new(0));
        let (advice, accept) =
            (Coach::default().hint(&view, 0).unwrap(), puzzle.accept(&view.rules));
        for choice in &advice.choices {
            assert_eq!(advice.accepts(choice), accept.contains(&choice.action), "{}", puzzle.id());
        }
    }
}
