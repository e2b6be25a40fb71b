//! Starts Spades with a domain, and visits it.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use rcgen::{CertifiedKey, KeyPair};
use rustls::crypto::{CryptoProvider, ring};
use rustls::pki_types::{CertificateDer, pem::PemObject};
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
use tempfile::TempDir;

use crate::process::{Process, free_port};

pub(crate) const NAME: &str = "spades.test";

pub(crate) type Tls = StreamOwned<ClientConnection, TcpStream>;

/// The folder, the ports and the authority's own certificate, for one test.
pub(crate) struct Setup {
    folder: TempDir,
    pub(crate) port: u16,
    pub(crate) http_port: u16,
    pub(crate) authority_port: u16,
    pub(crate) authority: CertifiedKey<KeyPair>,
}

impl Setup {
    pub(crate) fn new() -> Setup {
        let [port, http_port, authority_port] = [(); 3].map(|()| free_port());
        let authority = rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap();
        let setup =
            Setup { folder: TempDir::new().unwrap(), port, http_port, authority_port, authority };
        fs::write(setup.path("authority.pem"), setup.authority.cert.pem()).unwrap();
        fs::write(setup.path("authority.key"), setup.authority.signing_key.serialize_pem())
            .unwrap();
        setup
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// A file that Spades keeps for this authority.
    pub(crate) fn kept(&self, name: &str) -> PathBuf {
        self.path(&format!("data/https/127-0-0-1-{}-dir/{name}", self.authority_port))
    }

    /// It knows of no authority but this test's, and trusts no other.
    pub(crate) fn serve(&self, args: &[&str]) -> Process {
        let directory = format!("https://127.0.0.1:{}/dir", self.authority_port);
        let mut spades = Command::new(env!("CARGO_BIN_EXE_spades"));
        spades.args(["serve", "--domain", "https://Spades.Test./", "--acme-directory", &directory]);
        spades.args(["--host", "127.0.0.1", "--port", &self.port.to_string()]);
        spades.args(["--http-port", &self.http_port.to_string()]);
        spades.arg("--data").arg(self.path("data")).args(args);
        spades.env("SSL_CERT_FILE", self.path("authority.pem")).env_remove("SSL_CERT_DIR");
        Process::start(&mut spades)
    }
}

#[expect(deprecated, reason = "it is the provider that the server has")]
pub(crate) fn provider() -> Arc<CryptoProvider> {
    ring::default_provider().into()
}

pub(crate) fn tcp(port: u16) -> TcpStream {
    let stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    stream
}

/// Panics unless the certificate is for `name`, is in date, and leads to `root`.
pub(crate) fn tls(port: u16, name: &'static str, root: &str) -> Tls {
    let mut roots = RootCertStore::empty();
    roots.add(CertificateDer::from_pem_slice(root.as_bytes()).unwrap()).unwrap();
    let config =
        ClientConfig::builder_with_provider(provider()).with_safe_default_protocol_versions();
    let mut config = config.unwrap().with_root_certificates(roots).with_no_client_auth();
    config.alpn_protocols = vec![b"http/1.1".into()];
    let connection = ClientConnection::new(config.into(), name.try_into().unwrap()).unwrap();
    let mut stream = StreamOwned::new(connection, tcp(port));
    stream.conn.complete_io(&mut stream.sock).unwrap();
    stream
}

/// The whole reply, with its head.
pub(crate) fn fetch(mut stream: impl Read + Write, host: &str, path: &str) -> String {
    let request = format!("GET {path} HTTP/1.0\r\nHost: {host}\r\n\r\n");
    stream.write_all(request.as_bytes()).unwrap();
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    reply
}
