//! Keys that are the same for a board and its rotations and reflections.

use super::windows::Rules;
use crate::search::{Key, Side, scramble};

/// Up to this many cells, a board fits in 64 bits as a number in base 3. Larger ones are hashed.
pub(super) const EXACT_CELLS: usize = 40;

const POWERS_OF_THREE: [u64; EXACT_CELLS] = {
    let mut powers = [1; EXACT_CELLS];
    let mut cell = 1;
    while cell < EXACT_CELLS {
        powers[cell] = powers[cell - 1] * 3;
        cell += 1;
    }
    powers
};

/// The code of each of the board's eight images.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Images<const CELLS: usize>([u64; 8]);

impl<const CELLS: usize> Images<CELLS> {
    #[inline(always)]
    pub fn add(&mut self, rules: Rules, cell: usize, side: Side) {
        let (row, column) = rules.row_and_column(cell);
        let (rows, columns) = (usize::from(rules.rows), usize::from(rules.columns));
        let flips = [
            (row, column),
            (row, columns - 1 - column),
            (rows - 1 - row, column),
            (rows - 1 - row, columns - 1 - column),
        ];
        let digit = side.index() as u64 + 1;
        let code = |cell: usize| {
            if CELLS <= EXACT_CELLS {
                POWERS_OF_THREE[cell] * digit
            } else {
                scramble(cell as u64 * 3 + digit)
            }
        };
        for ((row, column), images) in flips.into_iter().zip(self.0.chunks_exact_mut(2)) {
            let flipped = row * columns + column;
            images[0] = images[0].wrapping_add(code(flipped));
            images[1] = images[1].wrapping_add(code(if rows == columns {
                column * rows + row
            } else {
                flipped
            }));
        }
    }

    /// Within one search the stones settle whose turn it is, so the key need not.
    #[inline(always)]
    pub fn key(&self) -> Key {
        Key::new(self.0.into_iter().fold(u64::MAX, u64::min).into())
    }
}
