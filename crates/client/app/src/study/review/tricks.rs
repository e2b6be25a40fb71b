//! The hand as a list: a row for the bids and for each trick, with the player's grades on it.

use leptos::prelude::*;
use spades_coach::Turn;
use spades_rules::{Action, Seat, Suit};
use spades_ui::reword;

use super::state::Study;
use crate::study::choices::{graded, moment};

pub(super) fn tricks(study: Study) -> AnyView {
    let subject = study.subject();
    let seats = Vec::from_iter(subject.rules().seats_from(subject.seat));
    let head = move |&seat: &Seat| {
        view! { <th scope="col">{move || study.subject().name(study.hand.get(), seat).to_owned()}</th> }
    };
    let heads = seats.iter().map(head).collect_view();
    let rows = move || {
        let subject = study.subject();
        let turns = Vec::from_iter(subject.turns[study.hand.get()].iter().enumerate());
        let rows =
            turns.chunk_by(|a, b| (a.1.view.phase, a.1.trick()) == (b.1.view.phase, b.1.trick()));
        rows.map(|turns| row(study, &seats, turns)).collect_view()
    };
    view! {
        <table aria-label=reword("Tricks")>
            <thead><tr><td></td>{heads}</tr></thead>
            <tbody>{rows}</tbody>
        </table>
        <p class="muted" aria-hidden="true">{reword("▸ led the trick, and the underlined card won it.")}</p>
    }
    .into_any()
}

/// `turns` come with their places in the hand.
fn row(study: Study, seats: &[Seat], turns: &[(usize, &Turn)]) -> AnyView {
    let (first, cards) = (
        turns[0].1,
        turns.iter().filter_map(|(_, turn)| match turn.action {
            Action::Play(card) => Some((turn.seat, card)),
            _ => None,
        }),
    );
    let winner =
        cards.reduce(|best, next| if next.1.beats(best.1) { next } else { best }).map(|it| it.0);
    let cell = |&seat: &Seat| {
        let own = turns.iter().filter(|(_, turn)| turn.seat == seat);
        let (led, won) = (winner.is_some() && first.seat == seat, winner == Some(seat));
        view! { <td>{own.map(|&(at, turn)| deed(study, at, turn, [led, won])).collect_view()}</td> }
    };
    let (name, cells) = (moment(&first.view), seats.iter().map(cell).collect_view());
    let short = first
        .trick()
        .map_or_else(|| name.replace("The ", "").replace("Bidding", "bid"), |it| it.to_string());
    view! { <tr><th scope="row" aria-label=name>{short}</th>{cells}</tr> }.into_any()
}

fn deed(study: Study, at: usize, turn: &Turn, [led, won]: [bool; 2]) -> AnyView {
    let (subject, hand) = (study.subject(), turn.hand);
    let (words, suit) = match turn.action {
        Action::Play(card) | Action::Pass(card) => (
            subject.wording(hand).action(turn.action).replace(" joker", " ★"),
            subject.rules().face(card).suit(),
        ),
        Action::Bid(bid) => (bid.name(), None),
        other => (subject.wording(hand).action(other), None),
    };
    let mark = Memo::new(move |_| graded(study.judging.verdicts.read().get(&(hand, at))?));
    let notes =
        [led.then_some(", led"), won.then_some(", won")].map(Option::unwrap_or_default).concat();
    view! {
        <button
            class=move || mark.get().map_or("", |it| it.1)
            data-suit=suit.map(Suit::name)
            data-led=led
            data-won=won
            aria-current=move || (study.at.get() == at + 1).then_some("step")
            on:click=move |_| study.explain(hand, at)
        >
            <b>{words}</b>
            <span class="sr-only">{notes}</span>
            <small>{move || mark.get().map(|it| it.0)}</small>
        </button>
    }
    .into_any()
}
