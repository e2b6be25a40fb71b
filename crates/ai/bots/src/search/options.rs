//! The candidates at each kind of decision.

use spades_net::{Outlook, Style};
use spades_rules::{Action, Bid, BySeat, Card, Cards, Phase, Seat, View};

use super::budget::{Effort, Part};
use super::candidate::{Candidate, Look, Trust, order};
use super::manners::Manners;
use super::signals;
use crate::bidding::Bidder;
use crate::cards::{cards_of, high, is_live_nil, low, offered_runs, suits, sure_tricks};
use crate::reason::{Decision, Reason};
use crate::simulator::{Simulator, World};

/// In points. Close calls go to what a sound player would do.
const EXPECTED_CARD: f32 = 0.4;
const EXPECTED_BID: f32 = 1.0;
const CARELESS_CARD: f32 = 1.5;
/// For each trick by which a bid is further under the count than is usual. What it seems to gain
/// comes mostly from an imagined opponent who believes it.
const SANDBAGGING: f32 = 8.0;
const USUAL_SURPLUS: f32 = 2.0;
/// Among bids that all but surely win, the network cannot see which is the safest.
const ENOUGH_TO_WIN: f32 = 8.0;
/// Without the network: how much worse than the rule-based choice another card is taken to be, and
/// each step of a bid.
const OTHER_CARD: f32 = 2.5;
const OTHER_BID: f32 = 7.0;
/// The chance at which a Nil is about as good as a small bid.
const FAIR_NIL: f32 = 0.62;
/// What a trick of the count is worth, and the same for passing another card than the rule's.
const TRICK: f32 = 15.0;
const OTHER_PASS: f32 = 5.0;
/// Bids that the policy rates this many points worse are not tried, until the match is in its last
/// hands.
const FAR_FETCHED: f32 = 40.0;
const LONGEST_STRETCH: u8 = 3;

pub(super) struct Options<'a, 'b> {
    pub(super) view: &'a View,
    pub(super) me: Seat,
    pub(super) simulator: &'a mut Simulator<'b>,
    /// Each seat's likeliest.
    pub(super) styles: BySeat<Style>,
    pub(super) ruled: Decision,
    pub(super) effort: Effort,
}

impl Options<'_, '_> {
    /// One for each real choice, the natural one first.
    pub(super) fn all(&mut self) -> Vec<Candidate> {
        let mut all = match (self.view.phase, self.ruled.action) {
            (Phase::Playing, Action::Play(ruled)) => self.cards(ruled),
            (Phase::Bidding, _) => self.bids(),
            (Phase::Passing, _) => self.passes(),
            _ => self.draws(),
        };
        for candidate in &mut all {
            if !self.effort.uses(Part::Manners) {
                (candidate.favour, candidate.look) = (0.0, Look::Plain);
            }
            candidate.favour += self.signal(candidate.action);
        }
        order(&mut all);
        all
    }

    pub(super) fn trust(&self) -> Trust {
        let View { rules, auction, phase, hand, .. } = self.view;
        let (doubt, margin) = match (phase, self.simulator.has_network()) {
            (Phase::Playing, true) => (1.5, 0.3),
            (Phase::Playing, false) => (5.0, 2.0),
            // A blind bid must be clearly better than looking: partner has to live with it.
            (Phase::Bidding, _) if hand.is_none() => (100.0, 8.0),
            // An announcement that is not the honest count misleads a partner who is not a bot.
            (Phase::Bidding, _) if auction.announces(rules, self.me) => (4.0, 2.0),
            (Phase::Bidding, true) => (4.0, 0.5),
            (Phase::Bidding, false) => (8.0, 4.0),
            (Phase::Passing, _) => (15.0, 3.0),
            _ => (4.0, 0.5),
        };
        Trust::new(if self.effort.uses(Part::Prior) { doubt } else { 1e3 }, margin)
    }

    fn signal(&self, action: Action) -> f32 {
        f32::from(self.effort.uses(Part::Signals)) * signals::worth(self.view, self.me, action).0
    }

    fn world(&self) -> World {
        let mut world = World { styles: self.styles, ..World::default() };
        world.hands[self.me] = self.view.hand.unwrap_or_default();
        world.discards[self.me] = self.view.discards;
        world
    }

    fn cards(&mut self, expected: Card) -> Vec<Candidate> {
        let (view, me, World { hands, discards, styles }) = (self.view, self.me, self.world());
        let play = self.simulator.card_play(&view.auction, &styles);
        let ratings = play.rate_hand(&styles, &discards, &view.tricks, hands[me]);
        let offered = cards_of(&view.legal);
        let manners = Manners { view, me, offered, expected, reason: self.ruled.reason };
        let candidate = |run: Cards| {
            let is_expected = run.contains(expected);
            let cost = ratings.as_ref().map_or(OTHER_CARD * f32::from(!is_expected), |ratings| {
                let lower = ratings.costs().filter(|&(choice, _)| choice <= low(run));
                lower.last().map_or(0.0, |(_, cost)| cost)
            });
            // A Nil shows partner its highest card; anyone else plays the lowest of equals.
            let loses = view.tricks.winning().is_some_and(|(_, best)| !low(run).beats(best));
            let usual = match () {
                () if loses && is_live_nil(view, me) => high(run),
                () if is_expected => expected,
                () => low(run),
            };
            let worth = |card: &Card| (self.signal(Action::Play(*card)), *card == usual);
            let card = run
                .into_iter()
                .rev()
                .max_by(|a, b| worth(a).partial_cmp(&worth(b)).expect("finite"));
            let careless = f32::from(!is_expected && manners.is_careless(usual));
            Candidate {
                favour: EXPECTED_CARD * f32::from(is_expected) - CARELESS_CARD * careless,
                look: manners.look(run),
                ..Candidate::new(Action::Play(card.unwrap_or(usual)), cost)
            }
        };
        offered_runs(view, offered).map(candidate).collect()
    }

    fn bids(&mut self) -> Vec<Candidate> {
        let (view, me, world) = (self.view, self.me, self.world());
        let bidder = Bidder::of(view, me);
        let Some(hand) = view.hand else { return self.blind_bids() };
        let mut careful = view.legal.clone();
        careful.retain(|&action| action != Action::Misdeal);
        let Some(ruled) = bidder.decide(Some(hand), &careful) else { return Vec::new() };
        let ratings = self.simulator.rate_bids(&view.auction, me, &world);
        let count = bidder.count(hand);
        let can_pass = view.rules.options().nil_pass > 0 && view.rules.partner(me).is_some();
        let candidate = |&action: &Action| {
            let Action::Bid(bid) = action else { return None };
            let learned =
                ratings.iter().flat_map(|all| all.costs()).find(|&(rated, _)| rated == bid);
            let cost = learned
                .map_or_else(|| self.counted_cost(&bidder, hand, ruled.action, bid), |it| it.1);
            let favour =
                if ruled.reason == Reason::EnoughToWin { ENOUGH_TO_WIN } else { EXPECTED_BID };
            // Nobody trusts a partner who bids less than its top trumps, unless that wins the match.
            let is_absurd =
                bid.tricks() < sure_tricks(hand, view.unseen()) && !(bid.is_nil() && can_pass);
            Some(match action == ruled.action {
                true => Candidate { favour, ..Candidate::new(action, cost) },
                false if is_absurd => {
                    Candidate { look: Look::Dominated, ..Candidate::new(action, cost) }
                }
                false => {
                    let under = if bid.is_nil() { 0.0 } else { count - f32::from(bid.tricks()) };
                    let favour = -SANDBAGGING * (under - USUAL_SURPLUS).max(0.0);
                    Candidate { favour, ..Candidate::new(action, cost) }
                }
            })
        };
        careful.iter().filter_map(candidate).collect()
    }

    fn counted_cost(&self, bidder: &Bidder, hand: Cards, ruled: Action, bid: Bid) -> f32 {
        let usual = match ruled {
            _ if ruled == Action::Bid(bid) => return 0.0,
            Action::Bid(Bid::Tricks(tricks)) | Action::Announce { sure: tricks, .. } => tricks,
            _ => bidder.nearest(hand, 1).map_or(1, Bid::tricks),
        };
        if bid.is_nil() {
            let short = (FAIR_NIL - bidder.nil_chance(hand)).max(0.0);
            return OTHER_BID + 2.0 * self.view.rules.options().nil_value as f32 * short;
        }
        let steps = f32::from(usual.abs_diff(bid.tricks()));
        OTHER_BID * (f32::from(ruled == Action::Bid(Bid::Nil)) + steps * steps)
    }

    fn blind_bids(&self) -> Vec<Candidate> {
        let least = self.view.rules.options().blind_bid.unwrap_or(0);
        let candidate = |&action: &Action| match action {
            Action::Bid(Bid::Blind(tricks)) => {
                Candidate::new(action, 30.0 * f32::from(1 + tricks - least))
            }
            Action::Bid(_) => Candidate::new(action, 30.0),
            _ => Candidate::new(action, 0.0),
        };
        self.view.legal.iter().map(candidate).collect()
    }

    /// A Nil gives the top of some suit, and its partner the bottom.
    fn passes(&self) -> Vec<Candidate> {
        let is_nil = is_live_nil(self.view, self.me);
        let offered = cards_of(&self.view.legal);
        let mut ends: Cards = suits(offered).map(if is_nil { high } else { low }).collect();
        // A spade that must win has to go, so it goes first.
        if is_nil && sure_tricks(offered, self.view.unseen() - self.view.given) > 0 {
            ends &= Cards::SPADES;
        }
        let candidate = |card| {
            let action = Action::Pass(card);
            let look = if ends.contains(card) { Look::Plain } else { Look::Dominated };
            Candidate {
                look,
                ..Candidate::new(action, OTHER_PASS * f32::from(action != self.ruled.action))
            }
        };
        offered.into_iter().map(candidate).collect()
    }

    fn draws(&self) -> Vec<Candidate> {
        let gap = TRICK * crate::draw::gain(self.view).abs();
        let candidate =
            |&action: &Action| Candidate::new(action, gap * f32::from(action != self.ruled.action));
        self.view.legal.iter().map(candidate).collect()
    }

    /// Leaves a bidder only the bids worth trying.
    pub(super) fn narrow_bids(&self, candidates: &mut Vec<Candidate>) {
        let (View { rules, standing, .. }, me) = (self.view, self.me);
        let hands_left = Outlook::new(rules).hands_left(standing);
        let reach = if hands_left < 3.0 { 3.0 * FAR_FETCHED } else { FAR_FETCHED };
        let least = candidates.first().map_or(0.0, |first| first.cost);
        let bidder = Bidder::of(self.view, me);
        // A hand unlike any that the network has met is still tried at its count.
        // In the last hand, so are the stretches that may be all that can win.
        let stretch = if hands_left < 2.0 { LONGEST_STRETCH } else { 0 };
        let counts =
            self.view.hand.map(|hand| bidder.count(hand) as u8).map(|it| it..=it + stretch);
        let is_counted = |action| match (action, &counts) {
            (Action::Bid(Bid::Tricks(tricks)), Some(counts)) if counts.contains(&tricks) => true,
            _ => action == self.ruled.action,
        };
        candidates.retain(|it| it.cost <= least + reach || is_counted(it.action));
    }

    /// Adds a bidder's choices that are not plain bids. Announcements rule out the other bids.
    pub(super) fn add_words(&self, candidates: &mut Vec<Candidate>) {
        let (View { rules, auction, legal, .. }, me) = (self.view, self.me);
        let Some(hand) = self.view.hand else { return };
        let least = candidates.first().map_or(0.0, |first| first.cost);
        if auction.announces(rules, me) {
            let (honest, possibles) = Bidder::of(self.view, me).announcement(hand);
            let halves = 2 * honest.tricks() + possibles;
            let word = |step: i8| {
                let halves = halves.checked_add_signed(step)?;
                let sure = if step == 0 { honest.tricks() } else { halves.saturating_sub(1) / 2 };
                let action = Action::Announce { sure, possible: halves - 2 * sure };
                let offered = legal.contains(&Action::Bid(Bid::Tricks(sure)))
                    && self.view.check(action).is_ok();
                offered.then(|| Candidate::new(action, 2.0 * f32::from(step.abs())))
            };
            let words: Vec<_> = [0, -1, 1].into_iter().filter_map(word).collect();
            if !words.is_empty() {
                candidates.iter_mut().for_each(|bid| bid.look = Look::Dominated);
                candidates.splice(..0, words);
            }
        }
        if legal.contains(&Action::Misdeal) {
            // The count can only say which is likelier to be right, so the gap is wide either way.
            let gap = if self.ruled.action == Action::Misdeal { -TRICK } else { TRICK };
            candidates.push(Candidate::new(Action::Misdeal, least + gap));
            order(candidates);
        }
    }
}
