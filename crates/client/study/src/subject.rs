//! The match that is being studied, and where it is found.

use spades_archive::{Database, DatabaseError, Entry, Filed, Loan, Shelf, Summary, waiting};
use spades_coach::{LinkError, Turn, Wording, excerpt, read_link, turns};
use spades_rules::{Game, Record, RecordError, Rules, Seat, Side};
use spades_table::{Notes, Player};
use spades_ui::{Unreadable, settings};

use crate::route::Source;

/// The ids of matches that are not the player's own, or are a second try: nothing is kept of them.
const PASSING: [&str; 2] = ["excerpt", FILE];
pub(crate) const FILE: &str = "file";

#[derive(Debug, thiserror::Error)]
pub(crate) enum Missing {
    #[error("This link was not opened: {0}.")]
    Link(#[from] LinkError),
    #[error("This match was not opened: {0}.")]
    Record(#[from] RecordError),
    #[error("This match was not opened: {0}.")]
    Entry(#[from] Unreadable),
    #[error("Your history could not be read: {0}.")]
    Database(#[from] DatabaseError),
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
    pub(crate) names: Vec<String>,
    /// For each finished hand; empty for one played with real cards.
    pub(crate) turns: Vec<Vec<Turn>>,
    /// Still being played, so that its key must stay hidden.
    pub(crate) live: bool,
    /// The table that it came from.
    pub(crate) back: Option<String>,
}

impl Subject {
    pub(crate) async fn load(source: &Source) -> Result<Subject, Missing> {
        let id = match source {
            Source::Shared(link) => {
                // Its notes seat a bot for each person, and no bot must speak for a person's cards.
                let subject = Subject::new(read_link(link)?, Seat::default(), "Player")?;
                return Ok(Subject { notes: None, ..subject });
            }
            Source::Match(id) | Source::Lent(id) => id,
        };
        let loan = Loan::slot(id).load().filter(|loan| loan.entry.id == *id);
        // Reviews are kept by id, and a match that was taken up again has two stories under one.
        let (entry, back, is_second) = match (filed(id).await, loan) {
            (Ok(Some(entry)), Some(loan)) if matches!(source, Source::Lent(_)) => {
                let differs = loan.entry.record != entry.record;
                (loan.entry, Some(loan.back), differs)
            }
            (Ok(Some(entry)), _) => (entry, None, false),
            (_, Some(loan)) => (loan.entry, Some(loan.back), false),
            (Ok(None), None) => return Err(Missing::Unknown),
            (Err(why), None) => return Err(why),
        };
        let subject = Subject::new(Record::read(entry.record.as_bytes())?, entry.seat, "You")?;
        Ok(Subject {
            live: back.is_some() && entry.id != FILE && subject.game.outcome().is_none(),
            id: Some(entry.id).filter(|id| !is_second && !PASSING.contains(&id.as_str())),
            back: back.flatten(),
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
            back: None,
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

    pub(crate) fn name(&self, seat: Seat) -> &str {
        &self.names[seat.index()]
    }

    /// `Your`, `Sam's`.
    pub(crate) fn whose(&self, seat: Seat) -> String {
        if self.name(seat) == "You" { "Your".into() } else { format!("{}'s", self.name(seat)) }
    }

    pub(crate) fn wording(&self) -> Wording {
        Wording::new(self.rules(), self.names.clone()).with_books(settings().books)
    }

    /// The hands whose cards are known.
    pub(crate) fn hands(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.turns.len()).filter(|&hand| !self.turns[hand].is_empty())
    }

    /// The places, among a hand's turns, of the reviewed seat's choices.
    pub(crate) fn choices(&self, hand: usize) -> impl Iterator<Item = usize> {
        let turns = &self.turns[hand];
        (0..turns.len()).filter(|&at| turns[at].seat == self.seat && turns[at].is_choice())
    }

    /// A hand as a record of its own, stopped before one of its turns, or with `None`, whole.
    pub(crate) fn excerpt(&self, hand: usize, before: Option<usize>) -> Record {
        let player = |seat: Seat| Player {
            name: self.name(seat).into(),
            bot: self.notes.as_ref().and_then(|notes| notes.bots[seat.index()]),
        };
        let players: Vec<Player> = self.rules().seats().map(player).collect();
        let actions = before.map_or(self.game.actions(hand).len(), |at| self.turns[hand][at].step);
        excerpt(&self.game, hand, actions, self.seat, &players).expect("the hand has these actions")
    }
}

async fn filed(id: &str) -> Result<Option<Entry>, Missing> {
    if let Some(filed) = waiting().into_iter().find(|filed| filed.entry.id == id) {
        return Ok(Some(filed.entry));
    }
    let text = Database::open().await?.get(Shelf::Matches, id).await?;
    Ok(text.map(|text| Entry::FORMAT.decode(&text)).transpose()?)
}

/// Checks an entry's record, and sums it up for the history.
pub(crate) fn summed_up(entry: Entry) -> Result<Filed, RecordError> {
    let record = Record::read(entry.record.as_bytes())?;
    let (game, rules) = (record.replay()?, &record.rules);
    let entry = Entry {
        seat: Some(entry.seat).filter(|&seat| rules.has_seat(seat)).unwrap_or_default(),
        ..entry
    };
    let mut summary = Summary::new(&entry, rules, game.sheet(), game.outcome());
    if let Some(notes) = Notes::of(&record) {
        summary.against = notes.bots[rules.left_of(entry.seat).index()];
        // A second ending of a match is filed under another id, and only the first counts.
        summary.counted = notes.counted && entry.id == notes.id;
        summary.assisted = notes.assisted;
    }
    Ok(Filed { entry, summary })
}
