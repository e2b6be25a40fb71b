//! `spades hint`: the coach's choice for the seat to act, or a bot's, and why.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, bail};
use spades_arena::answer_json;
use spades_bots::{Bot, Explanation, Level};
use spades_coach::{Coach, Reason, Wording, as_played};
use spades_rules::{Action, Rules};

use crate::input::read_match;
use crate::review::choices_json;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The match record, or - for standard input
    file: PathBuf,
    /// Ask a bot in place of the coach: random, easy, normal, hard or expert
    #[arg(long, value_name = "LEVEL")]
    bot: Option<Level>,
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
    let (view, rules) = (game.view_with_earlier(seat), game.rules());
    let chosen = match args.bot {
        None => {
            Coach::default().hint(&view, args.seed).map(|it| (it.best, it.reason.clone(), Some(it)))
        }
        Some(level) => Bot::new(level).decide(&as_played(&view), args.seed).map(|decision| {
            (decision.action, Reason::Given(Explanation::new(&view, decision)), None)
        }),
    };
    let (action, reason, advice) = chosen.with_context(|| format!("{seat} has nothing to do"))?;
    let reason = Wording::new(*rules, record.names).reason(&reason);
    let text = if args.json {
        let mut hint = answer_json(action, rules);
        hint["seat"] = seat.index().into();
        hint["reason"] = reason.into();
        if let Some(advice) = advice {
            hint["choices"] = choices_json(&advice, rules);
        }
        hint.to_string()
    } else {
        format!("Seat {}: {}.\n{reason}", seat.index(), in_words(action, rules))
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
