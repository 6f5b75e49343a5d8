//! Backgammon: cubeless money play, with gammons and backgammons.

mod board;
mod evaluation;
#[cfg(feature = "tools")]
pub mod internals;
mod notation;
mod position;
mod roll;
mod rules;
mod steps;
#[cfg(test)]
mod tests;

pub(crate) use board::Board;
pub(crate) use evaluation::chances::Chances;
pub(crate) use notation::PROFILE;
pub(crate) use position::{Move, Position, rounded};
pub(crate) use roll::Roll;
