//! What people are told, and that what they are told is true.

use spades_room::*;
use spades_rules::Preset;

use crate::world::*;

fn name(text: &str) -> Name {
    Name::new(text).unwrap()
}

#[test]
fn everyone_hears_who_has_left_or_been_removed() {
    let mut world = World::playing(rules(|_| ()), 3);
    let watcher = world.join("Watcher");
    world.ask(watcher, Request::Leave);
    world.ask(0, Request::Remove { member: world.me(2).id });
    let expected = [
        Happening::Left { name: name("Watcher"), bot: false },
        Happening::Removed { name: name("Guest 2"), bot: true },
    ];
    assert_eq!(world.told(1), expected);
}

#[test]
fn a_player_hears_that_the_clock_played_for_them() {
    let mut world = World::lobby(Settings { clock: Some(15), ..settings(rules(|_| ())) }, 2, 0);
    world.start();
    world.play_until(|world| world.is_awaited(1));
    world.wait(15_000);
    assert_eq!(
        (world.told(0), world.told(1)),
        (vec![], vec![Happening::TimedOut { last_chance: false }])
    );
}

#[test]
fn a_claimant_hears_of_a_refusal() {
    let mut world = World::playing(rules(|_| ()), 1);
    let phone = world.join("Phone");
    world.ask(phone, Request::Claim { seat: seat(0) });
    world.ask(0, Request::Answer { claimant: world.me(phone).id, agree: false });
    assert_eq!(world.told(phone), [Happening::ClaimRefused]);
}

#[test]
fn a_guest_hears_why_their_seat_is_gone_even_if_they_were_offline() {
    let mut world = World::lobby(Settings::default(), 3, 0);
    world.disconnect(2);
    world.ask(0, Request::Configure(settings(Preset::TwoPlayer.rules())));
    world.ask(0, Request::Arrange { member: world.me(1).id, seat: None });
    world.connect(2);
    assert_eq!(
        [1, 2].map(|page| world.told(page)),
        [[Happening::UnseatedByHost], [Happening::UnseatedByRules]]
    );
}

#[test]
fn whoever_leaves_a_locked_table_can_come_back() {
    let mut world = World::playing(rules(|_| ()), 2);
    world.ask(0, Request::Lock(true));
    world.ask(1, Request::Leave);
    let again = world.add(1, Some("Guest"), world.door());
    assert_eq!(world.dismissal(again), None);
}

#[test]
fn the_last_player_can_leave_to_a_friend_who_waits_for_a_seat() {
    let mut world = World::playing(rules(|_| ()), 1);
    let friend = world.join("Friend");
    world.ask(friend, Request::Sit { seat: Some(seat(2)) });
    world.ask(0, Request::Leave);
    world.play_on(|world| world.view(friend).outcome.is_some());
    assert!(world.seen(friend).is_host());
    world.ask(friend, Request::Leave);
    assert!(world.store.rooms.is_empty());
}

#[test]
fn the_host_can_set_the_clock_on_an_idle_player_or_pause_the_match() {
    let mut world = World::playing(rules(|_| ()), 2);
    world.play_until(|world| world.is_awaited(1));
    world.wait(600_000);
    for request in [Request::Clock(Some(15)), Request::Pause(true)] {
        assert_eq!(world.ask(1, request.clone()), Some(Objection::NotHost));
        assert_eq!(world.ask(0, request), None);
    }
    assert_eq!(world.ask(0, Request::Clock(Some(1))), Some(Objection::ShortClock));
    let before = world.view(1).clone();
    world.restart();
    world.connect_all();
    world.wait(600_000);
    assert_eq!((world.act(1, before.legal[0]), world.view(1)), (Some(Objection::OnBreak), &before));
    world.ask(0, Request::Pause(false));
    assert_eq!(world.play(1).clock_ms, Some(15_000));
    world.wait(15_000);
    assert_ne!(*world.view(1), before);
    assert_eq!(world.told(1)[0], Happening::Clock(Some(15)));
}
