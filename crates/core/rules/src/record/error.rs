//! Why a record is refused. Messages count hands and tricks from 1.

use crate::{Bid, DealError, Face, FieldError, Refusal, Seat, TextError};

const CHOOSE: &str = "choose the .json file that “Export match” or “Export record” saved";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    #[error(transparent)]
    Text(#[from] TextError),
    #[error("it is empty; export the match again")]
    Empty,
    /// A picture, a CSV, or JSON that is no object.
    #[error("it is not a match record; {CHOOSE}")]
    NotARecord,
    #[error("it has no “hands”, so it is not a match record; {CHOOSE}")]
    NoHands,
    #[error(
        "it holds all of a player's progress, not one match; open it with “Import progress” in Stats"
    )]
    Progress,
    #[error(
        "it is cut short at line {line}, column {column}; copy or export it again, or if you typed it, close its brackets and quotes"
    )]
    CutShort { line: usize, column: usize },
    /// Cut between the bytes of one letter, so that it is not text.
    #[error("it is cut short; copy or export it again")]
    CutLetter,
    /// Holds the JSON reader's words, with the line and column.
    #[error("it is damaged or mistyped; export it again, or correct it in a text editor ({0})")]
    Syntax(String),
    #[error("version: this record is version {0}, newer than this program reads; update it")]
    NewerVersion(u32),
    #[error(transparent)]
    Field(#[from] FieldError),
    #[error("hand {}, {cause}", index + 1)]
    Hand { index: usize, cause: HandError },
    #[error("draft {}, {cause}", index + 1)]
    Draft { index: usize, cause: FieldError },
    #[error("fairness: the key does not match the commitment")]
    Commitment,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HandError {
    #[error(transparent)]
    Field(#[from] FieldError),
    #[error("after the end: the match was already over")]
    MatchOver,
    #[error("unfinished: only the last hand may be")]
    Unfinished,
    #[error("deal: {0}")]
    Deal(#[from] DealError),
    #[error("bids: {seat} cannot bid {bid}: {cause}")]
    Bid { seat: Seat, bid: Bid, cause: Refusal },
    #[error("bids: {0} has not bid")]
    MissingBid(Seat),
    #[error("bids: they add up to {found}, but there are {spades} spades")]
    SpadeCount { found: u32, spades: u8 },
    #[error("passes: {seat} cannot pass {card}: {cause}")]
    Pass { seat: Seat, card: Face, cause: Refusal },
    #[error("trick {trick}: {seat} cannot play {card}: {cause}")]
    Play { trick: usize, seat: Seat, card: Face, cause: Refusal },
    #[error("tricks: there is no count for {0}")]
    MissingTricks(Seat),
    #[error("tricks: they add up to {found}, not {wanted}")]
    TrickCount { found: u32, wanted: u8 },
    #[error("{0}: it is not what the match's key gives")]
    NotFromKey(&'static str),
}

impl HandError {
    pub(crate) fn field(field: &str, cause: impl std::fmt::Display) -> HandError {
        FieldError::new(field, cause).into()
    }
}
