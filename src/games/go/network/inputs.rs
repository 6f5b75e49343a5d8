//! What the network is told of a position: the stones with their liberties, and what each move captures or saves.

use super::ladders::is_caught_after;
use crate::games::go::playout::Chains;
use crate::games::go::points::{LARGE, Point, PointMap, Points, reflected};
use crate::games::go::position::Position;
use crate::search::Side;

/// The side of the square round each point that the first layer sees.
const WINDOW: usize = 5;
const MARGIN: usize = WINDOW / 2;
const PADDED: usize = Points::<LARGE>::MAX_SIZE + 2 * MARGIN;
/// A point of it may have either side's stone with 1 to 4 or more liberties, be empty, or be off the board.
const EMPTY: u8 = 8;
const OFF_BOARD: u8 = 9;
const MARKS: usize = 10;

/// Counts go up to one less than this, which stands for any more too.
const COUNTS: usize = 8;

/// Each has an input for every count.
#[derive(Clone, Copy)]
enum Fact {
    NearerEdge,
    FartherEdge,
    /// Those of a stone's chain.
    Liberties,
    /// Those of the chain that each side's move would make.
    OwnLibertiesAfter,
    OtherLibertiesAfter,
    /// These are on for the stones of a chain, and count them.
    OwnStones,
    OtherStones,
    OwnInLadder,
    OtherInLadder,
    /// These are on for a move, and count the stones of the chain in question.
    Captures,
    Saves,
    FailsToSave,
    Ladders,
    Ataris,
    SavesFromLadder,
    Sacrifices,
    Wastes,
    /// These count nothing.
    Ko,
    Last,
}

const FIRST_FACT: usize = WINDOW * WINDOW * MARKS;
/// All the inputs of a point, on or off.
pub const INPUTS: usize = FIRST_FACT + (Fact::Last as usize + 1) * COUNTS;

/// A position as the network sees it. A *cell* is a point's number, row by row.
pub struct Inputs {
    /// The side of the board.
    pub size: usize,
    marks: [[u8; PADDED]; PADDED],
    /// The other inputs that are on, each after its cell.
    pub facts: Vec<[u16; 2]>,
    /// For each stone but the first of a chain, its cell and that one's.
    pub links: Vec<[u16; 2]>,
}

impl Inputs {
    /// The board is turned by one of its eight symmetries.
    pub(in crate::games::go) fn new<const W: usize>(
        position: &Position<W>,
        board: &Chains<W>,
        symmetry: usize,
    ) -> Self {
        let Position { stones, size, .. } = *position;
        let mut cells = PointMap::filled(0);
        let mut marks = [[OFF_BOARD; PADDED]; PADDED];
        let places = (0..size).flat_map(|row| (0..size).map(move |column| (row, column)));
        for place in places.clone() {
            let point = Points::<W>::at(place.0, place.1);
            let (row, column) = reflected(place, size, symmetry);
            cells[point] = (row * size + column) as u16;
            marks[row + MARGIN][column + MARGIN] = stones.at(point).map_or(EMPTY, |side| {
                4 * u8::from(side == board.mover)
                    + board.chain(point).liberty_count.clamp(1, 4) as u8
                    - 1
            });
        }

        let (facts, links) = (Vec::with_capacity(5 * size * size), Vec::with_capacity(size * size));
        let mut survey = Survey { board, cells, facts, links };
        let near_stones = (stones.sides[0] | stones.sides[1]).adjacent();
        for (row, column) in places {
            let point = Points::<W>::at(row, column);
            let [down, across] = [row, column].map(|line| line.min(size - 1 - line) as u32);
            survey.add(point, Fact::NearerEdge, down.min(across));
            survey.add(point, Fact::FartherEdge, down.max(across));
            match stones.at(point) {
                Some(side) => survey.add_stone(point, side),
                None if near_stones.has(point) => survey.add_move(point),
                None => {}
            }
        }
        for (point, fact) in [(position.ko, Fact::Ko), (Some(position.last), Fact::Last)] {
            if let Some(point) = point.filter(|&it| stones.board.has(it)) {
                survey.add(point, fact, 0);
            }
        }
        Self { size, marks, facts: survey.facts, links: survey.links }
    }

    /// Tells of `each` input that is on for the square round a point.
    #[inline(always)]
    pub fn window(&self, row: usize, column: usize, mut each: impl FnMut(usize)) {
        for (down, marks) in self.marks[row..][..WINDOW].iter().enumerate() {
            for (across, &mark) in marks[column..][..WINDOW].iter().enumerate() {
                each((down * WINDOW + across) * MARKS + usize::from(mark));
            }
        }
    }
}

/// A point's cell, in a board of this `size` that is turned by a `symmetry`.
pub(in crate::games::go) fn cell<const W: usize>(
    point: Point,
    size: usize,
    symmetry: usize,
) -> usize {
    let (row, column) = reflected(Points::<W>::row_and_column(point), size, symmetry);
    row * size + column
}

/// The facts and links of a board, as they are found.
struct Survey<'a, const W: usize> {
    board: &'a Chains<W>,
    cells: PointMap<u16, W>,
    facts: Vec<[u16; 2]>,
    links: Vec<[u16; 2]>,
}

impl<const W: usize> Survey<'_, W> {
    #[inline(always)]
    fn add(&mut self, point: Point, fact: Fact, count: u32) {
        let input = FIRST_FACT + fact as usize * COUNTS + (count as usize).min(COUNTS - 1);
        self.facts.push([self.cells[point], input as u16]);
    }

    fn add_stone(&mut self, stone: Point, side: Side) {
        let chain = self.board.chain(stone);
        self.add(stone, Fact::Liberties, chain.liberty_count.saturating_sub(1));
        let fact = if side == self.board.mover { Fact::OwnStones } else { Fact::OtherStones };
        self.add(stone, fact, chain.stones.len() - 1);
        match chain.stones.first().filter(|&first| first != stone) {
            Some(first) => self.links.push([self.cells[stone], self.cells[first]]),
            None => self.add_tactics(stone, side),
        }
    }

    fn add_move(&mut self, point: Point) {
        let board = self.board;
        let own = board.chain_after(point, board.mover);
        self.add(point, Fact::OwnLibertiesAfter, own.liberty_count);
        let other = board.chain_after(point, !board.mover);
        self.add(point, Fact::OtherLibertiesAfter, other.liberty_count);
        if own.liberty_count == 1 && board.is_self_atari(point) {
            let fact = if board.is_sacrifice(point) { Fact::Sacrifices } else { Fact::Wastes };
            self.add(point, fact, own.stones.len() - 1);
        }
    }

    /// The moves that fight for the chain of `stone`.
    fn add_tactics(&mut self, stone: Point, side: Side) {
        let board = self.board;
        let Chains { stones, mover, .. } = *board;
        let chain = board.chain(stone);
        let is_caught = |by, point| is_caught_after(&stones, (side, stone), by, point);
        let mut add = |points: Points<W>, fact| {
            points.iter().for_each(|point| self.add(point, fact, chain.stones.len() - 1));
        };
        match (chain.liberty_count, side == mover) {
            (1, true) => {
                let rescues = board.rescues(chain);
                let saving: Points<W> =
                    rescues.iter().filter(|&it| is_caught(mover, it) == Some(false)).collect();
                add(saving, Fact::Saves);
                add(rescues - saving, Fact::FailsToSave);
                if saving.is_empty() {
                    add(chain.stones, Fact::OwnInLadder);
                }
            }
            (1, false) => add(chain.liberties, Fact::Captures),
            (2, false) => {
                let catching: Points<W> = chain
                    .liberties
                    .iter()
                    .filter(|&it| is_caught(mover, it) == Some(true))
                    .collect();
                add(catching, Fact::Ladders);
                add(chain.liberties - catching, Fact::Ataris);
                if !catching.is_empty() {
                    add(chain.stones, Fact::OtherInLadder);
                }
            }
            (2, true) if chain.liberties.iter().any(|it| is_caught(!mover, it) == Some(true)) => {
                add(board.rescues(chain), Fact::SavesFromLadder);
            }
            _ => {}
        }
    }
}
