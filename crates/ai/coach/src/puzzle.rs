//! The built-in puzzles. `examples/mine` writes them, one to a line of `puzzles.jsonl`.

use serde::{Deserialize, Serialize};
use spades_rules::{Action, Bid, DealKey, Game, Preset, Record, Rules, Seat, Standing};
use spades_table::{Level, Player};

use crate::{Theme, excerpt};

/// A position from a match between bots, with one clear answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Puzzle {
    /// Fixes the cards and the dealer.
    deal: u32,
    /// Each side's score, then each side's bags.
    #[serde(rename = "at")]
    start: ([i32; 2], [u16; 2]),
    /// The bids and cards so far, in the record's notation and in the order made.
    past: String,
    accept: String,
    pub themes: Vec<Theme>,
    pub rating: u16,
}

/// All of them, in the order in which they were mined.
pub fn puzzles() -> Vec<Puzzle> {
    Puzzle::read_all(Puzzle::FILE)
}

impl Puzzle {
    /// Apart from its reader, so that a page can fetch the one without the other.
    #[doc(hidden)]
    pub const FILE: &str = include_str!("../puzzles.jsonl");

    #[doc(hidden)]
    pub fn read_all(file: &str) -> Vec<Puzzle> {
        let read = |line| serde_json::from_str(line).expect("a test reads every line");
        file.lines().map(read).collect()
    }

    /// The hand that a deal's number stands for, at a score, before any bid.
    pub fn deal(deal: u32, jokers: bool, scores: [i32; 2], bags: [u16; 2]) -> Game {
        let mut options = if jokers { Preset::Jokers } else { Preset::Standard }.options();
        (options.blind_nil, options.first_hand_bids_itself) = (false, false);
        let mut start = Standing::default();
        start.scores[..2].copy_from_slice(&scores);
        start.bags[..2].copy_from_slice(&bags);
        let rules = Rules::new(options).expect("these options make a game");
        let mut game = Game::starting_at(rules, start);
        game.deal_by(&DealKey::new(format!("puzzle/{deal}"))).expect("a deal is due");
        game
    }

    /// `game` is that [`deal`](Self::deal), played as far as the solver's turn.
    pub fn new(
        deal: u32,
        game: &Game,
        accept: &[Action],
        themes: Vec<Theme>,
        rating: u16,
    ) -> Puzzle {
        let (rules, Standing { scores, bags, .. }) = (game.rules(), game.standing());
        let past = Vec::from_iter(game.actions(0).iter().map(|&(_, action)| word(rules, action)));
        let accept = Vec::from_iter(accept.iter().map(|&action| word(rules, action)));
        let start = ([scores[0], scores[1]], [bags[0], bags[1]]);
        Puzzle { deal, start, past: past.join(" "), accept: accept.join(" "), themes, rating }
    }

    pub fn id(&self) -> String {
        format!("{}-{}", self.deal, self.past.split_whitespace().count())
    }

    /// It stops at the solver's turn, with the solver at seat 0.
    pub fn record(&self) -> Record {
        let (scores, bags) = self.start;
        let mut game = Puzzle::deal(self.deal, self.themes.contains(&Theme::Jokers), scores, bags);
        for action in actions(*game.rules(), &self.past) {
            game.act(game.turn().unwrap_or_default(), action).expect("a test replays every puzzle");
        }
        turned(&game)
    }

    /// The right actions, under the rules of its [`record`](Self::record).
    pub fn accept(&self, rules: &Rules) -> Vec<Action> {
        actions(*rules, &self.accept).collect()
    }
}

/// Seats the solver at 0, among the usual bots.
fn turned(game: &Game) -> Record {
    let solver: Seat = game.turn().unwrap_or_default();
    let mut players = Player::solo_table(game.rules(), Level::Expert, Level::Hard);
    players.rotate_right(solver.index());
    excerpt(game, 0, game.actions(0).len(), solver, &players).expect("the hand has these actions")
}

fn word(rules: &Rules, action: Action) -> String {
    match action {
        Action::Play(card) => rules.face(card).to_string(),
        Action::Bid(bid) => bid.to_string(),
        _ => unreachable!("a puzzle's rules allow only bids and cards"),
    }
}

fn actions(rules: Rules, words: &str) -> impl Iterator<Item = Action> {
    words.split_whitespace().map(move |word| match word.parse() {
        Ok(tricks) => Action::Bid(Bid::Tricks(tricks)),
        Err(_) => {
            let card = word.parse().ok().and_then(|face| rules.card(face));
            card.map_or(Action::Bid(Bid::Nil), Action::Play)
        }
    })
}
