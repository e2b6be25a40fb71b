//! A server on loopback, and browsers and pages to visit it.

use std::net::SocketAddr;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use futures_util::future::join_all;
use futures_util::{SinkExt, StreamExt};
use serde::de::DeserializeOwned;
use spades_room::account::{Ask, Me};
use spades_room::*;
use spades_rules::{Options, Record, Rules};
use spades_server::operator::Location;
use spades_server::{Access, Audience, DataError, Server, Site, Tables};
use spades_table::{FaceDown, Pace};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::oneshot;
use tokio::task::JoinHandle;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async};

pub(crate) use crate::data::{Data, on_both_databases};

pub(crate) type Wire = WebSocketStream<MaybeTlsStream<TcpStream>>;

pub(crate) const PATIENCE: Duration = Duration::from_secs(60);
pub(crate) const JSON: &str = "Content-Type: application/json\r\n";

pub(crate) const RATED: Door = Door::Quick(Search {
    mode: Mode { game: QuickGame::Standard, rated: true },
    party: None,
    new_table: false,
    face_down: FaceDown::Never,
});

/// One server on SQLite, or three on PostgreSQL, which browsers visit by turns.
pub(crate) struct Running {
    /// The first one's.
    pub(crate) address: SocketAddr,
    pub(crate) servers: Vec<Process>,
    browsers: AtomicUsize,
}

pub(crate) struct Process {
    pub(crate) address: SocketAddr,
    stop: oneshot::Sender<()>,
    task: JoinHandle<()>,
}

impl Data {
    pub(crate) fn location(&self) -> Location {
        let url = self.postgres.as_ref().map(|url| Location::Postgres(url.parse().unwrap()));
        url.unwrap_or(Location::Folder(self.path().into()))
    }

    /// Whether or not it can be used yet.
    pub(crate) async fn tables(
        &self,
        build: Option<&str>,
        audience: Audience,
    ) -> (Tables, Option<DataError>) {
        // Long enough for a fixture never to expire.
        let limits =
            Limits { keep_idle_ms: u64::MAX, keep_finished_ms: u64::MAX, ..Limits::default() };
        let (build, anywhere) = (build.map(String::from), "127.0.0.1:0".parse().unwrap());
        match self.location() {
            Location::Folder(folder) => Tables::start(&folder, build, limits, audience).unwrap(),
            Location::Postgres(url) => {
                Tables::share(url, anywhere, build, limits, audience).await.unwrap()
            }
        }
    }
}

/// Clients here play far faster than people do.
pub(crate) fn lenient() -> Access {
    Access { messages_per_second: 100_000, ..Access::default() }
}

pub(crate) async fn serve(data: Option<&Data>, access: Access) -> Running {
    match data {
        Some(data) => serve_for(Audience::Friends, data, access).await,
        None => Running::of(vec![Process::run(None, access).await]),
    }
}

pub(crate) async fn serve_anyone(data: &Data) -> Running {
    serve_for(Audience::Anyone, data, lenient()).await
}

async fn serve_for(audience: Audience, data: &Data, access: Access) -> Running {
    let mut servers = Vec::new();
    for _ in 0..if data.postgres.is_some() { 3 } else { 1 } {
        servers.push(Process::run(Some(data.tables(None, audience).await.0), access.clone()).await);
    }
    Running::of(servers)
}

impl Process {
    pub(crate) async fn run(tables: Option<Tables>, access: Access) -> Process {
        let server = Server::bind("127.0.0.1", 0).await.unwrap();
        let (address, (stop, stopped)) = (server.address(), oneshot::channel());
        let site = Site::Embedded(&[("index.html", b"solo")]);
        let task = tokio::spawn(server.run(site, access, tables, async { _ = stopped.await }));
        Process { address, stop, task }
    }

    pub(crate) async fn stop(self) {
        self.stop.send(()).unwrap();
        self.task.await.unwrap();
    }
}

pub(crate) async fn four_at_a_table(server: &Running) -> (Vec<Browser>, Vec<Page>) {
    let browsers = join_all(["Ann", "Bob", "Cy", "Di"].map(|name| server.player(name))).await;
    let mut pages = join_all(browsers.iter().map(|browser| browser.enter(RATED))).await;
    join_all(pages.iter_mut().map(|page| page.until(|client| client.play().is_some()))).await;
    (browsers, pages)
}

pub(crate) async fn eventually(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    let wait = async {
        while !holds().await {
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
    };
    timeout(PATIENCE, wait).await.expect(what);
}

pub(crate) struct Reply {
    pub(crate) status: u16,
    /// Its `Set-Cookie`, or nothing.
    pub(crate) cookie: String,
    pub(crate) body: String,
}

pub(crate) async fn request(address: SocketAddr, line: &str, headers: &str, body: &str) -> Reply {
    let mut stream = TcpStream::connect(address).await.unwrap();
    let request =
        format!("{line} HTTP/1.0\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len());
    stream.write_all(request.as_bytes()).await.unwrap();
    let mut reply = String::new();
    stream.read_to_string(&mut reply).await.unwrap();
    let (head, body) = reply.split_once("\r\n\r\n").unwrap();
    let cookie =
        head.lines().find_map(|line| line.strip_prefix("set-cookie: ")).unwrap_or_default();
    Reply { status: head[9..12].parse().unwrap(), cookie: cookie.into(), body: body.into() }
}

pub(crate) async fn wire(
    address: SocketAddr,
    header: Option<(&'static str, &str)>,
) -> Result<Wire, Error> {
    let mut request = format!("ws://{address}/api/table").into_client_request()?;
    request.headers_mut().extend(header.map(|(name, value)| {
        (name.parse::<axum::http::HeaderName>().unwrap(), value.parse().unwrap())
    }));
    Ok(connect_async(request).await?.0)
}

pub(crate) struct Browser {
    pub(crate) address: SocketAddr,
    /// As it was last set.
    pub(crate) cookie: String,
    pub(crate) secret: u8,
}

impl Browser {
    pub(crate) fn cookies(&self) -> String {
        format!("other=1; {}", self.cookie.split(';').next().unwrap())
    }

    /// A refusal is its status and its words.
    pub(crate) async fn ask<T: DeserializeOwned>(&mut self, ask: Ask) -> Result<T, String> {
        self.post("player", &ask).await
    }

    pub(crate) async fn post<T: DeserializeOwned>(
        &mut self,
        to: &str,
        ask: &impl serde::Serialize,
    ) -> Result<T, String> {
        let headers = format!("Host: localhost\r\n{JSON}Cookie: {}\r\n", self.cookies());
        let Reply { status, cookie, body } = request(
            self.address,
            &format!("POST /api/{to}"),
            &headers,
            &serde_json::to_string(&ask).unwrap(),
        )
        .await;
        if !cookie.is_empty() {
            self.cookie = cookie;
        }
        serde_json::from_str(&body).or(Err(format!("{status} {body}")))
    }

    /// Nothing has been heard yet.
    pub(crate) async fn enter(&self, door: Door) -> Page {
        let secret = Token::new([self.secret; 16]);
        let greeting = Greeting { build: String::new(), secret, name: Name::new("Ann").ok(), door };
        let mut client = Client::new(greeting, secret.derive("seed"));
        client.opened(0);
        let wire = wire(self.address, Some(("cookie", &self.cookies()))).await.unwrap();
        let mut page = Page { client, wire, finished: None };
        page.send().await;
        page
    }
}

impl Running {
    pub(crate) fn of(servers: Vec<Process>) -> Running {
        Running { address: servers[0].address, servers, browsers: AtomicUsize::new(1) }
    }

    pub(crate) async fn wire(&self, header: Option<(&'static str, &str)>) -> Result<Wire, Error> {
        wire(self.address, header).await
    }

    pub(crate) fn browser(&self) -> Browser {
        let turn = self.browsers.fetch_add(1, Ordering::Relaxed) % self.servers.len();
        Browser { address: self.servers[turn].address, cookie: String::new(), secret: 0 }
    }

    pub(crate) async fn player(&self, name: &str) -> Browser {
        let mut browser = self.browser();
        browser.ask::<Me>(Ask::SignUp { name: name.into(), portrait: None }).await.unwrap();
        browser
    }

    /// As a browser with no cookie.
    pub(crate) async fn enter(&self, secret: u8, door: Door) -> Page {
        let mut page = Browser { secret, ..self.browser() }.enter(door).await;
        page.until(|client| client.lobby().and_then(Lobby::me).is_some_and(|me| me.has_nonce))
            .await;
        page
    }

    /// One person and three bots, dealt in.
    pub(crate) async fn solo_table(&self) -> Page {
        let mut options = Options::default();
        options.hand_limit = Some(2);
        let settings = Settings {
            rules: Rules::new(options).unwrap(),
            pace: Pace::Instant,
            ..Settings::default()
        };
        let mut page = self.enter(1, Door::Create(settings)).await;
        let commitment = page.client.lobby().unwrap().commitment.clone();
        page.client.ask(Request::Start { commitment });
        page.until(|client| client.play().is_some()).await;
        page
    }

    pub(crate) async fn get(&self, path: &str, host: &str) -> String {
        let reply =
            request(self.address, &format!("GET {path}"), &format!("Host: {host}\r\n"), "").await;
        format!("{} {}", reply.status, reply.body)
    }

    pub(crate) async fn get_until(&self, path: &str, start: &str) {
        eventually(start, async || self.get(path, "localhost").await.starts_with(start)).await;
    }

    pub(crate) async fn post(&self, headers: &str, body: &str) -> Reply {
        request(self.address, "POST /api/player", &format!("Host: localhost\r\n{headers}"), body)
            .await
    }

    pub(crate) async fn stop(self) {
        join_all(self.servers.into_iter().map(Process::stop)).await;
    }
}

pub(crate) struct Page {
    pub(crate) client: Client,
    pub(crate) wire: Wire,
    pub(crate) finished: Option<String>,
}

impl Page {
    pub(crate) async fn send(&mut self) {
        for request in self.client.take_requests() {
            self.wire.send(Message::text(request.write())).await.unwrap();
        }
    }

    pub(crate) async fn until(&mut self, done: impl Fn(&Client) -> bool) {
        while !done(&self.client) {
            self.send().await;
            let notice = notice(&mut self.wire).await.expect("the socket is open");
            if let Some(News::Finished { record, .. }) = self.client.receive(0, notice) {
                self.finished = Some(record);
            }
        }
    }

    /// Waits for its turn or for `done`, and tells whether it is its turn.
    pub(crate) async fn wait(&mut self, done: impl Fn(&Play) -> bool) -> bool {
        let is_mine =
            |play: &Play| play.snapshot.view.seat.is_some_and(|me| play.awaited.contains(&me));
        self.until(|client| client.play().is_some_and(|play| done(play) || is_mine(play))).await;
        !done(self.client.play().unwrap())
    }

    pub(crate) async fn take_turn(&mut self) {
        let before = self.client.play().unwrap().clone();
        let view = &before.snapshot.view;
        match view.legal.get(2).or(view.legal.first()) {
            Some(&action) => self.client.act(0, action),
            None => self.client.next_hand(0, FaceDown::Never),
        }
        let is_answered = |play: &Play| {
            play.snapshot.decision != before.snapshot.decision
                || !play.awaited.contains(&view.seat.unwrap())
        };
        self.until(|client| client.play().is_some_and(is_answered)).await;
    }

    pub(crate) async fn play_to(&mut self, done: impl Fn(&Play) -> bool) {
        while self.wait(&done).await {
            self.take_turn().await;
        }
    }

    /// Takes up to `count` turns, and stops at the next one or at the end.
    pub(crate) async fn play(&mut self, count: usize) {
        for turn in 0..=count {
            if self.wait(|play| play.snapshot.view.outcome.is_some()).await && turn < count {
                self.take_turn().await;
            }
        }
    }

    pub(crate) async fn finish(&mut self) {
        self.play_to(|play| play.snapshot.view.outcome.is_some()).await;
        let record = Record::read(self.finished.as_ref().unwrap().as_bytes()).unwrap();
        assert!(record.replay().unwrap().outcome().is_some() && self.client.had_a_say(&record));
    }
}

pub(crate) async fn notice(wire: &mut Wire) -> Option<Notice> {
    loop {
        if let Message::Text(text) = timeout(PATIENCE, wire.next()).await.unwrap()?.ok()? {
            return Notice::read(&text);
        }
    }
}

pub(crate) async fn dismissal(wire: &mut Wire) -> Option<Dismissal> {
    loop {
        if let Notice::Dismissed(why) = notice(wire).await? {
            return Some(why);
        }
    }
}
