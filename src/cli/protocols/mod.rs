//! The text protocols by which other programs drive an engine.

pub(super) mod gomocup;
pub(super) mod gtp;
pub(super) mod uci;

/// The most that a clock in Go or gomoku gives to one move. A clock of days is meant for a person, and
/// neither protocol can stop a search.
const LONGEST_MOVE_MS: u64 = 30_000;
