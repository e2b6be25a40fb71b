//! After a hand: its score explained, and at the end of the match, the result.

use leptos::prelude::*;
use spades_rules::{Auction, Outcome, Rules, Seat, Side, Standing};
use spades_table::{Command, FaceDown};
use spades_ui::{Glyph, Icon, RunningSheet, ScoreLines, ending, points, settings};

use super::seats::face;
use crate::play::moments::{self, Moment};
use crate::play::{Bubble, Play, Scene};

const CONFETTI: usize = 28;

/// In the context: reviews the match with this id, and draws its accuracy.
#[derive(Clone, Copy)]
pub(crate) struct MatchReview(pub(crate) fn(String) -> AnyView);

pub(super) fn summary(play: Play, next_step: Callback<bool, AnyView>) -> impl IntoView {
    let state = Memo::new(move |_| play.shows_summary().then(|| play.shows_result()));
    let reviewed = Memo::new(move |_| {
        let scene = play.scene();
        (settings().reviews_matches && scene.view.seat.is_some()).then(|| scene.match_id.clone())
    });
    move || {
        state.get().map(|result| {
            view! {
                <div class="summary">
                    <section class="summary-card" class:result=result aria-labelledby="summary-title">
                        {move || body(play, result)}
                        {move || reviewed.get().zip(use_context().filter(|_| result)).map(|(id, MatchReview(draw))| draw(id))}
                        <footer class="actions">{move || has_buttons(&play.scene(), result).then(|| next_step.run(result))}</footer>
                    </section>
                    {chatter(play)}
                    {(result && untrack(|| play.scene().has_won())).then(confetti)}
                </div>
            }
        })
    }
}

/// What is said while the seats are out of sight.
pub(crate) fn chatter(play: Play) -> AnyView {
    let line =
        |said: Bubble| view! { <span class="bubble"><b>{said.name}": "</b>{said.words}</span> };
    view! { <p class="chatter" aria-hidden="true">{move || play.bubbles().into_iter().map(line).collect_view()}</p> }.into_any()
}

fn body(play: Play, result: bool) -> AnyView {
    let scene = &*play.scene();
    let (rules, names) = (scene.view.rules, scene.names());
    let title = format!("Hand {}", scene.hand_number());
    let head = match scene.view.outcome.filter(|_| result) {
        Some(outcome) => banner(play, outcome),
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
            {(!result).then(|| moments(scene))}
            <div class="summary-detail">
                {result.then(|| view! { <p class="eyebrow">"The last hand"</p> })}
                {lines}
                <RunningSheet rules sheet=scene.sheet.clone() names />
            </div>
        </div>
    }
    .into_any()
}

fn banner(play: Play, outcome: Outcome) -> AnyView {
    let scene = play.scene();
    let (rules, standing) = (&scene.view.rules, &scene.view.standing);
    let winners = outcome.winner.into_iter().flat_map(|side| rules.seats_of(side));
    let faces = winners.map(|seat| view! { <span class="face">{face(play, seat)}</span> });
    // A sort would add its code to the first download.
    let merit = |side: Side| (Some(side) != outcome.winner, -standing.scores[side], side.index());
    let place = |side| rules.sides().filter(|&other| merit(other) < merit(side)).count();
    let sides = (0..).map_while(|at| rules.sides().find(|&side| place(side) == at));
    let finals = sides.map(|side| {
        view! { <li><b>{points(standing.scores[side])}</b><span>{scene.side_name(side)}</span></li> }
    });
    let how = ending(rules, outcome.ending, standing.hands);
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

fn moments(scene: &Scene) -> Option<AnyView> {
    let moment = |Moment { kind, title, words, is_good }| {
        view! { <li class=format!("moment {kind} {}", if is_good { "good" } else { "bad" })><b>{title}</b>" "{words}</li> }
    };
    let moments = Vec::from_iter(moments::of(scene).into_iter().map(moment));
    (!moments.is_empty()).then(|| view! { <ul class="moments">{moments}</ul> }.into_any())
}

/// The result follows the last score by itself. A button there could change under a finger.
fn has_buttons(scene: &Scene, result: bool) -> bool {
    result || scene.view.outcome.is_none()
}

pub(crate) fn next_hand_buttons(play: Play) -> AnyView {
    deal_buttons(play, false, move |face_down| {
        play.host().send(Command::NextHand { hand: play.scene().sheet.len(), face_down });
    })
}

/// Asks for the next hand, or with `new_match`, the first.
pub(crate) fn deal_buttons(
    play: Play,
    new_match: bool,
    deal: impl Fn(FaceDown) + Copy + 'static,
) -> AnyView {
    let scene = play.scene();
    let next = if new_match { Default::default() } else { scene.view.standing };
    let offered = offers_face_down(&scene.view.rules, &next, scene.bottom());
    view! {
        <button class="btn" hidden=!offered on:click=move |_| deal(FaceDown::Always)>"Deal face down"</button>
        <button class="btn primary" data-first on:click=move |_| deal(settings().face_down)>
            {if new_match { "New match" } else { "Next hand" }}
        </button>
    }
    .into_any()
}

/// Whether the coming hand has a blind bid, and the player's setting leaves the choice open.
pub(crate) fn offers_face_down(rules: &Rules, standing: &Standing, me: Seat) -> bool {
    settings().face_down == FaceDown::WhenBehind
        && standing.behind(rules, rules.side_of(me)) < FaceDown::far_behind(rules)
        && Auction::new(rules, standing, me).is_face_down(me)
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
