//! Friends' tables, over real sockets and a real database.

use std::net::SocketAddr;
use std::path::Path;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use spades_room::*;
use spades_rules::{Options, Record, Rules, Seat};
use spades_server::{Access, Server, Site, Tables};
use spades_table::{FaceDown, Pace};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::oneshot;
use tokio::task::JoinHandle;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async};

type Wire = WebSocketStream<MaybeTlsStream<TcpStream>>;

const PATIENCE: Duration = Duration::from_secs(60);

struct Running {
    address: SocketAddr,
    stop: oneshot::Sender<()>,
    task: JoinHandle<()>,
}

/// Clients here play far faster than people do.
fn lenient() -> Access {
    Access { messages_per_second: 100_000, ..Access::default() }
}

async fn serve(data: Option<&Path>, access: Access) -> Running {
    let server = Server::bind("127.0.0.1", 0).await.unwrap();
    // Long enough for a fixture never to expire.
    let limits = Limits { keep_idle_ms: u64::MAX, keep_finished_ms: u64::MAX, ..Limits::default() };
    let tables = data.map(|data| Tables::open(data, None, limits).unwrap());
    let (address, (stop, stopped)) = (server.address(), oneshot::channel());
    let site = Site::Embedded(&[("index.html", b"solo")]);
    let task = tokio::spawn(server.run(site, access, tables, async { _ = stopped.await }));
    Running { address, stop, task }
}

impl Running {
    async fn wire(&self, header: Option<(&'static str, &str)>) -> Result<Wire, Error> {
        let mut request = format!("ws://{}/api/table", self.address).into_client_request()?;
        request.headers_mut().extend(header.map(|(name, value)| {
            (name.parse::<axum::http::HeaderName>().unwrap(), value.parse().unwrap())
        }));
        Ok(connect_async(request).await?.0)
    }

    async fn enter(&self, secret: u8, door: Door) -> Page {
        let secret = Token::new([secret; 16]);
        let greeting = Greeting { build: String::new(), secret, name: Name::new("Ann").ok(), door };
        let mut client = Client::new(greeting, secret.derive("seed"));
        client.opened(0);
        let mut page = Page { client, wire: self.wire(None).await.unwrap(), finished: None };
        page.until(|client| client.lobby().and_then(Lobby::me).is_some_and(|me| me.has_nonce))
            .await;
        page
    }

    /// One person and three bots, dealt in.
    async fn solo_table(&self) -> Page {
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

    async fn get(&self, path: &str, host: &str) -> String {
        let mut stream = TcpStream::connect(self.address).await.unwrap();
        stream
            .write_all(format!("GET {path} HTTP/1.0\r\nHost: {host}\r\n\r\n").as_bytes())
            .await
            .unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).await.unwrap();
        format!("{} {}", &reply[9..12], reply.split_once("\r\n\r\n").unwrap().1)
    }

    async fn stop(self) {
        self.stop.send(()).unwrap();
        self.task.await.unwrap();
    }
}

struct Page {
    client: Client,
    wire: Wire,
    finished: Option<String>,
}

impl Page {
    async fn until(&mut self, done: impl Fn(&Client) -> bool) {
        while !done(&self.client) {
            for request in self.client.take_requests() {
                self.wire.send(Message::text(request.write())).await.unwrap();
            }
            let notice = notice(&mut self.wire).await.expect("the socket is open");
            if let Some(News::Finished { record, .. }) = self.client.receive(0, notice) {
                self.finished = Some(record);
            }
        }
    }

    /// Takes up to `count` turns, and stops at the next one or at the end.
    async fn play(&mut self, count: usize) {
        for turn in 0..=count {
            let shown = self.client.shown();
            let is_ready =
                |play: &Play| !play.awaited.is_empty() || play.snapshot.view.outcome.is_some();
            self.until(|client| {
                (turn == 0 || client.shown() > shown) && client.play().is_some_and(is_ready)
            })
            .await;
            let view = &self.client.play().unwrap().snapshot.view;
            match view.legal.get(2).or(view.legal.first()) {
                _ if turn == count || view.outcome.is_some() => return,
                Some(&action) => self.client.act(0, action),
                None => self.client.next_hand(0, FaceDown::Never),
            }
        }
    }

    async fn finish(&mut self) {
        self.play(usize::MAX).await;
        let record = Record::read(self.finished.as_ref().unwrap().as_bytes()).unwrap();
        assert!(record.replay().unwrap().outcome().is_some() && self.client.had_a_say(&record));
    }
}

async fn notice(wire: &mut Wire) -> Option<Notice> {
    loop {
        if let Message::Text(text) = timeout(PATIENCE, wire.next()).await.unwrap()?.ok()? {
            return Notice::read(&text);
        }
    }
}

async fn dismissal(wire: &mut Wire) -> Option<Dismissal> {
    loop {
        if let Notice::Dismissed(why) = notice(wire).await? {
            return Some(why);
        }
    }
}

#[tokio::test]
async fn a_match_with_bots_goes_on_after_a_restart() {
    let data = tempfile::tempdir().unwrap();
    let server = serve(Some(data.path()), lenient()).await;
    let mut page = server.solo_table().await;
    page.play(20).await;
    server.stop().await;
    assert_eq!(dismissal(&mut page.wire).await, Some(Dismissal::Stopping));

    let server = serve(Some(data.path()), lenient()).await;
    let mut again = server.enter(1, Door::Join(page.client.link().unwrap())).await;
    assert_eq!(again.client.play(), page.client.play());
    again.finish().await;
}

/// Each is a dump of one table, with Ann's turn to come in its second hand. Add one for each migration.
#[tokio::test]
async fn every_earlier_database_still_plays() {
    const FIXTURES: &[(&str, &str)] =
        &[(include_str!("fixtures/tables-1.sql"), "4e9df530e4b5ee3c63a551148e16b972")];
    for &(dump, link) in FIXTURES {
        let data = tempfile::tempdir().unwrap();
        rusqlite::Connection::open(data.path().join("tables.sqlite"))
            .unwrap()
            .execute_batch(dump)
            .unwrap();
        let server = serve(Some(data.path()), lenient()).await;
        let mut page = server.enter(1, Door::Join(Token::parse(link).unwrap())).await;
        let view = &page.client.play().unwrap().snapshot.view;
        assert_eq!((view.turn, view.standing.hands), (Some(Seat::new(0)), 1));
        page.finish().await;
    }
}

#[tokio::test]
async fn a_bad_message_is_refused_and_harms_no_table() {
    let data = tempfile::tempdir().unwrap();
    let server = serve(Some(data.path()), lenient()).await;
    let mut page = server.solo_table().await;
    for (message, expected) in [
        (Message::text("x".repeat(5000)), "A message was larger than the limit of 4096 bytes."),
        (Message::binary(vec![1]), "The server could not read a message: it must be text."),
        (
            Message::text(r#""Leave""#),
            "The server could not read a message: the first must be a greeting.",
        ),
        (
            Message::text("{"),
            "The server could not read a message: EOF while parsing an object at line 1 column 1.",
        ),
    ] {
        let mut wire = server.wire(None).await.unwrap();
        wire.send(message).await.unwrap();
        assert_eq!(dismissal(&mut wire).await.unwrap().to_string(), expected);
    }
    page.finish().await;
}

#[tokio::test]
async fn a_socket_that_stops_reading_is_dropped_and_its_table_plays_on() {
    let data = tempfile::tempdir().unwrap();
    let server =
        serve(Some(data.path()), Access { idle: Duration::from_secs(3), ..lenient() }).await;
    let mut page = server.solo_table().await;
    let mut deaf = server.enter(1, Door::Join(page.client.link().unwrap())).await;
    // Each asks for everything again, until the buffers are full and the server hangs up.
    let flood = tokio::spawn(async move {
        while deaf.wire.send(Message::text(Request::Ping { shown: 0 }.write())).await.is_ok() {
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
    });
    page.finish().await;
    timeout(2 * PATIENCE, flood).await.unwrap().unwrap();
}

#[tokio::test]
async fn a_socket_that_says_too_much_or_nothing_is_told_why_it_is_closed() {
    let data = tempfile::tempdir().unwrap();
    let access = Access { messages_per_second: 5, ..Access::default() };
    let server = serve(Some(data.path()), access).await;
    let mut page = server.enter(1, Door::Create(Settings::default())).await;
    for _ in 0..100 {
        page.wire.feed(Message::text(Request::Lock(true).write())).await.unwrap();
    }
    page.wire.flush().await.unwrap();
    assert_eq!(dismissal(&mut page.wire).await, Some(Dismissal::TooFast(5)));
    server.stop().await;

    let server =
        serve(Some(data.path()), Access { idle: Duration::from_secs(1), ..lenient() }).await;
    assert_eq!(dismissal(&mut server.wire(None).await.unwrap()).await, Some(Dismissal::Idle(1)));
}

#[tokio::test]
async fn a_forwarded_address_is_not_believed_from_just_anyone() {
    let data = tempfile::tempdir().unwrap();
    let server = serve(Some(data.path()), Access { sockets_per_address: 1, ..lenient() }).await;
    let _first = server.solo_table().await;
    let mut second = server.wire(Some(("x-forwarded-for", "192.0.2.7"))).await.unwrap();
    assert_eq!(dismissal(&mut second).await, Some(Dismissal::TooManySockets));
}

#[tokio::test]
async fn other_sites_and_unknown_names_are_refused() {
    let data = tempfile::tempdir().unwrap();
    let server = serve(Some(data.path()), lenient()).await;
    let refused = server.wire(Some(("origin", "https://other.example"))).await;
    assert!(matches!(refused, Err(Error::Http(reply)) if reply.status() == 403));
    assert!(server.wire(Some(("origin", &format!("http://{}", server.address)))).await.is_ok());
    assert!(
        server
            .get("/api/venue", "other.example")
            .await
            .starts_with("403 This server does not go by")
    );
    assert!(
        server
            .get("/health", "other.example")
            .await
            .starts_with(r#"200 {"status":"ok","tables":0"#)
    );
}

#[tokio::test]
async fn the_page_is_told_where_friends_can_reach_the_server_and_whether_it_has_tables() {
    let server = serve(None, lenient()).await;
    assert_eq!(server.get("/", "localhost").await, "200 solo");
    assert_eq!(
        server.get("/api/venue", "localhost:1").await,
        r#"200 {"open":false,"reach":"Loopback"}"#
    );
    assert_eq!(
        server.get("/api/venue", "den.local").await,
        r#"200 {"open":false,"reach":"AsAsked"}"#
    );
    assert!(matches!(server.wire(None).await, Err(Error::Http(reply)) if reply.status() == 503));

    let server =
        serve(None, Access { public_url: "https://cards.example".parse().ok(), ..lenient() }).await;
    let venue = server.get("/api/venue", "cards.example").await;
    assert_eq!(venue, r#"200 {"open":false,"reach":{"At":"https://cards.example/"}}"#);
}

#[tokio::test]
async fn connections_that_ask_for_nothing_are_limited_too() {
    let server = serve(None, Access { sockets_per_address: 40, ..Access::default() }).await;
    let mut idle = Vec::new();
    for _ in 0..40 {
        idle.push(TcpStream::connect(server.address).await.unwrap());
    }
    let refusal = server.get("/", "localhost").await;
    assert!(refusal.starts_with("503 The server has too many connections"), "{refusal}");
    idle[0].write_all(b"GET / HTTP/1.0\r\nHost: localhost\r\n\r\n").await.unwrap();
    idle[0].read_to_end(&mut Vec::new()).await.unwrap();
    assert_eq!(server.get("/", "localhost").await, "200 solo");
}

#[cfg(unix)]
#[tokio::test]
async fn only_its_owner_can_read_the_database() {
    use std::os::unix::fs::PermissionsExt;
    let data = tempfile::tempdir().unwrap();
    let server = serve(Some(data.path()), lenient()).await;
    server.solo_table().await;
    for file in ["tables.sqlite", "tables.sqlite-wal"] {
        let mode = data.path().join(file).metadata().unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o600, "{file}");
    }
}
