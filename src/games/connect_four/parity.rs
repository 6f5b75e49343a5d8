//! Bounds from zugzwang (Allis's claimeven and baseinverse): what the mover can still get if the other
//! side only ever answers on top.
//!
//! Pair the empty cells of each column, from the top down. Whenever the mover takes a lower cell the
//! other side takes the upper, so the mover never gets an upper cell. A cell left loose at the bottom
//! of a column is paired with another such cell, and the mover gets one of the two.

use super::position::Position;
use super::shape::{Bits, Shape};
use crate::search::Score;
use crate::search::score::loss_in;

impl<S: Shape> Position<S> {
    /// The most that the mover can get against that plan, if the plan keeps it from winning.
    #[inline(always)]
    pub(super) fn parity_ceiling(&self) -> Option<Score> {
        let shape = self.shape;
        let playable = self.playable();
        let empty = shape.cells() ^ self.taken;
        let upper_rows = self.upper_rows()?;
        let uppers = empty & upper_rows & !playable;
        // The game ends at a threat on an upper cell, so no stone ever lands above it.
        let closed = shape.upwards_from(uppers & self.their_wins);
        if self.may_make_four(self.mine | empty & !upper_rows & !closed, playable & upper_rows) {
            return None;
        }
        let plies = (u32::from(self.empties) - closed.count() + 1) & !1;
        Some(if shape.has_four(self.theirs() | uppers) { loss_in(plies) } else { 0 })
    }

    /// The rows of the upper cells. An odd number of empty cells cannot all be paired, unless one
    /// column ends early in a threat, and so is paired from there down.
    #[inline(always)]
    fn upper_rows(&self) -> Option<S::Bits> {
        let from_top = self.shape.top_parity();
        if self.empties.is_multiple_of(2) {
            return Some(from_top);
        }
        let odd_threats = self.their_wins & !from_top & !self.playable();
        odd_threats
            .any()
            .then(|| from_top ^ self.shape.column(odd_threats.lowest_index() / self.shape.stride()))
    }

    /// Whether a four fits in the `sure` cells and the mover's half of the `loose` ones.
    #[inline(always)]
    fn may_make_four(&self, sure: S::Bits, loose: S::Bits) -> bool {
        if loose.any() && !loose.rest().several() {
            self.shape.has_four(sure | loose.rest())
                || self.shape.has_four(sure | (loose ^ loose.rest()))
        } else {
            self.shape.has_four(sure | loose)
        }
    }
}
