//! What every trainer shares: the layers of a network, the format of weights, the optimiser, and the loop of self-play.

#[cfg(any(feature = "server", feature = "tools"))]
mod adam;
pub mod layers;
#[cfg(any(feature = "server", feature = "tools"))]
mod self_play;
pub mod simd;
pub(crate) mod value;
pub mod weights;

#[cfg(any(feature = "server", feature = "tools"))]
pub use self::{
    adam::Adam,
    self_play::{Run, Trainer, save},
};
