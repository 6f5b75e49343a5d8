//! Intervals and the sequential test, over samples from 0 to 1. A sample is the mean of a group, since
//! games that share an opening are not independent.

/// The normal quantile of a 95% interval, and one that keeps that confidence for the best of eight.
const Z: f64 = 1.96;
const Z_AMONG_SEVERAL: f64 = 2.74;
/// The weight of a made-up sample at 0, and of one at 1. Without them a few equal results would claim
/// to have no error.
const PRIOR_WEIGHT: f64 = 1.0;
/// The test errs either way with at most this chance.
const ERROR_RATE: f64 = 0.05;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Estimate {
    count: f64,
    sum: f64,
    squares: f64,
}

impl Estimate {
    pub fn add(&mut self, sample: f64) {
        self.count += 1.0;
        self.sum += sample;
        self.squares += sample * sample;
    }

    pub fn mean(self) -> f64 {
        self.sum / self.count.max(1.0)
    }

    /// Half of the mean's 95% interval.
    pub fn error(self) -> f64 {
        self.reach(Z)
    }

    /// Whether the mean is shown to be over `level`, given that it was picked as the best of `candidates`.
    pub fn exceeds(self, level: f64, candidates: usize) -> bool {
        self.mean() - self.reach(if candidates > 2 { Z_AMONG_SEVERAL } else { Z }) > level
    }

    fn freedom(self) -> f64 {
        self.count + 2.0 * PRIOR_WEIGHT - 1.0
    }

    fn variance(self) -> f64 {
        let mean = self.mean();
        let prior = PRIOR_WEIGHT * (mean.powi(2) + (1.0 - mean).powi(2));
        (self.squares - self.sum * mean + prior) / self.freedom()
    }

    /// Student's interval, whose quantile comes from the normal one by the Cornish-Fisher series.
    fn reach(self, z: f64) -> f64 {
        let freedom = self.freedom();
        let quantile = z
            + (z.powi(3) + z) / (4.0 * freedom)
            + (5.0 * z.powi(5) + 16.0 * z.powi(3) + 3.0 * z) / (96.0 * freedom.powi(2));
        (quantile * (self.variance() / self.count).sqrt()).min(1.0)
    }
}

/// The lead in rating that gives a `score`, where equal players would each get `par`.
pub(crate) fn elo(score: f64, par: f64) -> f64 {
    let log_odds = |share: f64| (share / (1.0 - share)).log10();
    400.0 * (log_odds(score.clamp(0.0, 1.0)) - log_odds(par))
}

/// A sequential probability ratio test, between two leads in Elo for the first player.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sprt {
    pub low: f64,
    pub high: f64,
}

impl Sprt {
    /// Whether the lead is `high` and not `low`, once the scores show either.
    pub fn verdict(self, scores: Estimate, par: f64) -> Option<bool> {
        let [low, high] = [self.low, self.high].map(|lead| {
            let odds = par / (1.0 - par) * 10_f64.powf(lead / 400.0);
            odds / (1.0 + odds)
        });
        // The normal approximation to the generalised log-likelihood ratio.
        let ratio =
            scores.count * (high - low) * (scores.mean() - low.midpoint(high)) / scores.variance();
        (ratio.abs() >= ((1.0 - ERROR_RATE) / ERROR_RATE).ln()).then_some(ratio > 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::random::Random;

    /// The score of a pair of games. An opening decides both with the chance `lopsided`, and otherwise the
    /// player wins each with the chance `strength`.
    fn pair(random: &mut Random, lopsided: f32, strength: f32) -> f64 {
        if random.fraction() < lopsided {
            return 0.5;
        }
        (0..2).map(|_| f64::from(random.fraction() < strength) / 2.0).sum()
    }

    #[test]
    fn intervals_cover_the_truth_95_times_in_100() {
        const MATCHES: u32 = 2000;
        let mut random = Random::new(1);
        for (pairs, most) in [(5, 1.0), (20, 0.995), (100, 0.975), (400, 0.965)] {
            let mut rates = Vec::new();
            for (lopsided, strength) in
                [(0.0, 0.5), (0.0, 0.75), (0.0, 0.95), (0.5, 0.6), (0.8, 0.9)]
            {
                let truth = f64::from(0.5 * lopsided + (1.0 - lopsided) * strength);
                let covers = |_: &u32| {
                    let mut scores = Estimate::default();
                    (0..pairs).for_each(|_| scores.add(pair(&mut random, lopsided, strength)));
                    (scores.mean() - truth).abs() <= scores.error()
                };
                rates.push((0..MATCHES).filter(covers).count() as f64 / f64::from(MATCHES));
            }
            let mean = rates.iter().sum::<f64>() / rates.len() as f64;
            println!("{pairs} pairs: {rates:?}");
            assert!(rates.iter().all(|&rate| rate >= 0.935), "{pairs} pairs: {rates:?}");
            assert!((0.945..=most).contains(&mean), "{pairs} pairs: {rates:?}");
        }
    }

    #[test]
    fn the_sequential_test_errs_one_time_in_twenty_at_either_bound() {
        let test = Sprt { low: 0.0, high: 40.0 };
        let mut random = Random::new(2);
        for (strength, is_gain) in [(0.5, false), (0.5573, true)] {
            let errs = |_: &u32| {
                let mut scores = Estimate::default();
                loop {
                    scores.add(pair(&mut random, 0.0, strength));
                    if let Some(verdict) = test.verdict(scores, 0.5) {
                        return verdict != is_gain;
                    }
                }
            };
            let errors = (0..2000).filter(errs).count();
            assert!((40..=125).contains(&errors), "{errors} of 2000");
        }
    }

    #[test]
    fn three_wins_in_four_are_191_elo() {
        assert_eq!(
            [elo(0.75, 0.5), elo(0.5, 0.25), elo(0.25, 0.25)].map(f64::round),
            [191.0, 191.0, 0.0]
        );
    }
}
