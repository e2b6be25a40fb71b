//! What is always in view: scores, bags, contracts, the rules, and whether spades are broken.

use leptos::prelude::*;
use spades_house::{family, preset_name};
use spades_rules::{Bid, Phase, Side, Signals, Teams};
use spades_ui::{count, lasting, points, reword};

use crate::{play::Play, route::Panel, router};

pub(super) fn scores(play: Play) -> impl IntoView {
    let rules = move || play.scene().view.rules;
    let sides = move || {
        let scene = play.scene();
        let rules = scene.view.rules;
        let from_mine = rules.seats_from(scene.bottom()).take(rules.side_count());
        from_mine.map(|seat| side(play, rules.side_of(seat))).collect_view()
    };
    view! {
        <section
            class="scores"
            class:many=move || { rules().side_count() > 2 }
            class:solo=move || rules().options().teams == Teams::Solo
            aria-label="Scores"
        >
            {sides}
            <button aria-label="Score sheet" title="Score sheet" on:click=|_| router::open(Panel::Sheet)></button>
        </section>
    }
    .into_any()
}

fn side(play: Play, side: Side) -> impl IntoView {
    let scene = play.scene();
    let (view, rules) = (&scene.view, &scene.view.rules);
    let standing = play.standing();
    let bags = standing.bags[side];
    let heavy = rules.options().bag_limit.is_some_and(|limit| bags > 0 && bags + 2 >= limit);
    let taken = view.auction.tricks_toward_contract(rules, view.tricks.won(), side);
    let contract = view.auction.contract(rules, side);
    let all_bid = rules.seats_of(side).all(|seat| view.auction.bid(seat).is_some());
    let is_blind =
        rules.seats_of(side).any(|seat| matches!(view.auction.bid(seat), Some(Bid::Blind(_))));
    let (lead, rest) = match contract {
        Some(contract) if view.phase == Phase::Bidding => {
            (String::new(), format!("{} {contract}", if is_blind { "blind" } else { "bid" }))
        }
        Some(contract) if is_blind => (taken.to_string(), format!(" of blind {contract}")),
        Some(contract) => (taken.to_string(), format!(" of {contract}")),
        None if all_bid => (String::new(), "Nil".to_owned()),
        None if view.phase == Phase::Playing => (taken.to_string(), " won".to_owned()),
        None => Default::default(),
    };
    let unit = if lead.is_empty() { String::new() } else { reword(" tricks") };
    view! {
        <div class="side" data-side=scene.colour(side).to_string()>
            <span class="side-name">{scene.side_name(side)}</span>
            <b class="side-score">{points(standing.scores[side])}</b>
            <span class="side-bags" class:heavy=heavy>{count(bags, "bag")}</span>
            <span class="side-contract" class:made=contract.is_some_and(|contract| taken >= contract)>
                <b>{lead}</b>
                {rest}
                <span class="sr-only">{unit}</span>
            </span>
        </div>
    }
}

pub(super) fn facts(play: Play, title: Option<&'static str>) -> impl IntoView {
    let broken = move || play.scene().view.tricks.spades_broken();
    let progress = move || {
        let scene = play.scene();
        let (hand, options) = (scene.hand_number(), scene.view.rules.options());
        match options.hand_limit.filter(|_| title.is_some()) {
            Some(limit) => format!("Hand {hand} of {limit}"),
            None => format!("Hand {hand} · to {}", options.target),
        }
    };
    let name = move || match (title, lasting(&play.house).get()) {
        (None, house) if !house.is_empty() => house,
        _ => title
            .or_else(|| family(&play.scene().view.rules).map(preset_name))
            .unwrap_or("House rules")
            .into(),
    };
    let no_signals = move || play.scene().view.rules.signals() == Signals::default();
    view! {
        <button class="rules-chip" title="The rules in force" on:click=|_| router::open(Panel::Rules)>
            <b>{name} <span class="sr-only">" rules in force"</span></b>
            <span class="signals" hidden=no_signals>"with signals"</span>
            {progress}
        </button>
        <p class="broken" class:yes=broken hidden=move || !play.scene().view.rules.options().break_spades>
            <svg viewBox="0 0 100 100" aria-hidden="true"><use href="#suit-S" /></svg>
            {move || if broken() { "Spades\nbroken" } else { "Spades\nunbroken" }}
        </p>
    }
    .into_any()
}
