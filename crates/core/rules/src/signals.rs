//! What partners have agreed that certain bids and cards mean. No legality or score depends on it.

use crate::{Bidding, Rules, Teams, ZeroBid};

/// The signals in force, for every pair at the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Signals {
    /// When not trying to win, following to a side suit with a jack or lower and next time with a
    /// lower card shows exactly two cards in that suit.
    pub high_low: bool,
    /// Leading the queen of a side suit promises the jack and denies the king. Leading the king
    /// shows the ace or the queen. Only the first card played in the suit says so.
    pub top_of_sequence: bool,
    /// Bidding 5 before partner has bid shows one of the two top trumps and four to six tricks,
    /// and invites a Nil.
    pub big_five: bool,
}

impl Rules {
    /// The signals that are on and can apply.
    #[inline]
    pub fn signals(&self) -> Signals {
        let options = self.options();
        let pairs = options.teams == Teams::Pairs;
        let free_nil = options.bidding == Bidding::Free && options.zero_bid == ZeroBid::Nil;
        Signals {
            high_low: options.high_low && pairs,
            top_of_sequence: options.top_of_sequence && pairs,
            big_five: options.big_five && pairs && free_nil,
        }
    }
}
