//! Rotating partners at tables of four.
//!
//! A rotation is one or two first rounds, repeated with everyone moved along a circle. Pairs that
//! the move carries into each other meet equally often, so only the first rounds need a search.

use super::mixing::Meetings;
use super::{Shape, Tables, next_tables};

const SWAPS: usize = 100_000;

/// How many rounds it takes for everyone to have played, and sat out, equally often.
pub fn full_rotation(players: usize) -> usize {
    players - usize::from(players.is_multiple_of(4))
}

/// In a full rotation nobody has the same partner twice. After any round, nobody has sat out twice
/// more than another. There is no round for fewer than four.
pub fn rotating(players: usize, rounds: usize) -> Vec<Tables> {
    if players < 4 {
        return Vec::new();
    }
    let mut all = Circle { players }.rounds();
    let everyone = Vec::from_iter(0..players);
    while all.len() < rounds {
        all.push(match players % 4 {
            // Everyone has had every partner, so the fairest is to go round again.
            0 | 1 => all[all.len() - full_rotation(players)].clone(),
            _ => next_tables(players, Shape::TWO_PAIRS, &all.concat(), &everyone),
        });
    }
    all.truncate(rounds);
    all
}

struct Circle {
    players: usize,
}

impl Circle {
    /// How many moves bring everyone back. It is always odd.
    fn length(&self) -> usize {
        if self.players % 4 == 2 { self.players / 2 } else { full_rotation(self.players) }
    }

    fn moved(&self, player: usize, moves: usize) -> usize {
        match self.players {
            // No plain circle of nine is perfect, but three circles of three are.
            9 => (player + moves) % 3 + (player / 3 + moves / 3) % 3 * 3,
            all if all % 4 == 0 && player == all - 1 => player,
            // The even and the odd players have a circle each.
            all if all % 4 == 2 => (player + 2 * moves) % all,
            _ => (player + moves) % self.length(),
        }
    }

    /// Pairs of which no two are moved into each other. Moving those left out rests everyone in turn.
    fn first_pairs(&self) -> Vec<Vec<[usize; 2]>> {
        let (all, length) = (self.players, self.length());
        let mirrored = |from| (from..=length / 2).map(move |at| [at, length - at]);
        match all % 4 {
            0 => vec![mirrored(1).chain([[0, length]]).collect()],
            1 if all == 9 => vec![vec![[1, 2], [3, 6], [4, 8], [5, 7]]],
            1 => vec![mirrored(1).collect()],
            2 => vec![
                mirrored(1)
                    .flat_map(|pair| [0, 1].map(|odd| pair.map(|at| 2 * at + odd)))
                    .collect(),
                (1..length).map(|at| [2 * at, 2 * ((2 * at + 1) % length) + 1]).collect(),
            ],
            _ => vec![mirrored(2).collect()],
        }
    }

    fn rounds(&self) -> Vec<Tables> {
        let (all, length) = (self.players, self.length());
        let kind = |one, other| {
            let pairs = (0..length).map(|moves| [one, other].map(|it| self.moved(it, moves)));
            pairs.map(|[one, other]| one.min(other) * all + one.max(other)).min().unwrap_or(0)
        };
        let seat = |pairs: Vec<[usize; 2]>| {
            pairs.chunks(2).flat_map(|two| [two[0][0], two[1][0], two[0][1], two[1][1]]).collect()
        };
        let firsts = self.first_pairs().into_iter().map(seat).collect();
        let firsts = Meetings::new(all, Shape::TWO_PAIRS, kind).improve(firsts, SWAPS);
        // Three who sit out move on by three, so that the next three follow them.
        let step = if all % 4 == 3 { 3 } else { 1 };
        let laps = |turn| if length % step == 0 { turn * step / length } else { 0 };
        let round = |first: &Vec<usize>, turn: usize| {
            let moved = |&player: &usize| self.moved(player, (turn * step + laps(turn)) % length);
            first.chunks(4).map(|table| table.iter().map(moved).collect()).collect()
        };
        firsts.iter().flat_map(|first| (0..length).map(move |turn| round(first, turn))).collect()
    }
}
