//! Trains the bots' network. See docs/bots.md.

use std::path::PathBuf;
use std::time::Instant;

use clap::Parser;
use spades_train::{Plan, train};

/// Trains the bots' network by self-play. Run it again with the same folder to resume.
#[derive(Parser)]
struct Args {
    /// Where the checkpoint and network.bin go
    #[arg(long, default_value = "target/training")]
    folder: PathBuf,
    /// The step to stop at
    #[arg(long, default_value_t = 20_000)]
    steps: u32,
    /// The first learning rate; it falls to nothing at the last step
    #[arg(long, default_value_t = 0.001)]
    rate: f64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> anyhow::Result<()> {
    let Args { folder, steps, rate, seed } = Args::parse();
    let start = Instant::now();
    let network = train(&Plan { folder, steps, rate, batch: 4096, seed }, |progress| {
        println!("{:>5} s  {progress}", start.elapsed().as_secs());
    })?;
    println!("network {}", network.name());
    Ok(())
}
