//! All that a seat knows of a position, so that nobody has to replay the hand: the score, the bids,
//! the trick so far, who is out of what, and which cards are gone.

use leptos::prelude::*;
use spades_rules::{Bid, Card, Phase, Seat, Suit, View};
use spades_ui::{PackCard, count, plain_suits, points, reword, side_name};

use super::YOU;

const SUITS: [Suit; 4] = [Suit::Spades, Suit::Hearts, Suit::Clubs, Suit::Diamonds];

pub(super) fn table(view: &View, names: &[String]) -> AnyView {
    let View { rules, standing, auction, tricks, .. } = view;
    let side = |side| {
        let need = auction.contract(rules, side).filter(|_| view.phase == Phase::Playing).map(
            |contract| match contract.saturating_sub(auction.tricks_toward_contract(
                rules,
                tricks.won(),
                side,
            )) {
                0 => "bid made".into(),
                need if need > tricks.left() => "set".into(),
                need => format!("need {need}"),
            },
        );
        let facts = [Some(count(standing.bags[side], "bag")), need].into_iter().flatten();
        view! {
            <li class:ours={side == rules.side_of(YOU)}>
                <b><span>{side_name(rules, names, side)}</span>" "{points(standing.scores[side])}</b>
                {Vec::from_iter(facts).join(" · ")}
            </li>
        }
    };
    let order = match view.phase {
        Phase::Playing => Vec::from_iter(rules.seats_from(tricks.leader())),
        _ => auction.order(rules).collect(),
    };
    let seats =
        order.into_iter().enumerate().map(|(place, it)| seat(view, &names[it.index()], it, place));
    view! {
        <ul class="sides" aria-label="The score">{rules.sides().map(side).collect_view()}</ul>
        <ol class="turns" aria-label="The players, in turn">{seats.collect_view()}</ol>
        {(!view.plays.is_empty()).then(|| cards_out(view))}
    }
    .into_any()
}

/// `place` is the seat's in the trick.
fn seat(view: &View, name: &str, seat: Seat, place: usize) -> AnyView {
    let (View { rules, auction, tricks, .. }, is_playing) = (view, view.phase == Phase::Playing);
    let bid = auction.bid(seat).map_or("To bid".into(), |bid| match bid {
        Bid::Tricks(_) => format!(
            "{} {}",
            crate::study::board::bid_verb(rules, auction, seat),
            bid.name_with(auction.possibles(seat))
        ),
        _ => bid.name(),
    });
    let lacks = SUITS.into_iter().filter(|&suit| seat != YOU && tricks.is_void(seat, suit));
    let lacks = String::from_iter(lacks.map(Suit::symbol));
    let rules = *rules;
    let laid = match tricks.trick().get(place) {
        Some(&card) => view! { <span class="slot" role="img" aria-label=rules.face(card).name()><PackCard rules card /></span> }.into_any(),
        None => view! { <span class="slot to-come" aria-hidden="true">{(seat == YOU).then_some("?")}</span> }.into_any(),
    };
    view! {
        <li class:ours={rules.side_of(seat) == rules.side_of(YOU)}>
            <b>{name.to_owned()}</b>
            <span>{bid}</span>
            {is_playing.then(|| view! { <span>{format!("Took {}", tricks.won()[seat])}</span> })}
            {(!tricks.trick().is_empty()).then_some(laid)}
            {(!lacks.is_empty()).then(|| view! { <span class="lacks">{plain_suits(&format!("No {lacks}"))}</span> })}
        </li>
    }
    .into_any()
}

/// Each suit's cards that the seat does not hold, with those that are gone struck out.
fn cards_out(view: &View) -> AnyView {
    let (rules, unseen) = (&view.rules, view.unseen());
    let others = rules.pack() - view.hand.unwrap_or_default();
    let line = |suit: Suit| {
        let rank = |card: Card| match rules.face(card) {
            face if face.suit() == Some(suit) => face.short_name().replace(suit.symbol(), ""),
            face if face.suit().is_none() => face.to_string(),
            face => plain_suits(&face.short_name()),
        };
        let mark =
            |card: Card| view! { <span class:spent=!unseen.contains(card)>{rank(card)}</span> };
        let out = Vec::from_iter(unseen.in_suit(suit).into_iter().rev().map(rank));
        let label = format!(
            "Still out in {}: {}",
            suit.name(),
            if out.is_empty() { "none".into() } else { out.join(", ") }
        );
        view! {
            <p role="img" aria-label=label>
                <b class:red={matches!(suit, Suit::Hearts | Suit::Diamonds)}>{plain_suits(&suit.symbol().to_string())}</b>
                {others.in_suit(suit).into_iter().rev().map(mark).collect_view()}
            </p>
        }
    };
    let left = reword(&format!(" · {} left", count(view.tricks.left(), "trick")));
    view! {
        <div class="cards-out">
            <small><b>"Still out"</b>" and "<span class="spent">"gone"</span>{left}</small>
            {SUITS.map(line)}
        </div>
    }
    .into_any()
}
