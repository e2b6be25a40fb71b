//! Tables that an event seats.

use spades_room::*;
use spades_rules::Ending;

use crate::world::*;

const EVENT: usize = 900;

/// `players` go by seat, and 0 is a bot.
fn fixture(table: u32, players: [i64; 4]) -> Fixture {
    let seat =
        |id| (id > 0).then(|| (Name::new(&format!("Entrant {id}")).unwrap(), Some(PlayerId(id))));
    Fixture {
        link: token(EVENT + table as usize),
        terms: Terms {
            event: token(EVENT),
            table,
            ends_at: None,
            needs_winner: false,
            same_deals: None,
        },
        settings: settings(rules(|_| ())),
        house: String::new(),
        seats: players.map(seat).into(),
        begun: false,
    }
}

fn arrange(world: &mut World, fixtures: &[Fixture]) {
    world.hall.arrange(world.now, token(EVENT), fixtures);
    world.pump();
}

/// Players 1 and 2, on pages 0 and 1, against each other.
fn playing(fixture: &Fixture) -> World {
    let mut world = World::new(Limits::default(), 1);
    arrange(&mut world, std::slice::from_ref(fixture));
    world.enter_as(1, Door::Join(fixture.link));
    assert!(!world.seen(0).started, "it waits for everyone");
    world.enter_as(2, Door::Join(fixture.link));
    world
}

#[test]
fn the_event_chooses_the_seats_and_anyone_else_only_watches() {
    let table = fixture(1, [1, 2, 0, 0]);
    let mut world = playing(&table);
    let watcher = world.enter_as(3, Door::Join(table.link));
    assert_eq!(
        [0, 1, watcher].map(|page| world.view(page).seat),
        [Some(seat(0)), Some(seat(1)), None]
    );
    assert_eq!((world.seen(0).host, world.me(0).name.as_str()), (None, "Entrant 1"));
    for (page, request) in [
        (watcher, Request::Sit { seat: Some(seat(2)) }),
        (watcher, Request::Claim { seat: seat(0) }),
        (0, Request::Leave),
    ] {
        assert_eq!(world.ask(page, request), Some(Objection::EventSeats));
    }
}

#[test]
fn the_clock_lets_the_hand_in_play_finish_and_the_ending_survives_a_restart() {
    let mut table = fixture(1, [1, 2, 0, 0]);
    table.terms.ends_at = Some(1_060_000);
    let mut world = playing(&table);
    world.play_until(|world| {
        world.play(0).snapshot.sheet.len() == 1 && world.view(0).plays.len() == 8
    });
    world.wait(120_000);
    assert_eq!(world.view(0).outcome, None);
    world.finish();
    world.restart();
    world.connect_all();
    assert_eq!(
        (world.view(0).outcome.unwrap().ending, world.view(0).standing.hands),
        (Ending::Stopped, 2)
    );
    let game = world.record(0).unwrap().replay().unwrap();
    assert_eq!(world.store.reports.last().unwrap().progress, Progress::of(&game));
    let results = Vec::from_iter(
        world
            .store
            .results
            .iter()
            .flat_map(|result| &result.parts)
            .map(|part| (part.player.0, part.change.is_some())),
    );
    assert_eq!(results, [(1, false), (2, false)], "it is in their profiles, unrated");
}

#[test]
fn time_that_runs_out_between_hands_ends_the_match_there() {
    let mut table = fixture(1, [1, 2, 0, 0]);
    table.terms.ends_at = Some(1_060_000);
    let mut world = playing(&table);
    world.play_until(|world| world.play(0).snapshot.sheet.len() == 1);
    world.wait(60_000);
    assert_eq!(world.view(0).outcome.unwrap().ending, Ending::Stopped);
}

#[test]
fn a_substitute_takes_over_the_cards_and_a_bot_can_take_over_from_them() {
    let table = fixture(1, [1, 2, 0, 0]);
    let mut world = playing(&table);
    world.play_until(|world| world.view(0).plays.len() > 8);
    let (held, substitute) = (world.view(1).clone(), world.enter_as(3, Door::Join(table.link)));
    arrange(&mut world, &[fixture(1, [1, 3, 0, 0])]);
    assert_eq!((world.dismissal(1), world.view(substitute)), (Some(Dismissal::Replaced), &held));
    world.restart();
    world.connect(0);
    arrange(&mut world, &[fixture(1, [1, 0, 0, 0])]);
    world.play_on(|world| world.play(0).snapshot.sheet.len() == 1);
    assert_eq!(world.store.offences, []);
}

#[test]
fn a_table_that_the_organiser_settles_stops_and_goes_on_if_that_is_undone() {
    let table = fixture(1, [1, 2, 0, 0]);
    let mut world = playing(&table);
    world.play_until(|world| world.view(0).plays.len() > 8 && world.is_awaited(0));
    arrange(&mut world, &[]);
    let card = choose(world.view(0));
    assert_eq!(world.act(0, card), Some(Objection::OnBreak));
    arrange(&mut world, &[Fixture { begun: true, ..table }]);
    assert_eq!(world.act(0, card), None);
}

#[test]
fn a_table_that_was_dealt_and_is_gone_is_not_dealt_again() {
    let mut world = World::new(Limits::default(), 1);
    arrange(&mut world, &[Fixture { begun: true, ..fixture(1, [1, 0, 0, 0]) }]);
    assert_eq!(world.hall.census().tables, 0);
}

#[test]
fn the_same_deals_play_out_the_same_and_no_page_is_sent_them() {
    let deals = token(7);
    let tables = [1, 2].map(|player| {
        let mut table = fixture(player, [player.into(), 0, 0, 0]);
        (table.terms.same_deals, table.settings.rules) =
            (Some(deals), rules(|it| it.hand_limit = Some(2)));
        table
    });
    let mut world = World::new(Limits::default(), 1);
    arrange(&mut world, &tables);
    let pages = [1, 2].map(|player| world.enter_as(player, Door::Join(tables[player - 1].link)));
    let peeker = world.enter_as(2, Door::Join(tables[0].link));
    assert_eq!(world.dismissal(peeker), Some(Dismissal::SecretDeals));
    world.play_on(|world| pages.iter().all(|&page| world.view(page).outcome.is_some()));

    assert_eq!(world.play(0).snapshot.sheet, world.play(1).snapshot.sheet);
    let seeds = |room| {
        Vec::from_iter(world.jobs.iter().filter(|job| job.room == room).map(|job| job.task.seed))
    };
    assert_eq!(seeds(1), seeds(2));
    assert!(!world.jobs.is_empty() && world.jobs.iter().all(|job| job.exact && !job.hurry));
    let sent =
        String::from_iter(world.pages.iter().flat_map(|page| &page.received).map(Notice::write));
    assert!(!sent.contains(&Terms::deal_secret(deals)) && !sent.contains(r#"\"deal\""#));
    let kept = world.store.reports.last().unwrap().record.as_ref().unwrap();
    assert!(kept.contains(&Terms::deal_secret(deals)) && kept.contains(r#""deal""#));
    assert_eq!(world.store.results, []);
}

#[test]
fn a_table_that_is_taken_back_unused_is_deleted() {
    let mut world = World::new(Limits::default(), 1);
    arrange(&mut world, &[fixture(1, [1, 2, 0, 0])]);
    assert_eq!(world.hall.census().tables, 1);
    arrange(&mut world, &[]);
    assert_eq!(world.hall.census().tables, 0);
}
