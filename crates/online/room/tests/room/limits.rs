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
fn a_finished_table_still_counts_against_its_address() {
    let mut world = World::new(Limits { tables_per_address: 1, ..Limits::default() }, 0);
    world.add(0, Some("Host"), Door::Create(settings(rules(|_| ()))));
    world.start();
    world.finish();
    assert_eq!(create(&mut world), Some(Dismissal::TooManyFromAddress(1)));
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
        r#"{"Nonce":{"commitment":"","nonce":"12"}}"#,
        r#"{"Act":{"match_id":"","decision":0,"action":{"Play":200}}}"#,
        &configure.replace(r#""players":4"#, r#""players":9"#),
    ] {
        assert!(matches!(Request::read(text), Err(Dismissal::Unreadable(_))), "{text}");
    }
}
