//! Minimax that shows its reasoning: traced searches, trees of your own, and payoff tables.
//!
//! [`Position::trace`](crate::Position::trace) traces a real game.

pub(crate) mod decisions;
pub(crate) mod trace;
pub(crate) mod tree;

pub use decisions::{Decision, Maximin, MinimaxRegret, Mixed, SaddlePoint, solve_table};
pub use trace::{Bound, NodeKind, Trace, TraceNode, TraceOptions};
pub use tree::solve_tree;
