//! `spades bench`: engine and search speed on one thread.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::Context;
use serde_json::{Value, json};
use spades_bots::bench::{self, Playouts};
use spades_bots::{Bot, Level, Network};
use spades_net::{Kernel, Layers};
use spades_rules::{Rules, play_random_hands};

const RANDOM_HANDS: u64 = 10_000;
const PLAYOUTS: usize = 100;
const TIMED_HANDS: u32 = 4;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let network = spades_bots::built_in_network().context("this build has no network")?;
    let playouts = Playouts::new(&network, PLAYOUTS);
    let kernels: Vec<Value> =
        Kernel::available().map(|kernel| measure(kernel, &network, &playouts)).collect();
    let fastest = kernels.last().context("no kernel runs here")?;
    let began = Instant::now();
    let now = || began.elapsed().as_secs_f64() * 1000.0;
    let times = bench::decision_times(&Bot::new(Level::Expert), Rules::default(), TIMED_HANDS, now);
    let report = json!({
        "hands_per_second": rate(|| {
            std::hint::black_box(play_random_hands(0, RANDOM_HANDS));
            RANDOM_HANDS
        }),
        "rule_playouts_per_second": rate(|| {
            playouts.by_rule();
            PLAYOUTS as u64
        }),
        "playouts_per_second": fastest["playouts_per_second"],
        "evaluations_per_second": fastest["evaluations_per_second"],
        "kernels": kernels,
        "expert_ms_per_decision": (10.0 * times.iter().sum::<f64>() / times.len() as f64).round() / 10.0,
        "network": network.name(),
        "signature": format!("{:016x}", bench::signature(&network)),
    });
    let mut out = io::stdout();
    if args.json { writeln!(out, "{report}") } else { write_table(&mut out, &report) }?;
    Ok(())
}

fn measure(kernel: Kernel, network: &Network, playouts: &Playouts) -> Value {
    let network = network.clone().with_kernel(kernel);
    let evaluations = rate(|| playouts.by_network(&network).1);
    let (played, rated) = playouts.by_network(&network);
    let share = |products: u64, peak: u64| (1000 * products / peak) as f64 / 1000.0;
    let peak = Some(rate(|| kernel.spin())).filter(|&peak| peak > 0);
    json!({
        "name": kernel.name(),
        "evaluations_per_second": evaluations,
        "playouts_per_second": evaluations * played / rated,
        "peak_products_per_second": peak,
        "share_of_peak": peak.map(|peak| share(evaluations * Layers::PRODUCTS as u64, peak)),
        "dense_share_of_peak": peak.map(|peak| share(rate(|| network.spin()), peak)),
    })
}

/// What `work` counts in a second, at its best over many short runs: a busy machine slows only some.
fn rate(mut work: impl FnMut() -> u64) -> u64 {
    let (start, mut best) = (Instant::now(), 0.0_f64);
    while start.elapsed().as_millis() < 200 {
        let began = Instant::now();
        best = best.max(work() as f64 / began.elapsed().as_secs_f64());
    }
    best as u64
}

fn write_table(out: &mut impl Write, report: &Value) -> io::Result<()> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    for (label, key) in [
        ("Random hands a second", "hands_per_second"),
        ("Rule-based playouts a second", "rule_playouts_per_second"),
        ("Expert, ms a decision", "expert_ms_per_decision"),
        ("Network", "network"),
        ("Signature", "signature"),
    ] {
        writeln!(out, "{label:<30}{}", text(&report[key]))?;
    }
    writeln!(out, "\nKernel        Playouts/s  Evaluations/s  Of peak  Dense layers alone")?;
    for kernel in report["kernels"].as_array().into_iter().flatten() {
        let percent = |key: &str| {
            kernel[key].as_f64().map_or("-".into(), |share| format!("{:.0}%", 100.0 * share))
        };
        let [name, playouts, evaluations] =
            ["name", "playouts_per_second", "evaluations_per_second"].map(|key| text(&kernel[key]));
        let (whole, dense) = (percent("share_of_peak"), percent("dense_share_of_peak"));
        writeln!(out, "{name:<14}{playouts:>10}{evaluations:>15}{whole:>9}{dense:>20}")?;
    }
    Ok(())
}
