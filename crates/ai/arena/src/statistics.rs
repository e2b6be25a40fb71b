//! Intervals and the sequential test. The unit is the round, since its matches share their deals.

/// The normal quantile for a two-sided 95% interval.
const Z95: f64 = 1.96;
/// The log-likelihood ratio at which either error has a chance of 5%: ln(0.95 / 0.05).
const DECISIVE: f64 = 2.944;
/// The test leans on a normal approximation, which needs this many rounds.
const FEWEST_ROUNDS: f64 = 20.0;

/// What a sequential test found of the first entrant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It wins more than an even share.
    Better,
    /// It does not win more than an even share by the margin.
    NotBetter,
}

/// A running estimate of Σ amount / Σ count over rounds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Ratio {
    rounds: f64,
    amount: f64,
    count: f64,
    amount_squares: f64,
    count_squares: f64,
    products: f64,
}

impl Ratio {
    pub(crate) fn add(&mut self, amount: f64, count: f64) {
        self.rounds += 1.0;
        self.amount += amount;
        self.count += count;
        self.amount_squares += amount * amount;
        self.count_squares += count * count;
        self.products += amount * count;
    }

    pub(crate) fn mean(&self) -> f64 {
        self.amount / self.count.max(1.0)
    }

    /// The variance of the mean, by the delta method. Not a number until there are two rounds.
    pub(crate) fn variance(&self) -> f64 {
        let mean = self.mean();
        let misses =
            self.amount_squares - 2.0 * mean * self.products + mean * mean * self.count_squares;
        misses.max(0.0) * self.rounds / (self.rounds - 1.0) / (self.count * self.count)
    }

    pub(crate) fn interval(&self) -> Option<[f64; 2]> {
        let reach = Z95 * self.variance().sqrt();
        (self.rounds > 1.0).then(|| [self.mean() - reach, self.mean() + reach])
    }

    /// With one round all won and one all lost, so that a short or one-sided run claims no certainty.
    fn padded(mut self) -> Ratio {
        let matches = (self.count / self.rounds).max(1.0);
        self.add(matches, matches);
        self.add(0.0, matches);
        self
    }

    /// For a share of matches won.
    pub(crate) fn share_interval(&self) -> [f64; 2] {
        let [low, high] = self.padded().interval().unwrap_or([0.0, 1.0]);
        [low.clamp(0.0, self.mean()), high.clamp(self.mean(), 1.0)]
    }

    /// Wald's test between a share of `even` and one of `even + margin`.
    pub(crate) fn verdict(&self, even: f64, margin: f64) -> Option<Verdict> {
        let evidence = margin * (self.mean() - even - margin / 2.0) / self.padded().variance();
        let verdict = if evidence > 0.0 { Verdict::Better } else { Verdict::NotBetter };
        (self.rounds >= FEWEST_ROUNDS && evidence.abs() >= DECISIVE).then_some(verdict)
    }
}

#[cfg(test)]
mod tests {
    use spades_rules::Rng;

    use super::*;

    /// Wins in a pair of matches. Half the pairs are settled by one toss, as shared deals can be.
    fn pair(rng: &mut Rng, percent: u32) -> f64 {
        let [first, second] = [(); 2].map(|()| f64::from(rng.below(100) < percent));
        first + if rng.below(2) == 0 { first } else { second }
    }

    #[test]
    fn the_interval_holds_the_true_rate_19_times_in_20() {
        let mut rng = Rng::new(1);
        for (rounds, percent) in [(10, 50), (15, 85), (100, 65), (300, 95)] {
            let holds = |_: &u32| {
                let mut wins = Ratio::default();
                (0..rounds).for_each(|_| wins.add(pair(&mut rng, percent), 2.0));
                let [low, high] = wins.share_interval();
                (low..=high).contains(&(f64::from(percent) / 100.0))
            };
            let held = (0..2000).filter(holds).count();
            assert!((1860..1990).contains(&held), "{rounds} rounds at {percent}%: {held} of 2000");
        }
    }

    #[test]
    fn the_sequential_test_errs_about_once_in_20() {
        let mut rng = Rng::new(2);
        for (percent, right) in [(50, Verdict::NotBetter), (55, Verdict::Better)] {
            let errs = |_: &u32| {
                let mut wins = Ratio::default();
                let mut verdicts = std::iter::repeat_with(|| {
                    wins.add(pair(&mut rng, percent), 2.0);
                    wins.verdict(0.5, 0.05)
                });
                verdicts.find_map(|verdict| verdict) != Some(right)
            };
            let errors = (0..1000).filter(errs).count();
            assert!((20..75).contains(&errors), "{percent}%: {errors} of 1000");
        }
    }

    #[test]
    fn a_ratio_matches_a_worked_example() {
        let mut points = Ratio::default();
        points.add(30.0, 10.0);
        assert_eq!(points.interval(), None);
        points.add(-10.0, 10.0);
        assert_eq!(points.interval(), Some([1.0 - Z95 * 2.0, 1.0 + Z95 * 2.0]));
    }
}
