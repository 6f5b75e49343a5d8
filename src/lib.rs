//! A game-AI engine, and the service around it.
//!
//! [`Position`] plays any game in the catalogue, with boards and moves as JSON:
//!
//! ```
//! use minimaxd::search::Searcher;
//! use minimaxd::{Position, Query, Setup};
//! use serde_json::json;
//!
//! let setup = Setup::from_json(json!({"board": ["XX.", "OO.", "..."], "to_move": "X"}))?;
//! let position = Position::open("tic-tac-toe", setup)?;
//! let found = position.best_move(&mut Searcher::new(64 << 20), &Query::default())?;
//! assert_eq!(found.best_move, Some(json!(2)));
//! assert!(found.exact);
//! # Ok::<(), minimaxd::InputError>(())
//! ```
//!
//! [`search`] runs the same searches on a game of your own. Without the default feature `server`,
//! the crate has no HTTP and no Tokio.

// Much of the engine is reached only through the service.
#![cfg_attr(not(feature = "server"), allow(dead_code, unused_imports))]

#[cfg(feature = "server")]
mod cli;
mod engine;
mod games;
#[cfg(feature = "server")]
mod http;
pub mod search;
#[cfg(feature = "server")]
mod sessions;

pub use engine::{
    Algorithm, Analysis, BestMove, Position, Probabilities, Proven, Query, ScoredMove, Snapshot,
    State, Status,
};
pub use games::{InputCode, InputError, Reason, Setup};

/// What this repository's own programs and tests need. It may change in any release.
#[doc(hidden)]
pub mod internals {
    #[cfg(feature = "tools")]
    pub use crate::games::{
        backgammon::internals as backgammon, chess::internals as chess,
        connect_four::book as connect_four_book, kalah::internals as kalah,
    };
    #[cfg(feature = "server")]
    pub use crate::{cli::main, http::router};

    /// Reads, solves and draws a caller's tree, for the fuzzer.
    pub fn draw_tree(json: serde_json::Value) -> Option<String> {
        use crate::engine::trace::{TraceRequest, solve_tree};
        use crate::search::{Limits, Searcher};
        let tree = crate::games::tree::Tree::read(json, None, None).ok()?;
        let trace = solve_tree(
            &mut Searcher::new(0),
            &tree,
            TraceRequest::default(),
            1000,
            Limits::default(),
        )
        .ok()?;
        Some(trace.svg() + &trace.dot())
    }
}
