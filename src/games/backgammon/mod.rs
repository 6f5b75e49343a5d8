//! Backgammon: money play with or without the doubling cube, and match play.

mod board;
mod doubling;
mod evaluation;
mod expectiminimax;
#[cfg(feature = "tools")]
pub mod internals;
mod model;
mod notation;
mod outlook;
mod position;
mod resignation;
mod roll;
mod rules;
mod search;
mod stakes;
mod steps;
#[cfg(test)]
mod tests;

use evaluation::chances::Chances;
pub(crate) use notation::{PROFILE, open};
use outlook::Outlook;
use position::{CubeAction, Move, Position, Stage, rounded};
use roll::Roll;
