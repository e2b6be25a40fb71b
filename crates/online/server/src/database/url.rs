//! Where a PostgreSQL database is, and reaching it.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use rustls::{ClientConfig, RootCertStore};
use tokio_postgres::config::{Host, SslMode};
use tokio_postgres::tls::MakeTlsConnect;
use tokio_postgres::{Client, Config, Socket};
use tokio_postgres_rustls::MakeRustlsConnect;

/// How long a database may be silent before its connection is given up.
const PATIENCE: Duration = Duration::from_secs(4);

pub(crate) type Wire =
    tokio_postgres::Connection<Socket, <MakeRustlsConnect as MakeTlsConnect<Socket>>::Stream>;

/// It is shown without its password.
#[derive(Clone)]
pub struct DatabaseUrl(Arc<(Config, MakeRustlsConnect)>);

impl FromStr for DatabaseUrl {
    type Err = String;

    fn from_str(text: &str) -> Result<DatabaseUrl, String> {
        let expected = "expected an address such as postgres://USER:PASSWORD@HOST/DATABASE";
        let text = text.trim();
        if !["postgres://", "postgresql://"].iter().any(|scheme| text.starts_with(scheme)) {
            return Err(format!("{expected}; for SQLite, name a folder with --data"));
        }
        // The library's `require` checks the certificate and its name.
        let text = text.replace("sslmode=verify-full", "sslmode=require");
        let mut config =
            Config::from_str(&text).map_err(|error| format!("{expected} ({})", explain(&error)))?;
        if config.get_hosts().is_empty() && config.get_hostaddrs().is_empty() {
            return Err(format!("{expected}; this has no host"));
        }
        let mut roots = RootCertStore::empty();
        if config.get_ssl_mode() == SslMode::Require {
            roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
        } else {
            // A stock server offers a certificate that nobody could check.
            config.ssl_mode(SslMode::Disable);
        }
        config.application_name("spades").connect_timeout(PATIENCE);
        config.tcp_user_timeout(PATIENCE).keepalives_idle(PATIENCE).keepalives_interval(PATIENCE);
        let tls = ClientConfig::builder_with_provider(crate::tls::provider().into());
        let tls = tls.with_safe_default_protocol_versions().map_err(|error| error.to_string())?;
        let tls = tls.with_root_certificates(roots).with_no_client_auth();
        Ok(DatabaseUrl(Arc::new((config, MakeRustlsConnect::new(tls)))))
    }
}

impl DatabaseUrl {
    /// Whether what is stored would cross a network unencrypted.
    pub(crate) fn is_in_the_clear(&self) -> bool {
        let is_local = |host: &str| {
            host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
        };
        let is_remote = |host: &Host| matches!(host, Host::Tcp(host) if !is_local(host));
        self.0.0.get_ssl_mode() == SslMode::Disable && self.0.0.get_hosts().iter().any(is_remote)
    }

    pub(crate) async fn connect(&self) -> Result<(Client, Wire), tokio_postgres::Error> {
        self.0.0.connect(self.0.1.clone()).await
    }
}

impl fmt::Display for DatabaseUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let config = &self.0.0;
        write!(
            f,
            "the database {}",
            config.get_dbname().or(config.get_user()).unwrap_or_default()
        )?;
        match config.get_hosts() {
            [Host::Tcp(host), ..] => {
                write!(f, " at {host}:{}", config.get_ports().first().unwrap_or(&5432))
            }
            _ => Ok(()),
        }
    }
}

impl fmt::Debug for DatabaseUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The library's own text names only the kind of error, and the server's detail may quote a row.
pub(super) fn explain(error: &tokio_postgres::Error) -> String {
    match (error.as_db_error(), std::error::Error::source(error)) {
        (Some(refusal), _) => refusal.message().into(),
        (None, Some(cause)) => format!("{error}: {cause}"),
        (None, None) => error.to_string(),
    }
}
