//! Stand-ins, the clock, and a table that nobody is at.

use spades_room::*;
use spades_rules::{Phase, Preset};
use spades_table::{Level, Pace};

use crate::world::*;

const DAY_MS: u64 = 24 * 60 * 60 * 1000;

#[test]
fn after_45_seconds_a_bot_may_stand_in_until_the_player_returns() {
    let mut world = World::playing(rules(|_| ()), 2);
    world.play_until(|world| world.is_awaited(1));
    world.disconnect(1);
    let stand_in = Request::StandIn { seat: seat(1) };
    world.wait(44_999);
    assert_eq!(world.ask(0, stand_in.clone()), Some(Objection::NotAway));
    world.wait(60_000);
    assert_eq!(world.play(0).awaited, [seat(1)], "the others may wait as long as they like");

    world.jobs.clear();
    assert_eq!(world.ask(0, stand_in), None);
    world.wait(1);
    world.restart();
    world.connect(0);
    world.play_until(|world| world.view(0).plays.len() > 8);
    assert!(
        world.jobs.iter().all(|job| job.task.stand_in == (job.task.view.seat == Some(seat(1))))
    );

    world.connect(1);
    world.play_until(|world| world.is_awaited(1));
    assert!(!world.me(1).stand_in);
}

#[test]
fn a_seat_moves_to_another_device_only_if_the_host_agrees() {
    let mut world = World::playing(rules(|_| ()), 2);
    let hand = world.view(1).hand;
    let phone = world.join("Phone");
    let (claim, claimant) = (Request::Claim { seat: seat(1) }, world.me(phone).id);
    assert_eq!(world.ask(phone, claim.clone()), Some(Objection::NotAway));
    world.disconnect(1);
    for agree in [false, true] {
        assert_eq!(world.view(phone).hand, None);
        world.ask(phone, claim.clone());
        world.ask(0, Request::Answer { claimant, agree });
    }
    assert_eq!((world.view(phone).hand, world.me(phone).name.as_str()), (hand, "Guest 1"));
    world.connect(1);
    assert_eq!(world.view(1).hand, None, "the old device only watches");
    world.finish();
}

#[test]
fn the_hosts_role_passes_to_a_seated_player_and_never_to_a_spectator() {
    let mut world = World::playing(rules(|_| ()), 2);
    let watcher = world.join("Watcher");
    world.disconnect(0);
    assert!(!world.seen(1).is_host());
    world.wait(AWAY_MS);
    assert!(world.seen(1).is_host());
    world.disconnect(1);
    world.wait(AWAY_MS);
    assert!(!world.seen(watcher).is_host());

    world.connect_all();
    assert!(world.seen(0).is_host());
    world.ask(0, Request::Leave);
    assert!(world.seen(1).is_host());
    world.ask(1, Request::Leave);
    assert_eq!((world.dismissal(watcher), world.seen(watcher).host), (None, None));
}

#[test]
fn with_everyone_away_the_table_pauses_and_is_kept_for_seven_days() {
    let settings = Settings { clock: Some(10), ..Settings::default() };
    let mut world = World::lobby(settings, 1, 0);
    world.start();
    let before = world.view(0).clone();
    world.disconnect(0);
    world.wait(7 * DAY_MS - 1);
    world.connect(0);
    assert_eq!(world.view(0).auction.bids(), before.auction.bids());

    world.disconnect(0);
    world.wait(3 * DAY_MS);
    world.restart();
    world.wait(4 * DAY_MS);
    world.connect(0);
    assert_eq!((world.dismissal(0), world.store.rooms.len()), (Some(Dismissal::NoSuchTable), 0));
}

#[test]
fn someone_offline_at_the_end_gets_the_match_until_it_is_deleted_a_day_later() {
    let mut world = World::playing(rules(|_| ()), 2);
    world.disconnect(1);
    world.wait(AWAY_MS);
    world.ask(0, Request::StandIn { seat: seat(1) });
    world.wait(1);
    world.finish();
    world.restart();
    world.wait(DAY_MS - 1);
    world.connect(1);
    assert_eq!(world.record(1).unwrap(), world.record(0).unwrap());
    world.wait(1);
    assert_eq!((world.dismissal(1), world.store.rooms.len()), (Some(Dismissal::Closed), 0));
}

#[test]
fn when_the_clock_runs_out_a_bot_makes_that_one_decision() {
    let mut world = World::lobby(Settings { clock: Some(15), ..settings(rules(|_| ())) }, 4, 0);
    world.start();
    world.play_until(|world| world.view(0).phase == Phase::Playing);
    assert_eq!(world.play(0).clock_ms, Some(15_000));
    world.wait(14_999);
    assert_eq!(world.view(0).plays.len(), 0);
    world.wait(1);
    assert_eq!((world.view(0).plays.len(), world.play(0).clock_ms), (1, Some(15_000)));
    assert!(world.jobs.iter().all(|job| job.task.stand_in));
}

#[test]
fn the_clock_alone_finishes_a_match_under_any_rules() {
    for preset in Preset::ALL {
        let rules = rules(|options| {
            *options = preset.options();
            options.hand_limit = Some(4);
        });
        let mut world = World::lobby(Settings { clock: Some(5), ..settings(rules) }, 2, 0);
        world.start();
        world.wait(DAY_MS / 2);
        assert!(world.view(0).outcome.is_some(), "{preset:?}");
    }
}

#[test]
fn a_bots_delay_is_the_same_however_long_it_thinks() {
    for pace in [Pace::Normal, Pace::Instant] {
        let [quick, slow] = [false, true].map(|slow_bots| {
            let settings = Settings { bots: Level::Expert, pace, ..settings(rules(|_| ())) };
            let mut world = World::lobby(settings, 1, 0);
            world.slow_bots = slow_bots;
            world.start();
            let mut times = Vec::new();
            while world.view(0).turn.is_some() {
                if !world.step() {
                    world.wait(5);
                }
                times.push((world.now, world.view(0).plays.len()));
            }
            times
        });
        assert_eq!(quick, slow);
    }
}

#[test]
fn a_host_who_watches_cannot_take_a_players_cards() {
    let mut world = World::lobby(settings(rules(|_| ())), 2, 0);
    world.ask(0, Request::Sit { seat: None });
    world.start();
    world.disconnect(1);
    world.ask(0, Request::Claim { seat: seat(1) });
    let answer = Request::Answer { claimant: world.me(0).id, agree: true };
    assert_eq!((world.ask(0, answer), world.view(0).hand), (Some(Objection::OwnClaim), None));
}

#[test]
fn a_lock_lets_back_a_spectator_whose_phone_slept() {
    let mut world = World::playing(rules(|_| ()), 1);
    let watcher = world.join("Watcher");
    world.ask(0, Request::Lock(true));
    world.disconnect(watcher);
    world.wait(AWAY_MS);
    assert_eq!(world.seen(0).members.len(), 1);
    world.connect(watcher);
    let stranger = world.join("Stranger");
    assert_eq!(
        (world.dismissal(watcher), world.dismissal(stranger)),
        (None, Some(Dismissal::Locked))
    );
}

#[test]
fn a_finished_match_follows_its_player_to_a_new_device() {
    let mut world = World::playing(rules(|_| ()), 2);
    world.disconnect(1);
    world.wait(AWAY_MS);
    world.ask(0, Request::StandIn { seat: seat(1) });
    world.wait(1);
    world.finish();
    let phone = world.join("Phone");
    world.ask(phone, Request::Claim { seat: seat(1) });
    world.ask(0, Request::Answer { claimant: world.me(phone).id, agree: true });
    assert_eq!(world.record(phone).unwrap(), world.record(0).unwrap());
}
