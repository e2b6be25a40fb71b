//! The ways in which the unseen cards can lie, given what is known for certain.

use spades_rules::{Bid, Bidding, BySeat, Cards, Phase, Rng, Seat, Suit, View};

use crate::exchange::has_traded;

/// Mirror splits each of five other hands into its spades and the rest.
const MOST_PLACES: usize = 11;
/// No budget lists more layouts than this, which keeps memory small.
const MOST_LAYOUTS: usize = 20_000;

/// Room for unseen cards.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    /// `None` for the cards that the other player threw away in a two-player draw.
    pub(crate) seat: Option<Seat>,
    room: u8,
    /// The suits that it may hold.
    accepts: Cards,
}

/// The cards in each place.
pub(crate) type Layout = [Cards; MOST_PLACES];

pub(crate) struct Unseen {
    cards: Cards,
    /// The viewer's hand, and what it passed.
    known: BySeat<Cards>,
    places: Vec<Place>,
}

impl Unseen {
    pub(crate) fn new(view: &View, me: Seat) -> Unseen {
        let rules = &view.rules;
        let mut known = BySeat::<Cards>::default();
        known[me] = view.hand.unwrap_or_default();
        let mut passed = view.given & view.unseen();
        // Cards that are being passed reach partner only when the last is chosen.
        if let Some(partner) = rules.partner(me).filter(|_| view.phase != Phase::Passing) {
            // A request may claim a pass that the play has belied.
            if passed.len() > view.counts[partner] {
                passed = Cards::EMPTY;
            }
            known[partner] = passed;
        }
        let cards = view.unseen() - passed;
        let mut places = Vec::new();
        for seat in rules.seats() {
            let suits = Suit::ALL.into_iter().filter(|&suit| !view.tricks.is_void(seat, suit));
            let accepts = suits.fold(Cards::EMPTY, |all, suit| all | Cards::of_suit(suit));
            let room = view.counts[seat].saturating_sub(known[seat].len());
            let place = |room, accepts| Place { seat: Some(seat), room, accepts };
            match spades_left(view, seat).filter(|&spades| spades <= room && seat != me) {
                Some(spades) => {
                    places.push(place(spades, accepts & Cards::SPADES));
                    places.push(place(room - spades, accepts - Cards::SPADES));
                }
                None => places.push(place(room, accepts)),
            }
        }
        let held: u8 = places.iter().map(|place| place.room).sum();
        places.push(Place { seat: None, room: cards.len().saturating_sub(held), accepts: cards });
        places.retain(|place| place.room > 0);
        let mut unseen = Unseen { cards, known, places };
        // A view from outside may claim a history that no deal fits. It still gets an answer.
        if unseen.slacks().iter().any(|&slack| slack < 0) {
            unseen.places.iter_mut().for_each(|place| place.accepts = cards);
        }
        unseen
    }

    pub(crate) fn places(&self) -> &[Place] {
        &self.places
    }

    /// What a seat holds, or with `None`, what nobody holds.
    pub(crate) fn holding(&self, layout: &Layout, seat: Option<Seat>) -> Cards {
        let its = self.places.iter().zip(layout).filter(|(place, _)| place.seat == seat);
        its.fold(seat.map_or(Cards::EMPTY, |seat| self.known[seat]), |all, (_, &cards)| all | cards)
    }

    pub(crate) fn hands(&self, layout: &Layout) -> BySeat<Cards> {
        let mut hands = self.known;
        for (place, &cards) in self.places.iter().zip(layout) {
            if let Some(seat) = place.seat {
                hands[seat] |= cards;
            }
        }
        hands
    }

    /// For each set of suits, the room open to them less their cards. By Hall's theorem a layout
    /// exists if none is negative.
    fn slacks(&self) -> [i16; 16] {
        std::array::from_fn(|set| {
            let open = self.places.iter().filter(|place| !(place.accepts & suits(set)).is_empty());
            open.map(|place| i16::from(place.room)).sum::<i16>()
                - i16::from((self.cards & suits(set)).len())
        })
    }

    /// A layout, and the weight that makes all layouts count alike. It never has to start again.
    pub(crate) fn deal(&self, rng: &mut Rng) -> (Layout, f64) {
        let (mut layout, mut weight) = (Layout::default(), 1.0);
        let mut slacks = self.slacks();
        let mut rooms = [0; MOST_PLACES];
        rooms.iter_mut().zip(&self.places).for_each(|(room, place)| *room = place.room);
        let mut order = Suit::ALL;
        order.sort_by_key(|&suit| {
            slacks[1 << suit as usize] + i16::from(self.cards.in_suit(suit).len())
        });
        for suit in order {
            // The sets of other suits that lose room when a place takes a card of this one.
            let mut squeezes = [0_u16; MOST_PLACES];
            for (squeezes, place) in squeezes.iter_mut().zip(&self.places) {
                let loses = |&set: &usize| {
                    set >> suit as usize & 1 == 0 && !(place.accepts & suits(set)).is_empty()
                };
                *squeezes = (0..16).filter(loses).fold(0, |all, set| all | 1 << set);
            }
            for card in self.cards.in_suit(suit) {
                let tight = (0..16).fold(0, |all, set| all | u16::from(slacks[set] == 0) << set);
                let open = |index: usize| {
                    let fits =
                        self.places[index].accepts.contains(card) && squeezes[index] & tight == 0;
                    u32::from(rooms[index]) * u32::from(fits)
                };
                let total: u32 = (0..self.places.len()).map(open).sum();
                let (mut pick, mut index) = (rng.below(total), 0);
                while pick >= open(index) {
                    pick -= open(index);
                    index += 1;
                }
                weight *= f64::from(total) / f64::from(rooms[index]);
                rooms[index] -= 1;
                layout[index] |= card;
                (0..16).for_each(|set| slacks[set] -= (squeezes[index] >> set & 1) as i16);
            }
        }
        (layout, weight)
    }

    /// Trades up to `count` cards between two places. The way back is just as likely.
    ///
    /// Every other trade keeps the lengths of the suits, and so is far likelier to fit the play.
    pub(crate) fn trade(
        &self,
        layout: &mut Layout,
        [a, b]: [usize; 2],
        count: u32,
        rng: &mut Rng,
    ) -> bool {
        let (mut from_a, mut from_b) =
            (layout[a] & self.places[b].accepts, layout[b] & self.places[a].accepts);
        let count = count.min(from_a.len().min(from_b.len()).into());
        let keeps_lengths = rng.below(2) == 0;
        for _ in 0..count {
            let x = from_a.pick(rng);
            let others = if keeps_lengths { from_b.in_suit(x.suit()) } else { from_b };
            if others.is_empty() {
                return false;
            }
            let y = others.pick(rng);
            (from_a, from_b) = (from_a - x, from_b - y);
            (layout[a], layout[b]) = ((layout[a] - x) | y, (layout[b] - y) | x);
        }
        count > 0
    }

    /// Every layout, unless there are more than `most`.
    pub(crate) fn all(&self, most: usize) -> Option<Vec<Layout>> {
        let (mut layouts, most) = (vec![Layout::default()], most.min(MOST_LAYOUTS));
        for card in self.cards {
            let mut longer = Vec::new();
            for layout in &layouts {
                for (index, place) in self.places.iter().enumerate() {
                    if place.accepts.contains(card) && layout[index].len() < place.room {
                        let mut layout = *layout;
                        layout[index] |= card;
                        longer.push(layout);
                    }
                }
            }
            // Some of these will prove dead ends, so allow for more on the way.
            if longer.len() > 3 * most {
                return None;
            }
            layouts = longer;
        }
        (1..=most).contains(&layouts.len()).then_some(layouts)
    }
}

/// The suits whose bits are set.
fn suits(set: usize) -> Cards {
    let chosen = Suit::ALL.into_iter().filter(|&suit| set >> suit as usize & 1 == 1);
    chosen.fold(Cards::EMPTY, |all, suit| all | Cards::of_suit(suit))
}

/// The spades that a seat still holds, where its bid had to count them.
fn spades_left(view: &View, seat: Seat) -> Option<u8> {
    let counted = match (view.rules.options().bidding, view.auction.bid(seat)?) {
        _ if has_traded(view, seat) => return None,
        (Bidding::Mirror, bid) | (Bidding::Whiz, bid @ Bid::Tricks(_)) => bid.tricks(),
        _ => return None,
    };
    let played = view.plays.iter().filter(|&&(by, card)| by == seat && card.is_spade());
    counted.checked_sub(played.count() as u8)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use spades_rules::{Deal, Game, Preset};

    use super::*;

    /// Every turn of a hand that is played at random, with the real hands.
    fn turns(preset: Preset, seed: u64) -> Vec<(View, BySeat<Cards>)> {
        let (rules, mut rng, mut turns) = (preset.rules(), Rng::new(seed), Vec::new());
        let mut game = Game::new(rules);
        game.deal(Seat::new(0), Deal::random(&rules, &mut rng)).unwrap();
        while let Some(seat) = game.turn() {
            let view = game.view(seat);
            let action = view.legal[rng.below(view.legal.len() as u32) as usize];
            turns.extend((view.phase != Phase::Drawing).then(|| (view, game.open_hands())));
            game.act(seat, action).unwrap();
        }
        turns
    }

    #[test]
    fn an_imagined_deal_keeps_to_all_that_is_certain() {
        let mut rng = Rng::new(0);
        for (view, real) in
            Preset::ALL.iter().flat_map(|&preset| (0..8).flat_map(move |seed| turns(preset, seed)))
        {
            let me = view.seat.unwrap();
            let unseen = Unseen::new(&view, me);
            let (mut layout, _) = unseen.deal(&mut rng);
            if unseen.places().len() > 1 {
                unseen.trade(&mut layout, [0, 1], 3, &mut rng);
            }
            let hands = unseen.hands(&layout);
            assert_eq!(hands.map(Cards::len), view.counts);
            assert!(view.hand.is_none_or(|hand| hand == hands[me]));
            for seat in view.rules.seats() {
                assert!(
                    hands[seat].into_iter().all(|card| !view.tricks.is_void(seat, card.suit()))
                );
                assert_eq!(hands[seat] & view.given, real[seat] & view.given);
                if view.rules.options().bidding == Bidding::Mirror
                    && view.auction.bid(seat).is_some()
                {
                    assert_eq!(
                        (hands[seat] & Cards::SPADES).len(),
                        (real[seat] & Cards::SPADES).len()
                    );
                }
            }
        }
    }

    #[test]
    fn the_weights_make_every_possible_deal_equally_likely() {
        let mut rng = Rng::new(0);
        for seed in 0..12 {
            let mut turns = turns(Preset::Standard, seed).into_iter();
            let (view, real) = turns.find(|(view, _)| view.plays.len() == 43).unwrap();
            let unseen = Unseen::new(&view, view.seat.unwrap());
            let all = unseen.all(1000).unwrap();
            assert!(all.iter().any(|layout| unseen.hands(layout) == real));
            let mut weights = BTreeMap::new();
            for (layout, weight) in (0..all.len() * 600).map(|_| unseen.deal(&mut rng)) {
                *weights.entry(layout.map(Cards::bits)).or_insert(0.0) += weight;
            }
            assert_eq!(weights.len(), all.len());
            let even = weights.values().sum::<f64>() / all.len() as f64;
            assert!(
                weights.values().all(|weight| (weight / even - 1.0).abs() < 0.25),
                "{weights:?}"
            );
        }
    }
}
