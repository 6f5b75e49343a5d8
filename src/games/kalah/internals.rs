//! What the trainer needs.

use std::sync::atomic::AtomicI8;
use std::sync::atomic::Ordering::Relaxed;

pub use super::position::Position;
pub use super::proof_cost::{Active, INPUTS, OUTPUT_ONE, WIDTH, active_inputs, guess};
use super::{endgames, position::Rules, proof_cost::PITS, row::Row};
use crate::search::{Score, Side};

/// The start of a game on the board that the network knows.
pub fn start(seeds: u8, empty_capture: bool) -> Position {
    let row = Row::new(&[seeds; PITS as usize]);
    let rules = Rules { pits: PITS, seeds: Some(seeds), empty_capture };
    Position { mine: row, theirs: row, my_store: 0, their_store: 0, to_move: Side::First, rules }
}

/// So many `layers` of the endgame database, for the rules of `position`.
pub fn endgames(position: &Position, layers: usize) -> Vec<AtomicI8> {
    let values: Vec<_> = (0..endgames::len(position, layers)).map(|_| AtomicI8::new(0)).collect();
    (0..layers).for_each(|layer| endgames::build(position, layer, &values, &mut || true));
    values
}

/// The value of `position`, if the first so many `layers` of that database hold it.
pub fn known_value(position: &Position, values: &[AtomicI8], layers: usize) -> Option<Score> {
    let gain = values[endgames::index(position, layers)?].load(Relaxed);
    Some(position.lead() + Score::from(gain))
}
