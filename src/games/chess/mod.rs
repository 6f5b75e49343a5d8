//! Chess, on the move generator of cozy-chess.

mod attacks;
mod evaluation;
mod fen;
#[cfg(feature = "tools")]
pub mod internals;
mod legality;
mod movegen;
mod moves;
mod notation;
mod pgn;
mod position;
mod schemas;
mod see;
mod strategy;
#[cfg(test)]
mod tests;

pub(crate) use notation::Chess;
pub(crate) use position::Position;
