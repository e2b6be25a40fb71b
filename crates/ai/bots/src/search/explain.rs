//! Reads a reason off the playouts, so that it is true of the choice that was made.

use spades_rules::{Action, Bid, Seat, View};

use super::budget::Part;
use super::candidate::{Candidate, Look};
use super::race::Race;
use super::run::Searched;
use super::signals;
use crate::bidding::Bidder;
use crate::cards::is_live_nil;
use crate::reason::{self, Aim, Decision, Finding, Gain, Goal, Hopes, Position, Reason};

/// The least difference that is worth a mention: in a chance, in bags and in points.
const NOTABLE: f32 = 0.03;
const NOTABLE_BAGS: f32 = 0.1;
const NOTABLE_POINTS: f32 = 1.5;
/// In percent. A Nil that is made between these is the one that a player would wonder about.
const TEMPTING_NIL: u8 = 35;
const SOUND_NIL: u8 = 65;
/// A gain is clear of the luck of the deals from this many standard errors.
const CLEAR: f32 = 2.0;

impl Searched {
    pub(crate) fn decision(&self, view: &View, me: Seat) -> Decision {
        let Searched { race, ruled, .. } = self;
        let Some(best) = race.candidates.get(self.best) else { return *ruled };
        let (action, mut gain) = (best.action, self.gain());
        let signal = signals::worth(view, me, action).1.filter(|_| self.effort.uses(Part::Signals));
        let chance = |aim| race.chance_of(&best.ends, aim);
        let reason = match (action, chance(Aim::Nil), chance(Aim::Contract)) {
            (Action::Play(card), ..) => {
                let signal = signal.map(|it| Gain { finding: Finding::Signal(it), rival: action });
                gain = gain.or(signal);
                let hopes = Hopes { shown: gain.and_then(goal), chances: Aim::ALL.map(chance) };
                let reason = reason::of_card(&Position::new(view, me), card, ruled.reason, hopes);
                // A gain toward some other goal would only muddle the plan.
                let is_apt = matches!(reason, Reason::Play(_, it) if hopes.shown.is_none_or(|shown| shown == it));
                gain = gain.filter(|_| is_apt || best.look == Look::Odd);
                reason
            }
            (Action::Pass(_), ..) if is_live_nil(view, me) => Reason::PassDanger,
            (Action::Pass(_), ..) => Reason::PassLow,
            (Action::Look, ..) => Reason::Look,
            (Action::Keep, ..) => Reason::Keep,
            (Action::Discard, ..) => Reason::Discard,
            (Action::Misdeal, ..) => Reason::Misdeal,
            (Action::Bid(Bid::BlindNil | Bid::Blind(_)), ..) => Reason::BidBlind,
            _ if let Some(signal) = signal => Reason::Found(Finding::Signal(signal)),
            (Action::Bid(Bid::Nil), Some(made), _) => Reason::Found(Finding::Nil(percent(made))),
            (Action::Bid(Bid::Tricks(_)), _, Some(made)) => {
                let tricks = race.mean(&best.ends, |end| end.tricks.into());
                Reason::Found(Finding::Bid((tricks * 10.0 + 0.5) as u8, percent(made)))
            }
            _ if action == ruled.action => ruled.reason,
            (Action::Announce { .. }, ..) => {
                Reason::Worth(Bidder::of(view, me).tricks(view.hand.unwrap_or_default()))
            }
            _ => Reason::Found(Finding::Instinct),
        };
        Decision { action, reason, gain }
    }

    /// What the choice gains on the nearest rival that it clearly beats.
    fn gain(&self) -> Option<Gain> {
        let (race, best) = (&self.race, &self.race.candidates[self.best]);
        if let Action::Bid(Bid::Tricks(bid)) = best.action {
            // Why not a tempting Nil, or else one more, or else one fewer.
            let beside = |other: Bid| {
                let rival = race.candidates.iter().find(|it| it.action == Action::Bid(other))?;
                Some(Gain { finding: advantage(race, best, rival)?, rival: rival.action })
            };
            let others = [Bid::Nil, Bid::Tricks(bid + 1), Bid::Tricks(bid.wrapping_sub(1))];
            let is_telling = |gain: &Gain| match gain.finding {
                Finding::Nil(made) => (TEMPTING_NIL..SOUND_NIL).contains(&made),
                finding => {
                    gain.rival != Action::Bid(Bid::Nil) && !matches!(finding, Finding::Points(_))
                }
            };
            let near = others.into_iter().filter_map(beside).filter(is_telling);
            return near.min_by_key(|gain| !matches!(gain.finding, Finding::Match(..)));
        }
        let lead = |rival| race.gap(best, rival, |end| end.value);
        let is_beaten = |rival| lead(rival).mean > CLEAR * lead(rival).error;
        let mut rivals = Vec::from_iter(race.candidates.iter().filter(|&it| is_beaten(it)));
        // A choice that looks odd must say what it gains on the natural one.
        let is_second = |it: &Candidate| best.look != Look::Odd || it.look != Look::Plain;
        rivals.sort_by(|a, b| {
            is_second(a).cmp(&is_second(b)).then(lead(a).mean.total_cmp(&lead(b).mean))
        });
        let found = |&rival: &&Candidate| {
            Some(Gain { finding: advantage(race, best, rival)?, rival: rival.action })
        };
        // That one choice scores more than another is worth saying only where it is a surprise.
        let is_telling =
            |gain: &Gain| best.look == Look::Odd || !matches!(gain.finding, Finding::Points(_));
        let sure = self.settled.iter().find(|better| Action::Play(better.card) == best.action);
        let sure = sure
            .map(|it| Gain { finding: Finding::NeverWorse(it.aim), rival: Action::Play(it.than) });
        rivals.iter().filter_map(found).find(is_telling).or(sure)
    }
}

/// What `best` does better than `rival`, if there is anything to name.
pub(super) fn advantage(race: &Race, best: &Candidate, rival: &Candidate) -> Option<Finding> {
    let gain = |of| race.gap(best, rival, of).mean;
    // The rival may have been tried on fewer deals, so it is placed by the difference on those.
    let both = |its: f32, gain: f32| (percent(its), percent((its - gain).clamp(0.0, 1.0)));
    let deals = rival.ends.len().min(best.ends.len());
    let is_number = |it: &Candidate| matches!(it.action, Action::Bid(Bid::Tricks(_)));
    let (is_bid, are_numbers) =
        (matches!(best.action, Action::Bid(_)), is_number(best) && is_number(rival));
    // A Nil and a number have no aim in common, and their bags are beside the point.
    let is_open = |&aim: &Aim| !is_bid || are_numbers && aim == Aim::Contract;
    let aims = Aim::ALL.into_iter().filter(is_open).filter_map(|aim| {
        let [its, other] = [best, rival].map(|it| race.chance_of(&it.ends[..deals], aim));
        Some((aim, its? - other?))
    });
    let aim = aims.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|&(_, gain)| gain >= NOTABLE);
    let (points, chance) = (gain(|end| end.points), gain(|end| end.chance));
    let saved = -gain(|end| end.bags.into()) * f32::from(!is_bid || are_numbers);
    let given = gain(|end| end.their_bags.into()) * f32::from(!is_bid);
    // A card that looks odd was chosen for a gain, however small, and must name it.
    let least = if best.look == Look::Odd { NOTABLE_BAGS / 3.0 } else { NOTABLE_BAGS };
    let is_for_match = chance >= NOTABLE && race.is_for_match;
    let match_chances = || {
        let (its, other) = both(race.mean(&best.ends, |end| end.chance), chance);
        Finding::Match(its, other)
    };
    Some(match aim {
        _ if rival.action == Action::Bid(Bid::Nil) && is_number(best) => {
            Finding::Nil(percent(race.chance_of(&rival.ends, Aim::Nil)?))
        }
        None if is_bid && is_for_match => match_chances(),
        Some((aim, gain)) => {
            let (its, other) = both(race.chance_of(&best.ends, aim)?, gain);
            Finding::Aim(aim, its, other)
        }
        None if points >= NOTABLE_POINTS && saved.max(given) >= least => {
            if given > saved + least {
                Finding::GivesBags
            } else {
                Finding::FewerBags
            }
        }
        None if is_for_match => match_chances(),
        None if points >= NOTABLE_POINTS => Finding::Points((points + 0.5) as u16),
        None if best.look == Look::Odd && chance > 0.0 => Finding::BetterChance,
        None => return None,
    })
}

fn goal(gain: Gain) -> Option<Goal> {
    match gain.finding {
        Finding::Aim(aim, ..) | Finding::NeverWorse(Some(aim)) => Some(Goal::of(Some(aim))),
        Finding::FewerBags => Some(Goal::AvoidBags),
        Finding::GivesBags => Some(Goal::FeedBags),
        _ => None,
    }
}

fn percent(chance: f32) -> u8 {
    (chance * 100.0 + 0.5) as u8
}
