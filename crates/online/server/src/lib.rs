//! Serves the game over HTTP, and hosts friends' tables over WebSockets.
//!
//! Each socket is a task that checks sizes and rates. One thread owns the
//! [`Hall`](spades_room::Hall) and its database, and bots think on a pool of their own.

mod access;
mod api;
mod crowd;
mod headers;
mod listen;
mod routes;
mod site;
mod socket;
mod static_files;
mod tables;

pub use access::{Access, Proxy, PublicUrl, UrlError};
pub use listen::{ListenError, Server};
pub use site::Site;
pub use spades_room::Limits;
pub use tables::{DataError, Tables};
