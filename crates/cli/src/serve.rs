//! `spades serve`: serves the embedded site, and hosts friends' tables.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::builder::RangedU64ValueParser;
use spades_server::{Access, Limits, Proxy, PublicUrl, Server, Site, Tables};

const HOUR_MS: u64 = 60 * 60 * 1000;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The address to listen on; 0.0.0.0 lets in phones on your network
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// The port; browsers keep matches and stats apart for each one
    #[arg(long, default_value_t = 7233)]
    port: u16,
    /// Do not open the browser
    #[arg(long)]
    no_open: bool,
    /// Where friends' tables are kept [default: `spades` in your data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// The address that players use, if a proxy or a tunnel is in front
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// An address or range whose X-Forwarded-For is believed; may be repeated
    #[arg(long, value_name = "ADDRESS", value_delimiter = ',')]
    trusted_proxy: Vec<Proxy>,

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

#[tokio::main]
pub(crate) async fn run(args: Args) -> Result<()> {
    let stop = stop_signal()?;
    let server = Server::bind(&args.host, args.port).await?;
    start_logging();
    let site = Site::Embedded(spades_site::FILES);
    let tables = open_tables(&args, &site).inspect_err(|error| {
        eprintln!("warning: {error:#}");
        eprintln!(
            "Solo play works, but playing with friends is off. Name another folder with --data."
        );
    });
    // The game is served whether or not anyone reads this.
    let _ = announce(&server, args.public_url.as_ref());
    if !args.no_open && open::that_detached(server.url()).is_err() {
        eprintln!("No browser could be started; open the address yourself.");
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
    server.run(site, access, tables.ok(), stop).await;
    Ok(())
}

fn open_tables(args: &Args, site: &Site) -> Result<Tables> {
    let usual = || Some(dirs::data_local_dir()?.join("spades"));
    let folder = args.data.clone().or_else(usual).context("this user has no data folder")?;
    let limits = Limits {
        tables: args.max_tables,
        tables_per_address: args.max_tables_per_address,
        spectators: args.max_spectators,
        keep_idle_ms: args.keep_idle_hours * HOUR_MS,
        keep_finished_ms: args.keep_finished_hours * HOUR_MS,
    };
    Tables::open(&folder, site.build(), limits)
        .with_context(|| format!("cannot keep tables in {}", folder.display()))
}

/// Lines of text for a person, and of JSON for a program.
fn start_logging() {
    // A log on a full disk must not take the server down with it.
    let log = tracing_subscriber::fmt().with_writer(io::stderr).log_internal_errors(false);
    if io::stderr().is_terminal() {
        log.with_target(false).init();
    } else {
        log.json().flatten_event(true).init();
    }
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

fn announce(server: &Server, public_url: Option<&PublicUrl>) -> io::Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "Spades is at {}", server.url())?;
    for url in server.network_urls() {
        writeln!(out, "On your network: {url}")?;
    }
    match public_url {
        Some(url) => writeln!(out, "For everyone: {url}")?,
        None if server.address().ip().is_loopback() => {
            writeln!(out, "To let in friends on your network, add --host 0.0.0.0.")?;
        }
        None => {}
    }
    writeln!(out, "Press Ctrl+C to stop.")
}
