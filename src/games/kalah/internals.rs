//! What the trainer needs.

pub use super::position::Position;
pub use super::proof_cost::{Active, HIDDEN, INPUTS, WEIGHT_ONE, active_inputs};
use super::{position::Rules, proof_cost::PITS, row::Row};
use crate::search::Side;

/// The start of a game on the board that the network knows.
pub fn start(seeds: u8, empty_capture: bool) -> Position {
    let row = Row::new(&[seeds; PITS as usize]);
    let rules = Rules { pits: PITS, seeds: Some(seeds), empty_capture };
    Position { mine: row, theirs: row, my_store: 0, their_store: 0, to_move: Side::First, rules }
}
