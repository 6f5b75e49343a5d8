//! What the trainer needs.

pub use super::board::{BAR, Board, CHECKERS, Checkers, HOME, OFF};
pub use super::evaluation::bear_off::{BEAR_OFF_HEADER, BearOff, MAX_ROLLS, home_board_index};
pub use super::evaluation::chances::{Chances, PAYOFFS};
pub use super::evaluation::inputs::Inputs;
pub use super::evaluation::network::{LEAK, Layer, Network, OUTPUTS, add_scaled};
pub use super::evaluation::{Evaluator, Networks, Phase};
pub use super::roll::Roll;
