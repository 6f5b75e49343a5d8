//! The games, one folder each, and what a game provides to be served.

pub(crate) mod backgammon;
pub(crate) mod chess;
pub(crate) mod collection;
pub(crate) mod connect_four;
mod cube;
mod definition;
mod dice;
mod ending;
pub(crate) mod go;
mod grid;
pub(crate) mod kalah;
pub(crate) mod mnk;
pub(crate) mod move_list;
mod notation;
mod profile;
pub(crate) mod schema;
#[cfg(feature = "scripts")]
pub(crate) mod script;
pub(crate) mod setup;
mod territory;
mod transcript;

pub(crate) use cube::{Cube, CubeView, Settlement, Stake};
pub use definition::Start;
pub(crate) use definition::{Definition, Receiver, Registry};
pub use dice::Probabilities;
pub(crate) use dice::{DICE, Dice, Equity, WithDice};
pub(crate) use ending::Ending;
pub use ending::Reason;
#[cfg(feature = "server")]
pub(crate) use move_list::MoveList;
pub use notation::Notation;
pub(crate) use notation::Refusal;
pub use profile::Profile;
pub(crate) use profile::{CHANCE, PLAIN_LADDER, Pieces, ScoreUnit, TextForm, logistic};
pub use setup::Setup;
pub(crate) use territory::{Count, Ownership, WithTerritory};
pub(crate) use transcript::{Export, Note, Transcript};

/// Offers `registry` each built-in game, in the order that they are listed.
pub(crate) fn register_all(registry: &mut impl Registry) {
    registry.register::<mnk::TicTacToe>();
    registry.register::<mnk::Gomoku>();
    registry.register::<connect_four::ConnectFour>();
    registry.register::<kalah::Kalah>();
    registry.register::<chess::Chess>();
    registry.register::<backgammon::Backgammon>();
    registry.register::<go::Go>();
}
