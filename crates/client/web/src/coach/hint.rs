//! A hint. The worker that gives it is sent the player's view and nothing else.

use leptos::prelude::*;
use spades_coach::{Advice, Answer, Choice, Comparison, Question, Wording};
use spades_rules::{Action, View};
use spades_table::Command;
use spades_ui::{Glyph, Icon, Oracle, lasting, settings};

use crate::stage::Stage;

/// Bids run to 14 or more, and the far-fetched ones teach nothing.
const MOST_BIDS: usize = 4;

thread_local! {
    static SUGGESTED: ArcRwSignal<Option<Action>> = ArcRwSignal::default();
}

/// Whether the coach is pointing at this card or bid.
pub(crate) fn is_suggested(action: Action) -> bool {
    SUGGESTED.with(|suggested| lasting(suggested).get()) == Some(action)
}

/// Points at `action` for as long as the view being built is on show.
pub(super) fn suggest(action: Action) {
    SUGGESTED.with(|suggested| suggested.set(Some(action)));
    on_cleanup(|| SUGGESTED.with(|suggested| suggested.set(None)));
}

#[derive(Clone, Copy)]
pub(super) struct Hints {
    stage: Stage,
    oracle: Oracle<Answer>,
    /// The position that was asked about, and the advice once it has come.
    asked: RwSignal<Option<(View, Option<Advice>)>>,
}

impl Hints {
    pub(super) fn new(stage: Stage) -> Hints {
        let hints = Hints { stage, oracle: Oracle::default(), asked: RwSignal::default() };
        // Or an undo would bring an old hint back.
        Effect::new(move || {
            let scene = stage.scene();
            if hints.asked.read_untracked().as_ref().is_some_and(|(view, _)| *view != scene.view) {
                hints.asked.set(None);
            }
        });
        hints
    }

    pub(super) fn ask(self) {
        let scene = self.stage.scene();
        if self.asked.read().is_some() {
            return;
        }
        if !scene.assisted {
            self.stage.host().send(Command::Assist);
        }
        self.asked.set(Some((scene.view.clone(), None)));
        self.oracle.ask(&Question::Hint(Box::new(scene.view.clone())), move |answer| {
            if self.asked.read_untracked().as_ref().is_none_or(|(view, _)| *view != scene.view) {
                return;
            }
            if let Some(Answer::Hint(advice)) = answer {
                self.asked.set(Some((scene.view.clone(), Some(advice))));
            } else {
                self.asked.set(None);
                self.stage.say("The coach could not be reached. Try again.".into());
            }
        });
    }

    pub(super) fn note(self) -> Option<AnyView> {
        let (scene, (_, advice)) = (self.stage.scene(), self.asked.get()?);
        let wording = Wording::new(scene.view.rules, scene.names()).with_books(settings().books);
        let body = advice.map_or_else(
            || view! { <p>"Thinking…"</p> }.into_any(),
            |advice| words(&advice, &wording),
        );
        let note = view! {
            <div class="note hint">
                {body}
                <button class="btn quiet icon-only" aria-label="Dismiss" on:click=move |_| self.asked.set(None)>
                    <Icon glyph=Glyph::Close />
                </button>
            </div>
        };
        Some(note.into_any())
    }
}

fn words(advice: &Advice, wording: &Wording) -> AnyView {
    suggest(advice.best);
    let (verb, shown) = match advice.best {
        Action::Play(_) => ("Play ", usize::MAX),
        Action::Pass(_) => ("Pass ", usize::MAX),
        _ => ("", MOST_BIDS),
    };
    let choices = &advice.choices[..advice.choices.len().min(shown)];
    let compared = |choice: &Choice| wording.comparison(choice, advice.yardstick);
    let group = |alike: &[Choice]| {
        let names: Vec<String> = alike.iter().map(|choice| wording.action(choice.action)).collect();
        view! { <li class:worse={alike[0].comparison == Comparison::Worse}><b>{names.join(" ")}</b>{compared(&alike[0])}</li> }
    };
    let groups = choices.chunk_by(|a, b| compared(a) == compared(b) && !verb.is_empty()).map(group);
    view! {
        <p><b>{format!("{verb}{}. ", wording.action(advice.best))}</b>{wording.reason(&advice.reason)}</p>
        <ul hidden=choices.is_empty() aria-label="How the choices compare">{groups.collect_view()}</ul>
    }
    .into_any()
}
