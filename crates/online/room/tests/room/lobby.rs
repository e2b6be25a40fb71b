//! Seats, the host's powers, fair deals, and the rematch.

use spades_room::*;
use spades_rules::Preset;
use spades_table::Notes;

use crate::world::*;

#[test]
fn the_host_arranges_partners_and_bots_fill_the_rest() {
    let mut world = World::lobby(settings(rules(|_| ())), 2, 0);
    let third = world.join("riley");
    assert_eq!(world.ask(third, Request::Sit { seat: Some(seat(1)) }), Some(Objection::SeatTaken));
    assert_eq!(world.ask(third, Request::Sit { seat: Some(seat(4)) }), Some(Objection::NoSuchSeat));
    world.ask(third, Request::Sit { seat: Some(seat(2)) });
    world.ask(0, Request::Arrange { member: world.me(1).id, seat: Some(seat(2)) });
    world.ask(0, Request::Arrange { member: world.me(third).id, seat: Some(seat(3)) });
    world.start();
    let players = world.play(1).snapshot.players.iter();
    let players: Vec<_> = players.map(|one| (one.name.as_str(), one.bot.is_some())).collect();
    assert_eq!(players, [("Host", false), ("Alex", true), ("Guest 1", false), ("riley", false)]);
    assert!(!world.play(0).snapshot.can_undo);
}

#[test]
fn a_guest_has_none_of_the_hosts_powers() {
    let mut world = World::lobby(Settings::default(), 2, 0);
    let (member, before) = (world.me(0).id, world.seen(0).clone());
    for request in [
        Request::Configure(settings(Preset::Whiz.rules())),
        Request::Arrange { member, seat: None },
        Request::Start { commitment: before.commitment.clone() },
        Request::Answer { claimant: member, agree: true },
        Request::Remove { member },
        Request::Lock(true),
    ] {
        assert_eq!(world.ask(1, request), Some(Objection::NotHost));
    }
    assert_eq!(*world.seen(0), before);
}

#[test]
fn a_smaller_table_moves_people_to_the_seats_that_are_left() {
    let mut world = World::lobby(Settings::default(), 4, 0);
    world.ask(1, Request::Sit { seat: None });
    world.ask(0, Request::Configure(settings(Preset::TwoPlayer.rules())));
    let seats = [0, 1, 2, 3].map(|page| world.me(page).seat);
    assert_eq!(seats, [Some(seat(0)), None, Some(seat(1)), None]);
}

#[test]
fn one_browser_holds_one_seat() {
    let mut world = World::playing(rules(|_| ()), 2);
    let tab = world.add(1, Some("Someone else"), world.door());
    assert_eq!(world.me(tab), world.me(1));
    assert_eq!(
        world.ask(tab, Request::Sit { seat: Some(seat(2)) }),
        Some(Objection::AlreadySeated)
    );
    assert_eq!(world.ask(tab, Request::Claim { seat: seat(0) }), Some(Objection::AlreadySeated));
    world.disconnect(tab);
    assert_eq!(world.me(1).presence, Presence::Here);
}

#[test]
fn a_latecomer_watches_and_gets_a_seat_only_between_hands() {
    let mut world = World::playing(rules(|_| ()), 1);
    let late = world.add(1, None, world.door());
    assert_eq!(world.dismissal(late), Some(Dismissal::NameNeeded));
    let late = world.join("host");
    assert_eq!(world.me(late).name.as_str(), "host 2");
    world.ask(late, Request::Sit { seat: Some(seat(2)) });
    while world.view(0).turn.is_some() {
        assert_eq!((world.view(late).seat, world.view(late).hand), (None, None));
        world.step();
    }
    assert_eq!(world.play(0).awaited, [seat(0), seat(2)]);
    world.play_until(|world| world.view(0).turn.is_some());
    assert_eq!(world.view(late).hand.unwrap().len(), 13);
    assert_eq!(world.play(0).snapshot.players[2].name, "host 2");
}

#[test]
fn a_removed_guest_stays_out_and_a_lock_admits_only_those_already_in() {
    let mut world = World::playing(rules(|_| ()), 3);
    world.ask(0, Request::Remove { member: world.me(1).id });
    assert_eq!(world.dismissal(1), Some(Dismissal::Removed));
    let again = world.add(1, Some("New name"), world.door());
    assert_eq!(world.dismissal(again), Some(Dismissal::Removed));

    world.ask(0, Request::Lock(true));
    world.restart();
    world.connect(0);
    world.connect(2);
    let stranger = world.join("Stranger");
    assert_eq!((world.dismissal(stranger), world.dismissal(2)), (Some(Dismissal::Locked), None));
    world.finish();
}

#[test]
fn deals_mix_the_committed_key_with_every_players_nonce() {
    let mut world = World::lobby(settings(rules(|_| ())), 3, 0);
    let commitment = world.seen(0).commitment.clone();
    // Too late: a nonce cannot be changed once given.
    world.ask(0, Request::Nonce { commitment: commitment.clone(), nonce: token(9) });
    world.start();
    world.finish();
    let record = world.record(2).unwrap();
    record.replay().unwrap();
    let proof = record.fairness.clone().unwrap();
    assert_eq!((proof.commitment, proof.key.unwrap().nonces().len()), (commitment, 3));
    assert!(world.pages.iter().all(|page| page.client.had_a_say(&record)));
    let watcher = world.join("Watcher");
    assert!(!world.pages[watcher].client.had_a_say(&record));
}

#[test]
fn no_match_starts_without_a_nonce_chosen_after_the_commitment() {
    let mut world = World::playing(rules(|_| ()), 2);
    let old = world.seen(0).commitment.clone();
    world.finish();
    world.disconnect(1);
    world.wait(AWAY_MS);
    world.ask(0, Request::Rematch { match_id: world.play(0).snapshot.match_id.clone() });
    world.open_socket(1);
    let hello = world.pages[1].client.take_requests().remove(0);
    world.post(1, hello);
    world.post(1, Request::Nonce { commitment: old, nonce: token(9) });
    world.post(0, Request::Start { commitment: world.seen(0).commitment.clone() });
    let refusal = Notice::Refused(Objection::NoNonce("Guest 1".into()));
    assert!(world.flush().iter().any(|(_, notice)| *notice == refusal));
}

#[test]
fn an_export_has_only_finished_hands_and_no_key_until_the_end() {
    let mut world = World::playing(rules(|_| ()), 2);
    world.play_until(|world| world.view(0).standing.hands == 1 && world.view(0).plays.len() < 9);
    let record = world.pages[1].client.record().unwrap().clone();
    assert_eq!((record.hands.len(), record.replay().unwrap().sheet().len()), (1, 1));
    assert_eq!(record.fairness.unwrap().key, None);

    world.play_until(|world| world.view(0).plays.len() > 45);
    let before_the_end: String = world.pages[1].received.iter().map(Notice::write).collect();
    world.finish();
    let record = world.record(1).unwrap();
    assert!(!before_the_end.contains(record.fairness.clone().unwrap().key.unwrap().secret()));
    assert_eq!(Notes::of(&record).unwrap().seed, 0);
    assert_eq!(world.pages[1].client.record(), Some(&record));
}

#[test]
fn the_store_holds_no_link_and_no_secret() {
    let world = World::playing(rules(|_| ()), 2);
    let stored = format!("{:?}", world.store.rooms);
    for secret in [world.pages[0].client.link().unwrap(), token(0), token(1)] {
        assert!(!stored.contains(&secret.reveal()));
    }
}

#[test]
fn a_rematch_needs_everyone_and_keeps_the_seats_but_not_the_key() {
    let mut world = World::playing(rules(|_| ()), 2);
    let rematch = Request::Rematch { match_id: world.play(0).snapshot.match_id.clone() };
    assert_eq!(world.ask(0, rematch.clone()), Some(Objection::NotOver));
    let (commitment, first_tap) =
        (world.seen(0).commitment.clone(), world.act_request(0, spades_rules::Action::Look));
    world.finish();
    world.ask(0, rematch.clone());
    assert!(world.seen(1).started);
    world.ask(1, rematch.clone());
    world.start();
    assert_ne!(world.seen(1).commitment, commitment);
    assert_eq!((world.view(1).seat, world.play(1).snapshot.sheet.len()), (Some(seat(1)), 0));
    // What is left over from the first match does nothing.
    assert_eq!((world.ask(0, first_tap), world.ask(0, rematch)), (None, None));
    world.restart();
    world.connect_all();
    world.finish();
}

#[test]
fn a_portrait_and_the_name_of_the_rules_are_seen_by_all_and_outlast_a_restart() {
    let mut world = World::lobby(settings(rules(|_| ())), 2, 0);
    let name = Request::NameHouse(" Nana’s\n".into());
    assert_eq!(world.ask(1, name.clone()), Some(Objection::NotHost));
    assert_eq!((world.ask(0, name), world.ask(0, Request::Portrait(Some(3)))), (None, None));
    world.restart();
    world.connect_all();
    assert_eq!(
        (world.seen(1).house.as_str(), world.seen(1).members[0].portrait),
        ("Nana’s", Some(3))
    );
    world.ask(0, Request::Configure(settings(rules(|options| options.target = 300))));
    assert_eq!(world.seen(1).house, "");
}
