//! Fits the weights to samples, by cross-entropy and Adam.
//!
//! Most classes are rare, so a class's weights are a sum: of its own part, one for each of its
//! shapes and one for each pair of them. A rare class then starts from what its parts are worth.

use std::array::from_fn;

use bytemuck::zeroed_box;
use minimaxd::internals::gomoku::{
    CLASSES, Danger, HIDDEN, LANES, MAX_ACTIVE, ONE, Power, SHAPES, Weights, classes,
};
use minimaxd::internals::learn::{Adam, Random, weights};

use crate::record::Sample;

const BATCH: usize = 1024;
/// The step size at the start of a fit. It falls to nothing.
const RATE: f32 = 0.004;
/// How fast a class's own part decays, which keeps the rare ones from learning single games by heart.
const DECAY: f32 = 0.3;
/// A row is summed over many cells, so it moves in smaller steps than the other weights.
const ROW_SCALE: f32 = 0.25;
const POLICY_SCALE: f32 = 2.0;

/// A class's row, and then its policy weights.
const WIDTH: usize = LANES + 2 * Danger::COUNT;
const PARTS: usize = CLASSES + SHAPES + SHAPES * SHAPES;

struct Class {
    parts: [usize; 11],
    is_idle: bool,
}

pub struct Model {
    classes: Vec<Class>,
    /// The parts, and then the head.
    parameters: Vec<f32>,
    pub weights: Box<Weights<f32>>,
}

impl Model {
    /// Small random weights, and a policy that only knows that a stronger shape is better.
    pub fn new(random: &mut Random) -> Self {
        let class = |(class, shapes): (usize, [u8; 4])| {
            let [a, b, c, d] = shapes.map(usize::from);
            let [w, x, y, z] = [a, b, c, d].map(|shape| CLASSES + shape);
            let pair = |high: usize, low: usize| CLASSES + SHAPES + high * SHAPES + low;
            let [ab, ac, ad] = [pair(a, b), pair(a, c), pair(a, d)];
            let parts = [class, w, x, y, z, ab, ac, ad, pair(b, c), pair(b, d), pair(c, d)];
            Class { parts, is_idle: Power::of(shapes) == Power::Idle }
        };
        let mut noise = |size: f32| size * random.signed();
        let mut parameters = vec![0.0; PARTS * WIDTH];
        for (shape, part) in
            parameters[CLASSES * WIDTH..].chunks_mut(WIDTH).take(SHAPES).enumerate()
        {
            let strength = (shape * shape) as f32 / 100.0;
            part[..LANES].fill_with(|| noise(0.3 * strength));
            part[LANES..].fill(strength);
        }
        let mut weights: Box<Weights<f32>> = zeroed_box();
        parameters.extend(weights.head().map(|_| noise(0.2)));
        parameters[PARTS * WIDTH..][..2 * LANES].fill(0.3);
        let classes = classes().enumerate().map(class).collect();
        let mut model = Self { classes, parameters, weights };
        model.add_up_parts();
        model
    }

    fn add_up_parts(&mut self) {
        let (parts, head) = self.parameters.split_at(PARTS * WIDTH);
        let parts = parts.as_chunks::<WIDTH>().0;
        for (index, class) in self.classes.iter().enumerate() {
            let mut sum = [0.0; WIDTH];
            class.parts.iter().for_each(|&part| add(&mut sum, &parts[part], 1.0));
            let scale = if class.is_idle { 0.0 } else { ROW_SCALE };
            self.weights.rows[index] = from_fn(|lane| scale * sum[lane]);
            for (danger, policy) in self.weights.policy.iter_mut().enumerate() {
                policy[index] = from_fn(|side| POLICY_SCALE * sum[LANES + 2 * danger + side]);
            }
        }
        self.weights.head().zip(head).for_each(|(weight, parameter)| *weight = *parameter);
    }

    /// The gradient for the parameters, from that for the weights.
    fn share_among_parts(&self, by_weight: &mut Weights<f32>) -> Vec<f32> {
        let mut parts = vec![[0.0; WIDTH]; PARTS];
        for (index, class) in self.classes.iter().enumerate() {
            let mut slope = [0.0; WIDTH];
            if !class.is_idle {
                slope[..LANES].copy_from_slice(&by_weight.rows[index]);
            }
            for (danger, policy) in by_weight.policy.iter().enumerate() {
                slope[LANES + 2 * danger..][..2].copy_from_slice(&policy[index]);
            }
            if slope != [0.0; WIDTH] {
                class.parts.iter().for_each(|&part| add(&mut parts[part], &slope, 1.0));
            }
        }
        let mut slopes = parts.into_flattened();
        slopes.extend(by_weight.head().map(|slope| *slope));
        slopes
    }

    /// Goes over `samples` so many times.
    pub fn fit(&mut self, samples: &[Sample], passes: usize, random: &mut Random) {
        let steps = passes * samples.len() / BATCH;
        let mut adam = Adam::new(self.parameters.len(), 0.01, 0.05);
        for step in 0..steps {
            let mut by_weight: Box<Weights<f32>> = zeroed_box();
            for _ in 0..BATCH {
                let sample = &samples[random.below(samples.len())];
                learn_value(&self.weights, sample, &mut by_weight);
                learn_policy(&self.weights, sample, &mut by_weight);
            }
            let warm_up = ((step + 1) as f32 / 50.0).min(1.0);
            let rate = RATE * warm_up * (1.0 - step as f32 / steps as f32);
            let mut slopes = self.share_among_parts(&mut by_weight);
            adam.step([(&mut self.parameters[..], &mut slopes[..])], rate);
            self.parameters[..CLASSES * WIDTH]
                .iter_mut()
                .for_each(|own| *own *= 1.0 - DECAY * rate);
            self.add_up_parts();
        }
    }

    /// The mean cross-entropy of the evaluation, and that of the policy.
    pub fn losses(&self, samples: &[Sample]) -> [f32; 2] {
        let mut unused: Box<Weights<f32>> = zeroed_box();
        let (mut value, mut policy) = (0.0, 0.0);
        for sample in samples {
            value += learn_value(&self.weights, sample, &mut unused);
            policy += learn_policy(&self.weights, sample, &mut unused);
        }
        let taught = samples.iter().filter(|sample| sample.choices > 0).count();
        [value / samples.len() as f32, policy / taught as f32]
    }

    /// The weights as the engine reads them.
    pub fn file(&mut self) -> Vec<u8> {
        weights::write(self.weights.numbers().map(|weight| (*weight * ONE as f32).round() as i16))
    }
}

pub fn logistic(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

#[inline(always)]
fn add<const N: usize>(sum: &mut [f32; N], terms: &[f32; N], factor: f32) {
    *sum = from_fn(|index| sum[index] + factor * terms[index]);
}

/// Adds the gradient of the evaluation's loss to `slopes`, and gives the loss.
fn learn_value(weights: &Weights<f32>, sample: &Sample, slopes: &mut Weights<f32>) -> f32 {
    let [mut own, mut other] = weights.lane_biases;
    for classes in &sample.cells {
        add(&mut own, &weights.rows[usize::from(classes[0])], 1.0);
        add(&mut other, &weights.rows[usize::from(classes[1])], 1.0);
    }
    let sums = [own, other];
    let active = sums.map(|lanes| lanes.map(|sum| sum.clamp(0.0, MAX_ACTIVE as f32)));
    let hidden: [f32; HIDDEN] = from_fn(|unit| {
        let [own, other] = &weights.hidden[unit];
        let terms: [f32; LANES] =
            from_fn(|lane| own[lane] * active[0][lane] + other[lane] * active[1][lane]);
        (weights.hidden_biases[unit] + terms.iter().sum::<f32>()).max(0.0)
    });
    let logit: f32 = hidden.iter().zip(weights.output).map(|(unit, weight)| unit * weight).sum();
    let error = logistic(logit) - sample.chance;

    let mut back = [[0.0; LANES]; 2];
    add(&mut slopes.output, &hidden, error);
    for unit in (0..HIDDEN).filter(|&unit| hidden[unit] > 0.0) {
        let slope = error * weights.output[unit];
        slopes.hidden_biases[unit] += slope;
        for side in 0..2 {
            add(&mut slopes.hidden[unit][side], &active[side], slope);
            add(&mut back[side], &weights.hidden[unit][side], slope);
        }
    }
    for side in 0..2 {
        let is_clipped = |lane: usize| active[side][lane] != sums[side][lane];
        let back = from_fn(|lane| if is_clipped(lane) { 0.0 } else { back[side][lane] });
        add(&mut slopes.lane_biases[side], &back, 1.0);
        for classes in &sample.cells {
            add(&mut slopes.rows[usize::from(classes[side])], &back, 1.0);
        }
    }
    logit.exp().ln_1p() - sample.chance * logit
}

/// Adds the gradient of the policy's loss to `slopes`, and gives the loss.
fn learn_policy(weights: &Weights<f32>, sample: &Sample, slopes: &mut Weights<f32>) -> f32 {
    let choices = sample.cells[..sample.choices].iter().map(|classes| classes.map(usize::from));
    let policy = &weights.policy[sample.danger as usize];
    let odds: Vec<_> =
        choices.clone().map(|[own, other]| (policy[own][0] + policy[other][1]).exp()).collect();
    let total = odds.iter().sum::<f32>();
    let slopes = &mut slopes.policy[sample.danger as usize];
    for (index, ([own, other], odds)) in choices.zip(&odds).enumerate() {
        let error = odds / total - f32::from(index == 0);
        slopes[own][0] += error;
        slopes[other][1] += error;
    }
    odds.first().map_or(0.0, |best| (total / best).ln())
}
