//! Starting and stopping the thread that keeps the tables.

mod bots;
mod clock;
pub(crate) mod desk;
mod following;
mod keeper;
pub(crate) mod message;
mod owned;
mod owning;
mod prometheus;
mod store;

use std::io;
use std::net::SocketAddr;
use std::path::Path;
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use spades_room::Limits;
use tokio::net::TcpListener;
use tokio::task::JoinSet;
use tokio::time::sleep;

use self::desk::Desk;
use self::keeper::{Keeper, Setup};
use self::message::Message;
use crate::database::{DataError, DatabaseUrl, Location};
use crate::peers::{self, Peers, news};
use crate::relay;

/// How long the sockets get to say that the server is stopping.
const FAREWELL_TIME: Duration = Duration::from_millis(200);

/// Whom a server is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Audience {
    /// Tables are found only by their links.
    Friends,
    /// With Quick play, listed tables and ratings.
    Anyone,
}

/// Every table, kept by a thread of its own.
#[derive(Debug)]
pub struct Tables {
    desk: Desk,
    keeper: Option<JoinHandle<()>>,
    /// They end with it.
    listeners: JoinSet<()>,
}

impl Tables {
    /// Takes up the tables stored in `folder`. With a `build`, no page of another is let in.
    pub fn open(folder: &Path, build: Option<String>, limits: Limits) -> Result<Tables, DataError> {
        let (tables, failure) = Tables::start(folder, build, limits, Audience::Friends)?;
        failure.map_or(Ok(tables), Err)
    }

    /// The same, but if the folder cannot be used it gives the reason and keeps trying.
    pub fn start(
        folder: &Path,
        build: Option<String>,
        limits: Limits,
        audience: Audience,
    ) -> io::Result<(Tables, Option<DataError>)> {
        Tables::launch(Location::Folder(folder.into()), None, build, limits, audience)
    }

    /// The same, as one of several processes on a database. The others reach it at `address`.
    #[doc(hidden)]
    pub async fn share(
        url: DatabaseUrl,
        address: SocketAddr,
        build: Option<String>,
        limits: Limits,
        audience: Audience,
    ) -> io::Result<(Tables, Option<DataError>)> {
        let listener = TcpListener::bind(peers::reachable(address)).await?;
        let address = listener.local_addr()?;
        tracing::info!(%address, "listening for other processes");
        peers::warn_if_exposed(&url, address);
        let peers = Arc::new(Peers::new(address));
        let (location, own) = (Location::Postgres(url.clone()), Some(peers.clone()));
        let launch = move || Tables::launch(location, own, build, limits, audience);
        let (mut tables, failure) = tokio::task::spawn_blocking(launch).await??;
        tables.listeners.spawn(relay::listen(listener, tables.desk()));
        let desk = tables.desk();
        tables.listeners.spawn(news::listen(url, peers, move |news| desk.hear(news)));
        Ok((tables, failure))
    }

    /// Answers Prometheus there, at `/metrics`.
    #[doc(hidden)]
    pub fn serve_metrics(&mut self, listener: TcpListener) {
        self.listeners.spawn(prometheus::serve(listener, self.desk()));
    }

    fn launch(
        location: Location,
        peers: Option<Arc<Peers>>,
        build: Option<String>,
        limits: Limits,
        audience: Audience,
    ) -> io::Result<(Tables, Option<DataError>)> {
        let (inbox, messages) = mpsc::channel();
        let desk = Desk::new(inbox, peers, audience == Audience::Anyone);
        let setup = Setup { location, build, limits, desk: desk.clone() };
        let (keeper, failure) = match Keeper::open(&setup) {
            Ok(keeper) => (Some(keeper), None),
            Err(failure) => (None, Some(failure)),
        };
        let keep = move || keeper::keep(keeper, &setup, &messages);
        let keeper = thread::Builder::new().name("tables".into()).spawn(keep)?;
        Ok((Tables { desk, keeper: Some(keeper), listeners: JoinSet::new() }, failure))
    }

    pub(crate) fn desk(&self) -> Desk {
        self.desk.clone()
    }

    pub(crate) async fn close(mut self) {
        self.desk.post(Message::Stop);
        let keeper = self.keeper.take();
        _ = tokio::task::spawn_blocking(|| keeper.map(JoinHandle::join)).await;
        sleep(FAREWELL_TIME).await;
    }
}

impl Drop for Tables {
    fn drop(&mut self) {
        self.desk.post(Message::Stop);
    }
}
