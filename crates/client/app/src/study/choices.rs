//! A verdict's parts, as the review and the practice list both show them.

use leptos::prelude::*;
use spades_coach::{Comparison, Verdict};
use spades_rules::{Action, Phase, Rules, View};
use spades_ui::{PackCard, reword};

use crate::advice::{Compared, Words};

/// A card's face, or any other action's words. It is a picture only.
pub(crate) fn token(rules: Rules, wording: &Words, action: Action) -> AnyView {
    match action {
        Action::Play(card) | Action::Pass(card) => view! { <PackCard rules card /> }.into_any(),
        _ => {
            let words =
                if let Action::Bid(bid) = action { bid.name() } else { wording.action(action) };
            view! { <span class="token" class:long={words.len() > 3} aria-hidden="true">{words.clone()}</span> }.into_any()
        }
    }
}

/// `Bidding`, `Trick 4`.
pub(crate) fn moment(view: &View) -> String {
    match view.phase {
        Phase::Drawing => "The draw".into(),
        Phase::Bidding => "Bidding".into(),
        Phase::Passing => "The pass".into(),
        _ => reword(&format!("Trick {}", view.plays.len() / view.rules.players() + 1)),
    }
}

/// How the choice that was made is marked.
pub(crate) fn badge(verdict: &Verdict, wording: &Words) -> AnyView {
    let (class, words) = match verdict.comparison() {
        _ if verdict.mistake => ("mistake", format!("Mistake: −{}", wording.cost(verdict))),
        None => return ().into_any(),
        Some(Comparison::Best) => ("best", "Best".into()),
        Some(Comparison::Equal) => ("best", "As good as the best".into()),
        Some(Comparison::Close) => ("", "About equal".into()),
        Some(Comparison::Worse) => ("slip", format!("−{}", wording.cost(verdict))),
    };
    view! { <span class=format!("badge {class}")>{words}</span> }.into_any()
}

/// The best choice with its reason, and how the rest compare.
pub(crate) fn explanation(verdict: &Verdict, wording: &Words) -> AnyView {
    let advice = &verdict.advice;
    let lead = match verdict.comparison() {
        _ if advice.best == verdict.action => String::new(),
        Some(Comparison::Worse) => format!("{} was better. ", wording.action(advice.best)),
        _ => format!("The coach's choice: {}. ", wording.action(advice.best)),
    };
    let row = |Compared { action, name, worth, is_worse }| {
        view! { <li class:made={action == verdict.action} class:worse=is_worse><b>{name}</b><span>{worth}</span></li> }
    };
    view! {
        <p class="reason"><b>{lead}</b>{wording.reason(&advice.reason)}</p>
        <ul class="choices" aria-label="How the choices compare">
            {wording.choices(advice, Some(verdict.action)).into_iter().map(row).collect_view()}
        </ul>
    }
    .into_any()
}
