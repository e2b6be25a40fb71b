//! A verdict's parts, as the review and a quiz both show them.

use leptos::prelude::*;
use spades_coach::{Accuracy, Comparison, Grade, Verdict};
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
pub(crate) fn badge(verdict: &Verdict, wording: &Words) -> Option<AnyView> {
    let (name, class) = graded(verdict)?;
    let cost = (verdict.grade()? > Grade::Fine).then(|| format!(": −{}", wording.cost(verdict)));
    Some(view! { <span class=format!("badge {class}")>{name}{cost}</span> }.into_any())
}

/// The grade's name and class. A fine card that wastes a high one says so.
pub(crate) fn graded(verdict: &Verdict) -> Option<(&'static str, &'static str)> {
    Some(match (verdict.grade()?, verdict.choice()?.cheaper) {
        (Grade::Fine, Some(_)) => ("Wasteful", "slip"),
        (grade, _) => (grade.name(), grade_class(grade)),
    })
}

/// A dash where no choice counted.
pub(crate) fn mark(accuracy: Accuracy) -> String {
    if accuracy.is_empty() { "–".into() } else { accuracy.rounded().to_string() }
}

pub(crate) fn grade_class(grade: Grade) -> &'static str {
    ["best", "", "slip", "mistake", "mistake blunder"][grade as usize]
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
        <p class="reason"><b>{lead}</b>{wording.verdict(verdict)}</p>
        <ul class="choices" aria-label="How the choices compare">
            {wording.choices(advice, Some(verdict.action)).into_iter().map(row).collect_view()}
        </ul>
    }
    .into_any()
}
