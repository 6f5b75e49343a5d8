//! Game traits and the searches over them. Nothing here knows a particular game, JSON or Tokio.
//!
//! Implement [`Game`] to use the [`textbook`] searches, and [`Searchable`] as well to use [`auto`] and [`mcts`].

pub(crate) mod auto;
pub(crate) mod expectimax;
mod game;
pub(crate) mod general;
mod host;
mod limits;
mod margins;
pub(crate) mod mcts;
pub(crate) mod plan;
pub(crate) mod portfolio;
mod pv;
mod pvs;
pub(crate) mod random;
mod report;
mod root;
pub mod score;
mod searchable;
mod searcher;
mod solver;
pub(crate) mod sort;
pub mod textbook;
mod tt;

pub use auto::{Options, auto};
pub use game::{Chance, Game, Side, Stochastic};
pub(crate) use host::Host;
pub(crate) use host::Stop;
pub use limits::{Limits, MAX_DEPTH};
pub use margins::Margins;
pub use mcts::mcts;
pub use report::{Line, Outcome, Report, StoppedBy};
pub(crate) use report::{Progress, with_lines, with_scores};
pub use score::{Bounds, Score, Value};
pub(crate) use searchable::is_third_occurrence;
pub use searchable::{Priority, Searchable, TACTICAL, Threat};
#[cfg(feature = "scripts")]
pub(crate) use searcher::GameSignals;
pub(crate) use searcher::Job;
pub use searcher::Searcher;
pub(crate) use solver::{CostScale, Endgames};
pub use tt::Key;
pub(crate) use tt::Table;
pub(crate) use tt::scramble;

/// A hash of `bytes` that no release changes.
pub(crate) fn hash_of(seed: u64, bytes: impl Iterator<Item = u8>) -> u64 {
    bytes.fold(scramble(seed), |bits, byte| scramble(bits ^ u64::from(byte)))
}
