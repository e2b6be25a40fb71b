//! One run of deals, played once with the first entrant on each side.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use spades_rules::{Action, DealKey, Game, Phase, Rng, Rules, Seat, Side};

use crate::entrant::Seated;
use crate::luck::Luck;
use crate::{ArenaError, Fault, answer_json};

/// A finished match.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlayedMatch {
    pub game: Game,
    /// The side that the first entrant held.
    pub side: Side,
    /// Who sat in each seat.
    pub names: Vec<String>,
    pub(crate) clocks: [Clock; 2],
    /// Of all its deals, to the first entrant, where the arena measures it.
    pub(crate) luck: Option<Luck>,
}

/// An entrant's time over the decisions in which it had a choice.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Clock {
    pub(crate) spent: Duration,
    pub(crate) decisions: u64,
}

/// One thread's players.
pub(crate) struct Table<'a> {
    pub(crate) rules: Rules,
    pub(crate) seed: u64,
    pub(crate) adjusts: bool,
    pub(crate) entrants: [Vec<Seated>; 2],
    /// Set when the arena wants no more results.
    pub(crate) closed: &'a AtomicBool,
}

impl Table<'_> {
    /// `None` if the arena closed meanwhile.
    pub(crate) fn play_round(
        &mut self,
        round: u64,
    ) -> Option<Result<Vec<PlayedMatch>, ArenaError>> {
        self.rules.sides().map(|side| self.play_match(round, side).transpose()).collect()
    }

    fn play_match(&mut self, round: u64, side: Side) -> Result<Option<PlayedMatch>, ArenaError> {
        let rules = self.rules;
        let key = DealKey::new(format!("arena/{}/{round}", self.seed));
        let mut game = Game::new(rules);
        let mut clocks = [Clock::default(); 2];
        let mut luck = self.adjusts.then(Luck::default);
        while game.deal_by(&key).is_ok() {
            if let Some(luck) = &mut luck {
                *luck += Luck::of_deal(&game, side);
            }
            // The same seeds in every match of the round, so that equal bots play equal matches.
            let hand = u64::from(game.standing().hands);
            let mut seeds = [round, hand]
                .into_iter()
                .fold(Rng::new(self.seed), |mut rng, part| Rng::new(rng.next_u64() ^ part));
            while let Some(seat) = game.turn() {
                if self.closed.load(Ordering::Relaxed) {
                    return Ok(None);
                }
                let view = game.view_with_earlier(seat);
                let (entrant, (name, player)) = self.player(round, side, seat);
                let started = Instant::now();
                let action = player.act(&view, seeds.next_u64());
                if view.legal.len() > 1 && !matches!(action, Ok(Action::Look)) {
                    clocks[entrant].spent += started.elapsed();
                    clocks[entrant].decisions += 1;
                }
                let illegal = |action, refusal| Fault::Illegal {
                    action: answer_json(action, &rules).to_string(),
                    refusal,
                };
                if let (Some(luck), Ok(action)) = (&mut luck, &action)
                    && view.legal.contains(action)
                    && view.phase == Phase::Bidding
                {
                    *luck += Luck::of_bid(&game, seat, *action, side);
                }
                let acted = action.and_then(|action| {
                    game.act(seat, action).map_err(|refusal| illegal(action, refusal))
                });
                acted.map_err(|fault| ArenaError::Player {
                    name: name.clone(),
                    fault,
                    request: view.to_request().to_string(),
                })?;
            }
        }
        let names = rules.seats().map(|seat| self.player(round, side, seat).1.0.clone()).collect();
        Ok(Some(PlayedMatch { game, side, names, clocks, luck }))
    }

    /// Which entrant has the seat, and with which of its players.
    fn player(&mut self, round: u64, side: Side, seat: Seat) -> (usize, &mut Seated) {
        let entrant = usize::from(self.rules.side_of(seat) != side);
        let members = &mut self.entrants[entrant];
        let member =
            (seat.index() / self.rules.side_count() + (round % 2) as usize) % members.len();
        (entrant, &mut members[member])
    }
}
