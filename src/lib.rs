//! A game-AI engine, and the service around it.
//!
//! [`Position`] plays any built-in game, with boards and moves as JSON:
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
//! [`search`] runs the same searches on a game of your own. To serve that game too, implement
//! [`Notation`] and add it to a [`Catalogue`]. [`teaching`] shows how a search reasons.
//! With the default feature `scripts`, `Catalogue::add_script` adds a game written in JavaScript.
//!
//! Without the default feature `server`, the crate has no HTTP and no Tokio.

// The layers below the server do not know which of their parts only it, or only a script, uses.
#![cfg_attr(not(all(feature = "server", feature = "scripts")), allow(dead_code, unused_imports))]

#[cfg(feature = "server")]
mod cli;
mod engine;
mod games;
#[cfg(feature = "server")]
mod http;
mod input;
mod learn;
pub mod search;
#[cfg(feature = "server")]
mod sessions;
pub mod teaching;

pub use engine::{
    Analysis, BestMove, Catalogue, Fault, Grade, GradeCounts, GradedMove, MatchReport,
    PlayerReport, Position, Proven, Query, Review, ScoredMove, SideSummary, Snapshot, State,
    Status,
};
pub use games::{GeneralGame, Notation, Probabilities, Profile, Reason, Setup, Start};
pub use input::{InputCode, InputError};
pub use search::general::Actor;
pub use search::plan::Algorithm;

/// Serves a [`Catalogue`]: as a program of its own, or inside an axum application.
#[cfg(feature = "server")]
pub mod server {
    pub use crate::cli::run;
    pub use crate::http::router;
}

/// What this repository's own programs and tests need. It may change in any release.
#[doc(hidden)]
pub mod internals {
    /// What the trainers share.
    #[cfg(any(feature = "server", feature = "tools"))]
    pub mod learn {
        pub use crate::learn::*;
        pub use crate::search::random::Random;
    }

    #[cfg(feature = "tools")]
    pub use crate::games::{
        backgammon::internals as backgammon, chess::internals as chess,
        connect_four::book as connect_four_book, go::internals as go, kalah::internals as kalah,
        mnk::five::internals as gomoku,
    };

    /// The service with the built-in games.
    #[cfg(feature = "server")]
    pub fn router(flags: &[&str]) -> Result<axum::Router, Box<dyn std::error::Error>> {
        crate::server::router(crate::Catalogue::builtin(), flags)
    }
}
