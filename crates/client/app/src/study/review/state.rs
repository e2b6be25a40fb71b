//! Where a review stands.

use std::collections::BTreeMap;
use std::sync::Arc;

use leptos::prelude::*;
use spades_coach::{Account, Answer, Comparison, Question, Turn};
use spades_rules::Action;
use spades_storage::{Game, keys};
use spades_ui::{Helper, after_paint, find};

use crate::judging::subject::{Subject, try_again};
use crate::judging::{Judging, Place, Work};
use crate::play::talk;
use crate::route::{Review, Route, Source};
use crate::router;
use crate::study::board::{Deed, Position};

/// In pixels: clear of the bar at the top of the page.
const UNDER_BAR: f64 = 60.0;

#[derive(Clone, Copy)]
pub(super) struct Study {
    source: StoredValue<Source>,
    pub(super) judging: Judging,
    pub(super) hand: RwSignal<usize>,
    /// How many of the hand's turns have been made.
    pub(super) at: RwSignal<usize>,
    /// Whether the whole match is reviewed, and not the hand alone.
    pub(super) whole: RwSignal<bool>,
    /// `None` where the worker failed.
    pub(super) accounts: RwSignal<BTreeMap<Place, Option<Account>>>,
}

impl Study {
    /// The subject must have a hand to review.
    pub(super) fn new(subject: Arc<Subject>, address: &Review) -> Study {
        let all = Vec::from_iter(subject.hands());
        let asked = address.hand.filter(|hand| all.contains(hand));
        let hand = RwSignal::new(asked.unwrap_or(all[0]));
        let whole = RwSignal::new((address.whole || asked.is_none()) && all.len() > 1);
        // The hand on show comes first.
        let hands = Signal::derive(move || {
            let others = all.iter().copied().filter(|&it| whole.get() && it != hand.get());
            [hand.get()].into_iter().chain(others).collect()
        });
        let study = Study {
            source: StoredValue::new(address.source.clone()),
            at: RwSignal::new(asked.map_or(0, |hand| address.at.min(subject.turns[hand].len()))),
            judging: Judging::start(subject, hands),
            hand,
            whole,
            accounts: RwSignal::default(),
        };
        // A worker of its own, so that an answer to a tap never queues behind the review.
        let asker = Helper::default();
        Effect::new(move || study.ask_why(asker));
        Effect::new(move || {
            let route = study.route();
            router::remember(|address| address.route = route);
        });
        study
    }

    pub(super) fn subject(self) -> Arc<Subject> {
        self.judging.subject()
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
        let (whole, hand) = (&self.subject().game, self.hand.get());
        let (rules, auction) = (whole.rules(), &whole.sheet()[hand].auction);
        position.bids = *auction.bids();
        let said = whole.hand_record(hand).map_or(Vec::new(), |record| record.talk);
        for seat in rules.seats() {
            position.holdings[seat] = talk::holding(rules, auction, &said, seat);
        }
        if let Some((place, turn)) = turn {
            position.latest = deed(&turn);
            let verdicts = self.judging.verdicts.read();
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

    /// Goes to one of a hand's turns, and scrolls just enough to show the words on it.
    pub(super) fn explain(self, hand: usize, turn: usize) {
        self.go(hand, turn + 1);
        after_paint(|| {
            let Some(words) = find(".comment .said").map(|it| it.get_bounding_client_rect()) else {
                return;
            };
            let height =
                window().inner_height().ok().and_then(|it| it.as_f64()).unwrap_or_default();
            window().scroll_by_with_x_and_y(
                0.0,
                (words.bottom() + 8.0 - height).max(0.0).min(words.top() - UNDER_BAR),
            );
        });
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
        self.judging.work.set(Work::Running);
    }

    /// The hands under review.
    pub(super) fn hands(self) -> Vec<usize> {
        if self.whole.get() { self.subject().hands().collect() } else { vec![self.hand.get()] }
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

    fn ask_why(self, asker: Helper) {
        let (subject, accounts) = (self.subject(), self.accounts.read());
        let Some((place, turn)) = self.turn() else { return };
        if turn.seat != subject.seat
            && turn.view.legal.len() > 1
            && !accounts.contains_key(&place)
            && !asker.is_busy()
        {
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
        Action::Bid(_) | Action::Announce { .. } => turn.view.seat.map(Deed::Bid),
        _ => None,
    }
}
