//! A position as the caller describes it, before any game has looked at it.

use serde_json::Value;

use super::move_list::MoveList;
use super::{Declared, Extras, Role};
use crate::input::form::{Aliased, Shared, Unchecked};
use crate::input::{AsTyped, Echoed, InputError, Or, Request, Warnings, request};

pub(crate) const SIDE: Shared<Unchecked> = Shared("Side", Unchecked);
pub(crate) const MOVE: Shared<Unchecked> = Shared("Move", Unchecked);

request! {
    /// An unchecked description of a position. Every field may be left out.
    #[derive(Clone, Debug, Default)]
    #[non_exhaustive]
    pub struct Setup {
        /// The board, in any of the game's forms. Left out: the start position. It may be called `fen`.
        pub board: Option<Value> = Aliased(Shared("Board", Unchecked), &["fen"]),
        /// With hidden information, all that the side `to_move` knows, in place of `board`.
        pub observation: Option<Value> = Unchecked,
        /// The side to move on `board`. May be left out where the board settles it.
        pub to_move: Option<Value> = Aliased(SIDE, &["side_to_move", "turn"]),
        /// The game's options.
        pub rules: Option<Value> = Shared("Rules", Unchecked),
        /// The string that `moves` was split from, to be split again once the game is known.
        pub(crate) typed_moves: Option<String> = AsTyped("moves"),
        /// Moves to play from `board` first: an array, or one string such as `e2e4 e7e5`.
        pub moves: Vec<Value> = Or(MoveList, Vec::new()),
        /// The whole game as text, under the name of its format.
        pub(crate) texts: Extras = Declared(&[Role::Text]),
        /// Which game of a file's text to read, from 1. It is needed where that holds several.
        pub game_number: Option<u32> = 1..=i32::MAX as u32,
        /// The fields that the game adds to a position.
        pub(crate) extras: Extras = Declared(&[Role::Start, Role::Luck, Role::Ruling, Role::Shown]),
        /// The `status` of a position or a record that is posted back.
        pub(crate) status: Option<Value> = Echoed,
        /// What was noticed before the game looked at it, for the position's `warnings`.
        pub(crate) warnings: Vec<String> = Warnings,
    }
    const IGNORED: &[&str] =
        &["legal_moves", "legal_move_details", "position_id", "view", "diagram", "warnings"];
}

impl Setup {
    /// The most moves that a setup, and so a session, may hold.
    pub const MAX_MOVES: usize = 4096;

    /// Reads a setup from the JSON of a request. Unlike the fields of this type, that can also hold what
    /// only some games take, such as `pgn` or `dice`.
    pub fn from_json(json: Value) -> Result<Self, InputError> {
        Self::read("", Some(json))
    }

    /// Whether it gives any moves, as a list or as text.
    pub(crate) fn has_moves(&self) -> bool {
        !self.moves.is_empty() || !self.texts.is_empty()
    }

    /// The whole game that it gives as text.
    pub(crate) fn text(&self) -> Option<&str> {
        self.texts.values().find_map(Value::as_str)
    }
}
