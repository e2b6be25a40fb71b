//! The aces and spades that a seat was dealt, beside what chance would give.

use spades_rules::{Cards, Game, HandRecord, Rules, Seat};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Count {
    pub dealt: u32,
    pub expected: f32,
    variance: f32,
}

impl Count {
    /// How many standard deviations the count lies above its expectation.
    pub fn surprise(&self) -> f32 {
        (self.dealt as f32 - self.expected) / self.variance.sqrt().max(f32::EPSILON)
    }

    /// The hypergeometric mean and variance.
    fn add(&mut self, hand: Cards, wanted: Cards, pack: Cards) {
        let (size, of) = (f32::from(hand.len()), f32::from(pack.len()));
        let share = f32::from(wanted.len()) / of;
        self.dealt += u32::from((hand & wanted).len());
        self.expected += size * share;
        self.variance += size * share * (1.0 - share) * (of - size) / (of - 1.0);
    }
}

/// Over a match's finished hands. With two players it counts the cards a seat could choose from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Luck {
    pub aces: Count,
    pub spades: Count,
}

impl Luck {
    pub fn of(game: &Game, seat: Seat) -> Luck {
        let (rules, mut luck) = (game.rules(), Luck::default());
        let pack = rules.pack();
        let aces = pack.into_iter().filter(|&card| rules.face(card).rank() == Some(14)).collect();
        for hand in (0..game.sheet().len()).filter_map(|index| game.hand_record(index)) {
            let dealt = dealt(rules, &hand, seat);
            luck.aces.add(dealt, aces, pack);
            luck.spades.add(dealt, pack & Cards::SPADES, pack);
        }
        luck
    }
}

fn dealt(rules: &Rules, hand: &HandRecord, seat: Seat) -> Cards {
    if hand.stock.is_empty() {
        return hand.deal.get(seat.index()).into_iter().flatten().copied().collect();
    }
    let first = usize::from(hand.dealer == Some(seat));
    hand.stock.chunks(2).skip(first).step_by(rules.players()).flatten().copied().collect()
}
