//! One WebSocket. Whatever it does wrong ends here, before it can reach a table.

use std::net::{IpAddr, SocketAddr};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use axum::extract::{ConnectInfo, State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use spades_room::{Dismissal, Notice, Request, Token};
use tokio::time::{Instant, sleep, timeout};
use tokio_tungstenite::tungstenite;

use crate::access::Access;
use crate::allowance::Allowance;
use crate::api::Api;
use crate::connected::Connected;
use crate::players::route;
use crate::relay::Route;
use crate::tables::desk::Desk;

/// Enough for any usual request. The library's 128 kB for each socket would be most of the
/// server's memory.
const READ_BUFFER_BYTES: usize = 1024;
/// How long a dismissed socket stays open. Closing it with input unread would reset it, and the
/// reason might never arrive.
const LINGER: Duration = Duration::from_millis(500);

/// The table's link and the seat's secret come in the first message, so no URL holds them.
pub(crate) async fn open(
    State(api): State<Arc<Api>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    if !api.access.knows_origin(&headers) {
        tracing::warn!(%peer, "refused a socket from another site's page; is --public-url right?");
        return (StatusCode::FORBIDDEN, "Only this server's own pages may connect.\n")
            .into_response();
    }
    let Some(desk) = api.desk.clone().filter(|desk| desk.registry().is_some()) else {
        let why = "This server has no database that it can use, so it hosts no tables.\n";
        return (StatusCode::SERVICE_UNAVAILABLE, why).into_response();
    };
    let (address, token) = (api.access.address(peer.ip(), &headers), route::token(&desk, &headers));
    upgrade
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(0)
        .max_message_size(api.access.message_bytes)
        .max_frame_size(api.access.message_bytes)
        .on_upgrade(move |socket| serve(socket, address, token, api, desk))
}

async fn serve(
    mut socket: WebSocket,
    address: IpAddr,
    token: Option<Token>,
    api: Arc<Api>,
    desk: Desk,
) {
    let place = api.crowd.enter(address, api.access.sockets, api.access.sockets_per_address);
    let ending = match place {
        Some(_) if desk.peers.is_some() => {
            converse(&mut socket, Route::new(desk, address, token), &api.access).await
        }
        Some(_) => match desk.connect(address, token).await {
            Ok(line) => converse(&mut socket, line, &api.access).await,
            Err(why) => Some(why),
        },
        None => Some(Dismissal::TooManySockets),
    };
    let Some(why) = ending else { return };
    match why {
        Dismissal::NameNeeded | Dismissal::Left | Dismissal::Stopping | Dismissal::Stalled => {}
        Dismissal::SearchAgain | Dismissal::Refused(_) => {}
        // The reader's complaint may quote the message, secret and all.
        Dismissal::Unreadable(_) => tracing::info!(%address, reason = "Unreadable", "dismissed"),
        _ => tracing::info!(%address, reason = ?why, "dismissed"),
    }
    let farewell = async {
        socket.send(Message::text(Notice::Dismissed(why).write())).await?;
        socket.send(Message::Close(None)).await?;
        sleep(LINGER).await;
        Ok::<(), axum::Error>(())
    };
    _ = timeout(2 * LINGER, farewell).await;
}

async fn converse(
    socket: &mut WebSocket,
    mut line: impl Connected,
    access: &Access,
) -> Option<Dismissal> {
    let mut heard = Instant::now();
    let ending = carry(socket, &mut line, &mut heard, access).await;
    line.hang_up(heard.elapsed()).await;
    ending
}

/// Carries messages both ways. `None` if the other end has gone, or has stopped reading.
async fn carry(
    socket: &mut WebSocket,
    line: &mut impl Connected,
    heard: &mut Instant,
    access: &Access,
) -> Option<Dismissal> {
    let opened = Instant::now();
    let rate = access.messages_per_second.max(1);
    let mut allowance = Allowance::new(Duration::from_secs(1) / rate, rate.saturating_mul(2));
    let mut greeted = false;
    let mut check = pin!(sleep(access.idle / 3));
    loop {
        let reply = tokio::select! {
            message = socket.recv() => {
                let message = match message? {
                    Ok(message) => message,
                    Err(error) => return too_large(error).then_some(Dismissal::TooLarge(access.message_bytes)),
                };
                *heard = Instant::now();
                if allowance.spend(*heard).is_err() {
                    return Some(Dismissal::TooFast(access.messages_per_second));
                }
                match read(&message) {
                    Ok(Some(request)) => line.send(request),
                    Ok(None) => continue,
                    Err(why) => return Some(why),
                }
                greeted = true;
                continue;
            }
            notice = line.receive() => match notice {
                Ok(text) => Message::text(text),
                Err(why) => return Some(why),
            },
            () = &mut check => {
                let silence = if greeted { *heard } else { opened }.elapsed();
                if silence >= access.idle {
                    return Some(Dismissal::Idle(access.idle.as_secs()));
                }
                check.as_mut().reset(Instant::now() + access.idle / 3);
                if silence < access.idle / 3 {
                    continue;
                }
                // Browsers answer these even in a background tab, whose timers barely run.
                Message::Ping(Default::default())
            }
        };
        timeout(access.idle, socket.send(reply)).await.ok()?.ok()?;
    }
}

fn read(message: &Message) -> Result<Option<Request>, Dismissal> {
    match message {
        Message::Text(text) => Request::read(text).map(Some),
        Message::Binary(_) => Err(Dismissal::Unreadable("it must be text".into())),
        Message::Ping(_) | Message::Pong(_) | Message::Close(_) => Ok(None),
    }
}

fn too_large(error: axum::Error) -> bool {
    matches!(error.into_inner().downcast_ref(), Some(tungstenite::Error::Capacity(_)))
}
