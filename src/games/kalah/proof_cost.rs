//! A small network that guesses how much search a proof will take. `tools/kalah/train.rs` trains it.
//!
//! Most Kalah positions have several moves that reach a goal, with proofs of very different sizes, so
//! the cheapest move matters more than the best. The guess only orders moves: it cannot change a value.

use std::sync::LazyLock;

use bytemuck::Zeroable;

use super::position::Position;
use crate::learn::layers::{Block, Layers};
use crate::learn::simd::vectorised;
use crate::learn::weights;
use crate::search::{Score, Side};

/// The board that the network knows.
pub const PITS: u8 = 6;
/// The width of the first layer, in blocks.
pub const WIDTH: usize = 3;
/// The cost that an output of 1 stands for.
pub const OUTPUT_ONE: f32 = 8.0;

/// An input for each count of seeds in a pit, of those that the prover needs or can spare, and of those in play.
/// The last stands for any more.
const PIT_COUNTS: u16 = 16;
const SEED_COUNTS: u16 = 40;
const NEEDED: u16 = 2 * PITS as u16 * PIT_COUNTS;
const SPARE: u16 = NEEDED + SEED_COUNTS;
const IN_PLAY: u16 = SPARE + SEED_COUNTS;
const RULE: u16 = IN_PLAY + SEED_COUNTS;
/// A waiting prover and a moving one each have this many.
const ONE_SET: u16 = RULE + 2;
/// All the inputs, on or off.
pub const INPUTS: usize = 2 * ONE_SET as usize;

/// The inputs that are on. There is one of each kind.
pub type Active = [u16; 2 * PITS as usize + 4];

const FILE: &[u8] = include_bytes!("proof_cost.bin");
const _: () = assert!(weights::holds::<i16>(FILE, Layers::count(INPUTS, WIDTH)));

pub(super) static NETWORK: LazyLock<Layers> = LazyLock::new(|| {
    Layers::zeroed(INPUTS, WIDTH).read(FILE).expect("the weights fit the network")
});

/// Describes the claim that `prover` can end `position` at least `goal` seeds ahead.
#[inline(always)]
pub fn active_inputs(position: &Position, prover: Side, goal: Score) -> Active {
    let (lead, set) =
        if prover == position.to_move { (position.lead(), ONE_SET) } else { (-position.lead(), 0) };
    let in_play = position.seeds_in_play();
    let needed = (goal - lead + in_play + 1) >> 1;
    let count = |seeds: Score| seeds.clamp(0, Score::from(SEED_COUNTS) - 1) as u16;
    let mut active = Active::default();
    let [pits @ .., needs, spares, all, rule] = &mut active;
    for (index, input) in (0..).zip(pits) {
        let row = if index < PITS { position.mine } else { position.theirs };
        let seeds = u16::from(row.seeds(index % PITS)).min(PIT_COUNTS - 1);
        *input = set + u16::from(index) * PIT_COUNTS + seeds;
    }
    *needs = set + NEEDED + count(needed);
    *spares = set + SPARE + count(in_play - needed);
    *all = set + IN_PLAY + count(in_play);
    *rule = set + RULE + u16::from(position.rules.empty_capture);
    active
}

/// The base-2 logarithm of the nodes that proving the claim will take. A false claim gets a high one.
pub fn guess(network: &Layers, position: &Position, prover: Side, goal: Score) -> f32 {
    vectorised(
        #[inline(always)]
        || {
            let active = active_inputs(position, prover, goal);
            OUTPUT_ONE * network.evaluate(&active, 1, &mut [Block::zeroed(); WIDTH]).outputs[0]
        },
    )
}
