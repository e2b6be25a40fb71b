//! The course: its list, and a lesson one step at a time. The address has `lesson=KEY` and `step=N`.

use leptos::prelude::*;
use spades_course::{FIRST, Lesson, lessons};
use spades_storage::{Game, keys::COURSE};
use spades_ui::{Glyph, Helper, Icon, reword};

use super::quiz::{Known, Quiz};
use crate::lesson_page::lesson_page;
use crate::route::{Route, Section, field};
use crate::router;

/// `step` is from 0.
fn route(key: &str, step: usize) -> Route {
    match (key, step) {
        (FIRST, _) => Route::Table(Game::Lesson),
        (_, 0) => Route::Learn(Section::Course, format!("lesson={key}")),
        _ => Route::Learn(Section::Course, format!("lesson={key}&step={}", step + 1)),
    }
}

pub(super) fn page(fields: &str) -> AnyView {
    let (all, key) = (lessons(), field(fields, "lesson").filter(|key| key != FIRST));
    let Some(at) = all.iter().position(|lesson| Some(lesson.key) == key.as_deref()) else {
        return list(&all);
    };
    let step = field(fields, "step").and_then(|step| step.parse::<usize>().ok()?.checked_sub(1));
    lesson(all[at].clone(), all.get(at + 1).map(|next| next.key), step.unwrap_or(0))
}

fn list(all: &[Lesson]) -> AnyView {
    let finished = COURSE.load().unwrap_or_default().finished;
    let open = Vec::from_iter(all.iter().filter(|lesson| !finished.contains(lesson.key)));
    let row = |(lesson, number): (&Lesson, usize)| {
        view! {
            <li>
                <a href=router::href(route(lesson.key, 0))>
                    <span class="number">{number}</span>
                    <span class="about"><b>{reword(&lesson.title)}</b><small>{reword(&lesson.summary)}</small></span>
                    {finished.contains(lesson.key).then(|| view! { <span class="badge best">"Done"</span> })}
                    <Icon glyph=Glyph::Right />
                </a>
            </li>
        }
    };
    let words = if open.len() == all.len() { "Start" } else { "Continue" };
    let start = open.first().map(
        |next| view! { <a class="btn primary" href=router::href(route(next.key, 0))>{words}</a> },
    );
    view! {
        <section class="panel lead">
            <p><b>{format!("{} of {} lessons", all.len() - open.len(), all.len())}</b>"Each takes two or three minutes."</p>
            {start}
        </section>
        <ol class="rows panel" aria-label="Lessons">{all.iter().zip(1..).map(row).collect_view()}</ol>
    }
    .into_any()
}

fn lesson(lesson: Lesson, next: Option<&'static str>, first: usize) -> AnyView {
    let (key, title, steps) =
        (lesson.key, reword(&lesson.title), lesson.pages.len() + lesson.exercises.len());
    let (step, coach) = (RwSignal::new(first.min(steps - 1)), Helper::default());
    Effect::new(move || {
        let route = route(key, step.get());
        router::remember(|address| address.route = route);
        window().scroll_to_with_x_and_y(0.0, 0.0);
    });
    let draw = move |at: usize| {
        let (body, quiz) = match lesson.pages.get(at) {
            Some(page) => (view! { <section class="panel"><h2>{reword(&page.title)}</h2>{lesson_page(page)}</section> }.into_any(), None),
            None => {
                let exercise = &lesson.exercises[at - lesson.pages.len()];
                let (record, answers) = exercise.position().ok()?;
                let quiz = Quiz::new(record, Known::Answers(answers), coach)?;
                (quiz.view(Some(&exercise.question), Some(&exercise.tip)), Some(quiz))
            }
        };
        let is_last = at + 1 == steps;
        if let Some(quiz) = quiz.filter(|_| is_last) {
            quiz.on_answer(move |_| COURSE.update(|course| _ = course.finished.insert(key.into())));
        }
        let onward = move || {
            let (to, words) = next
                .map_or((Route::learn(Section::Puzzles), "On to the puzzles"), |it| {
                    (route(it, 0), "Next lesson")
                });
            quiz.is_none_or(|quiz| quiz.is_right().is_some()).then(|| match is_last {
                true => view! { <a class="btn primary" href=router::href(to)>{words}</a> }.into_any(),
                false => view! { <button class="btn primary" on:click=move |_| step.set(at + 1)>"Next"</button> }.into_any(),
            })
        };
        Some(view! {
            {body}
            <div class="actions onward">
                <button class="btn" hidden={at == 0} on:click=move |_| step.set(at - 1)>"Back"</button>
                {onward}
            </div>
        })
    };
    view! {
        <header class="lesson-head">
            <h2>{title}</h2>
            <span class="muted">{move || format!("{} of {steps}", step.get() + 1)}</span>
        </header>
        <For each=move || [step.get()] key=|&at| at children=draw />
    }
    .into_any()
}
