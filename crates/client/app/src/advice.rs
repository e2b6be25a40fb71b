//! The coach's words, as a hint, a review and a quiz all show them.

use spades_coach::{Advice, Cause, Comparison, Reason, Verdict, Wording};
use spades_rules::{Action, Rules};
use spades_ui::{plain_suits, says_books};

/// Bids run to 14 or more, and the far-fetched ones teach nothing.
const MOST_BIDS: usize = 4;

/// [`Wording`], made fit for a page.
#[derive(Clone)]
pub(crate) struct Words(Wording);

/// One choice beside the best.
pub(crate) struct Compared {
    pub(crate) action: Action,
    pub(crate) name: String,
    pub(crate) worth: String,
    pub(crate) is_worse: bool,
}

impl Words {
    pub(crate) fn new(rules: Rules, names: Vec<String>) -> Words {
        Words(Wording::new(rules, names).with_books(says_books()))
    }

    pub(crate) fn action(&self, action: Action) -> String {
        plain_suits(&self.0.action(action))
    }

    pub(crate) fn reason(&self, reason: &Reason) -> String {
        plain_suits(&self.0.reason(reason))
    }

    pub(crate) fn verdict(&self, verdict: &Verdict) -> String {
        plain_suits(&self.0.verdict(verdict))
    }

    pub(crate) fn cause(&self, cause: &Cause) -> String {
        plain_suits(&self.0.cause(cause))
    }

    pub(crate) fn cost(&self, verdict: &Verdict) -> String {
        self.0.cost(verdict)
    }

    /// The choices worth showing, the best first. The one that was `made` always is.
    pub(crate) fn choices(&self, advice: &Advice, made: Option<Action>) -> Vec<Compared> {
        let is_shown = |place, action| {
            place < MOST_BIDS || Some(action) == made || !matches!(action, Action::Bid(_))
        };
        let shown =
            advice.choices.iter().enumerate().filter(|(place, each)| is_shown(*place, each.action));
        let compared = shown.map(|(_, choice)| Compared {
            action: choice.action,
            name: self.action(choice.action),
            worth: self.0.comparison(choice, advice.yardstick),
            is_worse: choice.comparison == Comparison::Worse,
        });
        compared.collect()
    }
}
