use spades_events::{Change, ClubChange, Format, PersonId, club_page, records};
use spades_room::PlayerId;

use crate::night::{Night, ORGANISER, entry, name, setup, token};

#[test]
fn a_name_on_the_list_moves_to_a_new_phone_only_with_an_organisers_consent() {
    let mut night = Night::new(setup(Format::Rotating), 4);
    let (old, new) = (PlayerId(2), PlayerId(99));
    night.check_in(99, &["p2"]).unwrap();
    let claims = vec![night.club.viewer(Some(new)).claim.unwrap().number];
    assert_eq!((night.club.person_of(new), night.page().entrants.len()), (None, 4));
    let agree = ClubChange::Answer { claims, agree: true };
    assert_eq!(
        night.club.change(1, new, agree.clone()).unwrap_err(),
        "Only an organiser can do that."
    );
    night.club.change(1, ORGANISER, agree).unwrap();
    assert_eq!([old, new].map(|player| night.club.person_of(player)), [None, Some(PersonId(2))]);
}

#[test]
fn the_role_can_be_shared_but_not_given_up_by_the_last_who_has_it() {
    let mut night = Night::new(setup(Format::Rotating), 1);
    let resign = ClubChange::Organiser(PersonId(0), false);
    assert_eq!(
        night.club.change(1, ORGANISER, resign.clone()).unwrap_err(),
        "Make someone else an organiser first."
    );
    night.club.change(1, ORGANISER, ClubChange::Organiser(PersonId(1), true)).unwrap();
    night.club.change(1, ORGANISER, resign).unwrap();
    assert_eq!([0, 1].map(|player| night.club.is_organiser(PlayerId(player))), [false, true]);
}

#[test]
fn naming_a_partner_pairs_with_them_unless_they_have_one() {
    let mut night = Night::new(setup(Format::RoundRobin), 2);
    night.check_in(3, &["P3", "P1"]).unwrap();
    assert_eq!(
        Vec::from_iter(night.page().entrants.into_iter().map(|it| it.name)),
        ["P2", "P3 & P1"]
    );
    assert_eq!(night.check_in(2, &["P2", "P1"]).unwrap_err(), "P1 has a partner already.");
}

#[test]
fn the_next_event_expects_the_same_people_and_adds_to_the_season() {
    let mut night = Night::started(setup(Format::RoundRobin), 6);
    night.play_out();
    let first = night.event.clone();
    night.event = first.again(5, token(3)).unwrap();
    assert_eq!(
        (night.page().setup.format, &night.page().expected[0]),
        (Format::RoundRobin, &entry(&["P1", "P2"]))
    );
    night.change(Change::Enter(vec![entry(&["P1", "P3"]), entry(&["P2", "P4"])])).unwrap();
    assert_eq!(night.page().expected, [entry(&["P5", "P6"])]);
    night.next_round();
    night.play_out();

    let events = [(token(9), night.event.clone()), (token(8), first)];
    let page = club_page(&night.club, 9, &events);
    let table = Vec::from_iter(page.table.iter().map(|it| (it.place, it.person.0, it.points)));
    assert_eq!(table, [(1, 1, 5), (2, 2, 4), (2, 3, 4), (4, 4, 3), (5, 5, 1), (5, 6, 1)]);
    let with_p2 = &records(PersonId(1), &events)[0];
    assert_eq!([with_p2.with, with_p2.against].map(|it| it.to_string()), ["2–0", "1–0"]);

    night.club.change(9, ORGANISER, ClubChange::Season(2)).unwrap();
    assert_eq!(club_page(&night.club, 9, &events).table, []);
    night.club.change(9, ORGANISER, ClubChange::Season(1)).unwrap();
    assert_eq!(club_page(&night.club, 9, &events), page);
}

#[test]
fn a_no_show_earns_no_season_points_and_gives_none() {
    let mut night = Night::started(setup(Format::RoundRobin), 6);
    night.change(Change::Withdrawn(night.entrant("P5 & P6"), true)).unwrap();
    night.play_out();
    let page = club_page(&night.club, 9, &[(token(9), night.event)]);
    let table = Vec::from_iter(page.table.iter().map(|it| (it.person.0, it.points)));
    assert_eq!(table, [(1, 2), (2, 2), (3, 1), (4, 1)]);
}

#[test]
fn one_player_cannot_fill_the_list_with_partners() {
    let mut night = Night::new(setup(Format::RoundRobin), 1);
    let mut bring = |guest: usize| {
        night.event.check_out(PersonId(1)).unwrap();
        night.check_in(1, &["P1", &format!("Guest {guest}")])
    };
    (0..10).for_each(|guest| bring(guest).unwrap());
    assert!(bring(10).unwrap_err().starts_with("You have put 10 people on the list already."));
    bring(3).unwrap();

    let crowd = Vec::from_iter((0..257).map(|number| entry(&[&format!("N{number}")])));
    assert!(
        night.change(Change::Enter(crowd)).unwrap_err().starts_with("A list can have up to 256")
    );
    assert_eq!(night.check_in(2, &["A", "B", "C"]).unwrap_err(), "People enter alone or in pairs.");
}

#[test]
fn a_substitute_takes_the_place_in_the_season_and_both_are_expected_next_time() {
    let mut night = Night::started(setup(Format::RoundRobin), 8);
    night.change(Change::Withdrawn(night.entrant("P7 & P8"), true)).unwrap();
    night.score_round();
    night.next_round();
    night.score_round();
    let (entrant, old) = (night.entrant("P1 & P2"), Some(PersonId(2)));
    night.change(Change::Substitute { entrant, old, new: Some(name("Sub")) }).unwrap();
    night.play_out();
    let page = club_page(&night.club, 9, &[(token(9), night.event.clone())]);
    let line = |id| page.table.iter().find(|it| it.person.0 == id).map(|it| (it.points, it.firsts));
    assert_eq!([9, 2, 7].map(line), [Some((3, 1)), Some((1, 0)), None]);
    night.event = night.event.again(9, token(3)).unwrap();
    let expected = [&["P1", "Sub"][..], &["P3", "P4"], &["P5", "P6"], &["P2"]];
    assert_eq!(night.page().expected, expected.map(entry));
}
