//! The routes' own connections, so that no profile page holds up a table.

use std::sync::Arc;

use futures_util::future::select_all;
use tokio::sync::Mutex;

use super::{Connection, Location, Result};

/// Of each kind, for PostgreSQL, where most of a request's time is spent waiting.
const CONNECTIONS: usize = 2;

type Connections = Vec<Arc<Mutex<Connection>>>;

#[derive(Debug)]
pub(crate) struct Registry {
    quick: Connections,
    /// For long reads, since every socket's greeting waits for the others.
    slow: Connections,
    /// The name of this site's cookie.
    pub(crate) cookie: String,
}

impl Registry {
    pub(crate) fn open(location: &Location) -> Result<Registry> {
        let first = location.connect()?;
        let id = first.first("SELECT id FROM server", &[], |row| row.get::<String>(0))?;
        let count = if first.is_shared() { CONNECTIONS } else { 1 };
        let all = std::iter::once(Ok(first)).chain((1..2 * count).map(|_| location.connect()));
        let mut quick =
            all.map(|db| Ok(Arc::new(Mutex::new(db?)))).collect::<Result<Connections>>()?;
        let (slow, cookie) = (quick.split_off(count), format!("spades-{}", id.unwrap_or_default()));
        Ok(Registry { quick, slow, cookie })
    }

    pub(crate) async fn with<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Connection) -> T + Send + 'static,
    ) -> T {
        on_first_free(&self.quick, work).await
    }

    pub(crate) async fn slowly<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Connection) -> T + Send + 'static,
    ) -> T {
        on_first_free(&self.slow, work).await
    }
}

async fn on_first_free<T: Send + 'static>(
    connections: &Connections,
    work: impl FnOnce(&mut Connection) -> T + Send + 'static,
) -> T {
    let mut db = select_all(connections.iter().map(|db| Box::pin(db.clone().lock_owned()))).await.0;
    let done = tokio::task::spawn_blocking(move || work(&mut db)).await;
    done.expect("work on the database does not panic")
}
