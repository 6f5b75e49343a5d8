//! Playouts: quick games to the end, in which each side answers the last move if it can.

mod chains;
mod pattern;
mod policy;
mod shapes;
mod tactics;

pub(super) use self::chains::Chains;
use super::points::{PASS, Point};
use super::position::Position;
use super::stones::Stones;
use crate::search::random::Random;
use crate::search::{Searcher, Side, Stop};

/// Simple ko lets a playout cycle, so it ends after this many moves for each point.
const MOVES_PER_POINT: usize = 3;

/// The board at the end of a playout from `position`. `on_move` is told of each stone played.
pub(super) fn play_out<const W: usize>(
    searcher: &mut Searcher,
    position: &Position<W>,
    random: &mut Random,
    mut on_move: impl FnMut(Point, Side),
) -> Result<Stones<W>, Stop> {
    let mut board = Chains::new(position);
    let mut passes = 0;
    for _ in 0..MOVES_PER_POINT * position.size.pow(2) {
        searcher.visit()?;
        let point = board.choose(random);
        passes = if point == PASS { passes + 1 } else { 0 };
        match passes {
            0 => on_move(point, board.mover),
            1 => {}
            _ => break,
        }
        board.play(point);
    }
    Ok(board.stones)
}
