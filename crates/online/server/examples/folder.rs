//! Serves a built site from a folder, with tables that last until it stops: `folder DIR PORT`.
//! See `scripts/dev`.

use std::env;
use std::error::Error;

use spades_server::{Access, Limits, Server, Site, Tables};

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let [_, dir, port] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: folder DIR PORT".into());
    };
    let server = Server::bind("127.0.0.1", port.parse()?).await?;
    println!("Serving {dir} at {}", server.url());
    let data = tempfile::tempdir()?;
    // The folder may be rebuilt while it is served, so pages of any build are let in.
    let tables = Tables::open(data.path(), None, Limits::default())?;
    let stop = async { _ = tokio::signal::ctrl_c().await };
    server.run(Site::Folder(dir.into()), Access::default(), Some(tables), stop).await;
    Ok(())
}
