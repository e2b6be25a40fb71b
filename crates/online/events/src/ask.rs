//! What a page posts to `api/events`, as JSON. Both ends come from one build, so these may change.
//! A refusal is a status from 400 up, with its reason as plain text.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use spades_room::Token;
use spades_rules::Rules;

use crate::list::Entry;
use crate::{Change, ClubChange, PersonId, Setup, TableAct, TableId};

/// How long each is kept after its last change: a shared pad, an event alone, and a club with its events.
pub const PAD_DAYS: u64 = 30;
pub const EVENT_DAYS: u64 = 90;
pub const CLUB_DAYS: u64 = 730;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Subject {
    /// Its page is an [`EventPage`](crate::page::EventPage).
    Event(Token),
    /// Its page is a [`ClubPage`](crate::page::ClubPage).
    Club(Token),
    /// Its page is a match record, as text.
    Pad(Token),
}

/// Those with no answer named give a [`Done`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ask {
    /// Gives a [`Shown`](crate::page::Shown), once the revision is not the one `seen`, or after some seconds.
    Watch {
        subject: Subject,
        seen: Option<u64>,
    },
    /// Gives each [`Visited`](crate::page::Visited), the latest first.
    Mine,
    /// By an event's code, as typed.
    Find(String),
    /// Gives a [`Reading`](crate::list::Reading).
    ReadList {
        bytes: Vec<u8>,
        answers: BTreeMap<String, usize>,
    },
    /// Gives the member's [`Meeting`](crate::page::Meeting)s.
    Records(Token, PersonId),
    /// Gives the record of one table of the same deals, once they have closed.
    Deals(Token, TableId),
    /// Stores the whole of a shared pad, unless a later `version` is stored.
    KeepPad {
        secret: Token,
        version: u64,
        record: String,
        table: Option<(Token, TableId)>,
    },
    StopSharing(Token),
    NewClub(String, (String, Rules)),
    NewEvent {
        club: Option<Token>,
        setup: Box<Setup>,
    },
    /// The club's next event, set up like this one.
    Again(Token),
    /// To a club, or to an event's.
    Club(Subject, ClubChange),
    Delete(Subject),
    Event(Token, Act),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Act {
    CheckIn(Entry),
    CheckOut,
    Table(TableId, TableAct),
    /// With the effects that the organiser has been shown, if any.
    Change(Change, Option<Vec<String>>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Done {
    Yes,
    /// Of what was made or found.
    Link(Token),
    /// Nothing has changed yet.
    Preview(Vec<String>),
}

/// The link by which a pad is watched. Only whoever has the secret can write on it.
pub fn pad_link(secret: Token) -> Token {
    secret.derive("watch")
}
