//! Why the server says no, in words for players.

use serde::{Deserialize, Serialize};
use spades_rules::Refusal;

use crate::{ChatLine, NameError, Settings};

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
    #[error("Where strangers meet, only the phrases and reactions can be sent.")]
    Strangers,
    #[error("In Quick play the server chooses the seats.")]
    FixedSeats,
    #[error("At an event, only the organiser can change who plays.")]
    EventSeats,
    #[error("The match is paused.")]
    OnBreak,
    #[error("You cannot list a table on this server.")]
    CannotList,
    #[error(transparent)]
    Name(#[from] NameError),
    #[error(
        "“{0}” would read as “You”, which is what each player is called on their own screen. Pick another name."
    )]
    ReservedName(String),
    #[error("Only bots have names that start with “Bot”. Pick another name.")]
    BotName,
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
    #[error(
        "This table is full: it has room for {0} spectators. If one of its seats is yours, come in under the same name."
    )]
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
    #[error("Your address has {0} tables, with people at all of them. Leave one to make room.")]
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
    #[error("The server cannot save to its database just now. Play is paused until it can.")]
    Stalled,
    #[error("The server is restarting.")]
    Stopping,
    #[error("{0}")]
    Refused(Objection),
    #[error("This table has met a fault, and is set aside until the server restarts.")]
    Fault,
    #[error("This device is no longer signed in.")]
    SignedOut,
    #[error("This server has no public play. You can make a table and invite friends.")]
    NoPublicPlay,
    #[error(
        "This server’s operator has barred you from public play. You can still play with friends."
    )]
    Banned,
    /// In milliseconds.
    #[error("You left a table early or did not answer there, so Quick play opens again in {}.", duration_in_words(*.0))]
    MustWait(u64),
    #[error("There is a block between you and someone there.")]
    KeptApart,
    #[error("This table is not open to the public. Ask its host for an invitation.")]
    NotListed,
    #[error("A Quick play table is only for its own players.")]
    NoWatching,
    #[error(
        "You are out of this match, for leaving, staying away or missing three turns in a row. It counts as a loss, and a bot has your seat."
    )]
    Forfeited,
    #[error("That table is not going ahead. Looking for another…")]
    SearchAgain,
    #[error("You are looking for a game in another tab, or on another device.")]
    SearchMoved,
    #[error("Two partners are already using this link.")]
    PartyFull,
    #[error("Solo has no partners. Choose another game to play together.")]
    NoPartners,
    #[error("The organiser has given this seat to someone else.")]
    Replaced,
    #[error("These deals are secret until the event closes, so nobody can watch.")]
    SecretDeals,
}

/// Rounded up, as `2 minutes`.
pub fn duration_in_words(ms: u64) -> String {
    let (number, unit) = match ms.div_ceil(1000) {
        seconds @ ..60 => (seconds, "second"),
        seconds @ ..=7200 => (seconds.div_ceil(60), "minute"),
        seconds => (seconds.div_ceil(3600), "hour"),
    };
    format!("{number} {unit}{}", if number == 1 { "" } else { "s" })
}

impl Dismissal {
    /// Whether connecting again, unchanged, may work.
    pub fn is_passing(&self) -> bool {
        use Dismissal::{Idle, SearchAgain, Stalled, Stopping, TooFast, TooManySockets};
        matches!(self, TooFast(_) | Idle(_) | TooManySockets | Stalled | Stopping | SearchAgain)
    }
}
