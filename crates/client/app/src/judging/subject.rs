//! The match that is being studied, and where it is found.

use spades_coach::{
    Accuracy, Comparison, LinkError, Theme, Turn, Verdict, excerpt, read_link, turns,
};
use spades_rules::{Game, Record, RecordError, Rules, Seat, Side};
use spades_storage::reviews::{self, Drill, Mark, Review};
use spades_storage::{self as storage, Entry, StorageError, history, keys, now};
use spades_table::{Notes, Player};
use spades_ui::meta;

use crate::{advice::Words, route::Source, solo};

/// The ids of matches that are not the player's own, or are a second try: nothing is kept of them.
const PASSING: [&str; 3] = ["excerpt", "lesson", FILE];
pub(crate) const FILE: &str = "file";

#[derive(Debug, thiserror::Error)]
pub(crate) enum Missing {
    #[error("This link was not opened: {0}.")]
    Link(#[from] LinkError),
    #[error("This match was not opened: {0}.")]
    Record(#[from] RecordError),
    #[error("Your history could not be read: {0}.")]
    Database(#[from] StorageError),
    #[error(
        "This match is not on this device. To send a hand to someone, use Share in its review."
    )]
    Unknown,
}

#[derive(Debug)]
pub(crate) struct Subject {
    /// The id under which its reviews are kept, if they are.
    pub(crate) id: Option<String>,
    pub(crate) record: Record,
    pub(crate) game: Game,
    pub(crate) notes: Option<Notes>,
    /// Whose choices are reviewed.
    pub(crate) seat: Seat,
    /// Of each seat's last player.
    pub(crate) names: Vec<String>,
    /// For each finished hand; empty for one played with real cards.
    pub(crate) turns: Vec<Vec<Turn>>,
    /// Still being played, so that its key must stay hidden.
    pub(crate) live: bool,
    /// The table that it came from.
    pub(crate) table: Option<storage::Game>,
}

impl Subject {
    pub(crate) async fn load(source: &Source) -> Result<Subject, Missing> {
        let id = match source {
            Source::Shared(link) => {
                // Its notes seat a bot for each person, and no bot must speak for a person's cards.
                let subject = Subject::new(read_link(link)?, Seat::default(), "Player")?;
                return Ok(Subject { notes: None, ..subject });
            }
            Source::History(id) | Source::Table(id) => id,
        };
        let (filed, playing) = (history::find(id).await, playing(id));
        // Reviews are kept by id, so a match that has gone another way since it was filed keeps none.
        let is_second = matches!((&filed, &playing), (Ok(Some(filed)), Some(it)) if filed.record != it.0.record);
        let (entry, table, is_playing) = match (filed, playing) {
            (Ok(Some(entry)), Some(_)) if matches!(source, Source::History(_)) => {
                (entry, None, false)
            }
            (_, Some((entry, table))) => (entry, table, true),
            (filed, None) => (filed?.ok_or(Missing::Unknown)?, None, false),
        };
        let subject = Subject::new(Record::read(entry.record.as_bytes())?, entry.seat, "You")?;
        Ok(Subject {
            live: is_playing && entry.id != FILE && subject.game.outcome().is_none(),
            id: Some(entry.id)
                .filter(|id| !((is_second && is_playing) || PASSING.contains(&id.as_str()))),
            table,
            ..subject
        })
    }

    /// `name` is what the seat is called.
    pub(crate) fn new(record: Record, seat: Seat, name: &str) -> Result<Subject, RecordError> {
        let (game, rules) = (record.replay()?, record.rules);
        let seat = Some(seat).filter(|&seat| rules.has_seat(seat)).unwrap_or_default();
        let name = |each: Seat| match record.names.get(each.index()) {
            _ if each == seat => name.to_owned(),
            Some(name) => name.clone(),
            None => Player::house_name(&rules, each).to_owned(),
        };
        Ok(Subject {
            id: None,
            names: rules.seats().map(name).collect(),
            notes: Notes::of(&record),
            turns: (0..game.sheet().len()).map(|hand| turns(&game, hand)).collect(),
            live: false,
            table: None,
            record,
            game,
            seat,
        })
    }

    pub(crate) fn rules(&self) -> Rules {
        self.record.rules
    }

    pub(crate) fn side(&self) -> Side {
        self.rules().side_of(self.seat)
    }

    /// Of whoever had the seat in this hand.
    pub(crate) fn name(&self, hand: usize, seat: Seat) -> &str {
        let earlier = self.notes.as_ref().and_then(|notes| notes.earlier_at(seat, hand));
        earlier.map_or(&self.names[seat.index()], |earlier| &earlier.name)
    }

    pub(crate) fn names_in(&self, hand: usize) -> Vec<String> {
        self.rules().seats().map(|seat| self.name(hand, seat).into()).collect()
    }

    /// `Your`, or in a shared hand, `Player's`.
    pub(crate) fn whose(&self) -> String {
        let name = &self.names[self.seat.index()];
        if name == "You" { "Your".into() } else { format!("{name}'s") }
    }

    pub(crate) fn wording(&self, hand: usize) -> Words {
        Words::new(self.rules(), self.names_in(hand))
    }

    /// The player's own hands, of those whose cards are known.
    pub(crate) fn hands(&self) -> impl DoubleEndedIterator<Item = usize> {
        let first = self.notes.as_ref().map_or(0, |notes| notes.first_hand(self.seat));
        (first..self.turns.len()).filter(|&hand| !self.turns[hand].is_empty())
    }

    /// The places, among a hand's turns, of the reviewed seat's choices.
    pub(crate) fn choices(&self, hand: usize) -> impl Iterator<Item = usize> {
        let turns = &self.turns[hand];
        (0..turns.len()).filter(|&at| turns[at].seat == self.seat && turns[at].is_choice())
    }

    /// A hand as a record of its own, stopped before one of its turns, or with `None`, whole.
    pub(crate) fn excerpt(&self, hand: usize, before: Option<usize>) -> Record {
        let player = |seat: Seat| Player {
            name: self.name(hand, seat).into(),
            bot: self.notes.as_ref().and_then(|notes| notes.bot_at(seat, hand)),
        };
        let players: Vec<Player> = self.rules().seats().map(player).collect();
        let actions = before.map_or(self.game.actions(hand).len(), |at| self.turns[hand][at].step);
        excerpt(&self.game, hand, actions, self.seat, &players).expect("the hand has these actions")
    }

    /// The verdicts already reached, by hand and turn.
    pub(crate) async fn recall(&self) -> Vec<((usize, usize), Verdict)> {
        let mut found = Vec::new();
        for (id, hand) in self.hands().filter_map(|hand| Some((self.id.as_ref()?, hand))) {
            let Ok(Some(review)) = reviews::review(id, hand).await else { continue };
            // A match that was exported and played on elsewhere has the same id, and other choices.
            let made = self.choices(hand).map(|at| self.turns[hand][at].action);
            if review.build == meta("spades-build")
                && made.eq(review.verdicts.iter().map(|it| it.action))
            {
                found.extend(self.choices(hand).map(|at| (hand, at)).zip(review.verdicts));
            }
        }
        found
    }

    /// Keeps a hand's verdicts and its mark, and sets its mistakes for practice.
    pub(crate) async fn keep(
        &self,
        hand: usize,
        verdicts: Vec<Verdict>,
    ) -> Result<(), StorageError> {
        let Some(id) = &self.id else { return Ok(()) };
        let drill = |(at, verdict): (usize, Verdict)| {
            let record = self.excerpt(hand, Some(at)).write();
            Drill { key: format!("{id}/{hand}/{at}"), when: now(), record, verdict, solved: false }
        };
        let is_drill = |(at, verdict): &(usize, Verdict)| {
            verdict.mistake && self.turns[hand][*at].can_be_set_again()
        };
        let drills =
            Vec::from_iter(self.choices(hand).zip(verdicts.clone()).filter(is_drill).map(drill));
        let leak = |(at, verdict): (usize, &Verdict)| {
            let themes = Theme::of(&self.turns[hand][at].view, &verdict.advice, verdict.action);
            let is_worse = verdict.comparison() == Some(Comparison::Worse);
            Some((*themes.first().filter(|_| is_worse)?, verdict.cost()))
        };
        let mark = Mark {
            hand,
            when: now(),
            accuracy: Accuracy::of(&verdicts),
            leaks: self.choices(hand).zip(&verdicts).filter_map(leak).collect(),
            counts: self
                .notes
                .as_ref()
                .is_some_and(|it| !it.assisted && (it.counted || it.id.starts_with("daily-"))),
        };
        let review = Review { key: format!("{id}/{hand}"), build: meta("spades-build"), verdicts };
        reviews::keep(id, review, mark, &drills).await
    }
}

/// The match as a table or a file has it.
fn playing(id: &str) -> Option<(Entry, Option<storage::Game>)> {
    let tables = storage::Game::ALL
        .into_iter()
        .filter_map(|game| Some((keys::saved(game).load()?.entry()?, Some(game))));
    tables
        .chain(keys::OPENED.load().map(|opened| (opened.entry, None)))
        .find(|(entry, _)| entry.id == id)
}

/// Plays on at the table from the end of an excerpt. `back` is the address that it leads to.
pub(crate) fn try_again(mut excerpt: Record, back: String) {
    if let Some(name) = excerpt.names.first_mut() {
        *name = "You".into();
    }
    solo::begin(storage::Game::Again, &excerpt, back);
}
