//! Tables filled in by the engine.

use spades_house::{preset_line, preset_name};
use spades_rules::{Bid, Deck, Preset, Rules, ScoredHand, Side};

use crate::markdown::with_suit_signs;
use crate::picture::NAMES;

/// A side's score for a hand, in the lines that the game shows.
pub(crate) fn sums(rules: &Rules, hand: &ScoredHand, side: Side) -> String {
    let story = rules.seats_of(side).filter_map(|seat| {
        let bid = match hand.auction.bid(seat)? {
            Bid::Nil => "Nil".to_owned(),
            Bid::BlindNil => "blind Nil".to_owned(),
            bid => bid.to_string(),
        };
        Some(format!("{} bid {bid} and took {}.", NAMES[seat.index()], hand.tricks[seat]))
    });
    let story = story.collect::<Vec<_>>().join(" ");
    let mut rows = String::new();
    let (before, after) = (&hand.before, &hand.after);
    let carried = before.scores[side] != 0;
    if carried {
        rows += &row(
            &format!("Before, with {}", bags(before.bags[side])),
            &before.scores[side].to_string(),
        );
    }
    for line in hand.lines(rules, side) {
        let text = match line.seat.map(|seat| NAMES[seat.index()]) {
            None => line.text,
            Some("You") => format!("Your {}", line.text),
            Some(name) => format!("{name}’s {}", line.text),
        };
        rows += &row(&text.replace(" Blind", " blind"), &format!("{:+}", line.points));
    }
    let total = if carried {
        format!("After, with {}", bags(after.bags[side]))
    } else {
        "This hand".to_owned()
    };
    let total = row(&total, &after.scores[side].to_string());
    format!("<p>{story}</p><table><tbody>{rows}</tbody><tfoot>{total}</tfoot></table>")
}

fn row(text: &str, points: &str) -> String {
    let (class, points) = match points.strip_prefix('-') {
        Some(lost) => (r#" class="bad""#, format!("−{lost}")),
        None => ("", points.replace("+0", "0")),
    };
    format!(r#"<tr><th scope="row">{text}</th><td{class}>{points}</td></tr>"#)
}

fn bags(count: u16) -> String {
    format!("{count} bag{}", if count == 1 { "" } else { "s" })
}

/// Rules for two to six players with this deck.
pub(crate) fn by_table_size(deck: Deck) -> [Rules; 5] {
    use Preset::{FivePlayer, SixPlayer, Standard, ThreePlayer, TwoPlayer};
    [TwoPlayer, ThreePlayer, Standard, FivePlayer, SixPlayer].map(|preset| {
        let mut options = preset.options();
        options.deck = deck;
        Rules::new(options).expect("any deck suits any number of players")
    })
}

pub(crate) fn taken_out(rules: &Rules) -> String {
    let names: Vec<String> = rules.taken_out().into_iter().map(|face| face.short_name()).collect();
    if names.is_empty() { "nothing".to_owned() } else { names.join(" ") }
}

pub(crate) fn packs(deck: Deck) -> String {
    let rows = by_table_size(deck).map(|rules| {
        format!(
            r#"<tr><th scope="row">{}</th><td>{}</td><td>{}</td><td>{}</td></tr>"#,
            rules.players(),
            with_suit_signs(&taken_out(&rules)),
            rules.pack().len(),
            rules.hand_size(),
        )
    });
    format!(
        "<table><thead><tr><th>Players</th><th>Take out</th><th>Pack</th><th>Cards each</th></tr></thead><tbody>{}</tbody></table>",
        rows.concat()
    )
}

/// Each preset, linked to its printable sheet.
pub(crate) fn presets() -> String {
    let link = |preset: &Preset| {
        let (name, summary) = (preset_name(*preset), preset_line(*preset));
        format!(
            r#"<a class="panel" href="cribsheet.html#{}"><strong>{name}</strong> {summary}</a>"#,
            preset.key()
        )
    };
    format!(r#"<div class="presets">{}</div>"#, Preset::ALL.iter().map(link).collect::<String>())
}
