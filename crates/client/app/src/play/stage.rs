//! Which snapshot is on show. Those that come while a finished trick lies on the table wait their turn.

use std::{collections::VecDeque, sync::Arc, time::Duration};

use spades_rules::{Action, Card, Phase, Seat};
use spades_table::{Pace, Snapshot};

use super::news::{self, News};
use super::scene::Scene;

/// With more snapshots than this waiting, the page has fallen behind and stops lingering.
const BACKLOG: usize = 12;
/// Even at the instant pace, what ends a hand or a match stays this long.
const GLANCE_MS: u32 = 500;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Showing {
    #[default]
    Play,
    FinishedTrick,
    Score,
    Result,
}

/// A card on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Laid {
    pub(crate) seat: Seat,
    pub(crate) card: Card,
    /// It has taken its trick.
    pub(crate) won: bool,
    /// The seat that is collecting it.
    pub(crate) to: Option<Seat>,
}

/// What the stage asks of the page.
#[derive(Debug)]
pub(super) enum Cue {
    /// With whether it has its sound.
    Tell(News, Arc<Scene>, bool),
    Collect,
    /// Call [`Stage::wake`] after this long, in place of any earlier wait.
    Wait(Option<Duration>),
}

#[derive(Debug, Default)]
pub(super) struct Stage {
    pub(super) pace: Pace,
    pub(super) scene: Option<Arc<Scene>>,
    pub(super) showing: Showing,
    /// Counts the deals shown, so that a card of one is never taken for the same card of the next.
    pub(super) deals: u32,
    pub(super) laid: Vec<Laid>,
    /// The action that has been sent and not yet answered.
    pub(super) pending: Option<Action>,
    pub(super) cues: Vec<Cue>,
    waiting: VecDeque<Scene>,
    /// How many reasons there are to keep snapshots waiting. [`Stage::release`] ends one.
    pub(super) holds: u32,
}

impl Stage {
    pub(super) fn receive(&mut self, snapshot: Snapshot) {
        self.waiting.push_back(Scene(snapshot));
        self.advance();
    }

    /// Shows the viewer's action at once. The host's answer would delay it, so that is held.
    pub(super) fn act(&mut self, seat: Seat, action: Action) {
        (self.pending, self.holds) = (Some(action), self.holds + 1);
        if let Action::Play(card) = action {
            self.collect();
            self.laid.push(Laid { seat, card, won: false, to: None });
        }
    }

    pub(super) fn release(&mut self) {
        self.holds -= 1;
        self.advance();
    }

    /// The pending action will not be made, so its card goes back.
    pub(super) fn withdraw(&mut self) {
        let pending = self.pending.take();
        self.laid.retain(|laid| pending != Some(Action::Play(laid.card)));
    }

    /// A wait is over.
    pub(super) fn wake(&mut self) {
        let Some(scene) = self.scene.clone() else { return };
        if self.showing == Showing::Score {
            self.showing = Showing::Result;
            return self.tell(News::MatchOver, &scene);
        }
        self.collect();
        self.showing = if scene.view.phase == Phase::Over { Showing::Score } else { Showing::Play };
        if self.showing == Showing::Score {
            self.tell(News::Scored, &scene);
        }
        if scene.view.outcome.is_some() {
            self.wait(self.pace.trick_ms() * 3);
        }
        self.advance();
    }

    fn advance(&mut self) {
        while self.holds == 0 && !self.is_lingering() {
            let Some(scene) = self.waiting.pop_front() else { break };
            self.show(Arc::new(scene));
        }
    }

    /// A finished trick stays for its time, unless the viewer has already led to the next.
    fn is_lingering(&self) -> bool {
        let is_last = self.scene.as_ref().is_some_and(|scene| scene.view.phase == Phase::Over);
        self.showing == Showing::FinishedTrick
            && self.pending.is_none()
            && self.waiting.len() < BACKLOG
            && (self.pace != Pace::Instant || is_last)
    }

    fn show(&mut self, scene: Arc<Scene>) {
        let before = self.scene.replace(Arc::clone(&scene));
        let news = news::between(before.as_deref(), &scene);
        let continues = before.as_ref().is_some_and(|before| scene.continues(before));
        let over = scene.view.phase == Phase::Over;
        let was_running = before.as_ref().is_some_and(|before| before.view.outcome.is_none());
        self.deals += u32::from(!before.is_some_and(|before| scene.is_same_deal(&before)));

        let last_play = news.iter().rfind(|news| matches!(news, News::Played(..) | News::Took(_)));
        if !continues {
            self.laid.clear();
        }
        if !continues || last_play.is_some() {
            let finished = matches!(last_play, Some(News::Took(_)));
            self.lay(&scene, finished);
            self.showing = match scene.view.outcome {
                _ if finished => Showing::FinishedTrick,
                Some(_) => Showing::Result,
                None if over => Showing::Score,
                None => Showing::Play,
            };
            match finished {
                true => {
                    self.wait(self.pace.trick_ms() + if over { self.pace.turn_ms() } else { 0 })
                }
                false => self.cues.push(Cue::Wait(None)),
            }
        } else if scene.view.outcome.is_some()
            && (self.showing == Showing::Play || self.showing == Showing::Score && was_running)
        {
            self.showing = Showing::Result;
        }
        news.iter().for_each(|&news| self.tell(news, &scene));
        if last_play.is_some() { self.pending = None } else { self.withdraw() }
    }

    /// Puts the scene's trick on the table, and sends any earlier one on its way.
    fn lay(&mut self, scene: &Scene, finished: bool) {
        self.collect();
        let players = scene.view.rules.players();
        let trick = scene
            .view
            .history()
            .next_back()
            .filter(|trick| finished || trick.plays.len() < players);
        let plays = trick.map_or(&[][..], |trick| trick.plays);
        let winner = trick.filter(|_| finished).map(|trick| trick.winner);
        self.laid.retain(|each| each.to.is_some() && !finished && plays.len() < 2);
        let laid = |&(seat, card)| Laid { seat, card, won: Some(seat) == winner, to: None };
        self.laid.extend(plays.iter().map(laid));
    }

    /// Slides a finished trick to its winner.
    fn collect(&mut self) {
        if let Some(&winner) = self.laid.iter().find(|each| each.won && each.to.is_none()) {
            self.laid.iter_mut().for_each(|each| each.to = Some(winner.seat));
            self.cues.push(Cue::Collect);
        }
    }

    fn wait(&mut self, ms: u32) {
        self.cues.push(Cue::Wait(Some(Duration::from_millis(ms.max(GLANCE_MS).into()))));
    }

    fn tell(&mut self, news: News, scene: &Arc<Scene>) {
        // At the instant pace the bots' sounds would all fall together.
        let hurried = self.pace == Pace::Instant && self.pending.is_none();
        let heard = !hurried || matches!(self.showing, Showing::Score | Showing::Result);
        self.cues.push(Cue::Tell(news, Arc::clone(scene), heard));
    }
}

#[cfg(test)]
mod tests {
    use spades_rules::Record;
    use spades_table::{Entropy, Player, Table};

    use super::*;

    const SOUTH: Seat = Seat::new(0);

    /// South's snapshot after some cards of a hand in which South holds every spade and leads.
    fn after(cards: usize) -> Snapshot {
        let suit = |suit| "AKQJT98765432".chars().map(move |rank| format!("{rank}{suit}"));
        let deal = Vec::from_iter("SHDC".chars().map(|each| Vec::from_iter(suit(each))));
        let plays = Vec::from_iter((0..cards).map(|at| &deal[at % 4][at / 4]));
        let record = serde_json::json!({"start": {"scores": [400, 0]},
            "hands": [{"dealer": 3, "deal": deal, "bids": [12, 1, 1, 1], "plays": plays}]});
        let record = Record::read(record.to_string().as_bytes()).unwrap();
        let players = vec![Player { name: String::new(), bot: None }; 4];
        Table::open(record, &players, &Entropy { key: [0; 32], id: 0, seed: 0 })
            .unwrap()
            .snapshot(Some(SOUTH))
    }

    fn stage_after(cards: [usize; 2]) -> Stage {
        let mut stage = Stage::default();
        cards.into_iter().for_each(|cards| stage.receive(after(cards)));
        stage
    }

    fn on_table(stage: &Stage) -> usize {
        stage.laid.iter().filter(|laid| laid.to.is_none()).count()
    }

    #[test]
    fn a_finished_trick_stays_until_its_time_is_up() {
        let mut stage = stage_after([3, 4]);
        stage.receive(after(5));
        assert_eq!((stage.showing, on_table(&stage)), (Showing::FinishedTrick, 4));
        stage.wake();
        assert_eq!((stage.showing, on_table(&stage)), (Showing::Play, 1));
    }

    #[test]
    fn a_card_moves_at_once_and_goes_back_if_it_is_refused() {
        let mut stage = stage_after([3, 4]);
        stage.act(SOUTH, after(4).view.legal[0]);
        assert_eq!(on_table(&stage), 1);
        stage.withdraw();
        assert_eq!((on_table(&stage), stage.pending), (0, None));
    }

    #[test]
    fn the_host_confirms_a_card_once_it_has_been_painted() {
        let mut stage = stage_after([0, 0]);
        stage.act(SOUTH, Action::Play(after(1).view.plays[0].1));
        stage.receive(after(1));
        assert!(stage.pending.is_some());
        stage.release();
        assert_eq!((on_table(&stage), stage.pending), (1, None));
    }

    #[test]
    fn the_last_trick_comes_before_the_score_and_that_before_the_result() {
        let mut stage = stage_after([51, 52]);
        for showing in [Showing::FinishedTrick, Showing::Score] {
            assert_eq!(stage.showing, showing);
            stage.wake();
        }
        assert_eq!(stage.showing, Showing::Result);
    }
}
