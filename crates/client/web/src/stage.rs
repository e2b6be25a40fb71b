//! Which snapshot is on show. Those that come while a finished trick lies on the table wait their turn.

use std::{collections::VecDeque, rc::Rc, sync::Arc, time::Duration};

use leptos::prelude::*;
use spades_rules::{Action, Phase, Refusal, Standing};
use spades_table::{Command, FaceDown, Pace, Snapshot};
use spades_ui::{lasting, settings};

use crate::{
    dialogs::Screen,
    host::Host,
    keys,
    laid::{Laid, seat_offset},
    news::{self, News},
    pace,
    scene::{Scene, sentence},
    setup::Setup,
    sound::{self, Sound},
    taps,
    timer::Timer,
};

const REMARK_TIME: Duration = Duration::from_millis(3200);
/// How many lines of commentary are kept for a screen reader to go back over.
const SPOKEN_LINES: usize = 16;
/// With more snapshots than this waiting, the page has fallen behind and stops lingering.
const BACKLOG: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Showing {
    Play,
    FinishedTrick,
    Score,
    Result,
}

/// The state of the page. It is all signals, so it is passed about by copy.
#[derive(Clone, Copy)]
pub(crate) struct Stage {
    host: StoredValue<Option<Rc<dyn Host>>, LocalStorage>,
    waiting: StoredValue<VecDeque<Scene>>,
    scene: RwSignal<Option<Arc<Scene>>>,
    showing: RwSignal<Showing>,
    /// Moves `showing` on.
    timer: Timer,
    /// Counts the deals shown, so that a card of one is never taken for the same card of the next.
    deals: RwSignal<u32>,
    laid: RwSignal<Vec<Laid>>,
    pending: RwSignal<Option<Action>>,
    remark: RwSignal<Option<String>>,
    remark_timer: Timer,
    spoken: RwSignal<Vec<(u32, String)>>,
    screen: RwSignal<Option<Screen>>,
}

impl Stage {
    pub(crate) fn new() -> Stage {
        Stage {
            host: StoredValue::new_local(None),
            waiting: StoredValue::default(),
            scene: RwSignal::default(),
            showing: RwSignal::new(Showing::Play),
            timer: Timer::default(),
            deals: RwSignal::default(),
            laid: RwSignal::default(),
            pending: RwSignal::default(),
            remark: RwSignal::default(),
            remark_timer: Timer::default(),
            spoken: RwSignal::default(),
            screen: RwSignal::default(),
        }
    }

    pub(crate) fn connect(self, host: Rc<dyn Host>) {
        self.host.set_value(Some(host));
    }

    pub(crate) fn host(self) -> Rc<dyn Host> {
        self.host.get_value().expect("a host is connected before anything is drawn")
    }

    /// Whether the first snapshot has come.
    pub(crate) fn is_set(self) -> bool {
        lasting(&self.scene).read().is_some()
    }

    pub(crate) fn scene(self) -> Arc<Scene> {
        lasting(&self.scene).get().expect("the table is drawn only once the stage is set")
    }

    /// The scores to show: a hand's points are kept back until its last trick has been seen.
    pub(crate) fn standing(self) -> Standing {
        let scene = self.scene();
        let unseen = scene.view.phase == Phase::Over && self.holds_trick();
        scene.sheet.last().filter(|_| unseen).map_or(scene.view.standing, |hand| hand.before)
    }

    pub(crate) fn holds_trick(self) -> bool {
        lasting(&self.showing).get() == Showing::FinishedTrick
    }

    pub(crate) fn shows_summary(self) -> bool {
        matches!(lasting(&self.showing).get(), Showing::Score | Showing::Result)
    }

    pub(crate) fn shows_result(self) -> bool {
        lasting(&self.showing).get() == Showing::Result
    }

    pub(crate) fn deal_number(self) -> u32 {
        lasting(&self.deals).get()
    }

    pub(crate) fn laid(self) -> Vec<Laid> {
        lasting(&self.laid).get()
    }

    /// The action that has been sent and not yet answered.
    pub(crate) fn pending(self) -> Option<Action> {
        lasting(&self.pending).get()
    }

    pub(crate) fn remark(self) -> Option<String> {
        lasting(&self.remark).get()
    }

    pub(crate) fn spoken(self) -> Vec<(u32, String)> {
        lasting(&self.spoken).get()
    }

    pub(crate) fn screen(self) -> Option<Screen> {
        lasting(&self.screen).get()
    }

    pub(crate) fn open(self, screen: Screen) {
        self.screen.set(Some(screen));
    }

    pub(crate) fn close(self) {
        self.screen.set(None);
        keys::settle_focus();
    }

    /// Does what the player asks, or tells them why not.
    pub(crate) fn act(self, action: Action) {
        let scene = self.scene();
        match scene.view.check(action) {
            _ if self.pending.get_untracked().is_some() => {}
            Err(Refusal::WrongPhase) if scene.view.phase == Phase::Bidding => {
                self.refuse("Play starts once everyone has bid.".to_owned());
            }
            Err(why) => self.refuse(settings().reword(&sentence(why))),
            Ok(()) => {
                taps::acted();
                self.remark.set(None);
                self.pending.set(Some(action));
                self.host().send(Command::Act { decision: scene.decision, action });
            }
        }
    }

    /// Asks for the next hand, or after the last, for a new match.
    pub(crate) fn deal(self, face_down: bool) {
        let scene = self.scene();
        let face_down = if face_down { FaceDown::Always } else { settings().face_down };
        taps::acted();
        self.host().send(match scene.view.outcome {
            None => Command::NextHand { hand: scene.sheet.len(), face_down },
            Some(_) => Setup { rules: scene.view.rules, ..Setup::load() }.command(face_down),
        });
    }

    /// The match that the pending action was for has gone.
    pub(crate) fn drop_pending(self) {
        self.pending.set(None);
    }

    pub(crate) fn refuse(self, why: String) {
        self.pending.set(None);
        sound::play(Sound::Refused);
        self.speak(why.clone());
        self.say(why);
    }

    /// Shows a line over the table for a moment.
    pub(crate) fn say(self, remark: String) {
        self.remark.set(Some(remark));
        self.remark_timer.start(REMARK_TIME, move || self.remark.set(None));
    }

    /// Takes a snapshot from the host.
    pub(crate) fn receive(self, snapshot: Snapshot) {
        self.waiting.write_value().push_back(Scene(snapshot));
        untrack(|| self.advance());
    }

    fn show_result(self) {
        self.showing.set(Showing::Result);
        self.tell(News::MatchOver, &self.scene());
        keys::settle_focus();
    }

    fn advance(self) {
        while !self.is_lingering() {
            let Some(scene) = self.waiting.write_value().pop_front() else { break };
            self.show(scene);
        }
    }

    /// A finished trick stays for its time, unless the viewer has already led to the next.
    fn is_lingering(self) -> bool {
        self.holds_trick()
            && self.pending.get().is_none()
            && self.waiting.read_value().len() < BACKLOG
            && (pace::current() != Pace::Instant || self.scene().view.phase == Phase::Over)
    }

    fn show(self, scene: Scene) {
        let before = self.scene.get();
        let news = news::between(before.as_deref(), &scene);
        let continues = before.as_ref().is_some_and(|before| scene.continues(before));
        let over = scene.view.phase == Phase::Over;
        if !before.as_ref().is_some_and(|before| scene.is_same_deal(before)) {
            *self.deals.write() += 1;
            self.remark.set(None);
        }
        let last_play = news.iter().rfind(|news| matches!(news, News::Played(..) | News::Took(_)));
        if !continues {
            self.laid.set(Vec::new());
        }
        if !continues || last_play.is_some() {
            self.timer.stop();
            let finished = matches!(last_play, Some(News::Took(_)));
            self.lay(&scene, finished);
            self.showing.set(match scene.view.outcome {
                _ if finished => Showing::FinishedTrick,
                Some(_) => Showing::Result,
                None if over => Showing::Score,
                None => Showing::Play,
            });
            if finished {
                self.timer.start(pace::trick(over), move || self.end_trick());
            }
        } else if scene.view.outcome.is_some() && self.showing.get() == Showing::Play {
            self.showing.set(Showing::Result);
        }
        for &news in &news {
            self.tell(news, &scene);
        }
        self.pending.set(None);
        self.scene.set(Some(Arc::new(scene)));
        keys::settle_focus();
    }

    /// Puts the scene's trick on the table, and sends any earlier one on its way.
    fn lay(self, scene: &Scene, finished: bool) {
        self.collect();
        let players = scene.view.rules.players();
        let trick = scene
            .view
            .history()
            .next_back()
            .filter(|trick| finished || trick.plays.len() < players);
        let plays = trick.map_or(&[][..], |trick| trick.plays);
        let mut laid = self.laid.write();
        laid.retain(|each| {
            plays.contains(&(each.seat, each.card))
                || (each.to.is_some() && !finished && plays.len() < 2)
        });
        for &(seat, card) in plays {
            if laid.iter().all(|each| each.card != card) {
                laid.push(Laid::new(seat, card));
            }
        }
        let winner = trick.filter(|_| finished).map(|trick| trick.winner);
        for each in laid.iter_mut().filter(|each| Some(each.seat) == winner) {
            each.won = true;
        }
    }

    /// Slides a finished trick to its winner.
    fn collect(self) {
        let mut laid = self.laid.write();
        if let Some(winner) = laid.iter().find(|each| each.won && each.to.is_none()) {
            let to = seat_offset(winner.seat);
            laid.iter_mut().for_each(|each| each.to = Some(to));
            sound::play(Sound::Collect);
        }
    }

    fn end_trick(self) {
        self.collect();
        let scene = self.scene();
        let over = scene.view.phase == Phase::Over;
        self.showing.set(if over { Showing::Score } else { Showing::Play });
        if over {
            self.tell(News::Scored, &scene);
            keys::settle_focus();
        }
        if scene.view.outcome.is_some() {
            self.timer.start(pace::last_score(), move || self.show_result());
        }
        self.advance();
    }

    fn tell(self, news: News, scene: &Scene) {
        // At the instant pace the bots' sounds would all fall together.
        let hurried = pace::current() == Pace::Instant && self.pending.get().is_none();
        if let Some(sound) = news.sound(scene).filter(|_| !hurried || self.shows_summary()) {
            sound::play(sound);
        }
        let words = news.words(scene, &settings().reword("trick"));
        if news.needs_words() {
            self.say(words.clone());
        }
        self.speak(words);
    }

    /// Adds a line to the commentary that a screen reader reads out.
    pub(crate) fn speak(self, words: String) {
        let mut spoken = self.spoken.write();
        let number = spoken.last().map_or(0, |line| line.0 + 1);
        spoken.push((number, words));
        if spoken.len() > SPOKEN_LINES {
            spoken.remove(0);
        }
    }
}
