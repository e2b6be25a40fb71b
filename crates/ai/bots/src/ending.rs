//! Short endings, settled exactly: every way that the unseen cards can lie is played with all hands
//! open, and a card is ruled out if another is never worse and sometimes better.

use spades_net::{Payoff, choices};
use spades_rules::{Card, Cards, Play, Seat, View};

use crate::hand_end::{HandEnd, Scorer};
use crate::layout::Unseen;
use crate::reason::Aim;

const LONGEST: usize = 4;
/// About the cards that one layout takes to solve, by the tricks left.
const CARDS_A_LAYOUT: [u32; LONGEST + 1] = [1, 1, 25, 200, 2000];
/// Ends that are this close in value are the same.
const SAME: f32 = 0.01;

/// A card that is never worse than another, and what it can gain.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Better {
    pub(crate) card: Card,
    pub(crate) than: Card,
    pub(crate) aim: Option<Aim>,
}

/// Among `cards`, no two of which are equals. Empty if it would take more than `work` cards to tell.
pub(crate) fn settle(view: &View, me: Seat, cards: Cards, work: u32) -> Vec<Better> {
    let cost = CARDS_A_LAYOUT.get(usize::from(view.tricks.left())).filter(|_| cards.len() > 1);
    let Some(cost) = cost else { return Vec::new() };
    let unseen = Unseen::new(view, me);
    let scorer = Scorer::new(Payoff::new(&view.rules, &view.standing), me, true);
    let mut solver = Solver { view, me, scorer, work: work.saturating_mul(2) };
    let mut gains: Vec<Better> = Vec::new();
    let pairs = usize::from(cards.len() * (cards.len() - 1));
    for layout in unseen.all((work / cost) as usize).unwrap_or_default() {
        let play = Play::resume(view.tricks, unseen.hands(&layout));
        let mut ends = Vec::new();
        for card in cards {
            let Some(end) = solver.after(play, card, [f32::MIN, f32::MAX]) else {
                return Vec::new();
            };
            ends.push((card, end));
        }
        for (card, end) in &ends {
            for (than, other) in ends.iter().filter(|(_, other)| end.value > other.value + SAME) {
                match gains.iter_mut().find(|gain| (gain.card, gain.than) == (*card, *than)) {
                    Some(gain) => gain.aim = gain.aim.or(end.aim_over(other)),
                    None => {
                        gains.push(Better { card: *card, than: *than, aim: end.aim_over(other) })
                    }
                }
            }
        }
        if gains.len() == pairs {
            break;
        }
    }
    let is_one_way =
        |gain: &&Better| !gains.iter().any(|back| (back.card, back.than) == (gain.than, gain.card));
    gains.iter().filter(is_one_way).copied().collect()
}

/// Alpha-beta, with every other side against this one.
struct Solver<'a> {
    view: &'a View,
    me: Seat,
    scorer: Scorer,
    work: u32,
}

impl Solver<'_> {
    /// `None` once the work is spent.
    fn after(&mut self, mut play: Play, card: Card, mut window: [f32; 2]) -> Option<HandEnd> {
        let View { rules, auction, .. } = self.view;
        self.work = self.work.checked_sub(1)?;
        play.play(card);
        if play.tricks().is_over() {
            return Some(self.scorer.score(auction, play.tricks().won()));
        }
        let seat = play.tricks().turn();
        let ours = rules.side_of(seat) == rules.side_of(self.me);
        let mut best: Option<HandEnd> = None;
        for card in choices(rules.pack(), play.tricks(), play.hand(seat)) {
            let end = self.after(play, card, window)?;
            if best.is_none_or(
                |best| if ours { end.value > best.value } else { end.value < best.value },
            ) {
                best = Some(end);
            }
            window = match ours {
                true => [window[0].max(end.value), window[1]],
                false => [window[0], window[1].min(end.value)],
            };
            if window[0] >= window[1] {
                break;
            }
        }
        best
    }
}
