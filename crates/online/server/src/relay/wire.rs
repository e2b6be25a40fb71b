//! What one process asks of another's hall, in lines of JSON: one connection for each socket.

use std::io;
use std::net::IpAddr;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use serde::{Deserialize, Serialize};
use spades_room::{Dismissal, Notice, PlayerId, Request, Token};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{sleep, timeout};
use tokio_util::codec::{Framed, LinesCodec};

use crate::connected::Connected;
use crate::database::as_json;
use crate::peers::directory::{self, Process};
use crate::peers::lease::ProcessId;
use crate::tables::desk::Desk;

/// For a connection to open and say who it is.
const CALL_TIME: Duration = Duration::from_secs(2);
const MOST_CALL_BYTES: usize = 1024;
/// It grows when it must. The library's 8 kB each way would be most of a table's memory.
const BUFFER_BYTES: usize = 1024;

/// The first byte of each line back says what the rest is: a notice for the page, or a dismissal.
pub(super) const NOTICE: char = 'N';
pub(super) const DISMISSAL: char = 'D';
/// The socket belongs elsewhere, and has been shown no table.
pub(super) const ELSEWHERE: char = 'E';

pub(super) trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}
impl<T: AsyncRead + AsyncWrite + Send + Unpin> Stream for T {}

pub(super) type Wire = Framed<Box<dyn Stream>, LinesCodec>;

#[derive(Serialize, Deserialize)]
struct Call {
    secret: Token,
    from: ProcessId,
    purpose: Purpose,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Purpose {
    /// With the player's cookie.
    Socket(IpAddr, Option<Token>),
    /// The reporter's, of the accused.
    Evidence([PlayerId; 2]),
}

#[derive(Serialize, Deserialize)]
pub(super) enum FromSocket {
    Request(Request),
    Closed { silent: Duration },
}

fn wire(stream: impl Stream + 'static, codec: LinesCodec) -> Wire {
    Framed::with_capacity(Box::new(stream), codec, BUFFER_BYTES)
}

/// `None` is this process, which is reached the same way, but in memory.
pub(super) async fn call(desk: &Desk, to: Option<&Process>, purpose: Purpose) -> io::Result<Wire> {
    let peers = desk.peers.as_ref().ok_or(io::ErrorKind::Unsupported)?;
    let (mut wire, secret) = match to.filter(|process| process.id != peers.own()) {
        Some(Process { address, secret, .. }) => {
            let stream = timeout(CALL_TIME, TcpStream::connect(address)).await??;
            stream.set_nodelay(true)?;
            (wire(stream, LinesCodec::new()), *secret)
        }
        None => {
            let (near, far) = tokio::io::duplex(64 * 1024);
            tokio::spawn(answer(far, desk.clone()));
            (wire(near, LinesCodec::new()), peers.secret)
        }
    };
    wire.send(as_json(&Call { secret, from: peers.own(), purpose }))
        .await
        .map_err(io::Error::other)?;
    Ok(wire)
}

pub(crate) async fn listen(listener: TcpListener, desk: Desk) {
    loop {
        match listener.accept().await {
            Ok((stream, _)) => {
                _ = stream.set_nodelay(true);
                tokio::spawn(answer(stream, desk.clone()));
            }
            // Out of files, which the pages' own listener reports.
            Err(_) => sleep(Duration::from_millis(100)).await,
        }
    }
}

async fn answer(stream: impl Stream + 'static, desk: Desk) -> Option<()> {
    let mut wire = wire(stream, LinesCodec::new_with_max_length(MOST_CALL_BYTES));
    let line = timeout(CALL_TIME, wire.next()).await.ok()??.ok()?;
    let (Call { secret, from, purpose }, peers) =
        (serde_json::from_str(&line).ok()?, desk.peers.as_ref()?);
    // Hashed, so that the time taken to compare them tells nothing.
    (secret.derive("peer") == peers.secret.derive("peer")).then_some(())?;
    *wire.codec_mut() = LinesCodec::new();
    match purpose {
        Purpose::Socket(address, token) => tokio::select! {
            ended = carry(wire, &desk, address, token) => ended,
            () = peers.ended(from) => None,
        },
        Purpose::Evidence(players) => {
            wire.send(as_json(&own_evidence(&desk, players).await)).await.ok()
        }
    }
}

async fn carry(mut wire: Wire, desk: &Desk, address: IpAddr, token: Option<Token>) -> Option<()> {
    let dismissal = |why| format!("{DISMISSAL}{}", as_json(&why));
    let mut line = match desk.connect(address, token).await {
        Ok(line) => line,
        Err(why) => return wire.send(dismissal(why)).await.ok(),
    };
    let mut has_table = false;
    let last = loop {
        tokio::select! {
            text = wire.next() => match serde_json::from_str(&text?.ok()?).ok()? {
                FromSocket::Request(request) => line.send(request),
                FromSocket::Closed { silent } => {
                    line.hang_up(silent).await;
                    return Some(());
                }
            },
            notice = line.notice() => match notice? {
                Notice::Dismissed(Dismissal::Stopping) if !has_table => break ELSEWHERE.into(),
                Notice::Dismissed(why) => break dismissal(why),
                notice => {
                    has_table |= matches!(notice, Notice::Update(_) | Notice::Welcome { .. });
                    wire.send(format!("{NOTICE}{}", notice.write())).await.ok()?;
                }
            },
        }
    };
    drop(line);
    wire.send(last).await.ok()?;
    // Closing with input unread would reset the connection, and the last line might never arrive.
    timeout(CALL_TIME, wire.for_each(async |_| ())).await.ok()
}

/// As the hall gives it, from whichever process has a table that both have been at.
pub(crate) async fn evidence(desk: &Desk, players: [PlayerId; 2]) -> Option<(String, String)> {
    if desk.peers.is_none() {
        return own_evidence(desk, players).await;
    }
    for host in desk.registry()?.with(move |db| directory::hosts_of(db, players[0])).await.ok()? {
        let ask = async {
            let mut wire = call(desk, Some(&host), Purpose::Evidence(players)).await.ok()?;
            serde_json::from_str(&wire.next().await?.ok()?).ok()
        };
        if let Ok(Some(evidence)) = timeout(CALL_TIME, ask).await {
            return Some(evidence);
        }
    }
    None
}

async fn own_evidence(desk: &Desk, [reporter, accused]: [PlayerId; 2]) -> Option<(String, String)> {
    desk.look(move |hall| hall.evidence(reporter, accused)).await?
}
