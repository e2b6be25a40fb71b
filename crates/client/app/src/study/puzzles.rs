//! The puzzles, one at a time. The address has `theme=KEY` for a drill, and `id=` for the one on show.

use leptos::prelude::*;
use spades_coach::{Puzzle, Theme};
use spades_storage::{Solving, keys::PUZZLES};
use spades_ui::{Helper, reword, signed, warn, watch};

use super::quiz::{Known, Quiz};
use crate::judging::subject::try_again;
use crate::route::{Route, Section, field};
use crate::router;

fn route(theme: Option<Theme>, id: Option<&str>) -> Route {
    let fields = [theme.map(|it| format!("theme={}", it.key())), id.map(|id| format!("id={id}"))];
    Route::Learn(Section::Puzzles, Vec::from_iter(fields.into_iter().flatten()).join("&"))
}

pub(super) fn page(fields: &str, all: Vec<Puzzle>) -> AnyView {
    let theme = Theme::all().find(|it| field(fields, "theme").is_some_and(|key| key == it.key()));
    let (all, coach) = (StoredValue::new(all), Helper::default());
    let solving = RwSignal::new(PUZZLES.load().unwrap_or_default());
    watch(PUZZLES.key(), move || solving.set(PUZZLES.load().unwrap_or_default()));
    let next = move || {
        let all = all.read_value();
        // A drill keeps to the usual deck, unless it is on jokers.
        let is_wanted = |it: &&Puzzle| {
            let has = |theme| it.themes.contains(&theme);
            theme.is_none_or(|theme| has(theme) && has(Theme::Jokers) == (theme == Theme::Jokers))
        };
        let among = Vec::from_iter(all.iter().filter(is_wanted));
        solving.read_untracked().next(&among, (js_sys::Math::random() * 1e9) as usize).cloned()
    };
    let asked = field(fields, "id").and_then(|id| {
        let found = all.read_value().iter().find(|puzzle| puzzle.id() == id).cloned();
        found
            .is_none()
            .then(|| warn("That puzzle is not in this version of Spades. Here is another."));
        found
    });
    // Numbered, so that the same puzzle twice is asked twice.
    let shown = RwSignal::new((0, asked.or_else(next)));
    let go_on = Callback::new(move |()| {
        shown.update(|(number, puzzle)| (*number, *puzzle) = (*number + 1, next()))
    });
    let draw =
        move |(_, puzzle): (u32, Option<Puzzle>)| question(puzzle?, theme, solving, coach, go_on);
    view! {
        <div class="puzzle-head">
            <p>
                <b>{move || solving.read().rating()}</b>
                <small>{move || solving.with(|it| format!("{} · {} solved", if it.is_provisional() { "Early rating" } else { "Your rating" }, it.solved()))}</small>
            </p>
            {themes(theme)}
        </div>
        <For each=move || [shown.get()] key=|(number, _)| *number children=draw />
    }
    .into_any()
}

fn themes(chosen: Option<Theme>) -> AnyView {
    let option = |theme: Theme| view! { <option value=theme.key() selected={chosen == Some(theme)}>{theme.name()}</option> };
    let choose = |event| {
        let key = event_target_value(&event);
        router::redirect(route(Theme::all().find(|theme| theme.key() == key), None));
    };
    view! {
        <select class="input" aria-label="Theme" on:change=choose>
            <option value="">"Every theme"</option>
            {Theme::all().map(option).collect_view()}
        </select>
    }
    .into_any()
}

fn question(
    puzzle: Puzzle,
    theme: Option<Theme>,
    solving: RwSignal<Solving>,
    coach: Helper,
    go_on: Callback<()>,
) -> Option<AnyView> {
    let (record, id) = (puzzle.record(), puzzle.id());
    let (here, is_back) = (route(theme, Some(&id)), solving.read_untracked().has_missed(&id));
    let (remembered, answers) = (here.clone(), Known::Answers(puzzle.accept(&record.rules)));
    Effect::new(move || router::remember(|address| address.route = remembered.clone()));
    let names = Vec::from_iter(puzzle.themes.iter().map(|theme| theme.name())).join(" · ");
    let (about, change) = (reword(&format!("{names} · Rated {}", puzzle.rating)), RwSignal::new(0));
    let jokers = puzzle.themes.contains(&Theme::Jokers).then_some(
        "Top trumps: big joker, little joker, 2♦, 2♠, then A♠. A side bids at least 4. ",
    );
    let note = reword(
        &[jokers, is_back.then_some("You missed this one before.")]
            .map(Option::unwrap_or_default)
            .concat(),
    );
    let quiz = Quiz::new(record, answers, coach)?;
    quiz.on_answer(move |is_right| {
        PUZZLES.update(|stored| {
            let before = stored.rating();
            stored.answer(&puzzle, is_right);
            change.set(stored.rating() - before);
            solving.set(stored.clone());
        });
    });
    let after = move || {
        let back = here.clone().plain();
        let change =
            move || (change.get() != 0).then(|| format!(" · Your rating {}", signed(change.get())));
        quiz.is_right().map(|_| view! {
            <p class="muted fine">{about.clone()}{change}</p>
            <div class="actions onward">
                <button class="btn" on:click=move |_| try_again(quiz.record(), back.clone())>"Play it out"</button>
                <button class="btn primary" on:click=move |_| go_on.run(())>"Next puzzle"</button>
            </div>
        })
    };
    Some(view! { <p class="muted fine" hidden=note.is_empty()>{note.clone()}</p>{quiz.view(None, None)}{after} }.into_any())
}
