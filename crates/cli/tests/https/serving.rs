//! Getting, using, keeping and renewing a certificate.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use spades_room::{Dismissal, Door, Greeting, Name, Notice, Request, Settings, Token};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket, client::IntoClientRequest};

use crate::authority::{Options, Pebble};
use crate::process::Process;
use crate::server::{NAME, Setup, Tls, fetch, tcp, tls};

const GOT: &str = "got a certificate for spades.test";

struct Site {
    spades: Process,
    pebble: Pebble,
    setup: Setup,
}

impl Site {
    fn start(options: Options, args: &[&str]) -> Site {
        let setup = Setup::new();
        let pebble = Pebble::start(&setup, setup.port, options);
        let spades = setup.serve(args);
        spades.line(GOT);
        Site { spades, pebble, setup }
    }

    fn restart(self) -> Site {
        drop(self.spades);
        Site { spades: self.setup.serve(&[]), pebble: self.pebble, setup: self.setup }
    }

    fn connect(&self) -> Tls {
        tls(self.setup.port, NAME, &self.pebble.root)
    }

    fn get(&self, path: &str) -> String {
        fetch(self.connect(), NAME, path)
    }

    fn certificate(&self) -> Vec<u8> {
        self.connect().conn.peer_certificates().unwrap()[0].to_vec()
    }

    fn socket(&self) -> WebSocket<Tls> {
        let mut request = format!("wss://{NAME}/api/table").into_client_request().unwrap();
        request.headers_mut().insert("origin", format!("https://{NAME}").parse().unwrap());
        tungstenite::client(request, self.connect()).unwrap().0
    }

    fn make_table(&self) -> WebSocket<Tls> {
        let greeting = Greeting {
            build: self.get("/version.txt").split_once("\r\n\r\n").unwrap().1.into(),
            secret: Token::new([1; 16]),
            name: Name::new("Ann").ok(),
            door: Door::Create(Settings::default()),
        };
        let mut socket = self.socket();
        socket.send(Message::text(Request::Hello(greeting.into()).write())).unwrap();
        assert!(matches!(hear(&mut socket), Notice::Welcome { .. }));
        socket
    }
}

fn hear(socket: &mut WebSocket<Tls>) -> Notice {
    Notice::read(socket.read().unwrap().to_text().unwrap()).unwrap()
}

#[test]
#[ignore = "needs pebble; scripts/test runs it"]
fn a_domain_gets_a_certificate_and_serves_its_pages_and_tables() {
    let site = Site::start(Options::default(), &["--acme-email", "ann@example.org"]);
    assert_eq!(site.spades.line("Spades is at"), "Spades is at https://spades.test/\n");
    site.spades.line("you agree to that authority's terms");
    let page = site.get("/");
    assert!(page.starts_with("HTTP/1.0 200") && page.contains("spades-build"), "{page}");
    assert!(site.get("/api/venue").contains(r#""https://spades.test/""#));
    assert!(matches!(hear(&mut site.make_table()), Notice::Update(_)));
}

#[test]
#[ignore = "needs pebble; scripts/test runs it"]
fn plain_http_is_redirected_to_the_public_address_whatever_it_names() {
    for (args, site_url) in [
        (&[][..], "https://spades.test"),
        (&["--public-url", "https://spades.test:8443"], "https://spades.test:8443"),
    ] {
        let site = Site::start(Options::default(), args);
        for (host, path) in [(NAME, "/friends.html?pace=fast"), ("other.test", "//other.test/")] {
            let reply = fetch(tcp(site.setup.http_port), host, path);
            assert!(reply.starts_with("HTTP/1.0 308"), "{reply}");
            assert!(reply.contains(&format!("location: {site_url}{path}\r\n")), "{reply}");
        }
    }
}

#[test]
#[ignore = "needs pebble; scripts/test runs it"]
fn the_limits_on_sockets_and_connections_hold_over_tls() {
    let site = Site::start(Options::default(), &["--max-sockets-per-address", "1"]);
    let _table = site.make_table();
    assert!(matches!(hear(&mut site.socket()), Notice::Dismissed(Dismissal::TooManySockets)));
    // An address may have 32, which count before their handshake.
    let _silent = Vec::from_iter((0..35).map(|_| tcp(site.setup.port)));
    let reply = site.get("/");
    assert!(reply.starts_with("HTTP/1.1 503"), "{reply}");
    assert!(reply.contains(&Dismissal::TooManySockets.to_string()), "{reply}");
}

#[test]
#[ignore = "needs pebble; scripts/test runs it"]
fn the_keys_are_private_and_a_restart_uses_them_again() {
    let site = Site::start(Options::default(), &[]);
    let mode = |name| fs::metadata(site.setup.kept(name)).unwrap().permissions().mode() & 0o777;
    assert_eq!(["", "account.key", "spades.test.pem"].map(mode), [0o700, 0o600, 0o600]);
    let first = site.certificate();
    let site = site.restart();
    site.spades.line("using the kept certificate");
    assert_eq!((site.certificate(), site.pebble.orders()), (first, 1));
}

#[test]
#[ignore = "needs pebble; scripts/test runs it"]
fn a_damaged_certificate_is_replaced_by_the_same_account() {
    let site = Site::start(Options::default(), &[]);
    let account = fs::read(site.setup.kept("account.key")).unwrap();
    let first = site.certificate();
    fs::write(site.setup.kept("spades.test.pem"), b"\xff damaged").unwrap();
    let site = site.restart();
    site.spades.line(GOT);
    assert_ne!(site.certificate(), first);
    assert_eq!(fs::read(site.setup.kept("account.key")).unwrap(), account);
    assert_eq!(site.pebble.process.count("accounts in memory"), 1);
}

#[test]
#[ignore = "needs pebble; scripts/test runs it"]
fn a_certificate_is_renewed_while_a_table_stays_open() {
    let site = Site::start(Options { certificate_seconds: 12, ..Options::default() }, &[]);
    let kept = || fs::read(site.setup.kept("spades.test.pem")).unwrap();
    let (first, first_kept, mut table) = (site.certificate(), kept(), site.make_table());
    site.spades.wait_until(|| site.spades.count(GOT) == 2);
    assert_ne!(site.certificate(), first);
    assert_ne!(kept(), first_kept);
    assert_eq!(site.pebble.orders(), 2);
    table.send(Message::Ping("open".into())).unwrap();
    while table.read().unwrap() != Message::Pong("open".into()) {}
}
