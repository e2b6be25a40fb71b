//! What one process has stored that others must act on, by `LISTEN` and `NOTIFY`. It holds nothing
//! that lasts: whoever may have missed some reads everything again.

use std::future::{pending, poll_fn};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use spades_events::ask::Subject;
use spades_room::{PlayerId, Token};
use tokio_postgres::AsyncMessage;

use super::Peers;
use super::lease::ProcessId;
use crate::database::{Connection, DatabaseUrl, Result, as_json, params};

/// As many as surely fit in PostgreSQL's 8,000 bytes.
const MOST_AT_ONCE: usize = 100;
const RETRY: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum News {
    /// Its page may have changed.
    Page(Subject),
    /// How this event's tables should stand may have.
    Fixtures(Token),
    /// The player may not search until then.
    Wait(PlayerId, u64),
    /// Anything may have changed while this process was not listening.
    Missed,
}

/// Inside the transaction that it tells of, so that neither is without the other.
pub(crate) fn send(db: &Connection, peers: &Peers, news: &[News]) -> Result<()> {
    let send =
        |some| db.send("SELECT pg_notify('spades', $1)", params![as_json(&(peers.own(), some))]);
    news.chunks(MOST_AT_ONCE).try_for_each(send)
}

pub(crate) async fn listen(url: DatabaseUrl, peers: Arc<Peers>, take: impl Fn(News)) {
    loop {
        // The tables' thread says when the database cannot be reached.
        _ = listen_until_cut_off(&url, &peers, &take).await;
        tokio::time::sleep(RETRY).await;
    }
}

async fn listen_until_cut_off(url: &DatabaseUrl, peers: &Peers, take: impl Fn(News)) -> Result<()> {
    let (client, mut wire) = url.connect().await?;
    let ask = async {
        client.batch_execute("LISTEN spades").await?;
        take(News::Missed);
        pending().await
    };
    let hear = async {
        while let Some(message) = poll_fn(|context| wire.poll_message(context)).await.transpose()? {
            if let AsyncMessage::Notification(heard) = message
                && let Ok((from, news)) =
                    serde_json::from_str::<(ProcessId, Vec<News>)>(heard.payload())
                && peers.own() != from
            {
                news.into_iter().for_each(&take);
            }
        }
        Ok(())
    };
    tokio::select! { ended = ask => ended, ended = hear => ended }
}
