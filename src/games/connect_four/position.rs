//! The rules.

use super::shape::{Bits, Shape};
use crate::search::score::WIN;
use crate::search::{Game, Score, Side};

#[derive(Clone, Copy, Debug)]
pub struct Position<S: Shape> {
    pub(super) shape: S,
    pub(super) mine: S::Bits,
    pub(super) taken: S::Bits,
    /// The empty cells that would complete a four for the mover, and for the other side.
    pub(super) my_wins: S::Bits,
    pub(super) their_wins: S::Bits,
    pub(super) empties: u8,
    lost: bool,
    to_move: Side,
}

impl<S: Shape> Position<S> {
    /// The position with the mover's stones on `mine` and the other side's on `theirs`.
    pub fn new(shape: S, mine: S::Bits, theirs: S::Bits, to_move: Side) -> Self {
        let taken = mine | theirs;
        Self {
            shape,
            mine,
            taken,
            my_wins: shape.completions(mine) & !taken,
            their_wins: shape.completions(theirs) & !taken,
            empties: (shape.cells() ^ taken).count() as u8,
            lost: shape.has_four(theirs),
            to_move,
        }
    }

    #[inline(always)]
    pub(super) fn theirs(&self) -> S::Bits {
        self.taken ^ self.mine
    }

    /// The cell of each column where a stone would land.
    #[inline(always)]
    pub(super) fn playable(&self) -> S::Bits {
        (self.taken + self.shape.bottom()) & self.shape.cells()
    }

    #[inline(always)]
    pub(super) fn stones(&self) -> u32 {
        self.shape.rows() * self.shape.columns() - u32::from(self.empties)
    }

    /// Unique to the stones: each column's height as a carry, with the mover's stones below it.
    #[inline(always)]
    pub(super) fn code(&self) -> S::Bits {
        self.mine + self.taken + self.shape.bottom()
    }
}

impl<S: Shape> Game for Position<S> {
    /// A column.
    type Move = u8;
    type Value = Score;

    #[inline(always)]
    fn to_move(&self) -> Side {
        self.to_move
    }

    fn legal_moves(&self) -> impl Iterator<Item = u8> {
        (0..self.shape.columns() as u8)
            .filter(|&column| (self.playable() & self.shape.column(column.into())).any())
    }

    #[inline(always)]
    fn play(&self, column: u8) -> Self {
        let stone = self.playable() & self.shape.column(column.into());
        let taken = self.taken | stone;
        Self {
            shape: self.shape,
            mine: self.theirs(),
            taken,
            my_wins: self.their_wins & !stone,
            their_wins: self.shape.completions(self.mine | stone) & !taken,
            empties: self.empties - 1,
            lost: (self.my_wins & stone).any(),
            to_move: !self.to_move,
        }
    }

    #[inline(always)]
    fn final_value(&self) -> Option<Score> {
        if self.lost { Some(-WIN) } else { (self.empties == 0).then_some(0) }
    }

    /// Threats count most, and more on the rows that their owner gets when the board fills up.
    fn estimate(&self) -> Score {
        let shape = self.shape;
        let middle = (shape.columns() - 1, shape.columns());
        let band = |out: u32| shape.column(middle.0 / 2 - out) | shape.column(middle.1 / 2 + out);
        let worth = |stones: S::Bits, wins: S::Bits, own_rows: S::Bits| {
            let threats = 12 * wins.count() + 24 * (wins & own_rows).count();
            (threats + 9 * (stones & band(0)).count() + 4 * (stones & band(1)).count()) as Score
        };
        let my_rows = if self.empties % 2 == 1 { shape.top_parity() } else { !shape.top_parity() };
        worth(self.mine, self.my_wins, my_rows) - worth(self.theirs(), self.their_wins, !my_rows)
    }
}
