//! `spades serve`: serves the embedded site.

use std::io::{self, Write};
use std::net::SocketAddr;

use anyhow::Result;
use spades_server::{Server, Site};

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
}

#[tokio::main]
pub(crate) async fn run(args: Args) -> Result<()> {
    let server = Server::bind(&args.host, args.port).await?;
    let url = server.url();
    // The game is served whether or not anyone reads this.
    let _ = announce(&url, server.address());
    if !args.no_open && open::that_detached(&url).is_err() {
        eprintln!("No browser could be started; open the address yourself.");
    }
    tokio::select! {
        served = server.run(Site::Embedded(spades_site::FILES)) => Ok(served?),
        stopped = tokio::signal::ctrl_c() => Ok(stopped?),
    }
}

fn announce(url: &str, address: SocketAddr) -> io::Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "Spades is at {url}")?;
    if address.ip().is_unspecified() {
        for interface in if_addrs::get_if_addrs().unwrap_or_default() {
            if interface.ip().is_ipv4() && !interface.is_loopback() {
                writeln!(out, "On your network: http://{}:{}/", interface.ip(), address.port())?;
            }
        }
    }
    writeln!(out, "Press Ctrl+C to stop.")
}
