//! Every format, from 2 to 128 entrants, with withdrawals and corrections at random moments.

use std::collections::BTreeSet;

use proptest::prelude::*;
use spades_events::page::{EventPage, Line};
use spades_events::{Change, Event, Format, Score, Setup, TableAct};
use spades_room::Progress;
use spades_rules::{Options, Rng, Rules, Teams};

use crate::night::{DEADLINE, Night, entry, name, setup};

const FORMATS: [Format; 4] =
    [Format::Rotating, Format::RoundRobin, Format::Knockout, Format::SameDeals];

fn pick<T: Clone>(rng: &mut Rng, from: &[T]) -> Option<T> {
    from.get(rng.below(from.len().max(1) as u32) as usize).cloned()
}

fn any_score(rng: &mut Rng, sides: usize) -> Score {
    Score::of((0..sides).map(|_| rng.below(5) as i32 * 50 - 50).collect())
}

fn mishap(night: &Night, rng: &mut Rng, sides: usize) -> Option<Change> {
    let page = night.page();
    let entrant = pick(rng, &page.entrants)?;
    let newcomer = format!("N{}", page.people.len());
    let known = pick(rng, &page.people)?.name;
    Some(match rng.below(8) {
        0 | 1 => Change::Withdrawn(entrant.id, !entrant.withdrawn),
        2 => Change::Enter(vec![entry(&[&newcomer])]),
        3 => Change::Substitute {
            entrant: entrant.id,
            old: entrant.people[0],
            new: pick(rng, &[None, Some(name(&newcomer)), Some(known)])?,
        },
        5 => Change::BotSitsIn(page.table_of(entrant.people[0]?)?.id, entrant.people[0]?),
        4 => Change::Undo(pick(rng, &page.log)?.id),
        _ => Change::Score(
            pick(rng, &Vec::from_iter(page.tables().map(|it| it.id)))?,
            Some(any_score(rng, sides)),
        ),
    })
}

/// A change is refused whole, or else shown first, listed, and undone exactly.
fn mend(night: &mut Night, change: Change) {
    let before = night.clone();
    let Ok(effects) = night.change(change.clone()) else {
        return assert_eq!(night.event, before.event);
    };
    let (was, is) = (before.page(), night.page());
    if is.log.first() == was.log.first() {
        return;
    }
    assert_eq!(is.log[0].is_correction, !effects.is_empty(), "{change:?}");
    assert!(effects.starts_with(&is.log[0].lines) || effects.is_empty());
    if !is.log[0].is_undo {
        let mut undone = night.clone();
        undone.undo().unwrap();
        let undone = undone.page();
        assert_eq!(
            (undone.entrants, undone.rounds, undone.standings),
            (was.entrants, was.rounds, was.standings)
        );
    }
}

fn check(page: &EventPage) {
    let mut playing = BTreeSet::new();
    for table in
        page.rounds.last().iter().flat_map(|round| &round.tables).filter(|table| table.is_open)
    {
        assert!(
            table.seats.iter().flatten().all(|&person| playing.insert(person)),
            "someone has two seats"
        );
    }
    if page.standings.is_empty() {
        return;
    }
    let listed = BTreeSet::from_iter(page.standings.iter().map(|line| line.entrant));
    assert_eq!(listed, page.entrants.iter().map(|entrant| entrant.id).collect());
    for (at, pair) in page.standings.windows(2).enumerate() {
        assert!(pair[0].merit >= pair[1].merit);
        assert!([pair[0].place, at as u32 + 2].contains(&pair[1].place));
        if pair[0].merit == pair[1].merit && pair[0].place != pair[1].place {
            assert!(
                pair[0].tie_break.is_some() && pair[1].tie_break.is_some(),
                "a tie-break is not shown"
            );
        }
    }
    if matches!(page.setup.format, Format::RoundRobin | Format::Knockout)
        && page.setup.table.rules.side_count() == 2
    {
        let total = |of: fn(&Line) -> u32| page.standings.iter().map(of).sum::<u32>();
        assert_eq!(total(|it| it.record.won), total(|it| it.record.lost));
        let results = page.tables().filter(|table| table.counts && table.score.is_some()).count();
        // One who has withdrawn from a round robin also loses matches that took no table.
        if page.setup.format == Format::Knockout || page.entrants.iter().all(|it| !it.withdrawn) {
            assert_eq!(total(|it| 2 * it.record.won + it.record.drawn) as usize, 2 * results);
        }
        assert_eq!(page.standings.iter().map(|line| line.difference).sum::<i32>(), 0);
    }
}

fn check_ending(page: &EventPage) {
    let stayed = Vec::from_iter(page.entrants.iter().filter(|entrant| !entrant.withdrawn));
    let two_sides = page.setup.table.rules.side_count() == 2;
    let line = |id| page.standings.iter().find(|line| line.entrant == id).unwrap();
    match page.setup.format {
        Format::Knockout => {
            assert_eq!(page.standings.iter().filter(|line| !line.is_out).count(), 1);
            assert_eq!(page.standings.iter().filter(|line| line.place == 1).count(), 1);
            let lives = 1 + u32::from(page.setup.double);
            assert!(page.standings[0].record.lost < lives);
            assert!(page.standings.iter().all(|line| line.record.lost <= lives));
        }
        Format::RoundRobin if two_sides && page.setup.rounds.is_none() && stayed.len() > 1 => {
            for record in stayed.iter().map(|entrant| line(entrant.id).record) {
                assert_eq!(
                    (record.won + record.drawn + record.lost) as usize,
                    page.entrants.len() - 1
                );
            }
        }
        Format::SameDeals => {
            let others = page.deals.len() as u32 - 1;
            assert!(
                page.standings
                    .iter()
                    .all(|line| line.merit <= 2 * others * u32::from(page.setup.deals))
            );
        }
        _ => {}
    }
}

fn play_deals(night: &mut Night, rng: &mut Rng) {
    for table in night.open() {
        if night.act(0, table.id, TableAct::PlayOnScreens).is_ok() {
            let margins = (0..=rng.below(8)).map(|_| rng.below(3) as i32 * 10).collect();
            let scores = vec![0; night.event.setup().table.rules.side_count()];
            night.event.hear(
                night.now,
                table.id,
                None,
                Progress { scores, margins, outcome: None },
            );
        }
    }
    night.now = DEADLINE;
}

fn run(setup: Setup, entrants: usize, mishaps: u32, seed: u64) {
    let (mut rng, sides) = (Rng::new(seed), setup.table.rules.side_count());
    let people = if setup.has_pairs() { 2 * entrants - seed as usize % 2 } else { entrants };
    let mut night = Night::started(setup, people);
    let mut left = mishaps;
    for _ in 0..1000 {
        let open = night.open();
        let moments = BTreeSet::from_iter(
            (0..rng.below(3).min(left)).map(|_| rng.below(open.len() as u32 + 1)),
        );
        for at in 0..=open.len() {
            if moments.contains(&(at as u32))
                && let Some(change) = mishap(&night, &mut rng, sides)
            {
                left -= 1;
                mend(&mut night, change);
                check(&night.page());
            }
            // A draw in a knockout is refused, and its table is scored on a later pass.
            _ = open.get(at).map(|table| {
                night.change(Change::Score(table.id, Some(any_score(&mut rng, sides))))
            });
        }
        if night.event.setup().format == Format::SameDeals && night.event.has_started() {
            play_deals(&mut night, &mut rng);
        }
        let page = night.page();
        check(&page);
        if page.is_over {
            let stored: Event =
                serde_json::from_str(&serde_json::to_string(&night.event).unwrap()).unwrap();
            assert_eq!(stored, night.event);
            return check_ending(&page);
        } else if night.open().is_empty() {
            night.next_round();
        }
    }
    panic!("the event never ends");
}

/// Large fields play only their first rounds, except in a knockout.
fn sized(format: Format, entrants: usize) -> Setup {
    Setup { rounds: (entrants > 16).then_some(3), ..setup(format) }
}

fn run_at_every_size(format: Format) {
    for entrants in 2..=128 {
        run(
            Setup { double: entrants % 4 > 1, ..sized(format, entrants) },
            entrants,
            4,
            entrants as u64,
        );
    }
}

#[test]
fn rotating_partners_runs_to_its_end_at_every_size() {
    run_at_every_size(Format::Rotating);
}

#[test]
fn a_round_robin_runs_to_its_end_at_every_size() {
    run_at_every_size(Format::RoundRobin);
}

#[test]
fn a_knockout_runs_to_its_end_at_every_size() {
    run_at_every_size(Format::Knockout);
}

#[test]
fn the_same_deals_run_to_their_end_at_every_size() {
    run_at_every_size(Format::SameDeals);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(200))]

    #[test]
    fn an_event_survives_any_mishaps(
        format in prop::sample::select(&FORMATS[..]),
        entrants in prop_oneof![12 => 2..=12usize, 1 => 2..=128usize],
        (players, pairs) in prop::sample::select(&[(4, true), (4, true), (4, true), (2, false), (3, false), (4, false), (6, true)][..]),
        (double, seeded, bots_fill) in any::<(bool, bool, bool)>(),
        seed in any::<u64>(),
    ) {
        let mut options: Options = *Rules::default().options();
        (options.players, options.teams) = (players, if pairs { Teams::Pairs } else { Teams::Solo });
        let mut setup = Setup { seeded, bots_fill, ..sized(format, entrants) };
        setup.table.rules = Rules::new(options).unwrap();
        setup.double = double && setup.table.rules.side_count() == 2;
        run(setup, entrants, 12, seed);
    }
}

#[test]
fn a_round_robin_of_larger_tables_meets_everyone() {
    for (players, entrants) in [3, 4].into_iter().flat_map(|it| (2..=20).map(move |n| (it, n))) {
        let mut options = *Rules::default().options();
        (options.players, options.teams) = (players, Teams::Solo);
        let mut setup = setup(Format::RoundRobin);
        setup.table.rules = Rules::new(options).unwrap();
        let (mut night, mut rng) = (Night::new(setup, entrants), Rng::new(1));
        while !night.page().is_over {
            night.next_round();
            for table in night.open() {
                night
                    .change(Change::Score(table.id, Some(any_score(&mut rng, players.into()))))
                    .unwrap();
            }
        }
        let (page, mut met) = (night.page(), BTreeSet::new());
        for table in page.tables() {
            let people = || table.seats.iter().flatten();
            met.extend(people().flat_map(|one| people().map(move |other| (one, other))));
        }
        assert_eq!(met.len(), entrants * entrants, "{entrants} at tables of {players}");
        for line in &page.standings {
            assert_eq!(line.merit, 2 * line.record.won + line.record.drawn + line.sat_out);
            let played = line.record.won + line.record.drawn + line.record.lost;
            assert_eq!((played + line.sat_out) as usize, page.rounds.len());
        }
    }
}
