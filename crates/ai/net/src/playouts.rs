//! Plays several hands out side by side.
//!
//! One evaluation is a chain in which each step waits for the last. Taking a step for every hand
//! before the next gives the processor other work meanwhile, and keeps that step's weights near.

use spades_rules::{Card, Play};

use crate::card::choices;
use crate::kernel::Job;
use crate::layers::{Layers, Product, TOGETHER, WIDTHS};
use crate::question::Question;
use crate::seating::Skill;
use crate::situation::Context;

/// A hand to be played to its end.
#[derive(Clone, Copy, Debug)]
pub struct Playout<'a> {
    pub context: Context<'a>,
    pub play: Play,
}

/// Gives the card of a seat that does not play as the network does, in the playout with this index.
pub(crate) type Stranger<'a> = &'a dyn Fn(usize, Skill, &Play) -> Card;

pub(crate) struct PlayOut<'a, 'b> {
    pub(crate) layers: &'a Layers,
    pub(crate) playouts: &'a mut [Playout<'b>],
    pub(crate) stranger: Stranger<'a>,
}

impl Job for PlayOut<'_, '_> {
    /// How many choices were rated.
    type Output = u64;

    #[inline(always)]
    fn run(self, simd: impl Product) -> u64 {
        let PlayOut { layers, playouts, stranger } = self;
        let mut questions = [(); TOGETHER].map(|()| Question::empty(Card::default()));
        let (mut firsts, mut thirds) = ([[0; WIDTHS[0]]; TOGETHER], [[0; WIDTHS[2]]; TOGETHER]);
        let (mut running, mut asked, mut rated) = ([0; TOGETHER], 0, 0);
        let mut waiting = 0..playouts.len();
        loop {
            let unfinished = running;
            let mut indices = unfinished[..asked].iter().copied().chain(&mut waiting);
            asked = 0;
            while asked < TOGETHER
                && let Some(index) = indices.next()
            {
                if reaches_choice(&mut playouts[index], index, stranger) {
                    let Playout { context, play } = &playouts[index];
                    let hand = play.hand(play.tricks().turn());
                    questions[asked].ask_card(context, play.tricks(), hand);
                    running[asked] = index;
                    asked += 1;
                }
            }
            if asked == 0 {
                return rated;
            }
            for (first, question) in firsts.iter_mut().zip(&questions[..asked]) {
                *first = layers.first(simd, question.features());
            }
            layers.dense_each(simd, &firsts[..asked], &mut thirds);
            for ((question, third), &index) in questions[..asked].iter().zip(&thirds).zip(&running)
            {
                playouts[index].play.play(question.rate(simd, layers, third).best());
            }
            rated += asked as u64;
        }
    }
}

/// Plays on until the network has a real choice. `false` once the hand is over.
#[inline(always)]
fn reaches_choice(
    Playout { context, play }: &mut Playout,
    index: usize,
    stranger: Stranger,
) -> bool {
    while !play.tricks().is_over() {
        let seat = play.tricks().turn();
        let choices = choices(context.situation.pack(), play.tricks(), play.hand(seat));
        match (choices.lowest(), context.styles[seat].skill) {
            (Some(only), _) if choices == only.into() => play.play(only),
            (_, Skill::Expert) => return true,
            (_, skill) => play.play(stranger(index, skill, play)),
        };
    }
    false
}
