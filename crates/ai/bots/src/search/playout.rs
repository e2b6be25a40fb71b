//! Plays an imagined deal to its end. Each seat sees only its own cards.

use std::collections::BTreeMap;

use spades_rules::{Action, BySeat, Cards, Play, Seat, View};

use super::belief::World;
use super::candidate::Candidate;
use super::exchange;
use super::habits::{Habits, SCORED_BID_WORK, Style};
use super::upshot::Upshot;
use crate::Bidder;

/// The work of scoring a hand.
const SCORE_WORK: u32 = 6;

pub(super) struct Player<'a> {
    view: &'a View,
    me: Seat,
    habits: Habits<'a>,
    /// For the view's own bids.
    style: Style<'a>,
    scored: BTreeMap<u64, Upshot>,
    for_match: bool,
    pub(super) work: u32,
}

impl<'a> Player<'a> {
    pub(super) fn new(view: &'a View, me: Seat, habits: Habits<'a>, for_match: bool) -> Self {
        let style = habits.style(&view.auction);
        Player { view, me, habits, style, scored: BTreeMap::new(), for_match, work: 0 }
    }

    /// Tries every candidate on one deal.
    pub(super) fn try_each(&mut self, candidates: &mut [Candidate], hands: &BySeat<Cards>) {
        let View { rules, tricks, .. } = self.view;
        let cards = u32::from(tricks.left()) * rules.players() as u32 - tricks.trick().len() as u32;
        self.work += candidates.len() as u32 * cards * self.habits.card_work();
        // Candidates are all cards, or none is.
        let mut plays = Vec::new();
        for candidate in candidates.iter_mut() {
            if let Action::Play(card) = candidate.action {
                plays.push_mut(Play::resume(*tricks, *hands)).play(card);
            } else {
                candidate.upshots.push(self.play_out(candidate.action, hands));
            }
        }
        self.style.finish(&mut plays);
        for (candidate, play) in candidates.iter_mut().zip(plays) {
            candidate.upshots.push(self.score(play.tricks().won()));
        }
    }

    /// How the hand ends after a look, a bid or a pass.
    fn play_out(&mut self, action: Action, hands: &BySeat<Cards>) -> Upshot {
        let View { rules, standing, .. } = self.view;
        let (mut auction, mut hands) = (self.view.auction, *hands);
        let bid = match action {
            Action::Pass(card) => {
                exchange::make_rest(self.view, self.me, card, &mut hands);
                return self.score(&finish(&self.style, Play::new(rules, auction.dealer(), hands)));
            }
            Action::Bid(bid) => bid,
            // Looking is worth what a bid made with the score in mind is worth.
            _ => {
                self.work += SCORED_BID_WORK;
                Bidder::new(rules, standing, &auction, self.me).bid(hands[self.me])
            }
        };
        auction = auction.with_bid(rules, self.me, bid);
        while let Some(seat) = auction.turn(rules) {
            auction = auction.with_bid(rules, seat, self.habits.bid(&auction, seat, hands[seat]));
            self.work += self.habits.bid_work();
        }
        exchange::make_all(rules, &auction, &mut hands);
        let play = Play::new(rules, auction.dealer(), hands);
        let won = finish(&self.habits.style(&auction), play);
        self.work += SCORE_WORK;
        Upshot::new(rules, standing, &auction, &won, self.me, self.for_match)
    }

    /// How each deal ends after `card`, if this seat goes on as well as it can.
    pub(super) fn solve(&mut self, action: Action, worlds: &[World]) -> Vec<Upshot> {
        let start = |(index, world): (usize, &World)| {
            let mut play = Play::resume(self.view.tricks, world.hands);
            if let Action::Play(card) = action {
                play.play(card);
            }
            (index, play)
        };
        let mut lines: Vec<_> = worlds.iter().enumerate().map(start).collect();
        let mut upshots = vec![Upshot::default(); worlds.len()];
        self.respond(&mut lines, worlds, &mut upshots);
        upshots
    }

    /// The lines have all shown the same cards, so this seat must play the same card in them all.
    fn respond(&mut self, lines: &mut [(usize, Play)], worlds: &[World], upshots: &mut [Upshot]) {
        let Some(&(_, first)) = lines.first() else { return };
        let tricks = first.tricks();
        if tricks.left() <= 1 {
            for (index, play) in lines {
                upshots[*index] = self.score(&finish(&self.style, *play));
            }
        } else if tricks.turn() == self.me {
            let mut best: Option<(f32, Vec<Upshot>)> = None;
            for card in spades_net::choices(self.view.rules.pack(), tricks, first.hand(self.me)) {
                let mut after = lines.to_vec();
                after.iter_mut().for_each(|(_, play)| _ = play.play(card));
                self.respond(&mut after, worlds, upshots);
                let value = lines
                    .iter()
                    .map(|&(index, _)| worlds[index].weight * upshots[index].value)
                    .sum();
                if best.as_ref().is_none_or(|(most, _)| value > *most) {
                    best = Some((value, lines.iter().map(|&(index, _)| upshots[index]).collect()));
                }
            }
            for (&(index, _), upshot) in lines.iter().zip(best.into_iter().flat_map(|(_, all)| all))
            {
                upshots[index] = upshot;
            }
        } else {
            lines.iter_mut().for_each(|(_, play)| _ = play.play(self.style.card(play)));
            let shown = |(_, play): &(usize, Play)| play.tricks().played().bits();
            lines.sort_by_key(shown);
            for alike in lines.chunk_by_mut(|a, b| shown(a) == shown(b)) {
                self.respond(alike, worlds, upshots);
            }
        }
    }

    fn score(&mut self, won: &BySeat<u8>) -> Upshot {
        self.work += 2;
        let View { rules, standing, auction, .. } = self.view;
        let key = won.iter().fold(0, |key, &tricks| key << 8 | u64::from(tricks));
        *self
            .scored
            .entry(key)
            .or_insert_with(|| Upshot::new(rules, standing, auction, won, self.me, self.for_match))
    }
}

fn finish(style: &Style, mut play: Play) -> BySeat<u8> {
    style.finish(std::slice::from_mut(&mut play));
    *play.tricks().won()
}
