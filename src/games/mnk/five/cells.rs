//! Sets of cells, as bitboards.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Not};

use super::position::MAX_CELLS;

const WORDS: usize = MAX_CELLS.div_ceil(64);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cells([u64; WORDS]);

impl Cells {
    #[inline(always)]
    pub(super) fn toggle(&mut self, cell: usize) {
        self.0[cell / 64] ^= 1 << (cell % 64);
    }

    #[inline(always)]
    pub(super) fn contains(&self, cell: usize) -> bool {
        self.0.get(cell / 64).is_some_and(|word| word >> (cell % 64) & 1 == 1)
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }
}

impl FromIterator<usize> for Cells {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| set.0[cell / 64] |= 1 << (cell % 64));
        set
    }
}

impl BitOr for Cells {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl BitAnd for Cells {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl Not for Cells {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

impl IntoIterator for Cells {
    type Item = usize;
    type IntoIter = Members;

    #[inline(always)]
    fn into_iter(self) -> Members {
        let words_left = (0..WORDS).map(|word| u32::from(self.0[word] != 0) << word).sum();
        Members { cells: self, words_left, first: 0, bits: 0 }
    }
}

/// The cells of a set, lowest first.
pub struct Members {
    cells: Cells,
    /// A bit for each later word that has members.
    words_left: u32,
    /// The current word's first cell, and its members still to come.
    first: usize,
    bits: u64,
}

impl Iterator for Members {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.bits == 0 {
            let word = self.words_left.trailing_zeros() as usize;
            (self.first, self.bits) = (64 * word, *self.cells.0.get(word)?);
            self.words_left &= self.words_left - 1;
        }
        let cell = self.first + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(cell)
    }
}
