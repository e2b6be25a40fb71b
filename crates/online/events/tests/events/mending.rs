use spades_events::list::Entry;
use spades_events::{Change, Format, PersonId, RoundEnd, Score, Setup, TableAct};
use spades_room::PlayerId;

use crate::night::{Night, ORGANISER, entry, name, setup};

#[test]
fn a_wrong_winner_found_two_rounds_later_voids_what_followed_until_it_is_undone() {
    let mut night = Night::started(setup(Format::Knockout), 16);
    let first = night.open()[0].id;
    night.play_out();
    let (before, wrong) = (night.places(), Change::Score(first, Some(Score::of(vec![100, 200]))));

    let mut looked = night.clone();
    let effects =
        looked.event.change(&mut looked.club, 1, ORGANISER, &wrong, None).unwrap().unwrap();
    assert_eq!(looked.event, night.event);
    for line in [
        "Round 1, table 1: P1 & P2 100, P15 & P16 200. It was: P1 & P2 200, P15 & P16 100.",
        "Round 2, table 1 no longer counts.",
        "Round 3, table 1 no longer counts.",
        "Knocked out: P1 & P2.",
        "No longer out: P15 & P16.",
        "The event has more to play.",
    ] {
        assert!(effects.contains(&line.into()), "{line} is not in {effects:#?}");
    }

    night.change(wrong).unwrap();
    let mut replayed = night.clone();
    replayed.play_out();
    assert_eq!(replayed.places()[..2], ["1 P3 & P4", "2 P7 & P8"]);
    night.undo().unwrap();
    assert_eq!((night.places(), night.page().is_over), (before, true));
    assert_eq!(night.page().log.iter().filter(|entry| entry.is_correction).count(), 2);
}

#[test]
fn a_preview_that_has_gone_stale_is_shown_again() {
    let mut night = Night::started(setup(Format::RoundRobin), 8);
    let (home, table) = (Change::Withdrawn(night.entrant("P1 & P2"), true), night.open()[0].id);
    let first = night.event.change(&mut night.club, 1, ORGANISER, &home, None).unwrap().unwrap();
    night.score(table, [200, 100]);
    let second = night.event.change(&mut night.club, 1, ORGANISER, &home, Some(&first));
    assert!(first.iter().any(|line| line.contains("won by P7 & P8, by forfeit")), "{first:?}");
    assert_eq!(
        second.unwrap().unwrap()[..2],
        ["Withdrawn: P1 & P2.", "Each side that has yet to meet them wins by forfeit."]
    );
}

#[test]
fn a_pair_that_goes_home_forfeits_to_all_whom_it_has_not_met() {
    let mut night = Night::started(setup(Format::RoundRobin), 8);
    night.change(Change::Withdrawn(night.entrant("P1 & P2"), true)).unwrap();
    night.play_out();
    let page = night.page();
    assert_eq!(
        Vec::from_iter(page.standings.iter().map(|line| line.record.to_string())),
        ["3–0", "2–1", "1–2", "0–3"]
    );
    assert_eq!(page.entrant_name(page.standings[3].entrant), "P1 & P2");
}

#[test]
fn an_odd_one_out_has_a_bot_for_a_partner_until_someone_comes_late() {
    let mut night = Night::started(setup(Format::RoundRobin), 3);
    assert_eq!(night.seating(), ["P1 & P2 v P3 & Bot"]);
    night.check_in(4, &["P4"]).unwrap();
    assert_eq!(
        (night.page().late, night.seating()),
        (vec![entry(&["P4"])], vec!["P1 & P2 v P3 & Bot".into()])
    );
    let effects = night.change(Change::Enter(night.page().late)).unwrap();
    assert_eq!(effects, ["P4 takes over from a bot.", "Round 1, table 1: P1 & P2 v P3 & P4."]);
    assert_eq!(night.page().late, []);
}

#[test]
fn a_late_pair_plays_whoever_had_the_bye_at_once() {
    for (format, table) in
        [(Format::RoundRobin, "P1 & P2 v Ann & Bo"), (Format::Knockout, "P1 & P2 v Ann & Bo")]
    {
        let mut night = Night::started(setup(format), 6);
        night.change(Change::Enter(vec![entry(&["Ann", "Bo"])])).unwrap();
        assert_eq!(night.seating()[1], table);
    }
}

#[test]
fn whoever_is_sitting_out_takes_a_no_shows_seat() {
    let mut night = Night::started(setup(Format::Rotating), 5);
    let before = night.seating()[0].clone();
    night.change(Change::Withdrawn(night.entrant("P3"), true)).unwrap();
    assert_eq!(night.seating(), [before.replace("P3", "P1")]);
    assert!(night.page().rounds[0].sitting_out.is_empty());
}

#[test]
fn bots_can_make_up_the_last_table() {
    let night = Night::started(Setup { bots_fill: true, ..setup(Format::Rotating) }, 6);
    assert_eq!((night.seating().len(), night.seating().concat().matches("Bot").count()), (2, 2));
}

#[test]
fn a_substitute_plays_from_the_match_in_play_on() {
    let mut night = Night::started(setup(Format::RoundRobin), 8);
    night.score_round();
    night.next_round();
    let (entrant, old) = (night.entrant("P1 & P2"), Some(PersonId(2)));
    night.change(Change::Substitute { entrant, old, new: Some(name("Sub")) }).unwrap();
    let page = night.page();
    let partners = page
        .tables()
        .flat_map(|table| page.side_names(table))
        .filter(|side| side.starts_with("P1"));
    assert_eq!(Vec::from_iter(partners), ["P1 & P2", "P1 & Sub"]);
    assert_eq!(night.places()[0], "1 P1 & Sub");
}

#[test]
fn a_round_can_be_taken_back_until_it_has_a_result() {
    let mut night = Night::started(setup(Format::Rotating), 8);
    let start = night.page().log[0].id;
    night.score(night.open()[0].id, [1, 0]);
    assert!(
        night
            .change(Change::Undo(start))
            .unwrap_err()
            .starts_with("Later changes or results build on that.")
    );
    night.undo().unwrap();
    assert_eq!(night.change(Change::Undo(start)).unwrap(), ["Round 1 is taken back."]);
    assert!(!night.event.has_started());
}

#[test]
fn a_round_waits_for_every_result_and_a_second_tap_starts_no_other() {
    let mut night = Night::started(setup(Format::Rotating), 8);
    assert_eq!(
        night.change(Change::StartRound(2)).unwrap_err(),
        "Round 1, table 1 has no result yet."
    );
    night.change(Change::StartRound(1)).unwrap();
    assert_eq!(night.page().rounds.len(), 1);
}

#[test]
fn only_an_organiser_changes_an_event() {
    let mut night = Night::new(setup(Format::Rotating), 4);
    let refused = night.event.change(&mut night.club, 1, PlayerId(1), &Change::StartRound(1), None);
    assert_eq!(refused.unwrap_err(), "Only an organiser can do that.");
}

#[test]
fn a_reported_result_is_not_lost_to_someone_going_home_or_coming_late() {
    let mut night = Night::started(setup(Format::Rotating), 3);
    let (table, before) = (night.open()[0].id, night.seating());
    night.act(1, table, TableAct::Report(Score::of(vec![200, 100]))).unwrap();
    assert_eq!(
        night.change(Change::Withdrawn(night.entrant("P1"), true)).unwrap_err(),
        "Round 1, table 1 has reported its result. Confirm or correct that first."
    );
    night.change(Change::Enter(vec![entry(&["Late"])])).unwrap();
    assert_eq!(night.seating(), before);
}

#[test]
fn a_side_cannot_come_back_into_a_bracket_that_has_gone_on_without_it() {
    let mut night = Night::started(setup(Format::Knockout), 16);
    night.score_round();
    let home = night.entrant("P1 & P2");
    night.change(Change::Withdrawn(home, true)).unwrap();
    night.next_round();
    night.clone().change(Change::Withdrawn(home, false)).unwrap();
    night.play_out();
    assert_eq!(
        night.change(Change::Withdrawn(home, false)).unwrap_err(),
        "The bracket has gone on without them, so they cannot come back in."
    );
}

#[test]
fn someone_who_has_been_knocked_out_can_fill_in() {
    let mut night = Night::started(setup(Format::Knockout), 8);
    let (entrant, old) = (night.entrant("P1 & P2"), Some(PersonId(2)));
    let fill_in = Change::Substitute { entrant, old, new: Some(name("P7")) };
    assert_eq!(
        night.change(fill_in.clone()).unwrap_err(),
        "A substitute must be someone who is not playing already."
    );
    night.score_round();
    night.change(fill_in).unwrap();
    night.next_round();
    assert_eq!(night.seating(), ["P1 & P7 v P3 & P4"]);
    assert_eq!(night.page().entrant_of(PersonId(7)).unwrap().id, entrant);
    assert_eq!(
        night.change(Change::Withdrawn(night.entrant("P7 & P8"), false)).unwrap_err(),
        "P7 is filling in for someone else."
    );
}

#[test]
fn the_same_deals_cannot_be_shown_and_then_played() {
    let mut night = Night::started(setup(Format::SameDeals), 2);
    let start = night.page().log[0].id;
    night.change(Change::Finish).unwrap();
    assert!(night.page().seal.unwrap().1.is_some());
    assert!(night.clone().undo().is_err());
    assert!(night.change(Change::Undo(start)).is_err());
}

#[test]
fn a_round_robin_closes_up_when_a_pair_goes_home() {
    let mut night = Night::started(setup(Format::RoundRobin), 10);
    assert_eq!(night.page().planned_rounds, Some(5));
    night.score_round();
    night.change(Change::Withdrawn(night.entrant("P9 & P10"), true)).unwrap();
    assert_eq!(night.page().planned_rounds, Some(4));
    night.play_out();
    assert_eq!(Vec::from_iter(night.page().rounds.iter().map(|it| it.tables.len())), [2, 2, 2, 1]);
}

#[test]
fn finishing_early_names_what_is_lost_and_rewards_nobody_for_a_round_unplayed() {
    let mut night = Night::started(setup(Format::Rotating), 9);
    night.score_round();
    night.next_round();
    let table = &night.open()[0];
    let reporter = table.seats[0].unwrap().0.into();
    night.act(reporter, table.id, TableAct::Report(Score::of(vec![1, 0]))).unwrap();
    assert_eq!(
        night.change(Change::Finish).unwrap(),
        [
            "The event ends here.",
            "Round 2, table 1 has a result that is not confirmed, and will not count.",
            "Round 2, table 2 has no result, and will not count."
        ]
    );
    assert_eq!(night.page().standings.iter().map(|line| line.sat_out).sum::<u32>(), 1);
}

#[test]
fn a_latecomer_in_a_no_shows_place_makes_the_night_no_longer() {
    let mut night = Night::new(setup(Format::Rotating), 16);
    let effects = night.change(Change::StartRound(1)).unwrap();
    assert!(effects.last().unwrap().starts_with("There will be 15 rounds."));
    night.change(Change::Withdrawn(night.entrant("P3"), true)).unwrap();
    night.change(Change::Enter(vec![entry(&["Late"])])).unwrap();
    assert_eq!(night.page().planned_rounds, Some(15));
}

#[test]
fn a_bot_can_sit_in_for_one_match_which_counts_for_whom_it_replaced() {
    let mut night = Night::started(setup(Format::Rotating), 4);
    let (table, before) = (night.open()[0].id, night.seating()[0].clone());
    night.change(Change::BotSitsIn(table, PersonId(2))).unwrap();
    assert_eq!(night.seating(), [before.replace("P2", "Bot")]);
    night.score(table, [100, 100]);
    assert!(night.page().standings.iter().all(|line| line.record.drawn == 1));
    night.next_round();
    assert!(night.seating()[0].contains("P2"));
}

#[test]
fn a_knockout_announces_its_byes_and_calls_a_team_by_its_name() {
    let mut night = Night::new(setup(Format::Knockout), 4);
    let aces = Entry { team: Some(name("Aces")), ..entry(&["Ann", "Bo"]) };
    night.change(Change::Enter(vec![aces])).unwrap();
    assert_eq!(
        night.change(Change::StartRound(1)).unwrap(),
        ["Round 1 starts.", "Round 1, table 1: P3 & P4 v Aces.", "Bye: P1 & P2."]
    );
    assert_eq!(night.seating(), ["P3 & P4 v Aces"]);
    assert_eq!(night.page().rounds[0].sitting_out, [night.entrant("P1 & P2")]);
}

#[test]
fn calling_time_is_shown_first_and_later_rounds_can_be_shorter() {
    let timed =
        |minutes| Setup { round_end: RoundEnd::Minutes(minutes), ..setup(Format::Rotating) };
    let mut night = Night::started(timed(25), 4);
    assert_eq!(night.change(Change::Clock(1 + 30 * 60_000)), Ok(Vec::new()));
    assert_eq!(
        night.change(Change::Clock(1)).unwrap(),
        ["The end of round 1 is 30 minutes earlier."]
    );
    night.change(Change::Setup(timed(10).into())).unwrap();
    night.score_round();
    night.next_round();
    assert_eq!(night.page().rounds[1].ends_at, Some(1 + 10 * 60_000));
}

#[test]
fn a_match_cannot_be_reopened_while_its_loser_fills_in_at_another() {
    let mut night = Night::started(setup(Format::Rotating), 8);
    let (first, second) = (night.open()[0].clone(), night.open()[1].clone());
    let [gone, replaced] = [&first, &second].map(|table| table.seats[0].unwrap());
    let [own, entrant] = [gone, replaced].map(|it| night.page().entrant_of(it).unwrap().id);
    let new = name(night.page().name_of(gone));
    night.score(first.id, [0, 100]);
    night.change(Change::Withdrawn(own, true)).unwrap();
    night
        .change(Change::Substitute { entrant, old: Some(replaced), new: Some(new.clone()) })
        .unwrap();
    assert_eq!(
        night.change(Change::Score(first.id, None)).unwrap_err(),
        format!("That would give {} two seats. Undo their filling in first.", new.as_str())
    );
}
