//! Kalah: sow seeds round the board, and gather the most in your store.

mod notation;
mod position;
mod row;
mod strategy;

pub(crate) use notation::Kalah;
