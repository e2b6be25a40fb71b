//! Worked examples. The engine gives each answer, which must be the one that the text expects.

use std::fmt::Debug;

use serde::Deserialize;
use serde_json::{Value, json};
use spades_rules::{
    Action, Auction, Card, Cards, Deck, Face, FieldError, Game, NotACard, Record, RecordError,
    Rules, Seat, Standing, Tricks, View,
};

use crate::markdown::with_suit_signs;
use crate::picture::{self, Held};
use crate::tables;

const YOU: Seat = Seat::new(0);
const SAMPLE_HAND: &str = include_str!("../pages/sample-hand.json");

#[derive(Debug, thiserror::Error)]
pub(crate) enum ExampleError {
    #[error(transparent)]
    Unreadable(#[from] serde_json::Error),
    #[error(transparent)]
    NotACard(#[from] NotACard),
    #[error(transparent)]
    BadRules(#[from] FieldError),
    #[error(transparent)]
    Refused(#[from] RecordError),
    #[error("{0} is not in the pack, or is there twice")]
    NotInPack(Face),
    #[error("the sample hand has no such moment")]
    NoSuchMoment,
    #[error("the text says {said}, but the engine says {found}")]
    Untrue { said: String, found: String },
}

type Worked<T = String> = Result<T, ExampleError>;

/// `rules` are as in a record; absent, they are Standard. Seat 0 and side 0 are the reader's.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
enum Example {
    /// Cards to look at; `back` is one face down.
    Hand {
        cards: String,
        #[serde(default)]
        marked: String,
    },
    /// What a hand may bid.
    Bids {
        rules: Value,
        cards: String,
        legal: Vec<Value>,
    },
    Trick {
        rules: Option<Value>,
        leader: Seat,
        plays: String,
        winner: Seat,
    },
    /// Your side's points for a hand, from a `start` of your score and bags.
    Score {
        title: String,
        rules: Option<Value>,
        start: Option<(i32, u16)>,
        bids: Value,
        tricks: Value,
        points: i32,
    },
    /// A deck's highest trumps, and what four players take out of it.
    Trumps {
        deck: Deck,
        top: String,
        out: String,
    },
    /// Your choice in the sample hand, `after` so many cards.
    SampleTurn {
        after: usize,
        legal: String,
    },
    SampleTrick {
        number: usize,
        winner: Seat,
    },
    SampleScore {
        points: Vec<i32>,
    },
    /// The cards dealt to `each` of two to six players.
    Packs {
        deck: Deck,
        each: Vec<u8>,
    },
    Presets {},
}

/// The picture for a fenced block of this `kind`.
pub(crate) fn work(kind: &str, setup: &str) -> Worked {
    match serde_json::from_value(json!({ kind: serde_json::from_str::<Value>(setup)? }))? {
        Example::Hand { cards, marked } => hand(&cards, &marked),
        Example::Bids { rules, cards, legal } => bids(&read_rules(Some(rules))?, &cards, &legal),
        Example::Trick { rules, leader, plays, winner } => {
            trick(&read_rules(rules)?, leader, &plays, winner)
        }
        Example::Score { title, rules, start, bids, tricks, points } => {
            let (score, bags) = start.unwrap_or_default();
            let record = json!({
                "version": 1,
                "rules": rules.unwrap_or(json!({})),
                "start": {"scores": [score, 0], "bags": [bags, 0]},
                "hands": [{"dealer": 3, "bids": bids, "tricks": tricks}],
            });
            scores(&replay(&record.to_string())?, &title, &[points])
        }
        Example::Trumps { deck, top, out } => {
            trumps(&read_rules(Some(json!({ "deck": deck })))?, &top, &out)
        }
        Example::SampleTurn { after, legal } => sample_turn(after, &legal),
        Example::SampleTrick { number, winner } => sample_trick(number, winner),
        Example::SampleScore { points } => {
            scores(&replay(SAMPLE_HAND)?, "The hand’s score", &points)
        }
        Example::Packs { deck, each } => {
            agree(each, tables::by_table_size(deck).map(|rules| rules.hand_size()).to_vec())?;
            Ok(tables::packs(deck))
        }
        Example::Presets {} => Ok(tables::presets()),
    }
}

fn hand(cards: &str, marked: &str) -> Worked {
    let rules = Rules::default();
    let marked = read_cards(&rules, marked)?;
    let held = cards.split(' ').map(|name| {
        let card = read_cards(&rules, name.trim_start_matches("back"))?.pop();
        let marked = card.is_some_and(|card| marked.contains(&card));
        Ok(Held { marked, ..Held::new(card.map(|card| rules.face(card))) })
    });
    Ok(baize(&picture::fan(&rules, &held.collect::<Worked<Vec<_>>>()?)))
}

fn bids(rules: &Rules, cards: &str, said: &[Value]) -> Worked {
    let cards = read_cards(rules, cards)?;
    agree(cards.len(), rules.hand_size().into())?;
    let start = Standing::default();
    let auction = Auction::new(rules, &start, Seat::new(3));
    let legal = auction.legal(rules, &start, YOU, cards.iter().copied().collect());
    let legal: Vec<String> = legal
        .into_iter()
        .filter_map(
            |action| if let Action::Bid(bid) = action { Some(bid.to_string()) } else { None },
        )
        .collect();
    agree(said.iter().map(|bid| bid.to_string().replace('"', "")).collect(), legal.clone())?;
    let legal = legal.join(" or ").replace("nil", "Nil");
    Ok(baize(&format!("{}<p>You bid {legal}</p>", plain_fan(rules, &cards))))
}

fn trick(rules: &Rules, leader: Seat, plays: &str, said: Seat) -> Worked {
    let plays: Vec<_> = rules.seats_from(leader).zip(read_cards(rules, plays)?).collect();
    let mut tricks = Tricks::new(rules, leader);
    agree(Some(said), plays.iter().find_map(|&(_, card)| tricks.play(card)))?;
    Ok(baize(&picture::trick(rules, &plays, Some(said))))
}

fn scores(game: &Game, title: &str, said: &[i32]) -> Worked {
    let hand = game.sheet().last().ok_or(ExampleError::NoSuchMoment)?;
    let sides = game.rules().sides().take(said.len());
    agree(said.to_vec(), sides.clone().map(|side| hand.points(side)).collect())?;
    let sums: String = sides.map(|side| tables::sums(game.rules(), hand, side)).collect();
    Ok(format!(r#"<div class="sums"><strong>{title}</strong>{sums}</div>"#))
}

fn trumps(rules: &Rules, top: &str, out: &str) -> Worked {
    let top = read_cards(rules, top)?;
    let spades = rules.pack() & Cards::SPADES;
    agree(top.clone(), spades.into_iter().rev().take(top.len()).collect())?;
    agree(out.split_whitespace().map(str::parse).collect::<Result<_, _>>()?, rules.taken_out())?;
    let note =
        format!("{} trumps. Four players take out {}.", spades.len(), tables::taken_out(rules));
    Ok(baize(&format!("{}<p>{}</p>", plain_fan(rules, &top), with_suit_signs(&note))))
}

fn sample_turn(after: usize, said: &str) -> Worked {
    let view = sample_view(after)?;
    let rules = &view.rules;
    let mut hand: Vec<Card> = view.hand.unwrap_or_default().into_iter().rev().collect();
    hand.sort_by_key(|card| "SHCD".find(card.suit().letter()));
    let allowed = |card: &Card| view.check(Action::Play(*card)).is_ok();
    agree(read_cards(rules, said)?, hand.iter().copied().filter(allowed).collect())?;
    let held = |card: &Card| Held { dimmed: !allowed(card), ..Held::new(Some(rules.face(*card))) };
    let fan = picture::fan(rules, &hand.iter().map(held).collect::<Vec<_>>());
    let down = &view.plays[after - after % rules.players()..];
    let table = if down.is_empty() { String::new() } else { picture::trick(rules, down, None) };
    Ok(baize(&(table + &fan)))
}

fn sample_trick(number: usize, said: Seat) -> Worked {
    let view = sample_view(4 * number)?;
    let trick = view.last_trick().ok_or(ExampleError::NoSuchMoment)?;
    agree(said, trick.winner)?;
    Ok(baize(&picture::trick(&view.rules, trick.plays, Some(said))))
}

/// What you see of the sample hand once this many cards have been played.
fn sample_view(played: usize) -> Worked<View> {
    let game = replay(SAMPLE_HAND)?;
    let bidding = game.actions(0).iter().take_while(|(_, act)| !matches!(act, Action::Play(_)));
    Ok(game.rewound(0, bidding.count() + played).ok_or(ExampleError::NoSuchMoment)?.view(YOU))
}

fn agree<T: PartialEq + Debug>(said: T, found: T) -> Worked<()> {
    if said == found {
        return Ok(());
    }
    Err(ExampleError::Untrue { said: format!("{said:?}"), found: format!("{found:?}") })
}

fn replay(record: &str) -> Worked<Game> {
    Ok(Record::read(record.as_bytes())?.replay()?)
}

fn read_rules(rules: Option<Value>) -> Worked<Rules> {
    Ok(Rules::from_json(&rules.unwrap_or(json!({})))?)
}

fn read_cards(rules: &Rules, names: &str) -> Worked<Vec<Card>> {
    let mut cards = Vec::new();
    for name in names.split_whitespace() {
        let face = name.parse()?;
        let card = rules.card(face).filter(|card| !cards.contains(card));
        cards.push(card.ok_or(ExampleError::NotInPack(face))?);
    }
    Ok(cards)
}

fn plain_fan(rules: &Rules, cards: &[Card]) -> String {
    let held: Vec<_> = cards.iter().map(|&card| Held::new(Some(rules.face(card)))).collect();
    picture::fan(rules, &held)
}

fn baize(pictures: &str) -> String {
    format!(r#"<div class="baize">{pictures}</div>"#)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_untrue_example_of_any_kind_is_refused() {
        let mirror = r#"{"rules": {"preset": "mirror"}, "legal": [2],
            "cards": "QS 7S 3S AH 9H 4H KC 8C 6C 2C JD 5D 3D"}"#;
        let untrue = [
            ("bids", mirror),
            ("trick", r#"{"leader": 0, "plays": "AD 2S 5D 9D", "winner": 0}"#),
            ("score", r#"{"title": "", "bids": [4,2,3,2], "tricks": [3,2,6,2], "points": 70}"#),
            ("trumps", r#"{"deck": "jjdd", "top": "BJ LJ 2S 2D", "out": "2C 2H"}"#),
            ("trumps", r#"{"deck": "jjdd", "top": "BJ LJ 2D 2S", "out": "2C 2D"}"#),
            ("sample-turn", r#"{"after": 18, "legal": "AS JC 9C 6C 4C"}"#),
            ("sample-trick", r#"{"number": 3, "winner": 3}"#),
            ("sample-score", r#"{"points": [62, 51]}"#),
            ("packs", r#"{"deck": "standard", "each": [13, 17, 13, 10, 10]}"#),
        ];
        for (kind, setup) in untrue {
            assert!(matches!(work(kind, setup), Err(ExampleError::Untrue { .. })), "{setup}");
        }
    }
}
