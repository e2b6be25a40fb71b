//! The site's files, over a real socket.

use std::fs;

use spades_server::{Access, ListenError, Server, Site};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

const SITE: Site = Site::Embedded(&[
    ("index.html", b"plain"),
    ("index.html.br", b"brotli"),
    ("index.html.gz", b"gzipped"),
    ("pad.html", br#"<meta http-equiv="Content-Security-Policy" content="script-src 'sha256-x'">"#),
    ("study.html", br#"<link rel="preload" as="fetch" href="web.0123456789ab.wasm">"#),
    ("sw.js", b""),
    ("version.txt", b"b1"),
    ("web.0123456789ab.wasm", b"wasm"),
]);

struct Reply(String);

impl Reply {
    fn status(&self) -> &str {
        &self.0[9..12]
    }

    fn header(&self, name: &str) -> Option<&str> {
        self.0.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    fn body(&self) -> &str {
        self.0.split_once("\r\n\r\n").unwrap().1
    }
}

async fn ask(site: Site, request: &str, header: &str) -> Reply {
    let server = Server::bind("127.0.0.1", 0).await.unwrap();
    let mut stream = TcpStream::connect(server.address()).await.unwrap();
    tokio::spawn(server.run(site, Access::default(), None, std::future::pending()));
    let request =
        format!("{request} HTTP/1.1\r\nHost: test\r\nConnection: close\r\n{header}\r\n\r\n");
    stream.write_all(request.as_bytes()).await.unwrap();
    let mut reply = String::new();
    stream.read_to_string(&mut reply).await.unwrap();
    Reply(reply)
}

#[tokio::test]
async fn the_smallest_accepted_encoding_is_sent() {
    for (accepted, encoding, body) in [
        ("gzip, deflate, br, zstd", Some("br"), "brotli"),
        ("GZIP;q=0.5", Some("gzip"), "gzipped"),
        ("br; q=0.0, gzip", Some("gzip"), "gzipped"),
        ("identity", None, "plain"),
    ] {
        let reply = ask(SITE, "GET /?pace=instant", &format!("Accept-Encoding: {accepted}")).await;
        assert_eq!(
            (reply.header("content-encoding"), reply.body()),
            (encoding, body),
            "{accepted}"
        );
        assert_eq!(reply.header("content-type"), Some("text/html; charset=utf-8"));
        assert_eq!(reply.header("vary"), Some("Accept-Encoding"));
    }
}

#[tokio::test]
async fn only_hashed_files_are_cached_for_good() {
    let wasm = ask(SITE, "GET /web.0123456789ab.wasm", "Accept-Encoding: br").await;
    assert_eq!(wasm.header("cache-control"), Some("public, max-age=31536000, immutable"));
    assert_eq!((wasm.header("content-type"), wasm.body()), (Some("application/wasm"), "wasm"));
    for request in ["GET /", "GET /sw.js"] {
        assert_eq!(ask(SITE, request, "").await.header("cache-control"), Some("no-cache"));
    }
}

#[tokio::test]
async fn a_page_is_sent_again_only_for_a_new_build() {
    assert_eq!(ask(SITE, "GET /", "").await.header("etag"), Some("W/\"b1\""));
    let same = ask(SITE, "GET /", "If-None-Match: \"x\", W/\"b1\"").await;
    assert_eq!((same.status(), same.body()), ("304", ""));
    let older = ask(SITE, "GET /", "If-None-Match: W/\"b0\"").await;
    assert_eq!((older.status(), older.body()), ("200", "plain"));
}

#[tokio::test]
async fn every_reply_has_the_security_headers() {
    for (request, status) in [("HEAD /", "200"), ("GET /no/such.html", "404"), ("POST /", "405")] {
        let reply = ask(SITE, request, "").await;
        assert_eq!(reply.status(), status);
        assert!(reply.header("content-security-policy").unwrap().starts_with("default-src 'none'"));
        assert_eq!(reply.header("x-content-type-options"), Some("nosniff"));
    }
}

#[tokio::test]
async fn a_page_is_sent_with_its_own_policy_and_cannot_be_framed() {
    for (header, status) in [("", "200"), ("If-None-Match: W/\"b1\"", "304")] {
        let reply = ask(SITE, "GET /pad.html", header).await;
        assert_eq!(
            (reply.status(), reply.header("content-security-policy")),
            (status, Some("script-src 'sha256-x'; frame-ancestors 'none'"))
        );
    }
}

#[tokio::test]
async fn a_page_is_sent_with_its_preloads() {
    let link = r#"<web.0123456789ab.wasm>; rel="preload"; as="fetch""#;
    assert_eq!(ask(SITE, "GET /study.html", "").await.header("link"), Some(link));
    assert_eq!(ask(SITE, "GET /pad.html", "").await.header("link"), None);
}

#[tokio::test]
async fn a_missing_page_leads_back_to_the_table() {
    assert!(ask(SITE, "GET /nowhere", "").await.body().contains("<a href=\"/\">"));
}

#[tokio::test]
async fn a_folder_serves_nothing_outside_itself() {
    let outer = tempfile::tempdir().unwrap();
    let dir = outer.path().join("site");
    fs::create_dir(&dir).unwrap();
    fs::write(dir.join("index.html"), "inside").unwrap();
    let outside = outer.path().join("notes.txt");
    fs::write(&outside, "outside").unwrap();
    assert_eq!(ask(Site::Folder(dir.clone()), "GET /", "").await.body(), "inside");
    for request in ["GET /../notes.txt".to_owned(), format!("GET /{}", outside.display())] {
        assert_eq!(ask(Site::Folder(dir.clone()), &request, "").await.status(), "404");
    }
}

#[tokio::test]
async fn a_busy_port_is_named() {
    let first = Server::bind("127.0.0.1", 0).await.unwrap();
    let port = first.address().port();
    let error = Server::bind("127.0.0.1", port).await.unwrap_err();
    assert!(matches!(error, ListenError::Busy(busy) if busy == port));
    assert!(error.to_string().starts_with(&format!("port {port} is in use")));
}
