//! Back-propagation.

use std::array;

use minimaxd::internals::backgammon::{
    Board, Chances, Inputs, LEAK, Layer, Network, OUTPUTS, PAYOFFS, add_scaled,
};
use minimaxd::internals::learn::Adam;

use crate::self_play::Lesson;

/// Takes a step for each batch.
pub fn fit<'a, const N: usize>(
    network: &mut Network<N>,
    adam: &mut Adam,
    batches: impl Iterator<Item = &'a [Lesson]>,
    inputs: fn(&Board) -> Inputs,
    rate: f32,
) {
    let mut gradient = Network::zeroed(network.first.rows.len());
    for batch in batches {
        for lesson in batch {
            back_propagate(network, &inputs(&lesson.board), &lesson.target, &mut gradient);
        }
        adam.step(network.rows_mut().zip(gradient.rows_mut()), rate);
    }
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
