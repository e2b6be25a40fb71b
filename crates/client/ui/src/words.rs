//! Numbers, names and sentences as the player reads them.

use std::fmt::Display;

use leptos::prelude::*;
use spades_rules::{Ending, Face, Rules, Seat, Side, Standing};
use spades_table::Level;

use crate::{lasting::lasting, settings::settings};

thread_local! {
    static JOKER_GAME: ArcRwSignal<bool> = ArcRwSignal::default();
}

pub const LEVELS: [(Level, &str); 4] = [
    (Level::Easy, "Easy"),
    (Level::Normal, "Normal"),
    (Level::Hard, "Hard"),
    (Level::Expert, "Expert"),
];

pub fn level_name(level: Level) -> &'static str {
    LEVELS.iter().find(|each| each.0 == level).map_or("", |each| each.1)
}

/// Names the rules of the game on show, since a joker game has its own word for a trick.
pub fn speak_of(rules: &Rules) {
    let jokers = has_jokers(rules);
    JOKER_GAME.with(|game| game.maybe_update(|old| std::mem::replace(old, jokers) != jokers));
}

fn has_jokers(rules: &Rules) -> bool {
    rules.card(Face::BIG_JOKER).is_some()
}

/// Whether a trick is a book: as the player has chosen, or else as the game on show has it.
pub fn says_books() -> bool {
    books_with(JOKER_GAME.with(|game| lasting(game).get()))
}

fn books_with(jokers: bool) -> bool {
    let chosen = settings();
    chosen.books || !chosen.tricks && jokers
}

/// `text` in the player's word for a trick. Not for text that holds a name.
pub fn reword(text: &str) -> String {
    reword_as(says_books(), text)
}

/// The same, for text about rules that need not be those of the game on show.
pub(crate) fn reword_under(rules: &Rules, text: &str) -> String {
    reword_as(books_with(has_jokers(rules)), text)
}

fn reword_as(books: bool, text: &str) -> String {
    let text = plain_suits(text);
    if books { text.replace("trick", "book").replace("Trick", "Book") } else { text }
}

/// Marks each suit sign as text, which iOS would otherwise draw as an emoji.
pub fn plain_suits(text: &str) -> String {
    let mark = |letter| "♠♥♦♣".contains(letter).then_some('\u{fe0e}');
    let letters = text.chars().filter(|&letter| letter != '\u{fe0e}');
    letters.flat_map(|letter| [Some(letter), mark(letter)]).flatten().collect()
}

/// An error's message, with a capital and a full stop.
pub fn sentence(message: impl Display) -> String {
    let mut text = reword(&format!("{message}."));
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// `1 bag`, `2 matches`.
pub fn count(number: impl Display, thing: &str) -> String {
    let number = number.to_string();
    let plural = if thing.ends_with("ch") { "es" } else { "s" };
    format!("{number} {thing}{}", if number == "1" { "" } else { plural })
}

/// `Ann & Bo`, or one name in a solo game. `names` go by seat.
pub fn side_name(rules: &Rules, names: &[String], side: Side) -> String {
    let mut names: Vec<&str> =
        rules.seats_of(side).filter_map(|seat| Some(names.get(seat.index())?.as_str())).collect();
    if names.last() == Some(&"You") {
        names.reverse();
    }
    names.join(" & ")
}

/// `You & Sam 121, 1 bag · Riley & Morgan 84, 4 bags`.
pub fn score_line(rules: &Rules, names: &[String], standing: &Standing) -> String {
    let side = |side| {
        let (score, bags) = (points(standing.scores[side]), count(standing.bags[side], "bag"));
        format!("{} {score}, {bags}", side_name(rules, names, side))
    };
    rules.sides().map(side).collect::<Vec<_>>().join(" · ")
}

/// `You & Sam win`, `Riley wins`, `A draw`.
pub fn verdict(rules: &Rules, names: &[String], winner: Option<Side>, me: Option<Seat>) -> String {
    let Some(side) = winner else { return "A draw".into() };
    let is_one =
        rules.side_count() == rules.players() && me.is_none_or(|me| rules.side_of(me) != side);
    format!("{} win{}", side_name(rules, names, side), if is_one { "s" } else { "" })
}

/// How a match of so many hands ended.
pub fn ending(rules: &Rules, ending: Ending, hands: u16) -> String {
    let (options, hands) = (rules.options(), count(hands, "hand"));
    match ending {
        Ending::Target => format!("Reached {} in {hands}", options.target),
        Ending::Floor => {
            format!("A score fell to {} in {hands}", points(options.floor.unwrap_or(0)))
        }
        Ending::Sets => {
            let how = if options.sets_in_a_row { "hands in a row" } else { "times" };
            format!("Set {} {how}", options.sets_to_lose.unwrap_or(0))
        }
        Ending::Board => "Short of board on the first hand".into(),
        Ending::Boston => reword("A Boston: every trick of the hand"),
        Ending::Stopped => format!("Finished early, after {hands}"),
        _ => format!("After {hands}"),
    }
}

/// A score, with a true minus sign.
pub fn points(score: i32) -> String {
    if score < 0 { format!("−{}", score.unsigned_abs()) } else { score.to_string() }
}

/// A change in score: `+40`, `−60`, `0`.
pub fn signed(change: i32) -> String {
    if change > 0 { format!("+{change}") } else { points(change) }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_suit_sign_is_marked_as_text_once() {
        assert_eq!(super::plain_suits("A♠ and 2♥\u{fe0e}."), "A♠\u{fe0e} and 2♥\u{fe0e}.");
    }
}
