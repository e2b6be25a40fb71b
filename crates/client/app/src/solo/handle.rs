//! Joins the local host to its worker, its timer and the table.

use std::time::Duration;

use leptos::{ev, prelude::*};
use spades_storage::{Game, Tab, keys};
use spades_table::{Command, Pace};
use spades_ui::{Timer, Worker, after_paint, lasting, listen, sentence, settings, warn, watch};

use super::host::{Halt, LocalHost, Output};
use super::scenario::{new_match, scenario};
use crate::play::{Host, Play, pace};
use crate::router;

/// The first decision has the page to itself for this long, before the later downloads start.
const SETTLE: Duration = Duration::from_millis(100);

#[derive(Clone, Copy)]
pub(crate) struct Solo {
    pub(crate) play: Play,
    pub(crate) game: Game,
    pub(crate) is_first_visit: bool,
    /// Fires when a match has been added to the history.
    pub(crate) filed: Trigger,
    pub(super) halt: RwSignal<Option<Halt>>,
    ready: RwSignal<bool>,
    host: StoredValue<LocalHost>,
    worker: StoredValue<Option<Worker>, LocalStorage>,
    watchdog: Timer,
}

impl Solo {
    /// Takes up the saved game, or starts it.
    pub(super) fn start(game: Game) -> Solo {
        let fresh = match scenario(game) {
            None => Some(new_match(None, untrack(settings).face_down)),
            Some(scenario) => scenario.start.map(|record| Command::Open { record: record.into() }),
        };
        let tab = Tab { id: 1 + (js_sys::Math::random() * 1e9) as u32 };
        let solo = Solo {
            play: Play::default(),
            game,
            is_first_visit: [Game::Match, Game::Lesson]
                .iter()
                .all(|&it| keys::holder(it).load().is_none()),
            filed: Trigger::new(),
            halt: RwSignal::default(),
            ready: RwSignal::default(),
            host: StoredValue::new(LocalHost::new(game, tab, fresh)),
            worker: StoredValue::new_local(None),
            watchdog: Timer::default(),
        };
        solo.play.connect(solo);
        solo.resume();
        listen(ev::visibilitychange, move |_| solo.resume());
        watch(keys::holder(game).key(), move || solo.change(LocalHost::check_tab));
        Effect::new(move || solo.post(&solo.pace()));
        solo.watch_readiness();
        solo
    }

    /// A tab in the background leaves the game to the one in view.
    pub(super) fn resume(self) {
        if !document().hidden() {
            self.change(LocalHost::resume);
        }
    }

    /// Whether the player has been shown a decision, or has reached for something.
    pub(crate) fn is_ready(self) -> bool {
        lasting(&self.ready).get()
    }

    /// The address that the game leads to when it ends.
    pub(super) fn back(self) -> String {
        self.host.read_value().saved.clone().unwrap_or_default().back
    }

    fn watch_readiness(self) {
        let (play, mark) = (self.play, move || {
            _ = self.ready.try_maybe_update(|it| (!std::mem::replace(it, true), ()))
        });
        listen(ev::click, move |_| mark());
        Effect::new(move |was: Option<bool>| {
            was == Some(true) || {
                let asks =
                    play.is_set() && (!play.scene().view.legal.is_empty() || play.shows_summary());
                let ready = asks || router::address().panel.is_some();
                ready.then(|| after_paint(move || set_timeout(mark, SETTLE))).is_some()
            }
        });
    }

    /// A beginner needs time to see each card.
    fn pace(self) -> Command {
        let is_slowed = self.game == Game::Lesson && pace::current() != Pace::Instant;
        Command::Pace(if is_slowed { Pace::Slow } else { pace::current() })
    }

    fn post(self, command: &Command) {
        self.worker.read_value().iter().for_each(|worker| worker.send(command));
    }

    /// Every use of the host goes through here, which does what it asks.
    fn change(self, change: impl FnOnce(&mut LocalHost)) {
        let outputs = self.host.try_update_value(|host| {
            change(host);
            std::mem::take(&mut host.outputs)
        });
        outputs.into_iter().flatten().for_each(|output| untrack(|| self.carry_out(output)));
    }

    fn carry_out(self, output: Output) {
        let hear = move |reply| self.change(|host| host.hear(reply));
        match output {
            Output::Start => {
                self.worker.set_value(Worker::spawn(hear));
                if self.worker.read_value().is_none() {
                    queue_microtask(move || hear(None));
                }
                self.halt.set(None);
                self.post(&self.pace());
            }
            Output::Halt(why) => {
                self.worker.set_value(None);
                self.halt.set(Some(why));
                self.play.withdraw();
            }
            Output::Post(command) => self.post(&command),
            Output::Watch(Some(time)) => self.watchdog.start(time, move || hear(None)),
            Output::Watch(None) => self.watchdog.stop(),
            Output::Show(snapshot) => {
                self.play.gather();
                self.play.receive(*snapshot);
            }
            Output::Refuse(why) => self.play.refuse(sentence(why)),
            Output::Reject(why) => warn(format!("That file was not opened: {why}.")),
            Output::Filed => self.filed.notify(),
        }
    }
}

impl Host for Solo {
    fn send(&self, command: Command) {
        self.change(|host| host.send(command));
    }

    fn record(&self) -> Option<String> {
        Some(self.host.read_value().saved.clone()?.record)
    }
}
