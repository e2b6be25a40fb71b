//! Pebble with a DNS server of its own, and a stand-in for what Pebble does not do.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::sync::Arc;
use std::thread;

use rustls::{ServerConfig, ServerConnection, StreamOwned};
use serde_json::json;

use crate::process::{Process, free_port};
use crate::server::{Setup, fetch, provider, tls};

pub(crate) struct Pebble {
    pub(crate) process: Process,
    _dns: Process,
    /// What its certificates lead to, as PEM.
    pub(crate) root: String,
}

pub(crate) struct Options {
    /// Of every name. Empty for none.
    pub(crate) address: &'static str,
    pub(crate) certificate_seconds: u32,
}

impl Default for Options {
    fn default() -> Options {
        Options { address: "127.0.0.1", certificate_seconds: 90 * 24 * 60 * 60 }
    }
}

fn local(port: u16) -> String {
    format!("127.0.0.1:{port}")
}

impl Pebble {
    /// It checks names at `checked_port`, as a real authority does at 443.
    pub(crate) fn start(setup: &Setup, checked_port: u16, options: Options) -> Pebble {
        let [dns_port, dns_management, management] = [(); 3].map(|()| free_port());
        let dns = Process::start(
            Command::new("pebble-challtestsrv")
                .args(["-http01=", "-https01=", "-tlsalpn01=", "-defaultIPv6="])
                .args(["-defaultIPv4", options.address, "-dns01", &local(dns_port)])
                .args(["-management", &local(dns_management)]),
        );
        let config = json!({ "pebble": {
            "listenAddress": local(setup.authority_port),
            "managementListenAddress": local(management),
            "certificate": setup.path("authority.pem"),
            "privateKey": setup.path("authority.key"),
            "httpPort": setup.http_port,
            "tlsPort": checked_port,
            "certificateValidityPeriod": options.certificate_seconds,
        }});
        fs::write(setup.path("pebble.json"), config.to_string()).unwrap();
        let process = Process::start(
            Command::new("pebble")
                .args(["-dnsserver", &local(dns_port), "-config"])
                .arg(setup.path("pebble.json"))
                .envs([("PEBBLE_VA_NOSLEEP", "1"), ("PEBBLE_WFE_NONCEREJECT", "0")]),
        );
        let ports = [dns_port, management, setup.authority_port];
        process.wait_until(|| ports.iter().all(|&port| TcpStream::connect(local(port)).is_ok()));
        let stream = tls(management, "127.0.0.1", &setup.authority.cert.pem());
        let root = fetch(stream, "127.0.0.1", "/roots/0");
        Pebble { process, _dns: dns, root }
    }

    pub(crate) fn orders(&self) -> usize {
        self.process.count("Added order")
    }
}

/// An HTTPS server that has a directory and gives nonces, and rate-limits everything else.
pub(crate) fn start_limited_authority(setup: &Setup, port: u16) {
    let listener = TcpListener::bind(local(port)).unwrap();
    let key = setup.authority.signing_key.serialize_der().try_into().unwrap();
    let config =
        ServerConfig::builder_with_provider(provider()).with_safe_default_protocol_versions();
    let config = config.unwrap().with_no_client_auth();
    let config = config.with_single_cert(vec![setup.authority.cert.der().clone()], key).unwrap();
    let config = Arc::new(config);
    let url = |path| format!("https://{}/{path}", local(port));
    let directory =
        json!({ "newNonce": url("nonce"), "newAccount": url("account"), "newOrder": url("order") });
    let problem = json!({ "type": "urn:ietf:params:acme:error:rateLimited", "detail": "too many" });
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let connection = ServerConnection::new(config.clone()).unwrap();
            let mut stream = BufReader::new(StreamOwned::new(connection, stream));
            let lines = stream.by_ref().lines().map_while(Result::ok);
            let head = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
            let (status, body) = match head.first().and_then(|line| line.split(' ').nth(1)) {
                None => continue,
                Some("/dir") => ("200 OK", directory.to_string()),
                Some("/nonce") => ("200 OK", String::new()),
                Some(_) => ("429 Too Many Requests\r\nRetry-After: 18000", problem.to_string()),
            };
            let length = body.len();
            _ = write!(
                stream.get_mut(),
                "HTTP/1.1 {status}\r\nReplay-Nonce: n\r\nConnection: close\r\n\
                 Content-Length: {length}\r\n\r\n{body}"
            );
            _ = stream.read_to_end(&mut Vec::new());
        }
    });
}
