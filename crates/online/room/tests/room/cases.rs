//! Faults that other networked Spades programs have had.

use spades_room::*;
use spades_rules::{Action, Bid, Phase, Refusal};
use spades_table::FaceDown;

use crate::world::*;

fn at_souths_card(people: usize) -> World {
    let mut world = World::playing(rules(|_| ()), people);
    world.play_until(|world| world.view(0).phase == Phase::Playing && world.is_awaited(0));
    world
}

#[test]
fn playing_out_of_turn_or_with_only_the_link_changes_nothing() {
    let mut world = at_souths_card(4);
    let watcher = world.join("Watcher");
    let (stored, shown) = (world.store.rooms.clone(), world.play(0).clone());

    let wests = Action::Play(world.view(1).hand.unwrap().lowest().unwrap());
    assert_eq!(world.act(1, wests), Some(Refusal::NotYourTurn.into()));
    let souths = world.act_request(0, world.view(0).legal[0]);
    assert_eq!(world.ask(watcher, souths.clone()), Some(Objection::NotSeated));
    world.open_socket(watcher);
    world.pages[watcher].client.take_requests();
    world.ask(watcher, souths);
    assert!(matches!(world.dismissal(watcher), Some(Dismissal::Unreadable(_))));

    assert_eq!((&world.store.rooms, world.play(0)), (&stored, &shown));
}

#[test]
fn reconnecting_shows_no_cards_before_the_look_and_no_blind_nil_after() {
    let mut world = World::playing(rules(|options| options.blind_nil = true), 4);
    world.play_until(|world| world.view(0).turn.is_none());
    (0..4).for_each(|page| world.pages[page].client.next_hand(0, FaceDown::Always));
    world.pump();
    world.play_until(|world| world.is_awaited(0));
    let blind_nil = Action::Bid(Bid::BlindNil);
    for restart in [false, true] {
        restart.then(|| world.restart());
        world.connect(0);
        assert_eq!(world.view(0).hand, None);
        assert_eq!(world.view(0).legal, [Action::Look, blind_nil]);
    }
    world.act(0, Action::Look);
    for restart in [false, true] {
        restart.then(|| world.restart());
        world.connect(0);
        assert_eq!(world.view(0).hand.unwrap().len(), 13);
        assert!(!world.view(0).legal.contains(&blind_nil));
        assert!(world.act(0, blind_nil).is_some());
    }
}

#[test]
fn a_tap_just_before_the_connection_drops_is_played_once() {
    for reached_the_server in [false, true] {
        // With bots, the turn has come round again by the time that South is back.
        let mut world = at_souths_card(1);
        world.tap(0);
        let tapped = world.pages[0].client.pending_action().unwrap();
        let request = world.pages[0].client.take_requests().remove(0);
        if reached_the_server {
            world.post(0, request.clone());
            (0..10).for_each(|_| _ = world.flush());
        }
        world.connect(0);
        world.ask(0, request);

        let souths = world.view(0).plays.iter().filter(|play| play.0 == seat(0));
        assert_eq!(souths.map(|play| Action::Play(play.1)).collect::<Vec<_>>(), [tapped]);
        assert_eq!(world.pages[0].client.pending_action(), None);
        assert!(world.step());
        assert_eq!(world.view(0).hand.unwrap().len(), 11);
    }
}

/// Plays on while a watcher's updates are kept back.
fn keep_back(world: &mut World, watcher: usize, count: usize) -> Vec<Notice> {
    let mut kept = Vec::new();
    while kept.len() < count {
        let page = (0..4).find(|&page| world.is_awaited(page)).unwrap();
        world.post(page, world.act_request(page, choose(world.view(page))));
        for (socket, notice) in world.flush() {
            if Some(socket) == world.pages[watcher].socket {
                kept.push(notice);
            } else {
                world.deliver(socket, &notice);
            }
        }
    }
    kept
}

#[test]
fn of_updates_31_33_32_33_the_page_shows_33() {
    let mut world = World::playing(rules(|_| ()), 4);
    let watcher = world.join("Watcher");
    world.play_until(|world| world.pages[watcher].client.shown() == 30);
    let updates = keep_back(&mut world, watcher, 3);
    let mut shown = Vec::new();
    for number in [31, 33, 32, 33] {
        world.deliver(world.pages[watcher].socket.unwrap(), &updates[number - 31]);
        shown.push(world.pages[watcher].client.shown());
    }
    assert_eq!(shown, [31, 33, 33, 33]);
    assert_eq!(world.view(watcher).plays, world.view(0).plays);
}

#[test]
fn a_page_notices_silence_on_an_open_socket_and_catches_up() {
    let mut world = at_souths_card(4);
    let watcher = world.join("Watcher");
    keep_back(&mut world, watcher, 3);
    assert_ne!(world.view(watcher).plays, world.view(0).plays);
    world.now += 5000;
    assert!(world.pages[watcher].client.tick(world.now));
    world.pump();
    assert_eq!(world.view(watcher).plays, world.view(0).plays);

    // If even the test of the line goes unanswered, it asks for a new socket.
    let client = &mut world.pages[watcher].client;
    assert!(client.tick(world.now + 5000));
    assert!(!client.tick(world.now + 10_000));
}

#[test]
fn bots_play_on_after_a_restart() {
    let mut world = at_souths_card(1);
    world.slow_bots = true;
    world.post(0, world.act_request(0, world.view(0).legal[0]));
    world.hall.flush(world.now, &mut world.store, &mut Vec::new()).unwrap();
    world.restart();
    world.connect(0);
    assert_eq!(world.view(0).hand.unwrap().len(), 12);
    world.finish();
    assert!(world.record(0).unwrap().replay().unwrap().outcome().is_some());
}

#[test]
fn a_full_disk_pauses_play_and_acknowledges_nothing() {
    let mut world = at_souths_card(4);
    let before = world.view(1).clone();
    world.store.full = true;
    world.tap(0);
    world.wait(10_000);
    assert!(world.pages.iter().all(|page| *page.client.status() == Status::Stalled));
    world.connect(1);
    assert_eq!((world.pages[1].client.status(), world.view(1)), (&Status::Stalled, &before));
    assert!(world.pages[0].client.pending_action().is_some());

    world.store.full = false;
    world.wait(1000);
    world.connect(1);
    assert!(world.pages.iter().all(|page| *page.client.status() == Status::Live));
    assert_eq!(world.view(1).plays.len(), before.plays.len() + 1);
    assert_eq!(world.pages[0].client.pending_action(), None);
}

#[test]
fn an_action_costs_no_more_late_in_a_match() {
    let long = rules(|options| (options.hand_limit, options.target) = (Some(30), 5000));
    let mut world = World::playing(long, 4);
    let [early, late] = [1, 25].map(|hands| {
        world.play_until(|world| {
            world.view(0).standing.hands == hands && world.view(0).plays.len() == 20
        });
        let stored = world.store.bytes_written;
        world.step();
        [world.store.bytes_written - stored, world.pages[0].received.last().unwrap().write().len()]
    });
    assert!(late[0] < early[0] + 50 && late[1] < early[1] + 50, "{early:?} then {late:?}");
    assert_eq!(world.play(0).snapshot.sheet.len(), 25);
}

#[test]
fn the_first_hand_comes_face_down_to_whoever_asks() {
    let mut world = World::lobby(settings(rules(|options| options.blind_nil = true)), 2, 0);
    world.ask(1, Request::FaceDown(FaceDown::Always));
    world.start();
    assert_eq!([0, 1].map(|page| world.view(page).hand.is_some()), [true, false]);
}
