//! The sheet itself.

use leptos::prelude::*;
use spades_house::{House, in_words, signal_names, title};
use spades_rules::{Cards, Face, Rules};
use spades_ui::{CardFace, PackCard, reword, rules_section};

use super::pack;

/// More than fit: the style sheet shows as many as the rules leave room for.
const BLANK_ROWS: usize = 16;
/// Past these many letters the print gets smaller, so that it stays on one page.
const WORDY: usize = 1500;
const WORDIEST: usize = 2100;

pub(super) fn sheet(house: &House) -> AnyView {
    let rules = house.rules();
    let name = if house.name().is_empty() { title(&rules) } else { house.name().to_owned() };
    let (mut sections, signals) = (in_words(&rules), signal_names(&rules).is_some());
    if signals {
        // Someone learning the game needs the rules before the signals.
        sections.rotate_left(1);
    }
    let marked = sections.iter().flat_map(|each| &each.sentences).any(|each| each.unusual);
    let letters: usize =
        sections.iter().flat_map(|each| &each.sentences).map(|each| each.text.len()).sum();
    let aim = "Everyone plays one card in turn, and the best card takes the trick. Before each \
               hand, bid how many tricks you will take; then try to take that many.";
    view! {
        <article class="cribsheet" class:wordy={letters > WORDY} class:wordiest={letters > WORDIEST}>
            <header>
                <p class="eyebrow">"How to play Spades with real cards"</p>
                <h1>{name}</h1>
                <p>{reword(aim)} {marked.then_some(" Rules in bold differ from Standard.")}</p>
            </header>
            {set_up(rules)}
            <div class="crib-rules">{sections.into_iter().map(|section| rules_section(&rules, section)).collect_view()}</div>
            {score_grid(&rules)}
        </article>
    }
    .into_any()
}

fn set_up(rules: Rules) -> AnyView {
    let face = |face: Face| view! { <CardFace code=face.to_string() /> }.into_any();
    let removed = pack::to_remove(&rules);
    let (making, pack) = match removed.is_empty() {
        true => ("1. Leave the jokers in", vec![face(Face::BIG_JOKER), face(Face::LITTLE_JOKER)]),
        false => ("1. Take these out", removed.into_iter().map(face).collect()),
    };
    let hand = view! { <CardFace code="back" /> <b>"× " {rules.hand_size()}</b> };
    let spades = rules.pack() & Cards::SPADES;
    let top = spades.into_iter().rev().take(6);
    let top = top.map(|card| view! { <PackCard rules card /> }).collect_view();
    let trumps = format!(
        "There are {} trumps, from the top as shown. Any of them beats every other card.",
        spades.len()
    );
    view! {
        <div class="crib-steps">
            {step(making, pack.into_any(), &pack::preparing(&rules))}
            {step("2. Deal", hand.into_any(), &pack::dealing(&rules))}
            {step("3. Know the trumps", top.into_any(), &trumps)}
        </div>
    }
    .into_any()
}

fn step(title: &'static str, cards: AnyView, text: &str) -> AnyView {
    view! {
        <section>
            <h2>{title}</h2>
            <div class="crib-cards" aria-hidden="true">{cards}</div>
            <p>{reword(text)}</p>
        </section>
    }
    .into_any()
}

/// Ruled lines to keep score on, in whatever is left of the paper.
fn score_grid(rules: &Rules) -> AnyView {
    let row = |cells: [&'static str; 4]| {
        let side = |_| view! { <span>{cells.map(|text| view! { <i>{text}</i> })}</span> };
        view! { <div>{rules.sides().map(side).collect_view()}</div> }
    };
    view! {
        <div class="crib-grid">
            <div>{rules.sides().map(|_| view! { <span>"Name"</span> }).collect_view()}</div>
            {row(["Bid", "Took", "Bags", "Score"])}
            {(0..BLANK_ROWS).map(|_| row([""; 4])).collect_view()}
        </div>
    }
    .into_any()
}
