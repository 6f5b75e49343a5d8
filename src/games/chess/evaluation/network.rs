//! The network: one hidden layer for each side's view, and a middlegame and an endgame output.
//!
//! Its file is a version byte and then rows of little-endian 16-bit weights: one for each input, and for
//! each output one for the mover's view and one for the other. The kings are always there, so it needs
//! no biases.

use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};
use cozy_chess::Board;

use super::inputs::{INPUTS, Planes, Views};
use crate::search::{Score, scramble};

/// The file's first byte.
pub const FORMAT: u8 = 1;
/// The hidden units of one view.
pub const HIDDEN: usize = 128;
/// The rows of weights.
pub const ROWS: usize = INPUTS + 4;
/// How 1 is stored in an input's row. A hidden unit is clipped to between 0 and 1, and squared.
pub const INPUT_ONE: i16 = 255;
/// How 1 is stored in an output's row. Those weights stay under 2, so a product with a unit fits in 16 bits.
pub const OUTPUT_ONE: i16 = 64;
/// What an output of 1 is worth in centipawns: the lead that multiplies the odds of winning by e.
pub const OUTPUT_CENTIPAWNS: Score = 240;

const FILE: &[u8] = include_bytes!("weights.bin");
const _: () = assert!(FILE[0] == FORMAT && FILE.len() == 1 + ROWS * size_of::<Row>());

pub(in crate::games::chess) static TUNED: LazyLock<Network> = LazyLock::new(|| Network::read(FILE));

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Row([i16; HIDDEN]);

/// A set of weights.
pub struct Network {
    rows: Box<[Row; ROWS]>,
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
        let (mut rows, mut fingerprint) = (Box::new([Row([0; HIDDEN]); ROWS]), 0);
        for (weight, &bytes) in
            rows.iter_mut().flat_map(|row| &mut row.0).zip(file[1..].as_chunks().0)
        {
            *weight = i16::from_le_bytes(bytes);
            fingerprint = scramble(fingerprint ^ *weight as u64);
        }
        Self { rows, fingerprint }
    }

    /// The middlegame and the endgame output for the mover, in centipawns.
    #[inline(always)]
    pub(super) fn outputs(
        &self,
        board: &Board,
        Memory(recent): &mut Memory,
        weigh: impl Fn(&Row, &Row) -> i32,
    ) -> [Score; 2] {
        let (planes, views) = (Planes::of(board), Views::of(board));
        let recent = &mut recent[views.index()];
        if recent.fingerprint != self.fingerprint {
            *recent = Recent::empty(self.fingerprint);
        }
        for square in planes.changes(&recent.planes) {
            let (old, new) = (recent.planes.inputs(square, views), planes.inputs(square, views));
            for view in 0..2 {
                exchange(&mut recent.sums[view], &self.rows[old[view]], &self.rows[new[view]]);
            }
        }
        recent.planes = planes;

        let mover = board.side_to_move() as usize;
        let (own, other) = (&recent.sums[mover], &recent.sums[1 - mover]);
        let mut outputs = [0; 2];
        for (output, rows) in outputs.iter_mut().zip(self.rows[INPUTS..].chunks_exact(2)) {
            let sum = i64::from(weigh(own, &rows[0])) + i64::from(weigh(other, &rows[1]));
            let one = i64::from(INPUT_ONE).pow(2) * i64::from(OUTPUT_ONE);
            *output = (sum * i64::from(OUTPUT_CENTIPAWNS) / one) as Score;
        }
        outputs
    }
}

#[inline(always)]
fn exchange(sums: &mut Row, old: &Row, new: &Row) {
    for unit in 0..HIDDEN {
        sums.0[unit] = sums.0[unit].wrapping_add(new.0[unit].wrapping_sub(old.0[unit]));
    }
}

/// One view's part of an output.
#[inline(always)]
pub(super) fn weigh(sums: &Row, weights: &Row) -> i32 {
    let mut total = 0_i32;
    for unit in 0..HIDDEN {
        let active = sums.0[unit].clamp(0, INPUT_ONE);
        total =
            total.wrapping_add(i32::from(active.wrapping_mul(weights.0[unit])) * i32::from(active));
    }
    total
}

/// The same at full width. Left to itself, the compiler fills only half of each register.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
pub(super) fn weigh_with_avx2(sums: &Row, weights: &Row) -> i32 {
    use std::arch::x86_64::*;
    let [sums, weights] = [sums, weights].map(bytemuck::cast_ref::<Row, [__m256i; HIDDEN / 16]>);
    let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(INPUT_ONE));
    let mut totals = zero;
    for (&sums, &weights) in sums.iter().zip(weights) {
        let active = _mm256_min_epi16(_mm256_max_epi16(sums, zero), one);
        totals = _mm256_add_epi32(
            totals,
            _mm256_madd_epi16(_mm256_mullo_epi16(active, weights), active),
        );
    }
    bytemuck::cast::<_, [i32; 8]>(totals).into_iter().fold(0, i32::wrapping_add)
}
