//! The opening book of the 7×6 board. `tools/connect_four_book.rs` builds it.
//!
//! The file is a version byte and then entries of eight bytes in ascending order, each a big-endian
//! number: the position's mirror-reduced code, three bits of best column, and a signed byte that holds
//! the plies to a win, their negative for a loss, or 0 for a draw.

use super::position::Position;
use super::shape::{Shape, Standard};
use crate::search::score::{WIN, plies_to_end};
use crate::search::{Score, Side};

/// No position with more stones is in the book.
pub const MAX_STONES: u32 = 12;
/// The file's first byte.
pub const FORMAT: u8 = 1;

const FILE: &[u8] = include_bytes!("book.bin");
const _: () = assert!(FILE[0] == FORMAT && FILE.len() % 8 == 1);

/// A position of the kind that the book holds.
pub type Opening = Position<Standard>;

/// The empty board.
pub fn start() -> Opening {
    Position::new(Standard, 0, 0, Side::First)
}

/// A solved position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry(pub [u8; 8]);

impl Entry {
    /// The entry for `position`, in which `best` is worth `score`.
    pub fn new(position: &Opening, best: u8, score: Score) -> Self {
        let (code, mirrored) = reduced(position.code());
        let column = if mirrored { 6 - best } else { best };
        let plies = plies_to_end(score).unwrap_or(0) as Score * score.signum();
        Self((code << 11 | u64::from(column) << 8 | u64::from(plies as u8)).to_be_bytes())
    }

    /// The code that `position` is filed under.
    pub fn code_of(position: &Opening) -> u64 {
        reduced(position.code()).0
    }

    /// The code that this entry is filed under.
    pub fn code(self) -> u64 {
        u64::from_be_bytes(self.0) >> 11
    }

    /// The exact value, for the mover.
    pub fn score(self) -> Score {
        let plies = Score::from(self.0[7] as i8);
        plies.signum() * WIN - plies
    }

    /// The best column of `position`, which is filed under this entry.
    pub fn best(self, position: &Opening) -> u8 {
        self.column(reduced(position.code()).1)
    }

    fn column(self, mirrored: bool) -> u8 {
        let column = self.0[6] & 7;
        if mirrored { 6 - column } else { column }
    }
}

/// The lesser of a code and its mirror image, and whether that is the image.
fn reduced(code: u64) -> (u64, bool) {
    let image = Standard.mirror(code);
    (code.min(image), image < code)
}

/// The best column and the score of `position`.
#[inline(always)]
pub(super) fn look_up<S: Shape>(position: &Position<S>) -> Option<(u8, Score)> {
    let is_standard =
        (position.shape.rows(), position.shape.columns()) == (Standard.rows(), Standard.columns());
    if is_standard && position.stones() <= MAX_STONES {
        find(position.code().into() as u64)
    } else {
        None
    }
}

fn find(code: u64) -> Option<(u8, Score)> {
    let (code, mirrored) = reduced(code);
    let (entries, _) = FILE[1..].as_chunks();
    let entry =
        Entry(entries[entries.binary_search_by_key(&code, |&entry| Entry(entry).code()).ok()?]);
    Some((entry.column(mirrored), entry.score()))
}
