//! What the trainer needs.

pub use super::network::{HIDDEN, LANES, LOGIT, MAX_ACTIVE, Network, ONE, Weights};
pub use super::patterns::{CLASSES, Power, classes};
pub use super::position::Position;
pub use super::shapes::SHAPES;
pub use super::tactics::Danger;
