//! A pad's hands, scored from the top.

use spades_rules::{Game, HandError, ScoredHand, Seat, Standing};

use super::{Pad, Setting};

/// Why a hand is kept but not scored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flag {
    Refused(HandError),
    /// The hand that bids itself is flagged, and no other can take its place.
    AwaitsFirstHand,
    FirstHandHasBids,
}

impl From<HandError> for Flag {
    fn from(error: HandError) -> Flag {
        Flag::Refused(error)
    }
}

impl Flag {
    /// The cause in words. `reword` is given only text that holds no name.
    pub fn words(&self, names: &[String], reword: &dyn Fn(&str) -> String) -> String {
        use HandError::{Bid, MatchOver, MissingBid, MissingTricks, SpadeCount, TrickCount};
        let (seat, text) = match self {
            Flag::AwaitsFirstHand => (None, "Waiting for the first hand to be corrected".into()),
            Flag::FirstHandHasBids => {
                (None, "The first hand bids itself, but this has bids".into())
            }
            Flag::Refused(error) => match error {
                TrickCount { found: 1, wanted } => (None, format!("1 trick, not {wanted}")),
                TrickCount { found, wanted } => (None, format!("{found} tricks, not {wanted}")),
                SpadeCount { found, spades } => {
                    (None, format!("Bids come to {found}, but there are {spades} spades"))
                }
                MatchOver => (None, "Played after the match ended".into()),
                Bid { seat, cause, .. } => (Some(seat), cause.to_string()),
                MissingBid(seat) => (Some(seat), "no bid entered".into()),
                MissingTricks(seat) => (Some(seat), "enter this player’s own tricks".into()),
                other => (None, other.to_string()),
            },
        };
        match seat.and_then(|seat| names.get(seat.index())) {
            Some(name) => format!("{name}: {}", reword(&text)),
            None => reword(&text),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub setting: Setting,
    pub score: Result<ScoredHand, Flag>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reckoning {
    /// The hands that score.
    pub game: Game,
    /// One for each hand written on the pad.
    pub rows: Vec<Row>,
}

impl Reckoning {
    pub(super) fn new(pad: &Pad) -> Reckoning {
        let game = Game::starting_at(pad.rules(), pad.written.start);
        let mut so_far = Reckoning { game, rows: Vec::new() };
        for hand in &pad.written.hands {
            let setting = so_far.next_setting();
            let game = &mut so_far.game;
            let scored = game.sheet().len();
            let score = if game.standing().bids_itself(game.rules()) && !setting.bids_itself() {
                Err(Flag::AwaitsFirstHand)
            } else if setting.bids_itself() && hand.bids.iter().any(Option::is_some) {
                Err(Flag::FirstHandHasBids)
            } else {
                let no_tricks = HandError::MissingTricks(Seat::default());
                let added = game.add(hand);
                added.and(game.sheet().get(scored).cloned().ok_or(no_tricks)).map_err(Flag::from)
            };
            so_far.rows.push(Row { setting, score });
        }
        if pad.written.stopped {
            so_far.game.stop();
        }
        so_far
    }

    /// Flagged hands count in the numbering, as they were played.
    pub fn next_setting(&self) -> Setting {
        let standing = *self.game.standing();
        let hands = self.rows.last().map_or(standing.hands, |row| row.setting.number());
        Setting { rules: *self.game.rules(), standing: Standing { hands, ..standing } }
    }
}
