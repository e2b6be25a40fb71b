//! Each limit, and its refusal.

use spades_room::*;

use crate::world::*;

fn create(world: &mut World) -> Option<Dismissal> {
    let page = world.add(world.pages.len(), Some("Host"), Door::Create(Settings::default()));
    world.dismissal(page)
}

#[test]
fn tables_in_all() {
    let mut world = World::new(Limits { tables: 2, ..Limits::default() }, 0);
    assert_eq!([0; 3].map(|_| create(&mut world)), [None, None, Some(Dismissal::TooManyTables(2))]);
}

#[test]
fn tables_for_one_address() {
    let mut world = World::new(Limits { tables_per_address: 1, ..Limits::default() }, 0);
    assert_eq!([0; 2].map(|_| create(&mut world)), [None, Some(Dismissal::TooManyFromAddress(1))]);
    world.ask(0, Request::Leave);
    assert_eq!(create(&mut world), None);
}

#[test]
fn the_oldest_finished_or_empty_table_makes_room_and_a_match_under_way_goes_last() {
    let mut world = World::new(Limits { tables_per_address: 3, ..Limits::default() }, 0);
    for page in 0..3 {
        world.add(page, Some("Host"), Door::Create(settings(rules(|_| ()))));
        if page < 2 {
            world.ask(page, Request::Start { commitment: world.seen(page).commitment.clone() });
        }
        if page == 1 {
            world.play_until(|world| world.view(1).outcome.is_some());
        } else {
            world.disconnect(page);
        }
        world.wait(1000);
    }
    for left in [[1, 3, 4], [1, 4, 5], [4, 5, 6]] {
        assert_eq!(create(&mut world), None);
        assert!(world.store.rooms.keys().eq(&left));
    }
    assert_eq!(create(&mut world), Some(Dismissal::TooManyFromAddress(3)));
}

#[test]
fn the_limit_on_spectators_holds_at_the_start() {
    let mut world = World::lobby(Settings::default(), 1, 0);
    let guests = Vec::from_iter((0..23).map(|number| world.join(&format!("Guest {number}"))));
    world.start();
    let out = guests.iter().filter(|&&page| world.dismissal(page) == Some(Dismissal::Crowded(20)));
    assert!(out.eq(&guests[20..]));
}

#[test]
fn a_dropped_player_gets_past_a_full_gallery_on_a_new_device() {
    let mut world = World::playing(rules(|_| ()), 2);
    (0..20).for_each(|number| _ = world.join(&format!("Watcher {number}")));
    let hand = world.view(1).hand;
    world.disconnect(1);
    let [other, phone, twin] = ["Other", "Guest 1", "Guest 1"].map(|name| world.join(name));
    assert_eq!(
        [other, phone, twin].map(|page| world.dismissal(page).is_some()),
        [true, false, true]
    );
    world.ask(phone, Request::Claim { seat: seat(1) });
    world.ask(0, Request::Answer { claimant: world.me(phone).id, agree: true });
    assert_eq!((world.view(phone).hand, world.seen(0).members.len()), (hand, 22));
}

#[test]
fn spectators() {
    let mut world = World::new(Limits { spectators: 1, ..Limits::default() }, 0);
    create(&mut world);
    world.start();
    let [first, second] = ["First", "Second"].map(|name| world.join(name));
    assert_eq!(
        (world.dismissal(first), world.dismissal(second)),
        (None, Some(Dismissal::Crowded(1)))
    );
    world.disconnect(first);
    world.wait(AWAY_MS);
    let third = world.join("Third");
    assert_eq!(world.dismissal(third), None);
}

#[test]
fn tabs_of_one_browser() {
    let mut world = World::lobby(Settings::default(), 1, 0);
    (0..4).for_each(|_| _ = world.add(0, None, world.door()));
    assert_eq!((world.dismissal(0), world.dismissal(1)), (Some(Dismissal::TooManyTabs), None));
}

#[test]
fn a_page_of_another_build_is_told_to_reload() {
    let mut world = World::lobby(Settings::default(), 1, 0);
    world.open_socket(0);
    let Request::Hello(mut greeting) = world.pages[0].client.take_requests().remove(0) else {
        panic!()
    };
    greeting.build = "older".into();
    world.ask(0, Request::Hello(greeting));
    assert_eq!(world.dismissal(0), Some(Dismissal::Outdated));
}

#[test]
fn bad_values_do_not_get_past_the_reader() {
    let configure = Request::Configure(Settings::default()).write();
    assert!(Request::read(&configure).is_ok());
    for text in [
        "",
        "[]",
        r#"{"Sit":{"seat":6}}"#,
        r#"{"Portrait":256}"#,
        r#"{"Clock":-1}"#,
        r#"{"Nonce":{"commitment":"","nonce":"12"}}"#,
        r#"{"Act":{"match_id":"","decision":0,"action":{"Play":200}}}"#,
        &configure.replace(r#""players":4"#, r#""players":9"#),
    ] {
        assert!(matches!(Request::read(text), Err(Dismissal::Unreadable(_))), "{text}");
    }
}
