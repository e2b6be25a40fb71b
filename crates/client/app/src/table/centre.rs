//! The middle of the table: the trick, or whatever the viewer is asked to decide.

use leptos::prelude::*;
use spades_rules::{Action, Card, Phase};
use spades_ui::{CardBack, PackCard, count, says_books};

use super::bidding::bidding;
use super::cards::{each_card, laid_card};
use crate::play::{Play, Scene, news::is_cut};

pub(super) fn centre(play: Play) -> impl IntoView {
    let phase = Memo::new(move |_| play.scene().view.phase);
    let decision = move || match phase.get() {
        Phase::Drawing => (move || drawing(play)).into_any(),
        Phase::Bidding => untrack(|| bidding(play).into_any()),
        Phase::Passing => (move || passing(&play.scene())).into_any(),
        Phase::Playing | Phase::Over => ().into_any(),
    };
    let laid = move |card: Card| {
        move || {
            let scene = play.scene();
            let path = play.laid().into_iter().find(|path| path.laid.card == card)?;
            let class = match path.laid.to {
                Some(_) => "collected",
                None if play.pending() == Some(Action::Play(card)) => "pending",
                None => "",
            };
            Some(laid_card(&scene, path.laid.seat, card, path.laid.won, class, path.path()))
        }
    };
    let cards = move |()| play.laid().iter().map(|path| path.laid.card).collect();
    let prompt = move || {
        let scene = play.scene();
        let mine = scene.is_my_turn()
            && scene.view.phase == Phase::Playing
            && !play.holds_trick()
            && play.pending().is_none();
        mine.then(|| view! { <p class="prompt">{scene.prompt()}</p> })
    };
    let taker = move || {
        let scene = play.scene();
        let trick = scene.view.last_trick().filter(|_| play.holds_trick())?;
        let has_cut = trick.plays.iter().any(|&(_, card)| is_cut(&scene, card));
        let verb = if has_cut && says_books() { "cut" } else { "win" };
        Some(view! { <p class="taker">{scene.does(trick.winner, verb)}</p> })
    };
    view! {
        <div class="centre" id="centre">
            <svg class="ring" viewBox="0 0 100 100" aria-hidden="true"><use href="#suit-S" /></svg>
            <div class="contained">
                <div class="trick" class:finished=move || play.holds_trick() role="group" aria-label="Cards on the table">
                    {each_card(play, Callback::new(cards), Callback::new(move |card| laid(card).into_any()))}
                </div>
                {decision}{prompt}{taker}
            </div>
        </div>
    }
    .into_any()
}

fn drawing(play: Play) -> AnyView {
    let scene = play.scene();
    let view = &scene.view;
    let rules = view.rules;
    let drawer = view.turn.unwrap_or_default();
    let top = match view.offered {
        Some(card) => view! { <div role="img" aria-label=rules.face(card).name()><PackCard rules card /></div> }.into_any(),
        None => view! { <div><CardBack /></div> }.into_any(),
    };
    let title = if view.offered.is_some() {
        "Keep it, or take the next unseen".to_owned()
    } else {
        scene.is_doing(drawer, "drawing")
    };
    let choice = |action, name: &'static str, class: &'static str| {
        let idle = view.offered.is_none().then_some("true");
        view! { <button class=class aria-disabled=idle data-first=(action == Action::Keep).then_some("") on:click=move |_| play.act(action)>{name}</button> }
    };
    view! {
        <div class="ask draw" role="group" aria-label="The draw">
            <p class="ask-title">
                <b>{format!("Card {} of {}", view.counts[drawer] + 1, rules.hand_size())}</b>
                {title}
            </p>
            <div class="stock"><div><CardBack /></div>{top}</div>
            <div class="actions" hidden=view.seat.is_none()>
                {choice(Action::Discard, "Discard", "btn")}
                {choice(Action::Keep, "Keep", "btn primary")}
            </div>
        </div>
    }
    .into_any()
}

fn passing(scene: &Scene) -> AnyView {
    let view = &scene.view;
    let giver = view.turn.unwrap_or_default();
    let taker = view.rules.partner(giver).map_or("", |seat| scene.name(seat));
    let (title, detail) = if scene.is_my_turn() {
        (
            format!("Pass {} to {taker}", count(view.to_pass, "card")),
            "Choose from your hand".to_owned(),
        )
    } else {
        ("Nil exchange".to_owned(), scene.is_doing(giver, "passing"))
    };
    let rules = view.rules;
    let given = view.given.into_iter().filter(|_| scene.is_my_turn());
    view! {
        <div class="ask" class:waiting=!scene.is_my_turn()>
            <p class="ask-title"><b>{title}</b>{detail}</p>
            <div class="given">{given.map(|card| view! { <PackCard rules card /> }).collect_view()}</div>
        </div>
    }
    .into_any()
}
