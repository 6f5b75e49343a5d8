//! What the tuner needs.

pub use super::evaluation::{Weights, features::Features, terms};
pub use super::exchange::worth;
pub use super::position::Position;
