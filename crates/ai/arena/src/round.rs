//! A round: one match with the first entrant on each side.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use spades_net::Payoff;
use spades_rules::{
    Action, BySide, DealKey, EarlierHand, Game, Rng, Rules, ScoredHand, Seat, Side,
};

use crate::entrant::Seated;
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
    /// The points that the first entrant gained over its hands, where each was played from every side.
    pub(crate) replayed: Option<f64>,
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
    pub(crate) replays: bool,
    pub(crate) entrants: [Vec<Seated>; 2],
    /// Set when the arena wants no more results.
    pub(crate) closed: &'a AtomicBool,
}

/// What fixes a match's cards and its players' seeds.
struct Deals {
    key: DealKey,
    round: u64,
    seed: u64,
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
        let Table { rules, replays, .. } = *self;
        let mut key = format!("arena/{}/{round}", self.seed);
        // The same seeds in every match of the round, so that equal bots play equal matches.
        let mut seed = Rng::new(self.seed).next_u64() ^ round;
        if replays {
            // The replays already swap the sides, so the same deals again would tell little more.
            key += &format!("/{}", side.index());
            seed ^= (side.index() as u64) << 32;
        }
        let deals = Deals { key: DealKey::new(key), round, seed };
        let (mut game, mut clocks) = (Game::new(rules), [Clock::default(); 2]);
        let mut gained = 0.0;
        // Each seating remembers its own hands, since other players sit in its seats.
        let mut earlier = BySide::<Vec<EarlierHand>>::default();
        while game.outcome().is_none() {
            let before = game.clone();
            for held in rules.sides().filter(|&held| replays || held == side) {
                let mut after = before.clone();
                if !self.play_hand(&mut after, &deals, held, &earlier[held], &mut clocks)? {
                    return Ok(None);
                }
                let mut seen = after.view_with_earlier(None).earlier;
                earlier[held].extend(seen.pop());
                if earlier[held].len() > seen.len() + 1 {
                    earlier[held].remove(0);
                }
                gained += after.sheet().last().map_or(0.0, |hand| gain(&rules, hand, held));
                if held == side {
                    game = after;
                }
            }
        }
        let names = rules.seats().map(|seat| self.player(round, side, seat).1.0.clone()).collect();
        let replayed = replays.then_some(gained / rules.side_count() as f64);
        Ok(Some(PlayedMatch { game, side, names, clocks, replayed }))
    }

    /// Plays the next hand with the first entrant on `side`. `false` if the arena closed meanwhile.
    fn play_hand(
        &mut self,
        game: &mut Game,
        deals: &Deals,
        side: Side,
        earlier: &[EarlierHand],
        clocks: &mut [Clock; 2],
    ) -> Result<bool, ArenaError> {
        let (rules, hand) = (self.rules, game.standing().hands);
        while game.standing().hands == hand && game.deal_by(&deals.key).is_ok() {
            let mut seeds = Rng::new(Rng::new(deals.seed).next_u64() ^ u64::from(hand));
            while let Some(seat) = game.turn() {
                if self.closed.load(Ordering::Relaxed) {
                    return Ok(false);
                }
                let mut view = game.view(seat);
                view.earlier = earlier.to_vec();
                let (entrant, (name, player)) = self.player(deals.round, side, seat);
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
        Ok(true)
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

/// The side's points for the hand over the average of the others. A bag costs its share of the
/// penalty, so that a tenth bag is no stroke of luck.
fn gain(rules: &Rules, hand: &ScoredHand, side: Side) -> f64 {
    let points = Payoff::new(rules, &hand.before).gains(&hand.after);
    margin(rules, points.map(f64::from), side)
}

/// The side's lead over the average of the others.
pub(crate) fn margin(rules: &Rules, points: BySide<f64>, side: Side) -> f64 {
    let theirs = points.iter().sum::<f64>() - points[side];
    points[side] - theirs / (rules.side_count() - 1) as f64
}
