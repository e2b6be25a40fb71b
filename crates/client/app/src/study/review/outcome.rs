//! What came of the hand or the match: how much was the cards and how much the player, and the cause
//! of each setback.

use leptos::prelude::*;
use spades_coach::{Split, causes};
use spades_ui::{ScoreLines, signed};

use super::state::Study;

pub(super) fn outcome(study: Study) -> AnyView {
    let hand = move || {
        let (subject, hand) = (study.subject(), study.hand.get());
        let causes = study
            .judging
            .with_hand(hand, |judged| causes(&subject.game, hand, &subject.turns[hand], judged));
        let causes = Vec::from_iter(
            causes.iter().flatten().map(|it| view! { <li>{subject.wording(hand).cause(it)}</li> }),
        );
        view! {
            <ScoreLines rules=subject.rules() hand=subject.game.sheet()[hand].clone() names=subject.names_in(hand) />
            {(!causes.is_empty()).then(|| view! { <ul class="causes" aria-label="What went wrong">{causes}</ul> })}
        }
    };
    view! {
        {move || split(study)}
        <section class="panel outcome" aria-label="The hand's score">{hand}</section>
    }
    .into_any()
}

fn split(study: Study) -> Option<AnyView> {
    let subject = study.subject();
    let of_hand = |hand: usize| {
        let (rules, scored) = (subject.rules(), &subject.game.sheet()[hand]);
        study.judging.with_hand(hand, |judged| {
            Split::of(&rules, scored, subject.side(), judged.iter().map(|it| it.1))
        })
    };
    let split: Split = study.hands().into_iter().map(of_hand).sum::<Option<_>>()?;
    let part = |name: String, about: &'static str, points| {
        view! { <div><dt>{name}<small>{about}</small></dt><dd>{signed(points)}</dd></div> }
    };
    let title = if study.whole.get() { "The match's margin" } else { "The hand's margin" };
    let margin = |hand: usize| {
        let scored = &subject.game.sheet()[hand];
        let others = subject.rules().sides().filter(|&side| side != subject.side());
        scored.points(subject.side()) - others.map(|side| scored.points(side)).max().unwrap_or(0)
    };
    let scored: i32 = study.hands().into_iter().map(margin).sum();
    let footnote = match split.result() - scored {
        0 => "Points over the other side.".into(),
        bags => format!(
            "{} over the other side on the sheet, and {} for bags, each counted at its share of the penalty.",
            signed(scored),
            signed(bags)
        ),
    };
    let view = view! {
        <section class="panel split" aria-label="Luck and skill">
            <h2 class="figure"><span>{title}</span><b>{signed(split.result())}</b></h2>
            <dl>
                {part("Cards dealt".into(), "What good play makes of them, on average", split.dealt)}
                {part(format!("{} choices", subject.whose()), "Points given up, beside the coach's", split.choices)}
                {part("The rest".into(), "The other cards, and the other players", split.rest)}
            </dl>
            <p class="muted">{footnote}</p>
        </section>
    };
    Some(view.into_any())
}
