//! What the tables' thread is sent, and what it says of itself.

use serde::Serialize;
use spades_room::{Census, Event, Hall, Notice, PlayerId, Profile, Socket, Token};
use tokio::sync::mpsc;

use super::bots::Tally;
use crate::players::devices::Owner;

type Question = Box<dyn FnOnce(&Hall, Report) + Send>;

pub(super) enum Message {
    Opened(Socket, mpsc::Sender<Notice>, Option<Box<(Owner, Profile)>>),
    Event(Event),
    Ask(Question),
    /// An event's tables.
    Arrange(Token),
    ArrangeAll,
    Wait(PlayerId, u64),
    CatchUp,
    Stop,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Report {
    #[serde(flatten)]
    pub(crate) census: Census,
    pub(crate) searches: Tally,
}
