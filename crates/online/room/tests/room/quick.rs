//! Quick play: who is put with whom, and how soon.

use spades_room::*;
use spades_table::Level;

use crate::world::*;

pub(crate) const CASUAL: Search = search(false);
pub(crate) const RATED: Search = search(true);

const fn search(rated: bool) -> Search {
    let mode = Mode { game: QuickGame::Standard, rated };
    Search { mode, party: None, new_table: false, face_down: spades_table::FaceDown::Never }
}

pub(crate) fn together(search: Search) -> Search {
    Search { party: Some(token(99)), ..search }
}

/// Page `n` is player `n`'s.
pub(crate) fn seeking(searches: &[Search]) -> World {
    let mut world = World::new(Limits::default(), 0);
    searches
        .iter()
        .enumerate()
        .for_each(|(player, &search)| _ = world.enter_as(player, Door::Quick(search)));
    world.wait(500);
    world
}

pub(crate) fn rate(world: &mut World, player: usize, mean: f64) {
    world.profile(player).ratings.entry(QuickGame::Standard).or_default().all.mean = mean;
}

fn match_of(world: &World, page: usize) -> Option<&str> {
    Some(&world.pages[page].client.play()?.snapshot.match_id)
}

#[test]
fn someone_alone_is_dealt_in_within_five_seconds_with_bots_that_say_so() {
    for game in QuickGame::ALL {
        let mut world = seeking(&[Search { mode: Mode { game, rated: false }, ..CASUAL }]);
        assert_eq!(world.hall.overview().waiting, [(Mode { game, rated: false }, 1)]);
        world.wait(2500);
        let names = world.play(0).snapshot.players.iter().map(|player| player.name.as_str());
        assert_eq!(Vec::from_iter(names), ["Player 0", "Bot Riley", "Bot Sam", "Bot Jordan"]);
        let options = *world.view(0).rules.options();
        assert_eq!(
            (options.target, options.hand_limit, world.seen(0).settings.clock),
            (300, Some(7), Some(20))
        );
        assert_eq!((world.hall.overview().playing, world.hall.overview().waiting), (1, Vec::new()));
        assert!(world.pages[0].client.link().is_some());
    }
}

#[test]
fn a_page_that_sends_no_nonce_holds_a_casual_table_up_for_under_five_seconds() {
    let mut world = World::new(Limits::default(), 0);
    world.enter_as(0, Door::Quick(CASUAL));
    world.enter_as(1, Door::Quick(CASUAL));
    let silent = world.pages[1].socket.take();
    world.wait(4999);
    assert!(silent.is_some() && match_of(&world, 0).is_some());
}

#[test]
fn a_later_arrival_takes_a_bots_seat_between_hands_unless_they_want_a_new_table() {
    let mut world = seeking(&[CASUAL]);
    world.wait(3000);
    let late = world.enter_as(1, Door::Quick(CASUAL));
    world.wait(3000);
    assert_eq!((match_of(&world, late), world.view(late).hand), (match_of(&world, 0), None));
    let impatient = world.enter_as(2, Door::Quick(Search { new_table: true, ..CASUAL }));
    world.wait(3000);
    assert!(
        world.view(impatient).hand.is_some() && match_of(&world, impatient) != match_of(&world, 0)
    );
    world.ask(impatient, Request::Leave);

    world.play_on(|world| world.view(late).seat.is_some());
    assert_eq!((world.view(late).turn, world.play(late).snapshot.sheet.len()), (None, 1));
    world.play_on(|world| world.view(0).outcome.is_some());
    let parts = &world.store.results.last().unwrap().parts;
    assert_eq!(
        Vec::from_iter(parts.iter().map(|part| (part.hands.start, part.change.is_some()))),
        [(0, false), (1, false)]
    );
    assert!(world.store.offences.is_empty());
}

#[test]
fn an_arrival_who_goes_before_the_next_hand_is_never_seated() {
    let mut world = seeking(&[CASUAL]);
    world.wait(3000);
    let late = world.enter_as(1, Door::Quick(CASUAL));
    world.wait(3000);
    world.disconnect(late);
    assert_eq!((world.seen(0).members.len(), world.hall.tables_of(PlayerId(1)).len()), (1, 0));
}

#[test]
fn partners_wait_for_each_other_and_sit_opposite() {
    let mut world = seeking(&[together(CASUAL)]);
    world.wait(60_000);
    assert_eq!(world.pages[0].client.waiting().unwrap().waited_ms, None);
    assert_eq!(world.hall.overview().waiting, []);
    world.enter_as(1, Door::Quick(together(CASUAL)));
    assert_eq!(world.pages[0].client.waiting().unwrap().partner, Name::new("Player 1").ok());
    let third = world.enter_as(2, Door::Quick(together(CASUAL)));
    assert_eq!(world.dismissal(third), Some(Dismissal::PartyFull));
    world.wait(3000);
    assert_eq!([0, 1].map(|page| world.view(page).seat), [Some(seat(0)), Some(seat(2))]);

    let solo = Search { mode: Mode { game: QuickGame::Solo, rated: false }, ..together(CASUAL) };
    let page = world.enter_as(3, Door::Quick(solo));
    assert_eq!(world.dismissal(page), Some(Dismissal::NoPartners));
}

#[test]
fn a_pair_is_seated_though_three_came_alone_before_it() {
    let mut world = seeking(&[RATED; 3]);
    (3..5).for_each(|player| _ = world.enter_as(player, Door::Quick(together(RATED))));
    world.wait(500);
    assert_eq!(
        [0, 1, 2, 3, 4].map(|page| match_of(&world, page).is_some()),
        [true, true, false, true, true]
    );
}

#[test]
fn a_rated_search_widens_with_time_and_evens_the_sides() {
    let mut world = World::new(Limits::default(), 0);
    for (player, mean) in [1500.0, 1900.0, 1550.0, 1520.0].into_iter().enumerate() {
        rate(&mut world, player, mean);
        world.enter_as(player, Door::Quick(RATED));
    }
    world.wait(19_000);
    assert_eq!(match_of(&world, 0), None);
    world.wait(2000);
    assert_eq!(world.view(0).rules.partner(world.view(1).seat.unwrap()), world.view(0).seat);
    assert_eq!(world.me(1).rating.unwrap().0.to_string(), "1900?");
}

#[test]
fn rated_play_takes_bots_only_when_asked_after_thirty_seconds_and_then_off_the_leaderboard() {
    let mut world = World::new(Limits::default(), 0);
    rate(&mut world, 0, 1250.0);
    world.enter_as(0, Door::Quick(RATED));
    world.wait(29_999);
    assert_eq!(world.ask(0, Request::TakeBots), Some(Objection::TooSoon));
    world.wait(600_000);
    assert_eq!(match_of(&world, 0), None);
    assert_eq!(world.ask(0, Request::TakeBots), None);
    world.wait(500);
    assert_eq!(world.seen(0).settings.bots, Level::Easy);
    world.play_on(|world| world.view(0).outcome.is_some());
    let ratings = world.profile(0).ratings_in(QuickGame::Standard);
    assert!(ratings.all.mean != 1250.0 && ratings.people == Rating::default());
    assert_eq!(world.me(0).rating, Some((ratings.all.shown(), ratings.all.shown().points - 1250)));
}

#[test]
fn a_rated_table_has_fixed_seats_no_host_no_watchers_and_only_phrases() {
    let mut world = seeking(&[RATED; 4]);
    let member = world.me(1).id;
    assert_eq!(world.ask(0, Request::Remove { member }), Some(Objection::NotHost));
    assert_eq!(world.ask(0, Request::Sit { seat: None }), Some(Objection::FixedSeats));
    assert_eq!(world.ask(0, Request::Chat("Lead hearts".into())), Some(Objection::Strangers));
    assert_eq!(world.ask(0, Request::Chat("Good luck".into())), None);
    let watcher = world.enter_as(4, world.door());
    assert_eq!(world.dismissal(watcher), Some(Dismissal::NoWatching));
}

#[test]
fn a_silent_page_learns_no_opponent_and_sits_out_while_the_others_keep_their_place() {
    let mut world = seeking(&[RATED; 3]);
    world.wait(25_000);
    world.enter_as(3, Door::Quick(RATED));
    world.pages[3].socket = None;
    world.wait(1000);
    assert_eq!(world.seen(0).members.len(), 1);
    world.wait(8000);
    assert!(world.store.rooms.is_empty() && world.store.offences.is_empty());
    world.connect(0);
    assert!(world.pages[0].client.waiting().unwrap().waited_ms > Some(30_000));
    assert!(world.pages[0].client.lobby().is_none());
    world.connect(3);
    assert!(matches!(world.dismissal(3), Some(Dismissal::MustWait(..=30_000))));
}

#[test]
fn someone_who_answers_and_goes_before_the_deal_is_not_dealt_in() {
    let mut world = World::new(Limits::default(), 0);
    (0..3).for_each(|player| _ = world.enter_as(player, Door::Quick(CASUAL)));
    let slow = world.pages[2].socket.take();
    world.wait(3000);
    world.disconnect(1);
    world.pages[2].socket = slow;
    world.connect(2);
    world.wait(2000);
    assert_eq!((world.seen(0).started, world.seen(0).members.len()), (true, 2));
}

#[test]
fn a_player_has_one_search_and_one_seat_however_many_devices() {
    let mut world = seeking(&[RATED; 3]);
    let phone = world.enter_as(0, Door::Quick(RATED));
    world.wait(500);
    assert_eq!((world.dismissal(0), match_of(&world, phone)), (Some(Dismissal::SearchMoved), None));
    world.enter_as(3, Door::Quick(RATED));
    world.wait(500);
    let tablet = world.enter_as(0, Door::Quick(CASUAL));
    assert_eq!(world.play(tablet), world.play(phone));
    assert_eq!(world.told(tablet), [Happening::BackAtTable]);
}

#[test]
fn without_the_flag_there_is_no_queue_and_no_list() {
    let mut world = World::new(Limits::default(), 0);
    world.enter_as(0, Door::Create(Settings::default()));
    assert_eq!(world.ask(0, Request::List(true)), None);
    world.public_play = false;
    world.restart();
    world.connect(0);
    assert_eq!(
        (world.ask(0, Request::List(true)), world.seen(0).listed),
        (Some(Objection::CannotList), false)
    );
    let page = world.enter_as(1, Door::Quick(CASUAL));
    assert_eq!(world.dismissal(page), Some(Dismissal::NoPublicPlay));
}

#[test]
fn a_listed_table_lets_in_strangers_without_its_link_or_its_earlier_chat() {
    let mut world = World::new(Limits::default(), 0);
    world.enter_as(0, Door::Create(Settings::default()));
    world.ask(0, Request::Chat("A private word".into()));
    assert_eq!(world.hall.overview(), Overview::default());
    world.ask(0, Request::List(true));
    let listing = world.hall.overview().tables.remove(0);
    assert_eq!((listing.open_seats, listing.rules.as_str()), (3, "Standard"));

    let stranger = world.enter_as(1, Door::Join(listing.link));
    let received: String = world.pages[stranger].received.iter().map(Notice::write).collect();
    assert!(
        !received.contains("private")
            && !received.contains(&world.pages[0].client.link().unwrap().reveal())
    );
    assert_eq!(world.ask(stranger, Request::Claim { seat: seat(0) }), Some(Objection::SeatTaken));
    world.ask(0, Request::List(false));
    assert_eq!(world.ask(0, Request::Chat("Hello you".into())), Some(Objection::Strangers));
    let late = world.enter_as(2, Door::Join(listing.link));
    assert_eq!(world.dismissal(late), Some(Dismissal::NotListed));
}

#[test]
fn the_lobby_is_no_larger_for_more_players() {
    let mut world = World::new(Limits { tables_per_address: 100, ..Limits::default() }, 0);
    for player in 0..30 {
        world.enter_as(player, Door::Create(Settings::default()));
        world.ask(player, Request::List(true));
    }
    assert_eq!((world.hall.overview().tables.len(), world.hall.overview().playing), (20, 30));
}
