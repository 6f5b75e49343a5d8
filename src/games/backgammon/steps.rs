//! A play as the single steps that make it up.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::board::{Board, Places, descending, up_to};
use super::roll::Roll;

/// One checker moved by one die.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub from: u8,
    pub to: u8,
    pub die: u8,
    pub hits: bool,
}

/// The steps of a play, in an order in which they can be made.
pub type Steps = ArrayVec<Step, 4>;

/// A play in the making.
#[derive(Clone)]
pub struct Progress {
    pub board: Board,
    pub steps: Steps,
    dice: ArrayVec<u8, 4>,
}

impl Progress {
    pub fn new(board: Board, roll: Roll) -> Self {
        let dice =
            roll.dice().into_iter().cycle().take(if roll.is_double() { 4 } else { 2 }).collect();
        Self { board, steps: Steps::new(), dice }
    }

    /// Each way to go on by one step from one of `places`, with that step.
    pub fn onward(&self, places: Places) -> impl Iterator<Item = (Step, Self)> {
        let different =
            (0..self.dice.len()).filter(|&index| index == 0 || self.dice[index] != self.dice[0]);
        different.flat_map(move |index| {
            let sources = self.board.sources(self.dice[index], self.board.open_points());
            descending(sources & places).map(move |from| self.after(from, index))
        })
    }

    fn after(&self, from: u8, die_index: usize) -> (Step, Self) {
        let mut next = self.clone();
        let die = next.dice.remove(die_index);
        next.board = self.board.after_step(from, die);
        let step = Step {
            from,
            to: from.saturating_sub(die),
            die,
            hits: next.board.opponent != self.board.opponent,
        };
        next.steps.push(step);
        (step, next)
    }

    /// Collects the ways to `target` in which each step starts from a place that the one before `allows`.
    fn collect_orders(self, target: &Board, allows: fn(&Step) -> Places, orders: &mut Vec<Steps>) {
        if self.board == *target {
            return orders.push(self.steps);
        }
        // A checker can leave a place only if more stand on or behind it than will at the end.
        let mut surplus = 0;
        let may_leave =
            descending(self.board.mover.occupied() | target.mover.occupied()).filter(|&place| {
                surplus +=
                    i32::from(self.board.mover.on(place)) - i32::from(target.mover.on(place));
                surplus > 0
            });
        let places = may_leave.map(|place| 1 << place).sum::<Places>()
            & self.steps.last().map_or(Places::MAX, allows);
        for (_, next) in self.onward(places) {
            next.collect_orders(target, allows, orders);
        }
    }
}

/// Every order of steps that makes a legal play. The first has the fewest steps and moves the
/// rearmost checker first, by the larger die. A pass has one order, of no steps.
pub fn orders(board: &Board, roll: Roll, play: &Board) -> Vec<Steps> {
    sorted_orders(board, roll, play, |_| Places::MAX)
}

/// The first of [`orders`], found without the rest.
pub fn first_order(board: &Board, roll: Roll, play: &Board) -> Steps {
    sorted_orders(board, roll, play, |step| up_to(step.from)).into_iter().next().unwrap_or_default()
}

fn sorted_orders(
    board: &Board,
    roll: Roll,
    play: &Board,
    allows: fn(&Step) -> Places,
) -> Vec<Steps> {
    let mut orders = Vec::new();
    Progress::new(*board, roll).collect_orders(&play.flipped(), allows, &mut orders);
    // Bearing off can reach the same board with a die to spare, which only the last checker may do.
    let most = orders.iter().map(Steps::len).max();
    orders.retain(|steps| Some(steps.len()) == most || play.points_lost().is_some());
    orders.sort_by_key(|steps| {
        (steps.len(), steps.first().map(|step| Reverse((step.from, step.die))))
    });
    orders
}
