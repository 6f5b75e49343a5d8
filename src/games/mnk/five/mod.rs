//! Five in a row on a large board, which is gomoku proper. It plays by the same rules as the other
//! m,n,k games, but knows each cell's line patterns, and has a network to judge them.

mod cells;
#[cfg(feature = "tools")]
pub mod internals;
mod network;
mod patterns;
mod position;
mod shapes;
mod strategy;
mod tactics;
#[cfg(test)]
mod tests;

pub(crate) use position::MAX_SIDE;
pub(crate) use position::Position;
