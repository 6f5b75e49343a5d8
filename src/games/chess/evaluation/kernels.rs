//! The steps of an estimate that vector instructions speed up, written plainly. `avx2` has them at speed.

use cozy_chess::{BitBoard, Board, Color, Piece, get_bishop_moves, get_rook_moves};

use super::network::{Head, INPUT_ONE, PRESSURE_SHIFT, Row};
use super::pressure::Counts;

pub(super) trait Kernels: Copy {
    /// The squares that the bishops of `color` attack, its rooks and its queens.
    fn slide(self, board: &Board, color: Color) -> [BitBoard; 3];

    /// One view's part of the two outputs. `view` is 0 for the mover's.
    fn weigh(self, head: &Head, view: usize, sums: &Row, counts: &Counts) -> [i32; 2];
}

#[derive(Clone, Copy)]
pub(super) struct Plain;

impl Kernels for Plain {
    fn slide(self, board: &Board, color: Color) -> [BitBoard; 3] {
        let reach = |piece, moves: fn(_, _) -> BitBoard| {
            let men = board.colored_pieces(color, piece).into_iter();
            men.fold(BitBoard::EMPTY, |all, square| all | moves(square, board.occupied()))
        };
        let queens = reach(Piece::Queen, get_bishop_moves) | reach(Piece::Queen, get_rook_moves);
        [reach(Piece::Bishop, get_bishop_moves), reach(Piece::Rook, get_rook_moves), queens]
    }

    fn weigh(self, head: &Head, view: usize, &Row(mut sums): &Row, counts: &Counts) -> [i32; 2] {
        let mut pressed = head.pressure[0].map(|_| 0_i16);
        for (row, &count) in head.pressure.iter().zip(counts) {
            // Left to itself, the compiler would gather down the columns.
            for (sum, weight) in pressed.iter_mut().zip(std::hint::black_box(row)) {
                *sum = sum.wrapping_add(weight.wrapping_mul(count.into()));
            }
        }
        for (sum, pressed) in sums.iter_mut().zip(pressed) {
            *sum = sum.wrapping_add(pressed >> PRESSURE_SHIFT);
        }
        let active = sums.map(|sum| sum.clamp(0, INPUT_ONE));
        head.outputs.each_ref().map(|rows| {
            let term = |(&active, &weight): (&i16, &i16)| {
                i32::from(active.wrapping_mul(weight)) * i32::from(active)
            };
            active.iter().zip(&rows[view].0).map(term).fold(0, i32::wrapping_add)
        })
    }
}
