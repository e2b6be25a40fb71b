//! Serves the game over HTTP or HTTPS, and hosts its tables over WebSockets.
//!
//! Each socket is a task that checks sizes and rates. One thread owns the
//! [`Hall`](spades_room::Hall) and commits for it, and bots think on a pool of their own. Players'
//! pages are served from other connections to the database. With PostgreSQL, several such processes
//! share one site.

mod access;
mod allowance;
mod api;
mod connected;
mod connection;
mod crowd;
mod database;
mod events;
mod headers;
mod https;
mod listen;
mod metrics;
#[doc(hidden)]
pub mod operator;
mod peers;
mod players;
mod port;
mod private;
mod relay;
mod routes;
mod site;
mod socket;
mod static_files;
mod tables;
mod tls;

pub use access::{Access, Proxy, PublicUrl, UrlError};
pub use database::DataError;
pub use https::{AcmeDirectory, Contact, Domain, Https, SettingError};
pub use listen::{ListenError, Server};
#[doc(hidden)]
pub use players::Proof;
pub use site::Site;
pub use spades_room::Limits;
pub use tables::{Audience, Tables};

fn random() -> [u8; 32] {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).expect("the operating system gives randomness");
    bytes
}

fn random_token() -> spades_room::Token {
    spades_room::Token::new(random().as_chunks().0[0])
}

/// In milliseconds since 1970.
fn system_time() -> u64 {
    std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64
}
