mod network;
mod playouts;
mod rules;
mod solver;

use super::points::{PASS, Point};
use super::position::Position;
use super::stones::Stones;
use crate::search::random::{Random, below};
use crate::search::{Game, Side};

fn empty<const W: usize>(size: usize, komi: f64) -> Position<W> {
    Position::new(Stones::none(size), komi, Side::First)
}

/// Any legal move, but a pass that would end the game only if there is no other.
fn random_move<const W: usize>(position: &Position<W>, random: &mut Random) -> Point {
    let moves: Vec<_> =
        position.legal_moves().filter(|&it| it != PASS || position.passes == 0).collect();
    moves.get(below(random.bits(), moves.len())).copied().unwrap_or(PASS)
}
