//! What a page and its host say to each other, as JSON. Both come from one build, so these may change.

use serde::{Deserialize, Serialize};
use spades_rules::{Action, Refusal, Rules, ScoredHand, Seat, View, Word};

use crate::{Asked, Decision, Level, Pace, Player};

/// Whether a person's cards come face down, where the rules offer a blind bid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FaceDown {
    /// When the side is [far behind](FaceDown::far_behind).
    #[default]
    WhenBehind,
    Always,
    Never,
}

impl FaceDown {
    /// How far behind a side is when its cards start to come face down unasked.
    pub const FAR_BEHIND: i32 = 100;

    /// The same under these rules, which may open a blind contract sooner.
    pub fn far_behind(rules: &Rules) -> i32 {
        let options = rules.options();
        let opens = options.blind_bid.map(|_| options.blind_bid_behind);
        opens.map_or(FaceDown::FAR_BEHIND, |opens| opens.min(FaceDown::FAR_BEHIND))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NewMatch {
    #[serde(deserialize_with = "as_in_a_record")]
    pub rules: Rules,
    pub partner: Level,
    pub opponents: Level,
    /// Fixes the deals, which keeps the match out of the statistics.
    pub key: Option<String>,
    pub face_down: FaceDown,
}

/// So that the worker's download holds one reader of rules, and not two.
fn as_in_a_record<'de, D: serde::Deserializer<'de>>(rules: D) -> Result<Rules, D::Error> {
    Rules::from_json(&serde_json::Value::deserialize(rules)?).map_err(serde::de::Error::custom)
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    /// Solo: replaces the match.
    New(NewMatch),
    /// Solo: replaces the match with a saved or imported record, unless that is unreadable.
    Open { record: String },
    /// Solo: may come before any match, and outlasts it.
    Pace(Pace),
    /// `decision` is the snapshot's. A repeated or late command does nothing.
    Act { decision: Decision, action: Action },
    /// `hand` is the length of the snapshot's sheet.
    NextHand { hand: usize, face_down: FaceDown },
    /// Solo: back to the person's last decision.
    Undo { decision: Decision },
    /// Solo: the person has been given a hint.
    Assist,
    /// Solo: plays out a hand that has a [`sure_winner`](crate::sure_winner).
    Claim { decision: Decision },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reply {
    /// In solo play `record` is the text to save before the snapshot is shown.
    Update {
        snapshot: Box<Snapshot>,
        record: Option<String>,
    },
    Refused(Refusal),
    /// Why a record could not be opened. Any match in progress goes on.
    Unreadable(String),
}

// These two keep serde's code in this crate, which is built for size, and out of the worker, which
// is built for speed.
impl Command {
    #[inline(never)]
    pub fn from_json(text: &str) -> Option<Command> {
        serde_json::from_str(text).ok()
    }
}

impl Reply {
    #[inline(never)]
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a reply is plain data")
    }
}

/// All that one seat, or a spectator, is shown. Each replaces the last whole.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Snapshot {
    pub match_id: String,
    /// During a side's talk, its `turn` and `legal` are those of whoever is to speak.
    pub view: View,
    /// What has been said over this hand's bids.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub talk: Vec<(Seat, Word)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub asked: Option<Asked>,
    pub sheet: Vec<ScoredHand>,
    /// By seat.
    pub players: Vec<Player>,
    /// This seat's coming decision.
    pub decision: Decision,
    pub commitment: String,
    /// The deal key's secret, once the match is over.
    pub key: Option<String>,
    pub counted: bool,
    pub assisted: bool,
    pub can_undo: bool,
}
