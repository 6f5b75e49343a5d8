//! Every game behind one interface: the catalogue, levels, review, traces and the blocking pool.

pub(crate) mod catalogue;
pub(crate) mod decisions;
mod dice;
mod dice_textbook;
mod diceless;
mod error;
pub(crate) mod level;
#[cfg(feature = "server")]
pub(crate) mod pool;
mod position;
mod query;
mod reply;
pub(crate) mod review;
mod state;
mod think;
pub(crate) mod trace;

pub(crate) use error::EngineError;
pub use position::Position;
pub(crate) use position::{Turn, plain_text, read_dice};
pub use query::{Algorithm, Query};
pub(crate) use query::{Clock, DEFAULT_TIME_MS};
pub use reply::{Analysis, BestMove, Probabilities, Proven, ScoredMove, Snapshot, State, Status};
pub(crate) use reply::{Described, Points};
pub(crate) use state::Dice;
pub(crate) use think::Watcher;
