//! The bot protocol: one JSON line in, one out. Requests are read and written by [`View`].

use std::io::{self, BufRead, Read, Write};

use serde_json::{Value, json};
use spades_bots::Bot;
use spades_rules::{Action, Bid, Record, Rules, View, decode_text};

use crate::Fault;

/// Answers each line of `input` until it ends. A bad request gets an error, and the next is read.
pub fn serve(
    bot: &Bot,
    seed: u64,
    mut input: impl BufRead,
    mut output: impl Write,
) -> io::Result<()> {
    while let Some(line) = read_line(&mut input)? {
        let answer = match View::from_request(&line) {
            Ok(view) => match bot.act(&view, seed) {
                Some(action) => answer_json(action, &view.rules),
                None => json!({"error": "there is nothing for this seat to do"}),
            },
            Err(error) => json!({"error": error.to_string()}),
        };
        writeln!(output, "{answer}")?;
        output.flush()?;
    }
    Ok(())
}

/// Keeps just enough of an overlong line for it to be refused.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    input.by_ref().take(Record::MAX_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
    match line.as_slice() {
        [] => return Ok(None),
        // In little-endian UTF-16, a zero byte follows the line feed.
        [0xff, 0xfe, .., b'\n'] | [1..=0xff, 0, .., b'\n'] if line.len() % 2 == 1 => {
            input.by_ref().take(1).read_to_end(&mut line)?
        }
        [.., b'\n'] => 0,
        _ => input.skip_until(b'\n')?,
    };
    Ok(Some(line))
}

/// The object that answers a request with this action.
pub fn answer_json(action: Action, rules: &Rules) -> Value {
    let mut answer = json!({"action": action.to_json(rules)});
    if let Action::Announce { possible, .. } = action {
        answer["possible"] = possible.into();
    }
    answer
}

pub(crate) fn read_answer(line: &[u8], view: &View) -> Result<Action, Fault> {
    let unreadable = |cause: &str| Fault::Unreadable {
        answer: String::from_utf8_lossy(line).trim_end().chars().take(200).collect(),
        cause: cause.into(),
    };
    let json = decode_text(line).ok().and_then(|text| serde_json::from_str::<Value>(&text).ok());
    let json = json.ok_or_else(|| unreadable("that is not one line of JSON"))?;
    let action = json.get("action").ok_or_else(|| unreadable("that has no action"))?;
    let action = Action::from_json(action, view).map_err(|error| unreadable(&error.to_string()))?;
    let announces = view.seat.is_some_and(|seat| view.auction.announces(&view.rules, seat));
    match (action, json.get("possible").filter(|possible| !possible.is_null())) {
        (Action::Bid(Bid::Tricks(sure)), Some(possible)) if announces => {
            let possible = possible.as_u64().and_then(|tricks| tricks.try_into().ok());
            let possible =
                possible.ok_or_else(|| unreadable("possible is not a number of tricks"))?;
            Ok(Action::Announce { sure, possible })
        }
        _ => Ok(action),
    }
}
