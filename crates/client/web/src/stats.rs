//! The player's statistics on this device.

use serde::{Deserialize, Serialize};
use spades_rules::{Bid, Preset};
use spades_table::Snapshot;
use spades_ui::Slot;

pub(crate) const STORED: Slot<Stats> = Slot::new("spades.stats", 1, "statistics");

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stats {
    pub(crate) rows: Vec<Row>,
    /// The one match that may still add to the rows. Whatever it has added is never added again.
    open: Option<OpenMatch>,
}

/// The figures for one preset. Matches with a hint or an undo have rows of their own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Row {
    /// `None` gathers all house rules.
    pub(crate) preset: Option<Preset>,
    pub(crate) assisted: bool,
    pub(crate) played: u32,
    pub(crate) won: u32,
    pub(crate) streak: u32,
    pub(crate) best_streak: u32,
    pub(crate) best_score: Option<i32>,
    pub(crate) nils: Tries,
    pub(crate) blind_nils: Tries,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tries {
    pub(crate) tried: u32,
    pub(crate) made: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct OpenMatch {
    id: String,
    preset: Option<Preset>,
    assisted: bool,
    /// How many of its hands have been counted.
    hands: usize,
}

impl Stats {
    /// Applies `change` to the stored statistics.
    pub(crate) fn update(change: impl FnOnce(&mut Stats)) {
        let before = STORED.load().unwrap_or_default();
        let mut stats = before.clone();
        change(&mut stats);
        if stats != before {
            STORED.save(&stats);
        }
    }

    /// Starts counting a match that has just been dealt here.
    pub(crate) fn begin(&mut self, snapshot: &Snapshot) {
        self.open = snapshot.counted.then(|| OpenMatch {
            id: snapshot.match_id.clone(),
            preset: spades_house::family(&snapshot.view.rules),
            assisted: false,
            hands: 0,
        });
    }

    /// Counts whatever is new in the snapshot, if it is of the open match.
    pub(crate) fn observe(&mut self, snapshot: &Snapshot) {
        let view = &snapshot.view;
        let Some(seat) = view.seat else { return };
        let Some(mut open) = self.open.take_if(|open| open.id == snapshot.match_id) else { return };
        open.assisted |= snapshot.assisted;
        for hand in snapshot.sheet.iter().skip(open.hands) {
            open.hands += 1;
            let tries = match hand.auction.bid(seat) {
                Some(Bid::Nil) => &mut self.row(&open).nils,
                Some(Bid::BlindNil) => &mut self.row(&open).blind_nils,
                _ => continue,
            };
            tries.tried += 1;
            tries.made += u32::from(hand.tricks[seat] == 0);
        }
        let side = view.rules.side_of(seat);
        match view.outcome {
            Some(end) => {
                self.close(&open, (end.winner == Some(side)).then_some(view.standing.scores[side]))
            }
            None => self.open = Some(open),
        }
    }

    /// Whether giving this match up would count as a loss: it does once a hand has been scored.
    pub(crate) fn is_at_stake(&self, match_id: &str) -> bool {
        self.open.as_ref().is_some_and(|open| open.id == match_id && open.hands > 0)
    }

    pub(crate) fn abandon(&mut self, match_id: &str) {
        let at_stake = self.is_at_stake(match_id);
        if let Some(open) = self.open.take().filter(|_| at_stake) {
            self.close(&open, None);
        }
    }

    fn close(&mut self, open: &OpenMatch, winning_score: Option<i32>) {
        self.row(open).count(winning_score);
        // Or a hint taken on the way to a loss would save the unassisted streak.
        if winning_score.is_none() {
            self.rows
                .iter_mut()
                .filter(|row| row.preset == open.preset)
                .for_each(|row| row.streak = 0);
        }
    }

    fn row(&mut self, open: &OpenMatch) -> &mut Row {
        let OpenMatch { preset, assisted, .. } = *open;
        let found =
            self.rows.iter().position(|row| (row.preset, row.assisted) == (preset, assisted));
        let at = found.unwrap_or_else(|| {
            self.rows.push(Row { preset, assisted, ..Row::default() });
            self.rows.len() - 1
        });
        &mut self.rows[at]
    }
}

impl Row {
    fn count(&mut self, winning_score: Option<i32>) {
        self.played += 1;
        self.won += u32::from(winning_score.is_some());
        self.streak = if winning_score.is_some() { self.streak + 1 } else { 0 };
        self.best_streak = self.best_streak.max(self.streak);
        self.best_score = self.best_score.max(winning_score);
    }
}

#[cfg(test)]
mod tests {
    use spades_rules::{Action, BySeat, Seat};
    use spades_table::{Entropy, FaceDown, Input, Player, Table};

    use super::*;

    /// South's snapshots through a short match, in which South bids Nil every hand.
    fn snapshots(id: u8) -> Vec<Snapshot> {
        let players = vec![Player { name: String::new(), bot: None }; 4];
        let entropy = Entropy { key: [id; 32], id: id.into(), seed: 0 };
        let rules = Preset::Short.rules();
        let mut table = Table::new(rules, &players, BySeat::default(), None, &entropy);
        let mut seen = Vec::new();
        loop {
            let south = table.snapshot(Some(Seat::new(0)));
            seen.push(south.clone());
            match south.view.turn {
                _ if south.view.outcome.is_some() => return seen,
                Some(seat) => {
                    let Snapshot { view, decision, .. } = table.snapshot(Some(seat));
                    let bid =
                        Action::Bid(if seat.index() == 0 { Bid::Nil } else { Bid::Tricks(3) });
                    let action = if view.legal.contains(&bid) { bid } else { view.legal[0] };
                    table.handle(0, Input::Act { seat, decision, action });
                }
                None => rules.seats().for_each(|seat| {
                    let hand = south.sheet.len();
                    table.handle(0, Input::Ready { seat, hand, face_down: FaceDown::Never });
                }),
            }
        }
    }

    #[test]
    fn a_match_and_its_nils_count_once_however_often_they_are_seen() {
        let seen = snapshots(1);
        let mut stats = Stats::default();
        stats.begin(&seen[0]);
        let halfway = &seen[..seen.len() * 3 / 4];
        halfway.iter().chain(&seen).chain(&seen).for_each(|snapshot| stats.observe(snapshot));

        let sheet = &seen.last().unwrap().sheet;
        let made = sheet.iter().filter(|hand| hand.tricks[0] == 0).count() as u32;
        let [row] = &stats.rows[..] else { panic!("one preset was played") };
        assert_eq!((row.preset, row.played), (Some(Preset::Short), 1));
        assert_eq!(row.nils, Tries { tried: sheet.len() as u32, made });
    }

    #[test]
    fn a_match_begun_elsewhere_counts_for_nothing() {
        let mut stats = Stats::default();
        stats.begin(&snapshots(1)[0]);
        snapshots(2).iter().for_each(|snapshot| stats.observe(snapshot));
        assert_eq!(stats.rows, []);
    }

    #[test]
    fn a_loss_ends_the_streak_and_keeps_the_bests() {
        let mut row = Row::default();
        [Some(510), Some(560), None, Some(505)].into_iter().for_each(|score| row.count(score));
        assert_eq!((row.played, row.won, row.streak, row.best_streak), (4, 3, 1, 2));
        assert_eq!(row.best_score, Some(560));
    }

    #[test]
    fn an_assisted_loss_ends_the_unassisted_streak() {
        let mut stats = STORED.decode(include_str!("../fixtures/stats-1.json")).unwrap();
        stats.open.as_mut().unwrap().assisted = true;
        stats.abandon("0123456789abcdef");
        assert_eq!((stats.rows[0].played, stats.rows[0].streak), (12, 0));
    }

    #[test]
    fn stored_stats_still_open() {
        let mut stats = STORED.decode(include_str!("../fixtures/stats-1.json")).unwrap();
        stats.abandon("0123456789abcdef");
        assert_eq!((stats.rows[0].played, stats.rows[0].won, stats.rows[0].streak), (13, 7, 0));
    }
}
