//! The actions worth trying, and what is thought of each before any is tried.

use spades_rules::{Action, Bid, Card, Cards, Phase, Seat, View};

use super::habits::{Habits, Style, run_of};
use super::upshot::Upshot;
use crate::Bidder;
use crate::policy::sure_tricks;

/// In points. Close calls go to the card that a sound player would expect, or else the lower.
const EXPECTED_CARD: f32 = 0.3;
/// A Nil bidder watches every card of the cover, and the network's can look reckless for little gain.
const EXPECTED_COVER: f32 = 2.5;
/// A card that looks wasted must gain this much, or partner is right to wonder.
const WASTE: f32 = 5.0;
const EXPECTED_BID: f32 = 1.5;
const EACH_RANK: f32 = 0.015;
/// In points. Playouts by rule find small gains that exist only against seats that play by those rules.
const TRUSTED_CARD: f32 = 2.7;
const TRUSTED_BID: f32 = 4.5;
/// How much worse than the rule-based choice another card is taken to be, and each step of a bid.
const OTHER_CARD: f32 = 2.5;
const OTHER_BID: f32 = 7.0;
const GAMBLE: f32 = 30.0;
/// The chance at which a Nil is about as good as a small bid.
const FAIR_NIL: f32 = 0.62;
/// In points. A blind bid must be clearly better than looking: partner has to live with it.
const LOOKING: f32 = 15.0;

pub(super) struct Candidate {
    pub(super) action: Action,
    /// The points that the policy expects it to cost against its own choice.
    pub(super) cost: f32,
    /// The points that it is given for looking natural.
    pub(super) favour: f32,
    /// One for each deal that it has been tried on.
    pub(super) upshots: Vec<Upshot>,
}

impl Candidate {
    fn new(action: Action, cost: f32, favour: f32) -> Candidate {
        Candidate { action, cost, favour, upshots: Vec::new() }
    }
}

/// One for each real choice, the policy's own first. `ruled` is the rule-based action.
pub(super) fn candidates(view: &View, me: Seat, habits: &Habits, ruled: Action) -> Vec<Candidate> {
    let mut all = match (view.phase, view.hand, ruled) {
        (Phase::Playing, Some(hand), Action::Play(ruled)) => cards(view, habits, hand, ruled),
        (Phase::Bidding, ..) => bids(view, me, habits, ruled),
        (Phase::Passing, ..) => {
            let cost = |action| OTHER_CARD * f32::from(action != ruled);
            view.legal.iter().map(|&action| Candidate::new(action, cost(action), 0.0)).collect()
        }
        _ => Vec::new(),
    };
    all.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    all
}

/// Makes a search without the network show a real gain before it leaves the rule-based action.
pub(super) fn trust(candidates: &mut [Candidate], ruled: Action) {
    for candidate in candidates.iter_mut().filter(|candidate| candidate.action == ruled) {
        candidate.favour += match ruled {
            Action::Play(_) => TRUSTED_CARD,
            Action::Bid(_) => TRUSTED_BID,
            _ => 0.0,
        };
    }
}

fn cards(view: &View, habits: &Habits, hand: Cards, ruled: Card) -> Vec<Candidate> {
    let costs: Vec<(Card, f32)> = match habits.style(&view.auction) {
        Style::Learned(network, situation) => {
            network.rate_cards(&situation, &view.tricks, hand).costs().collect()
        }
        Style::Ruled(..) => {
            let choices = spades_net::choices(view.rules.pack(), &view.tricks, hand).into_iter();
            choices
                .map(|card| (card, OTHER_CARD * f32::from(!equals(view, card).contains(ruled))))
                .collect()
        }
    };
    let partner = view.rules.partner(view.tricks.turn());
    let covering = partner.is_some_and(|partner| {
        view.auction.bid(partner).is_some_and(Bid::is_nil) && view.tricks.won()[partner] == 0
    });
    let leads_void = view.tricks.led().is_none()
        && partner.is_some_and(|partner| view.tricks.is_void(partner, ruled.suit()));
    let bonus = match covering && habits.network().is_some() {
        true if leads_void => 2.0 * EXPECTED_COVER,
        true => EXPECTED_COVER,
        false => EXPECTED_CARD,
    };
    let candidate = |(card, cost): (Card, f32)| {
        let offered = equals(view, card);
        let (card, expected) = (offered.lowest()?, offered.contains(ruled));
        let height = f32::from(card.strength() + 8 * u8::from(card.is_spade()));
        let waste = WASTE * f32::from(!expected && looks_wasted(view, card, ruled));
        let favour = bonus * f32::from(expected) - waste - EACH_RANK * height;
        Some(Candidate::new(Action::Play(if expected { ruled } else { card }), cost, favour))
    };
    costs.into_iter().filter_map(candidate).collect()
}

/// Whether the last seat, still short of its contract, takes with `card` a trick that its side
/// would have had anyway with the lesser `ruled`.
fn looks_wasted(view: &View, card: Card, ruled: Card) -> bool {
    let View { rules, auction, tricks, .. } = view;
    let Some((winner, best)) = tricks.winning() else { return false };
    let us = rules.side_of(tricks.turn());
    let taken = auction.tricks_toward_contract(rules, tricks.won(), us);
    let is_short = auction.contract(rules, us).is_some_and(|contract| taken < contract);
    let has_it = rules.side_of(winner) == us && !auction.bid(winner).is_some_and(Bid::is_nil);
    let is_last = tricks.trick().len() + 1 == rules.players();
    is_last && is_short && card.beats(best) && if ruled.beats(best) { card > ruled } else { has_it }
}

/// The cards on offer that can never differ from this one.
pub(super) fn equals(view: &View, card: Card) -> Cards {
    let hand = view.hand.unwrap_or_default();
    let choices = spades_net::choices(view.rules.pack(), &view.tricks, hand);
    let run = run_of(choices, view.tricks.legal(hand), card);
    run.into_iter().filter(|&card| view.legal.contains(&Action::Play(card))).collect()
}

fn bids(view: &View, me: Seat, habits: &Habits, ruled: Action) -> Vec<Candidate> {
    let View { rules, standing, auction, .. } = view;
    let ratings = habits
        .network()
        .zip(view.hand)
        .map(|(network, hand)| network.rate_bids(rules, standing, auction, me, hand));
    let options = rules.options();
    let usual = match ruled {
        Action::Bid(Bid::Tricks(tricks)) | Action::Announce { sure: tricks, .. } => tricks,
        _ => 1,
    };
    let nil_chance = |hand| Bidder::new(rules, standing, auction, me).nil_chance(hand);
    let cost = |bid: Bid| match (&ratings, bid) {
        (Some(ratings), _) => {
            ratings.costs().find(|&(rated, _)| rated == bid).map_or(GAMBLE, |(_, cost)| cost)
        }
        // Each card passed makes a blind Nil much likelier.
        (_, Bid::BlindNil) => {
            options.blind_nil_value as f32
                * (0.65 - 0.3 * f32::from(options.blind_nil_pass)).max(0.05)
        }
        (_, Bid::Blind(tricks)) => GAMBLE * f32::from(tricks.saturating_sub(6)),
        _ if ruled == Action::Bid(bid) => 0.0,
        (_, Bid::Nil) => {
            let short = FAIR_NIL - view.hand.map_or(0.0, nil_chance);
            OTHER_BID + 2.0 * options.nil_value as f32 * short.max(0.0)
        }
        (_, Bid::Tricks(tricks)) => {
            let instead_of_nil = OTHER_BID * f32::from(ruled == Action::Bid(Bid::Nil));
            let nearest = view.legal.iter().filter_map(|action| match action {
                Action::Bid(Bid::Tricks(other)) => Some(usual.abs_diff(*other)),
                _ => None,
            });
            let steps = f32::from(usual.abs_diff(tricks) - nearest.min().unwrap_or(0));
            instead_of_nil + OTHER_BID * steps * steps
        }
    };
    let candidate = |&action: &Action| match action {
        Action::Look => Some(Candidate::new(action, 0.0, LOOKING)),
        Action::Bid(bid) => {
            Some(Candidate::new(action, cost(bid), EXPECTED_BID * f32::from(action == ruled)))
        }
        _ => None,
    };
    view.legal.iter().filter_map(candidate).collect()
}

/// A bid of fewer tricks than the spades alone are sure to take.
pub(super) fn is_absurd(view: &View, me: Seat, action: Action) -> bool {
    let (Action::Bid(bid), Some(hand)) = (action, view.hand) else { return false };
    let can_pass = view.rules.options().nil_pass > 0 && view.rules.partner(me).is_some();
    bid.tricks() < sure_tricks(hand, view.unseen()) && !(bid.is_nil() && can_pass)
}
