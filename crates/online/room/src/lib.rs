//! Friends' tables, with no I/O, clock or entropy of their own.
//!
//! A room is the people around one [`Table`](spades_table::Table). The [`Hall`] holds every room
//! of a server: it takes [`Event`]s, hands their changes to a [`Store`], and only then gives out the
//! [`Output`]s that tell of them. A [`Client`] is the other end of one socket; the two speak in
//! [`Request`]s and [`Notice`]s.

mod chat;
mod client;
mod hall;
mod limits;
mod lobby;
mod message;
mod name;
mod objection;
mod room;
mod store;
mod token;

pub use chat::ChatLine;
pub use client::{Client, News, Status};
pub use hall::{Census, Event, Hall, Job, Output, Socket};
pub use limits::Limits;
pub use lobby::{Lobby, Member, MemberId, Phrase, Presence, Settings};
pub use message::{Door, Greeting, Notice, Play, Reach, Request, Update, Venue};
pub use name::{Name, NameError};
pub use objection::{Dismissal, Objection};
pub use room::{AWAY_MS, RestoreError};
pub use store::{RoomId, Store, StoredRoom, Write};
pub use token::Token;
