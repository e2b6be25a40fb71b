//! The head of a review: its progress, then its accuracy, its grades and the costliest choices.

use leptos::prelude::*;
use spades_coach::{Accuracy, Comparison, Grade, Verdict};
use spades_ui::{Glyph, Icon};

use super::state::Study;
use crate::judging::Place;
use crate::study::choices::{grade_class, mark, moment, token};

const SHOWN: usize = 3;

pub(super) fn headline(study: Study) -> AnyView {
    let finished = Memo::new(move |_| matches!(study.judging.counts(), (done, all) if done == all));
    (move || if finished.get() { findings(study) } else { study.judging.progress() }).into_any()
}

/// `2 mistakes`, and so on for each grade that was given, and for the cards thrown away.
fn tally(judged: &[(Place, &Verdict)]) -> AnyView {
    let count =
        |is: &dyn Fn(&Verdict) -> bool| judged.iter().filter(|(_, verdict)| is(verdict)).count();
    let grade = |grade: Grade| {
        let number = count(&|verdict| verdict.grade() == Some(grade));
        let name = match (grade, number) {
            (Grade::Best | Grade::Fine, _) | (_, 1) => grade.name().to_ascii_lowercase(),
            (Grade::Inaccuracy, _) => "inaccuracies".into(),
            _ => grade.name().to_ascii_lowercase() + "s",
        };
        (number, name, grade_class(grade))
    };
    let wasted = count(&|verdict| verdict.choice().is_some_and(|choice| choice.cheaper.is_some()));
    let wasted = (wasted, format!("card{} wasted", if wasted == 1 { "" } else { "s" }), "slip");
    let all = Grade::ALL.map(grade).into_iter().chain([wasted]).filter(|it| it.0 > 0);
    let items = all.map(|(number, name, class)| view! { <li class=format!("badge {class}")>{format!("{number} {name}")}</li> });
    view! { <ul class="grades" aria-label="Grades">{items.collect_view()}</ul> }.into_any()
}

fn findings(study: Study) -> AnyView {
    let (subject, verdicts, hands) =
        (study.subject(), study.judging.verdicts.read(), study.hands());
    let mut judged = Vec::from_iter(verdicts.iter().map(|(&place, verdict)| (place, verdict)));
    judged.retain(|((hand, _), _)| hands.contains(hand));
    let (accuracy, grades) = (Accuracy::of(judged.iter().map(|it| it.1)), tally(&judged));
    judged.retain(|(_, verdict)| verdict.comparison() == Some(Comparison::Worse));
    judged.sort_by(|(_, a), (_, b)| a.by_cost(b));

    let whole = study.whole.get();
    let item = |&(place @ (hand, index), verdict): &(Place, &Verdict)| {
        let (view, wording) = (&subject.turns[hand][index].view, subject.wording(hand));
        let when = if whole { format!("Hand {}", view.standing.hands + 1) } else { moment(view) };
        view! {
            <li>
                <button
                    class:mistake=verdict.mistake
                    aria-current=move || ((study.hand.get(), study.at.get()) == (place.0, place.1 + 1)).then_some("step")
                    on:click=move |_| study.explain(hand, index)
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
    let list = if judged.is_empty() {
        let words = if accuracy.is_empty() {
            "No choice could change much here."
        } else {
            "No choice was clearly worse than the best."
        };
        view! { <p class="flawless"><Icon glyph=Glyph::Check />{words}</p> }.into_any()
    } else {
        view! { <ol class="costliest" aria-label="Costliest choices">{judged.iter().take(SHOWN).map(item).collect_view()}</ol> }.into_any()
    };
    view! {
        <div class="tally">
            <h2><span class="sr-only">{subject.whose()}" "</span><small>"Accuracy"</small>" "<b>{mark(accuracy)}</b></h2>
            {grades}
        </div>
        {list}
    }
    .into_any()
}
