//! One match in the history, and the few numbers that stand for it in lists and charts.

use serde::{Deserialize, Serialize};
use spades_rules::{Bid, Outcome, Rules, ScoredHand, Seat};
use spades_table::{Level, Snapshot};
use spades_ui::Slot;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub id: String,
    /// When it ended, in seconds since 1970.
    pub when: u32,
    /// Where the player sat.
    pub seat: Seat,
    /// The text of the match record.
    pub record: String,
}

impl Entry {
    /// How the database holds one.
    pub const FORMAT: Slot<Entry> = Slot::new("matches", 1, "match");

    pub(crate) fn now(snapshot: &Snapshot, record: String) -> Entry {
        Entry {
            id: snapshot.match_id.clone(),
            when: (js_sys::Date::now() / 1000.0) as u32,
            seat: snapshot.view.seat.unwrap_or_default(),
            record,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    Won,
    Lost,
    Drawn,
    Abandoned,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    pub id: String,
    pub when: u32,
    /// The name of its rules.
    pub title: String,
    pub fate: Fate,
    /// The player's side, then the best of the others.
    pub scores: [i32; 2],
    /// The level of the bot on the player's left; `None` for a person.
    pub against: Option<Level>,
    pub counted: bool,
    pub assisted: bool,
    pub hands: u16,
    /// The hands that were bid.
    pub bids: u16,
    /// Of those, how many saw the contract made with a bag at most, and the player's Nil made.
    pub accurate: u16,
    pub bags: u16,
}

impl Summary {
    /// How the database holds one.
    pub const FORMAT: Slot<Summary> = Slot::new("summaries", 1, "summary of a match");

    /// Leaves the match uncounted, unassisted and against people, for the caller to correct.
    pub fn new(
        entry: &Entry,
        rules: &Rules,
        sheet: &[ScoredHand],
        outcome: Option<Outcome>,
    ) -> Summary {
        let us = rules.side_of(entry.seat);
        let scores = sheet.last().map(|hand| hand.after.scores).unwrap_or_default();
        let rival = rules.sides().filter(|&side| side != us).map(|side| scores[side]).max();
        let bid = || sheet.iter().filter(|hand| !hand.before.bids_itself(rules));
        let is_accurate = |hand: &&ScoredHand| {
            let taken = hand.auction.tricks_toward_contract(rules, &hand.tricks, us);
            let nil = hand.auction.bid(entry.seat).is_some_and(Bid::is_nil);
            let near = |contract| (contract..=contract + 1).contains(&taken);
            hand.auction.contract(rules, us).is_none_or(near)
                && (!nil || hand.tricks[entry.seat] == 0)
        };
        Summary {
            id: entry.id.clone(),
            when: entry.when,
            title: spades_house::title(rules),
            fate: match outcome.map(|outcome| outcome.winner) {
                None => Fate::Abandoned,
                Some(None) => Fate::Drawn,
                Some(Some(winner)) if winner == us => Fate::Won,
                Some(Some(_)) => Fate::Lost,
            },
            scores: [scores[us], rival.unwrap_or_default()],
            against: None,
            counted: false,
            assisted: false,
            hands: sheet.len() as u16,
            bids: bid().count() as u16,
            accurate: bid().filter(is_accurate).count() as u16,
            bags: sheet.iter().map(|hand| u16::from(hand.bags_taken(rules, us))).sum(),
        }
    }
}

#[cfg(test)]
mod tests {
    use spades_rules::Record;

    use super::*;

    #[test]
    fn a_summary_counts_from_the_players_side() {
        let record = r#"{"hands": [
            {"bids": [3, 3, 2, 3], "tricks": [3, 4, 2, 4]},
            {"bids": [3, "nil", 3, 5], "tricks": [3, 1, 3, 6]},
            {"bids": [3, 2, 3, 4], "tricks": [3, 3, 3, 4]}]}"#;
        let game = Record::read(record.as_bytes()).unwrap().replay().unwrap();
        let entry = Entry { id: "a".into(), when: 0, seat: Seat::new(1), record: record.into() };
        let summary = Summary::new(&entry, game.rules(), game.sheet(), game.outcome());
        assert_eq!((summary.fate, summary.scores), (Fate::Abandoned, [75, 170]));
        assert_eq!((summary.bids, summary.accurate, summary.bags), (3, 1, 5));
    }
}
