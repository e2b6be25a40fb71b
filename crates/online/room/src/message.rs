//! What a page and the server say to each other, as JSON. Both come from one build, so these may change.

use serde::{Deserialize, Serialize};
use spades_rules::{Action, Seat};
use spades_table::{Decision, FaceDown, Snapshot};

use crate::{
    ChatLine, Dismissal, Happening, Lobby, MemberId, Name, Objection, Search, Settings, Token,
    Waiting,
};

/// A socket's first message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Greeting {
    pub build: String,
    /// Chosen by the browser. It holds the seats of a browser that the server does not know.
    pub secret: Token,
    /// Needed only by someone whom neither the table nor the server knows.
    pub name: Option<Name>,
    pub door: Door,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Door {
    Create(Settings),
    /// The table's link.
    Join(Token),
    /// It leads back to any Quick play seat that the player still has.
    Quick(Search),
}

/// Each but `Chat` says what should be, not what should change, so that a repeat is harmless.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Request {
    Hello(Box<Greeting>),
    /// `shown` is the number of the update on show. If there is a later one, all is sent again.
    Ping {
        shown: u64,
    },
    Nonce {
        commitment: String,
        nonce: Token,
    },
    /// How this person's first hand is to come.
    FaceDown(FaceDown),
    /// `None` gives up a seat before the match, or withdraws a wish for one.
    Sit {
        seat: Option<Seat>,
    },
    /// Asks the host for a seat held from another device.
    Claim {
        seat: Seat,
    },
    StandIn {
        seat: Seat,
    },
    Act {
        match_id: String,
        decision: Decision,
        action: Action,
    },
    /// `hand` is the length of the sheet.
    NextHand {
        match_id: String,
        hand: usize,
        face_down: FaceDown,
    },
    Chat(String),
    /// One of the page's portraits, by its number.
    Portrait(Option<u8>),
    Rematch {
        match_id: String,
    },
    Leave,
    /// Ends a rated search with bots in the empty seats.
    TakeBots,

    // The rest are the host's.
    Configure(Settings),
    /// Whoever has the seat changes places with `member`.
    Arrange {
        member: MemberId,
        seat: Option<Seat>,
    },
    Start {
        commitment: String,
    },
    Answer {
        claimant: MemberId,
        agree: bool,
    },
    Remove {
        member: MemberId,
    },
    Lock(bool),
    /// Shows the table in the server's lobby.
    List(bool),
    /// Seconds for a turn. Unlike the other settings, it can change during a match.
    Clock(Option<u16>),
    Pause(bool),
    /// Keeps typed chat to between hands.
    QuietHands(bool),
    /// What the rules are called, until they change.
    NameHouse(String),
}

impl Request {
    /// The one reader of what a socket sends.
    pub fn read(text: &str) -> Result<Request, Dismissal> {
        serde_json::from_str(text).map_err(|error| Dismissal::Unreadable(error.to_string()))
    }

    pub fn write(&self) -> String {
        serde_json::to_string(self).expect("a request is plain data")
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Notice {
    Welcome {
        link: Token,
    },
    Update(Box<Update>),
    /// In place of updates and pongs, until there is a table.
    Waiting(Waiting),
    Told(Happening),
    Pong,
    Refused(Objection),
    Chat(ChatLine),
    /// What was said before this socket opened.
    EarlierChat(Vec<ChatLine>),
    /// The last match that this person finished here, or their part of one, for their history.
    Finished {
        record: String,
        seat: Seat,
    },
    /// Nothing can be stored, so play is paused until the next update.
    Stalled,
    /// The socket is closed next.
    Dismissed(Dismissal),
}

impl Notice {
    pub fn read(text: &str) -> Option<Notice> {
        serde_json::from_str(text).ok()
    }

    pub fn write(&self) -> String {
        // Room for an update, which is nearly every notice.
        let mut json = Vec::with_capacity(2048);
        serde_json::to_writer(&mut json, self).expect("a notice is plain data");
        String::from_utf8(json).expect("JSON is UTF-8")
    }
}

/// The whole of what one person is shown, less the lobby and the rows of the sheet that their
/// socket has already carried. So its size does not grow with the match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Update {
    /// Counts from 1 on each socket.
    pub number: u64,
    pub lobby: Option<Lobby>,
    /// The number of the latest update that had the lobby.
    pub lobby_number: u64,
    /// How many rows of the sheet are left out.
    pub first_row: usize,
    /// `None` before the match starts.
    pub play: Option<Play>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Play {
    pub snapshot: Snapshot,
    /// The people for whom the table is waiting.
    pub awaited: Vec<Seat>,
    /// The time that they had left when this was sent.
    pub clock_ms: Option<u64>,
    /// A record of the hands whose rows the snapshot has, if it has any.
    pub hands: Option<String>,
}

/// What a server says of itself at `api/venue`. A static site has no such thing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Venue {
    /// `false` if it has nowhere to keep tables.
    pub open: bool,
    pub reach: Reach,
    /// Whether it has Quick play and listed tables.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub public: bool,
}

/// Where others can find the server.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reach {
    /// Where the page that asked did.
    AsAsked,
    /// At this address, which ends with a slash.
    At(String),
    /// Nowhere: it listens only to its own machine.
    Loopback,
}
