//! Connect Four: stones drop down columns, and four in a row win.

#[cfg_attr(not(feature = "tools"), allow(dead_code, reason = "only the builder writes entries"))]
pub mod book;
mod notation;
mod parity;
mod position;
mod shape;
mod strategy;

pub(crate) use notation::{PROFILE, open};
