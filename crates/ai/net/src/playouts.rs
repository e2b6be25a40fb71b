//! Plays several hands out side by side.
//!
//! One evaluation is a chain in which each step waits for the last. Taking a step for every hand
//! before the next gives the processor other work meanwhile, and keeps that step's weights near.

use spades_rules::{Card, Play};

use crate::kernel::Job;
use crate::layers::{Layers, Product, TOGETHER, WIDTHS};
use crate::{Question, Situation, choices};

pub(crate) struct PlayOut<'a> {
    pub(crate) layers: &'a Layers,
    pub(crate) situation: &'a Situation,
    pub(crate) plays: &'a mut [Play],
}

impl Job for PlayOut<'_> {
    /// How many choices were rated.
    type Output = u64;

    #[inline(always)]
    fn run(self, simd: impl Product) -> u64 {
        let PlayOut { layers, situation, plays } = self;
        let mut questions = [(); TOGETHER].map(|()| Question::empty(Card::default()));
        let (mut firsts, mut outputs) = ([[0; WIDTHS[0]]; TOGETHER], [[0; WIDTHS[3]]; TOGETHER]);
        let (mut askers, mut rated) = ([0; TOGETHER], 0);
        for plays in plays.chunks_mut(TOGETHER) {
            loop {
                let mut asked = 0;
                for (index, play) in plays.iter_mut().enumerate() {
                    if reaches_choice(situation, play) {
                        let hand = play.hand(play.tricks().turn());
                        questions[asked].ask_card(situation, play.tricks(), hand);
                        askers[asked] = index;
                        asked += 1;
                    }
                }
                if asked == 0 {
                    break;
                }
                for (first, question) in firsts.iter_mut().zip(&questions[..asked]) {
                    *first = layers.first(question.features());
                }
                layers.dense_each(simd, &firsts[..asked], &mut outputs);
                for ((question, outputs), &index) in
                    questions[..asked].iter().zip(&outputs).zip(&askers)
                {
                    plays[index].play(question.rate(outputs).best());
                }
                rated += asked as u64;
            }
        }
        rated
    }
}

/// Plays on for as long as there is no real choice. `false` once the hand is over.
#[inline(always)]
fn reaches_choice(situation: &Situation, play: &mut Play) -> bool {
    while !play.tricks().is_over() {
        let choices = choices(situation.pack(), play.tricks(), play.hand(play.tricks().turn()));
        match choices.lowest() {
            Some(only) if choices == only.into() => _ = play.play(only),
            _ => return true,
        }
    }
    false
}
