//! Plays each candidate out in imagined deals.

use spades_net::{Style, choices};
use spades_rules::{Action, Auction, BySeat, Card, Cards, Play, Rng, Seat, View};

use super::budget::{BID_WORK, NEW_AUCTION_WORK, card_work};
use super::candidate::Candidate;
use crate::hand_end::{HandEnd, Scorer};
use crate::simulator::{Line, Simulator, World};
use crate::{draw, exchange};

pub(super) struct Trials<'a> {
    view: &'a View,
    me: Seat,
    simulator: Simulator<'a>,
    scorer: Scorer,
    work: u32,
}

impl<'a> Trials<'a> {
    pub(super) fn new(view: &'a View, me: Seat, simulator: Simulator<'a>, for_match: bool) -> Self {
        let scorer = Scorer::new(*simulator.payoff(), me, for_match);
        Trials { view, me, simulator, scorer, work: 0 }
    }

    pub(super) fn work(&self) -> u32 {
        self.work + NEW_AUCTION_WORK * self.simulator.auctions_known()
    }

    /// The work of playing one line to its end.
    pub(super) fn line_work(&self) -> u32 {
        let View { rules, tricks, auction, .. } = self.view;
        let cards = u32::from(tricks.left()) * rules.players() as u32 - tricks.trick().len() as u32;
        let bids = rules.seats().filter(|&seat| auction.bid(seat).is_none()).count() as u32;
        4 + cards * card_work(self.simulator.has_network()) + bids * BID_WORK
    }

    /// Tries every candidate in every world.
    pub(super) fn run(&mut self, candidates: &mut [Candidate], worlds: &[World], rng: &mut Rng) {
        let mut lines = Vec::with_capacity(worlds.len() * candidates.len());
        for world in worlds {
            // One seed for all the candidates, so that they draw from the same stock.
            let seed = rng.next_u64();
            lines.extend(candidates.iter().map(|each| self.line(each.action, *world, seed)));
        }
        self.work += lines.len() as u32 * self.line_work();
        self.simulator.finish(&mut lines);
        for lines in lines.chunks(candidates.len()) {
            for (candidate, line) in candidates.iter_mut().zip(lines) {
                candidate.ends.push(self.scorer.score(&line.auction, line.play.tricks().won()));
            }
        }
    }

    /// The hand after the action, as far as its first card.
    fn line(&mut self, action: Action, mut world: World, seed: u64) -> Line {
        let (View { rules, standing, auction, tricks, .. }, me) = (self.view, self.me);
        let auction = match action {
            Action::Play(card) => {
                return Line::new(*auction, Play::resume(*tricks, world.hands), &world).after(card);
            }
            Action::Pass(card) => {
                exchange::make_rest(self.view, me, card, &mut world.hands);
                return Line::new(*auction, Play::after_bids(rules, auction, world.hands), &world);
            }
            Action::Bid(bid) => auction.with_bid(rules, me, bid),
            Action::Announce { sure, possible } => auction
                .with_bid(rules, me, spades_rules::Bid::Tricks(sure))
                .with_possibles(me, possible),
            Action::Look => *auction,
            Action::Misdeal => {
                world = World { styles: world.styles, ..World::random(rules, &mut Rng::new(seed)) };
                Auction::new(rules, standing, auction.dealer())
            }
            Action::Keep | Action::Discard => {
                self.draw(action == Action::Keep, &mut world, &mut Rng::new(seed));
                *auction
            }
        };
        self.simulator.start(auction, &world)
    }

    /// Imagines the other player's draws so far, and then all that are to come.
    fn draw(&self, keeps: bool, world: &mut World, rng: &mut Rng) {
        let (view, me, other) = (self.view, self.me, self.view.rules.left_of(self.me));
        let stock = draw::shuffled(view.unseen(), rng);
        // A request may leave out the seat's own discards, and then there are cards to spare.
        let to_come =
            2 * usize::from(2 * view.rules.hand_size() - view.counts[me] - view.counts[other]);
        let (drawn, stock) = stock.split_at(2 * usize::from(view.counts[other]));
        (world.hands, world.discards) = Default::default();
        for pair in drawn.chunks(2) {
            draw::finish(&view.rules, other, pair, &mut world.hands, &mut world.discards);
        }
        let (offered, next) = (view.offered.unwrap_or_default(), stock[0]);
        world.hands[me] = view.hand.unwrap_or_default() | if keeps { offered } else { next };
        world.discards[me] = view.discards | if keeps { next } else { offered };
        draw::finish(
            &view.rules,
            other,
            &stock[1..to_come - 1],
            &mut world.hands,
            &mut world.discards,
        );
    }

    /// How each world ends after the card, if this seat goes on as well as it can.
    pub(super) fn solve(&mut self, card: Card, worlds: &[World], weights: &[f32]) -> Vec<HandEnd> {
        let line =
            |(index, world): (usize, &World)| (index, self.line(Action::Play(card), *world, 0));
        let mut lines: Vec<_> = worlds.iter().enumerate().map(line).collect();
        let mut ends = vec![HandEnd::default(); worlds.len()];
        self.respond(&mut lines, weights, &mut ends);
        ends
    }

    /// The lines have all shown the same cards, so this seat must play the same card in them all.
    fn respond(&mut self, lines: &mut [(usize, Line)], weights: &[f32], ends: &mut [HandEnd]) {
        let Some(&(_, Line { play: first, auction, .. })) = lines.first() else { return };
        let tricks = first.tricks();
        if tricks.left() <= 1 {
            for (index, Line { play, .. }) in lines {
                while let Some(card) = play.legal().lowest() {
                    play.play(card);
                }
                ends[*index] = self.scorer.score(&auction, play.tricks().won());
            }
        } else if tricks.turn() == self.me {
            let mut best: Option<(f32, Vec<HandEnd>)> = None;
            for card in choices(self.view.rules.pack(), tricks, first.hand(self.me)) {
                let mut after: Vec<_> =
                    lines.iter().map(|&(at, line)| (at, line.after(card))).collect();
                self.respond(&mut after, weights, ends);
                let value =
                    lines.iter().map(|&(index, _)| weights[index] * ends[index].value).sum();
                if best.as_ref().is_none_or(|(most, _)| value > *most) {
                    best = Some((value, lines.iter().map(|&(index, _)| ends[index]).collect()));
                }
            }
            for (&(index, _), end) in lines.iter().zip(best.into_iter().flat_map(|(_, all)| all)) {
                ends[index] = end;
            }
        } else {
            // Many of the lines give the seat the same few cards.
            let mut known: Vec<(Cards, BySeat<Style>, Card)> = Vec::new();
            for (_, line) in lines.iter_mut() {
                let (hand, styles) = (line.play.hand(tricks.turn()), line.styles);
                let found = known.iter().find(|it| (it.0, it.1) == (hand, styles)).map(|it| it.2);
                *line = line.after(found.unwrap_or_else(|| {
                    known
                        .push_mut((
                            hand,
                            styles,
                            self.simulator.card_play(&auction, &styles).card(line),
                        ))
                        .2
                }));
            }
            let shown = |(_, line): &(usize, Line)| line.play.tricks().played().bits();
            lines.sort_by_key(shown);
            for alike in lines.chunk_by_mut(|a, b| shown(a) == shown(b)) {
                self.respond(alike, weights, ends);
            }
        }
    }
}
