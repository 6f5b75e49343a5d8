//! Backgammon: money play with or without the doubling cube, and match play.

mod board;
mod doubling;
mod evaluation;
mod expectiminimax;
#[cfg(feature = "tools")]
pub mod internals;
mod notation;
mod outlook;
mod position;
#[cfg(feature = "server")]
mod resignation;
mod roll;
mod rules;
mod stakes;
mod steps;
#[cfg(test)]
mod tests;
mod turn;

use evaluation::chances::Chances;
pub(crate) use notation::Backgammon;
use outlook::Outlook;
use position::{CubeAction, Move, Position, Stage, rounded};
use roll::Roll;
