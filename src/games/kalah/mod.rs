//! Kalah: sow seeds round the board, and gather the most in your store.

mod endgames;
#[cfg(feature = "tools")]
pub mod internals;
mod layouts;
mod notation;
mod position;
mod proof_cost;
mod row;
mod schemas;
mod strategy;

pub(crate) use notation::{PROFILE, open};
