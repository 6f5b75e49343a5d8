//! Back-propagation and the Adam optimiser.

use std::array;

use minimaxd::internals::backgammon::{
    Chances, Inputs, LEAK, Layer, Network, OUTPUTS, PAYOFFS, Row, add_scaled,
};

use crate::random::Random;

/// Lessons for each change of the weights.
const BATCH: usize = 256;

/// A network with Adam's running means of its gradient and of the gradient's square.
pub struct Learner<'a, const N: usize> {
    pub network: &'a mut Network<N>,
    pub mean: &'a mut Network<N>,
    pub square: &'a mut Network<N>,
}

impl<const N: usize> Learner<'_, N> {
    /// Learns each lesson once.
    pub fn learn(&mut self, lessons: impl ExactSizeIterator<Item = (Inputs, Chances)>, rate: f32) {
        let mut gradient = Network::zeroed(self.network.first.rows.len());
        let count = lessons.len();
        for (seen, (inputs, target)) in (1..).zip(lessons) {
            back_propagate(self.network, &inputs, &target, &mut gradient);
            if seen % BATCH == 0 || seen == count {
                let Self { network, mean, square } = self;
                descend(
                    &mut network.first,
                    &mut gradient.first,
                    &mut mean.first,
                    &mut square.first,
                    rate,
                );
                descend(
                    &mut network.second,
                    &mut gradient.second,
                    &mut mean.second,
                    &mut square.second,
                    rate,
                );
                descend(
                    &mut network.output,
                    &mut gradient.output,
                    &mut mean.output,
                    &mut square.output,
                    rate,
                );
            }
        }
    }
}

/// Gives a network small random weights.
pub fn randomise<const N: usize>(network: &mut Network<N>, random: &mut Random) {
    network.weights_mut().for_each(|weight| *weight = 0.12 * random.signed());
}

/// Adds the gradient of the loss: the cross-entropy, plus half the squared error of the equity.
fn back_propagate<const N: usize>(
    network: &Network<N>,
    inputs: &Inputs,
    target: &Chances,
    gradient: &mut Network<N>,
) {
    let seen = network.forward(inputs);
    let (chances, equity) = (seen.chances.0, seen.chances.equity());
    let equity_error = equity - target.equity();
    let mut errors = [0.0; OUTPUTS];
    for (end, payoff) in PAYOFFS.into_iter().enumerate() {
        errors[end] =
            chances[end] - target.0[end] + equity_error * chances[end] * (payoff - equity);
    }
    let errors = pass_back(&network.output, &seen.second, &errors, &mut gradient.output);
    let errors = pass_back(&network.second, &seen.first, &errors, &mut gradient.second);
    add_scaled(&mut gradient.first.bias.0, &errors, 1.0);
    for &(index, value) in inputs.active() {
        add_scaled(&mut gradient.first.rows[usize::from(index)].0, &errors, value);
    }
}

/// Adds one layer's gradient, and returns the errors of the sums of the layer before it.
fn pass_back<const IN: usize, const OUT: usize>(
    layer: &Layer<OUT>,
    inputs: &[f32; IN],
    errors: &[f32; OUT],
    gradient: &mut Layer<OUT>,
) -> [f32; IN] {
    add_scaled(&mut gradient.bias.0, errors, 1.0);
    array::from_fn(|unit| {
        let error =
            pass_back_row(&layer.rows[unit].0, inputs[unit], errors, &mut gradient.rows[unit].0);
        error * if inputs[unit] > 0.0 { 1.0 } else { LEAK }
    })
}

// Inlined, this is vectorised across rows with gathers, several times slower.
#[inline(never)]
fn pass_back_row<const N: usize>(
    weights: &[f32; N],
    input: f32,
    errors: &[f32; N],
    gradient: &mut [f32; N],
) -> f32 {
    add_scaled(gradient, errors, input);
    // Eight running sums, since a single one cannot be vectorised.
    let mut lanes = [0.0; 8];
    for (weights, errors) in weights.as_chunks::<8>().0.iter().zip(errors.as_chunks::<8>().0) {
        lanes = array::from_fn(|lane| lanes[lane] + weights[lane] * errors[lane]);
    }
    lanes.iter().sum()
}

/// One step of Adam, which clears the gradient. A rate that starts at zero replaces its bias correction.
fn descend<const N: usize>(
    layer: &mut Layer<N>,
    gradient: &mut Layer<N>,
    mean: &mut Layer<N>,
    square: &mut Layer<N>,
    rate: f32,
) {
    for (((weights, gradient), mean), square) in
        rows(layer).zip(rows(gradient)).zip(rows(mean)).zip(rows(square))
    {
        descend_row(&mut weights.0, &mut gradient.0, &mut mean.0, &mut square.0, rate);
    }
}

#[inline(never)]
fn descend_row<const N: usize>(
    weights: &mut [f32; N],
    gradient: &mut [f32; N],
    mean: &mut [f32; N],
    square: &mut [f32; N],
    rate: f32,
) {
    for unit in 0..N {
        // The tiny addend keeps the means of idle weights from decaying into slow subnormal numbers.
        let slope = std::mem::take(&mut gradient[unit]) + 1e-15;
        mean[unit] += 0.1 * (slope - mean[unit]);
        square[unit] += 0.001 * (slope * slope - square[unit]);
        weights[unit] -= rate * mean[unit] / (square[unit].sqrt() + 1e-4);
    }
}

fn rows<const N: usize>(layer: &mut Layer<N>) -> impl Iterator<Item = &mut Row<N>> {
    layer.rows.iter_mut().chain([&mut layer.bias])
}
