//! Which stones are dead at the end of a game. It reads only the stones, with a fixed seed and a fixed
//! amount of work, so the same board always gets the same answer.

use super::playout::Chains;
use super::points::{PASS, Point, PointMap, Points};
use super::position::Position;
use super::stones::Stones;
use crate::search::Side;
use crate::search::random::Random;

/// Each round of playouts ends after this many moves, or this many playouts.
const MOVES: usize = 60_000;
const PLAYOUTS: usize = 500;
/// The shares of playouts in which a dead chain is lost: when it is defended, and when it is not.
const MOSTLY: f64 = 0.55;
const OFTEN: f64 = 0.5;
/// How often a side draws another move in place of one that it holds back from.
const RETRIES: usize = 6;

/// A chain is dead if it is lost in most playouts, and is often lost even where its side leaves it alone.
/// The second test finds seki, which a playout spoils by making moves that a player would not.
pub(super) fn dead_stones<const W: usize>(stones: Stones<W>) -> Points<W> {
    let suspects = lost_chains(stones, Points::NONE, MOSTLY);
    if suspects.is_empty() {
        return suspects;
    }
    suspects & lost_chains(stones, suspects, OFTEN)
}

/// The chains that go to the other side in more than `share` of playouts, in which a side adds to the
/// stones that are `left_alone` only when it must.
fn lost_chains<const W: usize>(stones: Stones<W>, left_alone: Points<W>, share: f64) -> Points<W> {
    let mut random = Random::new(0);
    let mut losses = PointMap::<u32, W>::filled(0);
    let mut moves = 0;
    let mut playouts = 0;
    while moves < MOVES && playouts < PLAYOUTS {
        let mut board = Chains::new(&Position::new(stones, 0.0, Side::BOTH[playouts % 2]));
        let mut passes = 0;
        for _ in 0..3 * stones.board.len() {
            let own = left_alone & stones.of(board.mover);
            let point = choose(&mut board, own, &mut random);
            passes = if point == PASS { passes + 1 } else { 0 };
            moves += 1;
            if passes == 2 {
                break;
            }
            board.play(point);
        }
        let [black, white] = board.stones.areas();
        let lost = (stones.of(Side::First) & white) | (stones.of(Side::Second) & black);
        lost.iter().for_each(|stone| losses[stone] += 1);
        playouts += 1;
    }
    let is_lost = |chain: &Points<W>| {
        let losses: u32 = chain.iter().map(|stone| losses[stone]).sum();
        f64::from(losses) > share * playouts as f64 * f64::from(chain.len())
    };
    let chains = stones.sides.into_iter().flat_map(Points::parts);
    chains.filter(is_lost).fold(Points::NONE, |all, chain| all | chain)
}

/// A playout's move, unless that would idly add a stone to those that are `left_alone`.
fn choose<const W: usize>(
    board: &mut Chains<W>,
    left_alone: Points<W>,
    random: &mut Random,
) -> Point {
    for _ in 0..RETRIES {
        let point = board.choose(random);
        if point == PASS || board.captures(point) || board.captured.has(point) {
            return point;
        }
        let mut own = board.chains_by(point, board.mover);
        let is_idle = own.any(|chain| chain.stones.touches(left_alone))
            && board.chains_by(point, board.mover).all(|chain| chain.liberty_count > 1);
        if !is_idle {
            return point;
        }
    }
    PASS
}
