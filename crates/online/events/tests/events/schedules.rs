use std::collections::BTreeMap;

use spades_events::Format;
use spades_events::schedule::{Tables, full_rotation, rotating, round_robin};

use crate::night::{Night, setup};

/// By pair: how often as partners, and as opponents.
fn meetings(rounds: &[Tables]) -> BTreeMap<[usize; 2], [u32; 2]> {
    let mut met = BTreeMap::<_, [u32; 2]>::new();
    for table in rounds.iter().flatten() {
        for (seat, other) in
            (0..table.len()).flat_map(|seat| (0..seat).map(move |other| (seat, other)))
        {
            let pair = [table[seat].min(table[other]), table[seat].max(table[other])];
            met.entry(pair).or_default()[(seat - other) % 2] += 1;
        }
    }
    met
}

/// Checks that no round seats anyone twice, or leaves a table's worth idle. Gives who sat out how often.
fn check_sitting_out(rounds: &[Tables], entrants: usize, seats: usize) -> Vec<u32> {
    let mut rests = vec![0; entrants];
    for round in rounds {
        let seated = round.concat();
        let idle = Vec::from_iter((0..entrants).filter(|it| !seated.contains(it)));
        assert_eq!((idle.len(), seated.len()), (entrants % seats, entrants - entrants % seats));
        idle.into_iter().for_each(|it| rests[it] += 1);
        assert!(
            rests.iter().max().unwrap() - rests.iter().min().unwrap() <= 1,
            "{entrants}: {rests:?}"
        );
    }
    rests
}

#[test]
fn a_round_robin_of_any_size_meets_everyone_once() {
    for entrants in 2..=128 {
        let rounds = round_robin(entrants);
        let met = meetings(&rounds);
        assert_eq!(met.len(), entrants * (entrants - 1) / 2);
        assert!(met.values().all(|&counts| counts == [0, 1]));
        check_sitting_out(&rounds, entrants, 2);
    }
}

#[test]
fn a_small_full_rotation_partners_everyone_once_and_opposes_them_twice() {
    for players in [4, 5, 8, 9, 12, 13, 16, 17] {
        let met = meetings(&rotating(players, full_rotation(players)));
        assert_eq!(met.len(), players * (players - 1) / 2);
        assert!(met.values().all(|&counts| counts == [1, 2]), "{players}: {met:?}");
    }
}

#[test]
fn any_full_rotation_repeats_no_partner_and_shares_sitting_out_evenly() {
    for players in 4..=128 {
        let rounds = rotating(players, full_rotation(players));
        let rests = check_sitting_out(&rounds, players, 4);
        assert!(rests.iter().all(|&rests| rests == players as u32 % 4), "{players}: {rests:?}");
        let met = meetings(&rounds);
        assert!(
            met.values().all(|&[partners, opponents]| partners <= 1
                && opponents <= if players <= 64 { 3 } else { 4 }),
            "{players}"
        );
        assert_eq!(met.len(), players * (players - 1) / 2, "{players}: two never meet");
    }
}

#[test]
fn rounds_past_a_full_rotation_still_share_sitting_out_evenly() {
    for players in [5, 6, 7, 10, 11] {
        let rounds = rotating(players, 25);
        assert_eq!(rounds.len(), 25);
        check_sitting_out(&rounds, players, 4);
    }
}

#[test]
fn an_event_is_seated_as_its_schedule_is_printed() {
    for (format, people, plan) in [
        (Format::Rotating, 8, rotating(8, 7)),
        (Format::Rotating, 7, rotating(7, 7)),
        (Format::RoundRobin, 10, round_robin(5)),
    ] {
        let mut night = Night::started(setup(format), people);
        night.play_out();
        let page = night.page();
        let number = |person: &Option<_>| {
            page.entrants.iter().position(|it| it.people.contains(person)).unwrap()
        };
        let table = |it: &spades_events::page::Table| {
            it.seats[..plan[0][0].len()].iter().map(number).collect()
        };
        let seated: Vec<Tables> =
            page.rounds.iter().map(|it| it.tables.iter().map(table).collect()).collect();
        assert_eq!(seated, plan);
    }
}
