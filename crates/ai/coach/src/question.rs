//! What a page asks of the coach in a worker. Each question is a slice of work that stands alone,
//! so a page can show progress, and can cancel by ending the worker.

use serde::{Deserialize, Serialize};
use spades_bots::{Bot, Explanation};
use spades_rules::{Action, View};
use spades_table::{Level, Notes};

use crate::{Advice, Coach, Reason, Turn, Verdict, daily};

/// As `spades hint` and `spades review` have it by default, so that all agree.
const SEED: u64 = 0;

/// Page and worker come from one build, so these may change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Question {
    Hint(Box<View>),
    /// `bot` is the level and seed with which the action was chosen, if a bot chose it.
    Why {
        view: Box<View>,
        action: Action,
        bot: Option<(Level, u64)>,
    },
    /// A daily deal's record, for Expert to play the next hand of from the person's seat.
    Par(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Hint(Advice),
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
    pub fn hint(view: &View) -> Question {
        Question::Hint(Box::new(view.clone()))
    }

    pub fn why(turn: &Turn, notes: Option<&Notes>) -> Question {
        let bot = notes.and_then(|notes| {
            Some((notes.bot_at(turn.seat, turn.hand)?, notes.bot_seed(turn.seat, turn.decision)))
        });
        let mut view = Box::new(turn.view.clone());
        if bot.is_some() {
            view.earlier = turn.earlier.to_vec();
        }
        Question::Why { view, action: turn.action, bot }
    }

    /// `bot` gives the bot that a table seats for each level.
    pub fn answer(self, bot: &dyn Fn(Level) -> Bot) -> Answer {
        let coach = Coach::new(bot(Level::Expert));
        let answer = match self {
            Question::Hint(view) => coach.hint(&view, SEED).map(Answer::Hint),
            Question::Why { view, action, bot: chooser } => {
                let played = daily::as_played(&view);
                let again = chooser.and_then(|(level, seed)| bot(level).decide(&played, seed));
                let own = again.filter(|decision| decision.action == action);
                own.map(|decision| Account::Own(Reason::Given(Explanation::new(&view, decision))))
                    .or_else(|| coach.judge(&view, action, SEED).map(Account::Judged))
                    .map(Answer::Why)
            }
            Question::Par(record) => daily::play_hand(&record, bot).map(Answer::Par),
        };
        answer.unwrap_or(Answer::Nothing)
    }
}
