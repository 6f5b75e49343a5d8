//! The rules, and the patterns kept up to date stone by stone.

use super::cells::Cells;
use super::network::{Accumulator, DECISIVE, FITTED, Network};
use super::patterns::{CLASSIFIER, Classifier, Pattern, Power};
use super::shapes::{FIVE, REACH, Shapes, WALL};
use crate::games::mnk::windows::Rules;
use crate::search::score::WIN;
use crate::search::{Game, Score, Side, scramble};

/// The side of the Gomocup's board.
pub const MAX_SIDE: usize = 20;
pub(super) const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;

/// A line through a cell.
#[derive(Clone, Copy)]
pub(super) struct Line {
    /// Among the rows, the columns and the two sets of diagonals.
    pub index: usize,
    /// Where on it the cell is.
    pub place: usize,
    /// What the next cell along it adds to the cell's number.
    pub step: isize,
}

/// What the empty cells offer one side.
#[derive(Clone, Copy, PartialEq, Debug)]
#[repr(align(64))]
pub(super) struct Prospects {
    pub patterns: [Pattern; MAX_CELLS],
    /// The cells of each power.
    cells: [Cells; Power::COUNT],
    accumulator: Accumulator,
}

impl Prospects {
    /// Changes a cell's pattern, and gives its classes before and after.
    #[inline(always)]
    fn set(&mut self, classifier: &Classifier, cell: usize, new: Pattern) -> [usize; 2] {
        let old = std::mem::replace(&mut self.patterns[cell], new);
        let [(old_class, old_power), (class, power)] = [classifier.of(old), classifier.of(new)];
        self.cells[old_power].toggle(cell);
        self.cells[power].toggle(cell);
        [old_class, class]
    }
}

/// A board of five in a row.
#[derive(Clone, Copy)]
pub struct Position {
    pub(super) prospects: [Prospects; 2],
    pub(super) lines: [u64; 6 * MAX_SIDE],
    pub(super) empty: Cells,
    pub(super) empties: u16,
    pub(super) hash: u64,
    /// The value, if the patterns settle it.
    pub(super) verdict: Option<Score>,
    pub(in crate::games::mnk) rules: Rules,
    pub(super) shapes: &'static Shapes,
    pub(super) classifier: &'static Classifier,
    pub(super) network: &'static Network,
    to_move: Side,
}

impl Position {
    /// The empty board, with X to move. Neither side may be longer than [`MAX_SIDE`].
    pub fn new(rows: u8, columns: u8, overline_wins: bool) -> Self {
        Self::judged_by(&FITTED, rows, columns, overline_wins)
    }

    /// An empty board that is judged by `network`.
    pub fn judged_by(
        network: &'static Network,
        rows: u8,
        columns: u8,
        overline_wins: bool,
    ) -> Self {
        let rules = Rules { rows, columns, in_a_row: 5, overline_wins };
        let mut cells = [Cells::default(); Power::COUNT];
        cells[Power::Idle as usize] = !Cells::default();
        let prospects = Prospects {
            patterns: [Pattern::default(); MAX_CELLS],
            cells,
            accumulator: Accumulator::ZERO,
        };
        let mut position = Self {
            prospects: [prospects; 2],
            lines: [u64::MAX; 6 * MAX_SIDE],
            empty: (0..rules.cells()).collect(),
            empties: rules.cells() as u16,
            hash: 0,
            verdict: None,
            rules,
            shapes: Shapes::of(overline_wins),
            classifier: &CLASSIFIER,
            network,
            to_move: Side::First,
        };
        for cell in position.empty {
            for line in position.lines_through(cell) {
                position.lines[line.index] ^= WALL << (2 * (line.place + REACH));
            }
        }
        for cell in position.empty {
            let lines = position.lines_through(cell).into_iter().enumerate();
            let pattern = lines.fold(Pattern::default(), |pattern, (direction, line)| {
                let stones = position.lines[line.index];
                pattern.with(direction, position.shapes.shape(Side::First, stones, line.place))
            });
            for prospects in &mut position.prospects {
                // It is idle, so the accumulator stays as it is.
                prospects.set(position.classifier, cell, pattern);
            }
        }
        position
    }

    /// This board with `stones` in empty cells. If either side then has five, the mover has lost.
    pub fn with(mut self, stones: impl Iterator<Item = (usize, Side)>, to_move: Side) -> Self {
        let stones: Vec<_> = stones.collect();
        stones.iter().for_each(|&(cell, side)| self.place(cell, side));
        // Only the whole board tells, since a later stone may turn a five into an overline.
        let lost = stones.iter().any(|&(cell, side)| {
            let shape = |line: Line| self.shapes.shape(side, self.lines[line.index], line.place);
            self.lines_through(cell).map(shape).contains(&FIVE)
        });
        self.hand_to(to_move, lost);
        self
    }

    /// Across, down and along the two diagonals.
    #[inline(always)]
    pub(super) fn lines_through(&self, cell: usize) -> [Line; 4] {
        let (row, column) = self.rules.row_and_column(cell);
        let down = isize::from(self.rules.columns);
        [
            Line { index: row, place: column, step: 1 },
            Line { index: MAX_SIDE + column, place: row, step: down },
            Line { index: 3 * MAX_SIDE + column - row, place: row, step: down + 1 },
            Line { index: 4 * MAX_SIDE + column + row, place: row, step: down - 1 },
        ]
    }

    fn place(&mut self, cell: usize, side: Side) {
        self.empty.toggle(cell);
        self.empties -= 1;
        self.hash ^= scramble((2 * cell + side.index() + 1) as u64);
        let lines = self.lines_through(cell);
        let shapes = self.shapes;
        for line in lines {
            self.lines[line.index] |= (side.index() as u64 + 1) << (2 * (line.place + REACH));
        }
        let classifier = self.classifier;
        let network = self.network;
        for (side, prospects) in Side::BOTH.into_iter().zip(&mut self.prospects) {
            // A local stays in registers.
            let mut accumulator = prospects.accumulator;
            network.update(&mut accumulator, prospects.set(classifier, cell, Pattern::default()));
            for (direction, line) in lines.into_iter().enumerate() {
                let stones = self.lines[line.index];
                for offset in shapes.in_reach(side, stones, line.place) {
                    let near = cell.wrapping_add_signed(offset * line.step);
                    let shape = shapes.shape(side, stones, line.place.wrapping_add_signed(offset));
                    let pattern = prospects.patterns[near].with(direction, shape);
                    network.update(&mut accumulator, prospects.set(classifier, near, pattern));
                }
            }
            prospects.accumulator = accumulator;
        }
    }

    #[inline(always)]
    pub(super) fn hand_to(&mut self, side: Side, lost: bool) {
        self.to_move = side;
        self.verdict = if lost { Some(-WIN) } else { self.short_result() };
    }

    /// The empty cells where a stone of `side`'s has just this power.
    #[inline(always)]
    pub(super) fn cells(&self, side: Side, power: Power) -> Cells {
        self.prospects[side.index()].cells[power as usize]
    }

    #[inline(always)]
    pub(super) fn pattern(&self, side: Side, cell: usize) -> Pattern {
        self.prospects[side.index()].patterns[cell]
    }

    /// The classes of a cell's patterns: the mover's, and the other side's.
    #[inline(always)]
    pub fn classes(&self, cell: usize) -> [usize; 2] {
        let class = |side| self.classifier.of(self.pattern(side, cell)).0;
        [class(self.to_move), class(!self.to_move)]
    }

    pub(crate) fn stone(&self, cell: usize) -> Option<Side> {
        let [row, ..] = self.lines_through(cell);
        let code = self.lines[row.index] >> (2 * (row.place + REACH)) & 3;
        Side::BOTH.into_iter().find(|side| side.index() as u64 + 1 == code)
    }
}

impl Game for Position {
    /// A cell.
    type Move = u16;
    type Value = Score;

    #[inline(always)]
    fn to_move(&self) -> Side {
        self.to_move
    }

    fn legal_moves(&self) -> impl Iterator<Item = u16> {
        self.empty.into_iter().map(|cell| cell as u16)
    }

    fn play(&self, cell: u16) -> Self {
        let mut child = *self;
        child.place(cell.into(), self.to_move);
        child.hand_to(!self.to_move, self.cells(self.to_move, Power::Five).contains(cell.into()));
        child
    }

    #[inline(always)]
    fn final_value(&self) -> Option<Score> {
        if self.verdict == Some(-WIN) { self.verdict } else { (self.empties == 0).then_some(0) }
    }

    fn estimate(&self) -> Score {
        let accumulator = |side: Side| &self.prospects[side.index()].accumulator;
        match self.verdict {
            Some(value) => DECISIVE * value.signum(),
            None => self.network.evaluate([accumulator(self.to_move), accumulator(!self.to_move)]),
        }
    }
}
