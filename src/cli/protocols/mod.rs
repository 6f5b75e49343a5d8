//! The text protocols by which other programs drive an engine.

pub(super) mod gomocup;
pub(super) mod gtp;
pub(super) mod uci;

use crate::engine::{MAX_THREADS, Query};

/// The flags of a protocol that has no options of its own for these.
#[derive(Clone, Copy, clap::Args)]
pub(super) struct Strength {
    /// The engine's strength, from 1 (a child can win) to 10 [default: 10]
    #[arg(long, env = "MINIMAXD_LEVEL", value_parser = clap::value_parser!(u8).range(1..=10))]
    level: Option<u8>,
    /// With a depth or a level below 10, makes the engine's choices repeatable
    #[arg(long, env = "MINIMAXD_SEED")]
    seed: Option<u64>,
    /// The most threads for a search
    #[arg(long, env = "MINIMAXD_THREADS", value_parser = clap::value_parser!(u16).range(1..=i64::from(MAX_THREADS)))]
    threads: Option<u16>,
}

impl From<Strength> for Query {
    fn from(Strength { level, seed, threads }: Strength) -> Self {
        Self { level, seed, threads, ..Self::default() }
    }
}

/// The most that a clock in Go or gomoku gives to one move. A clock of days is meant for a person, and
/// neither protocol can stop a search.
const LONGEST_MOVE_MS: u64 = 30_000;
