//! The colours of the eight points round a move: a 3×3 pattern.

use crate::search::Side;

/// What stands on a point. The values are the digits of a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::games::go) enum Colour {
    Empty,
    Black,
    White,
    Edge,
}

impl Colour {
    #[inline(always)]
    pub fn of(side: Side) -> Self {
        if side == Side::First { Self::Black } else { Self::White }
    }
}

/// The row and column of each digit: the neighbours, and then the diagonals.
pub(super) const PLACES: [(usize, usize); 8] =
    [(0, 1), (1, 0), (1, 2), (2, 1), (0, 0), (0, 2), (2, 0), (2, 2)];

/// Two bits for each of the [`PLACES`], from the lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::games::go) struct Pattern(pub u16);

/// The lower bit of each digit.
const LOW: u16 = 0x5555;
const NEIGHBOURS: u16 = 0x00ff;

impl Pattern {
    /// Gives an empty place a colour, or takes that colour off again.
    #[inline(always)]
    pub fn toggle(&mut self, place: usize, colour: Colour) {
        self.0 ^= (colour as u16) << (2 * place);
    }

    /// With the stones of `side` as black.
    #[inline(always)]
    pub fn seen_by(self, side: Side) -> Self {
        let by = side.index();
        Self((self.0 & LOW) << by | (self.0 & !LOW) >> by)
    }

    #[inline(always)]
    pub fn empty_neighbours(self) -> u32 {
        (!(self.0 | self.0 >> 1) & LOW & NEIGHBOURS).count_ones()
    }

    /// Whether its centre is an eye of black's, and not a false one.
    #[inline(always)]
    pub fn is_eye(self) -> bool {
        let (low, high) = (self.0 & LOW, self.0 >> 1 & LOW);
        let lost = (high & !low).count_ones() + u32::from(high & low != 0);
        (low & NEIGHBOURS == LOW & NEIGHBOURS) & (lost < 2)
    }
}
