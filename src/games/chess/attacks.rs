//! The squares that a whole set of pawns or knights attacks, found at once by shifts.

use cozy_chess::{BitBoard, Color, File};

const NOT_A: u64 = !File::A.bitboard().0;
const NOT_H: u64 = !File::H.bitboard().0;

/// The squares to the left and right of `squares`.
#[inline(always)]
pub(super) fn beside(squares: u64) -> u64 {
    squares >> 1 & NOT_H | squares << 1 & NOT_A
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
    let (left, right) = (knights >> 1 & NOT_H, knights << 1 & NOT_A);
    let (near, far) = (left | right, left >> 1 & NOT_H | right << 1 & NOT_A);
    BitBoard(near << 16 | near >> 16 | far << 8 | far >> 8)
}
