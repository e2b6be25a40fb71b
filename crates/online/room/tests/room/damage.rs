//! A fault in one table, stored or running, touches no other.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::{Value, json};
use spades_room::*;

use crate::world::*;

#[test]
fn a_stored_table_that_does_not_hold_together_is_refused_with_the_reason() {
    let mut world = World::playing(rules(|_| ()), 2);
    world.play_until(|world| world.view(0).standing.hands == 1 && world.view(0).turn.is_some());
    let stored = world.store.rooms[&1].clone();
    let refusal =
        |stored: &StoredRoom| world.new_hall().restore(0, stored).unwrap_err().to_string();
    for (place, value, reason) in [
        ("/room/people/1/seat", json!(5), "a seat is out of range"),
        ("/room/people/1/claim", json!(4), "a seat is out of range"),
        ("/room/people/1/seat", json!(0), "two people have one seat"),
        ("/room/people/1/seat", json!(2), "its people are not in the match's seats"),
        ("/room/people/1/id", json!(0), "two people have one number"),
        ("/room/finished", json!(1), "a hand is missing"),
        ("/table/names", json!(["Host"]), "its list of players does not fit its seats"),
        ("/table/notes/bots", json!([null]), "its list of players does not fit its seats"),
    ] {
        let mut state: Value = serde_json::from_str(&stored.state).unwrap();
        *state.pointer_mut(place).unwrap() = value;
        assert_eq!(
            refusal(&StoredRoom { state: state.to_string(), ..stored.clone() }),
            reason,
            "{place}"
        );
    }
    assert_eq!(
        refusal(&StoredRoom { hands: stored.hands[..1].to_vec(), ..stored }),
        "a hand is missing"
    );
}

#[test]
fn a_panic_closes_its_own_table_and_leaves_it_stored() {
    let mut world = World::playing(rules(|_| ()), 1);
    let other = world.add(1, Some("Other"), Door::Create(Settings::default()));
    let broken = Arc::new(AtomicBool::new(false));
    let is_broken = broken.clone();
    world.restart();
    world.hall = Hall::new(None, world.limits, move || {
        assert!(!is_broken.load(Ordering::Relaxed), "a planted fault");
        [0; 32]
    });
    world.store.rooms.values().for_each(|room| world.hall.restore(world.now, room).unwrap());
    world.connect_all();

    broken.store(true, Ordering::Relaxed);
    let start = Request::Start { commitment: world.seen(other).commitment.clone() };
    assert!(catch_unwind(AssertUnwindSafe(|| world.post(other, start))).is_err());
    assert_eq!(world.hall.close_faulty_room(), Some(2));
    world.finish();
    assert_eq!((world.dismissal(other), world.store.rooms.len()), (Some(Dismissal::Fault), 2));
}
