//! Turns the question of who wins into goals to prove, and shares the work among them.

use std::cmp::Ordering;

use super::proof::{Goal, MAX_BUDGET, Prover, State};
use crate::games::go::points::{PASS, Point, Points, TINY};
use crate::games::go::position::Position;
use crate::games::go::stones::Stones;
use crate::search::{Searcher, Stop};

const BUDGET_STEP: i32 = 2;

/// What the best of some legal moves is worth to the mover.
pub(super) struct Question {
    moves: Vec<Point>,
    /// A move that is sure of `least`, once that is more than a loss.
    pub best: Option<Point>,
    /// The bounds on the result: -1 for a loss, 0 for a draw, and 1 for a win.
    least: i32,
    most: i32,
}

impl Question {
    /// Where several of `moves` are as easy to prove, the first is chosen.
    pub fn new(moves: Vec<Point>) -> Self {
        Self { moves, best: None, least: -1, most: 1 }
    }

    /// The result, if it is proven, as a comparison with a draw.
    pub fn answer(&self) -> Option<Ordering> {
        (self.least == self.most).then(|| self.least.cmp(&0))
    }
}

/// The attempts to show that a question's result is at least `result`, or else that it is less.
struct Attempt {
    question: usize,
    result: i32,
    is_for_mover: bool,
    budget: i32,
    trusts_failures: bool,
    nodes: u64,
}

/// Answers what it can of `questions`, by iterative deepening. The next turn always goes to the
/// attempt that has had the fewest nodes. It gives up if the table fills.
pub(super) fn solve<const W: usize>(
    searcher: &mut Searcher,
    position: &Position<W>,
    questions: &mut [Question],
) -> Result<(), Stop> {
    let mut boards: Vec<Stones<TINY>> =
        [position.stones].into_iter().chain(position.earlier()).map(|it| it.resized()).collect();
    let stones = boards[0];
    let mover = position.mover;
    let passes = position.passes;
    let root = State { stones, mover, passes, ko: position.ko.map(narrowed::<W>) };
    boards.reverse();

    let can_draw = position.komi.fract() == 0.0;
    let mut attempts = Vec::new();
    for question in 0..questions.len() {
        for result in if can_draw { 0..=1 } else { 1..=1 } {
            let attempt = |is_for_mover| Attempt {
                question,
                result,
                is_for_mover,
                budget: 0,
                trusts_failures: true,
                nodes: 0,
            };
            attempts.extend([true, false].map(attempt));
        }
    }
    let mut prover = Prover::new(searcher, position.size);
    loop {
        attempts.retain(|it| {
            let Question { least, most, .. } = questions[it.question];
            least < it.result && it.result <= most && it.budget <= MAX_BUDGET
        });
        let Some(attempt) = attempts.iter_mut().min_by_key(|it| it.nodes) else { return Ok(()) };
        if prover.table.is_full() && !prover.table.grow(prover.searcher)? {
            return Ok(());
        }
        prover.aim(attempt.goal(position), &boards);
        let question = &mut questions[attempt.question];
        let nodes_before = prover.searcher.nodes();
        // The mover needs one move that is proven, and the other side needs none that is not.
        let mut decisive = None;
        for &point in &question.moves {
            if prover.proves(&root, narrowed::<W>(point), attempt.budget)? == attempt.is_for_mover {
                decisive = Some(point);
                break;
            }
        }
        match (attempt.is_for_mover, decisive) {
            (true, Some(_)) => (question.least, question.best) = (attempt.result, decisive),
            (false, None) => question.most = if can_draw { attempt.result - 1 } else { -1 },
            _ if prover.table.is_full() => {}
            _ if attempt.budget >= MAX_BUDGET && attempt.trusts_failures => {
                (attempt.budget, attempt.trusts_failures) = (0, false);
            }
            _ => attempt.budget += BUDGET_STEP,
        }
        attempt.nodes += prover.searcher.nodes() - nodes_before;
    }
}

impl Attempt {
    fn goal<const W: usize>(&self, position: &Position<W>) -> Goal {
        let handicap = -position.margin(0);
        let lead = if self.result > 0 { handicap.floor() + 1.0 } else { handicap.ceil() } as i32;
        let id = (self.result as u64) << 1 | u64::from(self.is_for_mover);
        let (prover, lead) =
            if self.is_for_mover { (position.mover, lead) } else { (!position.mover, 1 - lead) };
        Goal { prover, lead, id, trusts_failures: self.trusts_failures }
    }
}

fn narrowed<const W: usize>(point: Point) -> Point {
    if point == PASS {
        return PASS;
    }
    let (row, column) = Points::<W>::row_and_column(point);
    Points::<TINY>::at(row, column)
}
