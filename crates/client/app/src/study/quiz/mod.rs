//! One position, set as a question. Puzzles, lessons and the practice list all ask this way.

mod table;

use std::sync::Arc;

use leptos::{html, prelude::*};
use spades_coach::{Advice, Answer, Grade, Question, Verdict};
use spades_rules::{Action, Card, Phase, Record, Seat, View};
use spades_ui::{Helper, PackCard, reword, settings, sorted};

use super::choices::explanation;
use crate::judging::subject::Subject;

pub(super) const YOU: Seat = Seat::new(0);

/// What is known of the answer before the coach is asked.
pub(super) enum Known {
    Answers(Vec<Action>),
    Advice(Advice),
    Nothing,
}

#[derive(Clone, Copy)]
pub(super) struct Quiz {
    subject: StoredValue<Arc<Subject>>,
    answers: StoredValue<Option<Vec<Action>>>,
    /// The inner `None` is a coach that could not be reached.
    advice: RwSignal<Option<Option<Advice>>>,
    picked: RwSignal<Option<Action>>,
}

impl Quiz {
    /// `record` stops at the turn of seat 0.
    pub(super) fn new(record: Record, known: Known, coach: Helper) -> Option<Quiz> {
        let subject = Subject::new(record, YOU, "You").ok()?;
        let (answers, advice) = match known {
            Known::Answers(answers) => (Some(answers), RwSignal::new(None)),
            Known::Advice(advice) => (None, RwSignal::new(Some(Some(advice)))),
            Known::Nothing => (None, RwSignal::new(None)),
        };
        if advice.read_untracked().is_none() {
            coach.ask(&Question::hint(&subject.game.view(YOU)), move |answer| {
                advice.try_set(Some(if let Some(Answer::Hint(it)) = answer {
                    Some(it)
                } else {
                    None
                }));
            });
        }
        let (subject, answers) = (StoredValue::new(Arc::new(subject)), StoredValue::new(answers));
        Some(Quiz { subject, answers, advice, picked: RwSignal::default() })
    }

    pub(super) fn record(self) -> Record {
        self.subject.read_value().record.clone()
    }

    fn verdict(self) -> Option<Verdict> {
        Some(Verdict::new(self.advice.get()??, self.picked.get()?))
    }

    /// `None` until it is answered, and the answer is judged.
    pub(super) fn is_right(self) -> Option<bool> {
        let picked = self.picked.get()?;
        self.answers.read_value().as_ref().map(|answers| answers.contains(&picked)).or_else(|| {
            let verdict = self.verdict()?;
            Some(verdict.choice().is_some_and(|choice| verdict.advice.accepts(choice)))
        })
    }

    /// Calls `note` once, when the answer is judged.
    pub(super) fn on_answer(self, note: impl Fn(bool) + 'static) {
        let is_right = Memo::new(move |_| self.is_right());
        Effect::new(move || _ = is_right.get().map(|is_right| untrack(|| note(is_right))));
    }

    /// `question` has a default for each kind of choice. `tip` is shown with the answer.
    pub(super) fn view(self, question: Option<&str>, tip: Option<&str>) -> AnyView {
        let subject = self.subject.get_value();
        let view = subject.game.view(YOU);
        let question = reword(question.unwrap_or(match view.phase {
            Phase::Bidding => "What do you bid?",
            Phase::Passing => "Which card do you pass?",
            Phase::Playing if view.tricks.trick().is_empty() => "What do you lead?",
            Phase::Playing => "What do you play?",
            _ => "Do you keep this card?",
        }));
        let (tip, said) = (tip.map(reword), NodeRef::<html::Div>::new());
        // The answer may be below the fold, and the keyboard's next stop is after it.
        Effect::new(move || _ = self.picked.get().and(said.get()).map(|said| said.focus()));
        view! {
            <div class="quiz">
                <section class="stage" aria-label="The position"><div class="position">
                    {table::table(&view, &subject.names)}
                    <p class="ask-line">{question}</p>
                    {self.hand(&view)}
                    {self.keys(&view)}
                </div></section>
                <div class="said" node_ref=said tabindex="-1" aria-live="polite">{move || self.answer(tip.clone())}</div>
            </div>
        }
        .into_any()
    }

    /// A button for an action, which is marked once the question is answered.
    fn option(self, action: Option<Action>, name: String, face: AnyView) -> AnyView {
        let is_open = move || action.is_some() && self.picked.get().is_none();
        let is_answer = move || {
            let best = || self.advice.get().flatten().map(|advice| vec![advice.best]);
            let answers = self.picked.get().and_then(|_| self.answers.get_value().or_else(best));
            answers.zip(action).is_some_and(|(answers, action)| answers.contains(&action))
        };
        let mark = move || match self.is_right().filter(|_| self.picked.get() == action) {
            Some(true) => Some("right"),
            Some(false) => Some("wrong"),
            None => is_answer().then_some("right"),
        };
        view! {
            <button
                aria-label=name
                aria-disabled=move || (!is_open()).to_string()
                data-mark=mark
                on:click=move |_| _ = is_open().then(|| self.picked.set(action))
            >
                {face}
            </button>
        }
        .into_any()
    }

    fn hand(self, view: &View) -> AnyView {
        let rules = view.rules;
        let card = |card: Card| {
            let (name, face) =
                (rules.face(card).name(), view! { <PackCard rules card /> }.into_any());
            let action = [Action::Play(card), Action::Pass(card)]
                .into_iter()
                .find(|it| view.legal.contains(it));
            match view.phase {
                Phase::Playing | Phase::Passing => self.option(action, name, face),
                _ => view! { <span role="img" aria-label=name>{face}</span> }.into_any(),
            }
        };
        let cards = sorted(view.hand.unwrap_or_default(), settings()).into_iter().map(card);
        view! { <div class="options" role="group" aria-label="Your hand">{cards.collect_view()}</div> }.into_any()
    }

    /// The choices that are not cards.
    fn keys(self, view: &View) -> AnyView {
        let wording = self.subject.read_value().wording(0);
        let key = |&action: &Action| {
            let (name, face) = match action {
                Action::Play(_) | Action::Pass(_) => return None,
                Action::Bid(bid) => {
                    (format!("Bid {}", bid.name().to_ascii_lowercase()), bid.name())
                }
                _ => (wording.action(action), wording.action(action)),
            };
            Some(self.option(Some(action), name, face.into_any()))
        };
        let offered = view.offered.map(|card| {
            let (rules, name) = (view.rules, view.rules.face(card).name());
            view! { <span role="img" aria-label=name><PackCard rules card /></span> }
        });
        let keys = Vec::from_iter(view.legal.iter().filter_map(key));
        (!keys.is_empty())
            .then(|| view! { <div class="options answers" role="group" aria-label="Your choice">{offered}{keys}</div> })
            .into_any()
    }

    fn answer(self, tip: Option<String>) -> Option<AnyView> {
        let (picked, wording) = (self.picked.get()?, self.subject.read_value().wording(0));
        let is_close = self.verdict().is_some_and(|it| it.grade() == Some(Grade::Fine));
        let title = self.is_right().map(|is_right| {
            let (class, words) = match is_right {
                true => ("good", "Right"),
                false if is_close => ("", "Close, but not the answer"),
                false => ("bad", "Not this time"),
            };
            view! { <h2 class=class>{format!("{words}: {}", wording.action(picked))}</h2> }
        });
        let why = match (self.verdict(), self.advice.read().is_some()) {
            (Some(verdict), _) => explanation(&verdict, &wording),
            (None, true) => view! { <p class="muted">"The coach could not be reached. Reload to try again."</p> }.into_any(),
            (None, false) => view! { <p class="muted">"Thinking…"</p> }.into_any(),
        };
        Some(
            view! { {title}{tip.map(|tip| view! { <p class="lesson-tip">{tip}</p> })}{why} }
                .into_any(),
        )
    }
}
