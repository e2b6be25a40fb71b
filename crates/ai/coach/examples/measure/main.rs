//! Measures the coach. `docs/coach.md` has the results.
//!
//! ```text
//! cargo run --release -p spades-coach --example measure -- levels|planted|chances COUNT
//! ```

mod chances;
mod levels;
mod planted;

use std::process::ExitCode;

fn main() -> ExitCode {
    let mut args = std::env::args().skip(1);
    match (args.next().as_deref(), args.next().and_then(|count| count.parse().ok())) {
        (Some("levels"), Some(hands)) => levels::measure(hands),
        (Some("planted"), Some(cards)) => planted::measure(cards),
        (Some("chances"), Some(matches)) => chances::measure(matches),
        _ => {
            eprintln!("usage: measure levels HANDS | planted CARDS | chances MATCHES");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}

fn share(part: u32, whole: u32) -> String {
    format!("{part} of {whole} ({:.1}%)", 100.0 * f64::from(part) / f64::from(whole.max(1)))
}
