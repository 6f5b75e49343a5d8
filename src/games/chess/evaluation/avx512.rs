//! The kernels in AVX-512. They give the same numbers as the plain ones. docs/performance.md gives the gain.

use std::arch::x86_64::*;
use std::array::from_fn;

use bytemuck::{cast, cast_ref};
use cozy_chess::{Board, File, Piece};

use super::avx2::Avx2;
use super::kernels::{Kernels, View};
use super::nnue::{AccumulatorCache, HIDDEN, INPUT_ONE, PRESSURE_SHIFT, PressureWeights, Row};
use super::pressure::{COUNTS, Counts, SCALES};
use super::sets::{Both, both};
use super::{Position, Score, evaluate_by};

/// The hidden units in a register. Those that take in the pressure fill the first.
const LANES: usize = 32;

/// Proof that the processor has AVX-512, with its counts of bits.
#[derive(Clone, Copy)]
pub(super) struct Avx512(Avx2);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let has_all = is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vpopcntdq");
        Avx2::detect().filter(|_| has_all).map(Self)
    }

    #[inline(always)]
    pub fn evaluate(self, position: &Position, cache: &mut AccumulatorCache) -> Score {
        // SAFETY: only `detect` makes a `self`.
        unsafe { evaluate(self, position, cache) }
    }
}

impl Kernels for Avx512 {
    #[inline(always)]
    fn read(self, planes: &[u64; 4], square: u32) -> usize {
        self.0.read(planes, square)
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

#[target_feature(enable = "avx512bw,avx512vl,avx512vpopcntdq,bmi1,bmi2,popcnt")]
fn evaluate(kernels: Avx512, position: &Position, cache: &mut AccumulatorCache) -> Score {
    evaluate_by(kernels, position, cache)
}

/// A Kogge-Stone fill, with a lane for each side on each line: the rank, the file and the two diagonals.
#[target_feature(enable = "avx512f")]
#[inline]
fn slide(board: &Board) -> [Both; 4] {
    let by_line = |lines: [u64; 4]| -> __m512i { cast(lines.map(|line| [line; 2])) };
    let (not_a, not_h) = (!File::A.bitboard().0, !File::H.bitboard().0);
    let sides = _mm512_broadcast_i32x4(cast(both(|color| board.colors(color))));
    // A step that wraps round an edge of the board is not a landing.
    let ray = |mut pieces, landing, stride: [u64; 4]| {
        let step = |squares, steps: u64| {
            _mm512_rolv_epi64(squares, by_line(stride.map(|stride| stride * steps % 64)))
        };
        let mut open = _mm512_andnot_si512(by_line([board.occupied().0; 4]), by_line(landing));
        for steps in [1, 2, 4] {
            pieces = _mm512_or_si512(pieces, _mm512_and_si512(open, step(pieces, steps)));
            open = _mm512_and_si512(open, step(open, steps));
        }
        _mm512_and_si512(by_line(landing), step(pieces, 1))
    };
    let reach = |straight, diagonal| {
        let pieces = [straight, straight, diagonal, diagonal].map(|piece| board.pieces(piece).0);
        let pieces = _mm512_and_si512(by_line(pieces), sides);
        let up = ray(pieces, [not_a, !0 << 8, not_a << 8, not_h << 8], [1, 8, 9, 7]);
        let down = ray(pieces, [not_h, !0 >> 8, not_h >> 8, not_a >> 8], [63, 56, 55, 57]);
        _mm512_or_si512(up, down)
    };
    let (others, queens) = (reach(Piece::Rook, Piece::Bishop), reach(Piece::Queen, Piece::Queen));
    cast(_mm512_or_si512(
        _mm512_shuffle_i64x2::<0b10_00_10_00>(others, queens),
        _mm512_shuffle_i64x2::<0b11_01_11_01>(others, queens),
    ))
}

/// Each lane gathers the sizes of eight sets, a byte for each. The even and the odd bytes are scaled apart.
#[target_feature(enable = "avx512bw,avx512vpopcntdq")]
#[inline]
fn count(sets: [Both; COUNTS]) -> [Counts; 2] {
    let mut sizes = _mm512_setzero_si512();
    for place in (0..8).rev() {
        let two = |first: usize| _mm256_set_m128i(cast(sets[first + 8]), cast(sets[first]));
        let four = _mm512_inserti64x4::<1>(_mm512_castsi256_si512(two(place)), two(place + 16));
        sizes = _mm512_or_si512(_mm512_slli_epi64::<8>(sizes), _mm512_popcnt_epi64(four));
    }
    let sizes = _mm512_permutexvar_epi64(cast([0_u64, 2, 4, 6, 1, 3, 5, 7]), sizes);
    let scaled = |byte: usize| {
        let scales: [u16; COUNTS] = from_fn(|pair| SCALES[(2 * pair + byte) % COUNTS].into());
        _mm512_mullo_epi16(
            _mm512_and_si512(sizes, _mm512_set1_epi16(255 << (8 * byte))),
            cast(scales),
        )
    };
    cast(_mm512_or_si512(scaled(0), scaled(1)))
}

#[target_feature(enable = "avx512bw")]
#[inline]
fn weigh(pressure: &PressureWeights, views: [View; 2]) -> i32 {
    let registers = cast_ref::<Row, [__m512i; HIDDEN / LANES]>;
    let zero = _mm512_setzero_si512();
    let one = _mm512_set1_epi16(INPUT_ONE);
    let mut pressed = [zero; 2];
    for (pair, &row) in pressure.0.iter().enumerate() {
        for (sum, view) in pressed.iter_mut().zip(&views) {
            let counts = _mm512_set1_epi16(i16::from_le_bytes(view.counts.as_chunks().0[pair]));
            *sum = _mm512_add_epi16(*sum, _mm512_maddubs_epi16(counts, cast(row)));
        }
    }
    let mut total = zero;
    for (pressed, view) in pressed.into_iter().zip(views) {
        let mut accumulator = *registers(view.accumulator);
        accumulator[0] =
            _mm512_add_epi16(accumulator[0], _mm512_srai_epi16::<PRESSURE_SHIFT>(pressed));
        for (accumulator, &weights) in accumulator.into_iter().zip(registers(view.output)) {
            let active = _mm512_min_epi16(_mm512_max_epi16(accumulator, zero), one);
            let weighted = _mm512_mullo_epi16(active, weights);
            total = _mm512_add_epi32(total, _mm512_madd_epi16(weighted, active));
        }
    }
    _mm512_reduce_add_epi32(total)
}
