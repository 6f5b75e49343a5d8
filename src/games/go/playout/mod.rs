//! Playouts: quick games to the end, in which each side answers the last move if it can.

mod chains;
mod pattern;
mod policy;
mod shapes;
mod tactics;

pub(super) use self::chains::Chains;
use super::points::PASS;
use super::position::Position;
use super::stones::Stones;
use crate::search::random::Random;
use crate::search::{Searcher, Stop};

/// Simple ko lets a playout cycle, so it ends after this many moves for each point.
const MOVES_PER_POINT: usize = 3;

/// The board at the end of a playout from `position`.
pub(super) fn play_out<const W: usize>(
    searcher: &mut Searcher,
    position: &Position<W>,
    random: &mut Random,
) -> Result<Stones<W>, Stop> {
    let mut board = Chains::new(position);
    let mut passes = 0;
    for _ in 0..MOVES_PER_POINT * position.size.pow(2) {
        searcher.visit()?;
        let point = board.choose(random);
        passes = if point == PASS { passes + 1 } else { 0 };
        if passes == 2 {
            break;
        }
        board.play(point);
    }
    Ok(board.stones)
}
