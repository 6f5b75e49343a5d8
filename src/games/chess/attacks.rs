//! The squares that a whole set of pawns or knights attacks, found at once by shifts.

use std::ops::{BitAnd, BitOr, Shl, Shr};

use cozy_chess::{BitBoard, Color, File};

const NOT_A: u64 = !File::A.bitboard().0;
const NOT_H: u64 = !File::H.bitboard().0;

/// A set of squares as bits, or several sets side by side.
pub(super) trait Squares:
    Copy
    + From<u64>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
}

impl Squares for u64 {}

#[inline(always)]
fn left_of<S: Squares>(squares: S) -> S {
    squares >> 1 & S::from(NOT_H)
}

#[inline(always)]
fn right_of<S: Squares>(squares: S) -> S {
    squares << 1 & S::from(NOT_A)
}

/// The squares to the left and right of `squares`.
#[inline(always)]
pub(super) fn beside<S: Squares>(squares: S) -> S {
    left_of(squares) | right_of(squares)
}

/// The squares a knight's move from `squares`.
#[inline(always)]
pub(super) fn knight_targets<S: Squares>(squares: S) -> S {
    let near = beside(squares);
    let far = left_of(left_of(squares)) | right_of(right_of(squares));
    near << 16 | near >> 16 | far << 8 | far >> 8
}

/// The squares just ahead of pawns of `color`.
#[inline(always)]
pub(super) fn ahead(BitBoard(pawns): BitBoard, color: Color) -> BitBoard {
    BitBoard(if color == Color::White { pawns << 8 } else { pawns >> 8 })
}

#[inline(always)]
pub(super) fn pawn_attacks(pawns: BitBoard, color: Color) -> BitBoard {
    BitBoard(beside(ahead(pawns, color).0))
}

#[inline(always)]
pub(super) fn knight_attacks(BitBoard(knights): BitBoard) -> BitBoard {
    BitBoard(knight_targets(knights))
}
