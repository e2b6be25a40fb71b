//! What a choice cost, on what its seat could know.

use serde::{Deserialize, Serialize};
use spades_bots::{Analysis, Estimate};
use spades_rules::{Action, Rng, View};

use crate::advice::{find, is_worse, overruled, sort};
use crate::{Advice, Coach, Comparison, Reason, Yardstick};

/// Another choice contends with the search's own when it leads by this many standard errors.
const CONTENDS: f32 = 1.0;
/// A mistake's loss is at least this many standard errors.
const CLEAR: f32 = 3.0;
/// Sampling stops once the loss is this many standard errors from the threshold, either way,
const SETTLED: f32 = 2.5;
/// or after this many further looks.
const MOST_LOOKS: usize = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verdict {
    pub action: Action,
    /// Its reason sets the best choice beside `action`, where they differ.
    pub advice: Advice,
    /// Expected points, against the best. 0 for a choice that is not priced.
    pub loss: f32,
    /// The drop in the chance of winning the match, from 0 to 1.
    pub chance_loss: f32,
    /// Whether the loss is large enough to matter, and clear of the sampling noise.
    pub mistake: bool,
}

impl Verdict {
    /// How the choice stands beside the best. `None` if it could not be priced.
    pub fn comparison(&self) -> Option<Comparison> {
        self.choice().map(|choice| choice.comparison)
    }

    /// The chance of winning the match after the choice.
    pub fn chance(&self) -> Option<f32> {
        self.choice().map(|choice| choice.chance)
    }

    /// Puts mistakes first, and then the greater loss.
    pub fn by_cost(&self, other: &Verdict) -> std::cmp::Ordering {
        other.mistake.cmp(&self.mistake).then(other.severity().total_cmp(&self.severity()))
    }

    /// Compares losses across both yardsticks: 1 is the least that makes a mistake.
    fn severity(&self) -> f32 {
        let yardstick = self.advice.yardstick;
        yardstick.pick(self.loss, self.chance_loss) / yardstick.threshold()
    }

    fn choice(&self) -> Option<&crate::Choice> {
        self.advice.choices.iter().find(|choice| choice.action == self.action)
    }

    fn free(action: Action, advice: Advice) -> Verdict {
        Verdict { action, advice, loss: 0.0, chance_loss: 0.0, mistake: false }
    }
}

impl Coach {
    /// Prices `action`, which the viewing seat took. `None` unless it was that seat's turn.
    pub fn judge(&self, view: &View, action: Action, seed: u64) -> Option<Verdict> {
        let rng = &mut Rng::new(seed);
        let usual = self.rule_of_thumb(view)?;
        let analysis = self.analyse(view, rng.next_u64());
        let Some(analysis) = analysis.filter(|analysis| find(analysis, action).is_some()) else {
            return Some(Verdict::free(action, usual));
        };
        // A contender costs only time, because fresh deals must bear it out.
        let contested = overruled(&analysis, CONTENDS)
            .and_then(|turned| self.price(view, action, &turned, rng));
        let borne_out = |verdict: &Verdict| {
            verdict.comparison() == Some(Comparison::Worse) || verdict.advice.best == action
        };
        contested.filter(borne_out).or_else(|| self.price(view, action, &analysis, rng))
    }

    /// Against the first choice of the analysis.
    fn price(
        &self,
        view: &View,
        action: Action,
        analysis: &Analysis,
        rng: &mut Rng,
    ) -> Option<Verdict> {
        let mut advice = Advice::measured(view, analysis);
        let (best, taken) = (&analysis.estimates[0], find(analysis, action)?);
        if action == best.action {
            return Some(Verdict::free(action, advice));
        }

        let yardstick = advice.yardstick;
        let mut looks = vec![Look::new(best, taken, yardstick)];
        if !analysis.exhaustive && looks[0].gap + looks[0].error > yardstick.threshold() / 2.0 {
            // The first look chose the best, and so flatters it. Fresh deals measure it fairly.
            looks = self.duel(view, best.action, action, yardstick, rng);
        }
        let (gap, error) = pool(&looks);
        let mean = |of: fn(&Look) -> f32| looks.iter().map(of).sum::<f32>() / looks.len() as f32;
        let loss = mean(|look| look.best.points - look.taken.points).max(0.0);
        let chance_loss = mean(|look| look.best.chance - look.taken.chance).max(0.0);
        let choice = advice.choices.iter_mut().find(|choice| choice.action == action)?;
        (choice.loss, choice.chance) = (loss, (best.chance - chance_loss).max(0.0));
        if choice.comparison != Comparison::Equal {
            let worse = is_worse(yardstick, gap, error);
            choice.comparison = if worse { Comparison::Worse } else { Comparison::Close };
        }
        sort(&mut advice.choices, yardstick);
        let off = |look: &Look| (look.gap - gap).abs();
        let typical = looks.iter().min_by(|a, b| off(a).total_cmp(&off(b)))?;
        advice.reason =
            Reason::new(view, &typical.best, Some(&typical.taken), &advice.choices, yardstick);
        let mistake = gap >= yardstick.threshold() && gap >= CLEAR * error;
        Some(Verdict { action, advice, loss, chance_loss, mistake })
    }

    /// Tries two choices alone, until it is clear on which side of the threshold the loss lies.
    fn duel(
        &self,
        view: &View,
        best: Action,
        taken: Action,
        by: Yardstick,
        rng: &mut Rng,
    ) -> Vec<Look> {
        let mut narrowed = view.clone();
        narrowed.legal.retain(|&action| action == best || action == taken);
        let mut looks = Vec::new();
        for _ in 0..MOST_LOOKS {
            let analysis = self.analyse(&narrowed, rng.next_u64()).expect("it was priced before");
            let of = |action| find(&analysis, action).expect("both were priced before");
            looks.push(Look::new(of(best), of(taken), by));
            let (gap, error) = pool(&looks);
            // One look alone has only the search's own word for its error.
            let doubt = if looks.len() == 1 { 2.0 * error } else { error };
            if (gap - by.threshold()).abs() >= SETTLED * doubt
                && (gap < by.threshold() || gap >= CLEAR * error)
            {
                break;
            }
        }
        looks
    }
}

/// Two choices, played out on one run of deals.
struct Look {
    best: Estimate,
    taken: Estimate,
    gap: f32,
    error: f32,
}

impl Look {
    fn new(best: &Estimate, taken: &Estimate, by: Yardstick) -> Look {
        let (gap, error) = (by.value(best) - by.value(taken), by.error(best).max(by.error(taken)));
        Look { best: best.clone(), taken: taken.clone(), gap, error }
    }
}

/// The mean gap and its standard error. The deals within a look are related, which its own error
/// overlooks, so the spread between looks counts too.
fn pool(looks: &[Look]) -> (f32, f32) {
    let count = looks.len() as f32;
    let gap = looks.iter().map(|look| look.gap).sum::<f32>() / count;
    let within = looks.iter().map(|look| look.error * look.error).sum::<f32>() / count;
    let squares: f32 = looks.iter().map(|look| (look.gap - gap) * (look.gap - gap)).sum();
    (gap, (within.max(squares / (count - 1.0).max(1.0)) / count).sqrt())
}
