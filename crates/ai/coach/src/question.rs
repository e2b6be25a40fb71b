//! What a page asks of the coach in a worker. Each question is a slice of work that stands alone,
//! so a page can show progress, and can cancel by ending the worker.

use serde::{Deserialize, Serialize};
use spades_bots::Bot;
use spades_rules::{Action, View};
use spades_table::{Level, Notes};

use crate::{Advice, Coach, Reason, Turn, Verdict, daily};

/// Page and worker come from one build, so these may change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Question {
    Hint(Box<View>),
    Judge {
        view: Box<View>,
        action: Action,
        seed: u64,
    },
    /// `bot` is the level and seed with which the action was chosen, if a bot chose it.
    Why {
        view: Box<View>,
        action: Action,
        bot: Option<(Level, u64)>,
        settled: bool,
    },
    /// A daily deal's record, for Expert to play the next hand of from the person's seat.
    Par(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Hint(Advice),
    Verdict(Verdict),
    Why(Account),
    Par(String),
    /// The question was about no decision, or no daily deal.
    Nothing,
}

/// Why another seat did what it did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Account {
    /// The bot's own reason, found by making its decision again.
    Own(Reason),
    /// A person chose it, or a bot that now decides otherwise. This is the coach's view of it.
    Judged(Verdict),
}

impl Question {
    pub fn judge(turn: &Turn, seed: u64) -> Question {
        Question::Judge {
            view: Box::new(turn.view.clone()),
            action: turn.action,
            seed: turn.seed(seed),
        }
    }

    pub fn why(turn: &Turn, notes: Option<&Notes>) -> Question {
        let bot = notes.and_then(|notes| {
            Some((notes.bots[turn.seat.index()]?, notes.bot_seed(turn.seat, turn.decision)))
        });
        let mut view = Box::new(turn.view.clone());
        if bot.is_some() {
            view.earlier = turn.earlier.to_vec();
        }
        Question::Why { view, action: turn.action, bot, settled: turn.settled }
    }

    /// `bot` gives the bot that a table seats for each level.
    pub fn answer(self, bot: &dyn Fn(Level) -> Bot) -> Answer {
        let coach = Coach::new(bot(Level::Expert));
        let answer = match self {
            // One seed for all, so that asking twice gives the same hint.
            Question::Hint(view) => coach.hint(&view, 0).map(Answer::Hint),
            Question::Judge { view, action, seed } => {
                coach.judge(&view, action, seed).map(Answer::Verdict)
            }
            Question::Why { mut view, action, bot: chooser, settled } => {
                let again = chooser.and_then(|(level, seed)| bot(level).decide(&view, seed));
                // A verdict rests on this hand alone, as in a review.
                view.earlier.clear();
                let own = match again.filter(|decision| decision.action == action) {
                    _ if view.legal.len() == 1 => Some(Reason::forced(action)),
                    Some(decision) => Some(Reason::Said(decision.reason.to_string())),
                    None => {
                        settled.then(|| Reason::Said("No card could change the tricks won.".into()))
                    }
                };
                own.map(Account::Own)
                    .or_else(|| coach.judge(&view, action, 0).map(Account::Judged))
                    .map(Answer::Why)
            }
            Question::Par(record) => daily::play_hand(&record, bot).map(Answer::Par),
        };
        answer.unwrap_or(Answer::Nothing)
    }
}
