//! A game-AI engine and the service around it.

mod engine;
mod games;
pub mod search;

pub use engine::{
    Algorithm, Analysis, BestMove, Position, Probabilities, Proven, Query, ScoredMove, Snapshot,
    State, Status,
};
pub use games::{InputCode, InputError, Reason, Setup};

/// What the programs in `tools/` need. It is not covered by the compatibility promise.
#[cfg(feature = "tools")]
#[doc(hidden)]
pub mod internals {
    pub use crate::games::connect_four::book as connect_four_book;
}
pub(crate) fn t(_: usize) -> i32 {
    0
}
