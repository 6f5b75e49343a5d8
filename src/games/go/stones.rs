//! The stones on a board: captures, suicide and the area count. It knows nothing of turns or the past.

use super::points::{Point, Points};
use crate::search::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stones<const W: usize> {
    /// Every point of the board.
    pub board: Points<W>,
    /// Black's and white's.
    pub sides: [Points<W>; 2],
}

impl<const W: usize> Stones<W> {
    pub fn none(size: usize) -> Self {
        Self { board: Points::square(size), sides: [Points::NONE; 2] }
    }

    #[inline(always)]
    pub fn of(&self, side: Side) -> Points<W> {
        self.sides[side.index()]
    }

    #[inline(always)]
    pub fn empty(&self) -> Points<W> {
        self.board - (self.sides[0] | self.sides[1])
    }

    pub fn at(&self, point: Point) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.of(side).has(point))
    }

    #[inline(always)]
    pub fn liberties(&self, chain: Points<W>) -> Points<W> {
        chain.adjacent() & self.empty()
    }

    /// The board after `side` plays on an empty point, unless that is suicide.
    #[inline(always)]
    pub fn place(&self, side: Side, point: Point) -> Option<Self> {
        let stone = Points::only(point);
        let (own, mut other) = (self.of(side) | stone, self.of(!side));
        let breathing = (self.empty() - stone).adjacent();
        for chain in self.of(!side).parts_at(stone.adjacent() - breathing) {
            if !chain.touches(breathing) {
                other = other - chain;
            }
        }
        let lives =
            breathing.has(point) || other != self.of(!side) || stone.flood(own).touches(breathing);
        let sides = if side == Side::First { [own, other] } else { [other, own] };
        lives.then_some(Self { board: self.board, sides })
    }

    /// Where the reply to `side`'s move on `point`, which led to `after`, would bring this board back.
    #[inline(always)]
    pub fn ko_after(&self, side: Side, point: Point, after: &Self) -> Option<Point> {
        let captured = self.of(!side) - after.of(!side);
        let ko = captured.first()?;
        let is_lone = (Points::only(point).adjacent() & self.board).is_within(self.of(!side));
        (is_lone && captured == Points::only(ko)).then_some(ko)
    }

    /// Each side's stones, and the empty points that reach only those.
    #[inline(always)]
    pub fn areas(&self) -> [Points<W>; 2] {
        let [black, white] = self.sides.map(|stones| stones.flood(self.empty()));
        [black - white, white - black]
    }

    /// Black's area less white's.
    #[inline(always)]
    pub fn lead(&self) -> i32 {
        let [black, white] = self.areas();
        black.len() as i32 - white.len() as i32
    }

    /// These stones in bitboards of another width, which they must fit.
    pub fn resized<const V: usize>(&self) -> Stones<V> {
        let resized = |points: Points<W>| {
            let places = points.iter().map(Points::<W>::row_and_column);
            places.map(|(row, column)| Points::<V>::at(row, column)).collect()
        };
        Stones { board: resized(self.board), sides: self.sides.map(resized) }
    }
}
