//! The practice list: each clear mistake, set again as a question.

use std::sync::Arc;

use leptos::{prelude::*, task::spawn_local};
use spades_coach::Comparison;
use spades_rules::{Action, Record, Seat};
use spades_storage::reviews::{self, Drill};
use spades_ui::{Dialog, Glyph, Icon, dates, score_line, warn};

use super::board::{Position, board};
use super::choices::{explanation, moment, token};
use super::rows::{PAGE, empty, show_more};
use super::subject::{Subject, try_again};
use crate::route::{Panel, Route};
use crate::router;

const YOU: Seat = Seat::new(0);

fn subject(drill: &Drill) -> Option<Subject> {
    Subject::new(Record::read(drill.record.as_bytes()).ok()?, YOU, "You").ok()
}

#[derive(Clone, Copy)]
struct Practice(RwSignal<Vec<Drill>>);

impl Practice {
    /// Puts `drill` in the place of the one with this key; `None` removes it.
    fn change(self, key: String, drill: Option<Drill>) {
        let mut drills = self.0.write();
        if let Some(at) = drills.iter().position(|each| each.key == key) {
            drills.splice(at..=at, drill.clone());
        }
        spawn_local(async move {
            if let Err(why) = reviews::change_drill(&key, drill.as_ref()).await {
                warn(format!("Your practice list could not be saved: {why}."));
            }
        });
    }

    /// Opens the first unsolved position after the one with this key, or closes if there is none.
    fn next(self, key: &str) {
        let drills = self.0.read();
        let from = drills.iter().position(|each| each.key == key).map_or(0, |at| at + 1);
        let mut others =
            drills[from..].iter().chain(&drills[..from]).filter(|each| each.key != key);
        others
            .find(|each| !each.solved)
            .map_or_else(router::close, |next| router::open_item(Panel::Drill, &next.key));
    }
}

pub(crate) fn page() -> AnyView {
    let (practice, loaded) = (Practice(RwSignal::default()), RwSignal::new(false));
    spawn_local(async move {
        let read = reviews::drills()
            .await
            .map_err(|why| warn(format!("Your practice list could not be read: {why}.")));
        let mut drills = read.unwrap_or_default();
        drills.sort_by_key(|each| (each.solved, std::cmp::Reverse(each.when)));
        practice.0.try_set(drills);
        loaded.try_set(true);
    });
    let dialog = move |panel, key: String| {
        let drill = practice.0.read_untracked().iter().find(|each| each.key == key).cloned();
        question(practice, drill.filter(|_| panel == Panel::Drill)?)
    };
    let shown = RwSignal::new(PAGE);
    (move || loaded.get().then(|| (move || list(practice, shown), router::dialogs(dialog))))
        .into_any()
}

fn list(practice: Practice, shown: RwSignal<usize>) -> AnyView {
    let drills = practice.0.read();
    let unsolved = drills.iter().filter(|each| !each.solved).count();
    if drills.is_empty() {
        let words = "Press Review after a hand. Each clear mistake that the coach finds is set here for you to try again.";
        return empty(Glyph::Bulb, "Nothing to practise", words);
    }
    view! {
        <section class="panel lead">
            <p><b>{format!("{unsolved} to practise")}</b>"Positions where you went wrong. Find the better choice."</p>
            <button class="btn primary" hidden={unsolved == 0} on:click=move |_| practice.next("")>"Start"</button>
        </section>
        <ul class="rows panel" aria-label="Positions">{drills.iter().take(shown.get()).filter_map(row).collect_view()}</ul>
        {show_more(shown, drills.len())}
    }
    .into_any()
}

fn row(drill: &Drill) -> Option<AnyView> {
    let (subject, opened) = (subject(drill)?, drill.key.clone());
    let (wording, verdict) = (subject.wording(), &drill.verdict);
    let row = view! {
        <li>
            <button on:click=move |_| router::open_item(Panel::Drill, &opened)>
                {token(subject.rules(), &wording, verdict.action)}
                <span class="about">
                    <b>{moment(&subject.game.view(YOU))}</b>
                    <small>{format!("{} cost {} · {}", wording.action(verdict.action), wording.cost(verdict), dates::short(drill.when))}</small>
                </span>
                {drill.solved.then(|| view! { <span class="badge best">"Solved"</span> })}
                <Icon glyph=Glyph::Right />
            </button>
        </li>
    };
    Some(row.into_any())
}

fn question(practice: Practice, drill: Drill) -> Option<AnyView> {
    let subject = Arc::new(subject(&drill)?);
    let (rules, view, drill) = (subject.rules(), subject.game.view(YOU), StoredValue::new(drill));
    let picked = RwSignal::new(None::<Action>);
    let is_right = move |action| {
        let choices = &drill.read_value().verdict.advice.choices;
        choices
            .iter()
            .any(|choice| choice.action == action && choice.comparison != Comparison::Worse)
    };
    let pick = move |action| {
        picked.set(Some(action));
        let drill = Drill { solved: is_right(action), ..drill.get_value() };
        practice.change(drill.key.clone(), Some(drill));
    };
    let wording = subject.wording();
    let priced = |action: &&Action| {
        drill.read_value().verdict.advice.choices.iter().any(|each| each.action == **action)
    };
    let option = |&action: &Action| {
        let name = match action {
            Action::Play(card) | Action::Pass(card) => rules.face(card).name(),
            _ => wording.action(action),
        };
        view! { <button aria-label=name on:click=move |_| pick(action)>{token(rules, &wording, action)}</button> }
    };
    let options = view.legal.iter().filter(priced).map(option).collect_view();
    let answer = move || {
        let (action, mut verdict) = (picked.get()?, drill.get_value().verdict);
        let (class, words) =
            if is_right(action) { ("good", "Right") } else { ("bad", "Not quite") };
        verdict.action = action;
        let title = format!("{words}: {}", wording.action(action));
        Some(view! { <h3 class=class>{title}</h3>{explanation(&verdict, &wording)} })
    };
    let scores = score_line(&rules, &subject.names, &view.standing);
    let felt =
        board(Signal::stored(Position::seen_by(&subject.game, YOU)), &subject.names, YOU, None);
    let remove = move |_| {
        let key = drill.get_value().key;
        practice.next(&key);
        practice.change(key, None);
    };
    let dialog = view! {
        <Dialog title=format!("{}: your choice", moment(&view)) class="drill" on_close=router::close>
            <p class="muted fine">{spades_house::title(&rules)}" · "{scores}</p>
            <div class="stage">{felt}</div>
            <div class="options" role="group" aria-label="Your choice" hidden=move || picked.get().is_some()>{options}</div>
            <div class="said" aria-live="polite">{answer}</div>
            <footer class="actions">
                <button class="btn icon-only" aria-label="Remove from the list" on:click=remove><Icon glyph=Glyph::Trash /></button>
                <button class="btn" on:click=move |_| try_again(subject.record.clone(), Route::Practice.plain())>"Play it out"</button>
                <button class="btn" class:primary=move || picked.get().is_some() on:click=move |_| practice.next(&drill.get_value().key)>"Next"</button>
            </footer>
        </Dialog>
    };
    Some(dialog.into_any())
}
