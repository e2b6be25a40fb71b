//! Solo play: a worker runs the match, and the page saves it and keeps the statistics.

pub(crate) mod saved;

use std::{rc::Rc, time::Duration};

use leptos::{ev, prelude::*};
use spades_table::{Command, Reply, Snapshot};
use spades_ui::{Worker, keep_storage, notify, settings, warn};

use crate::{
    address,
    coach::{FROM_REVIEW, Keeper},
    dialogs::Screen,
    host::{Host, Venue},
    pace,
    scene::{Scene, sentence},
    setup::Setup,
    stage::Stage,
    stats::Stats,
    timer::Timer,
};
use saved::{HOLDER, MATCH, SavedMatch, Tab};

/// A worker that owes a move and says nothing for this long is taken for dead.
const SILENCE: Duration = Duration::from_secs(10);
/// A match may have to wait for the worker to download.
const OPENING_SILENCE: Duration = Duration::from_secs(30);
/// Restarts in a row with no progress, before giving up.
const RESTARTS: u8 = 3;

/// Why the worker is about to show a different match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Opening {
    Saved,
    /// The match on the table, in a new worker.
    Restart,
    New,
    Import,
}

#[derive(Default)]
struct State {
    worker: Option<Worker>,
    /// A match that has been asked for and has not come, and the command that asked.
    opening: Option<(Opening, Command)>,
    /// The id and record of the latest match heard of.
    latest: Option<(String, String)>,
    restarts: u8,
    keeper: Keeper,
}

#[derive(Clone, Copy)]
struct Solo {
    stage: Stage,
    tab: Tab,
    state: StoredValue<State, LocalStorage>,
    watchdog: Timer,
}

/// Takes up the saved match, or deals a new one.
pub(crate) fn start(stage: Stage) {
    let state = StoredValue::new_local(State::default());
    let solo = Solo { stage, tab: Tab::new(), state, watchdog: Timer::default() };
    stage.connect(Rc::new(solo));
    // A tab opened in the background leaves the match to the one in view.
    if !document().hidden() {
        solo.resume();
    }
    Effect::new(move || solo.post(&Command::Pace(pace::current())));
    HOLDER.watch(move || {
        if solo.is_running() && !solo.tab.holds_match() {
            solo.stand_aside();
        }
    });
    window_event_listener(ev::visibilitychange, move |_| {
        let playing_here = solo.is_running() && solo.tab.holds_match();
        if !document().hidden() && !playing_here {
            solo.resume();
        }
    });
}

impl Host for Solo {
    fn send(&self, command: Command) {
        let opening = self.state.read_value().opening.as_ref().map(|(why, _)| *why);
        match command {
            Command::New(_) if opening == Some(Opening::New) => {}
            Command::New(_) => self.request(Opening::New, command),
            Command::Open { .. } => {
                // A fresh worker's first word is about the file, even if that is of this same match.
                self.state.write_value().worker = None;
                self.request(Opening::Import, command);
            }
            _ => {
                self.expect_reply();
                self.post(&command);
            }
        }
    }

    fn record(&self) -> Option<String> {
        self.state.read_value().latest.as_ref().map(|(_, record)| record.clone())
    }

    fn resume(&self) {
        if matches!(untrack(|| self.stage.screen()), Some(Screen::Elsewhere | Screen::Stalled)) {
            self.stage.close();
        }
        self.tab.claim();
        self.state.set_value(State::default());
        match MATCH.load() {
            Some(SavedMatch { record }) => self.request(Opening::Saved, Command::Open { record }),
            None => self.deal_afresh(),
        }
    }

    fn venue(&self) -> Venue {
        Venue::Solo
    }
}

impl Solo {
    fn is_running(self) -> bool {
        self.state.read_value().worker.is_some()
    }

    fn spawn(self) {
        let worker = Worker::spawn(move |reply| self.hear(reply));
        if worker.is_none() {
            self.stage.open(Screen::Stalled);
        }
        self.state.write_value().worker = worker;
        self.post(&Command::Pace(untrack(pace::current)));
    }

    /// Asks for a match, and goes on asking across restarts until it comes.
    fn request(self, why: Opening, command: Command) {
        if !self.is_running() {
            self.spawn();
        }
        self.post(&command);
        self.state.write_value().opening = Some((why, command));
        self.watchdog.start(OPENING_SILENCE, move || self.restart());
    }

    fn reopen(self) {
        match self.record() {
            Some(record) => self.request(Opening::Restart, Command::Open { record }),
            None => self.resume(),
        }
    }

    fn deal_afresh(self) {
        self.send(Setup::load().command(untrack(settings).face_down));
    }

    fn post(self, command: &Command) {
        if let Some(worker) = &self.state.read_value().worker {
            worker.send(command);
        }
    }

    fn expect_reply(self) {
        self.watchdog.start(SILENCE, move || self.restart());
    }

    fn hear(self, reply: Option<Reply>) {
        match reply {
            _ if !self.tab.holds_match() => self.stand_aside(),
            None => self.restart(),
            Some(Reply::Update { snapshot, record }) => {
                self.update(*snapshot, record.unwrap_or_default())
            }
            Some(Reply::Refused(why)) => self.stage.refuse(sentence(why)),
            Some(Reply::Unreadable(why)) => {
                let opening = self.state.write_value().opening.take();
                if let Some((Opening::Import, _)) = opening {
                    warn(format!("That file was not opened: {why}."));
                    self.reopen();
                } else {
                    MATCH.set_aside(&why);
                    self.deal_afresh();
                }
            }
        }
    }

    fn update(self, snapshot: Snapshot, record: String) {
        let mut state = self.state.write_value();
        state.keeper.observe(&snapshot, &record);
        MATCH.save(&SavedMatch { record: record.clone() });
        if state.latest.as_ref().is_some_and(|(_, old)| *old != record) {
            state.restarts = 0;
        }
        let before = state.latest.replace((snapshot.match_id.clone(), record)).map(|(id, _)| id);
        // The old match may have a last word while a new one is being dealt.
        let same = before.as_ref() == Some(&snapshot.match_id);
        let opening =
            state.opening.take_if(|(why, _)| !(same && *why == Opening::New)).map(|(why, _)| why);
        let still_opening = state.opening.is_some();
        drop(state);

        let view = &snapshot.view;
        Stats::update(|stats| {
            if let (Some(Opening::New | Opening::Import), Some(replaced)) = (opening, &before) {
                stats.abandon(replaced);
            }
            if opening == Some(Opening::New) {
                stats.begin(&snapshot);
            }
            stats.observe(&snapshot);
        });
        // Firefox asks the player, so wait until there is something to keep.
        if snapshot.sheet.len() == 1 && view.turn.is_none() {
            keep_storage();
        }
        if still_opening || (view.turn.is_some() && view.legal.is_empty()) {
            self.expect_reply();
        } else {
            self.watchdog.stop();
        }
        let from_review = opening.is_some() && address::fragment() == FROM_REVIEW;
        if from_review {
            address::clear_fragment();
        }
        if opening == Some(Opening::Saved) && view.outcome.is_some() && !from_review {
            notify(format!("Last match: {}.", Scene(snapshot).verdict()));
            self.deal_afresh();
        } else {
            self.stage.receive(snapshot);
        }
    }

    fn restart(self) {
        let mut state = self.state.write_value();
        state.worker = None;
        state.restarts += 1;
        let (restarts, opening) = (state.restarts, state.opening.take());
        drop(state);
        if restarts > RESTARTS {
            self.watchdog.stop();
            self.stage.open(Screen::Stalled);
        } else if let Some((why, command)) = opening {
            self.request(why, command);
        } else {
            self.reopen();
        }
    }

    fn stand_aside(self) {
        self.watchdog.stop();
        self.state.write_value().worker = None;
        self.stage.open(Screen::Elsewhere);
    }
}
