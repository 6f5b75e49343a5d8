//! Portable Game Notation.

mod header;
mod read;
mod split;
mod tokens;
mod write;

pub(super) use read::expand;
pub(super) use split::COLLECTION;
pub(super) use write::write;

use crate::input::InputError;

fn refusal(detail: impl AsRef<str>) -> InputError {
    InputError::invalid("pgn", format!("the PGN {}", detail.as_ref()))
}
