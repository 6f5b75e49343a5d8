//! Logistic regression of the weights on the samples, by Adam.

use cozy_chess::Piece;
use minimaxd::internals::chess::terms::{MATERIAL, WEIGHT_COUNT};
use minimaxd::internals::chess::worth;
use rand_chacha::rand_core::RngCore;

use crate::priors::priors;
use crate::self_play::Sample;

/// The lead, in centipawns, that multiplies the odds of winning by e.
const LOGISTIC_SCALE: f32 = 240.0;
const STEPS: usize = 1200;
const BATCH: usize = 2048;
/// The first step's size in centipawns. It falls to nothing by the last.
const LEARNING_RATE: f32 = 1.5;

/// A value for the middlegame and the endgame of each weight.
type Pairs = [[f32; 2]; WEIGHT_COUNT];

/// The points, from 0 to 1, that a lead is expected to bring.
pub fn expectation(lead: f32) -> f32 {
    1.0 / (1.0 + (-lead / LOGISTIC_SCALE).exp())
}

pub struct Model(Pairs);

impl Model {
    /// Piece values, and nothing else.
    pub fn plain() -> Self {
        let mut weights = [[0.0; 2]; WEIGHT_COUNT];
        for (index, piece) in Piece::ALL.into_iter().take(MATERIAL.len).enumerate() {
            weights[MATERIAL.start + index] = [worth(piece) as f32; 2];
        }
        Self(weights)
    }

    pub fn rounded(&self) -> Vec<[i16; 2]> {
        self.0.iter().map(|pair| pair.map(|weight| weight.round() as i16)).collect()
    }

    /// Moves the weights to suit `samples`, and gives the mean squared error that is left.
    pub fn fit(&mut self, samples: &mut [&Sample], random: &mut impl RngCore) -> f32 {
        for last in 1..samples.len() {
            samples.swap(last, random.next_u32() as usize % (last + 1));
        }
        let priors = priors();
        let mut moments = [[0.0f32; 2]; 2 * WEIGHT_COUNT];
        for (step, batch) in samples.chunks(BATCH).cycle().take(STEPS).enumerate() {
            let mut gradient = self.gradient(batch);
            let share = batch.len() as f32 / samples.len() as f32;
            for prior in &priors {
                prior.pull(self.0.as_flattened(), gradient.as_flattened_mut(), share);
            }
            let rate = LEARNING_RATE * (1.0 - step as f32 / STEPS as f32);
            let weights = self.0.as_flattened_mut().iter_mut().zip(gradient.as_flattened());
            for ((weight, slope), [mean, square]) in weights.zip(&mut moments) {
                *mean += 0.1 * (slope - *mean);
                *square += 0.01 * (slope * slope - *square);
                *weight -= rate * *mean / (square.sqrt() + 1e-6);
            }
        }
        samples.iter().map(|sample| self.error(sample).powi(2)).sum::<f32>() / samples.len() as f32
    }

    fn error(&self, Sample { features, target }: &Sample) -> f32 {
        let [middlegame, endgame] =
            features.counts.iter().fold([0.0; 2], |sums, &(index, count)| {
                [0, 1]
                    .map(|phase| sums[phase] + self.0[usize::from(index)][phase] * f32::from(count))
            });
        expectation(middlegame * features.factors[0] + endgame * features.factors[1]) - target
    }

    /// The slope of the cross-entropy over `batch`.
    fn gradient(&self, batch: &[&Sample]) -> Pairs {
        let mut gradient = [[0.0; 2]; WEIGHT_COUNT];
        for sample in batch {
            let error = self.error(sample);
            for &(index, count) in &sample.features.counts {
                for (slope, factor) in
                    gradient[usize::from(index)].iter_mut().zip(sample.features.factors)
                {
                    *slope += error * factor * f32::from(count);
                }
            }
        }
        gradient
    }
}
