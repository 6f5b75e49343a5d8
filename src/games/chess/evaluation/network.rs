//! The network: one hidden layer for each side's view, and a middlegame and an endgame output.
//!
//! Its file is a version byte and then rows of little-endian 16-bit weights: one for each input, and for
//! each output one for the mover's view and one for the other. A short row for each count of pressure
//! comes last. The kings are always there, so it needs no biases.

use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};
use cozy_chess::Board;

use super::inputs::{INPUTS, Planes, Views};
use super::kernels::Kernels;
use super::pressure::{COUNTS, pressure_by};
use crate::search::{Score, scramble};

/// The file's first byte.
pub const FORMAT: u8 = 2;
/// The hidden units of one view.
pub const HIDDEN: usize = 128;
/// The first so many of them also take in the pressure on their side, which must be added afresh each time.
pub const PRESSED: usize = 32;
/// The long rows of weights.
#[cfg(feature = "tools")]
pub const ROWS: usize = INPUTS + 4;
/// A count times its stored weight is shifted down by this many bits before it joins a unit's sum.
pub const PRESSURE_SHIFT: u32 = 3;
/// How 1 is stored in an input's row. A hidden unit is clipped to between 0 and 1, and squared.
pub const INPUT_ONE: i16 = 255;
/// How 1 is stored in an output's row. Those weights stay under 2, so a product with a unit fits in 16 bits.
pub const OUTPUT_ONE: i16 = 64;
/// What an output of 1 is worth in centipawns: the lead that multiplies the odds of winning by e.
pub const OUTPUT_CENTIPAWNS: Score = 240;

const FILE: &[u8] = include_bytes!("weights.bin");
const _: () = assert!(FILE[0] == FORMAT && FILE.len() == 1 + size_of::<Weights>());

pub(in crate::games::chess) static TUNED: LazyLock<Network> = LazyLock::new(|| Network::read(FILE));

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Row(pub [i16; HIDDEN]);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Weights {
    inputs: [Row; INPUTS],
    head: Head,
}

/// The weights that every estimate uses.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Head {
    /// For the middlegame and the endgame, the mover's view and the other.
    pub outputs: [[Row; 2]; 2],
    pub pressure: [[i16; PRESSED]; COUNTS],
}

/// A set of weights.
pub struct Network {
    weights: Box<Weights>,
    fingerprint: u64,
}

/// The hidden layers of the last board that this thread estimated in these views. The next one differs
/// in a few squares, and the sums are exact, so no result depends on what came before.
#[derive(Clone, Copy)]
struct Recent {
    fingerprint: u64,
    planes: Planes,
    sums: [Row; 2],
}

impl Recent {
    const fn empty(fingerprint: u64) -> Self {
        Self { fingerprint, planes: Planes::EMPTY, sums: [Row([0; HIDDEN]); 2] }
    }
}

/// What a thread keeps from one estimate to the next.
pub(super) struct Memory([Recent; Views::COUNT]);

impl Memory {
    pub const EMPTY: Self = Self([Recent::empty(0); Views::COUNT]);
}

impl Network {
    /// The network in the bytes of a file.
    pub fn read(file: &[u8]) -> Self {
        let (mut weights, mut fingerprint) = (bytemuck::zeroed_box::<Weights>(), 0);
        let all: &mut [i16] = bytemuck::cast_slice_mut(std::slice::from_mut(&mut *weights));
        for (weight, &bytes) in all.iter_mut().zip(file[1..].as_chunks().0) {
            *weight = i16::from_le_bytes(bytes);
            fingerprint = scramble(fingerprint ^ *weight as u64);
        }
        Self { weights, fingerprint }
    }

    /// The middlegame and the endgame output for the mover, in centipawns.
    #[inline(always)]
    pub(super) fn outputs(
        &self,
        kernels: impl Kernels,
        board: &Board,
        Memory(recent): &mut Memory,
    ) -> [Score; 2] {
        let (planes, views) = (Planes::of(board), Views::of(board));
        let recent = &mut recent[views.index()];
        if recent.fingerprint != self.fingerprint {
            *recent = Recent::empty(self.fingerprint);
        }
        let changes = planes.changes(&recent.planes);
        let (mut gone, mut come) = (changes & recent.planes.men(), changes & board.occupied());
        // A man that moved is both gone and come, so they are taken in pairs.
        while !(gone | come).is_empty() {
            let (old, new) = (recent.planes.take(&mut gone, views), planes.take(&mut come, views));
            for view in 0..2 {
                let rows = &self.weights.inputs;
                exchange(&mut recent.sums[view], &rows[old[view]], &rows[new[view]]);
            }
        }
        recent.planes = planes;

        let (mover, pressure) = (board.side_to_move() as usize, pressure_by(kernels, board));
        let head = &self.weights.head;
        let own = kernels.weigh(head, 0, &recent.sums[mover], &pressure[mover]);
        let other = kernels.weigh(head, 1, &recent.sums[1 - mover], &pressure[1 - mover]);
        let one = i64::from(INPUT_ONE).pow(2) * i64::from(OUTPUT_ONE);
        std::array::from_fn(|output| {
            let sum = i64::from(own[output]) + i64::from(other[output]);
            (sum * i64::from(OUTPUT_CENTIPAWNS) / one) as Score
        })
    }
}

#[inline(always)]
fn exchange(sums: &mut Row, old: &Row, new: &Row) {
    for unit in 0..HIDDEN {
        sums.0[unit] = sums.0[unit].wrapping_add(new.0[unit].wrapping_sub(old.0[unit]));
    }
}
