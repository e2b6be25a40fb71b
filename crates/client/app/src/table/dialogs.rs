//! Things to look up during play.

use leptos::prelude::*;
use spades_rules::Record;
use spades_ui::{
    Dialog, Glyph, Proof, RulesInWords, RunningSheet, ScoreLines, button, download, notify, reword,
};

use super::cards::laid_card;
use crate::{play::Play, route::Panel, router};

pub(crate) fn dialog(play: Play, panel: Panel) -> Option<AnyView> {
    let (title, body) = match panel {
        Panel::Keys => ("Keyboard", keys()),
        Panel::Rules => {
            let (rules, name) = (play.scene().view.rules, play.house.get());
            ("Rules in force", view! { <RulesInWords rules name /> }.into_any())
        }
        Panel::Sheet => ("Score sheet", sheet(play)),
        Panel::LastTrick => ("Last trick", last_trick(play)),
        _ => return None,
    };
    Some(view! { <Dialog title=reword(title) on_close=router::close>{body}</Dialog> }.into_any())
}

pub(crate) fn export_item(play: Play) -> AnyView {
    button("item", Glyph::Download, "Export match", move || match play.host().record() {
        Some(record) => download("spades-match.json", "application/json", &record),
        None => notify("No hand has been finished yet."),
    })
}

pub(crate) fn fair_deal_item() -> AnyView {
    button("item", Glyph::Check, "Fair deal", || router::open(Panel::FairDeal))
}

/// Only where there is likely to be a keyboard.
pub(crate) fn keys_item() -> Option<AnyView> {
    let has_mouse = window().match_media("(any-pointer: fine)").ok()??.matches();
    has_mouse.then(|| button("item", Glyph::Keyboard, "Keyboard", || router::open(Panel::Keys)))
}

/// The commitment, and once the match is over, its key. `check` opens the review's proof, if allowed.
pub(crate) fn fair_deal(
    play: Play,
    shared: bool,
    check: Option<impl Fn() + Send + 'static>,
) -> AnyView {
    let scene = play.scene();
    let is_hidden = scene.sheet.is_empty() || check.is_none();
    let words = if scene.key.is_some() { "Check every deal" } else { "Luck so far" };
    let record =
        scene.key.as_ref().and_then(|_| Record::read(play.host().record()?.as_bytes()).ok());
    let nonces =
        record.and_then(|record| Some(record.fairness?.key?.nonces().to_vec())).unwrap_or_default();
    view! {
        <Dialog title="Fair deal" on_close=router::close>
            <Proof commitment=scene.commitment.clone() key=scene.key.clone() nonces shared />
            <footer class="actions" hidden=is_hidden>
                <button class="btn" on:click=move |_| check.iter().for_each(|check| check())>{words}</button>
            </footer>
        </Dialog>
    }
    .into_any()
}

fn keys() -> AnyView {
    let keys = [
        ("← →", "Move through your hand, or the bids"),
        ("Enter or Space", "Play the card, or make the bid"),
        ("0 to 13", "Jump to a bid; 0 is Nil, if there is one"),
        ("+", "Add a possible, in team bidding"),
        ("Tab", "Move between the parts of the table"),
        ("Esc", "Go back"),
        ("M", "Mute"),
        ("?", "List the keys"),
    ];
    let line = |(key, effect)| view! { <dt><kbd>{key}</kbd></dt><dd>{effect}</dd> };
    view! { <dl class="key-list">{keys.into_iter().map(line).collect_view()}</dl> }.into_any()
}

fn sheet(play: Play) -> AnyView {
    let scene = play.scene();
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

fn last_trick(play: Play) -> AnyView {
    let scene = play.scene();
    let Some(trick) = scene.view.last_trick() else {
        return view! { <p class="muted">{reword("No trick has been finished yet.")}</p> }
            .into_any();
    };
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
