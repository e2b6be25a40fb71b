use spades_events::page::TieBreak;
use spades_events::{Change, Format, Setup, TableAct};
use spades_room::Progress;

use crate::night::{DEADLINE, Night, setup};

/// `points` is asked of each table's two sides, by their first names.
fn play(night: &mut Night, points: impl Fn(u32, u32) -> [i32; 2]) {
    loop {
        for table in night.open() {
            let [one, other] = [0, 1].map(|seat| table.seats[seat].unwrap().0);
            let [first, second] = points(one.min(other), one.max(other));
            night.score(table.id, if one < other { [first, second] } else { [second, first] });
        }
        if night.page().is_over {
            return;
        }
        night.next_round();
    }
}

#[test]
fn head_to_head_comes_before_point_difference_and_is_shown() {
    let mut night = Night::started(setup(Format::RoundRobin), 8);
    play(&mut night, |one, other| match (one, other) {
        (1, 3) | (1, 5) | (5, 7) => [101, 100],
        (1, 7) => [100, 101],
        _ => [500, 0],
    });
    assert_eq!(night.places(), ["1 P1 & P2", "2 P3 & P4", "3 P5 & P6", "4 P7 & P8"]);
    assert!(night.page().standings.iter().all(|line| line.tie_break == Some(TieBreak::HeadToHead)));
}

#[test]
fn three_who_beat_each_other_are_parted_by_point_difference_or_share_a_place() {
    let mut night = Night::started(setup(Format::RoundRobin), 6);
    let mut level = night.clone();
    play(&mut night, |one, other| if (one, other) == (1, 5) { [0, 300] } else { [200, 100] });
    assert_eq!(night.places(), ["1 P5 & P6", "2 P3 & P4", "3 P1 & P2"]);
    assert_eq!(night.page().standings[0].tie_break, Some(TieBreak::Difference));
    play(&mut level, |one, other| if (one, other) == (1, 5) { [100, 200] } else { [200, 100] });
    assert_eq!(level.places(), ["1 P1 & P2", "1 P3 & P4", "1 P5 & P6"]);
}

#[test]
fn sitting_out_a_rotation_is_half_a_win() {
    let mut night = Night::started(setup(Format::Rotating), 5);
    night.score_round();
    assert_eq!(
        Vec::from_iter(night.page().standings.iter().map(|line| line.merit)),
        [2, 2, 1, 0, 0]
    );
}

#[test]
fn the_best_seeds_get_the_byes_and_meet_last() {
    let mut night = Night::started(setup(Format::Knockout), 12);
    assert_eq!(night.seating(), ["P7 & P8 v P9 & P10", "P5 & P6 v P11 & P12"]);
    night.play_out();
    assert_eq!(night.seating(), ["P1 & P2 v P3 & P4"]);
    assert_eq!(
        night.places(),
        ["1 P1 & P2", "2 P3 & P4", "3 P5 & P6", "3 P7 & P8", "5 P9 & P10", "5 P11 & P12"]
    );
}

#[test]
fn an_unseeded_knockout_is_drawn_by_lot() {
    let [seeded, drawn] =
        [true, false].map(|seeded| Night::started(Setup { seeded, ..setup(Format::Knockout) }, 32));
    assert_ne!(seeded.seating(), drawn.seating());
}

#[test]
fn a_double_knockout_is_not_lost_in_one_match() {
    let mut night = Night::started(Setup { double: true, ..setup(Format::Knockout) }, 4);
    for (points, is_over) in [([200, 100], false), ([100, 200], false), ([100, 200], true)] {
        night.score(night.open()[0].id, points);
        assert_eq!(night.page().is_over, is_over);
        _ = night.change(Change::StartRound(night.page().rounds.len() as u32 + 1));
    }
    assert_eq!(night.places(), ["1 P3 & P4", "2 P1 & P2"]);
}

#[test]
fn the_same_deals_are_scored_by_matchpoints_and_kept_secret_until_they_close() {
    let mut night = Night::started(Setup { deals: 2, ..setup(Format::SameDeals) }, 3);
    let tables = night.open();
    for ((player, table), margins) in
        (1..).zip(&tables).zip([vec![4321, -10], vec![4321, 20], vec![-70]])
    {
        night.act(player, table.id, TableAct::PlayOnScreens).unwrap();
        night.event.hear(
            night.now,
            table.id,
            None,
            Progress { scores: vec![8765, 0], margins, outcome: None },
        );
    }
    let secret = night.page();
    let sent = serde_json::to_string(&(
        &secret.rounds[0].tables.iter().map(|it| (&it.score, &it.totals)).collect::<Vec<_>>(),
        &secret.deals,
    ))
    .unwrap();
    assert_eq!(sent, "[[[null,[]],[null,[]],[null,[]]],[]]");
    assert_eq!((secret.standings, secret.seal.unwrap().1), (Vec::new(), None));

    night.now = DEADLINE;
    let late = Progress { scores: vec![0, 0], margins: vec![-70, 900], outcome: None };
    night.event.hear(night.now, tables[2].id, None, late);
    assert_eq!(night.places(), ["1 P2", "2 P1", "3 P3"]);
    assert_eq!(Vec::from_iter(night.page().standings.iter().map(|line| line.merit)), [7, 5, 0]);
    assert!(night.page().seal.unwrap().1.is_some());
    let later = Setup { deadline: 2 * DEADLINE, ..night.page().setup };
    assert_eq!(
        night.change(Change::Setup(later.into())).unwrap_err(),
        "The deals have been shown, so the event cannot open again."
    );
}
