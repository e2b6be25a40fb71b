//! Why a choice is the best. [`Wording`](crate::Wording) says it.

use serde::{Deserialize, Serialize};
use spades_bots::Explanation;
use spades_rules::Action;

use crate::{Evidence, Fact};

/// The coach gives only [`Given`](Reason::Given). The others are from the first release.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reason {
    /// Words that are ready to show.
    Said(String),
    /// Every choice came out the same on every deal tried.
    AllEqual,
    Found(Option<Fact>, Evidence),
    /// In the bots' one system of reasons.
    Given(Explanation),
}

impl Reason {
    pub fn forced(action: Action) -> Reason {
        Reason::Given(Explanation::forced(action))
    }

    pub fn explanation(&self) -> Option<&Explanation> {
        if let Reason::Given(explanation) = self { Some(explanation) } else { None }
    }
}
