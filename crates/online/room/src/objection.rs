//! Why the server says no, in words for players.

use serde::{Deserialize, Serialize};
use spades_rules::Refusal;

use crate::{ChatLine, Settings};

/// Why a request changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Objection {
    #[error("Not allowed: {0}.")]
    Rules(#[from] Refusal),
    #[error("Only the host can do that.")]
    NotHost,
    #[error("Only a seated player can do that.")]
    NotSeated,
    #[error("One browser holds one seat, and you have one.")]
    AlreadySeated,
    #[error("That seat is taken.")]
    SeatTaken,
    #[error("This table has no such seat.")]
    NoSuchSeat,
    #[error("That person is no longer at the table.")]
    NoSuchMember,
    #[error("The match has started.")]
    Started,
    #[error("The match has not started.")]
    NotStarted,
    #[error("The match is not over.")]
    NotOver,
    #[error("Someone has to take a seat first.")]
    NobodySeated,
    #[error("{0} has not come back yet. Wait, or give the seat to a bot.")]
    NoNonce(String),
    #[error("That player is not away.")]
    NotAway,
    #[error("A host cannot give themselves another player's seat.")]
    OwnClaim,
    #[error("A turn clock needs at least {} seconds.", Settings::SHORTEST_CLOCK)]
    ShortClock,
    #[error("Wait a moment before doing that again.")]
    TooSoon,
    #[error("Type something to send.")]
    EmptyChat,
    #[error("A message can have up to {} characters, and this has {}.", ChatLine::MAX_CHARS, .0)]
    LongChat(usize),
    #[error("Watchers can write only between hands.")]
    Watching,
    #[error("The host allows typed chat only between hands.")]
    QuietHand,
}

/// Why the server closes a socket.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Dismissal {
    #[error("Type a name to join the table.")]
    NameNeeded,
    #[error("There is no table at this link. It may have ended, or the link may be cut short.")]
    NoSuchTable,
    #[error("The host has locked this table. Ask them to unlock it.")]
    Locked,
    #[error("This table is full: it has room for {0} spectators.")]
    Crowded(usize),
    #[error("The host has removed you from this table.")]
    Removed,
    #[error("You have left the table.")]
    Left,
    #[error("Your seat has moved to another device.")]
    Moved,
    #[error("This table is open in too many of your tabs.")]
    TooManyTabs,
    #[error("This table has been closed.")]
    Closed,
    #[error("This server has all the tables it can hold ({0}). Try again later.")]
    TooManyTables(usize),
    #[error(
        "Your address already has {0} tables. Leave one that you have done with, or try again tomorrow."
    )]
    TooManyFromAddress(usize),
    #[error("{0}")]
    Settings(Objection),
    #[error("The game has been updated. Reload the page.")]
    Outdated,
    #[error("The server could not read a message: {0}.")]
    Unreadable(String),
    #[error("A message was larger than the limit of {0} bytes.")]
    TooLarge(usize),
    #[error("Messages came faster than the limit of {0} a second.")]
    TooFast(u32),
    #[error("Nothing was heard for {0} seconds.")]
    Idle(u64),
    #[error("The server has too many connections, in all or from your address.")]
    TooManySockets,
    #[error("The server cannot save, perhaps because its disk is full. Play is paused.")]
    Stalled,
    #[error("The server is restarting.")]
    Stopping,
}

impl Dismissal {
    /// Whether connecting again, unchanged, may work.
    pub fn is_passing(&self) -> bool {
        use Dismissal::{Idle, Stalled, Stopping, TooFast, TooManySockets};
        matches!(self, TooFast(_) | Idle(_) | TooManySockets | Stalled | Stopping)
    }
}
