//! A network with two hidden layers.
//!
//! It only adds, multiplies and divides, in a fixed order, so every machine gets the same bits. Its
//! loops have fixed lengths, which the compiler turns into whatever vectors the target has.

use std::array;

use super::chances::Chances;
use super::inputs::Inputs;
use crate::learn::simd::vectorised;

/// The width of the second hidden layer.
pub const SECOND: usize = 32;
/// The six ends of a game, padded to fill a vector.
pub const OUTPUTS: usize = 8;
/// The slope of the activation below zero.
pub const LEAK: f32 = 1.0 / 16.0;

/// The weights from one input to each unit of a layer.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row<const N: usize>(pub [f32; N]);

/// Adds `factor` times `row` to `sums`.
#[inline(always)]
pub fn add_scaled<const N: usize>(sums: &mut [f32; N], row: &[f32; N], factor: f32) {
    for (sum, weight) in sums.iter_mut().zip(row) {
        *sum += weight * factor;
    }
}

/// A fully connected layer of `N` units.
#[derive(Clone)]
pub struct Layer<const N: usize> {
    /// One row for each input.
    pub rows: Vec<Row<N>>,
    /// What each unit's sum starts from.
    pub bias: Row<N>,
}

impl<const N: usize> Layer<N> {
    fn zeroed(inputs: usize) -> Self {
        Self { rows: vec![Row([0.0; N]); inputs], bias: Row([0.0; N]) }
    }

    /// The rows, and then the bias.
    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        self.rows.iter_mut().chain([&mut self.bias]).map(|row| &mut row.0[..])
    }

    #[inline(never)]
    fn sparse_sums(&self, inputs: &[(u16, f32)]) -> [f32; N] {
        const { assert!(N.is_multiple_of(64)) };
        vectorised(
            #[inline(always)]
            || {
                let mut sums = self.bias.0;
                // This many sums stay in registers.
                for (nth, part) in sums.as_chunks_mut::<64>().0.iter_mut().enumerate() {
                    let mut held = *part;
                    for &(index, value) in inputs {
                        let row = self.rows[usize::from(index)].0.as_chunks().0;
                        add_scaled(&mut held, &row[nth], value);
                    }
                    *part = held;
                }
                sums
            },
        )
    }

    #[inline(never)]
    fn dense_sums(&self, inputs: &[f32]) -> [f32; N] {
        vectorised(
            #[inline(always)]
            || {
                let mut sums = self.bias.0;
                // Four rows are added to each other first, so that few additions wait for the running sum.
                for ([a, b, c, d], x) in
                    self.rows.as_chunks().0.iter().zip(inputs.as_chunks::<4>().0)
                {
                    for (unit, sum) in sums.iter_mut().enumerate() {
                        *sum += (a.0[unit] * x[0] + b.0[unit] * x[1])
                            + (c.0[unit] * x[2] + d.0[unit] * x[3]);
                    }
                }
                sums
            },
        )
    }
}

/// A network whose first hidden layer has `FIRST` units, a multiple of 64.
#[derive(Clone)]
pub struct Network<const FIRST: usize> {
    /// From the inputs to the first hidden layer.
    pub first: Layer<FIRST>,
    /// From the first hidden layer to the second.
    pub second: Layer<SECOND>,
    /// From the second hidden layer to the ends of the game.
    pub output: Layer<OUTPUTS>,
}

/// What each layer made of one board.
#[cfg_attr(not(feature = "tools"), allow(dead_code, reason = "only the trainer reads the layers"))]
pub struct Activations<const FIRST: usize> {
    /// The first hidden layer.
    pub first: [f32; FIRST],
    /// The second hidden layer.
    pub second: [f32; SECOND],
    /// The verdict.
    pub chances: Chances,
}

impl<const FIRST: usize> Network<FIRST> {
    /// A network of `inputs` inputs whose weights are all zero.
    pub fn zeroed(inputs: usize) -> Self {
        Self {
            first: Layer::zeroed(inputs),
            second: Layer::zeroed(FIRST),
            output: Layer::zeroed(SECOND),
        }
    }

    /// Every row of weights, in the order in which they are stored.
    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        self.first.rows_mut().chain(self.second.rows_mut()).chain(self.output.rows_mut())
    }

    /// Runs the network.
    #[inline(always)]
    pub fn forward(&self, inputs: &Inputs) -> Activations<FIRST> {
        let mut first = self.first.sparse_sums(inputs.active());
        activate(&mut first);
        let mut second = self.second.dense_sums(&first);
        activate(&mut second);
        let chances = softmax(&self.output.dense_sums(&second), inputs.possible_ends());
        Activations { first, second, chances }
    }
}

#[inline(always)]
fn activate<const N: usize>(sums: &mut [f32; N]) {
    for sum in sums {
        *sum = if *sum > 0.0 { *sum } else { *sum * LEAK };
    }
}

#[inline(always)]
fn softmax(sums: &[f32; OUTPUTS], possible: [bool; 6]) -> Chances {
    // (1 + x/256)^256 stands in for e^x, whose last bit differs between platforms.
    let mut powers = sums.map(|sum| 1.0 + sum.clamp(-60.0, 60.0) / 256.0);
    for _ in 0..8 {
        powers = powers.map(|power| power * power);
    }
    let weights: [f32; 6] = array::from_fn(|end| if possible[end] { powers[end] } else { 0.0 });
    let total: f32 = weights.iter().sum();
    Chances(weights.map(|weight| weight / total))
}
