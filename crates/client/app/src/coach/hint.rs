//! A hint. The worker that gives it is sent the player's view and nothing else.

use leptos::prelude::*;
use spades_coach::{Advice, Answer, Question};
use spades_rules::{Action, View};
use spades_ui::{Glyph, Helper, button};

use crate::advice::{Compared, Words};
use crate::play::Play;

#[derive(Clone, Copy)]
pub(super) struct Hints {
    play: Play,
    helper: Helper,
    /// The position that was asked about, and the advice once it has come.
    asked: RwSignal<Option<(View, Option<Advice>)>>,
}

impl Hints {
    pub(super) fn new(play: Play) -> Hints {
        let hints = Hints { play, helper: Helper::default(), asked: RwSignal::default() };
        // Or an undo would bring an old hint back.
        Effect::new(move || {
            let scene = play.scene();
            if hints
                .asked
                .read_untracked()
                .as_ref()
                .is_some_and(|(view, _)| *view != scene.deciding())
            {
                hints.asked.set(None);
            }
        });
        hints
    }

    /// Nothing comes of it off the player's turn.
    pub(super) fn ask(self) {
        let scene = self.play.scene();
        let position = scene.deciding();
        if !scene.is_my_turn()
            || self.asked.read_untracked().as_ref().is_some_and(|it| it.0 == position)
        {
            return;
        }
        self.asked.set(Some((position.clone(), None)));
        self.helper.ask(&Question::hint(&position), move |answer| {
            if self.asked.read_untracked().as_ref().is_none_or(|(view, _)| *view != position) {
                return;
            }
            if let Some(Answer::Hint(advice)) = answer {
                self.asked.set(Some((position.clone(), Some(advice))));
            } else {
                self.asked.set(None);
                self.play.say("The coach could not be reached. Try again.".into());
            }
        });
    }

    pub(super) fn advice(self) -> Option<Advice> {
        self.asked.get().filter(|(view, _)| *view == self.play.scene().deciding())?.1
    }

    pub(super) fn note(self) -> Option<AnyView> {
        let (scene, (_, advice)) = (self.play.scene(), self.asked.get()?);
        advice.iter().for_each(|advice| self.play.suggest(advice.best));
        let wording = Words::new(scene.view.rules, scene.names());
        let body = advice.map_or_else(
            || view! { <p>"Thinking…"</p> }.into_any(),
            |advice| words(&advice, &wording),
        );
        let note = view! {
            <div class="note hint">
                {body}
                {button("btn quiet icon-only", Glyph::Close, "Dismiss", move || self.asked.set(None))}
            </div>
        };
        Some(note.into_any())
    }
}

fn words(advice: &Advice, wording: &Words) -> AnyView {
    let verb = match advice.best {
        Action::Play(_) => "Play ",
        Action::Pass(_) => "Pass ",
        _ => "",
    };
    let choices = wording.choices(advice, None);
    let group = |alike: &[Compared]| {
        let names: Vec<&str> = alike.iter().map(|choice| choice.name.as_str()).collect();
        view! { <li class:worse=alike[0].is_worse><b>{names.join(" ")}</b>{alike[0].worth.clone()}</li> }
    };
    let groups = choices.chunk_by(|a, b| a.worth == b.worth && !verb.is_empty()).map(group);
    view! {
        <p><b>{format!("{verb}{}. ", wording.action(advice.best))}</b>{wording.reason(&advice.reason)}</p>
        <ul hidden=choices.is_empty() aria-label="How the choices compare">{groups.collect_view()}</ul>
    }
    .into_any()
}
