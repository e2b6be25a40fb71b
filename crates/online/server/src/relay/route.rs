//! A socket's way to whichever process has its table. It follows a search from the queue to its
//! table with no word to the page.

use std::future::{pending, poll_fn};
use std::net::IpAddr;
use std::task::Poll;
use std::time::Duration;

use futures_util::future::BoxFuture;
use futures_util::{FutureExt, SinkExt, StreamExt};
use spades_room::{Dismissal, Door, Request, Token};
use tokio::time::{sleep, timeout};

use super::wire::{self, DISMISSAL, ELSEWHERE, FromSocket, NOTICE, Purpose, Wire};
use crate::connected::Connected;
use crate::database::{Error, as_json};
use crate::peers::directory::{self, Place};
use crate::players::devices;
use crate::tables::desk::Desk;

/// Before each try, in milliseconds. In all they are less than a page waits for an answer.
const WAITS: [u64; 12] = [0, 0, 20, 100, 300, 500, 500, 500, 500, 500, 500, 500];
const HANG_UP_TIME: Duration = Duration::from_millis(500);

pub(crate) struct Route {
    visitor: Visitor,
    /// The greeting, and then whatever came while the way was being found.
    unsent: Vec<Request>,
    tries: usize,
    state: State,
}

#[derive(Clone)]
struct Visitor {
    desk: Desk,
    address: IpAddr,
    token: Option<Token>,
}

enum State {
    Ungreeted,
    /// `None` if the owner did not answer.
    Opening(BoxFuture<'static, Result<Option<Leg>, Dismissal>>),
    Open(Leg),
}

struct Leg {
    wire: Wire,
    lease_ended: BoxFuture<'static, ()>,
}

impl Route {
    pub(crate) fn new(desk: Desk, address: IpAddr, token: Option<Token>) -> Route {
        let visitor = Visitor { desk, address, token };
        Route { visitor, unsent: Vec::new(), tries: 0, state: State::Ungreeted }
    }

    fn try_again(&mut self) {
        let door = match &self.unsent[0] {
            Request::Hello(greeting) => Some(greeting.door),
            _ => None,
        };
        let (wait, visitor) = (WAITS.get(self.tries), self.visitor.clone());
        self.tries += 1;
        self.state = State::Opening(Box::pin(async move {
            sleep(Duration::from_millis(*wait.ok_or(Dismissal::Stopping)?)).await;
            visitor.open(door).await
        }));
    }
}

impl Visitor {
    async fn open(self, door: Option<Door>) -> Result<Option<Leg>, Dismissal> {
        let Visitor { desk, address, token } = self;
        let (registry, peers) =
            desk.registry().zip(desk.peers.as_ref()).ok_or(Dismissal::Stalled)?;
        let place = registry.with(move |db| {
            let Some(door) = door else { return Ok(None) };
            let owner = devices::owner(db, token.filter(|_| matches!(door, Door::Quick(_))))?;
            directory::locate(db, &door, owner.map(|owner| owner.player))
        });
        let process = match place.await {
            Ok(place) => place.map(|Place { process, .. }| process),
            Err(Error::LeaseEnded) => return Ok(None),
            Err(_) => return Err(Dismissal::Stalled),
        };
        let lease_ended = peers.ended(process.as_ref().map_or(peers.own(), |it| it.id)).boxed();
        let wire = wire::call(&desk, process.as_ref(), Purpose::Socket(address, token)).await;
        if let (Err(error), Some(process)) = (&wire, &process) {
            desk.metrics.unreachable.inc();
            peers.note_unreached(process, error);
        }
        Ok(wire.ok().map(|wire| Leg { wire, lease_ended }))
    }
}

impl Leg {
    /// The socket's rate and the owner's lease bound how much can wait here.
    fn add(&mut self, message: &FromSocket) {
        _ = self.wire.start_send_unpin(as_json(message));
    }

    /// Sends what is waiting meanwhile. `None` if the owner has gone.
    async fn next(&mut self) -> Option<String> {
        poll_fn(|context| {
            _ = SinkExt::<String>::poll_flush_unpin(&mut self.wire, context);
            match self.wire.poll_next_unpin(context) {
                Poll::Ready(line) => Poll::Ready(line.and_then(Result::ok)),
                Poll::Pending => self.lease_ended.poll_unpin(context).map(|()| None),
            }
        })
        .await
    }
}

impl Connected for Route {
    fn send(&mut self, request: Request) {
        match &mut self.state {
            State::Open(leg) => leg.add(&FromSocket::Request(request)),
            State::Opening(_) => self.unsent.push(request),
            State::Ungreeted => {
                self.unsent.push(request);
                self.try_again();
            }
        }
    }

    async fn receive(&mut self) -> Result<String, Dismissal> {
        loop {
            match &mut self.state {
                State::Ungreeted => pending().await,
                State::Opening(opening) => match opening.await? {
                    Some(mut leg) => {
                        leg.add(&FromSocket::Request(self.unsent[0].clone()));
                        self.unsent.drain(1..).for_each(|it| leg.add(&FromSocket::Request(it)));
                        self.state = State::Open(leg);
                    }
                    None => self.try_again(),
                },
                State::Open(leg) => {
                    let mut line =
                        leg.next().await.filter(|it| !it.is_empty()).ok_or(Dismissal::Stopping)?;
                    match line.remove(0) {
                        NOTICE => {
                            self.tries = 0;
                            return Ok(line);
                        }
                        ELSEWHERE => self.try_again(),
                        DISMISSAL if let Ok(why) = serde_json::from_str(&line) => return Err(why),
                        _ => return Err(Dismissal::Stopping),
                    }
                }
            }
        }
    }

    async fn hang_up(self, silent: Duration) {
        if let State::Open(mut leg) = self.state {
            _ = timeout(HANG_UP_TIME, leg.wire.send(as_json(&FromSocket::Closed { silent }))).await;
        }
    }
}
