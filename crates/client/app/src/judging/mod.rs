//! Judging a player's choices in a match: one at a time, in workers. The review, the daily deal and
//! the end of a match all do it here, so they agree and keep the same verdicts.

pub(crate) mod subject;

use std::collections::BTreeMap;
use std::sync::Arc;

use leptos::{prelude::*, task::spawn_local};
use spades_coach::{Accuracy, Answer, Question, Turn, Verdict};
use spades_ui::{Helper, warn};

use self::subject::Subject;
use crate::route::Source;

/// Even a cheap phone has two cores.
const REVIEWERS: usize = 2;

/// A hand, and the place of one of its turns.
pub(crate) type Place = (usize, usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Work {
    /// Looking for verdicts reached before.
    Recalling,
    Running,
    Stopped,
}

#[derive(Clone, Copy)]
pub(crate) struct Judging {
    subject: StoredValue<Arc<Subject>>,
    /// The hands to judge, the most urgent first.
    hands: Signal<Vec<usize>>,
    pub(crate) work: RwSignal<Work>,
    pub(crate) verdicts: RwSignal<BTreeMap<Place, Verdict>>,
    reviewers: [Reviewer; REVIEWERS],
}

/// A worker, and the choice that it is pricing.
#[derive(Clone, Copy, Default)]
struct Reviewer {
    helper: Helper,
    task: StoredValue<Option<Place>>,
}

impl Judging {
    pub(crate) fn start(subject: Arc<Subject>, hands: Signal<Vec<usize>>) -> Judging {
        let judging = Judging {
            subject: StoredValue::new(Arc::clone(&subject)),
            hands,
            work: RwSignal::new(Work::Recalling),
            verdicts: RwSignal::default(),
            reviewers: Default::default(),
        };
        spawn_local(async move {
            let known = subject.recall().await;
            judging.verdicts.try_update(|verdicts| verdicts.extend(known));
            judging.work.try_update(|work| {
                if *work == Work::Recalling {
                    *work = Work::Running;
                }
            });
        });
        Effect::new(move || judging.judge_next());
        judging
    }

    pub(crate) fn subject(self) -> Arc<Subject> {
        self.subject.get_value()
    }

    fn choices(self) -> Vec<Place> {
        let subject = self.subject();
        let of_hand = |hand| subject.choices(hand).map(move |index| (hand, index));
        self.hands.get().into_iter().flat_map(of_hand).collect()
    }

    /// How many choices are judged, and how many there are.
    pub(crate) fn counts(self) -> (usize, usize) {
        let (choices, verdicts) = (self.choices(), self.verdicts.read());
        (choices.iter().filter(|place| verdicts.contains_key(place)).count(), choices.len())
    }

    /// Calls `read` with a hand's judged choices, in order. `None` until all of them are.
    pub(crate) fn with_hand<T>(
        self,
        hand: usize,
        read: impl FnOnce(&[(&Turn, &Verdict)]) -> T,
    ) -> Option<T> {
        let (subject, verdicts) = (self.subject(), self.verdicts.read());
        let judged = |at| Some((&subject.turns[hand][at], verdicts.get(&(hand, at))?));
        Some(read(&subject.choices(hand).map(judged).collect::<Option<Vec<_>>>()?))
    }

    /// Of each hand, once all are judged.
    pub(crate) fn accuracies(self) -> Option<Vec<Accuracy>> {
        let of_hand =
            |hand| self.with_hand(hand, |judged| Accuracy::of(judged.iter().map(|it| it.1)));
        self.hands.get().into_iter().map(of_hand).collect()
    }

    /// How far it has got, with a button to stop it or go on.
    pub(crate) fn progress(self) -> AnyView {
        let (counts, stopped) =
            (Memo::new(move |_| self.counts()), move || self.work.get() == Work::Stopped);
        let words = move || {
            let (done, all) = counts.get();
            format!("{} {done} of {all} choices", if stopped() { "Stopped at" } else { "Reviewed" })
        };
        view! {
            <div class="working">
                <label>{words}<progress max=move || counts.get().1 value=move || counts.get().0></progress></label>
                <button class="btn" on:click=move |_| if stopped() { self.work.set(Work::Running) } else { self.cancel() }>
                    {move || if stopped() { "Resume" } else { "Cancel" }}
                </button>
            </div>
        }
        .into_any()
    }

    fn cancel(self) {
        for judge in self.reviewers {
            judge.helper.cancel();
            judge.task.set_value(None);
        }
        self.work.set(Work::Stopped);
    }

    /// Runs again after each verdict.
    fn judge_next(self) {
        let mut open = self.choices();
        let is_taken =
            |place| self.reviewers.iter().any(|judge| judge.task.get_value() == Some(place));
        self.verdicts.with(|verdicts| {
            open.retain(|&place| !verdicts.contains_key(&place) && !is_taken(place))
        });
        let running = self.work.get() == Work::Running;
        let idle =
            self.reviewers.into_iter().filter(|judge| running && judge.task.get_value().is_none());
        for (judge, place @ (hand, index)) in idle.zip(open) {
            let turn = self.subject().turns[hand][index].clone();
            judge.task.set_value(Some(place));
            judge.helper.ask(&Question::hint(&turn.view), move |answer| {
                judge.task.set_value(None);
                if let Some(Answer::Hint(advice)) = answer {
                    self.note(place, Verdict::new(advice, turn.action));
                } else {
                    self.work.set(Work::Stopped);
                    warn("The coach has stopped. Press Resume to start it again.");
                }
            });
        }
    }

    fn note(self, place @ (hand, _): Place, verdict: Verdict) {
        self.verdicts.write().insert(place, verdict);
        let all = untrack(|| {
            self.with_hand(hand, |judged| judged.iter().map(|it| it.1.clone()).collect())
        });
        if let Some((subject, all)) = Some(self.subject()).zip(all) {
            spawn_local(async move {
                if let Err(why) = subject.keep(hand, all).await {
                    warn(format!("This review could not be saved: {why}."));
                }
            });
        }
    }
}

/// Loads a match, and then draws it, or why it is missing.
pub(crate) fn with_subject(
    source: Source,
    draw: impl Fn(Result<Arc<Subject>, String>) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    let loaded = RwSignal::new(None);
    spawn_local(async move {
        let subject = Subject::load(&source).await;
        loaded.try_set(Some(subject.map(Arc::new).map_err(|why| why.to_string())));
    });
    (move || loaded.get().map(|loaded| untrack(|| draw(loaded)))).into_any()
}

/// Judges a match's first `hands` hands under a progress bar, and then draws their accuracies.
pub(crate) fn with_accuracies(
    subject: Arc<Subject>,
    hands: usize,
    draw: impl Fn(Vec<Accuracy>) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    let hands = Signal::stored(subject.hands().take(hands).collect());
    let judging = Judging::start(subject, hands);
    let accuracies = Memo::new(move |_| judging.accuracies());
    (move || accuracies.get().map_or_else(|| judging.progress(), &draw)).into_any()
}
