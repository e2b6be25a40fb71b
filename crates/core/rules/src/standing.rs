//! Where a match stands between hands, and when it ends.

use serde::{Deserialize, Serialize};

use crate::{BySide, Rules, Side};

/// No match runs longer than this, under any rules.
pub const MAX_HANDS: u16 = 200;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub scores: BySide<i32>,
    pub bags: BySide<u16>,
    /// How many hands each side has been set: in a row, unless the rules count them all.
    pub sets: BySide<u8>,
    /// How many hands have been scored.
    pub hands: u16,
}

/// How a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// `None` is a draw.
    pub winner: Option<Side>,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ending {
    Target,
    Floor,
    HandLimit,
    /// A side was set too many times.
    Sets,
    /// A side took every trick.
    Boston,
    /// The players agreed to stop.
    Stopped,
    /// A side took fewer tricks than board on the hand that bids itself.
    Board,
}

impl Standing {
    /// How far the side is behind the leader; 0 if it leads.
    #[inline]
    pub fn behind(&self, rules: &Rules, side: Side) -> i32 {
        rules.sides().map(|other| self.scores[other] - self.scores[side]).fold(0, i32::max)
    }

    /// Whether the coming hand is played with no bidding.
    #[inline]
    pub fn bids_itself(&self, rules: &Rules) -> bool {
        self.hands == 0 && rules.options().first_hand_bids_itself
    }

    #[inline]
    pub(crate) fn is_set_out(&self, rules: &Rules, side: Side) -> bool {
        rules.options().sets_to_lose.is_some_and(|most| self.sets[side] >= most)
    }

    /// Tests for the end, after a hand. `swept` is the side that has a Boston, if one does.
    #[inline]
    pub(crate) fn outcome(
        &self,
        rules: &Rules,
        swept: Option<Side>,
        under_board: &BySide<bool>,
    ) -> Option<Outcome> {
        let options = rules.options();
        if options.boston && swept.is_some() {
            return Some(Outcome { winner: swept, ending: Ending::Boston });
        }
        let is_out = |side: Side| self.is_set_out(rules, side) || under_board[side];
        let mut scores = rules.sides().map(|side| self.scores[side]);
        let ending = if under_board.contains(&true) {
            Ending::Board
        } else if rules.sides().any(is_out) {
            Ending::Sets
        } else if scores.clone().any(|score| score >= options.target) {
            Ending::Target
        } else if options.floor.is_some_and(|floor| scores.any(|score| score <= floor)) {
            Ending::Floor
        } else if self.hands >= options.hand_limit.unwrap_or(MAX_HANDS) {
            Ending::HandLimit
        } else {
            return None;
        };
        let all_out = rules.sides().all(is_out);
        let winner = self.leader_of(rules.sides().filter(|&side| all_out || !is_out(side)));
        (winner.is_some() || self.hands >= MAX_HANDS).then_some(Outcome { winner, ending })
    }

    /// `None` while the lead is tied.
    pub(crate) fn leader_of(&self, sides: impl Iterator<Item = Side> + Clone) -> Option<Side> {
        let best = sides.clone().map(|side| self.scores[side]).max()?;
        let mut leaders = sides.filter(|&side| self.scores[side] == best);
        leaders.next().filter(|_| leaders.next().is_none())
    }
}
