//! Whole matches in a [storm](crate::storm).

use std::collections::BTreeSet;

use spades_room::*;
use spades_rules::{Action, Game, Preset, Rules, View};
use spades_table::Pace;

use crate::storm::Storm;
use crate::world::*;

fn short(preset: Preset) -> Rules {
    rules(|options| {
        *options = preset.options();
        options.hand_limit = Some(2);
    })
}

/// Whether a view is what its seat would have seen at some point of the match as it was played.
fn is_true_to(game: &Game, view: &View) -> bool {
    let hand = usize::from(view.standing.hands) - usize::from(view.turn.is_none());
    let last = game.actions(hand).len();
    let actions =
        |played: usize| last - (game.rewound(hand, last).unwrap().view(None).plays.len() - played);
    if !view.plays.is_empty() {
        return game.rewound(hand, actions(view.plays.len())).unwrap().view(view.seat) == *view;
    }
    // A record does not say when each seat looked, nor keep a deal that was thrown in.
    let end = game.rewound(hand, last).unwrap().view(None);
    let mut bids = view.auction.bids().iter().zip(end.auction.bids());
    view.misdeals != end.misdeals || bids.all(|(seen, made)| seen.is_none() || seen == made)
}

#[test]
fn nothing_acknowledged_is_lost_or_done_twice_in_a_storm() {
    for (seed, &preset) in (0..28).zip(Preset::ALL.iter().cycle()) {
        let rules = short(preset);
        let people = 1 + seed as usize % rules.players();
        let mut world =
            World::lobby(Settings { pace: Pace::Fast, ..settings(rules) }, people, seed);
        world.join("Watcher");
        let mut storm = Storm::new(world, seed, 100);
        let is_over = |page: &Page| {
            page.client.play().is_some_and(|play| play.snapshot.view.outcome.is_some())
        };
        let ended = (0..100_000).any(|_| {
            storm.step();
            storm.world.pages.iter().all(is_over)
        });
        assert!(ended, "seed {seed} is stuck");

        storm.calm();
        let Storm { mut world, sent, taps, .. } = storm;
        world.wait(1000);
        world.connect_all();
        let game = world.record(0).unwrap().replay().unwrap();
        assert_eq!(sent.iter().find(|view| !is_true_to(&game, view)), None, "seed {seed}");
        for page in 0..people {
            assert_eq!(world.play(page).snapshot.sheet, game.sheet(), "seed {seed}");
            assert_eq!(world.pages[page].client.record(), world.record(0).as_ref(), "seed {seed}");
            let is_card = |action: &Action| matches!(action, Action::Play(_));
            let tapped =
                taps.iter().filter(|(key, _)| key.0 == seat(page)).map(|(_, &action)| action);
            let played = (0..game.hand_count()).flat_map(|hand| game.actions(hand));
            let played = played.filter(|made| made.0 == seat(page)).map(|made| made.1);
            assert!(tapped.filter(is_card).eq(played.filter(is_card)), "seed {seed}");
        }
    }
}

/// The players of each stored match of Quick play that is not over.
fn seated(world: &World) -> Vec<i64> {
    let states = world.store.rooms.values().map(|room| serde_json::from_str(&room.state).unwrap());
    let live = states.filter(|state: &serde_json::Value| state["room"]["finished"].is_null());
    let people = live.flat_map(|state| state["room"]["people"].as_array().unwrap().clone());
    people.map(|person| person["player"].as_i64().unwrap()).collect()
}

/// Ten players, two of them on a second device and two of them partners, queue again and again.
#[test]
fn across_kills_nobody_is_seated_twice_and_each_result_moves_ratings_once() {
    let (mut rated, mut left, mut joined) = (0, 0, 0);
    for (seed, game) in (0..3).zip(QuickGame::ALL) {
        let search = |page: usize, round: u32| {
            let party = (game.has_partners() && page % 10 >= 8).then_some(token(99));
            let rated = party.is_some() || !(page as u32 + round).is_multiple_of(4);
            Door::Quick(Search { mode: Mode { game, rated }, party, ..Search::default() })
        };
        let mut world = World::new(Limits::default(), seed);
        (0..12).for_each(|page| _ = world.enter_as(page % 10, search(page, 0)));
        let mut storm = Storm::new(world, seed, 400);
        // What each player was shown of each match: its end, and what that did to their rating.
        let mut shown = BTreeSet::new();
        for step in 0..15_000 {
            storm.step();
            if step % 5 == 0 {
                let seated = seated(&storm.world);
                assert_eq!(BTreeSet::from_iter(&seated).len(), seated.len(), "seed {seed}");
            }
            for page in 0..12 {
                let (leaves, is_ready) =
                    (storm.one_in(6000), storm.one_in(if page < 10 { 20 } else { 500 }));
                let client = &mut storm.world.pages[page].client;
                let over = client.play().filter(|play| play.snapshot.view.outcome.is_some());
                let me = client.lobby().and_then(Lobby::me).filter(|me| me.seat.is_some());
                if let Some((play, me)) = over.zip(me) {
                    shown.insert((
                        play.snapshot.match_id.clone(),
                        me.player,
                        me.rating.map(|it| it.1),
                    ));
                }
                if is_ready && (over.is_some() || matches!(client.status(), Status::Dismissed(_))) {
                    storm.cut(page);
                    storm.world.pages[page].client =
                        crate::world::client(page, None, search(page, step));
                } else if leaves {
                    client.ask(Request::Leave);
                } else if is_ready && client.waiting().is_some() {
                    client.ask(Request::TakeBots);
                }
            }
        }

        storm.calm();
        let Memory { results, players, .. } = &storm.world.store;
        assert_eq!(
            BTreeSet::from_iter(results.iter().map(|it| &it.id)).len(),
            results.len(),
            "seed {seed}"
        );
        for (id, player, moved) in shown {
            let result =
                results.iter().find(|result| result.id == id).expect("a shown end is stored");
            let part = result.parts.iter().find(|part| Some(part.player) == player).unwrap();
            let points = part.change.as_ref().map_or(0.0, |change| change.all.points);
            assert!((points - f64::from(moved.unwrap_or(0))).abs() <= 1.0, "seed {seed}");
        }
        for result in results {
            assert_eq!(
                BTreeSet::from_iter(result.parts.iter().map(|it| it.player)).len(),
                result.parts.len()
            );
        }
        let parts = || results.iter().flat_map(|result| &result.parts);
        assert!(
            players.keys().all(|&id| parts().any(|part| part.player == id)),
            "seed {seed}: someone never played"
        );
        rated += parts()
            .filter(|part| part.change.as_ref().is_some_and(|it| it.people.is_some()))
            .count();
        left += parts().filter(|part| part.fate == Fate::Left).count();
        joined += parts().filter(|part| part.hands.start > 0).count();
    }
    assert!(rated >= 20 && left > 0 && joined > 0, "{rated} rated, {left} left, {joined} joined");
}

#[test]
fn a_restart_at_every_step_changes_nothing() {
    for (seed, &preset) in (0..).zip(Preset::ALL) {
        let rules = short(preset);
        let settings = Settings { pace: Pace::Fast, ..settings(rules) };
        let [mut steady, mut shaken] = [(); 2].map(|()| World::lobby(settings, 2, seed));
        steady.start();
        shaken.start();
        while steady.view(0).outcome.is_none() {
            // One step is a person's tap, or a bot's action.
            for world in [&mut steady, &mut shaken] {
                let shown = world.pages[0].client.shown();
                while world.pages[0].client.shown() == shown && !world.step() {
                    world.wait(100);
                }
            }
            shaken.restart();
            shaken.connect_all();
            assert_eq!(
                [shaken.play(0), shaken.play(1)],
                [steady.play(0), steady.play(1)],
                "{preset:?}"
            );
        }
        assert_eq!(shaken.record(0).unwrap(), steady.record(0).unwrap());
    }
}
