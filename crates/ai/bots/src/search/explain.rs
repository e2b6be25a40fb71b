//! Reads a reason off the playouts, so that it is true of the choice that was made.

use spades_rules::{Action, Bid, Card, Seat, Suit, View};

use super::candidate::{Candidate, Look};
use super::race::Race;
use crate::cards::is_live_nil;
use crate::finding::{Aim, Finding};
use crate::hand_end::HandEnd;
use crate::reason::{Goal, Reason, Tactic};

/// The least difference that is worth a mention: in a chance, in bags and in points.
const NOTABLE: f32 = 0.03;
const NOTABLE_BAGS: f32 = 0.1;
const NOTABLE_POINTS: f32 = 1.5;

pub(super) fn finding(race: &Race, index: usize) -> Finding {
    let best = &race.candidates[index];
    let chance_of = |aim| percent(race.chance_of(&best.ends, aim).unwrap_or(0.0));
    match (best.action, race.rival(index)) {
        (Action::Bid(Bid::Nil), _) => Finding::Nil(chance_of(Aim::Nil)),
        (Action::Bid(Bid::Tricks(_)), _) => {
            let tricks = race.mean(&best.ends, |end| end.tricks.into());
            Finding::Bid((tricks * 10.0 + 0.5) as u8, chance_of(Aim::Contract))
        }
        (_, Some(rival)) => difference(race, best, rival),
        (_, None) => Finding::Equals,
    }
}

/// Whether the choice's gain on its rival is more than the luck of the deals.
pub(super) fn is_clear(race: &Race, index: usize) -> bool {
    let gap =
        race.rival(index).map(|rival| race.gap(&race.candidates[index], rival, |end| end.value));
    gap.is_some_and(|gap| gap.mean > 2.0 * gap.error)
}

fn difference(race: &Race, best: &Candidate, rival: &Candidate) -> Finding {
    let deals = rival.ends.len().min(best.ends.len());
    let both = [best, rival].map(|candidate| &candidate.ends[..deals]);
    let means = |of: fn(&HandEnd) -> f32| both.map(|ends| race.mean(ends, of));
    let gain = |[its, other]: [f32; 2]| its - other;
    let aims = Aim::ALL.into_iter().filter_map(|aim| {
        let [its, other] = both.map(|ends| race.chance_of(ends, aim));
        Some((aim, [its?, other?]))
    });
    let aim = aims.max_by(|a, b| gain(a.1).total_cmp(&gain(b.1)));
    let aim = aim.filter(|_| matches!(best.action, Action::Play(_) | Action::Pass(_)));
    let (points, chances) = (gain(means(|end| end.points)), means(|end| end.chance));
    // A card that looks odd was chosen for a gain, however small, and must name it.
    let least = |usual: f32| if best.look == Look::Odd { usual / 3.0 } else { usual };
    match aim {
        Some((aim, chances)) if gain(chances) >= NOTABLE => {
            Finding::Aim(aim, percent(chances[0]), percent(chances[1]))
        }
        _ if -gain(means(|end| end.bags.into())) >= least(NOTABLE_BAGS) && points > 0.0 => {
            Finding::FewerBags
        }
        _ if gain(chances) >= NOTABLE => Finding::Match(percent(chances[0]), percent(chances[1])),
        _ if points >= NOTABLE_POINTS => Finding::Points((points + 0.5) as u16),
        _ if best.look == Look::Odd && gain(chances) > 0.0 => Finding::BetterChance,
        _ => Finding::Close,
    }
}

/// What a card plainly does, for when the playouts have nothing to add.
pub(super) fn described(view: &View, me: Seat, card: Card) -> Option<Reason> {
    let (hand, unseen) = (view.hand?, view.unseen());
    let (is_top, is_lowest) = (unseen.above(card).is_empty(), hand.below(card).is_empty());
    let partner = view.rules.partner(me).filter(|&partner| !is_live_nil(view, partner));
    let Some((winner, best)) = view.tricks.winning() else {
        let can_trump = |seat| !card.is_spade() && !view.tricks.is_void(seat, Suit::Spades);
        let is_short =
            hand.in_suit(card.suit()).len() <= 2 && !hand.in_suit(Suit::Spades).is_empty();
        let tactic = match partner {
            _ if is_top => Tactic::Cash,
            Some(it) if view.tricks.is_void(it, card.suit()) && can_trump(it) => {
                Tactic::LeadForTrump
            }
            _ if is_lowest && is_short && !card.is_spade() => Tactic::LeadShort,
            _ if is_lowest => Tactic::LeadLow,
            _ => return None,
        };
        return Some(Reason::Play(tactic, Goal::Tricks));
    };
    let (winners, follows) =
        (view.tricks.legal(hand).beating(best), view.tricks.led() == Some(card.suit()));
    let tactic = match card.beats(best) {
        false if is_live_nil(view, me) => {
            return Some(Reason::Play(
                if follows { Tactic::Duck } else { Tactic::Shed },
                Goal::Nil,
            ));
        }
        false if is_lowest && Some(winner) == partner => Tactic::PartnerWinning,
        false if is_lowest && winners.is_empty() => Tactic::CannotWin,
        false if is_lowest => Tactic::Wait,
        false if follows && (hand - winners).above(card).is_empty() => Tactic::Duck,
        true if !follows => Tactic::Trump,
        true if winners.lowest() == Some(card) => Tactic::WinCheaply,
        true if is_top => Tactic::PlayTop,
        _ => return None,
    };
    Some(Reason::Play(tactic, Goal::Tricks))
}

fn percent(chance: f32) -> u8 {
    (chance * 100.0 + 0.5) as u8
}
