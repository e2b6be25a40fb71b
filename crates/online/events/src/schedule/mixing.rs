//! Seating that repeats as few partners as it can, and then as few opponents.

use spades_rules::Rng;

use super::{Shape, Tables};

/// One in this many swaps that cost a point is taken, to get out of a dead end.
const ODDS: u32 = 8;
/// What a repeated partner costs in each pass of the search. A low cost lets it pass through them.
const PARTNER_COSTS: [i64; 4] = [2, 4, 6, 1000];

/// How often each kind of pair has met.
#[derive(Clone)]
pub(super) struct Meetings {
    shape: Shape,
    /// By two entrants. Pairs of one kind share their counts.
    kinds: Vec<Vec<usize>>,
    /// By kind: as partners, and as opponents.
    counts: Vec<[i64; 2]>,
    /// How many times a meeting has been repeated, in the same order.
    repeats: [i64; 2],
}

impl Meetings {
    /// `kind` is asked of the lesser entrant first, and gives a number below `entrants` squared.
    pub(super) fn new(entrants: usize, shape: Shape, kind: impl Fn(usize, usize) -> usize) -> Self {
        let row =
            |one: usize| (0..entrants).map(|other| kind(one.min(other), one.max(other))).collect();
        let (kinds, counts) = ((0..entrants).map(row).collect(), vec![[0; 2]; entrants * entrants]);
        Meetings { shape, kinds, counts, repeats: [0; 2] }
    }

    /// Adds a table's meetings, or with -1 takes them back.
    fn count(&mut self, table: &[usize], step: i64) {
        for (seat, &one) in table.iter().enumerate() {
            for (apart, &other) in table[seat..].iter().enumerate().skip(1) {
                let role = usize::from(apart != self.shape.sides);
                let count = &mut self.counts[self.kinds[one][other]][role];
                self.repeats[role] += step * (*count).min(*count + step);
                *count += step;
            }
        }
    }

    /// Swaps seats within each round, which lists its tables end to end. Gives the best found.
    pub(super) fn improve(&self, mut best: Vec<Vec<usize>>, swaps: usize) -> Vec<Vec<usize>> {
        let mut rng = Rng::new(self.kinds.len() as u64);
        for partner_cost in PARTNER_COSTS {
            let (mut rounds, mut met) = (best.clone(), self.clone());
            let tables = rounds.iter().flat_map(|round| round.chunks(self.shape.seats));
            tables.for_each(|table| met.count(table, 1));
            let (mut least, cost) = (met.repeats, |it: [i64; 2]| it[0] * partner_cost + it[1]);
            for _ in 0..swaps {
                let round = rng.below(rounds.len() as u32) as usize;
                let round = &mut rounds[round];
                let seats = [(); 2].map(|()| rng.below(round.len() as u32) as usize);
                let (before, with_partners) = (cost(met.repeats), rng.below(3) == 0);
                met.swap(round, seats, with_partners);
                if !(before..cost(met.repeats)).all(|_| rng.below(ODDS) == 0) {
                    met.swap(round, seats, with_partners);
                } else if met.repeats < least {
                    (least, best) = (met.repeats, rounds.clone());
                }
            }
        }
        best
    }

    /// Doing it twice changes nothing.
    fn swap(&mut self, round: &mut [usize], [one, other]: [usize; 2], with_partners: bool) {
        let Shape { seats, sides } = self.shape;
        let starts = [one, other].map(|seat| seat - seat % seats);
        let tables = &starts[..if starts[0] == starts[1] { 1 } else { 2 }];
        tables.iter().for_each(|&at| self.count(&round[at..at + seats], -1));
        round.swap(one, other);
        if with_partners && sides < seats && tables.len() == 2 {
            round.swap(starts[0] + (one + sides) % seats, starts[1] + (other + sides) % seats);
        }
        tables.iter().for_each(|&at| self.count(&round[at..at + seats], 1));
    }
}

/// Seats as many of `present` as fill whole tables. Those who have played most sit out.
pub(crate) fn next_tables(
    entrants: usize,
    shape: Shape,
    past: &[Vec<usize>],
    present: &[usize],
) -> Tables {
    let mut met = Meetings::new(entrants, shape, |one, other| one * entrants + other);
    let mut played = vec![0; entrants];
    for table in past {
        met.count(table, 1);
        table.iter().for_each(|&entrant| played[entrant] += 1);
    }
    let mut seated = present.to_vec();
    seated.sort_by_key(|&entrant| played[entrant]);
    seated.truncate(present.len() - present.len() % shape.seats);
    if seated.is_empty() {
        return Vec::new();
    }
    let swaps = 100 * seated.len();
    met.improve(vec![seated], swaps).concat().chunks(shape.seats).map(Vec::from).collect()
}
