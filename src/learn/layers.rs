//! The arithmetic of a network: on-or-off inputs, two hidden layers of rectified units, and an output for each side.

use bytemuck::{Pod, Zeroable};

use super::weights;
use crate::search::general::MAX_SIDES;
use crate::search::random::Random;

/// The first hidden layer is made of blocks of this many units.
pub(crate) const BLOCK: usize = 64;
/// The width of the second.
pub(crate) const SECOND: usize = 32;
/// A stored weight counts these. The first layer's sums of such weights are exact, in any order.
const WEIGHT_STEP: f32 = 1.0 / 2048.0;

/// Within what a file can hold.
#[cfg(any(feature = "server", feature = "tools"))]
pub const MAX_WEIGHT: f32 = 15.0;

/// A number for each side.
pub type Values = [f32; MAX_SIDES];

/// A number for each unit of a block.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub(crate) [f32; BLOCK]);

/// What follows the weights into the second layer.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Head {
    pub second_bias: [f32; SECOND],
    /// For each side.
    pub output: [[f32; SECOND]; MAX_SIDES],
    pub output_bias: [f32; SECOND],
}

const HEAD_BLOCKS: usize = size_of::<Head>() / size_of::<Block>();

/// All the weights, or their gradient.
#[derive(Clone)]
pub struct Layers {
    /// The first layer's bias, its weights from each input, the second's from each unit, and the head.
    blocks: Vec<Block>,
    /// Of the first layer, in blocks.
    pub(crate) width: usize,
    second_start: usize,
}

/// The units of a position that the second layer has seen.
pub(crate) struct Activity {
    pub second: [f32; SECOND],
    pub outputs: Values,
}

impl Layers {
    /// The weights that go with so many `inputs`, and a first layer of `width` blocks.
    pub(crate) const fn count(inputs: usize, width: usize) -> usize {
        ((1 + inputs + SECOND) * width + HEAD_BLOCKS) * BLOCK
    }

    /// Layers for so many `inputs`, with a first one of `width` blocks.
    pub fn zeroed(inputs: usize, width: usize) -> Self {
        let blocks = vec![Block::zeroed(); Self::count(inputs, width) / BLOCK];
        Self { blocks, width, second_start: (1 + inputs) * width }
    }

    /// Those of the inputs are small, so that one which is seldom on adds little noise.
    pub fn random(inputs: usize, width: usize, random: &mut Random) -> Self {
        let mut layers = Self::zeroed(inputs, width);
        let (first, second, head) = layers.parts_mut();
        let mut fill =
            |weights: &mut [f32], size: f32| weights.fill_with(|| size * random.signed());
        fill(bytemuck::cast_slice_mut(first), 0.03);
        fill(second.as_flattened_mut(), (6.0 / (width * BLOCK) as f32).sqrt());
        fill(head.output.as_flattened_mut(), 0.1);
        layers
    }

    /// Every weight, in the order of the file.
    pub fn weights(&self) -> &[f32] {
        bytemuck::cast_slice(&self.blocks)
    }

    /// The same, to change.
    pub fn weights_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut self.blocks)
    }

    /// The weights as 16-bit integers, in the shared format.
    pub fn file(&self) -> Vec<u8> {
        weights::write(self.weights().iter().map(|&weight| stored(weight)))
    }

    /// Rounds the weights as the file does.
    pub(crate) fn round(&mut self) {
        self.weights_mut().iter_mut().for_each(|it| *it = f32::from(stored(*it)) * WEIGHT_STEP);
    }

    /// These layers with the weights of `file`, if it holds just so many.
    pub fn read(mut self, file: &[u8]) -> Option<Self> {
        let mut numbers = vec![0_i16; self.weights().len()];
        weights::read(file, &mut numbers).then_some(())?;
        for (weight, number) in self.weights_mut().iter_mut().zip(numbers) {
            *weight = f32::from(number) * WEIGHT_STEP;
        }
        Some(self)
    }

    #[inline(always)]
    pub(crate) fn parts(&self) -> (&[Block], &[[f32; SECOND]], &Head) {
        let (first, rest) = self.blocks.split_at(self.second_start);
        let (second, head) = rest.split_at(rest.len() - HEAD_BLOCKS);
        (first, bytemuck::cast_slice(second), bytemuck::from_bytes(bytemuck::cast_slice(head)))
    }

    #[inline(always)]
    pub(crate) fn parts_mut(&mut self) -> (&mut [Block], &mut [[f32; SECOND]], &mut Head) {
        let (first, rest) = self.blocks.split_at_mut(self.second_start);
        let (second, head) = rest.split_at_mut(rest.len() - HEAD_BLOCKS);
        let head = bytemuck::from_bytes_mut(bytemuck::cast_slice_mut(head));
        (first, bytemuck::cast_slice_mut(second), head)
    }

    /// The first layer's sums with no input on.
    #[inline(always)]
    pub(crate) fn bias(&self) -> &[Block] {
        &self.blocks[..self.width]
    }

    /// Updates the first layer's `sums` for inputs that have come on, and others that have gone off.
    #[inline(always)]
    pub(crate) fn update(&self, sums: &mut [Block], on: &[u16], off: &[u16]) {
        // Hides the length. The loop would otherwise be unrolled, and its sums kept in memory.
        let on = std::hint::black_box(on);
        for (block, sums) in sums.iter_mut().enumerate() {
            let row = |input: u16| &self.blocks[(1 + usize::from(input)) * self.width + block].0;
            let mut own = sums.0;
            for &input in on {
                add_scaled(&mut own, row(input), 1.0);
            }
            for &input in off {
                add_scaled(&mut own, row(input), -1.0);
            }
            sums.0 = own;
        }
    }

    /// The rest of the network, from the first layer's `sums` to so many `outputs`.
    #[inline(always)]
    pub(crate) fn forward(&self, sums: &[Block], outputs: usize) -> Activity {
        let (_, weights, head) = self.parts();
        let mut second = head.second_bias;
        for (sums, weights) in sums.iter().zip(weights.as_chunks::<BLOCK>().0) {
            for unit in active_units(sums) {
                add_scaled(&mut second, &weights[unit], sums.0[unit]);
            }
        }
        for sum in &mut second {
            *sum = if *sum > 0.0 { *sum } else { 0.0 };
        }
        let mut activity = Activity { second, outputs: Values::default() };
        for side in 0..outputs.min(MAX_SIDES) {
            activity.outputs[side] = head.output_bias[side] + dot(&head.output[side], &second);
        }
        activity
    }

    /// The whole network, from the `inputs` that are on. It leaves the first layer in `sums`.
    #[inline(always)]
    pub(crate) fn evaluate(&self, inputs: &[u16], outputs: usize, sums: &mut [Block]) -> Activity {
        sums.copy_from_slice(self.bias());
        self.update(sums, inputs, &[]);
        self.forward(sums, outputs)
    }

    /// Back-propagates one lesson into `gradient`. `error` is given the outputs, and tells the slope of the
    /// loss at each of the first so many. `sums` is room for the first layer.
    #[cfg(any(feature = "server", feature = "tools"))]
    #[inline(always)]
    pub fn add_gradient(
        &self,
        (inputs, outputs): (&[u16], usize),
        error: impl FnOnce(Values) -> Values,
        sums: &mut [Block],
        gradient: &mut Self,
    ) {
        let activity = self.evaluate(inputs, outputs, sums);

        let (_, second, head) = self.parts();
        let (first_gradient, second_gradient, head_gradient) = gradient.parts_mut();
        let mut second_slopes = [0.0; SECOND];
        for (side, &error) in error(activity.outputs).iter().enumerate().take(outputs) {
            head_gradient.output_bias[side] += error;
            add_scaled(&mut head_gradient.output[side], &activity.second, error);
            add_scaled(&mut second_slopes, &head.output[side], error);
        }
        for (slope, unit) in second_slopes.iter_mut().zip(activity.second) {
            *slope = if unit > 0.0 { *slope } else { 0.0 };
        }
        add_scaled(&mut head_gradient.second_bias, &second_slopes, 1.0);

        for (block, sums) in sums.iter().enumerate() {
            let mut slopes = [0.0; BLOCK];
            for unit in active_units(sums) {
                let row = block * BLOCK + unit;
                slopes[unit] = dot(&second[row], &second_slopes);
                add_scaled(&mut second_gradient[row], &second_slopes, sums.0[unit]);
            }
            add_scaled(&mut first_gradient[block].0, &slopes, 1.0);
            for &input in inputs {
                let row = (1 + usize::from(input)) * self.width + block;
                add_scaled(&mut first_gradient[row].0, &slopes, 1.0);
            }
        }
    }
}

fn stored(weight: f32) -> i16 {
    (weight / WEIGHT_STEP).round_ties_even() as i16
}

/// The units that are above zero, which are few once a network has learned.
#[inline(always)]
fn active_units(sums: &Block) -> impl Iterator<Item = usize> + use<> {
    let mut mask = 0_u64;
    for (half, sums) in sums.0.as_chunks::<32>().0.iter().enumerate() {
        let mut own = 0_u32;
        for (unit, &sum) in sums.iter().enumerate() {
            own |= if sum > 0.0 { 1 << unit } else { 0 };
        }
        mask |= u64::from(own) << (32 * half);
    }
    std::iter::from_fn(move || {
        let unit = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        unit
    })
}

#[inline(always)]
fn add_scaled<const N: usize>(sums: &mut [f32; N], row: &[f32; N], factor: f32) {
    for index in 0..N {
        sums[index] += row[index] * factor;
    }
}

/// Summed in an order that suits vectors.
#[inline(always)]
fn dot(a: &[f32; SECOND], b: &[f32; SECOND]) -> f32 {
    let mut lanes = [0.0; 8];
    for lane in 0..8 {
        lanes[lane] = (a[lane] * b[lane] + a[lane + 8] * b[lane + 8])
            + (a[lane + 16] * b[lane + 16] + a[lane + 24] * b[lane + 24]);
    }
    ((lanes[0] + lanes[4]) + (lanes[2] + lanes[6]))
        + ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7]))
}
