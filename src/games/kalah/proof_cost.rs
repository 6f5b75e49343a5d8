//! A small network that guesses how much search a proof will take. `tools/kalah/train.rs` trains it.
//!
//! Most Kalah positions have several moves that reach a goal, with proofs of very different sizes, so
//! the cheapest move matters more than the best. The guess only orders moves: it cannot change a value.
//!
//! The file holds two networks, for a waiting and for a moving prover. Each is a row of 16-bit
//! weights for every input, and one for the output.

use super::position::Position;
use crate::learn::weights::{HEADER_BYTES, holds};
use crate::search::{Priority, Score, Side};

/// The board that the network knows.
pub const PITS: u8 = 6;
/// The units of the one hidden layer.
pub const HIDDEN: usize = 32;
/// A weight of 1 is stored as this.
pub const WEIGHT_ONE: i32 = 256;

/// An input for each count of seeds in a pit, and of seeds that the prover needs or can spare. The last stands for any more.
const PIT_COUNTS: usize = 16;
const SEED_COUNTS: usize = 32;
const NEEDED: usize = 2 * PITS as usize * PIT_COUNTS;
const SPARE: usize = NEEDED + SEED_COUNTS;
const RULE: usize = SPARE + SEED_COUNTS;
/// All the inputs, on or off.
pub const INPUTS: usize = RULE + 2;

/// The inputs that are on. There is one of each kind.
pub type Active = [usize; 2 * PITS as usize + 3];

#[repr(align(64))]
struct Network([[i16; HIDDEN]; INPUTS + 1]);

const FILE: &[u8] = include_bytes!("proof_cost.bin");
const _: () = assert!(holds::<i16>(FILE, 2 * HIDDEN * (INPUTS + 1)));
static NETWORKS: [Network; 2] = [read(HEADER_BYTES), read(HEADER_BYTES + size_of::<Network>())];

const fn read(start: usize) -> Network {
    let mut rows = [[0; HIDDEN]; INPUTS + 1];
    let mut index = 0;
    while index < rows.len() * HIDDEN {
        let bytes = [FILE[start + 2 * index], FILE[start + 2 * index + 1]];
        rows[index / HIDDEN][index % HIDDEN] = i16::from_le_bytes(bytes);
        index += 1;
    }
    Network(rows)
}

/// Describes the claim that `prover` can end `position` at least `goal` seeds ahead.
#[inline(always)]
pub fn active_inputs(position: &Position, prover: Side, goal: Score) -> Active {
    let lead = if prover == position.to_move { position.lead() } else { -position.lead() };
    let in_play = position.seeds_in_play();
    let needed = (goal - lead + in_play + 1) >> 1;
    let count = |seeds: Score| seeds.clamp(0, SEED_COUNTS as Score - 1) as usize;
    let mut active = Active::default();
    let [pits @ .., needs, spares, rule] = &mut active;
    for (index, input) in pits.iter_mut().enumerate() {
        let row = if index < PITS.into() { position.mine } else { position.theirs };
        *input =
            index * PIT_COUNTS + usize::from(row.seeds(index as u8 % PITS)).min(PIT_COUNTS - 1);
    }
    *needs = NEEDED + count(needed);
    *spares = SPARE + count(in_play - needed);
    *rule = RULE + usize::from(position.rules.empty_capture);
    active
}

/// The logarithm of the nodes that proving the claim will take, in 64ths of a doubling.
#[inline(always)]
pub(super) fn guess(position: &Position, prover: Side, goal: Score) -> Priority {
    let Network(rows) = &NETWORKS[usize::from(prover == position.to_move)];
    let mut hidden = [0_i16; HIDDEN];
    for input in active_inputs(position, prover, goal) {
        for (sum, &weight) in hidden.iter_mut().zip(&rows[input]) {
            *sum = sum.wrapping_add(weight);
        }
    }
    let output = hidden.iter().zip(&rows[INPUTS]).fold(0_i32, |output, (&sum, &weight)| {
        output.wrapping_add(i32::from(sum.max(0)) * i32::from(weight))
    });
    output / (WEIGHT_ONE * WEIGHT_ONE / 64)
}
