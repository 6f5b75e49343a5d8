//! The games, one folder each, and what a game provides to be served.

pub(crate) mod adapter;
pub(crate) mod backgammon;
pub(crate) mod chess;
pub(crate) mod collection;
pub(crate) mod connect_four;
pub(crate) mod diagram;
mod ending;
mod extras;
pub(crate) mod general;
pub(crate) mod go;
mod grid;
pub(crate) mod kalah;
pub(crate) mod mnk;
pub(crate) mod model;
pub(crate) mod move_list;
mod notation;
pub(crate) mod observed;
pub(crate) mod openapi;
mod profile;
#[cfg(feature = "scripts")]
pub(crate) mod script;
pub(crate) mod setup;
mod sides;
mod start;
pub(crate) mod state;
pub(crate) mod trained;
pub(crate) mod trainee;
mod transcript;
pub(crate) mod view;

pub(crate) use adapter::erase;
pub(crate) use ending::Ending;
pub use ending::Reason;
pub(crate) use extras::{Declared, Extra, Extras, Role, extras};
pub use general::GeneralGame;
pub use model::Probabilities;
pub(crate) use move_list::MoveList;
pub use notation::Notation;
pub(crate) use notation::Refusal;
pub use profile::Profile;
pub(crate) use profile::{CHANCE, PLAIN_LADDER, Pieces, ScoreUnit, TextForm, logistic};
pub use setup::Setup;
pub(crate) use sides::{NOBODY, Sides};
pub use start::Start;
pub(crate) use transcript::{Export, Note, Transcript};

/// The first position of a game, or why a caller cannot start so.
pub(crate) type Opened = Result<Box<dyn state::State>, crate::input::InputError>;

/// A built-in game. Unlike a game from outside, it may pick a type of position to suit the board's size.
pub(crate) struct Definition {
    pub profile: Profile,
    pub open: fn(&mut Start) -> Opened,
}

/// In the order that they are listed.
pub(crate) const BUILT_IN: [Definition; 7] = [
    Definition { profile: mnk::TIC_TAC_TOE, open: |start| mnk::open(start, 3, 3) },
    Definition { profile: mnk::GOMOKU, open: |start| mnk::open(start, 15, 5) },
    Definition { profile: connect_four::PROFILE, open: connect_four::open },
    Definition { profile: kalah::PROFILE, open: kalah::open },
    Definition { profile: chess::PROFILE, open: chess::open },
    Definition { profile: backgammon::PROFILE, open: backgammon::open },
    Definition { profile: go::PROFILE, open: go::open },
];

/// Their profiles alone. A program that only reads these is built without the games' searches.
static PROFILES: [Profile; BUILT_IN.len()] = {
    let mut profiles = [BUILT_IN[0].profile; BUILT_IN.len()];
    let mut index = 1;
    while index < profiles.len() {
        profiles[index] = BUILT_IN[index].profile;
        index += 1;
    }
    profiles
};
