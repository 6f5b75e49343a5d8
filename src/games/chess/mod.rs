//! Chess, on the move generator of cozy-chess.

mod attacks;
mod castling;
mod endgames;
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

pub(crate) use fen::Variant;
pub(crate) use notation::{PROFILE, open};
pub(crate) use position::Position;
