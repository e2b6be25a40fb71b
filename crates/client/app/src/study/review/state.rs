//! Where a review stands, and the work that fills it in: a choice at a time, in workers.

use std::collections::BTreeMap;
use std::sync::Arc;

use leptos::{prelude::*, task::spawn_local};
use spades_coach::{Account, Answer, Comparison, Question, Turn, Verdict};
use spades_rules::Action;
use spades_storage::{Game, keys};
use spades_ui::{Helper, warn};

use crate::route::{Review, Route, Source};
use crate::router;
use crate::study::board::{Deed, Position};
use crate::study::subject::{Subject, try_again};

/// As `spades review` has it by default, so that the two agree.
const SEED: u64 = 0;
/// Even a cheap phone has two cores.
const REVIEWERS: usize = 2;

/// A hand, and the place of one of its turns.
pub(super) type Place = (usize, usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Work {
    /// Looking for verdicts reached before.
    Recalling,
    Running,
    Stopped,
}

#[derive(Clone, Copy)]
pub(super) struct Study {
    subject: StoredValue<Arc<Subject>>,
    source: StoredValue<Source>,
    pub(super) hand: RwSignal<usize>,
    /// How many of the hand's turns have been made.
    pub(super) at: RwSignal<usize>,
    /// Whether the whole match is reviewed, and not the hand alone.
    pub(super) whole: RwSignal<bool>,
    pub(super) work: RwSignal<Work>,
    pub(super) verdicts: RwSignal<BTreeMap<Place, Verdict>>,
    /// `None` where the worker failed.
    pub(super) accounts: RwSignal<BTreeMap<Place, Option<Account>>>,
    reviewers: [Reviewer; REVIEWERS],
}

/// A worker, and the choice that it is pricing.
#[derive(Clone, Copy, Default)]
struct Reviewer {
    helper: Helper,
    task: StoredValue<Option<Place>>,
}

impl Study {
    /// The subject must have a hand to review.
    pub(super) fn new(subject: Arc<Subject>, address: &Review) -> Study {
        let first = subject.hands().next().unwrap_or_default();
        let hand = subject.hands().find(|&hand| Some(hand) == address.hand);
        let study = Study {
            hand: RwSignal::new(hand.unwrap_or(first)),
            at: RwSignal::new(hand.map_or(0, |hand| address.at.min(subject.turns[hand].len()))),
            whole: RwSignal::new(
                (address.whole || hand.is_none()) && subject.hands().nth(1).is_some(),
            ),
            subject: StoredValue::new(Arc::clone(&subject)),
            source: StoredValue::new(address.source.clone()),
            work: RwSignal::new(Work::Recalling),
            verdicts: RwSignal::default(),
            accounts: RwSignal::default(),
            reviewers: Default::default(),
        };
        spawn_local(async move {
            let known = subject.recall().await;
            study.verdicts.try_update(|verdicts| verdicts.extend(known));
            study.work.try_update(|work| {
                if *work == Work::Recalling {
                    *work = Work::Running;
                }
            });
        });
        // A worker of its own, so that an answer to a tap never queues behind the review.
        let asker = Helper::default();
        Effect::new(move || study.judge_next());
        Effect::new(move || study.ask_why(asker));
        Effect::new(move || {
            let route = study.route();
            router::remember(|address| address.route = route);
        });
        study
    }

    pub(super) fn subject(self) -> Arc<Subject> {
        self.subject.get_value()
    }

    /// The turn that has just been made.
    pub(super) fn turn(self) -> Option<(Place, Turn)> {
        let (hand, index) = (self.hand.get(), self.at.get().checked_sub(1)?);
        Some(((hand, index), self.subject().turns[hand].get(index)?.clone()))
    }

    pub(super) fn position(self) -> Position {
        let turn = self.turn();
        let actions = turn.as_ref().map_or(0, |(_, turn)| turn.step + 1);
        let game = self.subject().game.rewound(self.hand.get(), actions);
        let mut position = Position::open(&game.expect("the hand has these actions"));
        position.bids = *self.subject().game.sheet()[self.hand.get()].auction.bids();
        if let Some((place, turn)) = turn {
            position.latest = deed(&turn);
            let verdicts = self.verdicts.read();
            let worse =
                verdicts.get(&place).filter(|each| each.comparison() == Some(Comparison::Worse));
            if let Some(Action::Play(card) | Action::Pass(card)) =
                worse.map(|each| each.advice.best)
            {
                position.better = Some(card);
            }
        }
        position
    }

    pub(super) fn go(self, hand: usize, at: usize) {
        self.hand.set(hand);
        self.at.set(at.min(self.subject().turns[hand].len()));
    }

    /// Goes to the moment when a card was played or a bid made.
    pub(super) fn show(self, wanted: Deed) {
        let hand = self.hand.get();
        if let Some(index) =
            self.subject().turns[hand].iter().rposition(|turn| deed(turn) == Some(wanted))
        {
            self.go(hand, index + 1);
        }
    }

    pub(super) fn widen(self, whole: bool) {
        self.whole.set(whole);
        self.work.set(Work::Running);
    }

    pub(super) fn cancel(self) {
        for judge in self.reviewers {
            judge.helper.cancel();
            judge.task.set_value(None);
        }
        self.work.set(Work::Stopped);
    }

    /// The hands under review.
    pub(super) fn hands(self) -> Vec<usize> {
        if self.whole.get() { self.subject().hands().collect() } else { vec![self.hand.get()] }
    }

    /// The choices under review, in order.
    pub(super) fn choices(self) -> Vec<Place> {
        let subject = self.subject();
        let of_hand = |hand| subject.choices(hand).map(move |index| (hand, index));
        self.hands().into_iter().flat_map(of_hand).collect()
    }

    /// Plays on at the table: from just before the player's own choice, else from the position shown.
    pub(super) fn try_again(self) {
        let (subject, hand, at) = (self.subject(), self.hand.get(), self.at.get());
        let turns = &subject.turns[hand];
        let own = self.turn().is_some_and(|(_, turn)| turn.seat == subject.seat);
        let before = if at == turns.len() { 0 } else { at - usize::from(own) };
        // A try from the review of a try still leads back to where the first began.
        let first = keys::saved(Game::Again).load().filter(|_| subject.table == Some(Game::Again));
        let back = first.map_or_else(|| self.route().plain(), |first| first.back);
        try_again(subject.excerpt(hand, Some(before)), back);
    }

    fn route(self) -> Route {
        let (source, hand) = (self.source.get_value(), Some(self.hand.get()));
        Route::Review(Review { source, hand, at: self.at.get(), whole: self.whole.get() })
    }

    /// Runs again after each verdict. The hand on show comes first.
    fn judge_next(self) {
        let (shown, mut open) = (self.hand.get(), self.choices());
        let is_taken =
            |place| self.reviewers.iter().any(|judge| judge.task.get_value() == Some(place));
        self.verdicts.with(|verdicts| {
            open.retain(|&place| !verdicts.contains_key(&place) && !is_taken(place))
        });
        open.sort_by_key(|&(hand, _)| hand != shown);
        let running = self.work.get() == Work::Running;
        let idle =
            self.reviewers.into_iter().filter(|judge| running && judge.task.get_value().is_none());
        for (judge, place @ (hand, index)) in idle.zip(open) {
            judge.task.set_value(Some(place));
            judge.helper.ask(
                &Question::judge(&self.subject().turns[hand][index], SEED),
                move |answer| {
                    judge.task.set_value(None);
                    if let Some(Answer::Verdict(verdict)) = answer {
                        self.note(place, verdict);
                    } else {
                        self.work.set(Work::Stopped);
                        warn("The coach has stopped. Press Resume to start it again.");
                    }
                },
            );
        }
    }

    fn note(self, place @ (hand, _): Place, verdict: Verdict) {
        self.verdicts.write().insert(place, verdict);
        let (subject, verdicts) = (self.subject(), self.verdicts.read_untracked());
        let all =
            subject.choices(hand).map(|index| verdicts.get(&(hand, index)).cloned()).collect();
        if let Some(all) = all {
            spawn_local(async move {
                if let Err(why) = subject.keep(hand, all).await {
                    warn(format!("This review could not be saved: {why}."));
                }
            });
        }
    }

    fn ask_why(self, asker: Helper) {
        let (subject, accounts) = (self.subject(), self.accounts.read());
        let Some((place, turn)) = self.turn() else { return };
        if turn.seat != subject.seat && !accounts.contains_key(&place) && !asker.is_busy() {
            drop(accounts);
            asker.ask(&Question::why(&turn, subject.notes.as_ref()), move |answer| {
                let account =
                    if let Some(Answer::Why(account)) = answer { Some(account) } else { None };
                self.accounts.write().insert(place, account);
            });
        }
    }
}

fn deed(turn: &Turn) -> Option<Deed> {
    match turn.action {
        Action::Play(card) | Action::Pass(card) => Some(Deed::Card(card)),
        Action::Bid(_) | Action::Announce { .. } => Some(Deed::Bid(turn.seat)),
        _ => None,
    }
}
