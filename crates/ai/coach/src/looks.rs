//! Further looks at a choice, on fresh deals, for when one look cannot say what it cost.

use spades_bots::{Analysis, Estimate};
use spades_rules::{Action, Rng, View};

use crate::advice::find;
use crate::{Coach, Yardstick};

/// A rival contends while it is within this many standard errors of showing a mistake.
const CONTENDS: f32 = 1.5;
/// Up to this many contenders get up to this many more looks, to find the strongest.
const MOST_RIVALS: usize = 3;
const HEATS: usize = 2;
/// A mistake's loss is at least this many standard errors.
const CLEAR: f32 = 3.0;
/// It is also this many over the threshold: 19 times in 20, the true loss is over it too.
const SURE: f32 = 1.65;
/// A duel stops once the loss is this many standard errors from the threshold, either way,
const SETTLED: f32 = 2.5;
/// or after this many looks.
const MOST_LOOKS: usize = 8;

/// Two choices, played out on one run of deals.
pub(crate) struct Look {
    pub(crate) rival: Estimate,
    pub(crate) taken: Estimate,
}

/// The looks so far at one rival, beside the choice taken. Never empty once read.
pub(crate) struct Looks {
    by: Yardstick,
    all: Vec<Look>,
}

impl Looks {
    pub(crate) fn first(rival: &Estimate, taken: &Estimate, by: Yardstick) -> Looks {
        Looks { by, all: vec![Look { rival: rival.clone(), taken: taken.clone() }] }
    }

    fn add(&mut self, analysis: &Analysis, rival: Action, taken: Action) {
        let of = |action| find(analysis, action).expect("it was priced before").clone();
        self.all.push(Look { rival: of(rival), taken: of(taken) });
    }

    fn mean(&self, of: &dyn Fn(&Look) -> f32) -> f32 {
        self.all.iter().map(of).sum::<f32>() / self.all.len() as f32
    }

    pub(crate) fn loss(&self) -> f32 {
        self.mean(&|look| look.rival.points - look.taken.points)
    }

    pub(crate) fn chance_loss(&self) -> f32 {
        self.mean(&|look| look.rival.chance - look.taken.chance)
    }

    /// The loss, by the yardstick.
    pub(crate) fn gap(&self) -> f32 {
        self.by.pick(self.loss(), self.chance_loss())
    }

    /// The gap's standard error: the larger of the looks' own, and what their spread shows.
    pub(crate) fn error(&self) -> f32 {
        let (count, gap) = (self.all.len() as f32, self.gap());
        let own = |look: &Look| self.by.error(&look.rival).max(self.by.error(&look.taken));
        let within = self.mean(&|look| own(look) * own(look));
        let spread = self.mean(&|look| self.off(look, gap) * self.off(look, gap));
        (within / count).max(spread / (count - 1.0).max(1.0)).sqrt()
    }

    /// The look that came nearest to the mean.
    pub(crate) fn typical(&self) -> Option<&Look> {
        let gap = self.gap();
        self.all.iter().min_by(|a, b| self.off(a, gap).total_cmp(&self.off(b, gap)))
    }

    fn off(&self, look: &Look, gap: f32) -> f32 {
        (self.by.value(&look.rival) - self.by.value(&look.taken) - gap).abs()
    }

    pub(crate) fn show_mistake(&self) -> bool {
        is_mistake(self.by, self.gap(), self.error())
    }

    fn contend(&self) -> bool {
        self.gap() != 0.0 && self.gap() + CONTENDS * self.error() > self.by.threshold()
    }
}

impl Coach {
    /// The choice likeliest to show `taken` a mistake, if any may. One look cannot pick it from many.
    pub(crate) fn strongest_rival<'a>(
        &self,
        view: &View,
        taken: &Estimate,
        first: &'a Analysis,
        rng: &mut Rng,
    ) -> Option<&'a Estimate> {
        let by = Yardstick::at(&view.rules, &view.standing);
        let mut rivals: Vec<&Estimate> = first.estimates.iter().collect();
        rivals.dedup_by_key(|rival| (rival.points, rival.chance));
        let mut heats =
            standings(rivals.into_iter().map(|rival| (rival, Looks::first(rival, taken, by))));
        for _ in 0..HEATS {
            let (_, leader) = heats.first()?;
            if first.exhaustive || leader.gap() - CLEAR * leader.error() > by.threshold() {
                break;
            }
            let mut choices: Vec<Action> = heats.iter().map(|(rival, _)| rival.action).collect();
            choices.push(taken.action);
            let again = self.look_at(view, &choices, rng);
            for (rival, looks) in &mut heats {
                looks.add(&again, rival.action, taken.action);
            }
            heats = standings(heats.into_iter());
        }
        // Points that do not help to win the match are no reason to blame anyone.
        heats.iter().find(|(_, looks)| looks.chance_loss() >= 0.0).map(|&(rival, _)| rival)
    }

    /// Tries two choices alone, until it is clear on which side of the threshold the loss lies.
    pub(crate) fn duel(&self, view: &View, rival: Action, taken: Action, rng: &mut Rng) -> Looks {
        let by = Yardstick::at(&view.rules, &view.standing);
        let mut looks = Looks { by, all: Vec::new() };
        for count in 1..=MOST_LOOKS {
            looks.add(&self.look_at(view, &[rival, taken], rng), rival, taken);
            // One look alone has only the search's own word for its error.
            let doubt = if count == 1 { 2.0 * looks.error() } else { looks.error() };
            let over = looks.gap() - by.threshold();
            if over.abs() >= SETTLED * doubt && (over < 0.0 || looks.show_mistake()) {
                break;
            }
        }
        looks
    }

    /// A fresh look at some of the choices alone.
    fn look_at(&self, view: &View, choices: &[Action], rng: &mut Rng) -> Analysis {
        let mut narrowed = view.clone();
        narrowed.legal.retain(|action| choices.contains(action));
        self.analyse(&narrowed, rng.next_u64()).expect("they were priced before")
    }
}

fn is_mistake(by: Yardstick, gap: f32, error: f32) -> bool {
    gap >= (by.threshold() + SURE * error).max(CLEAR * error)
}

type Heat<'a> = (&'a Estimate, Looks);

/// The few rivals that still contend, the strongest first.
fn standings<'a>(heats: impl Iterator<Item = Heat<'a>>) -> Vec<Heat<'a>> {
    let mut ranked: Vec<Heat> = Vec::new();
    for heat in heats.filter(|(_, looks)| looks.contend()) {
        let place = ranked.partition_point(|(_, ahead)| ahead.gap() >= heat.1.gap());
        ranked.insert(place, heat);
    }
    ranked.truncate(MOST_RIVALS);
    ranked
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loss_is_a_mistake_only_when_noise_cannot_have_put_it_over_the_threshold() {
        assert!(is_mistake(Yardstick::Points, 8.0, 0.0));
        assert!(!is_mistake(Yardstick::Points, 6.0, 0.0));
        assert!(!is_mistake(Yardstick::Points, 8.0, 1.0));
        assert!(is_mistake(Yardstick::Points, 12.0, 2.0));
        assert!(!is_mistake(Yardstick::Points, 25.0, 10.0));
        assert!(!is_mistake(Yardstick::Match, 0.05, 0.01));
        assert!(is_mistake(Yardstick::Match, 0.06, 0.01));
    }
}
