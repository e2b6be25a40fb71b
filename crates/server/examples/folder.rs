//! Serves a built site from a folder: `folder DIR PORT`. See `scripts/dev`.

use std::env;
use std::error::Error;

use spades_server::{Server, Site};

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let [_, dir, port] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: folder DIR PORT".into());
    };
    let server = Server::bind("127.0.0.1", port.parse()?).await?;
    println!("Serving {dir} at {}", server.url());
    Ok(server.run(Site::Folder(dir.into())).await?)
}
