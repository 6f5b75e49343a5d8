//! Minimax that shows its reasoning: traced searches, trees of your own, exercises, and payoff tables.
//!
//! [`Position::trace`](crate::Position::trace) traces a real game.

pub(crate) mod decisions;
mod picture;
pub(crate) mod trace;
pub(crate) mod tree;

pub use decisions::{
    Decision, Fractions, InfoGap, MinimaxRegret, Mixed, SaddlePoint, Verdict, solve_table,
};
pub use trace::{Bound, NodeKind, Trace, TraceNode, TraceOptions, Update};
pub use tree::{Exercise, generate_tree, solve_tree};
