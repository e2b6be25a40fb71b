//! Online play, with no I/O, clock or entropy of its own.
//!
//! A room is the people around one [`Table`](spades_table::Table). The [`Hall`] holds every room
//! of a server, and the queues that lead to them: it takes [`Event`]s, hands out their changes as a
//! [`Batch`], and only once that is stored gives out the [`Output`]s that tell of them. A [`Client`]
//! is the other end of one socket; the two speak in [`Request`]s and [`Notice`]s.

#[doc(hidden)]
pub mod account;
mod chat;
mod client;
mod directory;
mod fixture;
mod hall;
mod happening;
mod limits;
mod lobby;
mod message;
mod name;
mod objection;
mod pairing;
mod player;
mod quick;
mod rating;
mod result;
mod room;
mod store;
mod token;

pub use chat::ChatLine;
pub use client::{Client, News, Status};
#[doc(hidden)]
pub use directory::{Entry, Unowned};
#[doc(hidden)]
pub use fixture::{AtEvent, Fixture, Progress, TableReport, Terms};
pub use hall::{Census, Event, Hall, Job, Output, Socket};
pub use happening::Happening;
pub use limits::Limits;
pub use lobby::{Lobby, Member, MemberId, Phrase, Presence, Settings};
pub use message::{Door, Greeting, Notice, Play, Reach, Request, Update, Venue};
#[doc(hidden)]
pub use name::one_line;
pub use name::{Name, NameError};
pub use objection::{Dismissal, Objection, duration_in_words};
pub use player::{PlayerId, Profile};
pub use quick::{Listing, Mode, Overview, QuickGame, Search, Waiting};
pub use rating::{Rating, RatingChange, Ratings, ShownRating, Step};
pub use result::{Fate, MatchResult, Offence, Part};
pub use room::{AWAY_MS, RestoreError};
pub use store::{Batch, RoomId, Store, StoredRoom, Write};
pub use token::Token;
