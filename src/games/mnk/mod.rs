//! The m,n,k games: take turns to place stones, and get k in a row. Tic-tac-toe is 3,3,3 and gomoku 15,15,5.

mod cell;
pub(crate) mod five;
mod notation;
mod position;
mod strategy;
mod symmetry;
mod windows;

pub(crate) use notation::{GOMOKU, TIC_TAC_TOE, open};
