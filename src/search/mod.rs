//! Game traits and the searches over them. Nothing here knows a particular game, JSON or Tokio.
//!
//! Implement [`Game`] to use the [`textbook`] searches, and [`Searchable`] as well to use [`auto`].

mod auto;
pub(crate) mod chance;
mod correction;
mod deepening;
mod game;
mod history;
mod late_moves;
mod move_loop;
mod ordering;
pub(crate) mod plan;
mod quiescence;
mod report;
mod root;
pub mod score;
mod searcher;
mod selective;
mod solver;
mod table;
pub mod textbook;
mod threats;
mod variation;

pub use auto::{Options, auto};
pub(crate) use game::is_third_occurrence;
pub use game::{Chance, Game, Priority, Searchable, Side, TACTICAL, Threat};
pub use report::{Line, Outcome, Report, StoppedBy};
pub use score::{Bounds, Score, Value};
pub(crate) use searcher::{Host, Stop};
pub use searcher::{Limits, MAX_DEPTH, Searcher};
pub use table::Key;
pub(crate) use table::{Table, scramble};
