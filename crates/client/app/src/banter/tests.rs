use std::collections::BTreeSet;

use spades_rules::{Action, Bid, Preset, Rng, Seat};
use spades_table::{Entropy, FaceDown, Input, Level, Player, Table};

use super::occasion::{Occasion, Public};
use super::*;

/// Plays a match at random, and shows every seat's scene, and last a spectator's, after each trick.
/// Only the scenes are told that seats are bots', so that the table waits for no thought.
fn after_each_trick(seed: u64, mut each: impl FnMut(Vec<Scene>)) {
    let preset =
        [Preset::Standard, Preset::Suicide, Preset::Solo, Preset::KitchenTable][seed as usize % 4];
    let (rules, mut rng) = (preset.rules(), Rng::new(seed));
    let people = vec![Player { name: String::new(), bot: None }; rules.players()];
    let entropy = Entropy { key: [seed as u8; 32], id: seed, seed };
    let mut table = Table::new(rules, &people, [FaceDown::Never; _], None, &entropy);
    while table.game().outcome().is_none() && table.game().sheet().len() < 6 {
        let Some(seat) = table.game().turn() else {
            let hand = table.game().sheet().len();
            rules.seats().for_each(|seat| {
                _ = table.handle(0, Input::Ready { seat, hand, face_down: FaceDown::Never })
            });
            continue;
        };
        let shown = table.snapshot(Some(seat));
        let legal = &shown.view.legal;
        let action = match legal[0] {
            Action::Bid(_) => legal[rng.below(legal.len().min(5) as u32) as usize],
            // A Nil bidder ducks, so that some Nils are made.
            lowest if shown.view.auction.bid(seat) == Some(Bid::Nil) => lowest,
            _ => legal[rng.below(legal.len() as u32) as usize],
        };
        table.handle(0, Input::Act { seat, decision: shown.decision, action });
        if matches!(action, Action::Play(_)) && table.game().view(None).tricks.trick().is_empty() {
            let scene = |seat: Option<Seat>| {
                let mut snapshot = table.snapshot(seat);
                snapshot.players = Player::solo_table(&rules, Level::Normal, Level::Normal);
                Scene(snapshot)
            };
            each(rules.seats().map(Some).chain([None]).map(scene).collect());
        }
    }
}

#[test]
fn a_remark_is_what_a_spectator_would_foretell_and_is_never_repeated() {
    let mut occasions = BTreeSet::new();
    for seed in 0..40 {
        let (mut banters, mut said) =
            (Vec::from_iter((0..5).map(|_| Banter::default())), Vec::new());
        after_each_trick(seed, |scenes| {
            let remarks =
                Vec::from_iter(scenes.iter().zip(&mut banters).map(|(scene, it)| it.remark(scene)));
            assert_eq!(scenes[4].view.hand, None);
            assert!(remarks.iter().all(|remark| *remark == remarks[4]), "{remarks:?}");
            if let Some((seat, line)) = remarks[4] {
                assert!(seat != Seat::new(0), "a person is never spoken for");
                assert!(!said.contains(&line));
                said.push(line);
                occasions.extend(Public::of(&scenes[4]).occasion().map(|it| it.1));
            }
        });
        assert!(said.len() <= 2 * 6);
    }
    assert!(occasions.len() >= 7, "{occasions:?}");
}

#[test]
fn no_line_names_a_card_a_suit_or_a_number() {
    use Occasion::*;
    let banned = "ace king queen jack joker deuce spade heart diamond club trump void lead hold";
    let all = [
        Covered,
        Covering,
        LostOwnNil,
        AnotherLostNil,
        MadeOwnNil,
        AnotherMadeNil,
        OwnSet,
        OthersSet,
        OwnBoston,
        OthersBoston,
    ];
    for line in all.into_iter().flat_map(Occasion::lines) {
        let words = line.to_lowercase();
        let mut words = words.split(|letter: char| !letter.is_alphanumeric());
        let tells = |word: &str| {
            word.parse::<u8>().is_ok() || banned.split(' ').any(|it| word.starts_with(it))
        };
        assert!(!words.any(tells), "{line}");
    }
}
