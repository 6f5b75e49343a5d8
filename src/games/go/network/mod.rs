//! A small convolutional network for any size of board. It tells how good each move looks, and who will own each
//! point. `tools/go/train` trains it.
//!
//! Each point has a vector, which its inputs begin and each residual block adds to.

pub(super) mod block;
pub(super) mod inputs;
mod ladders;
pub(super) mod lanes;
pub(super) mod verdict;

use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, Simd, dispatch};

use self::block::{Activity, Block, pools_chains};
use self::inputs::{INPUTS, Inputs};
use self::lanes::Lanes;
use crate::learn::weights;

/// Each lets a point see one step further.
pub const BLOCKS: usize = 12;

/// All the weights, or their gradient.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Network {
    /// What each input adds to its point's vector.
    pub first: [Lanes; INPUTS],
    /// In the order in which they run.
    pub blocks: [Block; BLOCKS],
    /// From a point's last vector to its logit.
    pub policy: Lanes,
    /// From that to its ownership, before it is squashed.
    pub ownership: Lanes,
}

/// For each cell, and for the side to move.
pub struct Outputs {
    /// A move is better than another by about as many points as its logit is greater.
    pub logits: Vec<f32>,
    /// From 1 for a point that will surely be the mover's to -1. The sum is its lead in area.
    pub ownership: Vec<f32>,
}

impl Outputs {
    /// The mover's lead in area, before komi.
    pub fn lead(&self) -> f32 {
        self.ownership.iter().sum()
    }

    /// About how many points are still in doubt.
    pub fn doubt(&self) -> f32 {
        self.ownership.iter().map(|it| 1.0 - it * it).sum()
    }
}

const FILE: &[u8] = include_bytes!("weights.bin");
const _: () = assert!(weights::holds::<f32>(FILE, size_of::<Network>() / size_of::<f32>()));

pub(super) static NETWORK: LazyLock<Box<Network>> = LazyLock::new(|| {
    let mut network: Box<Network> = bytemuck::zeroed_box();
    weights::read(FILE, network.weights_mut());
    network
});

impl Network {
    /// Every weight, in the order of the file.
    pub fn weights_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }

    /// Runs the network.
    pub fn evaluate(&self, inputs: &Inputs) -> Outputs {
        self.forward(inputs, &mut |_| {})
    }

    /// Runs it for a trainer, which is shown the first layer and then each block.
    pub fn forward(&self, inputs: &Inputs, show: &mut dyn FnMut(&Activity)) -> Outputs {
        dispatch!(Level::new(), simd => self.forward_by(simd, inputs, show))
    }

    #[inline(always)]
    fn forward_by<S: Simd>(
        &self,
        simd: S,
        inputs: &Inputs,
        show: &mut dyn FnMut(&Activity),
    ) -> Outputs {
        let size = inputs.size;
        let mut activity = Activity::new(size);
        for (row, cells) in activity.trunk.chunks_exact_mut(size).take(size).enumerate() {
            for (column, cell) in cells.iter_mut().enumerate() {
                let mut sum = Lanes::ZERO.load(simd);
                inputs.window(
                    row,
                    column,
                    #[inline(always)]
                    |input| sum = sum.plus(&self.first[input]),
                );
                *cell = sum.store();
            }
        }
        for &[cell, input] in &inputs.facts {
            let sum = &mut activity.trunk[usize::from(cell)];
            *sum = sum.load(simd).plus(&self.first[usize::from(input)]).store();
        }
        show(&activity);
        for (nth, block) in self.blocks.iter().enumerate() {
            block.forward(simd, inputs, pools_chains(nth), &mut activity);
            show(&activity);
        }

        let (mut logits, mut ownership) = (vec![0.0; size * size], vec![0.0; size * size]);
        for ((logit, owner), cell) in logits.iter_mut().zip(&mut ownership).zip(&activity.trunk) {
            (*logit, *owner) =
                (cell.load(simd).dot(&self.policy), cell.load(simd).dot(&self.ownership));
        }
        for owner in &mut ownership {
            *owner = squashed(*owner);
        }
        Outputs { logits, ownership }
    }
}

/// Close to tanh, and much quicker.
#[inline(always)]
fn squashed(sum: f32) -> f32 {
    let sum = sum.clamp(-20.0, 20.0);
    let stretched = sum + 0.2 * sum * sum * sum;
    stretched / (1.0 + stretched * stretched).sqrt()
}

/// Turns logits into shares of 1.
pub fn softmax(logits: &mut [f32]) {
    let most = logits.iter().copied().fold(f32::MIN, f32::max);
    logits.iter_mut().for_each(|it| *it = (*it - most).exp());
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|it| *it /= total);
}
