//! The head of a review: its progress, then the three choices that cost the most.

use leptos::prelude::*;
use spades_coach::{Comparison, Verdict, Yardstick};
use spades_ui::{Glyph, Icon, count};

use super::state::{Place, Study, Work};
use crate::study::choices::{moment, token};

const SHOWN: usize = 3;

pub(super) fn costliest(study: Study) -> AnyView {
    let counts = Memo::new(move |_| {
        let (choices, verdicts) = (study.choices(), study.verdicts.read());
        (choices.iter().filter(|place| verdicts.contains_key(place)).count(), choices.len())
    });
    let finished = Memo::new(move |_| counts.get().0 == counts.get().1);
    (move || if finished.get() { findings(study) } else { progress(study, counts) }).into_any()
}

fn progress(study: Study, counts: Memo<(usize, usize)>) -> AnyView {
    let stopped = move || study.work.get() == Work::Stopped;
    let words = move || {
        let (done, all) = counts.get();
        format!("{} {done} of {all} choices", if stopped() { "Stopped at" } else { "Reviewed" })
    };
    view! {
        <div class="working">
            <label>{words}<progress max=move || counts.get().1 value=move || counts.get().0></progress></label>
            <button class="btn" on:click=move |_| if stopped() { study.work.set(Work::Running) } else { study.cancel() }>
                {move || if stopped() { "Resume" } else { "Cancel" }}
            </button>
        </div>
    }
    .into_any()
}

fn findings(study: Study) -> AnyView {
    let (subject, verdicts) = (study.subject(), study.verdicts.read());
    let mut judged: Vec<(Place, &Verdict)> = study
        .choices()
        .into_iter()
        .filter_map(|place| Some((place, verdicts.get(&place)?)))
        .collect();
    let lost: f32 = judged.iter().map(|(_, verdict)| verdict.loss).sum();
    let mistakes = match judged.iter().filter(|(_, verdict)| verdict.mistake).count() {
        0 => "No mistakes".to_owned(),
        number => count(number, "mistake"),
    };
    judged.retain(|(_, verdict)| verdict.comparison() == Some(Comparison::Worse));
    judged.sort_by(|(_, a), (_, b)| a.by_cost(b));

    let (wording, whole) = (subject.wording(), study.whole.get());
    let item = |&(place @ (hand, index), verdict): &(Place, &Verdict)| {
        let view = &subject.turns[hand][index].view;
        let when = if whole { format!("Hand {}", view.standing.hands + 1) } else { moment(view) };
        view! {
            <li>
                <button
                    class:mistake=verdict.mistake
                    aria-current=move || ((study.hand.get(), study.at.get()) == (place.0, place.1 + 1)).then_some("step")
                    on:click=move |_| study.go(hand, index + 1)
                >
                    {token(subject.rules(), &wording, verdict.action)}
                    <span>
                        <span class="sr-only">{wording.action(verdict.action)}</span>
                        <b>{format!("−{}", wording.cost(verdict).replace("points", "pts").replace(" to win", ""))}</b>
                        <small>{when}</small>
                    </span>
                </button>
            </li>
        }
    };
    let by_points =
        judged.first().is_some_and(|first| first.1.advice.yardstick == Yardstick::Points);
    let list = if judged.is_empty() {
        view! { <p class="flawless"><Icon glyph=Glyph::Check />"No choice was clearly worse than the best."</p> }.into_any()
    } else {
        view! { <ol class="costliest" aria-label="Costliest choices">{judged.iter().take(SHOWN).map(item).collect_view()}</ol> }.into_any()
    };
    view! {
        <h2 class="eyebrow tally">
            <span class="sr-only">{format!("{} costliest choices: ", subject.whose(subject.seat))}</span>
            <span>{mistakes}</span>
            <span hidden=!by_points>{format!("{:.0} points lost", lost.abs())}</span>
        </h2>
        {list}
    }
    .into_any()
}
