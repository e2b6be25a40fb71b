//! After a hand: its score explained, and at the end of the match, the result.

use leptos::prelude::*;
use spades_rules::{Auction, Ending, Outcome};
use spades_table::FaceDown;
use spades_ui::{Glyph, Icon, RunningSheet, ScoreLines, points, settings};

use super::seats::face;
use crate::{coach, dialogs::Screen, host::Part, scene::Scene, stage::Stage};

const CONFETTI: usize = 28;

#[component]
pub(crate) fn Summary(stage: Stage) -> impl IntoView {
    let state = Memo::new(move |_| stage.shows_summary().then(|| stage.shows_result()));
    move || {
        state.get().map(|result| {
            view! {
                <div class="summary">
                    <section class="summary-card" class:result=result aria-labelledby="summary-title">
                        {move || body(&stage.scene(), result)}
                        <footer class="actions">{move || buttons(stage, result)}</footer>
                    </section>
                    {(result && untrack(|| stage.scene().has_won())).then(confetti)}
                </div>
            }
        })
    }
}

fn body(scene: &Scene, result: bool) -> AnyView {
    let (rules, names) = (scene.view.rules, scene.names());
    let title = format!("Hand {}", scene.hand_number());
    let head = match scene.view.outcome.filter(|_| result) {
        Some(outcome) => banner(scene, outcome),
        None => view! { <h2 id="summary-title">{title.clone()}</h2> }.into_any(),
    };
    let lines = scene
        .sheet
        .last()
        .cloned()
        .map(|hand| view! { <ScoreLines rules hand names=names.clone() by_player=true /> });
    view! {
        <div class="summary-body" tabindex="0">
            {head}
            <div class="summary-detail">
                {result.then(|| view! { <p class="eyebrow">"The last hand"</p> })}
                {lines}
                <RunningSheet rules sheet=scene.sheet.clone() names />
            </div>
        </div>
    }
    .into_any()
}

fn banner(scene: &Scene, outcome: Outcome) -> AnyView {
    let (rules, standing) = (&scene.view.rules, &scene.view.standing);
    let winners = outcome.winner.into_iter().flat_map(|side| rules.seats_of(side));
    let faces = winners.map(|seat| view! { <span class="face">{face(scene, seat)}</span> });
    let mut sides: Vec<_> = rules.sides().collect();
    sides.sort_unstable_by_key(|&side| (Some(side) != outcome.winner, -standing.scores[side]));
    let finals = sides.into_iter().map(|side| {
        view! { <li><b>{points(standing.scores[side])}</b><span>{scene.side_name(side)}</span></li> }
    });
    let options = rules.options();
    let hands = format!("{} hand{}", standing.hands, if standing.hands == 1 { "" } else { "s" });
    let how = match outcome.ending {
        Ending::Target => format!("Reached {} in {hands}", options.target),
        Ending::Floor => {
            format!("A score fell to {} in {hands}", points(options.floor.unwrap_or_default()))
        }
        Ending::Sets => format!(
            "Set {} hands in a row ends the match",
            options.sets_to_lose.unwrap_or_default()
        ),
        Ending::Boston => settings().reword("A Boston: every trick of the hand"),
        _ => format!("After {hands}"),
    };
    view! {
        <header class="banner" class:won=scene.has_won() data-side="0">
            <h2 id="summary-title">"Match over"</h2>
            <div class="laureates"><Icon glyph=Glyph::Trophy />{faces.collect_view()}</div>
            <p class="verdict">{scene.verdict()}</p>
            <p class="how">{how}</p>
            <ol class="finals" class:many={rules.side_count() > 3}>{finals.collect_view()}</ol>
        </header>
    }
    .into_any()
}

fn buttons(stage: Stage, result: bool) -> AnyView {
    let scene = stage.scene();
    let view = &scene.view;
    if let Some(closing) = coach::closing_button(stage) {
        return (coach::review_button(stage, result), closing).into_any();
    }
    if view.outcome.is_some() && !result {
        // The result follows by itself. A button here could turn into New match under a finger.
        return ().into_any();
    }
    if view.seat.is_none() {
        return ().into_any();
    }
    let next = stage.host().part(Part::NextStep).unwrap_or_else(|| deal_buttons(stage, result));
    (coach::review_button(stage, result), next).into_any()
}

pub(crate) fn deal_buttons(stage: Stage, result: bool) -> AnyView {
    let scene = stage.scene();
    let (view, me) = (&scene.view, scene.bottom());
    let next = if result { Default::default() } else { view.standing };
    let blind_open = Auction::new(&view.rules, &next, me).is_face_down(me);
    let offer_face_down =
        blind_open && settings().face_down == FaceDown::WhenBehind && !scene.is_far_behind(&next);
    view! {
        <button class="btn" hidden=!result on:click=move |_| stage.open(Screen::NewMatch)>"Change rules"</button>
        <button class="btn" hidden=!offer_face_down on:click=move |_| stage.deal(true)>"Deal face down"</button>
        <button class="btn primary" data-first on:click=move |_| stage.deal(false)>
            {if result { "New match" } else { "Next hand" }}
        </button>
    }
    .into_any()
}

fn confetti() -> impl IntoView {
    let piece = |n: usize| {
        // Steps with no common factor scatter the pieces evenly.
        let style =
            format!("--across:{};--wait:{};--spin:{}", n * 37 % 100, n * 11 % 17, n * 5 % 9);
        view! { <svg viewBox="0 0 100 100" style=style><use href=format!("#suit-{}", ["S", "H", "S", "D", "C"][n % 5]) /></svg> }
    };
    view! { <div class="confetti" aria-hidden="true">{(0..CONFETTI).map(piece).collect_view()}</div> }
}
