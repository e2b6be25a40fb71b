//! Weighs the candidates against the natural choice, and drops those that cannot overtake it.

use spades_rules::{Action, Bid};

use super::belief::CHAINS;
use super::candidate::{Candidate, Look, Trust};
use crate::hand_end::HandEnd;
use crate::reason::Aim;

/// A candidate is dropped when it is this many standard errors behind.
const HOPELESS: f32 = 1.75;
/// How much the policy's error grows with its rating of a gap, and with the gap's spread over deals.
const DOUBT_A_POINT: f32 = 0.3;
const DOUBT_A_SWING: f32 = 0.03;
/// A swing of this many points is allowed for, though no playout has shown it yet.
const UNSEEN_SWING: f32 = 50.0;
/// What an odd-looking card must gain in the playouts alone: this many standard errors, and points.
const PLAIN_TO_SEE: f32 = 2.0;
const WORTH_SAYING: f32 = 1.5;
/// A price is good enough once its standard error is within this many points, or this share of it.
const PRICED: f32 = 0.8;
const PRICED_SHARE: f32 = 0.1;
/// A bid that is made less often than this is not bid while a sounder one leaves some hope. The
/// deals must show it by about two standard errors.
const SOUND: f32 = 0.1;
const SOUND_NOISE: f32 = 0.8;
/// A bid surely loses if it leaves less than this chance of the match, once the race has run this
/// many deals.
const HOPE: f32 = 0.002;
const DEALS_TO_DESPAIR: usize = 64;

pub(super) struct Race {
    /// The natural choice first.
    pub(super) candidates: Vec<Candidate>,
    /// Of each deal so far.
    pub(super) weights: Vec<f32>,
    /// Whether the deals are all that are possible.
    pub(super) exhaustive: bool,
    pub(super) trust: Trust,
    /// Whether an end is valued by the chance of the match, and not by its points.
    pub(super) is_for_match: bool,
}

/// A number that is known only roughly.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Measure {
    pub(super) mean: f32,
    pub(super) error: f32,
}

impl Race {
    pub(super) fn mean(&self, ends: &[HandEnd], of: impl Fn(&HandEnd) -> f32) -> f32 {
        self.measure(ends.iter().map(of)).mean
    }

    /// The chance that the aim is met, over the deals in which it applied.
    pub(super) fn chance_of(&self, ends: &[HandEnd], aim: Aim) -> Option<f32> {
        let applied = self.mean(ends, |end| end.met[aim as usize].is_some().into());
        let met = self.mean(ends, |end| (end.met[aim as usize] == Some(true)).into());
        (applied > 0.0).then(|| met / applied)
    }

    /// How much more `a` gets than `b`, over the deals that both were tried on.
    pub(super) fn gap(&self, a: &Candidate, b: &Candidate, of: fn(&HandEnd) -> f32) -> Measure {
        self.measure(a.ends.iter().zip(&b.ends).map(|(a, b)| of(a) - of(b)))
    }

    /// The mean of one number for each of the first deals, and its standard error.
    fn measure(&self, numbers: impl Iterator<Item = f32>) -> Measure {
        let (mut total, mut sum, mut squares, mut chains) = (0.0, 0.0, 0.0, [0.0; CHAINS]);
        for (index, (number, &weight)) in numbers.zip(&self.weights).enumerate() {
            let (number, weight) = (f64::from(number), f64::from(weight));
            total += weight;
            sum += weight * number;
            squares += weight * number * number;
            chains[index % CHAINS] += number;
        }
        let mean = sum / f64::max(total, f64::MIN_POSITIVE);
        if self.exhaustive || total == 0.0 {
            return Measure { mean: mean as f32, error: 0.0 };
        }
        // A chain's deals are alike, so the chains may differ by more than their deals suggest.
        let off = |chain: &f64| chain * CHAINS as f64 / total - mean;
        let by_chain = chains.iter().map(|chain| off(chain) * off(chain)).sum::<f64>();
        let by_chain =
            if total < CHAINS as f64 { 0.0 } else { by_chain / (CHAINS * (CHAINS - 1)) as f64 };
        let by_deal = (squares / total - mean * mean).max(0.0) / total;
        Measure { mean: mean as f32, error: by_deal.max(by_chain).sqrt() as f32 }
    }

    /// What a candidate gains on the natural choice, by the policy's rating and the playouts together.
    pub(super) fn gain(&self, candidate: &Candidate) -> Measure {
        let natural = &self.candidates[0];
        let Measure { mean, error } = self.gap(candidate, natural, |end| end.value);
        let deals = candidate.ends.len().max(1) as f32;
        let unseen = if self.exhaustive { 0.0 } else { UNSEEN_SWING / deals };
        let noise = error * error + unseen * unseen;
        let rated = natural.cost - candidate.cost;
        // The policy errs more where more swings on the choice.
        let swing = error * deals.sqrt();
        let doubt = self.trust.doubt + DOUBT_A_POINT * rated.abs() + DOUBT_A_SWING * swing;
        // Now and then it is far out, and a gap that luck cannot explain shows it.
        let doubt = (doubt * doubt).max((mean - rated) * (mean - rated) - 4.0 * noise);
        let luck = noise / (noise + doubt);
        Measure { mean: mean + luck * (rated - mean), error: (noise * (1.0 - luck)).sqrt() }
    }

    /// Its gain less what it must clear, with the gain's error. The natural choice leads by nothing.
    fn lead(&self, index: usize) -> Measure {
        if index == 0 {
            return Measure::default();
        }
        let candidate = &self.candidates[index];
        let Measure { mean, error } = self.gain(candidate);
        let favour = candidate.favour - self.candidates[0].favour;
        let odd = WORTH_SAYING * f32::from(candidate.look == Look::Odd);
        Measure { mean: mean + favour - odd - self.trust.margin - self.trust.clear * error, error }
    }

    /// How often a bid is made. `None` for any other action.
    fn made(&self, candidate: &Candidate) -> Option<f32> {
        match candidate.action {
            Action::Bid(Bid::Nil | Bid::BlindNil) => self.chance_of(&candidate.ends, Aim::Nil),
            Action::Bid(_) => self.chance_of(&candidate.ends, Aim::Contract),
            _ => None,
        }
    }

    fn has_hope(&self, candidate: &Candidate) -> bool {
        self.mean(&candidate.ends, |end| end.chance) > HOPE
    }

    /// Whether each candidate may be chosen, as things stand.
    fn eligible(&self) -> Vec<bool> {
        let (made, has_hope) = (|it: &Candidate| self.made(it), |it: &Candidate| self.has_hope(it));
        let open = self.candidates.iter().filter(|candidate| candidate.look != Look::Dominated);
        let hopeful =
            open.filter(|candidate| self.weights.len() < DEALS_TO_DESPAIR || has_hope(candidate));
        let soundest = hopeful.map(|candidate| made(candidate).unwrap_or(1.0)).reduce(f32::max);
        // A long shot is excused only as the soundest bid with any hope, and never as a pure bluff.
        let is_sound = |candidate: &Candidate| {
            let is_excused = |made| made > 0.0 && Some(made) >= soundest && has_hope(candidate);
            let noise = SOUND_NOISE / (candidate.ends.len() as f32).sqrt();
            made(candidate).is_none_or(|made| made >= SOUND + noise || is_excused(made))
        };
        let is_eligible = |candidate: &Candidate| match candidate.look {
            Look::Plain => is_sound(candidate),
            Look::Odd => {
                let Measure { mean, error } =
                    self.gap(candidate, &self.candidates[0], |end| end.value);
                mean > (PLAIN_TO_SEE * error).max(WORTH_SAYING)
            }
            Look::Dominated => false,
        };
        self.candidates.iter().map(is_eligible).collect()
    }

    /// The index of the candidate to choose.
    pub(super) fn best(&self) -> usize {
        let eligible = self.eligible();
        let leads =
            (0..eligible.len()).rev().filter(|&at| eligible[at]).map(|at| (at, self.lead(at).mean));
        leads.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
    }

    /// Of the first `running` candidates, keeps at the front those that more deals could yet make
    /// the best, and the natural one to measure them by. Returns how many, or 0 once it is settled.
    pub(super) fn narrow(&mut self, running: usize) -> usize {
        let best = self.best();
        let (leader, is_desperate) = (self.lead(best), !self.has_hope(&self.candidates[best]));
        let contends = |index: usize| {
            let Measure { mean, error } = self.lead(index);
            let doubt = (error * error + leader.error * leader.error).sqrt();
            // While the leader only loses, a bid that is seldom made may yet show a way to win.
            let is_long_shot = self.made(&self.candidates[index]).is_some_and(|made| made < 0.5);
            index == best || is_desperate && is_long_shot || mean + HOPELESS * doubt > leader.mean
        };
        let contenders: Vec<bool> = (0..running).map(contends).collect();
        let kept = self.keep(&contenders);
        let is_settled = contenders.iter().filter(|&&contends| contends).count()
            + usize::from(best >= running)
            <= 1;
        if is_settled || kept == 1 { 0 } else { kept }
    }

    /// The same for a race that prices every candidate: it keeps those whose price is in doubt.
    pub(super) fn keep_unpriced(&mut self, running: usize) -> usize {
        let best = self.best();
        let is_in_doubt = |candidate: &Candidate| {
            let Measure { mean, error } =
                self.gap(&self.candidates[best], candidate, |end| end.value);
            let unseen = UNSEEN_SWING / candidate.ends.len() as f32;
            (error * error + unseen * unseen).sqrt() > PRICED.max(PRICED_SHARE * mean)
        };
        let mut wanted = Vec::from_iter(self.candidates[..running].iter().map(is_in_doubt));
        // A lone bid has no price, and is tried for its chance.
        let is_lone_bid = matches!(&self.candidates[..], [only] if self.made(only).is_some());
        if !wanted.contains(&true) && !is_lone_bid {
            return 0;
        }
        wanted.iter_mut().skip(best).take(1).for_each(|wanted| *wanted = true);
        self.keep(&wanted)
    }

    /// Moves to the front the natural candidate and those that are `wanted`, and counts them.
    fn keep(&mut self, wanted: &[bool]) -> usize {
        let mut kept = wanted.len();
        for index in (1..wanted.len()).rev().filter(|&index| !wanted[index]) {
            self.candidates[index..kept].rotate_left(1);
            kept -= 1;
        }
        kept
    }
}
