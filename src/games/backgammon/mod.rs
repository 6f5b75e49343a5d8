//! Backgammon: cubeless money play, with gammons and backgammons.

mod board;
mod evaluation;
mod expectiminimax;
#[cfg(feature = "tools")]
pub mod internals;
mod notation;
mod position;
mod roll;
mod rules;
mod steps;
#[cfg(test)]
mod tests;
mod turn;

use board::Board;
use evaluation::chances::Chances;
pub(crate) use notation::Backgammon;
use position::{Move, Position, rounded};
use roll::Roll;
