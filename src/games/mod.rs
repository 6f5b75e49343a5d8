//! The games, one folder each, and what they must provide to be served.

pub(crate) mod backgammon;
pub(crate) mod chess;
pub(crate) mod connect_four;
mod error;
mod fields;
mod grid;
pub(crate) mod kalah;
pub(crate) mod mnk;
mod notation;
mod setup;
pub(crate) mod tree;

pub use error::{InputCode, InputError};
pub(crate) use fields::{Fields, NUMBER, number, quoted, whole_number};
pub use notation::Reason;
pub(crate) use notation::{
    Definition, Ending, Notation, Profile, Receiver, ScoreUnit, Script, Transcript,
};
pub use setup::Setup;
