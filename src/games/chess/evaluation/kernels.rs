//! The steps of an estimate that vector instructions speed up, written plainly. `avx2` and `avx512` have them
//! at speed.

use cozy_chess::{BitBoard, Board, Piece, get_bishop_moves, get_rook_moves};

use super::nnue::{INPUT_ONE, PRESSED, PRESSURE_SHIFT, PressureWeights, Row};
use super::pressure::{COUNTS, Counts, SCALES};
use super::sets::{Both, both};

/// One side's half of the network.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    /// The sum of the weights of the active inputs, for each hidden unit.
    pub accumulator: &'a Row,
    pub counts: &'a Counts,
    /// What each unit adds to the output.
    pub output: &'a Row,
}

pub(super) trait Kernels: Copy {
    /// The bits of the four planes at `square`, or 0 if it is 64.
    fn read(self, planes: &[u64; 4], square: u32) -> usize;

    /// The squares that each side's rooks attack, its bishops, and its queens in either way.
    fn slide(self, board: &Board) -> [Both; 4];

    /// For each side, the size of each set times its scale.
    fn count(self, sets: [Both; COUNTS]) -> [Counts; 2];

    /// The network's output.
    fn weigh(self, pressure: &PressureWeights, views: [View; 2]) -> i32;
}

#[derive(Clone, Copy)]
pub(super) struct Plain;

impl Kernels for Plain {
    #[inline(always)]
    fn read(self, planes: &[u64; 4], square: u32) -> usize {
        (0..4).map(|plane| (planes[plane].unbounded_shr(square) as usize & 1) << plane).sum()
    }

    fn slide(self, board: &Board) -> [Both; 4] {
        let reach = |piece, moves: fn(_, _) -> BitBoard| {
            both(|color| {
                let pieces = board.colored_pieces(color, piece).into_iter();
                pieces.fold(BitBoard::EMPTY, |all, square| all | moves(square, board.occupied()))
            })
        };
        [
            reach(Piece::Rook, get_rook_moves),
            reach(Piece::Bishop, get_bishop_moves),
            reach(Piece::Queen, get_rook_moves),
            reach(Piece::Queen, get_bishop_moves),
        ]
    }

    fn count(self, sets: [Both; COUNTS]) -> [Counts; 2] {
        [0, 1].map(|side| {
            std::array::from_fn(|set| sets[set].to_array()[side].count_ones() as u8 * SCALES[set])
        })
    }

    fn weigh(self, pressure: &PressureWeights, views: [View; 2]) -> i32 {
        let term = |(&active, &weight): (&i16, &i16)| {
            i32::from(active.wrapping_mul(weight)) * i32::from(active)
        };
        let [own, other] = views.map(|view| {
            let active = activate(pressure, view);
            active.0.iter().zip(&view.output.0).map(term).fold(0, i32::wrapping_add)
        });
        own.wrapping_add(other)
    }
}

/// One view's hidden units, with the pressure added.
fn activate(pressure: &PressureWeights, view: View) -> Row {
    let View { accumulator: &Row(mut accumulator), counts, .. } = view;
    let mut pressed = [0_i16; PRESSED];
    for (row, counts) in pressure.0.iter().zip(counts.as_chunks::<2>().0) {
        // Left to itself, the compiler would gather down the columns.
        for (sum, weights) in pressed.iter_mut().zip(std::hint::black_box(row)) {
            let term = |which: usize| i16::from(weights[which]) * i16::from(counts[which]);
            *sum = sum.wrapping_add(term(0).saturating_add(term(1)));
        }
    }
    for (sum, pressed) in accumulator.iter_mut().zip(pressed) {
        *sum = sum.wrapping_add(pressed >> PRESSURE_SHIFT);
    }
    Row(accumulator.map(|sum| sum.clamp(0, INPUT_ONE)))
}
