//! Things to look up during play.

use leptos::prelude::*;
use spades_ui::{RulesInWords, RunningSheet, ScoreLines};

use crate::{stage::Stage, table::laid_card};

pub(super) fn keys() -> AnyView {
    let keys = [
        ("← →", "Move through your hand, or the bids"),
        ("Enter or Space", "Play the card, or make the bid"),
        ("0 to 13", "Jump to a bid; 0 is Nil"),
        ("Tab", "Move between the parts of the table"),
        ("Esc", "Go back"),
        ("M", "Mute"),
        ("?", "List the keys"),
    ];
    let line = |(key, effect)| view! { <dt><kbd>{key}</kbd></dt><dd>{effect}</dd> };
    view! { <dl class="key-list">{keys.into_iter().map(line).collect_view()}</dl> }.into_any()
}

pub(super) fn rules(stage: Stage) -> AnyView {
    view! { <RulesInWords rules=stage.scene().view.rules /> }.into_any()
}

pub(super) fn sheet(stage: Stage) -> AnyView {
    let scene = stage.scene();
    let (rules, names) = (scene.view.rules, scene.names());
    let Some(hand) = scene.sheet.last().cloned() else {
        return view! { <p class="muted">"No hand has been scored yet."</p> }.into_any();
    };
    view! {
        <RunningSheet rules sheet=scene.sheet.clone() names=names.clone() />
        <h3 class="eyebrow">{format!("Hand {}", hand.after.hands)}</h3>
        <ScoreLines rules hand names by_player=true />
    }
    .into_any()
}

pub(super) fn last_trick(stage: Stage) -> AnyView {
    let scene = stage.scene();
    let Some(trick) = scene.view.last_trick() else { return ().into_any() };
    let play = |(at, &(seat, card))| {
        view! {
            <li>
                {laid_card(&scene, seat, card, seat == trick.winner, "", String::new())}
                <span>{scene.name(seat).to_owned()} {(at == 0).then_some(" led")}</span>
                <b>{(seat == trick.winner).then_some("Winner")}</b>
            </li>
        }
    };
    view! { <ol class="last-trick">{trick.plays.iter().enumerate().map(play).collect_view()}</ol> }
        .into_any()
}
