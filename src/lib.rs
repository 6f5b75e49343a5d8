//! A game-AI engine and the service around it.

mod games;
pub mod search;

/// What the programs in `tools/` need. It is not covered by the compatibility promise.
#[cfg(feature = "tools")]
#[doc(hidden)]
pub mod internals {
    pub use crate::games::connect_four::book as connect_four_book;
}
