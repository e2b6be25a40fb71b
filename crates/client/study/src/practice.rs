//! The practice list: each clear mistake, set again as a question.

use std::sync::Arc;

use leptos::{prelude::*, task::spawn_local};
use spades_archive::Change;
use spades_coach::Comparison;
use spades_rules::{Action, Record, Seat};
use spades_ui::{Dialog, Glyph, Icon, points, side_name, warn};

use crate::board::{Position, board};
use crate::choices::{explanation, moment, token};
use crate::history::date;
use crate::kept::{self, Drill, Kept};
use crate::side_game;
use crate::subject::Subject;

const PAGE: usize = 25;
const YOU: Seat = Seat::new(0);

impl Drill {
    /// `None` unless its record stops at a choice of the player's.
    pub(crate) fn subject(&self) -> Option<Subject> {
        let subject = Subject::new(Record::read(self.record.as_bytes()).ok()?, YOU, "You").ok()?;
        subject.game.view(YOU).legal.contains(&self.verdict.advice.best).then_some(subject)
    }
}

#[derive(Clone, Copy)]
struct Practice {
    drills: RwSignal<Vec<Drill>>,
    open: RwSignal<Option<Drill>>,
}

impl Practice {
    /// Puts `drill` in the place of the one with this key; `None` removes it.
    fn change(self, key: String, drill: Option<Drill>) {
        let change = drill
            .as_ref()
            .map_or(Change { shelf: Drill::SHELF, key: key.clone(), text: None }, Kept::change);
        let mut drills = self.drills.write();
        if let Some(at) = drills.iter().position(|each| each.key == key) {
            drills.splice(at..=at, drill);
        }
        spawn_local(async move {
            if let Err(why) = kept::write(&[change]).await {
                warn(format!("Your practice list could not be saved: {why}."));
            }
        });
    }

    /// Opens the first unsolved position after the one with this key, or closes if there is none.
    fn next(self, key: &str) {
        let drills = self.drills.read();
        let from = drills.iter().position(|each| each.key == key).map_or(0, |at| at + 1);
        let mut others =
            drills[from..].iter().chain(&drills[..from]).filter(|each| each.key != key);
        self.open.set(others.find(|each| !each.solved).cloned());
    }
}

pub(crate) fn page() -> AnyView {
    let practice = Practice { drills: RwSignal::default(), open: RwSignal::default() };
    let (loaded, shown) = (RwSignal::new(false), RwSignal::new(PAGE));
    spawn_local(async move {
        let mut drills = kept::all(Drill::SHELF, Drill::FORMAT).await.unwrap_or_else(|why| {
            warn(format!("Your practice list could not be read: {why}."));
            Vec::new()
        });
        drills.sort_by_key(|each| (each.solved, std::cmp::Reverse(each.when)));
        practice.drills.try_set(drills);
        loaded.try_set(true);
    });
    let count = move || practice.drills.read().len();
    let unsolved = move || practice.drills.read().iter().filter(|each| !each.solved).count();
    let rows = move || {
        practice
            .drills
            .read()
            .iter()
            .take(shown.get())
            .filter_map(|drill| row(practice, drill))
            .collect_view()
    };
    view! {
        <section class="panel empty" hidden=move || !loaded.get() || { count() > 0 }>
            <Icon glyph=Glyph::Bulb />
            <h2>"Nothing to practise"</h2>
            <p>"Press Review after a hand. Each clear mistake that the coach finds is set here for you to try again."</p>
            <a class="btn primary" href="./">"Play a hand"</a>
        </section>
        <div hidden=move || count() == 0>
            <section class="panel lead">
                <p><b>{move || format!("{} to practise", unsolved())}</b>"Positions where you went wrong. Find the better choice."</p>
                <button class="btn primary" hidden=move || unsolved() == 0 on:click=move |_| practice.next("")>"Start"</button>
            </section>
            <ul class="rows panel" aria-label="Positions">{rows}</ul>
            <div class="actions" hidden=move || { shown.get() >= count() }>
                <button class="btn" on:click=move |_| *shown.write() *= 2>"Show more"</button>
            </div>
        </div>
        <For each=move || practice.open.get() key=|drill| drill.key.clone() children=move |drill| question(practice, drill) />
    }
    .into_any()
}

fn row(practice: Practice, drill: &Drill) -> Option<AnyView> {
    let (subject, opened) = (drill.subject()?, drill.clone());
    let (wording, verdict) = (subject.wording(), &drill.verdict);
    let row = view! {
        <li>
            <button on:click=move |_| practice.open.set(Some(opened.clone()))>
                {token(subject.rules(), &wording, verdict.action)}
                <span class="about">
                    <b>{moment(&subject.game.view(YOU))}</b>
                    <small>{format!("{} cost {} · {}", wording.action(verdict.action), wording.cost(verdict), date(drill.when))}</small>
                </span>
                {drill.solved.then(|| view! { <span class="badge best">"Solved"</span> })}
                <Icon glyph=Glyph::Right />
            </button>
        </li>
    };
    Some(row.into_any())
}

fn question(practice: Practice, drill: Drill) -> Option<AnyView> {
    let subject = Arc::new(drill.subject()?);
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
        Some(
            view! { <h3 class=class>{format!("{words}: {}", wording.action(action))}</h3>{explanation(&verdict, &wording)} },
        )
    };
    let score = |side| {
        let (score, bags) = (points(view.standing.scores[side]), view.standing.bags[side]);
        format!(
            "{} {score}, {bags} bag{}",
            side_name(&rules, &subject.names, side),
            if bags == 1 { "" } else { "s" }
        )
    };
    let scores = format!(
        "{} · {}",
        spades_house::title(&rules),
        rules.sides().map(score).collect::<Vec<_>>().join(" · ")
    );
    let felt =
        board(Signal::stored(Position::seen_by(&subject.game, YOU)), &subject.names, YOU, None);
    let remove = move |_| {
        let key = drill.get_value().key;
        practice.next(&key);
        practice.change(key, None);
    };
    let dialog = view! {
        <Dialog title=format!("{}: your choice", moment(&view)) class="drill" on_close=move || practice.open.set(None)>
            <p class="muted fine">{scores}</p>
            <div class="stage">{felt}</div>
            <div class="options" role="group" aria-label="Your choice" hidden=move || picked.get().is_some()>{options}</div>
            <div class="said" aria-live="polite">{answer}</div>
            <footer class="actions">
                <button class="btn icon-only" aria-label="Remove from the list" on:click=remove><Icon glyph=Glyph::Trash /></button>
                <button class="btn" on:click=move |_| side_game::try_again(subject.record.clone(), "#practice")>"Play it out"</button>
                <button class="btn" class:primary=move || picked.get().is_some() on:click=move |_| practice.next(&drill.get_value().key)>"Next"</button>
            </footer>
        </Dialog>
    };
    Some(dialog.into_any())
}
