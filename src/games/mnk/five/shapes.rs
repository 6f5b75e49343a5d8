//! What a stone in an empty cell would make along one line: an open three, a four and so on.
//!
//! A line has two bits a cell. Only the five cells on either side matter, and only up to the first
//! that the side cannot use. So each half is one of 63, and a shape is a lookup in 4 kB.

use std::array::from_fn;
use std::sync::LazyLock;

use crate::search::Side;

/// The cells that matter on either side. A line has this many walls before its first cell.
pub(super) const REACH: usize = 5;
/// In a line: off the board. An empty cell is 0, and a stone is 1 more than its side's index.
pub(super) const WALL: u64 = 3;

/// A shape is a number below this. The higher, the stronger.
pub const SHAPES: usize = 16;

// The weakest shape of each rank. A stone more promotes a shape by two ranks, so an open three is
// one that can become an open four. Within a rank, a shape is higher if more cells promote it.
pub(super) const DEAD: u8 = 0;
const ONE: u8 = 1;
const OPEN_ONE: u8 = 2;
pub(super) const TWO: u8 = 4;
pub(super) const OPEN_TWO: u8 = 6;
pub(super) const THREE: u8 = 9;
pub(super) const OPEN_THREE: u8 = 11;
pub(super) const FOUR: u8 = 13;
/// Two cells would complete a five, as in `.XXXX.` or `X.XXX.X`.
pub(super) const OPEN_FOUR: u8 = 14;
pub(super) const FIVE: u8 = 15;

/// A half is the side's stones, nearest first from the lowest bit, and then a 1 where its room ends.
const HALVES: usize = 2 << REACH;
const HALF_LINES: usize = 1 << (2 * REACH);

/// Cells near one cell of a line, which is bit [`REACH`].
#[derive(Clone, Copy, Default)]
pub(super) struct Offsets(u16);

impl Iterator for Offsets {
    type Item = isize;

    #[inline(always)]
    fn next(&mut self) -> Option<isize> {
        let bit = (self.0 != 0).then(|| self.0.trailing_zeros())?;
        self.0 &= self.0 - 1;
        Some(bit as isize - REACH as isize)
    }
}

/// The tables for one rule on overlines.
pub(super) struct Shapes {
    /// By side, for the cells behind and those ahead.
    halves: [[[u8; HALF_LINES]; 2]; 2],
    /// The empty cells of a half, behind and ahead.
    gaps: [[u16; HALVES]; 2],
    shapes: [[u8; HALVES]; HALVES],
    /// The cells that would promote each shape.
    promotions: [[Offsets; HALVES]; HALVES],
}

impl Shapes {
    pub fn of(overline_wins: bool) -> &'static Self {
        static FREESTYLE: LazyLock<Shapes> = LazyLock::new(|| Shapes::new(true));
        static EXACT: LazyLock<Shapes> = LazyLock::new(|| Shapes::new(false));
        if overline_wins { &FREESTYLE } else { &EXACT }
    }

    fn new(overline_wins: bool) -> Self {
        // The fifth cell matters only for the overline that it can make.
        let reach = REACH - usize::from(overline_wins);
        let half = |side: usize, is_ahead: bool, line: usize| {
            let cell = |step| line >> (2 * if is_ahead { step } else { REACH - 1 - step }) & 3;
            let room = (0..reach).take_while(|&step| [0, side + 1].contains(&cell(step))).count();
            (0..room).fold(1 << room, |half, step| half | u8::from(cell(step) != 0) << step)
        };
        let mut tables = Self {
            halves: from_fn(|side| [false, true].map(|way| from_fn(|line| half(side, way, line)))),
            gaps: [
                from_fn(|half| gaps(half).map(|step| 1 << (REACH - 1 - step)).sum()),
                from_fn(|half| gaps(half).map(|step| 1 << (REACH + 1 + step)).sum()),
            ],
            shapes: [[DEAD; HALVES]; HALVES],
            promotions: [[Offsets(0); HALVES]; HALVES],
        };
        // A stone more makes a higher half, so the fuller lines are classed first.
        for behind in (1..HALVES).rev() {
            for ahead in (1..HALVES).rev() {
                let run = |half: usize| half.trailing_ones().min(half.ilog2());
                (tables.shapes[behind][ahead], tables.promotions[behind][ahead]) =
                    match run(behind) + 1 + run(ahead) {
                        ..=4 => tables.class_by_promotions(behind, ahead),
                        6.. if !overline_wins => (DEAD, Offsets(0)),
                        _ => (FIVE, Offsets(0)),
                    };
            }
        }
        tables
    }

    fn class_by_promotions(&self, behind: usize, ahead: usize) -> (u8, Offsets) {
        let rank = |shape: u8| {
            let ranks = [FIVE, OPEN_FOUR, FOUR, OPEN_THREE, THREE, OPEN_TWO, TWO];
            ranks.into_iter().find(|&rank| shape >= rank).unwrap_or(DEAD)
        };
        let fuller = || {
            let before = gaps(behind).map(|step| (REACH - 1 - step, behind | 1 << step, ahead));
            let after = gaps(ahead).map(|step| (REACH + 1 + step, behind, ahead | 1 << step));
            before.chain(after).map(|(bit, behind, ahead)| (bit, rank(self.shapes[behind][ahead])))
        };
        let best = fuller().map(|(_, rank)| rank).max().unwrap_or(DEAD);
        let cells: u16 = fuller().filter(|&(_, rank)| rank == best).map(|(bit, _)| 1 << bit).sum();
        let more_than = |count| u8::from(cells.count_ones() > count);
        let shape = match best {
            FIVE => FOUR + more_than(1),
            OPEN_FOUR => OPEN_THREE + more_than(1),
            FOUR => THREE + more_than(2),
            OPEN_THREE => OPEN_TWO + more_than(2) + more_than(3),
            THREE => TWO + more_than(3),
            OPEN_TWO => OPEN_ONE + more_than(4),
            TWO => ONE,
            _ => DEAD,
        };
        (shape, Offsets(cells))
    }

    #[inline(always)]
    fn halves(&self, side: Side, line: u64, place: usize) -> (usize, usize) {
        let around = (line >> (2 * place)) as usize;
        let halves = &self.halves[side.index()];
        let half = |way: usize, cells: usize| usize::from(halves[way][cells % HALF_LINES]) % HALVES;
        (half(0, around), half(1, around >> (2 * REACH + 2)))
    }

    /// What a stone of `side`'s would make at `place` in `line`.
    #[inline(always)]
    pub fn shape(&self, side: Side, line: u64, place: usize) -> u8 {
        let (behind, ahead) = self.halves(side, line, place);
        self.shapes[behind][ahead]
    }

    /// The cells that would then promote that shape. For a four, they complete a five.
    #[inline(always)]
    pub fn promotions(&self, side: Side, line: u64, place: usize) -> Offsets {
        let (behind, ahead) = self.halves(side, line, place);
        self.promotions[behind][ahead]
    }

    /// The empty cells whose shapes for `side` depend on what is at `place`.
    #[inline(always)]
    pub fn in_reach(&self, side: Side, line: u64, place: usize) -> Offsets {
        let (behind, ahead) = self.halves(side, line, place);
        Offsets(self.gaps[0][behind] | self.gaps[1][ahead])
    }
}

/// How far each empty cell of a half is from its start.
fn gaps(half: usize) -> impl Iterator<Item = usize> {
    (0..half.max(1).ilog2() as usize).filter(move |step| half >> step & 1 == 0)
}
