//! A player's seats across devices, and seats that change hands.

use spades_room::*;
use spades_rules::Record;
use spades_table::Notes;

use crate::world::*;

#[test]
fn a_players_other_device_finds_the_seat_and_gets_a_link_that_invites() {
    let mut world = World::new(Limits::default(), 0);
    world.enter_as(0, Door::Create(settings(rules(|_| ()))));
    world.start();
    let [listing] = &world.hall.tables_of(PlayerId(0))[..] else { panic!() };
    let phone = world.enter_as(0, Door::Join(listing.link));
    assert_eq!(world.play(phone), world.play(0));

    let outsider = world.enter_as(1, Door::Join(listing.link));
    assert_eq!(world.dismissal(outsider), Some(Dismissal::NotListed));
    world.restart();
    let link = world.pages[phone].client.link().unwrap();
    assert!(!format!("{:?}", world.store.rooms).contains(&link.reveal()));
    let friend = world.enter_as(1, Door::Join(link));
    assert_eq!((world.dismissal(friend), world.me(friend).stranger), (None, false));
}

#[test]
fn a_seat_held_by_a_secret_passes_to_its_player_and_then_the_secret_alone_loses_it() {
    let mut world = World::playing(rules(|_| ()), 2);
    let hand = world.view(1).hand;
    world.pages[1].player = Some(7);
    world.connect(1);
    let phone = world.enter_as(7, world.door());
    assert_eq!((world.view(1).hand, world.view(phone).hand), (hand, hand));
    world.pages[1].player = None;
    world.connect(1);
    assert_eq!(world.view(1).hand, None);
}

#[test]
fn a_removed_player_stays_out_on_every_device() {
    let mut world = World::lobby(Settings::default(), 1, 0);
    let guest = world.enter_as(1, world.door());
    world.ask(0, Request::Remove { member: world.me(guest).id });
    let phone = world.enter_as(1, world.door());
    assert_eq!(world.dismissal(phone), Some(Dismissal::Removed));
}

#[test]
fn a_new_name_shows_at_the_table_and_a_deleted_player_is_gone_from_it() {
    let mut world = World::new(Limits::default(), 0);
    world.enter_as(0, Door::Create(Settings::default()));
    world.enter_as(1, world.door());
    world.ask(1, Request::Sit { seat: Some(seat(1)) });
    world.start();
    world.profile(1).name = Name::new("PLAYER 0").unwrap();
    world.refresh(1);
    assert_eq!(world.play(0).snapshot.players[1].name, "PLAYER 0 2");
    world.hall.forget(world.now, PlayerId(1));
    world.pump();
    assert_eq!((world.dismissal(1), world.seen(0).members.len()), (Some(Dismissal::SignedOut), 1));
}

#[test]
fn look_alikes_of_a_name_at_the_table_get_a_number_and_nobody_is_you() {
    let mut world = World::lobby(Settings::default(), 1, 0);
    let names = ["Zoë", "ZOË", "Zo\u{200d}e\u{308}"].map(|name| world.join(name));
    assert_eq!(
        names.map(|page| world.me(page).name.as_str().to_owned()),
        ["Zoë", "ZOË 2", "Zo\u{200d}ë 3"]
    );
    let you = world.join("you");
    assert_eq!(
        world.dismissal(you),
        Some(Dismissal::Refused(Objection::ReservedName("you".into())))
    );
}

#[test]
fn each_hand_keeps_who_was_dealt_it_and_a_leaver_is_given_their_part() {
    let mut world = World::lobby(settings(rules(|options| options.hand_limit = Some(4))), 1, 0);
    let leaver = world.enter_as(1, world.door());
    world.ask(leaver, Request::Sit { seat: Some(seat(1)) });
    world.start();
    world.play_until(|world| {
        world.view(0).standing.hands == 1 && (8..12).contains(&world.view(0).plays.len())
    });
    world.ask(leaver, Request::Leave);
    let part = world.record(leaver).unwrap();
    assert_eq!(
        (part.hands.len(), part.names[1].as_str(), part.fairness.unwrap().key),
        (1, "Player 1", None)
    );

    world.play_until(|world| world.view(0).standing.hands == 2 && world.view(0).turn.is_some());
    let late = world.enter_as(2, world.door());
    world.ask(late, Request::Sit { seat: Some(seat(1)) });
    world.play_until(|world| world.view(late).seat.is_some());
    world.restart();
    world.connect(0);
    world.connect(late);
    world.finish();
    let mut record = world.record(late).unwrap();
    let name = |record: &Record, hand| {
        let notes = Notes::of(record).unwrap();
        notes.earlier_at(seat(1), hand).map_or(record.names[1].clone(), |it| it.name.clone())
    };
    assert_eq!(
        [0, 1, 2, 3].map(|hand| name(&record, hand)),
        ["Player 1", "Player 1", "Riley", "Player 2"]
    );
    let parts = world.store.results[0].parts.iter().map(|part| (part.player.0, part.hands.clone()));
    assert_eq!(Vec::from_iter(parts), [(1, 0..2), (2, 3..record.hands.len())]);

    Notes::cut(&mut record, 2);
    let notes = Notes::of(&record).unwrap();
    assert_eq!(
        (record.hands.len(), record.names[1].as_str(), notes.bots[1], notes.earlier),
        (2, "Player 1", None, Vec::new())
    );
}

#[test]
fn someone_alone_with_bots_gets_their_seat_on_a_new_device_with_nobody_to_ask() {
    for people in [1, 2] {
        let mut world = World::playing(rules(|_| ()), people);
        let hand = world.view(0).hand;
        (0..people).for_each(|page| world.disconnect(page));
        let phone = world.join("Host");
        world.ask(phone, Request::Claim { seat: seat(0) });
        world.wait(AWAY_MS - 1);
        assert_eq!(world.view(phone).hand, None);
        world.wait(1);
        assert_eq!(world.view(phone).hand, hand.filter(|_| people == 1));
    }
}

#[test]
fn a_seat_moves_to_another_device_in_the_lobby_too() {
    let mut world = World::lobby(settings(rules(|_| ())), 2, 0);
    let phone = world.join("guest 1");
    assert_eq!(world.me(phone).namesake, Some(seat(1)));
    world.ask(phone, Request::Claim { seat: seat(1) });
    world.ask(0, Request::Answer { claimant: world.me(phone).id, agree: true });
    assert_eq!((world.me(phone).name.as_str(), world.seen(0).members.len()), ("Guest 1", 2));
    world.start();
    world.finish();
    assert!(world.pages[phone].client.had_a_say(&world.record(phone).unwrap()));
}
