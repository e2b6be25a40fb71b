//! A knockout, worked out afresh from its seeds and its results. So a corrected result changes
//! who goes through, and a table that no longer fits simply stops counting.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    Entrant(usize),
    /// An earlier game will say.
    Undecided,
    Bye,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Half {
    Winners,
    Losers,
    Final,
}

#[derive(Clone, Debug)]
pub(crate) struct Game {
    pub(crate) slots: Vec<Slot>,
    /// Who is to play it, or did. Empty for a bye, and until all are known.
    pub(crate) players: Vec<usize>,
    /// Its place in the list of tables.
    pub(crate) table: Option<usize>,
    pub(crate) winner: Slot,
}

impl Game {
    /// With two sides.
    fn loser(&self) -> Slot {
        match self.winner {
            _ if self.slots.contains(&Slot::Bye) => Slot::Bye,
            Slot::Undecided => Slot::Undecided,
            winner => self.slots[usize::from(self.slots[0] == winner)],
        }
    }
}

/// A table that has been seated.
pub(crate) struct Seated {
    pub(crate) entrants: Vec<usize>,
    pub(crate) winner: Option<usize>,
}

pub(crate) struct Bracket {
    pub(crate) stages: Vec<(Half, Vec<Game>)>,
    pub(crate) champion: Slot,
}

struct Builder<'a> {
    withdrawn: &'a [bool],
    /// Those that no game has taken yet.
    tables: Vec<(usize, &'a Seated)>,
    stages: Vec<(Half, Vec<Game>)>,
}

impl Bracket {
    /// `withdrawn` goes by seed, the best first. A `double` knockout has two sides at a table.
    pub(crate) fn new(
        withdrawn: &[bool],
        sides: usize,
        double: bool,
        tables: &[Seated],
    ) -> Bracket {
        let mut builder =
            Builder { withdrawn, tables: tables.iter().enumerate().collect(), stages: Vec::new() };
        let seed = |seed| if seed < withdrawn.len() { Slot::Entrant(seed) } else { Slot::Bye };
        let mut field = Vec::from_iter(seed_order(withdrawn.len(), sides).into_iter().map(seed));
        let mut dropped = Vec::new();
        while field.len() > 1 {
            let games = builder.play(Half::Winners, &field, sides);
            dropped.extend(double.then(|| Vec::from_iter(games.iter().map(Game::loser))));
            field = winners(games);
        }
        let champion = if double { builder.second_chances(field[0], dropped) } else { field[0] };
        Bracket { stages: builder.stages, champion }
    }

    pub(crate) fn games(&self) -> impl Iterator<Item = &Game> {
        self.stages.iter().flat_map(|stage| &stage.1)
    }

    /// The stage at which each entrant went out, if they have.
    pub(crate) fn exits(&self, entrants: usize, lives: usize) -> Vec<Option<usize>> {
        let mut losses = vec![Vec::new(); entrants];
        for (stage, (_, games)) in self.stages.iter().enumerate() {
            for game in games.iter().filter(|game| game.winner != Slot::Undecided) {
                for slot in game.slots.iter().filter(|&&slot| slot != game.winner) {
                    if let &Slot::Entrant(loser) = slot {
                        losses[loser].push(stage);
                    }
                }
            }
        }
        losses.iter().map(|stages| stages.get(lives - 1).copied()).collect()
    }
}

impl Builder<'_> {
    fn play(&mut self, half: Half, field: &[Slot], sides: usize) -> &[Game] {
        let games = field.chunks(sides).map(|slots| self.game(slots.to_vec())).collect();
        &self.stages.push_mut((half, games)).1
    }

    fn game(&mut self, slots: Vec<Slot>) -> Game {
        let seed = |slot: &Slot| if let &Slot::Entrant(seed) = slot { Some(seed) } else { None };
        let known = Vec::from_iter(slots.iter().filter_map(seed));
        let mut game = Game { players: Vec::new(), table: None, winner: Slot::Undecided, slots };
        if game.slots.contains(&Slot::Undecided) {
            return game;
        }
        let staying = Vec::from_iter(known.iter().copied().filter(|&it| !self.withdrawn[it]));
        let fits = |(_, table): &(usize, &Seated)| {
            table.entrants.iter().all(|it| known.contains(it))
                && staying.iter().all(|it| table.entrants.contains(it))
                && (table.winner.is_some() || staying.len() > 1)
        };
        if let Some(at) = self.tables.iter().position(fits) {
            let (place, table) = self.tables.remove(at);
            (game.table, game.players) = (Some(place), table.entrants.clone());
            game.winner = table.winner.map_or(Slot::Undecided, Slot::Entrant);
        } else if staying.len() > 1 {
            game.players = staying;
        } else {
            game.winner =
                staying.first().or(known.first()).map_or(Slot::Bye, |&it| Slot::Entrant(it));
        }
        game
    }

    /// `dropped` has the losers of each stage of the winners' half. Gives the champion.
    fn second_chances(&mut self, unbeaten: Slot, dropped: Vec<Vec<Slot>>) -> Slot {
        let mut field = Vec::new();
        for (stage, mut losers) in dropped.into_iter().enumerate() {
            if stage % 2 == 1 {
                // So that those who have just met do not meet again at once.
                losers.reverse();
            }
            if stage > 0 {
                let drawn = field.iter().zip(losers).flat_map(|(&stayed, came)| [came, stayed]);
                losers = winners(self.play(Half::Losers, &Vec::from_iter(drawn), 2));
            }
            field = if losers.len() > 1 {
                winners(self.play(Half::Losers, &losers, 2))
            } else {
                losers
            };
        }
        let finalists = [unbeaten, field[0]];
        match self.play(Half::Final, &finalists, 2)[0].winner {
            // Each has now lost once.
            winner @ Slot::Entrant(_) if winner != unbeaten => {
                self.play(Half::Final, &finalists, 2)[0].winner
            }
            winner => winner,
        }
    }
}

fn winners(games: &[Game]) -> Vec<Slot> {
    games.iter().map(|game| game.winner).collect()
}

/// The first stage, laid out so that the best seeds get the byes and meet last.
fn seed_order(entrants: usize, sides: usize) -> Vec<usize> {
    let mut order = vec![0];
    while order.len() < entrants.max(2) {
        let size = order.len();
        let opponent = |seed, side: usize| {
            side * size + if side.is_multiple_of(2) { seed } else { size - 1 - seed }
        };
        order = order
            .iter()
            .flat_map(|&seed| (0..sides).map(move |side| opponent(seed, side)))
            .collect();
    }
    order
}
