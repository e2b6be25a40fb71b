//! Leaving, dropping out, blocks and bans, in public play.

use spades_room::*;

use crate::quick::*;
use crate::world::*;

const MINUTE_MS: u64 = 60_000;

fn partner_of(world: &World, page: usize) -> usize {
    let partner = world.view(page).rules.partner(world.view(page).seat.unwrap());
    (0..4).find(|&other| world.view(other).seat == partner).unwrap()
}

fn part(world: &World, player: usize) -> &Part {
    let [result] = &world.store.results[..] else { panic!("not one result") };
    result.parts.iter().find(|part| part.player == PlayerId(player as i64)).unwrap()
}

fn points(world: &World, player: usize) -> Option<f64> {
    Some(part(world, player).change.as_ref()?.all.points)
}

/// Page 0 leaves. Whoever is `reckless` overbids every hand, and so loses.
fn after_a_leaver(searches: &[Search], reckless: impl Fn(&World) -> usize) -> (World, usize) {
    let mut world = seeking(searches);
    let partner = partner_of(&world, 0);
    world.reckless = world.view(reckless(&world)).seat;
    world.ask(0, Request::Leave);
    world.play_on(|world| world.view(partner).outcome.is_some());
    (world, partner)
}

#[test]
fn a_leaver_takes_the_loss_though_the_bot_wins_and_their_partner_keeps_the_win() {
    let (world, partner) =
        after_a_leaver(&[RATED; 4], |world| (1..4).find(|&it| it != partner_of(world, 0)).unwrap());
    assert_eq!((part(&world, 0).fate, part(&world, partner).fate), (Fate::Left, Fate::Won));
    assert!(
        points(&world, 0) < Some(0.0)
            && points(&world, 0).is_some()
            && points(&world, partner) > Some(0.0)
    );
}

#[test]
fn a_leavers_partner_loses_no_rating_unless_they_queued_together() {
    let (world, partner) = after_a_leaver(&[RATED; 4], |world| partner_of(world, 0));
    assert_eq!((part(&world, partner).fate, points(&world, partner)), (Fate::Lost, None));
    assert!(world.told(partner).contains(&Happening::RatingSpared));

    let (world, partner) = after_a_leaver(&[together(RATED), together(RATED), RATED, RATED], |_| 1);
    assert!(
        points(&world, partner).unwrap() < 0.0
            && !world.told(partner).contains(&Happening::RatingSpared)
    );
}

#[test]
fn the_wait_grows_with_each_offence_and_is_named_beforehand() {
    let mut world = World::new(Limits::default(), 0);
    for (round, minutes) in [2, 5, 15].into_iter().enumerate() {
        let page = world.enter_as(0, Door::Quick(Search { new_table: true, ..CASUAL }));
        world.enter_as(round + 1, Door::Quick(CASUAL));
        world.wait(3000);
        assert_eq!(world.seen(page).leaving_wait_ms, Some(minutes * MINUTE_MS));
        world.ask(page, Request::Leave);
        world.restart();
        world.wait(minutes * MINUTE_MS - 1);
        let early = world.enter_as(0, Door::Quick(CASUAL));
        assert_eq!(world.dismissal(early), Some(Dismissal::MustWait(1)));
        world.wait(1);
    }
}

#[test]
fn a_socket_opened_before_leaving_does_not_escape_the_wait() {
    let mut world = seeking(&[RATED; 4]);
    let clean = world.profile(0).clone();
    world.ask(0, Request::Leave);
    *world.profile(0) = clean;
    let page = world.enter_as(0, Door::Quick(RATED));
    assert_eq!(world.dismissal(page), Some(Dismissal::MustWait(2 * MINUTE_MS)));
}

#[test]
fn a_dropped_player_has_two_minutes_to_return() {
    let mut world = seeking(&[RATED; 4]);
    for (gone_ms, dismissal) in
        [(2 * MINUTE_MS - 1000, None), (2 * MINUTE_MS, Some(Dismissal::Forfeited))]
    {
        world.disconnect(0);
        let until = world.now + gone_ms;
        while world.now < until {
            world.step();
            world.wait(1000);
        }
        world.connect(0);
        assert_eq!(
            (world.dismissal(0).is_some(), world.dismissal(0)),
            (!world.store.offences.is_empty(), dismissal)
        );
    }
    assert!(world.told(0).contains(&Happening::StoodIn));
}

#[test]
fn three_missed_turns_in_a_row_are_leaving_and_the_second_warns() {
    let mut world = seeking(&[RATED; 4]);
    while world.dismissal(0).is_none() {
        (1..4)
            .filter(|&page| world.is_awaited(page))
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|page| world.tap(page));
        world.wait(1000);
    }
    assert_eq!(world.told(0), [false, true].map(|last_chance| Happening::TimedOut { last_chance }));
    assert_eq!((world.dismissal(0), world.store.offences.len()), (Some(Dismissal::Forfeited), 1));
}

#[test]
fn when_everyone_is_cut_off_together_nobody_is_blamed_but_an_earlier_leaver() {
    let mut world = seeking(&[RATED; 4]);
    world.ask(0, Request::Leave);
    world.restart();
    world.wait(2 * MINUTE_MS);
    assert_eq!(
        [0, 1, 2, 3].map(|player| points(&world, player).is_some()),
        [true, false, false, false]
    );
    assert_eq!(
        (part(&world, 1).fate, world.store.offences.len(), world.store.rooms.len()),
        (Fate::CalledOff, 1, 0)
    );
}

#[test]
fn partners_cannot_call_off_a_match_against_bots_by_dropping_together() {
    let mut world = seeking(&[together(RATED); 2]);
    world.wait(30_000);
    world.ask(0, Request::TakeBots);
    world.wait(500);
    world.restart();
    world.wait(2 * MINUTE_MS);
    assert!([0, 1].iter().all(|&player| points(&world, player).unwrap() < 0.0));
}

#[test]
fn a_full_disk_does_not_use_up_the_time_to_return() {
    let mut world = seeking(&[RATED; 4]);
    world.store.full = true;
    world.disconnect(0);
    world.wait(5 * MINUTE_MS);
    world.store.full = false;
    world.wait(2000);
    world.connect(0);
    assert_eq!((world.dismissal(0), world.store.offences.len()), (None, 0));
}

#[test]
fn a_block_keeps_two_people_apart_in_every_way_to_a_table() {
    let mut world = World::new(Limits::default(), 0);
    world.profile(0).avoids.insert(PlayerId(1));
    world.profile(1).avoids.insert(PlayerId(0));
    (0..4).for_each(|player| _ = world.enter_as(player, Door::Quick(CASUAL)));
    world.wait(10_000);
    assert_eq!([0, 1].map(|page| world.seen(page).members.len()), [3, 1]);

    let host = world.enter_as(0, Door::Create(Settings::default()));
    let guest = world.enter_as(1, Door::Join(world.pages[host].client.link().unwrap()));
    assert_eq!(world.dismissal(guest), Some(Dismissal::KeptApart));

    world.profile(5).avoids.insert(PlayerId(4));
    let [_, second] = [4, 5].map(|player| world.enter_as(player, Door::Quick(together(RATED))));
    assert_eq!(world.dismissal(second), Some(Dismissal::KeptApart));
}

#[test]
fn a_ban_ends_public_play_at_once_and_leaves_friends_tables() {
    let mut world = seeking(&[RATED; 5]);
    let own = world.enter_as(0, Door::Create(Settings::default()));
    world.ask(own, Request::List(true));
    for player in [0, 4] {
        world.profile(player).banned = true;
        world.refresh(player);
        assert_eq!(world.dismissal(player), Some(Dismissal::Banned));
    }
    assert_eq!((world.dismissal(own), world.seen(own).listed), (None, false));
    assert_eq!(world.ask(own, Request::List(true)), Some(Objection::CannotList));
    let again = world.enter_as(4, Door::Quick(CASUAL));
    assert_eq!(world.dismissal(again), Some(Dismissal::Banned));
}

#[test]
fn evidence_is_only_of_a_shared_table_and_has_no_unfinished_hand_name_or_key() {
    let mut world = seeking(&[RATED; 5]);
    world.play_on(|world| world.view(0).standing.hands == 1 && world.view(0).plays.len() == 8);
    world.ask(1, Request::Leave);
    assert_eq!(world.hall.evidence(PlayerId(0), PlayerId(4)), None);
    let (_, text) = world.hall.evidence(PlayerId(0), PlayerId(1)).unwrap();
    let record = spades_rules::Record::read(text.as_bytes()).unwrap();
    assert_eq!((record.hands.len(), record.fairness.unwrap().key), (1, None));
    assert!(text.contains("#1") && !text.contains("Player"));
}

#[test]
fn a_moments_absence_of_the_others_does_not_call_off_a_leavers_loss() {
    let mut world = seeking(&[RATED; 4]);
    world.disconnect(0);
    let until = world.now + 2 * MINUTE_MS - 2000;
    while world.now < until {
        world.step();
        world.wait(1000);
    }
    (1..4).for_each(|page| world.disconnect(page));
    world.wait(5000);
    world.connect(1);
    assert_eq!((world.dismissal(1), world.store.offences.len()), (None, 1));
}

#[test]
fn a_stranger_gets_no_free_text_and_as_host_cannot_remove_the_tables_own() {
    let mut world = World::new(Limits::default(), 0);
    world.enter_as(0, Door::Create(Settings::default()));
    world.ask(0, Request::NameHouse("Rude".into()));
    world.start();
    world.ask(0, Request::List(true));
    let link = world.hall.overview().tables[0].link;
    let (stranger, member) = (world.enter_as(1, Door::Join(link)), world.me(0).id);
    assert_eq!([0, stranger].map(|page| world.seen(page).house.as_str()), ["Rude", ""]);
    assert_eq!(world.play(stranger).snapshot.players[1].name, "Bot Riley");
    world.ask(stranger, Request::Sit { seat: Some(seat(1)) });
    world.play_on(|world| world.view(stranger).seat.is_some());
    world.disconnect(0);
    world.wait(AWAY_MS);
    assert!(world.seen(stranger).is_host());
    assert_eq!(world.ask(stranger, Request::Remove { member }), Some(Objection::NotHost));
}
