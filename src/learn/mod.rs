//! What every trainer shares: the format of weights, the optimiser, and the loop of self-play.

#[cfg(any(feature = "server", feature = "tools"))]
mod adam;
#[cfg(any(feature = "server", feature = "tools"))]
mod self_play;
pub mod simd;
#[cfg(feature = "tools")]
pub mod sparse;
pub(crate) mod value;
pub mod weights;

#[cfg(any(feature = "server", feature = "tools"))]
pub use self::{
    adam::Adam,
    self_play::{Run, Trainer, save},
};
