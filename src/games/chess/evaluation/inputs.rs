//! The NNUE's input features: each piece on its square, from either side's perspective, in a set for each
//! region (bucket) that the side's king can be in.

use cozy_chess::{BitBoard, Board, Color, File, Piece};

use super::kernels::Kernels;
use crate::games::chess::attacks::beside;

/// The six pieces, and the passed pawn.
const KINDS: usize = 7;
/// An input for each piece on each square, after 64 blank ones whose weights are 0.
pub const BUCKET_INPUTS: usize = (1 + 2 * KINDS) * 64;
/// The regions of the king.
pub const BUCKETS: usize = 4;
/// All the inputs.
pub const INPUTS: usize = BUCKETS * BUCKET_INPUTS;
/// The bucket of a king on the left half, by its rank and file: in the corner, in the middle of its first
/// rank, a little way out, or further.
const KING_BUCKETS: &[[u8; 4]; 8] =
    &[[0, 0, 1, 1], [0, 2, 2, 2], [2; 4], [3; 4], [3; 4], [3; 4], [3; 4], [3; 4]];
/// By a square's four bits, the first of its piece's inputs in white's view.
const FIRST_INPUTS: &[u16; 16] =
    &[0, 64, 128, 192, 256, 320, 384, 448, 0, 512, 576, 640, 704, 768, 832, 896];

/// A board as four bits for each square, a bit to a plane: 0 if it is empty, or else its piece's kind
/// from 1, and 8 for a black one.
#[derive(Clone, Copy)]
pub struct Planes([u64; 4]);

impl Planes {
    /// A board with no pieces.
    pub const EMPTY: Self = Self([0; 4]);

    /// The pieces of `board`.
    #[inline(always)]
    pub fn of(board: &Board) -> Self {
        let [pawns, knights, bishops, rooks, queens, kings] =
            Piece::ALL.map(|piece| board.pieces(piece).0);
        let passed = passed_pawns(board);
        Self([
            pawns | bishops | queens,
            knights | bishops | kings | passed,
            rooks | queens | kings | passed,
            board.colors(Color::Black).0,
        ])
    }

    /// The squares on which two boards differ.
    #[inline(always)]
    pub(super) fn changes(&self, other: &Self) -> BitBoard {
        BitBoard((0..4).fold(0, |changes, plane| changes | (self.0[plane] ^ other.0[plane])))
    }

    /// The squares with a piece on them.
    #[inline(always)]
    pub(super) fn occupied(&self) -> BitBoard {
        BitBoard(self.0[0] | self.0[1] | self.0[2])
    }

    /// The passed pawns of both sides.
    #[inline(always)]
    pub(super) fn passed_pawns(&self) -> BitBoard {
        BitBoard(self.0[0] & self.0[1] & self.0[2])
    }

    /// Each piece's input, in white's view and in black's.
    #[cfg(feature = "tools")]
    pub fn inputs(&self, views: Perspectives) -> impl Iterator<Item = [usize; 2]> {
        let mut pieces = self.occupied();
        (0..pieces.len()).map(move |_| self.take(super::kernels::Plain, &mut pieces, views))
    }

    /// Takes the first of the pieces on `squares` out of them, and gives its input in each view. With none
    /// left, that is a blank input.
    #[inline(always)]
    pub(super) fn take(
        &self,
        kernels: impl Kernels,
        BitBoard(squares): &mut BitBoard,
        views: Perspectives,
    ) -> [usize; 2] {
        let square = squares.trailing_zeros();
        *squares &= squares.wrapping_sub(1);
        let piece = kernels.read(&self.0, square);
        let input = |piece: usize, view: u8| {
            let (bucket, turn) = (usize::from(view / 64), usize::from(view % 64));
            bucket * BUCKET_INPUTS
                + (usize::from(FIRST_INPUTS[piece]) ^ (square as usize % 64) ^ turn)
        };
        [input(piece, views.0[0]), input(piece ^ 8, views.0[1])]
    }
}

/// How white and black turn the board: each plays upwards, with its king on the left half. The top
/// two bits are that king's bucket.
#[derive(Clone, Copy)]
pub struct Perspectives([u8; 2]);

impl Perspectives {
    pub(super) const COUNT: usize = 4 * BUCKETS * BUCKETS;

    /// The views of `board`.
    #[inline(always)]
    pub fn of(board: &Board) -> Self {
        Self([Self::view(board, Color::White), Self::view(board, Color::Black)])
    }

    #[inline(always)]
    fn view(board: &Board, color: Color) -> u8 {
        let king = board.king(color);
        let turn = 56 * color as u8 + 7 * u8::from(king.file() > File::D);
        let seen = usize::from(king as u8 ^ turn);
        64 * KING_BUCKETS[seen / 8 % 8][seen % 4] + turn
    }

    /// Its number among all pairs of views.
    #[inline(always)]
    pub fn index(self) -> usize {
        let [white, black] = self.0.map(usize::from);
        4 * (white / 64 * BUCKETS + black / 64) + (white & 1 | black & 2)
    }
}

/// The pawns with no enemy pawn ahead of them, on their own file or the next.
#[inline(always)]
fn passed_pawns(board: &Board) -> u64 {
    let [white, black] = Color::ALL.map(|color| board.colored_pieces(color, Piece::Pawn).0);
    let mut above_white = white << 8;
    let mut below_black = black >> 8;
    for shift in [8, 16, 32] {
        above_white |= above_white << shift;
        below_black |= below_black >> shift;
    }
    white & !(below_black | beside(below_black)) | black & !(above_white | beside(above_white))
}
