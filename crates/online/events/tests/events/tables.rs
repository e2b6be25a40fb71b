use spades_events::{Change, Format, Score, TableAct};
use spades_room::Progress;
use spades_rules::{Ending, Outcome, Side};

use crate::night::{Night, setup, token};

fn report(points: [i32; 2]) -> TableAct {
    TableAct::Report(Score::of(points.into()))
}

fn progress(scores: [i32; 2], winner: Option<usize>) -> Progress {
    let outcome =
        winner.map(|side| Outcome { winner: Some(Side::new(side)), ending: Ending::HandLimit });
    Progress { scores: scores.into(), margins: vec![0], outcome }
}

/// Its one table is P1 & P2 against P3 & P4, and P5 & P6 have come late.
fn night() -> (Night, u32) {
    let mut night = Night::started(setup(Format::Knockout), 4);
    night.check_in(5, &["P5", "P6"]).unwrap();
    let table = night.open()[0].id;
    (night, table)
}

#[test]
fn a_result_needs_the_same_score_from_both_sides() {
    let (mut night, table) = night();
    for (player, points) in [(1, [200, 100]), (2, [200, 100]), (3, [200, 110])] {
        night.act(player, table, report(points)).unwrap();
        assert_eq!(night.open().len(), 1);
    }
    assert_eq!(
        night.act(5, table, report([200, 110])).unwrap_err(),
        "Only those at this table, or an organiser, can do that."
    );
    night.act(2, table, report([200, 110])).unwrap();
    assert_eq!(night.page().table(table).unwrap().score, Some(Score::of(vec![200, 110])));
    assert_eq!(night.act(3, table, report([0, 110])).unwrap_err(), "This event is over.");
}

#[test]
fn a_knockout_takes_no_draw() {
    let (mut night, table) = night();
    assert!(
        night
            .act(1, table, report([100, 100]))
            .unwrap_err()
            .starts_with("A knockout needs a winner.")
    );
}

#[test]
fn a_finished_pad_is_its_keepers_report_until_it_is_corrected() {
    let (mut night, table) = night();
    night.act(1, table, TableAct::KeepScore(token(7))).unwrap();
    night.event.hear(1, table, Some(token(7)), progress([200, 100], Some(0)));
    assert_eq!(night.open()[0].report.as_ref().unwrap().score.points, [200, 100]);
    night.event.hear(1, table, Some(token(7)), progress([150, 100], None));
    assert_eq!((&night.open()[0].report, &night.open()[0].totals), (&None, &vec![150, 100]));
}

#[test]
fn a_pad_that_has_been_taken_over_is_no_longer_heard() {
    let (mut night, table) = night();
    night.act(1, table, TableAct::KeepScore(token(7))).unwrap();
    night.act(3, table, TableAct::KeepScore(token(8))).unwrap();
    night.event.hear(1, table, Some(token(7)), progress([200, 100], None));
    assert_eq!(night.open()[0].hands, 0);
}

#[test]
fn a_match_on_screens_settles_itself_and_cannot_be_moved_by_a_player() {
    let (mut night, table) = night();
    night.act(1, table, TableAct::PlayOnScreens).unwrap();
    night.event.hear(1, table, None, progress([0, 90], None));
    assert!(
        night
            .act(1, table, TableAct::KeepScore(token(7)))
            .unwrap_err()
            .contains("Only an organiser can move it")
    );
    assert_eq!(night.event.fixtures(&night.club, 1, token(2)).len(), 1);
    night.event.hear(1, table, None, progress([0, 200], Some(1)));
    assert_eq!(night.places(), ["1 P3 & P4", "2 P1 & P2"]);
    assert_eq!(night.event.fixtures(&night.club, 1, token(2)), []);
}

#[test]
fn a_secret_result_cannot_be_guessed_at_or_cleared() {
    let mut night = Night::started(setup(Format::SameDeals), 2);
    let table = night.open()[0].id;
    night.act(1, table, TableAct::PlayOnScreens).unwrap();
    night.event.hear(1, table, None, progress([90, 0], Some(0)));
    let why = Err("With the same deals, only the server keeps the score.".into());
    for guess in [[90, 0], [80, 0]] {
        assert_eq!(night.act(0, table, report(guess)), why);
    }
    assert_eq!(night.change(Change::Score(table, None)).map(drop), why);
}

#[test]
fn one_who_is_withdrawn_from_the_same_deals_earns_nothing() {
    let mut night = Night::started(setup(Format::SameDeals), 2);
    let table = night.open()[0].id;
    night.act(1, table, TableAct::PlayOnScreens).unwrap();
    night.event.hear(1, table, None, progress([90, 0], None));
    for (is_withdrawn, merit) in [(false, 2), (true, 0)] {
        let mut night = night.clone();
        night.change(Change::Withdrawn(night.entrant("P1"), is_withdrawn)).unwrap();
        night.change(Change::Finish).unwrap();
        assert_eq!(night.page().standings[0].merit, merit);
    }
}
