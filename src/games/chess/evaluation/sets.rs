//! Sets of squares for both sides at once, so that each step serves white and black.

use cozy_chess::{BitBoard, Color};

use crate::games::chess::attacks::{Squares, beside};

/// A set of squares for white and one for black.
pub(super) type Both = wide::u64x2;

impl Squares for Both {}

const WHITE_ONLY: Both = Both::from_array([!0, 0]);

#[inline(always)]
pub(super) fn both(squares: impl Fn(Color) -> BitBoard) -> Both {
    Both::from_array([squares(Color::White).0, squares(Color::Black).0])
}

/// Gives each side the other's set.
#[inline(always)]
pub(super) fn swapped(sets: Both) -> Both {
    let [white, black] = sets.to_array();
    Both::from_array([black, white])
}

/// Each side's squares one rank nearer to its own first: the way that its enemy's pawns come.
#[inline(always)]
pub(super) fn homewards(sets: Both) -> Both {
    (sets >> 8 & WHITE_ONLY) | (sets << 8 & !WHITE_ONLY)
}

/// The squares and their neighbours.
#[inline(always)]
pub(super) fn grown(sets: Both) -> Both {
    let wide = sets | beside(sets);
    wide | wide << 8 | wide >> 8
}
