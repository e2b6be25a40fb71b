//! One client, with its socket and what the server knows it by.

use std::net::Ipv4Addr;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use futures_util::{SinkExt, StreamExt};
use spades_room::{Client, Door, Greeting, Name, Notice, Status, Token};
use spades_rules::Rng;
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Message, client::IntoClientRequest};

use crate::Run;

/// As long as a page waits for a socket to open.
const CONNECT_TIME: Duration = Duration::from_secs(8);

/// As long as a page waits before its next try.
pub(crate) fn back_off(failures: u32, rng: &mut Rng) -> Duration {
    let most = (250 << failures.min(5)).min(5000);
    Duration::from_millis((most / 2 + rng.below(most / 2)).into())
}

pub(crate) struct Player {
    pub(crate) client: Client,
    pub(crate) socket: Option<WebSocketStream<TcpStream>>,
    pub(crate) cookie: Option<String>,
    pub(crate) has_sat: bool,
}

impl Player {
    pub(crate) fn new(run: &Run, door: Door, rng: &mut Rng) -> Result<Player> {
        let [secret, seed] =
            [(); 2].map(|()| Token::new(std::array::from_fn(|_| rng.next_u64() as u8)));
        let greeting =
            Greeting { build: run.build.clone(), secret, name: Some(Name::new("Load")?), door };
        Ok(Player {
            client: Client::new(greeting, seed),
            socket: None,
            cookie: None,
            has_sat: false,
        })
    }

    pub(crate) async fn connect(&mut self, port: u16) -> Result<()> {
        timeout(CONNECT_TIME, self.open(port)).await.context("a socket never opened")?
    }

    async fn open(&mut self, port: u16) -> Result<()> {
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).await?;
        stream.set_nodelay(true)?;
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let mut request = format!("ws://127.0.0.1:{port}/api/table").into_client_request()?;
        if let Some(cookie) = &self.cookie {
            request.headers_mut().insert("Cookie", cookie.parse()?);
        }
        let (socket, _) =
            tokio_tungstenite::client_async_with_config(request, stream, Some(config)).await?;
        self.socket = Some(socket);
        self.client.opened(0);
        self.send().await
    }

    pub(crate) fn count_seated(&mut self, run: &Run) {
        run.tally.borrow_mut().seated += u32::from(!std::mem::replace(&mut self.has_sat, true));
    }

    pub(crate) async fn send(&mut self) -> Result<()> {
        for request in self.client.take_requests() {
            self.socket.as_mut().context("closed")?.send(Message::text(request.write())).await?;
        }
        Ok(())
    }

    pub(crate) async fn listen(&mut self) -> Result<()> {
        let message = self.socket.as_mut().context("closed")?.next().await;
        self.receive(message.context("closed")??)
    }

    pub(crate) fn receive(&mut self, message: Message) -> Result<()> {
        if let Message::Text(text) = message {
            match Notice::read(&text).expect("the server is of this build") {
                Notice::Refused(objection) => bail!(objection),
                notice => _ = self.client.receive(0, notice),
            }
        }
        match self.client.status() {
            Status::Dismissed(why) => bail!(why.clone()),
            _ => Ok(()),
        }
    }
}
