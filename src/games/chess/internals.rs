//! What the tuner needs.

pub use super::evaluation::{Features, Weights, terms, worth};
pub use super::position::Position;
