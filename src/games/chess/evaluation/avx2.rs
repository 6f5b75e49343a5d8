//! The kernels in AVX2. They give the same numbers as the plain ones. docs/performance.md gives the gain.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_ref};
use cozy_chess::{Board, Color, File, Piece};

use super::kernels::{Kernels, View};
use super::nnue::{
    AccumulatorCache, HIDDEN, INPUT_ONE, PRESSED, PRESSURE_SHIFT, PressureWeights, Row,
};
use super::pressure::{COUNTS, Counts, SCALES};
use super::sets::Both;
use super::{Position, Score, evaluate_by};

/// The hidden units in a register.
const LANES: usize = 16;
/// For each count, what each pattern of four squares adds to it.
const SIZES: [[u8; 16]; COUNTS] = {
    let mut sizes = [[0; 16]; COUNTS];
    let mut index = 0;
    while index < 16 * COUNTS {
        sizes[index / 16][index % 16] = SCALES[index / 16] * (index % 16).count_ones() as u8;
        index += 1;
    }
    sizes
};

/// Proof that the processor has AVX2, and the bit instructions that came with it.
#[derive(Clone, Copy)]
pub(super) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let has_bits = is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2");
        (has_bits && is_x86_feature_detected!("avx2")).then_some(Self(()))
    }

    #[inline(always)]
    pub fn evaluate(self, position: &Position, cache: &mut AccumulatorCache) -> Score {
        // SAFETY: only `detect` makes a `self`.
        unsafe { evaluate(self, position, cache) }
    }
}

impl Kernels for Avx2 {
    #[inline(always)]
    fn read(self, planes: &[u64; 4], square: u32) -> usize {
        // SAFETY: only `detect` makes a `self`.
        unsafe { read(planes, square) }
    }

    #[inline(always)]
    fn slide(self, board: &Board) -> [Both; 4] {
        // SAFETY: only `detect` makes a `self`.
        unsafe { slide(board) }
    }

    #[inline(always)]
    fn count(self, sets: [Both; COUNTS]) -> [Counts; 2] {
        // SAFETY: only `detect` makes a `self`.
        unsafe { count(sets) }
    }

    #[inline(always)]
    fn weigh(self, pressure: &PressureWeights, views: [View; 2]) -> i32 {
        // SAFETY: only `detect` makes a `self`.
        unsafe { weigh(pressure, views) }
    }
}

/// The whole estimate, compiled for the newer instructions.
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn evaluate(kernels: Avx2, position: &Position, cache: &mut AccumulatorCache) -> Score {
    evaluate_by(kernels, position, cache)
}

/// Shifts the bit to the top of each plane. A shift by −1 clears them.
#[target_feature(enable = "avx2")]
#[inline]
fn read(planes: &[u64; 4], square: u32) -> usize {
    let shifted = _mm256_sll_epi64(cast(*planes), _mm_cvtsi32_si128(63 - square as i32));
    _mm256_movemask_pd(cast(shifted)) as usize
}

/// A Kogge-Stone fill, with a lane for each line: the rank, the file and the two diagonals.
#[target_feature(enable = "avx2")]
#[inline]
fn slide(board: &Board) -> [Both; 4] {
    let (not_a, not_h) = (!File::A.bitboard().0, !File::H.bitboard().0);
    let empty = cast([!board.occupied().0; 4]);
    let reach = |pieces| {
        let up = ray(pieces, empty, cast([not_a, !0, not_a, not_h]), |squares, by| {
            _mm256_sllv_epi64(squares, by)
        });
        let down = ray(pieces, empty, cast([not_h, !0, not_h, not_a]), |squares, by| {
            _mm256_srlv_epi64(squares, by)
        });
        _mm256_or_si256(up, down)
    };
    let straight_and_diagonal = |straight, diagonal| -> [Both; 2] {
        let pieces =
            cast([straight, straight, diagonal, diagonal].map(|piece| board.pieces(piece).0));
        let white = reach(_mm256_and_si256(pieces, cast([board.colors(Color::White).0; 4])));
        let black = reach(_mm256_and_si256(pieces, cast([board.colors(Color::Black).0; 4])));
        cast(_mm256_or_si256(
            _mm256_unpacklo_epi64(white, black),
            _mm256_unpackhi_epi64(white, black),
        ))
    };
    let [rooks, bishops] = straight_and_diagonal(Piece::Rook, Piece::Bishop);
    let [straight, diagonal] = straight_and_diagonal(Piece::Queen, Piece::Queen);
    [rooks, bishops, straight, diagonal]
}

/// Where `pieces` reach in one direction of each line. A step that wraps round the edge is not `landing`.
#[target_feature(enable = "avx2")]
#[inline]
fn ray(
    mut pieces: __m256i,
    empty: __m256i,
    landing: __m256i,
    shift: impl Fn(__m256i, __m256i) -> __m256i,
) -> __m256i {
    let strides = |steps: u64| cast([steps, 8 * steps, 9 * steps, 7 * steps]);
    let mut open = _mm256_and_si256(empty, landing);
    for steps in [1, 2, 4] {
        pieces = _mm256_or_si256(pieces, _mm256_and_si256(open, shift(pieces, strides(steps))));
        open = _mm256_and_si256(open, shift(open, strides(steps)));
    }
    _mm256_and_si256(landing, shift(pieces, strides(1)))
}

/// Looks up the size of each four squares and adds those up. Each set's count is then shifted to its byte.
#[target_feature(enable = "avx2")]
#[inline]
fn count(sets: [Both; COUNTS]) -> [Counts; 2] {
    let (zero, low_four) = (_mm256_setzero_si256(), _mm256_set1_epi8(15));
    let mut counts = [zero; 2];
    for place in (0..8).rev() {
        for (half, counts) in counts.iter_mut().enumerate() {
            let (first, second) = (8 * half + place, 8 * half + place + COUNTS / 2);
            let sizes = cast([SIZES[first], SIZES[second]]);
            let size = |squares| _mm256_shuffle_epi8(sizes, _mm256_and_si256(squares, low_four));
            let squares = _mm256_set_m128i(cast(sets[second]), cast(sets[first]));
            let by_rank = _mm256_add_epi8(size(squares), size(_mm256_srli_epi16::<4>(squares)));
            let total = _mm256_sad_epu8(by_rank, zero);
            *counts = _mm256_or_si256(_mm256_slli_epi64::<8>(*counts), total);
        }
    }
    cast([_mm256_unpacklo_epi64(counts[0], counts[1]), _mm256_unpackhi_epi64(counts[0], counts[1])])
}

#[target_feature(enable = "avx2")]
#[inline]
fn weigh(pressure: &PressureWeights, views: [View; 2]) -> i32 {
    let registers = cast_ref::<Row, [__m256i; HIDDEN / LANES]>;
    let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(INPUT_ONE));
    let mut pressed = [[zero; HIDDEN / LANES]; 2];
    for (pair, &row) in pressure.0.iter().enumerate() {
        for (pressed, view) in pressed.iter_mut().zip(&views) {
            let counts = _mm256_set1_epi16(i16::from_le_bytes(view.counts.as_chunks().0[pair]));
            for (sum, weights) in pressed.iter_mut().zip(cast::<_, [__m256i; PRESSED / LANES]>(row))
            {
                *sum = _mm256_add_epi16(*sum, _mm256_maddubs_epi16(counts, weights));
            }
        }
    }
    let mut total = zero;
    for place in 0..HIDDEN / LANES {
        for (pressed, view) in pressed.iter().zip(&views) {
            let pressed = _mm256_srai_epi16::<{ PRESSURE_SHIFT as i32 }>(pressed[place]);
            let accumulator = _mm256_add_epi16(registers(view.accumulator)[place], pressed);
            let active = _mm256_min_epi16(_mm256_max_epi16(accumulator, zero), one);
            let weighted = _mm256_mullo_epi16(active, registers(view.output)[place]);
            total = _mm256_add_epi32(total, _mm256_madd_epi16(weighted, active));
        }
    }
    cast::<_, [i32; 8]>(total).into_iter().fold(0, i32::wrapping_add)
}
