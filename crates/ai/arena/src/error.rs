//! What can stop an arena.

use std::io;
use std::time::Duration;

use spades_bots::UnknownLevel;
use spades_rules::Refusal;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ArenaError {
    #[error("cannot start {name}")]
    Start { name: String, source: io::Error },
    #[error("{name} {fault}\nThe request was:\n{request}")]
    Player { name: String, fault: Fault, request: String },
    #[error("{0} is a mixed pair, but under these rules everyone plays alone")]
    NoPartners(String),
    #[error("cannot start a thread")]
    Thread(#[source] io::Error),
}

/// How a player failed to act.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    #[error("exited, or closed its output, without answering")]
    Died,
    #[error("gave no answer within {0:?}")]
    Stalled(Duration),
    #[error("answered {answer:?}, but {cause}")]
    Unreadable { answer: String, cause: String },
    #[error("made an illegal move, {action}: {refusal}")]
    Illegal { action: String, refusal: Refusal },
    #[error("chose no action")]
    Silent,
}

/// Why some text names no bot.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EntrantError {
    #[error("{0}, and an outside bot is cmd:PROGRAM")]
    Level(UnknownLevel),
    #[error("cmd: must be followed by a program")]
    NoProgram,
    #[error("the command {0:?} has an unclosed quote")]
    Quotes(String),
}
