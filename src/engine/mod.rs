//! Every game behind one interface: the catalogue, levels, review and the blocking pool.

mod adapters;
mod catalogue;
mod dice;
pub(crate) mod level;
#[cfg(feature = "server")]
pub(crate) mod pool;
mod position;
pub(crate) mod query;
mod replay_budget;
mod reply;
pub(crate) mod review;
#[cfg(feature = "scripts")]
mod scripts;
pub(crate) mod state;
mod stated;
mod text;
pub(crate) mod think;
pub(crate) mod trace;

pub use catalogue::Catalogue;
pub(crate) use catalogue::GameKind;
#[cfg(feature = "server")]
pub(crate) use catalogue::ScriptName;
pub use position::Position;
pub(crate) use position::Turn;
#[cfg(feature = "server")]
pub(crate) use query::MAX_THREADS;
pub use query::Query;
pub(crate) use query::{Clock, DEFAULT_TIME_MS};
pub(crate) use replay_budget::ReplayBudget;
pub use reply::{Analysis, BestMove, Proven, ScoredMove, Snapshot, State, Status};
pub use review::{Fault, Grade, GradeCounts, GradedMove, Review, SideSummary};
