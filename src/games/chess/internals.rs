//! What the tuner and the maker of the endgame tables need.

pub use super::endgames::layout::{KBNK, KPK, KQKR, Material};
pub use super::evaluation::inputs::{BUCKET_INPUTS, BUCKETS, INPUTS, Perspectives, Planes};
pub use super::evaluation::nnue::{
    HIDDEN, INPUT_ONE, Network, OUTPUT_CENTIPAWNS, OUTPUT_ONE, PRESSED, PRESSURE_SHIFT, ROWS,
};
pub use super::evaluation::pressure::{COUNTS, pressure};
pub use super::evaluation::{Balance, MIDDLEGAME, WHOLE_SHARE, board_to_learn_from, share};
pub use super::position::Position;
