//! Go, on boards from 2×2 to 19×19.

mod board;
mod closing;
mod count;
#[cfg(feature = "tools")]
pub mod internals;
mod judge;
mod model;
mod network;
mod notation;
mod playout;
mod points;
mod position;
mod rules;
mod served;
mod sgf;
mod solver;
mod stones;
mod strategy;
#[cfg(test)]
mod tests;
pub(crate) mod vertex;

pub(crate) use self::sgf::header::free_stones;
use std::ops::RangeInclusive;

pub(crate) use notation::{PROFILE, open};

pub(crate) const SIZES: RangeInclusive<usize> = 2..=19;
/// More komi than the largest board has points would change nothing.
pub(crate) const MAX_KOMI: f64 = 361.0;
