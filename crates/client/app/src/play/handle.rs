//! The stage as signals, and the way from a player's action to the host.

use std::{rc::Rc, sync::Arc, time::Duration};

use leptos::prelude::*;
use spades_rules::{Action, BySeat, Phase, Refusal, Seat, Standing};
use spades_table::{Command, Snapshot};
use spades_ui::{Timer, after_paint, lasting, reword, sentence, set_if_new, speak_of};

use super::bubbles::{Bubble, Bubbles};
use super::news::News;
use super::pace;
use super::path::CardPath;
use super::scene::Scene;
use super::sound::{self, Sound};
use super::stage::{Cue, Showing, Stage};

const REMARK_TIME: Duration = Duration::from_millis(3200);

/// Whatever runs the match. It answers by handing snapshots to [`Play::receive`].
pub(crate) trait Host {
    fn send(&self, command: Command);

    /// The match as a record, if this host lets the player have it.
    fn record(&self) -> Option<String>;
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Play {
    host: StoredValue<Option<Rc<dyn Host>>, LocalStorage>,
    stage: StoredValue<Stage>,
    wait: Timer,
    scene: RwSignal<Option<Arc<Scene>>>,
    showing: RwSignal<Showing>,
    deals: RwSignal<u32>,
    laid: RwSignal<Vec<CardPath>>,
    pending: RwSignal<Option<Action>>,
    suggested: RwSignal<Option<Action>>,
    remark: RwSignal<Option<String>>,
    remark_timer: Timer,
    spoken: RwSignal<Vec<String>>,
    bubbles: Bubbles,
    /// The players' own name for the rules, or nothing.
    pub(crate) house: RwSignal<String>,
    /// Those that the people in the other seats have chosen.
    pub(crate) portraits: RwSignal<BySeat<Option<u8>>>,
}

impl Play {
    pub(crate) fn connect(self, host: impl Host + 'static) {
        self.host.set_value(Some(Rc::new(host)));
    }

    pub(crate) fn host(self) -> Rc<dyn Host> {
        self.host.get_value().expect("a host is connected before anything is drawn")
    }

    /// Whether the first snapshot has come.
    pub(crate) fn is_set(self) -> bool {
        lasting(&self.scene).read().is_some()
    }

    pub(crate) fn scene(self) -> Arc<Scene> {
        lasting(&self.scene).get().expect("the table is drawn only once a snapshot has come")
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

    pub(crate) fn laid(self) -> Vec<CardPath> {
        lasting(&self.laid).get()
    }

    /// The action that has been sent and not yet answered.
    pub(crate) fn pending(self) -> Option<Action> {
        lasting(&self.pending).get()
    }

    pub(crate) fn remark(self) -> Option<String> {
        lasting(&self.remark).get()
    }

    /// The commentary on this deal. No line is dropped from it, or the rest would be read again.
    pub(crate) fn spoken(self) -> Vec<String> {
        lasting(&self.spoken).get()
    }

    /// The card or bid that the coach is pointing at.
    pub(crate) fn suggested(self) -> Option<Action> {
        lasting(&self.suggested).get()
    }

    /// Points at `action` for as long as the view being built is on show.
    pub(crate) fn suggest(self, action: Action) {
        self.suggested.set(Some(action));
        on_cleanup(move || _ = self.suggested.try_set(None));
    }

    /// Does what the player asks, or tells them why not.
    pub(crate) fn act(self, action: Action) {
        let scene = self.scene();
        match scene.deciding().check(action) {
            _ if self.pending.get_untracked().is_some() => {}
            Err(Refusal::WrongPhase) if scene.view.phase == Phase::Bidding => {
                self.refuse("Play starts once everyone has bid.".to_owned());
            }
            Err(why) => self.refuse(sentence(why)),
            Ok(()) => {
                set_if_new(self.remark, None);
                self.change(|stage| stage.act(scene.bottom(), action));
                after_paint(move || self.change(Stage::release));
                self.host().send(Command::Act { decision: scene.decision, action });
            }
        }
    }

    /// Takes a snapshot from the host.
    pub(crate) fn receive(self, snapshot: Snapshot) {
        self.change(|stage| stage.receive(snapshot));
    }

    /// Lets the snapshots that are already on their way arrive, so that all are drawn as one.
    pub(crate) fn gather(self) {
        self.change(|stage| stage.holds += 1);
        set_timeout(move || self.change(Stage::release), Duration::ZERO);
    }

    /// The pending action will not be made.
    pub(crate) fn withdraw(self) {
        self.change(Stage::withdraw);
    }

    pub(crate) fn refuse(self, why: String) {
        self.withdraw();
        sound::play(Sound::Refused);
        self.speak(why.clone());
        self.say(why);
    }

    /// Shows a line over the table for a moment.
    pub(crate) fn say(self, remark: String) {
        self.remark.set(Some(remark));
        self.remark_timer.start(REMARK_TIME, move || self.remark.set(None));
    }

    pub(crate) fn bubbles(self) -> Vec<Bubble> {
        self.bubbles.get()
    }

    /// Shows what someone says, beside their face, and reads it out.
    pub(crate) fn hear(self, seat: Option<Seat>, name: &str, words: String) {
        self.speak(format!("{name}: {words}"));
        self.bubbles.show(Bubble { seat, name: name.into(), words });
    }

    /// Adds a line to the commentary that a screen reader reads out.
    pub(crate) fn speak(self, words: String) {
        self.spoken.write().push(words);
    }

    /// Every change to the stage goes through here, which shows it and follows its cues.
    fn change(self, change: impl FnOnce(&mut Stage)) {
        let Some(mut stage) = self.stage.try_write_value() else { return };
        stage.pace = untrack(pace::current);
        change(&mut stage);
        stage.scene.iter().for_each(|scene| speak_of(&scene.view.rules));
        if stage.deals != self.deals.get_untracked() {
            self.deals.set(stage.deals);
            self.remark.set(None);
            self.spoken.set(Vec::new());
            self.laid.set(Vec::new());
        }
        let paths = CardPath::all(&stage.laid, &self.laid.read_untracked());
        set_if_new(self.laid, paths);
        set_if_new(self.showing, stage.showing);
        set_if_new(self.pending, stage.pending);
        if self.scene.read_untracked().as_ref().map(Arc::as_ptr)
            != stage.scene.as_ref().map(Arc::as_ptr)
        {
            self.scene.set(stage.scene.clone());
        }
        std::mem::take(&mut stage.cues).into_iter().for_each(|cue| untrack(|| self.follow(cue)));
    }

    fn follow(self, cue: Cue) {
        match cue {
            Cue::Collect => sound::play(Sound::Collect),
            Cue::Wait(None) => self.wait.stop(),
            Cue::Wait(Some(time)) => self.wait.start(time, move || self.change(Stage::wake)),
            Cue::Tell(news, scene, heard) => {
                news.sound(&scene).filter(|_| heard).into_iter().for_each(sound::play);
                let words = news.words(&scene, &reword("trick"));
                if let News::Said(seat, _) = news {
                    return self.hear(Some(seat), scene.name(seat), words);
                } else if news.needs_words() {
                    self.say(words.clone());
                }
                self.speak(words);
            }
        }
    }
}
