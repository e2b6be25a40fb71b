//! The players around the table.

use leptos::prelude::*;
use spades_rules::{Bid, Phase, Seat};
use spades_ui::{count, lasting, reword, settings};

use super::portrait::{bots_portrait, framed, persons_portrait};
use crate::play::{Play, Scene, news::bid_in_words, talk};

/// What a host puts over a seat's face.
type Marks = Callback<Seat, AnyView>;

/// The seat at the bottom: the viewer's, unless they only watch.
pub(super) fn mine(play: Play, marks: Marks) -> impl IntoView {
    move || seat(play, play.scene().bottom(), marks)
}

pub(super) fn others(play: Play, marks: Marks) -> impl IntoView {
    move || {
        let scene = play.scene();
        let others = scene.view.rules.seats_from(scene.bottom()).skip(1);
        others.map(|each| seat(play, each, marks)).collect_view()
    }
}

fn seat(play: Play, seat: Seat, marks: Marks) -> AnyView {
    let scene = &*play.scene();
    let view = &scene.view;
    let mine = view.seat == Some(seat);
    let deals = view.auction.dealer() == seat;
    let count = if mine { 0 } else { view.counts[seat] };
    let backs = (0..count).map(|at| view! { <i style=format!("--i:{at};--n:{count}")></i> });
    let (kind, won, bid) = tally(scene, seat);
    let bubble = move || {
        let said = play
            .bubbles()
            .into_iter()
            .find(|said| said.seat == Some(seat) && !play.shows_summary())?;
        Some(view! { <span class="bubble">{said.words}</span> })
    };
    view! {
        <div
            class=format!("seat at-{}{}", scene.place(seat), if view.turn == Some(seat) { " to-act" } else { "" })
            data-side=scene.colour(view.rules.side_of(seat)).to_string()
            role="img"
            aria-label=describe(scene, seat)
        >
            <div class="face" id=format!("seat-{}", seat.index())>
                <span class="backs">{backs.collect_view()}</span>
                {move || face(play, seat)}
                {bubble}
                {marks.run(seat)}
                <span class="count" hidden=count == 0>{count.to_string()}</span>
                <span class="dealer" title="Dealer" hidden=!deals>"D"</span>
            </div>
            <span class="seat-name">{scene.name(seat).to_owned()}</span>
            <span class=format!("tally {kind}")><b>{won}</b>{bid}</span>
        </div>
    }
    .into_any()
}

/// Until a person chooses a portrait, the viewer has a spade and anyone else their initial.
pub(super) fn face(play: Play, seat: Seat) -> AnyView {
    let scene = play.scene();
    let chosen = match scene.view.seat == Some(seat) {
        true => settings().portrait,
        false => lasting(&play.portraits).read()[seat],
    };
    let (picture, initial) = if scene.is_bot(seat) {
        (bots_portrait(scene.name(seat), seat.index()), None)
    } else if let Some(picture) = chosen.and_then(persons_portrait) {
        (picture, None)
    } else if scene.view.seat == Some(seat) {
        (r##"<use href="#suit-S" x="14" y="13" width="36" height="36"/>"##.to_owned(), None)
    } else {
        (String::new(), scene.name(seat).chars().next())
    };
    framed(&picture, initial)
}

/// The class of a seat's tally, its tricks won, and its bid.
fn tally(scene: &Scene, seat: Seat) -> (&'static str, String, String) {
    let view = &scene.view;
    let won = view.tricks.won()[seat];
    let bidding = matches!(view.phase, Phase::Drawing | Phase::Bidding | Phase::Passing);
    if let Some(held) = scene.holding(seat).filter(|_| bidding) {
        return ("fresh said", String::new(), format!("Said {}", talk::in_short(held)));
    }
    // A side's one contract is with its score, and not at both seats.
    let Some(bid) = view.auction.own_bid(&view.rules, seat) else {
        return match view.auction.bid(seat) {
            _ if !bidding => ("", won.to_string(), String::new()),
            Some(Bid::Blind(_)) => ("fresh", String::new(), "Blind".to_owned()),
            _ => ("", String::new(), "–".to_owned()),
        };
    };
    let number = if bid == Bid::BlindNil && !bidding { "B·Nil".to_owned() } else { bid.name() };
    match bid {
        Bid::Tricks(_) if bidding => ("fresh", String::new(), format!("Bid {number}")),
        _ if bidding => ("fresh", String::new(), number),
        Bid::Nil | Bid::BlindNil => {
            (if won == 0 { "nil" } else { "failed" }, won.to_string(), format!(" / {number}"))
        }
        _ => ("", won.to_string(), format!(" / {number}")),
    }
}

fn describe(scene: &Scene, seat: Seat) -> String {
    let view = &scene.view;
    let partner = view.seat.is_some_and(|me| view.rules.partner(me) == Some(seat));
    let bid = match scene.holding(seat) {
        Some(held) => Some(format!("said {}", talk::in_words(held))),
        None => view
            .auction
            .own_bid(&view.rules, seat)
            .map(|_| format!("bid {}", bid_in_words(scene, seat))),
    };
    let won = view.tricks.won()[seat];
    let parts = [
        Some(scene.name(seat).to_owned()),
        partner.then(|| "your partner".to_owned()),
        (view.auction.dealer() == seat).then(|| "dealer".to_owned()),
        bid,
        Some(reword(&format!("{} won", count(won, "trick")))),
        Some(format!("{} in hand", view.counts[seat])),
        (view.turn == Some(seat)).then(|| "to act".to_owned()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
