//! What the network is told of a move: the stones round it, what it captures or saves, and where it lies.

use arrayvec::ArrayVec;

use super::ladders::is_caught_after;
use crate::games::go::playout::Chains;
use crate::games::go::points::{LARGE, Point, PointMap, Points};
use crate::games::go::position::Position;
use crate::games::go::stones::Stones;
use crate::search::Side;

/// The side of the square round a move that is seen point by point.
const WINDOW: usize = 5;
const MARGIN: usize = WINDOW / 2;
const PADDED: usize = Points::<LARGE>::MAX_SIZE + 2 * MARGIN;
/// A point of it may be off the board, the last move, or either side's stone with 1 to 4 or more liberties.
const OFF_BOARD: u8 = 8;
const LAST_MOVE: usize = 9;
const MARKS: usize = 10;
const EMPTY: u8 = u8::MAX;

/// Counts go up to one less than this, which stands for any more too.
const COUNTS: usize = 6;

/// Each has an input for every count.
#[derive(Clone, Copy)]
enum Fact {
    /// In these a whole chain is one step.
    StepsFromOwn,
    StepsFromOther,
    StepsFromLast,
    StepsFromOwnLast,
    NearerEdge,
    FartherEdge,
    /// Those of the chain that the move makes.
    Liberties,
    /// These count the stones of the chain in question.
    Captures,
    CapturesLast,
    Saves,
    FailsToSave,
    Ladders,
    Ataris,
    SavesFromLadder,
    Sacrifices,
    Wastes,
    /// This counts nothing.
    Ko,
    /// Whether the board is large, like the 13×13 that it is trained on beside 9×9.
    Size,
}

const FIRST_FACT: usize = WINDOW * WINDOW * MARKS;
/// All the inputs, on or off.
pub const INPUTS: usize = FIRST_FACT + (Fact::Size as usize + 1) * COUNTS;

/// The inputs that are on for a move.
pub type Active = ArrayVec<u16, 64>;

fn input(fact: Fact, count: usize) -> u16 {
    (FIRST_FACT + fact as usize * COUNTS + count.min(COUNTS - 1)) as u16
}

/// What an `input` becomes under one of the board's eight symmetries.
#[cfg(feature = "tools")]
pub fn reflected_input(input: u16, symmetry: usize) -> u16 {
    let (place, mark) = (usize::from(input) / MARKS, usize::from(input) % MARKS);
    if usize::from(input) >= FIRST_FACT {
        return input;
    }
    let (row, column) =
        crate::games::go::points::reflected((place / WINDOW, place % WINDOW), WINDOW, symmetry);
    ((row * WINDOW + column) * MARKS + mark) as u16
}

pub(in crate::games::go) struct Features<const W: usize> {
    pub board: Chains<W>,
    size: usize,
    has_ko: bool,
    marks: [[u8; PADDED]; PADDED],
    /// For the first four facts.
    steps: [PointMap<u8, W>; 4],
    /// The inputs of the moves that fight for a chain.
    tactics: Vec<(Point, u16)>,
}

impl<const W: usize> Features<W> {
    pub fn new(position: &Position<W>) -> Self {
        let Position { stones, mover, size, .. } = *position;
        let board = Chains::new(position);
        let mut marks = [[OFF_BOARD; PADDED]; PADDED];
        for point in stones.board.iter() {
            let (row, column) = Points::<W>::row_and_column(point);
            marks[row + MARGIN][column + MARGIN] = stones.at(point).map_or(EMPTY, |side| {
                4 * u8::from(side == mover) + board.chain(point).liberty_count.clamp(1, 4) as u8 - 1
            });
        }
        let last = Points::only(position.last) & stones.board;
        let before = position.earlier().nth(1).filter(|_| !last.is_empty());
        let own_last = before.map_or(Points::NONE, |before| stones.of(mover) - before.of(mover));
        let steps = [stones.of(mover), stones.of(!mover), last, own_last];
        Self {
            size,
            has_ko: position.ko.is_some(),
            marks,
            steps: steps.map(|from| steps_from(from, &stones)),
            tactics: tactics(&board),
            board,
        }
    }

    /// To the nearest edge, and to the nearer of the two that cross it.
    #[inline(always)]
    fn edge_distances(&self, point: Point) -> [usize; 2] {
        let (row, column) = Points::<W>::row_and_column(point);
        let [down, across] = [row, column].map(|line| line.min(self.size - 1 - line));
        [down.min(across), down.max(across)]
    }

    /// Whether a point is on the third or fourth line, with no stone within three steps.
    pub fn is_big_point(&self, point: Point) -> bool {
        let line = 1 + self.edge_distances(point)[0];
        (3..=4).contains(&line) && self.steps[..2].iter().all(|steps| steps[point] >= 3)
    }

    /// The inputs for a legal move that is no pass.
    pub fn of(&self, point: Point) -> Active {
        let Self { board, size, .. } = self;
        let mut active = Active::new();
        let (row, column) = Points::<W>::row_and_column(point);
        for (down, marks) in self.marks[row..][..WINDOW].iter().enumerate() {
            for (across, &mark) in marks[column..][..WINDOW].iter().enumerate() {
                if mark != EMPTY {
                    active.push(((down * WINDOW + across) * MARKS) as u16 + u16::from(mark));
                }
            }
        }
        if board.stones.board.has(board.last) {
            let last = Points::<W>::row_and_column(board.last);
            let down = (last.0 + MARGIN).wrapping_sub(row);
            let across = (last.1 + MARGIN).wrapping_sub(column);
            if down < WINDOW && across < WINDOW {
                active.push(((down * WINDOW + across) * MARKS + LAST_MOVE) as u16);
            }
        }

        let mut add = |fact, count| active.push(input(fact, count));
        let sources =
            [Fact::StepsFromOwn, Fact::StepsFromOther, Fact::StepsFromLast, Fact::StepsFromOwnLast];
        sources.into_iter().zip(&self.steps).for_each(|(fact, it)| add(fact, it[point].into()));
        let [nearer, farther] = self.edge_distances(point);
        add(Fact::NearerEdge, nearer);
        add(Fact::FartherEdge, farther);
        add(Fact::Size, (*size).clamp(9, 13) / 4);
        let chain = board.chain_after(point, board.mover);
        add(Fact::Liberties, (chain.liberty_count as usize).saturating_sub(1));
        if board.is_self_atari(point) {
            let fact = if board.is_sacrifice(point) { Fact::Sacrifices } else { Fact::Wastes };
            add(fact, chain.stones.len() as usize);
        }
        let tactics = self.tactics.iter().filter(|&&(at, _)| at == point);
        if self.has_ko && tactics.clone().next().is_some() {
            add(Fact::Ko, 0);
        }
        active.extend(tactics.map(|&(_, input)| input).take(active.remaining_capacity()));
        active
    }
}

/// How many steps past the first each point lies from some stones. A whole chain is one step.
fn steps_from<const W: usize>(mut reached: Points<W>, stones: &Stones<W>) -> PointMap<u8, W> {
    let mut steps = PointMap::filled(u8::MAX);
    let mut seen = Points::NONE;
    for step in 0..COUNTS as u8 - 1 {
        let [black, white] = stones.sides.map(|side| (reached & side).flood(side));
        reached = reached | black | white;
        reached = (reached | reached.adjacent()) & stones.board;
        ((reached - seen) & stones.empty()).iter().for_each(|point| steps[point] = step);
        seen = reached;
    }
    steps
}

fn tactics<const W: usize>(board: &Chains<W>) -> Vec<(Point, u16)> {
    let Chains { stones, mover, .. } = *board;
    let mut found = Vec::new();
    for side in Side::BOTH {
        for first in stones.of(side).parts().filter_map(|chain| chain.first()) {
            let chain = board.chain(first);
            let is_caught = |by, point| is_caught_after(&stones, (side, first), by, point);
            let mut add = |points: Points<W>, fact: &dyn Fn(Point) -> Fact| {
                let count = chain.stones.len() as usize;
                found.extend(points.iter().map(|point| (point, input(fact(point), count))));
            };
            let is_threatened =
                || chain.liberties.iter().any(|it| is_caught(!mover, it) == Some(true));
            match (chain.liberty_count, side == mover) {
                (1, true) => add(board.rescues(chain), &|point| match is_caught(mover, point) {
                    Some(false) => Fact::Saves,
                    _ => Fact::FailsToSave,
                }),
                (1, false) if chain.stones.has(board.last) => {
                    add(chain.liberties, &|_| Fact::CapturesLast);
                }
                (1, false) => add(chain.liberties, &|_| Fact::Captures),
                (2, false) => add(chain.liberties, &|point| match is_caught(mover, point) {
                    Some(true) => Fact::Ladders,
                    _ => Fact::Ataris,
                }),
                (2, true) if is_threatened() => {
                    add(board.rescues(chain), &|_| Fact::SavesFromLadder)
                }
                _ => {}
            }
        }
    }
    found
}
