//! The practice list: each clear mistake, set again as a question.

use leptos::{prelude::*, task::spawn_local};
use spades_rules::{Record, View};
use spades_storage::reviews::{self, Drill};
use spades_ui::{Dialog, Glyph, Helper, Icon, dates, warn};

use super::choices::moment;
use super::quiz::{Known, Quiz, YOU};
use super::rows::{PAGE, empty, show_more};
use crate::judging::subject::try_again;
use crate::route::{Panel, Route, Section};
use crate::router;

fn position(drill: &Drill) -> Option<(Record, View)> {
    let record = Record::read(drill.record.as_bytes()).ok()?;
    let view = record.replay().ok()?.view(YOU);
    Some((record, view))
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
    let coach = Helper::default();
    let dialog = move |panel, key: String| {
        let drill = practice.0.read_untracked().iter().find(|each| each.key == key).cloned();
        question(practice, coach, drill.filter(|_| panel == Panel::Drill)?)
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

/// It says when and where, and nothing of the choice that was made or its price.
fn row(drill: &Drill) -> Option<AnyView> {
    let ((record, view), opened) = (position(drill)?, drill.key.clone());
    let facts = format!(
        "Hand {} · {} · {}",
        view.standing.hands + 1,
        spades_house::title(&record.rules),
        dates::short(drill.when)
    );
    let row = view! {
        <li>
            <button on:click=move |_| router::open_item(Panel::Drill, &opened)>
                <span class="about"><b>{moment(&view)}</b><small>{facts}</small></span>
                {drill.solved.then(|| view! { <span class="badge best">"Solved"</span> })}
                <Icon glyph=Glyph::Right />
            </button>
        </li>
    };
    Some(row.into_any())
}

fn question(practice: Practice, coach: Helper, drill: Drill) -> Option<AnyView> {
    let ((record, view), advice) = (position(&drill)?, drill.verdict.advice.clone());
    // The first release priced only the choice that was made with care, so its positions are judged again.
    let known = if advice.expected.is_some() { Known::Advice(advice) } else { Known::Nothing };
    let (quiz, key) = (Quiz::new(record, known, coach)?, StoredValue::new(drill.key.clone()));
    quiz.on_answer(move |solved| {
        practice.change(key.get_value(), Some(Drill { solved, ..drill.clone() }))
    });
    let remove = move |_| {
        let key = key.get_value();
        practice.next(&key);
        practice.change(key, None);
    };
    let dialog = view! {
        <Dialog title=format!("{} · {}", moment(&view), spades_house::title(&view.rules)) class="wide" on_close=router::close>
            {quiz.view(None, None)}
            <footer class="actions">
                <button class="btn icon-only" aria-label="Remove from the list" on:click=remove><Icon glyph=Glyph::Trash /></button>
                <button class="btn" on:click=move |_| try_again(quiz.record(), Route::learn(Section::Practice).plain())>"Play it out"</button>
                <button class="btn" class:primary=move || quiz.is_right().is_some() on:click=move |_| practice.next(&key.get_value())>"Next"</button>
            </footer>
        </Dialog>
    };
    Some(dialog.into_any())
}
