//! How good each move looks before any playout has tried it.

use super::playout::{Chains, PATTERNS};
use super::points::{PASS, Point, Points};
use super::position::Position;
use super::stones::Stones;
use crate::search::Side;

/// The positions that one ladder may take to read. One across the largest board needs about 70.
const LADDER_STEPS: u32 = 100;

pub(super) struct Priors<const W: usize> {
    board: Chains<W>,
    size: usize,
    /// The points within 1, 2 and 3 steps of the last stone, where a whole chain is one step.
    near_last: [Points<W>; 3],
    /// The points within three steps of any stone.
    near_stones: Points<W>,
    /// Moves that capture, or that save a chain or catch one in a ladder, with their bonus.
    tactics: Vec<(Point, f32)>,
}

impl<const W: usize> Priors<W> {
    pub fn new(position: &Position<W>) -> Self {
        let Stones { board, sides } = position.stones;
        let grown = |points: Points<W>| points | (points.adjacent() & board);
        let mut reached = Points::only(position.last) & board;
        let near_last = [(); 3].map(|()| {
            reached = grown(
                (reached & sides[0]).flood(sides[0])
                    | (reached & sides[1]).flood(sides[1])
                    | reached,
            );
            reached
        });
        let board = Chains::new(position);
        let near_stones = grown(grown(grown(sides[0] | sides[1])));
        Self { tactics: tactics(&board), board, size: position.size, near_last, near_stones }
    }

    /// From -1 to 1.
    pub fn of(&self, point: Point) -> f32 {
        if point == PASS {
            let mut empty = self.board.stones.empty().iter();
            return if empty.any(|point| self.board.is_playable(point)) { -0.8 } else { 0.3 };
        }
        if self.board.is_eye(point) {
            return -1.0;
        }
        let tactics = self.tactics.iter().filter(|&&(at, _)| at == point);
        let mut prior: f32 = tactics.map(|&(_, bonus)| bonus).sum();
        if self.board.is_self_atari(point) {
            prior -= if self.board.is_sacrifice(point) { 0.4 } else { 1.0 };
        } else if PATTERNS.matches(&self.board, point) {
            prior += 0.3;
        }
        let steps = self.near_last.iter().position(|near| near.has(point));
        prior += steps.map_or(0.0, |steps| [0.3, 0.25, 0.1][steps]);

        let (row, column) = Points::<W>::row_and_column(point);
        let line = 1 + row.min(column).min(self.size - 1 - row.max(column));
        prior += match (line, self.near_stones.has(point)) {
            (1, true) => -0.15,
            (1, false) => -0.8,
            (2, false) => -0.5,
            (3 | 4, false) => 0.3,
            (_, false) if self.size <= 9 => 0.3,
            _ => 0.0,
        };
        prior.clamp(-1.0, 1.0)
    }
}

fn tactics<const W: usize>(board: &Chains<W>) -> Vec<(Point, f32)> {
    let stones = &board.stones;
    let mover = board.mover;
    let mut found = Vec::new();
    for side in Side::BOTH {
        for first in stones.of(side).parts().filter_map(|chain| chain.first()) {
            let chain = board.chain(first);
            let worth = if chain.stones.len() > 1 { 0.6 } else { 0.3 };
            let is_caught_after = |point: Point| {
                let after = stones.place(mover, point)?;
                let mut steps = LADDER_STEPS;
                Some(is_caught(&after, (side, first), !mover, &mut steps))
            };
            match (chain.liberty_count, side == mover) {
                (1, true) => found.extend(board.rescues(chain).iter().map(|point| {
                    (point, if is_caught_after(point) == Some(false) { worth } else { -0.4 })
                })),
                (1, false) => found.extend(chain.liberties.iter().map(|point| (point, worth))),
                (2, false) => {
                    let ladders =
                        chain.liberties.iter().filter(|&it| is_caught_after(it) == Some(true));
                    found.extend(ladders.map(|point| (point, worth / 2.0)));
                }
                _ => {}
            }
        }
    }
    found
}

/// Whether the chain at `stone` is lost to one atari after another, as in a ladder.
fn is_caught<const W: usize>(
    stones: &Stones<W>,
    (owner, stone): (Side, Point),
    mover: Side,
    steps: &mut u32,
) -> bool {
    let Some(left) = steps.checked_sub(1) else { return false };
    *steps = left;
    let chain = Points::only(stone).flood(stones.of(owner));
    let liberties = stones.liberties(chain);
    let mut caught_after = |point| {
        stones.place(mover, point).map(|after| is_caught(&after, (owner, stone), !mover, steps))
    };
    match (liberties.len(), mover == owner) {
        (1, false) => true,
        (2, false) => liberties.iter().any(|point| caught_after(point) == Some(true)),
        (1, true) => {
            let mut attackers = stones.of(!owner).parts_at(chain.adjacent());
            attackers.all(|attacker| stones.liberties(attacker).len() > 1)
                && liberties.iter().all(|point| caught_after(point) != Some(false))
        }
        _ => false,
    }
}
