//! The local host, for every game against bots. A worker runs the game; this saves it, restarts
//! the worker, and keeps two tabs from writing the same save.

use std::time::Duration;

use spades_rules::Refusal;
use spades_storage::{Entry, Game, SavedGame, Tab, history, keys};
use spades_table::{Command, Reply, Snapshot};

/// A worker that owes a move and says nothing for this long is taken for dead.
const SILENCE: Duration = Duration::from_secs(10);
/// A game may have to wait for the worker to download.
const OPENING_SILENCE: Duration = Duration::from_secs(30);
/// Restarts in a row with no progress, before giving up.
const RESTARTS: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// Another tab has the game.
    Elsewhere,
    /// The worker has failed for good.
    Stalled,
    /// Nothing is saved, and this game cannot start from nothing.
    Missing,
}

/// What the host asks of the page.
#[derive(Debug, PartialEq)]
pub(super) enum Output {
    /// Start a worker, in place of any other.
    Start,
    /// End the worker.
    Halt(Halt),
    Post(Command),
    /// Call [`LocalHost::hear`] with nothing after this long, in place of any earlier wait.
    Watch(Option<Duration>),
    Show(Box<Snapshot>),
    Refuse(Refusal),
    /// Why an imported record was not opened.
    Reject(String),
    /// A match has been added to the history.
    Filed,
}

/// Why the worker is about to show a different game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Opening {
    Saved,
    New,
    Import,
}

struct Latest {
    id: String,
    is_over: bool,
    hands: usize,
}

pub(super) struct LocalHost {
    game: Game,
    tab: Tab,
    /// What starts the game when nothing is saved.
    fresh: Option<Command>,
    running: bool,
    /// A game that has been asked for and has not come, and the command that asked.
    opening: Option<(Opening, Command)>,
    restarts: u8,
    latest: Option<Latest>,
    pub(super) saved: Option<SavedGame>,
    pub(super) outputs: Vec<Output>,
}

impl LocalHost {
    pub(super) fn new(game: Game, tab: Tab, fresh: Option<Command>) -> LocalHost {
        let (running, opening, restarts, latest, saved, outputs) = Default::default();
        LocalHost { game, tab, fresh, running, opening, restarts, latest, saved, outputs }
    }

    /// Claims the game, and takes it up from its save, unless it is being played here already.
    pub(super) fn resume(&mut self) {
        if self.running && self.holds_game() {
            return;
        }
        keys::holder(self.game).save(&self.tab);
        (self.running, self.restarts, self.latest) = (false, 0, None);
        self.saved = keys::saved(self.game).load();
        self.reopen();
    }

    /// Stands aside if another tab has claimed the game.
    pub(super) fn check_tab(&mut self) {
        if self.running && !self.holds_game() {
            self.halt(Halt::Elsewhere);
        }
    }

    pub(super) fn send(&mut self, command: Command) {
        self.check_tab();
        match command {
            _ if !self.running => {}
            Command::New(_) if matches!(self.opening, Some((Opening::New, _))) => {}
            Command::New(_) => self.request(Opening::New, command),
            Command::Open { .. } => {
                // A fresh worker's first word is about the file, even if that is of this same match.
                self.running = false;
                self.request(Opening::Import, command);
            }
            _ => self.outputs.extend([Output::Watch(Some(SILENCE)), Output::Post(command)]),
        }
    }

    /// `None` if the worker has crashed or gone silent.
    pub(super) fn hear(&mut self, reply: Option<Reply>) {
        self.check_tab();
        match reply {
            _ if !self.running => {}
            None => self.restart(),
            Some(Reply::Update { snapshot, record }) => {
                self.update(snapshot, record.unwrap_or_default())
            }
            Some(Reply::Refused(why)) => self.outputs.push(Output::Refuse(why)),
            Some(Reply::Unreadable(why)) => {
                if let Some((Opening::Import, _)) = self.opening.take() {
                    self.outputs.push(Output::Reject(why));
                } else {
                    keys::saved(self.game).set_aside(&why);
                    self.saved = None;
                }
                self.reopen();
            }
        }
    }

    fn holds_game(&self) -> bool {
        keys::holder(self.game).load().is_none_or(|holder| holder == self.tab)
    }

    fn reopen(&mut self) {
        match (self.saved.clone(), self.fresh.clone()) {
            (Some(SavedGame { record, .. }), _) => {
                self.request(Opening::Saved, Command::Open { record })
            }
            (None, Some(fresh)) => self.request(Opening::New, fresh),
            (None, None) => self.halt(Halt::Missing),
        }
    }

    /// Asks for a game, and goes on asking across restarts until it comes.
    fn request(&mut self, why: Opening, command: Command) {
        if !std::mem::replace(&mut self.running, true) {
            self.outputs.push(Output::Start);
        }
        self.outputs.extend([Output::Post(command.clone()), Output::Watch(Some(OPENING_SILENCE))]);
        self.opening = Some((why, command));
    }

    fn update(&mut self, snapshot: Box<Snapshot>, record: String) {
        let view = &snapshot.view;
        let now = Latest {
            id: snapshot.match_id.clone(),
            is_over: view.outcome.is_some(),
            hands: snapshot.sheet.len(),
        };
        let same = self.latest.as_ref().is_some_and(|before| before.id == now.id);
        let saved = self.saved.get_or_insert_default();
        let old_record = std::mem::replace(&mut saved.record, record);
        if let Some(before) = self.latest.as_ref().filter(|_| self.game == Game::Match) {
            let given_up =
                (!same && !before.is_over && before.hands > 0).then_some((&before.id, &old_record));
            let ended =
                (now.is_over && !(same && before.is_over)).then_some((&now.id, &saved.record));
            for (id, record) in given_up.into_iter().chain(ended) {
                history::add(Entry::now(id.clone(), Default::default(), record.clone()));
                self.outputs.push(Output::Filed);
            }
        }
        keys::saved(self.game).save(saved);
        if self.latest.replace(now).is_some() && old_record != saved.record {
            self.restarts = 0;
        }
        // The old match may have a last word while a new one is being dealt.
        self.opening.take_if(|(why, _)| !(same && *why == Opening::New));
        let is_owed = self.opening.is_some() || (view.turn.is_some() && view.legal.is_empty());
        self.outputs.extend([Output::Watch(is_owed.then_some(SILENCE)), Output::Show(snapshot)]);
    }

    fn restart(&mut self) {
        (self.running, self.restarts) = (false, self.restarts + 1);
        match self.opening.take() {
            _ if self.restarts > RESTARTS => self.halt(Halt::Stalled),
            Some((why, command)) => self.request(why, command),
            None => self.reopen(),
        }
    }

    fn halt(&mut self, why: Halt) {
        self.running = false;
        self.outputs.extend([Output::Watch(None), Output::Halt(why)]);
    }
}

#[cfg(test)]
mod tests {
    use spades_rules::{Record, Seat};
    use spades_table::{Entropy, Player, Table};

    use super::*;

    /// The worker's word on a match of so many hands, each worth 130 to South's side.
    fn update(id: u64, hands: usize) -> Option<Reply> {
        let hands = vec![serde_json::json!({"bids": [7, 1, 6, 1], "tricks": [7, 0, 6, 0]}); hands];
        let record =
            Record::read(serde_json::json!({"hands": hands}).to_string().as_bytes()).unwrap();
        let players = vec![Player { name: String::new(), bot: None }; 4];
        let table = Table::open(record, &players, &Entropy { key: [0; 32], id, seed: 0 }).unwrap();
        let snapshot = Box::new(table.snapshot(Some(Seat::new(0))));
        Some(Reply::Update { snapshot, record: Some(table.record().write()) })
    }

    fn started(game: Game, tab: u32) -> LocalHost {
        let mut host = LocalHost::new(game, Tab { id: tab }, Some(Command::Assist));
        host.resume();
        host
    }

    #[test]
    fn a_tab_that_has_lost_a_game_never_saves_it() {
        for game in Game::ALL {
            let (mut first, mut second) = (started(game, 1), started(game, 2));
            second.hear(update(1, 3));
            first.hear(update(1, 1));
            assert_eq!(first.outputs.last(), Some(&Output::Halt(Halt::Elsewhere)));
            assert_eq!(keys::saved(game).load(), second.saved);
            first.resume();
            assert_eq!(first.saved, second.saved);
        }
    }

    #[test]
    fn a_match_is_filed_once_when_it_ends_or_is_given_up_after_a_hand() {
        let mut host = started(Game::Match, 1);
        let mut filed_after = |id, hands| {
            host.hear(update(id, hands));
            host.outputs.iter().filter(|&output| *output == Output::Filed).count()
        };
        let steps = [(1, 0), (2, 1), (2, 1), (3, 0), (3, 4), (3, 4), (4, 0)];
        assert_eq!(steps.map(|(id, hands)| filed_after(id, hands)), [0, 0, 0, 1, 2, 2, 2]);
        assert_eq!(history::waiting().len(), 2);
    }

    #[test]
    fn a_failed_worker_is_restarted_from_the_save_until_that_is_hopeless() {
        let mut host = started(Game::Match, 1);
        host.hear(update(1, 1));
        let reopen = Output::Post(Command::Open { record: host.saved.clone().unwrap().record });
        for _ in 0..RESTARTS {
            host.outputs.clear();
            host.hear(None);
            assert_eq!((&host.outputs[0], &host.outputs[1]), (&Output::Start, &reopen));
        }
        host.hear(None);
        assert_eq!(host.outputs.last(), Some(&Output::Halt(Halt::Stalled)));
    }
}
