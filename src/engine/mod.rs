//! Every game behind one interface: the catalogue, levels, review and the blocking pool.

pub(crate) mod bot;
mod catalogue;
pub(crate) mod level;
mod luck;
pub(crate) mod matches;
mod network;
#[cfg(feature = "server")]
pub(crate) mod pool;
mod position;
pub(crate) mod query;
mod replay_budget;
mod reply;
pub(crate) mod review;
#[cfg(feature = "scripts")]
pub(crate) mod scripts;
mod stated;
mod text;
pub(crate) mod think;
pub(crate) mod trace;
#[cfg(feature = "server")]
pub(crate) mod train;

pub use catalogue::Catalogue;
pub(crate) use catalogue::ScriptName;
pub(crate) use catalogue::{CurrentGames, GameKind};
pub(crate) use luck::take_last_fields;
pub use matches::{MatchReport, PlayerReport};
pub use position::Position;
pub(crate) use position::Turn;
pub(crate) use query::MAX_THREADS;
pub use query::Query;
pub(crate) use query::{Clock, DEFAULT_TIME_MS};
pub(crate) use replay_budget::ReplayBudget;
pub use reply::{Analysis, BestMove, Proven, ScoredMove, Snapshot, State, Status};
pub use review::{Fault, Grade, GradeCounts, GradedMove, Review, SideSummary};
