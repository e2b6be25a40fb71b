//! Moving through a hand and between hands, by button or key.

use leptos::{ev, prelude::*};
use spades_coach::Turn;
use spades_rules::Phase;
use spades_ui::{Glyph, Icon, listen, reword};

use super::state::Study;
use crate::study::choices::moment;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    Start,
    TrickBack,
    Back,
    On,
    TrickOn,
    End,
}

impl Step {
    /// How many turns have been made after the step.
    fn from(self, at: usize, turns: &[Turn]) -> usize {
        // The end of the draw, the bidding, the pass and each trick.
        let rests = |&at: &usize| {
            turns.get(at).is_none_or(|next| {
                let leads =
                    next.view.phase == Phase::Playing && next.view.tricks.trick().is_empty();
                leads || next.view.phase != turns[at - 1].view.phase
            })
        };
        match self {
            Step::Start => 0,
            Step::TrickBack => (1..at).rfind(rests).unwrap_or(0),
            Step::Back => at.saturating_sub(1),
            Step::On => turns.len().min(at + 1),
            Step::TrickOn => (at + 1..turns.len()).find(rests).unwrap_or(turns.len()),
            Step::End => turns.len(),
        }
    }
}

pub(super) fn steps(study: Study) -> AnyView {
    let after =
        move |step: Step| step.from(study.at.get(), &study.subject().turns[study.hand.get()]);
    listen(ev::keydown, move |event| {
        let taken = document().query_selector("dialog[open], select:focus, input:focus-visible");
        if event.alt_key() || event.ctrl_key() || event.meta_key() || matches!(taken, Ok(Some(_))) {
            return;
        }
        study.at.set(after(match event.key().as_str() {
            "Home" => Step::Start,
            "ArrowUp" => Step::TrickBack,
            "ArrowLeft" => Step::Back,
            "ArrowRight" => Step::On,
            "ArrowDown" => Step::TrickOn,
            "End" => Step::End,
            _ => return,
        }));
        event.prevent_default();
    });

    let button = |step, name: &'static str, key: &'static str, glyph, double: bool| {
        let name = reword(name);
        view! {
            <button
                class="btn"
                data-repeats
                class:double=double
                title=format!("{name} ({key})")
                aria-label=name
                aria-disabled=move || (after(step) == study.at.get()).to_string()
                on:click=move |_| study.at.set(after(step))
            >
                <Icon glyph />
                {double.then(|| view! { <Icon glyph /> })}
            </button>
        }
    };
    view! {
        <div class="steps" role="group" aria-label="Step through the hand">
            {button(Step::TrickBack, "Previous trick", "↑", Glyph::Left, true)}
            {button(Step::Back, "Step back", "←", Glyph::Left, false)}
            <b class="moment">{move || study.turn().map_or("The deal".into(), |(_, turn)| moment(&turn.view))}</b>
            {button(Step::On, "Step on", "→", Glyph::Right, false)}
            {button(Step::TrickOn, "Next trick", "↓", Glyph::Right, true)}
        </div>
    }
    .into_any()
}

pub(super) fn hands(study: Study) -> AnyView {
    let subject = study.subject();
    let option = |hand: usize| {
        let scored = &subject.game.sheet()[hand];
        view! {
            <option value=hand prop:selected=move || study.hand.get() == hand>
                {format!("Hand {}", scored.after.hands)}
            </option>
        }
    };
    let choose = move |event| _ = event_target_value(&event).parse().map(|hand| study.go(hand, 0));
    view! { <select class="input" aria-label="Hand" on:change=choose>{subject.hands().map(option).collect_view()}</select> }
        .into_any()
}
