//! What the first hand can do without. In a release, the code that is reached only through a
//! [`Part`] is cut into a wasm file of its own, and fetched when it is wanted.

use std::time::Duration;

use leptos::{prelude::*, task::spawn_local};
use spades_coach::Puzzle;
use spades_ui::{dismiss, lasting, warn};
use wasm_split_helpers::SplitLoaderError;

use crate::{coach, cribsheet, online, pad, route::Route, settings, solo, study};

const RETRY: Duration = Duration::from_secs(3);
const WARNING: &str = "Part of the game did not load. Check your connection.";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    Coach,
    Friends,
    Study,
    Puzzles,
    Pad,
}

/// What a part is asked to draw.
#[derive(Clone)]
pub(crate) enum Wanted {
    Screen(Route),
    Coach(Box<solo::Solo>),
    Settings,
    /// Of the match with this id.
    Accuracy(String),
    /// The address's fields, and the file of puzzles.
    Puzzles(String, &'static str),
}

type Draw = fn(Wanted) -> Option<AnyView>;

#[derive(Clone, Copy)]
enum State {
    Absent,
    Fetching,
    Failed,
    Here(Draw),
}

thread_local! {
    static PARTS: [ArcRwSignal<State>; 5] = std::array::from_fn(|_| ArcRwSignal::new(State::Absent));
}

macro_rules! part {
    ($name:ident, $load:ident, { $($wanted:pat => $view:expr),+ $(,)? }) => {
        /// The attribute makes this `async`.
        #[cfg(not(debug_assertions))]
        #[wasm_split_helpers::wasm_split($name, fallible)]
        fn $load() -> Result<Draw, SplitLoaderError> {
            Ok(|wanted| match wanted { $($wanted => Some($view),)+ _ => None })
        }

        #[cfg(debug_assertions)]
        async fn $load() -> Result<Draw, SplitLoaderError> {
            Ok(|wanted| match wanted { $($wanted => Some($view),)+ _ => None })
        }
    };
}

part!(coach, load_coach, {
    Wanted::Coach(solo) => coach::beside_table(*solo),
    Wanted::Settings => settings::dialog(),
});
part!(friends, load_friends, { Wanted::Screen(Route::Friends(place)) => online::screen(&place) });
part!(study, load_study, {
    Wanted::Screen(route) => study::screen(route),
    Wanted::Puzzles(fields, file) => study::puzzles(&fields, file),
    Wanted::Accuracy(id) => study::match_accuracy(id),
});
// Only their data: each part that shares code with the others doubles the files that are cut.
part!(puzzles, load_puzzles, {
    Wanted::Screen(Route::Learn(_, fields)) => show(Part::Study, Wanted::Puzzles(fields, Puzzle::FILE)),
});
part!(pad, load_pad, {
    Wanted::Screen(Route::Pad(which)) => pad::screen(&which),
    Wanted::Screen(Route::Cribsheet(link)) => cribsheet::screen(&link),
});

/// Fetches a part, and draws it once it has come.
pub(crate) fn show(part: Part, wanted: Wanted) -> AnyView {
    fetch(part);
    draw(part, wanted)
}

/// The coach is not fetched before the table is ready, so as not to slow the first bid.
pub(crate) fn coach(solo: solo::Solo) -> AnyView {
    Effect::new(move || _ = solo.is_ready().then(|| fetch(Part::Coach)));
    draw(Part::Coach, Wanted::Coach(solo.into()))
}

fn state(part: Part) -> ArcRwSignal<State> {
    PARTS.with(|parts| parts[part as usize].clone())
}

fn draw(part: Part, wanted: Wanted) -> AnyView {
    let view = move || match (lasting(&state(part)).get(), &wanted) {
        (State::Here(draw), _) => untrack(|| draw(wanted.clone())),
        (_, Wanted::Screen(_) | Wanted::Puzzles(..)) => {
            Some(view! { <p class="loading" role="status">"Loading…"</p> }.into_any())
        }
        _ => None,
    };
    view.into_any()
}

fn fetch(part: Part) {
    if matches!(state(part).get_untracked(), State::Absent) {
        state(part).set(State::Fetching);
        _ = web_sys::Event::new("spades:playable").map(|event| window().dispatch_event(&event));
        attempt(part);
    }
}

fn attempt(part: Part) {
    spawn_local(async move {
        let loaded = match part {
            Part::Coach => load_coach().await,
            Part::Friends => load_friends().await,
            Part::Study => load_study().await,
            Part::Puzzles => load_puzzles().await,
            Part::Pad => load_pad().await,
        };
        let has_failed = |it: &ArcRwSignal<State>| matches!(it.get_untracked(), State::Failed);
        let any_failed = || PARTS.with(|parts| parts.iter().any(has_failed));
        if loaded.is_err() {
            if !any_failed() {
                warn(WARNING);
            }
            set_timeout(move || attempt(part), RETRY);
        }
        state(part).set(loaded.map_or(State::Failed, State::Here));
        if !any_failed() {
            dismiss(WARNING);
        }
    });
}
