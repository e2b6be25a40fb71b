//! The middle of the table: the trick, or whatever the viewer is asked to decide.

use leptos::prelude::*;
use spades_rules::{Action, Card, Phase, Seat};
use spades_ui::{CardBack, PackCard};

use super::{bidding::Bidding, each_card};
use crate::{scene::Scene, stage::Stage};

#[component]
pub(super) fn Centre(stage: Stage) -> impl IntoView {
    let phase = Memo::new(move |_| stage.scene().view.phase);
    let decision = move || match phase.get() {
        Phase::Drawing => (move || drawing(stage)).into_any(),
        Phase::Bidding => view! { <Bidding stage /> }.into_any(),
        Phase::Passing => (move || passing(&stage.scene())).into_any(),
        Phase::Playing | Phase::Over => ().into_any(),
    };
    let laid = move |card: Card| {
        move || {
            let scene = stage.scene();
            stage.laid().into_iter().find(|laid| laid.card == card).map(|laid| {
                let class = if laid.to.is_some() { "collected" } else { "" };
                laid_card(&scene, laid.seat, laid.card, laid.won, class, laid.path())
            })
        }
    };
    let cards = move |()| stage.laid().iter().map(|laid| laid.card).collect();
    let prompt = move || {
        let scene = stage.scene();
        let mine = scene.is_my_turn() && scene.view.phase == Phase::Playing && !stage.holds_trick();
        mine.then(|| view! { <p class="prompt">{scene.prompt()}</p> })
    };
    let taker = move || {
        let scene = stage.scene();
        let winner = scene.view.last_trick().filter(|_| stage.holds_trick())?.winner;
        Some(view! { <p class="taker">{scene.does(winner, "win")}</p> })
    };
    view! {
        <div class="centre" id="centre">
            <svg class="ring" viewBox="0 0 100 100" aria-hidden="true"><use href="#suit-S" /></svg>
            <div class="trick" class:finished=move || stage.holds_trick() role="group" aria-label="Cards on the table">
                {each_card(stage, Callback::new(cards), Callback::new(move |card| laid(card).into_any()))}
            </div>
            {decision}
            {prompt}
            {taker}
        </div>
        {move || stage.remark().map(|text| view! { <p class="remark">{text}</p> })}
    }
    .into_any()
}

/// A card of a trick, in front of the seat that played it.
pub(crate) fn laid_card(
    scene: &Scene,
    seat: Seat,
    card: Card,
    won: bool,
    class: &str,
    style: String,
) -> AnyView {
    let rules = scene.view.rules;
    let label = format!(
        "{}: {}{}",
        scene.name(seat),
        rules.face(card).name(),
        if won { ", the winner" } else { "" }
    );
    view! {
        <div
            class=format!("laid at-{} {class}{}", scene.place(seat), if won { " winner" } else { "" })
            style=style
            role="img"
            aria-label=label
            aria-hidden=(class == "collected").then_some("true")
        >
            <PackCard rules card />
        </div>
    }
    .into_any()
}

fn drawing(stage: Stage) -> AnyView {
    let scene = stage.scene();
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
        view! { <button class=class aria-disabled=idle data-first=(action == Action::Keep).then_some("") on:click=move |_| stage.act(action)>{name}</button> }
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
    let cards =
        if view.to_pass == 1 { "1 card".to_owned() } else { format!("{} cards", view.to_pass) };
    let (title, detail) = if scene.is_my_turn() {
        (format!("Pass {cards} to {taker}"), "Choose from your hand".to_owned())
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
