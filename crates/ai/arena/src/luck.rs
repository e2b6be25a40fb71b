//! The luck of the cards, in a form that averages exactly zero.
//!
//! Quick players play out what was dealt, and other things that were just as likely to be. The
//! difference has a mean of zero however poorly they play, so taking it from a result removes noise
//! and adds no bias.

use std::ops::AddAssign;

use spades_bots::built_in_network;
use spades_bots::simulator::{Line, Simulator, World};
use spades_net::Style;
use spades_rules::{Action, Auction, Cards, Game, Rng, Rules, Seat, Side, Standing};

/// How often a real deal is played out, and how many other deals it is set against.
const PLAYOUTS: usize = 16;
const REDEALS: usize = 48;
/// Real players do not repeat the quick ones' every success, so luck counts for only this much.
const SHARE: f64 = 0.7;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Luck {
    /// In the chance of the match.
    pub(crate) wins: f64,
    /// In the margin over the average of the other sides.
    pub(crate) points: f64,
}

impl AddAssign for Luck {
    fn add_assign(&mut self, more: Luck) {
        self.wins += more.wins;
        self.points += more.points;
    }
}

impl Luck {
    /// Of the deal just made, against each turn of the same hands around the table. Two players
    /// choose their own cards, so theirs counts for nothing.
    pub(crate) fn of_deal(game: &Game, side: Side) -> Luck {
        let (rules, network, rng) = (game.rules(), built_in_network(), &mut Rng::new(0));
        let players = rules.players();
        if players == 2 {
            return Luck::default();
        }
        let mut simulator = Simulator::new(rules, game.standing(), network.as_deref());
        let (auction, mut lines) = (game.view(None).auction, Vec::new());
        for _ in 0..PLAYOUTS {
            let mut world = varied(game, rng);
            for turn in 0..players {
                let weight = (f64::from(turn == 0) - 1.0 / players as f64) / PLAYOUTS as f64;
                lines.push((simulator.start(auction, &world), weight));
                world.hands[..players].rotate_left(1);
            }
        }
        Luck::sum(&mut simulator, lines, side)
    }

    /// Of the hands that have yet to bid, for an action that is about to be made. They have shown
    /// nothing, so they could as well lie any other way. Only what sets the bid apart from the quick
    /// players' own is counted: the rest is in the luck of the deal.
    pub(crate) fn of_bid(game: &Game, seat: Seat, action: Action, side: Side) -> Luck {
        let (rules, network, auction) = (game.rules(), built_in_network(), game.view(None).auction);
        let later: Vec<Seat> = auction.order(rules).skip_while(|&it| it != seat).skip(1).collect();
        let (Action::Bid(bid), 2..) = (action, later.len()) else { return Luck::default() };
        let mut simulator = Simulator::new(rules, game.standing(), network.as_deref());
        let mut world = World::default();
        world.hands = game.open_hands();
        let made = auction.with_bid(rules, seat, bid);
        let usual = simulator.bid(&auction, seat, &world);
        if made == usual {
            return Luck::default();
        }
        let unseen = later.iter().fold(Cards::EMPTY, |all, &seat| all | world.hands[seat]);
        let (rng, mut lines) = (&mut Rng::new(unseen.bits()), Vec::new());
        for index in 0..PLAYOUTS + REDEALS {
            let (mut world, mut weight) = (varied(game, rng), 1.0 / PLAYOUTS as f64);
            if index >= PLAYOUTS {
                redeal(&mut world, &later, unseen, rng);
                weight = -1.0 / REDEALS as f64;
            }
            let both: [(Auction, f64); 2] = [(made, weight), (usual, -weight)];
            lines.extend(both.map(|(auction, weight)| (simulator.start(auction, &world), weight)));
        }
        Luck::sum(&mut simulator, lines, side)
    }

    fn sum(simulator: &mut Simulator, lines: Vec<(Line, f64)>, side: Side) -> Luck {
        let (mut lines, weights): (Vec<_>, Vec<_>) = lines.into_iter().unzip();
        simulator.finish(&mut lines);
        let (payoff, mut luck) = (simulator.payoff(), Luck::default());
        for (Line { auction, play, .. }, weight) in lines.iter().zip(weights) {
            let (after, outcome) =
                payoff.standing().after(payoff.rules(), auction, play.tricks().won());
            luck += Luck {
                wins: SHARE * weight * f64::from(payoff.chances(&after, outcome)[side]),
                points: SHARE * weight * margin(payoff.rules(), &after, side),
            };
        }
        luck
    }
}

/// The side's lead over the average of the others.
pub(crate) fn margin(rules: &Rules, standing: &Standing, side: Side) -> f64 {
    let theirs = standing.scores.iter().sum::<i32>() - standing.scores[side];
    f64::from(standing.scores[side]) - f64::from(theirs) / (rules.side_count() - 1) as f64
}

/// The real deal, with a mix of players so that its playouts differ.
fn varied(game: &Game, rng: &mut Rng) -> World {
    let mut world = World::default();
    world.hands = game.open_hands();
    for style in &mut world.styles {
        *style = Style::ALL[[0, 0, 0, 0, 3, 3, 3, 3, 1, 2][rng.below(10) as usize]];
    }
    world
}

fn redeal(world: &mut World, seats: &[Seat], mut cards: Cards, rng: &mut Rng) {
    for &seat in seats {
        let count = std::mem::take(&mut world.hands[seat]).len();
        for _ in 0..count {
            let card = cards.pick(rng);
            (world.hands[seat], cards) = (world.hands[seat] | card, cards - card);
        }
    }
}

#[cfg(test)]
mod tests {
    use spades_rules::{Deal, Preset};

    use super::*;

    #[test]
    fn the_luck_of_a_deal_and_of_its_turns_around_the_table_adds_up_to_nothing() {
        for rules in [Preset::Standard, Preset::ThreePlayer].map(Preset::rules) {
            let dealt = Deal::random(&rules, &mut Rng::new(1)).hands();
            let mut hands: Vec<Vec<_>> =
                rules.seats().map(|seat| dealt[seat].into_iter().collect()).collect();
            let (mut total, mut largest) = (Luck::default(), 0.0_f64);
            for _ in rules.seats() {
                let mut game = Game::new(rules);
                game.deal(Seat::new(0), Deal::from_hands(&rules, &hands).unwrap()).unwrap();
                let luck = Luck::of_deal(&game, Side::new(0));
                largest = largest.max(luck.points.abs());
                total += luck;
                hands.rotate_left(1);
            }
            assert!(largest > 5.0 && total.points.abs() < 1e-6 && total.wins.abs() < 1e-6);
        }
    }
}
