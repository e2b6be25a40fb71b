//! What a choice cost, on what its seat could know.

use serde::{Deserialize, Serialize};
use spades_bots::Analysis;
use spades_rules::{Action, Rng, View};

use crate::advice::{find, is_worse, led_by, sort};
use crate::looks::Looks;
use crate::{Advice, Coach, Comparison, Reason};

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
        let first = self.analyse(view, rng.next_u64());
        let Some((first, taken)) = first.as_ref().and_then(|all| Some((all, find(all, action)?)))
        else {
            return Some(Verdict::free(action, usual));
        };
        let (chosen, by) = (&first.estimates[0], usual.yardstick);
        if let Some(rival) = self.strongest_rival(view, taken, first, rng) {
            // The looks that picked the rival flatter it. Fresh deals measure it fairly.
            let looks = if first.exhaustive {
                Looks::first(rival, taken, by)
            } else {
                self.duel(view, rival.action, action, rng)
            };
            let verdict = price(view, action, &led_by(first, rival), &looks)?;
            if verdict.comparison() == Some(Comparison::Worse) || rival == chosen {
                return Some(Verdict { mistake: looks.show_mistake(), ..verdict });
            }
        }
        price(view, action, first, &Looks::first(chosen, taken, by))
    }
}

/// Against the first choice of the analysis, which `looks` set beside `action`.
fn price(view: &View, action: Action, analysis: &Analysis, looks: &Looks) -> Option<Verdict> {
    let (mut advice, best) = (Advice::measured(view, analysis), &analysis.estimates[0]);
    if action == best.action {
        return Some(Verdict::free(action, advice));
    }
    let (loss, chance_loss) = (looks.loss().max(0.0), looks.chance_loss().max(0.0));
    let choice = advice.choices.iter_mut().find(|choice| choice.action == action)?;
    (choice.loss, choice.chance) = (loss, (best.chance - chance_loss).max(0.0));
    if choice.comparison != Comparison::Equal {
        let worse = is_worse(advice.yardstick, looks.gap(), looks.error());
        choice.comparison = if worse { Comparison::Worse } else { Comparison::Close };
    }
    sort(&mut advice.choices, advice.yardstick);
    let typical = looks.typical()?;
    advice.reason =
        Reason::new(view, &typical.rival, Some(&typical.taken), &advice.choices, advice.yardstick);
    Some(Verdict { action, advice, loss, chance_loss, mistake: false })
}
