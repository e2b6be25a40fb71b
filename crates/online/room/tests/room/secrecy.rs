//! Swap two unplayed cards between West and East, and every byte that South or a spectator
//! receives is the same.

use proptest::prelude::*;
use serde_json::Value;
use spades_room::{Door, Limits, Mode, Notice, PlayerId, QuickGame, Request, Search};
use spades_rules::{Action, Card, Deck, Face, FirstLead, Misdeal, Preset, Rng, Rules, Suit};

use crate::world::*;

fn any_rules() -> impl Strategy<Value = Rules> {
    use proptest::sample::select;
    let choices = (select(Deck::ALL), select(FirstLead::ALL), select(Misdeal::ALL));
    (select(Preset::ALL), proptest::option::of(choices), 0..3u8).prop_map(
        |(preset, choices, pass)| {
            let mut options = preset.options();
            (options.hand_limit, options.floor) = (Some(2), None);
            let plain = Rules::new(options).unwrap();
            if let Some(choices) = choices {
                (options.deck, options.first_lead, options.misdeal) = choices;
                options.nil_pass = pass;
            }
            Rules::new(options).unwrap_or(plain)
        },
    )
}

/// A person in every seat and then a spectator, at the start of hand `hand`.
fn dealt(rules: Rules, seed: u64, hand: u16) -> World {
    let mut world = World::lobby(settings(rules), rules.players(), seed);
    world.start();
    world.join("Watcher");
    world.play_until(|world| {
        let view = world.view(0);
        view.outcome.is_some() || view.standing.hands == hand && view.turn.is_some()
    });
    world
}

fn stored_hand(world: &mut World) -> &mut String {
    world.store.rooms.values_mut().next().unwrap().hands.last_mut().unwrap()
}

fn swap(line: &mut String, names: &[String; 2]) {
    *line = line.replace(&names[0], "??").replace(&names[1], &names[0]).replace("??", &names[1]);
}

/// The cards dealt to a seat, or those that it alone will see in the draw.
fn cards_of(world: &mut World, seat: usize) -> Vec<String> {
    let hand: Value = serde_json::from_str(stored_hand(world)).unwrap();
    let words =
        |text: &Value| text.as_str().unwrap().split(' ').map(String::from).collect::<Vec<_>>();
    if hand["stock"].is_null() {
        return words(&hand["deal"][seat]);
    }
    let dealer_draws_second = usize::from(hand["dealer"] == seat);
    words(&hand["stock"])
        .chunks(2)
        .skip(dealer_draws_second)
        .step_by(2)
        .flatten()
        .cloned()
        .collect()
}

/// What South and the spectator receive in two worlds that differ by a swap between two seats.
fn received(rules: Rules, seed: u64, hand: u16, seats: [usize; 2]) -> Option<[Vec<String>; 2]> {
    let mut rng = Rng::new(seed);
    let mut pick = move |count: usize| rng.below(count as u32) as usize;
    let mut worlds = [(); 2].map(|()| dealt(rules, seed, hand));
    worlds[0].view(0).turn?;
    let card = |name: &String| rules.card(name.parse::<Face>().unwrap()).unwrap();
    let names = seats.map(|seat| {
        let mut held = cards_of(&mut worlds[0], seat);
        // Where the lowest club leads, who holds it is rightly no secret.
        held.retain(|name| {
            rules.options().first_lead == FirstLead::Left || card(name).suit() != Suit::Clubs
        });
        held.swap_remove(pick(held.len()))
    });
    let swapped: [Card; 2] = [card(&names[0]), card(&names[1])];
    swap(stored_hand(&mut worlds[1]), &names);
    for world in &mut worlds {
        world.restart();
        world.connect_all();
    }

    let watcher = rules.players();
    while let Some(turn) = worlds[0].view(0).turn {
        let prier = [0, watcher][pick(2)];
        let any_card = rules.pack().into_iter().nth(pick(rules.pack().len().into())).unwrap();
        let probe =
            [Action::Play, Action::Pass][pick(2)]([swapped[0], swapped[1], any_card][pick(3)]);
        let mischief = pick(8);
        for world in &mut worlds {
            world.wait(1000);
            match mischief {
                0 => world.connect(prier),
                1 => _ = world.ask(prier, Request::Ping { shown: 0 }),
                2..6 if !world.view(prier).legal.contains(&probe) => _ = world.act(prier, probe),
                _ => {}
            }
        }
        // Go on for as long as something can be done in both worlds that shows neither card.
        let mut shared = worlds[0].view(turn.index()).legal.clone();
        shared.retain(|action| {
            worlds[1].view(turn.index()).legal.contains(action)
                && !matches!(action, Action::Play(card) | Action::Pass(card) if swapped.contains(card))
        });
        if shared.is_empty() {
            break;
        }
        let action = shared[pick(shared.len())];
        worlds.iter_mut().for_each(|world| assert_eq!(world.act(turn.index(), action), None));
        // After a misdeal the worlds are alike, and two players' discards come out with the last card.
        let view = worlds[0].view(0);
        if action == Action::Misdeal
            || view.plays.len() + 1 == rules.players() * usize::from(rules.hand_size())
        {
            break;
        }
    }
    let bytes = |world: &World, page: usize| {
        world.pages[page].received.iter().map(Notice::write).collect::<Vec<_>>()
    };
    Some(worlds.map(|world| [bytes(&world, 0), bytes(&world, watcher)].concat()))
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn a_swap_between_west_and_east_changes_no_byte(rules in any_rules(), seed in 0..1u64 << 40, hand in 0..2u16) {
        if let Some([one, other]) = received(rules, seed, hand, [1, rules.players() - 1]) {
            prop_assert_eq!(one.len(), other.len());
            prop_assert_eq!(one.iter().zip(&other).find(|(one, other)| one != other), None);
        }
    }
}

/// All that South's player can get out of a public match: on their socket, from a second device,
/// the lobby, their list of tables, a report, and by leaving. A casual one has an arrival too.
fn public(mode: Mode, seed: u64, seats: [usize; 2]) -> [Vec<String>; 2] {
    let door = Door::Quick(Search { mode, ..Search::default() });
    [false, true].map(|swapped| {
        let mut world = World::new(Limits::default(), seed);
        (0..4).for_each(|player| _ = world.enter_as(player, door));
        world.wait(500);
        world.play_on(|world| world.view(0).standing.hands == 1 && world.view(0).turn.is_some());
        let names = seats.map(|seat| cards_of(&mut world, seat).swap_remove(seed as usize % 13));
        if swapped {
            swap(stored_hand(&mut world), &names);
        }
        world.restart();
        world.connect_all();
        let south = (0..4).find(|&page| world.view(page).seat == Some(seat(0))).unwrap();
        world.act(south, Action::Look);
        let (me, other) = (PlayerId(south as i64), PlayerId((south as i64 + 1) % 4));
        let phone = world.enter_as(south, door);
        let hall = &world.hall;
        let asked = format!(
            "{:?}",
            (hall.overview(), hall.tables_of(me), hall.evidence(me, other).unwrap())
        );
        world.ask(south, Request::Leave);
        let arrival = world.enter_as(4, door);
        while world.pages[arrival].client.play().is_none() && !mode.rated {
            world.wait(10);
        }
        let received =
            [south, phone, arrival].into_iter().flat_map(|page| &world.pages[page].received);
        received.map(Notice::write).chain([asked]).collect()
    })
}

#[test]
fn in_quick_play_too_only_a_swap_with_south_changes_a_byte() {
    for (seed, game) in (0..6).zip(QuickGame::ALL.into_iter().cycle()) {
        let mode = Mode { game, rated: seed % 2 == 0 };
        let [one, other] = public(mode, seed, [1, 3]);
        assert_eq!(one, other, "{mode:?}");
        let [one, other] = public(mode, seed, [0, 1]);
        assert_ne!(one, other, "{mode:?}");
    }
}

#[test]
fn a_swap_with_south_does_show() {
    let [one, other] = received(rules(|_| ()), 1, 0, [0, 1]).unwrap();
    assert_ne!(one, other);
}
