//! `spades serve`: serves the embedded site, and hosts its tables.

use std::io::{self, IsTerminal, Write};
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::builder::RangedU64ValueParser;
use spades_server::operator::DatabaseUrl;
use spades_server::{
    Access, AcmeDirectory, Audience, Contact, Domain, Https, Limits, Proxy, PublicUrl, Server,
    Site, Tables,
};
use tokio::net::TcpListener;
use tracing_appender::non_blocking::{NonBlocking, NonBlockingBuilder, WorkerGuard};

use crate::location;

const HOUR_MS: u64 = 60 * 60 * 1000;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The address to listen on; 0.0.0.0 lets in phones on your network
    /// [default: 127.0.0.1, or every address with --domain]
    #[arg(long)]
    host: Option<String>,
    /// The port; browsers keep matches and stats apart for each one [default: 7233, or 443
    /// with --domain]
    #[arg(long)]
    port: Option<u16>,
    /// Do not open the browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    location: location::Args,
    /// Let strangers find each other here: Quick play, listed tables and ratings
    #[arg(long)]
    public_play: bool,
    /// The address that players use, if a proxy or a tunnel is in front
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// An address or range whose X-Forwarded-For is believed; may be repeated
    #[arg(long, value_name = "ADDRESS", value_delimiter = ',')]
    trusted_proxy: Vec<Proxy>,
    /// Where the database's other servers reach this one, as IP or IP:PORT; keep it private
    /// [default: --host, on any free port]
    #[arg(long, value_name = "ADDRESS", value_parser = peer_address, requires = "database")]
    peer_address: Option<SocketAddr>,
    /// Serve Prometheus figures at /metrics on this address, such as 127.0.0.1:9233
    #[arg(long, value_name = "ADDRESS")]
    metrics: Option<String>,

    /// Serve HTTPS at this name, with a certificate that is got and renewed for you. Using this
    /// agrees to the certificate authority's terms
    #[arg(long, help_heading = "HTTPS", value_name = "NAME")]
    domain: Option<Domain>,
    /// The port that redirects plain HTTP
    #[arg(long, help_heading = "HTTPS", value_name = "PORT", requires = "domain")]
    #[arg(default_value_t = 80)]
    http_port: u16,
    /// The certificate authority
    #[arg(long, help_heading = "HTTPS", value_name = "URL", requires = "domain", default_value_t)]
    acme_directory: AcmeDirectory,
    /// An address that the authority may write to
    #[arg(long, help_heading = "HTTPS", value_name = "ADDRESS", requires = "domain")]
    acme_email: Option<Contact>,

    /// Tables in all
    #[arg(long, help_heading = "Limits", value_name = "N", default_value_t = Limits::default().tables)]
    max_tables: usize,
    /// Tables made from one address
    #[arg(long, help_heading = "Limits", value_name = "N")]
    #[arg(default_value_t = Limits::default().tables_per_address)]
    max_tables_per_address: usize,
    /// Spectators at one table
    #[arg(long, help_heading = "Limits", value_name = "N")]
    #[arg(default_value_t = Limits::default().spectators)]
    max_spectators: usize,
    /// Open sockets in all
    #[arg(long, help_heading = "Limits", value_name = "N", default_value_t = Access::default().sockets)]
    max_sockets: usize,
    /// Open sockets from one address
    #[arg(long, help_heading = "Limits", value_name = "N")]
    #[arg(default_value_t = Access::default().sockets_per_address)]
    max_sockets_per_address: usize,
    /// The size of one message from a page
    #[arg(long, help_heading = "Limits", value_name = "N", value_parser = at_least::<usize>(1024))]
    #[arg(default_value_t = Access::default().message_bytes)]
    max_message_bytes: usize,
    /// Messages a second from one socket
    #[arg(long, help_heading = "Limits", value_name = "N", value_parser = at_least::<u32>(1))]
    #[arg(default_value_t = Access::default().messages_per_second)]
    max_message_rate: u32,
    /// Close a socket that has been silent this long
    #[arg(long, help_heading = "Limits", value_name = "N", value_parser = at_least::<u64>(1))]
    #[arg(default_value_t = Access::default().idle.as_secs())]
    idle_seconds: u64,
    /// Delete a table at which nothing has happened for this long
    #[arg(long, help_heading = "Limits", value_name = "N", value_parser = at_least::<u64>(1))]
    #[arg(default_value_t = Limits::default().keep_idle_ms / HOUR_MS)]
    keep_idle_hours: u64,
    /// Delete a table this long after its match ends
    #[arg(long, help_heading = "Limits", value_name = "N", value_parser = at_least::<u64>(1))]
    #[arg(default_value_t = Limits::default().keep_finished_ms / HOUR_MS)]
    keep_finished_hours: u64,
}

fn at_least<T>(least: u64) -> RangedU64ValueParser<T>
where
    T: TryFrom<u64> + Clone + Send + Sync,
{
    RangedU64ValueParser::new().range(least..=u32::MAX.into())
}

fn peer_address(typed: &str) -> Result<SocketAddr, &'static str> {
    let address =
        typed.trim().parse().map(|ip: IpAddr| (ip, 0).into()).or_else(|_| typed.trim().parse());
    address.or(Err(
        "expected this machine's IP address, with or without a port, such as 10.0.0.2:7240",
    ))
}

#[tokio::main]
pub(crate) async fn run(args: Args) -> Result<()> {
    let stop = stop_signal()?;
    let server = bind(&args).await?;
    let (mut log, _flushed_at_exit) = start_logging();
    let site = Site::Embedded(spades_site::FILES);
    let metrics = bind_metrics(&args).await?;
    let metrics_address = metrics.as_ref().map(TcpListener::local_addr).transpose()?;
    let database = args.location.database()?;
    let (mut tables, trouble) =
        open_tables(&args, database.as_ref(), &site, server.address().ip()).await?;
    if let Some((tables, listener)) = tables.as_mut().zip(metrics) {
        tables.serve_metrics(listener);
    }
    if let Some(trouble) = trouble {
        _ = log.write_all(format!("warning: {trouble}\n").as_bytes());
    }
    // The game is served whether or not anyone reads this.
    let _ =
        announce(&server, &args, database.as_ref(), metrics_address.filter(|_| tables.is_some()));
    if !args.no_open && args.domain.is_none() && open::that_detached(server.url()).is_err() {
        _ = log.write_all(b"No browser could be started; open the address yourself.\n");
    }
    let access = Access {
        public_url: args.public_url,
        trusted_proxies: args.trusted_proxy,
        message_bytes: args.max_message_bytes,
        messages_per_second: args.max_message_rate,
        sockets: args.max_sockets,
        sockets_per_address: args.max_sockets_per_address,
        idle: Duration::from_secs(args.idle_seconds),
    };
    server.run(site, access, tables, stop).await;
    Ok(())
}

async fn bind(args: &Args) -> Result<Server> {
    let host = args.host.as_deref();
    let Some(domain) = args.domain.clone() else {
        return Ok(Server::bind(host.unwrap_or("127.0.0.1"), args.port.unwrap_or(7233)).await?);
    };
    let port = args.port.unwrap_or(443);
    ensure!(port == 0 || port != args.http_port, "--port and --http-port must differ");
    if let Some(url) = args.public_url.as_ref().map(PublicUrl::to_string) {
        let rest = url.strip_prefix(&format!("https://{domain}")).unwrap_or("?");
        ensure!(
            rest.trim_start_matches(|c: char| c == ':' || c.is_ascii_digit()) == "/",
            "--domain makes the public address https://{domain}/; --public-url can only add a port"
        );
    }
    let https = Https {
        domain,
        directory: args.acme_directory.clone(),
        contact: args.acme_email.clone(),
        data: args.location.folder().context("name a folder for the certificate with --data")?,
        http_port: args.http_port,
    };
    Ok(Server::bind_https(host, port, https).await?)
}

async fn bind_metrics(args: &Args) -> Result<Option<TcpListener>> {
    let Some(address) = args.metrics.as_deref().map(str::trim) else { return Ok(None) };
    let why = format!(
        "cannot serve metrics at {address}; give a free address of this machine, such as 127.0.0.1:9233"
    );
    TcpListener::bind(address).await.map(Some).context(why)
}

/// With what is wrong, if they cannot be kept for now.
async fn open_tables(
    args: &Args,
    database: Option<&DatabaseUrl>,
    site: &Site,
    host: IpAddr,
) -> Result<(Option<Tables>, Option<String>)> {
    const MEANWHILE: &str = "Solo play works, and tables will once that is mended.";
    let limits = Limits {
        tables: args.max_tables,
        tables_per_address: args.max_tables_per_address,
        spectators: args.max_spectators,
        keep_idle_ms: args.keep_idle_hours * HOUR_MS,
        keep_finished_ms: args.keep_finished_hours * HOUR_MS,
    };
    let audience = if args.public_play { Audience::Anyone } else { Audience::Friends };
    if let Some(url) = database {
        let address = args.peer_address.unwrap_or((host, 0).into());
        let shared = Tables::share(url.clone(), address, site.build(), limits, audience).await;
        let (tables, error) =
            shared.with_context(|| format!("cannot listen for other servers at {address}"))?;
        return Ok((
            Some(tables),
            error.map(|error| format!("cannot keep tables in {url}: {error}\n{MEANWHILE}")),
        ));
    }
    let folder = match args.location.folder() {
        Ok(folder) => folder,
        Err(error) => {
            return Ok((
                None,
                Some(format!("{error}\nSolo play works. For tables, name a folder with --data.")),
            ));
        }
    };
    let (tables, error) = Tables::start(&folder, site.build(), limits, audience)?;
    let trouble = |error| {
        format!(
            "cannot keep tables in {}: {error}\n{MEANWHILE} Or name another folder with --data.",
            folder.display()
        )
    };
    Ok((Some(tables), error.map(trouble)))
}

/// Lines of text for a person, and of JSON for a program. A thread of its own writes them, and drops
/// what it cannot, so that a full disk or an unread pipe does not stop the server.
fn start_logging() -> (NonBlocking, WorkerGuard) {
    let (writer, guard) =
        NonBlockingBuilder::default().buffered_lines_limit(4096).finish(io::stderr());
    let log = tracing_subscriber::fmt().with_writer(writer.clone()).log_internal_errors(false);
    if io::stderr().is_terminal() {
        log.with_target(false).init();
    } else {
        log.json().flatten_event(true).init();
    }
    (writer, guard)
}

/// Ctrl+C, or a service manager's request.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { _ = interrupt.recv().await })
}

fn announce(
    server: &Server,
    args: &Args,
    database: Option<&DatabaseUrl>,
    metrics: Option<SocketAddr>,
) -> io::Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "Spades is at {}", server.url())?;
    for url in server.network_urls() {
        writeln!(out, "On your network: {url}")?;
    }
    match &args.public_url {
        Some(url) => writeln!(out, "For everyone: {url}")?,
        None if args.domain.is_none() && server.address().ip().is_loopback() => {
            writeln!(out, "To let in friends on your network, add --host 0.0.0.0.")?;
        }
        None => {}
    }
    if args.domain.is_some() {
        let authority = &args.acme_directory;
        writeln!(out, "Its certificate comes from {authority}.")?;
        writeln!(out, "By using --domain you agree to that authority's terms.")?;
    }
    if let Some(url) = database {
        writeln!(out, "Tables and players are in {url}.")?;
    }
    if let Some(address) = metrics {
        writeln!(out, "Metrics: http://{address}/metrics")?;
    }
    if args.public_play {
        writeln!(out, "Public play is on: anyone who can open the address can find a table.")?;
    }
    writeln!(out, "Press Ctrl+C to stop.")
}
