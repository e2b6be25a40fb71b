//! The few numbers that stand for a match in lists, figures and charts.

use serde::{Deserialize, Serialize};
use spades_room::QuickGame;
use spades_rules::{Bid, Preset, Record, RecordError, ScoredHand, Seat};
use spades_table::{Level, Notes};

use crate::database::stored;
use crate::game::Entry;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    Won,
    Lost,
    Drawn,
    #[default]
    Abandoned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Solo,
    Friends,
    Daily,
    /// From Quick play.
    Online,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tries {
    pub tried: u32,
    pub made: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Summary {
    pub id: String,
    pub when: u32,
    /// `None` in version 1, which also lacks the preset and the Nils.
    pub kind: Option<Kind>,
    /// `None` for house rules.
    pub preset: Option<Preset>,
    pub fate: Fate,
    /// The player's side, then the best of the others.
    pub scores: [i32; 2],
    /// The level of the bot on the player's left; `None` for a person.
    pub against: Option<Level>,
    pub counted: bool,
    pub assisted: bool,
    /// The player's own, which leaves out any before they took the seat.
    pub hands: u16,
    /// The hands that were bid.
    pub bids: u16,
    /// Of those, how many saw the contract made with a bag at most, and the player's Nil made.
    pub accurate: u16,
    pub bags: u16,
    pub nils: Tries,
    pub blind_nils: Tries,
}

stored!(Summary, "summaries", id, 2);
stored!(Entry, "matches", id, 1);

impl Summary {
    /// Replays the match, which checks it.
    pub fn of(entry: &Entry) -> Result<Summary, RecordError> {
        Summary::of_first(entry, usize::MAX)
    }

    /// The same for only its first hands.
    pub(crate) fn of_first(entry: &Entry, hands: usize) -> Result<Summary, RecordError> {
        let record = Record::read(entry.record.as_bytes())?;
        let (game, rules, notes) = (record.replay()?, &record.rules, Notes::of(&record));
        let seat = Some(entry.seat).filter(|&seat| rules.has_seat(seat)).unwrap_or_default();
        let (sheet, us) = (&game.sheet()[..hands.min(game.sheet().len())], rules.side_of(seat));
        let scores = sheet.last().map(|hand| hand.after.scores).unwrap_or_default();
        let rival = rules.sides().filter(|&side| side != us).map(|side| scores[side]).max();
        let first = notes.as_ref().map_or(0, |notes| notes.first_hand(seat));
        let sheet = sheet.get(first..).unwrap_or_default();
        let kind = kind(&entry.id, &record, notes.as_ref());
        // Its limit of hands would make it house rules.
        let quick =
            QuickGame::ALL.into_iter().find(|it| kind == Kind::Online && it.rules() == *rules);
        let bid = || sheet.iter().filter(|hand| !hand.before.bids_itself(rules));
        let is_accurate = |hand: &&ScoredHand| {
            let taken = hand.auction.tricks_toward_contract(rules, &hand.tricks, us);
            let nil = hand.auction.bid(seat).is_some_and(Bid::is_nil);
            let near = |contract| (contract..=contract + 1).contains(&taken);
            hand.auction.contract(rules, us).is_none_or(near) && (!nil || hand.tricks[seat] == 0)
        };
        Ok(Summary {
            id: entry.id.clone(),
            when: entry.when,
            kind: Some(kind),
            preset: quick.map(QuickGame::preset).or(spades_house::family(rules)),
            fate: match game.outcome().map(|outcome| outcome.winner) {
                None => Fate::Abandoned,
                Some(None) => Fate::Drawn,
                Some(Some(winner)) if winner == us => Fate::Won,
                Some(Some(_)) => Fate::Lost,
            },
            scores: [scores[us], rival.unwrap_or_default()],
            against: notes.as_ref().and_then(|notes| notes.bots[rules.left_of(seat).index()]),
            // A second ending of a match is filed under another id, and only the first counts.
            counted: notes.as_ref().is_some_and(|notes| notes.counted && notes.id == entry.id),
            assisted: notes.is_some_and(|notes| notes.assisted),
            hands: sheet.len() as u16,
            bids: bid().count() as u16,
            accurate: bid().filter(is_accurate).count() as u16,
            bags: sheet.iter().map(|hand| u16::from(hand.bags_taken(rules, us))).sum(),
            nils: tries(sheet, seat, Bid::Nil),
            blind_nils: tries(sheet, seat, Bid::BlindNil),
        })
    }
}

fn tries(sheet: &[ScoredHand], seat: Seat, nil: Bid) -> Tries {
    let tried = || sheet.iter().filter(|hand| hand.auction.bid(seat) == Some(nil));
    let made = tried().filter(|hand| hand.tricks[seat] == 0);
    Tries { tried: tried().count() as u32, made: made.count() as u32 }
}

/// Only a friends' table mixes its players' numbers into the key.
fn kind(id: &str, record: &Record, notes: Option<&Notes>) -> Kind {
    let key = record.fairness.as_ref().and_then(|fairness| fairness.key.as_ref());
    let people = notes.map_or(1, |notes| notes.bots.iter().filter(|bot| bot.is_none()).count());
    // A leaver is given their part of a match before its key is shown.
    let is_shared = record.fairness.is_some() && key.is_none();
    if id.starts_with("daily-") {
        Kind::Daily
    } else if notes.is_some_and(|notes| notes.quick_play) {
        Kind::Online
    } else if people > 1 || is_shared || key.is_some_and(|key| !key.nonces().is_empty()) {
        Kind::Friends
    } else {
        Kind::Solo
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_summary_counts_from_the_players_side() {
        let record = r#"{"hands": [
            {"bids": [3, 3, 2, 3], "tricks": [3, 4, 2, 4]},
            {"bids": [3, "nil", 3, 5], "tricks": [3, 1, 3, 6]},
            {"bids": [3, 2, 3, 4], "tricks": [3, 3, 3, 4]}]}"#;
        let summary = Summary::of(&Entry::now("a".into(), Seat::new(1), record.into())).unwrap();
        assert_eq!((summary.fate, summary.scores), (Fate::Abandoned, [75, 170]));
        assert_eq!((summary.bids, summary.accurate, summary.bags), (3, 1, 5));
        assert_eq!(summary.nils, Tries { tried: 1, made: 0 });
    }
}
