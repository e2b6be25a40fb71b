//! The guided first hand: the first lesson's pages, then the coach's choice at each turn.

use leptos::prelude::*;
use spades_coach::Reason;
use spades_course::{FIRST, first_lesson};
use spades_rules::{Action, View};
use spades_storage::{Game, keys::COURSE};
use spades_ui::{Dialog, Glyph, button, reword};

use super::hint::Hints;
use crate::{advice::Words, lesson_page::lesson_page, play::Play, route::Route, router};

/// The way to the lesson, until it is dismissed or the player has bid.
pub(super) fn welcome(play: Play, wanted: RwSignal<bool>) -> Option<AnyView> {
    let scene = play.scene();
    let has_begun = !scene.sheet.is_empty() || scene.view.auction.bid(scene.bottom()).is_some();
    let note = || {
        view! {
            <div class="note welcome">
                <a href=router::href(Route::Table(Game::Lesson))>"New to Spades?"</a>
                {button("btn quiet icon-only", Glyph::Close, "No thanks", move || wanted.set(false))}
            </div>
        }
    };
    (wanted.get() && !has_begun && scene.view.plays.is_empty()).then(|| note().into_any())
}

pub(super) fn introduction(play: Play) -> AnyView {
    let begun = untrack(|| play.scene().view.auction.bid(Default::default()).is_some());
    let pages = first_lesson().pages;
    let count = pages.len();
    let page = RwSignal::new(if begun { count } else { 0 });
    let dialog = move |number: usize| {
        let shown = pages[number].clone();
        view! {
            <Dialog title=reword(&shown.title) on_close=move || page.set(count)>
                {lesson_page(&shown)}
                <footer class="actions">
                    <button class="btn" hidden={number == 0} on:click=move |_| page.set(number - 1)>"Back"</button>
                    <button class="btn primary" autofocus on:click=move |_| page.set(number + 1)>
                        {if number + 1 < count { "Next" } else { "Play the hand" }}
                    </button>
                </footer>
            </Dialog>
        }
    };
    let shown = move || Some(page.get()).filter(|&number| number < count);
    view! { <For each=shown key=|&number| number children=dialog /> }.into_any()
}

/// Asks the coach at each turn, and notes when the lesson is finished.
pub(super) fn tips(play: Play) -> Hints {
    let hints = Hints::new(play);
    Effect::new(move || hints.ask());
    let is_over = Memo::new(move |_| !play.scene().sheet.is_empty());
    Effect::new(move || {
        _ = is_over.get().then(|| COURSE.update(|it| _ = it.finished.insert(FIRST.into())))
    });
    hints
}

pub(super) fn tip(play: Play, hints: Hints) -> Option<AnyView> {
    let (scene, advice) = (play.scene(), hints.advice()?);
    let mut explanation = advice.reason.explanation()?.clone();
    // A first lesson has no use for percentages.
    explanation.gain = None;
    let wording = Words::new(scene.view.rules, scene.names());
    let (name, reason) = (wording.action(advice.best), wording.reason(&Reason::Given(explanation)));
    let (rule, order) = match advice.best {
        Action::Play(_) => (rule(&scene.view), format!("Play {name}.")),
        _ => (reword("Count the tricks that you expect to win."), format!("{name}.")),
    };
    play.suggest(advice.best);
    Some(view! { <div class="note tip"><p>{rule}" "<b>{order}</b>" "{reason}</p></div> }.into_any())
}

/// The rule of play that this turn shows.
fn rule(view: &View) -> String {
    let hand = view.hand.unwrap_or_default();
    match view.tricks.led() {
        None if view.tricks.legal(hand) != hand => {
            "You lead, but spades are not broken yet.".into()
        }
        None => "You won, so you lead.".into(),
        Some(suit) if hand.in_suit(suit).is_empty() => {
            format!("You have no {}, so any card will do.", suit.name())
        }
        Some(suit) => format!("You must follow in {}.", suit.name()),
    }
}
