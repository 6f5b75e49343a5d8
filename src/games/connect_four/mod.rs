//! Connect Four: stones drop down columns, and four in a row win.

pub mod book;
mod notation;
mod parity;
mod position;
mod shape;
mod strategy;

pub(crate) use notation::ConnectFour;
