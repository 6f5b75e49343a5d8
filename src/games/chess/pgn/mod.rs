//! Portable Game Notation.

mod read;
mod write;

pub(super) use read::expand;
pub(super) use write::write;
