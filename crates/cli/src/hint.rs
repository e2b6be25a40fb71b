//! `spades hint`: what a bot would do for the seat to act, and why.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, bail};
use spades_arena::answer_json;
use spades_bots::{Bot, Level};
use spades_rules::{Action, Rules};

use crate::input::read_match;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The match record, or - for standard input
    file: PathBuf,
    /// random, easy, normal, hard or expert
    #[arg(long, value_name = "LEVEL", default_value_t = Level::Expert)]
    bot: Level,
    /// The same record and seed always get the same hint
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let (record, game) = read_match(&args.file)?;
    let Some(seat) = game.turn() else {
        bail!(if game.outcome().is_some() {
            "the match is over, so there is nothing to hint at"
        } else if record.turn(&game).is_some() {
            "the last hand has no deal, and a hint needs the cards"
        } else {
            "no hand is in play: a hint needs a record that stops with a seat to act"
        });
    };
    let decision = Bot::new(args.bot).decide(&game.view_with_earlier(seat), args.seed);
    let decision = decision.with_context(|| format!("{seat} has nothing to do"))?;
    let text = if args.json {
        let mut hint = answer_json(decision.action, game.rules());
        hint["seat"] = seat.index().into();
        hint["reason"] = decision.reason.to_string().into();
        hint.to_string()
    } else {
        format!(
            "Seat {}: {}.\n{}",
            seat.index(),
            in_words(decision.action, game.rules()),
            decision.reason
        )
    };
    Ok(writeln!(io::stdout(), "{text}")?)
}

fn in_words(action: Action, rules: &Rules) -> String {
    match action {
        Action::Keep => "keep the card".into(),
        Action::Discard => "discard the card and take the next".into(),
        Action::Look => "look at the cards".into(),
        Action::Misdeal => "call a misdeal".into(),
        Action::Bid(bid) => format!("bid {}", bid.name()),
        Action::Announce { sure, possible } => {
            format!("announce {sure} sure and {possible} possible")
        }
        Action::Pass(card) => format!("pass {}", rules.face(card)),
        Action::Play(card) => format!("play {}", rules.face(card)),
    }
}
