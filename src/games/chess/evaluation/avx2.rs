//! The kernels in AVX2. They give the same numbers as the plain ones. docs/performance.md gives the gain.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_ref};
use cozy_chess::{BitBoard, Board, Color, File, Piece};

use super::kernels::Kernels;
use super::network::{HIDDEN, Head, INPUT_ONE, Memory, PRESSED, PRESSURE_SHIFT, Row};
use super::pressure::Counts;
use super::{Position, Score, evaluate_by};

/// The hidden units in a register.
const LANES: usize = 16;

/// Proof that the processor has AVX2, and the bit instructions that came with it.
#[derive(Clone, Copy)]
pub(super) struct Avx2(());

impl Avx2 {
    #[inline(always)]
    pub fn detect() -> Option<Self> {
        let has_bits = is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2");
        (has_bits && is_x86_feature_detected!("avx2")).then_some(Self(()))
    }

    #[inline(always)]
    pub fn evaluate(self, position: &Position, memory: &mut Memory) -> Score {
        // SAFETY: only `detect` makes a `self`.
        unsafe { evaluate(self, position, memory) }
    }
}

impl Kernels for Avx2 {
    #[inline(always)]
    fn slide(self, board: &Board, color: Color) -> [BitBoard; 3] {
        // SAFETY: only `detect` makes a `self`.
        unsafe { slide(board, color) }
    }

    #[inline(always)]
    fn weigh(self, head: &Head, view: usize, sums: &Row, counts: &Counts) -> [i32; 2] {
        // SAFETY: only `detect` makes a `self`.
        unsafe { weigh(head, view, sums, counts) }
    }
}

/// The whole estimate, compiled for the newer instructions.
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn evaluate(kernels: Avx2, position: &Position, memory: &mut Memory) -> Score {
    evaluate_by(kernels, position, memory)
}

/// A Kogge-Stone fill, with a lane for each line: the rank, the file and the two diagonals.
#[target_feature(enable = "avx2")]
#[inline]
fn slide(board: &Board, color: Color) -> [BitBoard; 3] {
    let (not_a, not_h) = (!File::A.bitboard().0, !File::H.bitboard().0);
    let [bishops, rooks, queens] = [Piece::Bishop, Piece::Rook, Piece::Queen]
        .map(|piece| board.colored_pieces(color, piece).0);
    let empty = cast([!board.occupied().0; 4]);
    let reach = |men: [u64; 4]| -> [u64; 4] {
        let up = ray(cast(men), empty, cast([not_a, !0, not_a, not_h]), |squares, by| {
            _mm256_sllv_epi64(squares, by)
        });
        let down = ray(cast(men), empty, cast([not_h, !0, not_h, not_a]), |squares, by| {
            _mm256_srlv_epi64(squares, by)
        });
        cast(_mm256_or_si256(up, down))
    };
    let (lines, queens) = (reach([rooks, rooks, bishops, bishops]), reach([queens; 4]));
    [lines[2] | lines[3], lines[0] | lines[1], queens[0] | queens[1] | queens[2] | queens[3]]
        .map(BitBoard)
}

/// Where `men` reach in one direction of each line. A step that wraps round the edge is not `landing`.
#[target_feature(enable = "avx2")]
#[inline]
fn ray(
    mut men: __m256i,
    empty: __m256i,
    landing: __m256i,
    shift: impl Fn(__m256i, __m256i) -> __m256i,
) -> __m256i {
    let strides = |steps: u64| cast([steps, 8 * steps, 9 * steps, 7 * steps]);
    let mut open = _mm256_and_si256(empty, landing);
    for steps in [1, 2, 4] {
        men = _mm256_or_si256(men, _mm256_and_si256(open, shift(men, strides(steps))));
        open = _mm256_and_si256(open, shift(open, strides(steps)));
    }
    _mm256_and_si256(landing, shift(men, strides(1)))
}

#[target_feature(enable = "avx2")]
#[inline]
fn weigh(head: &Head, view: usize, sums: &Row, counts: &Counts) -> [i32; 2] {
    let registers = cast_ref::<Row, [__m256i; HIDDEN / LANES]>;
    let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(INPUT_ONE));
    let mut pressed = [zero; HIDDEN / LANES];
    for (&row, &count) in head.pressure.iter().zip(counts) {
        for (sum, weights) in pressed.iter_mut().zip(cast::<_, [__m256i; PRESSED / LANES]>(row)) {
            *sum = _mm256_add_epi16(
                *sum,
                _mm256_mullo_epi16(weights, _mm256_set1_epi16(count.into())),
            );
        }
    }
    let mut totals = [zero; 2];
    for (place, (&sums, pressed)) in registers(sums).iter().zip(pressed).enumerate() {
        let sums = _mm256_add_epi16(sums, _mm256_srai_epi16::<{ PRESSURE_SHIFT as i32 }>(pressed));
        let active = _mm256_min_epi16(_mm256_max_epi16(sums, zero), one);
        for (total, rows) in totals.iter_mut().zip(&head.outputs) {
            let weighted = _mm256_mullo_epi16(active, registers(&rows[view])[place]);
            *total = _mm256_add_epi32(*total, _mm256_madd_epi16(weighted, active));
        }
    }
    let pairs = _mm256_hadd_epi32(totals[0], totals[1]);
    let fours: [i32; 8] = cast(_mm256_hadd_epi32(pairs, pairs));
    [fours[0].wrapping_add(fours[4]), fours[1].wrapping_add(fours[5])]
}
