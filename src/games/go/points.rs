//! Sets of points, as bitboards of `W` words.
//!
//! Rows are a point longer than the widest board, and one more row lies above and below. So every
//! point has eight neighbours, and a shift never wraps round an edge.

use std::ops::{BitAnd, BitOr, Sub};

/// A point's bit. Its row and column depend on `W`.
pub(crate) type Point = u16;

/// A point that is on no board, which stands for a pass.
pub(crate) const PASS: Point = 0;

/// The words for boards of up to 5×5, 9×9 and 19×19.
pub(crate) const TINY: usize = 1;
pub(crate) const SMALL: usize = 2;
pub(crate) const LARGE: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Points<const W: usize>(pub [u64; W]);

impl<const W: usize> Points<W> {
    pub const NONE: Self = Self([0; W]);
    pub const MAX_SIZE: usize = match W {
        TINY => 5,
        SMALL => 9,
        _ => 19,
    };
    const STRIDE: Point = Self::MAX_SIZE as Point + 1;

    /// The point in a row and a column, counted from 0 at the top left.
    pub fn at(row: usize, column: usize) -> Point {
        (row as Point + 1) * Self::STRIDE + column as Point + 1
    }

    pub fn row_and_column(point: Point) -> (usize, usize) {
        (usize::from(point / Self::STRIDE) - 1, usize::from(point % Self::STRIDE) - 1)
    }

    /// Up, left, right and down.
    #[inline(always)]
    pub fn neighbours(point: Point) -> [Point; 4] {
        [point - Self::STRIDE, point - 1, point + 1, point + Self::STRIDE]
    }

    /// Up and left, up and right, down and left, down and right.
    #[inline(always)]
    pub fn diagonals(point: Point) -> [Point; 4] {
        let (up, down) = (point - Self::STRIDE, point + Self::STRIDE);
        [up - 1, up + 1, down - 1, down + 1]
    }

    /// The neighbours, and then the diagonals.
    #[inline(always)]
    pub fn around(point: Point) -> [Point; 8] {
        let ([a, b, c, d], [e, f, g, h]) = (Self::neighbours(point), Self::diagonals(point));
        [a, b, c, d, e, f, g, h]
    }

    /// A whole board.
    pub fn square(size: usize) -> Self {
        (0..size * size).map(|cell| Self::at(cell / size, cell % size)).collect()
    }

    #[inline(always)]
    pub fn only(point: Point) -> Self {
        Self(std::array::from_fn(|word| u64::from(word == usize::from(point / 64)) << (point % 64)))
    }

    #[inline(always)]
    pub fn has(&self, point: Point) -> bool {
        self.0[usize::from(point / 64)] >> (point % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn insert(&mut self, point: Point) {
        self.insert_if(point, true);
    }

    /// Has no branch.
    #[inline(always)]
    pub fn insert_if(&mut self, point: Point, is_wanted: bool) {
        self.0[usize::from(point / 64)] |= u64::from(is_wanted) << (point % 64);
    }

    #[inline(always)]
    pub fn remove(&mut self, point: Point) {
        self.0[usize::from(point / 64)] &= !(1 << (point % 64));
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub fn first(&self) -> Option<Point> {
        // Which word it is in cannot be predicted, so this has no branch for each.
        let used = (0..W).fold(0, |used, word| used | u32::from(self.0[word] != 0) << word);
        let word = used.trailing_zeros();
        Some((64 * word + self.0.get(word as usize)?.trailing_zeros()) as Point)
    }

    /// Row by row from the top left.
    #[inline(always)]
    pub fn iter(mut self) -> impl Iterator<Item = Point> + Clone {
        std::iter::from_fn(move || self.first().inspect(|&point| self.remove(point)))
    }

    #[inline(always)]
    pub fn touches(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// The points next to any of these, on the board or off it.
    #[inline(always)]
    pub fn adjacent(self) -> Self {
        Self(std::array::from_fn(|word| {
            let before = if word > 0 { self.0[word - 1] } else { 0 };
            let after = if word + 1 < W { self.0[word + 1] } else { 0 };
            let own = self.0[word];
            let shifted = |by| own << by | before >> (64 - by) | own >> by | after << (64 - by);
            shifted(1) | shifted(Self::STRIDE)
        }))
    }

    /// These points, and all that they reach through `paths`.
    #[inline(always)]
    pub fn flood(mut self, paths: Self) -> Self {
        loop {
            let grown = self | (self.adjacent() & paths);
            if grown.is_within(self) {
                return self;
            }
            self = grown;
        }
    }

    /// Each connected part.
    #[inline(always)]
    pub fn parts(self) -> impl Iterator<Item = Self> {
        self.parts_at(self)
    }

    /// Each connected part that has one of `seeds`.
    #[inline(always)]
    pub fn parts_at(self, seeds: Self) -> impl Iterator<Item = Self> {
        let mut seeds = seeds & self;
        std::iter::from_fn(move || {
            let part = Self::only(seeds.first()?).flood(self);
            seeds = seeds - part;
            Some(part)
        })
    }
}

impl<const W: usize> FromIterator<Point> for Points<W> {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut set = Self::NONE;
        points.into_iter().for_each(|point| set.insert(point));
        set
    }
}

impl<const W: usize> BitOr for Points<W> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const W: usize> BitAnd for Points<W> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const W: usize> Sub for Points<W> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}

/// A value for each point.
#[derive(Clone)]
pub(super) struct PointMap<T, const W: usize>([[T; 64]; W]);

impl<T: Copy, const W: usize> PointMap<T, W> {
    #[inline(always)]
    pub fn filled(value: T) -> Self {
        Self([[value; 64]; W])
    }

    /// The values of `first` and all later points.
    pub fn starting_at(&mut self, first: Point) -> &mut [T] {
        &mut self.0.as_flattened_mut()[usize::from(first)..]
    }
}

impl<T, const W: usize> std::ops::Index<Point> for PointMap<T, W> {
    type Output = T;

    #[inline(always)]
    fn index(&self, point: Point) -> &T {
        &self.0.as_flattened()[usize::from(point)]
    }
}

impl<T, const W: usize> std::ops::IndexMut<Point> for PointMap<T, W> {
    #[inline(always)]
    fn index_mut(&mut self, point: Point) -> &mut T {
        &mut self.0.as_flattened_mut()[usize::from(point)]
    }
}

/// Those of a square.
pub(super) const SYMMETRIES: usize = 8;

/// Where a row and a column go under one of the symmetries of a square of `size`.
pub(super) fn reflected(place: (usize, usize), size: usize, symmetry: usize) -> (usize, usize) {
    let (row, column) = if symmetry & 4 == 0 { place } else { (place.1, place.0) };
    let flipped =
        |line: usize, bit: usize| if symmetry & bit == 0 { line } else { size - 1 - line };
    (flipped(row, 1), flipped(column, 2))
}
