//! A position as the caller describes it, before any game has looked at it.

use serde_json::Value;

use super::move_list::MoveList;
use crate::input::form::{Aliased, Scalar, Shared, TEXT, Unchecked};
use crate::input::{AsTyped, Echoed, InputError, Or, Request, Warnings, request};

pub(crate) const SIDE: Shared<Unchecked> = Shared("Side", Unchecked);
pub(crate) const MOVE: Shared<Unchecked> = Shared("Move", Unchecked);

const DIGITS: Scalar<String> = Scalar {
    expected: "a string of digits",
    read: |value| value.as_str().map(str::to_owned).or_else(|| Some(value.as_u64()?.to_string())),
    ..TEXT
};

request! {
    /// An unchecked description of a position. Every field may be left out.
    #[derive(Clone, Debug, Default)]
    #[non_exhaustive]
    pub struct Setup {
        /// The board, in any of the game's forms. Left out: the start position. It may be called `fen`.
        pub board: Option<Value> = Aliased(Shared("Board", Unchecked), &["fen"]),
        /// The side to move on `board`. May be left out where the board settles it.
        pub to_move: Option<Value> = Aliased(SIDE, &["side_to_move", "turn"]),
        /// The game's options.
        pub rules: Option<Value> = Shared("Rules", Unchecked),
        /// The string that `moves` was split from, to be split again once the game is known.
        pub(crate) typed_moves: Option<String> = AsTyped("moves"),
        /// Moves to play from `board` first: an array, or one string such as `e2e4 e7e5`.
        pub moves: Vec<Value> = Or(MoveList, Vec::new()),
        /// Connect Four only, in place of `moves`: the columns played, as digits from 1.
        pub sequence: Option<String> = DIGITS,
        /// Chess only, in place of `board` and `moves`: a game in PGN.
        pub pgn: Option<String> = TEXT,
        /// Backgammon only, in place of `moves`: the text of a `.mat` file.
        pub mat: Option<String> = TEXT,
        /// Go only, in place of `board`, `rules` and `moves`: a game in SGF.
        pub sgf: Option<String> = TEXT,
        /// Which game of `pgn`, `mat` or `sgf` to read, from 1. It is needed where they hold several.
        pub game_number: Option<u32> = 1..=i32::MAX as u32,
        /// Go only: the point of `board` where a ko may not be retaken at once.
        pub ko: Option<Value> = MOVE,
        /// Go only: the passes that led to `board`. Two have ended the game.
        pub passes: Option<u8> = 0..=2,
        /// Backgammon only: the roll to play, after `moves`.
        pub dice: Option<Value> = Shared("Dice", Unchecked),
        /// Backgammon only: the doubling cube on `board`, where `rules` has `cube` or `match`.
        pub cube: Option<Value> = Shared("Cube", Unchecked),
        /// The `status` of a position or a record that is posted back.
        pub(crate) status: Option<Value> = Echoed,
        /// What was noticed before the game looked at it, for the position's `warnings`.
        pub(crate) warnings: Vec<String> = Warnings,
    }
    const IGNORED: &[&str] =
        &["legal_moves", "legal_move_details", "position_id", "match_id", "xgid", "view", "warnings"];
}

impl Setup {
    /// The most moves that a setup, and so a session, may hold.
    pub const MAX_MOVES: usize = 4096;

    /// Reads a setup from a JSON object with the fields of this type.
    pub fn from_json(json: Value) -> Result<Self, InputError> {
        Self::read("", Some(json))
    }

    /// Whether it gives any moves, as a list or as text.
    #[cfg(feature = "server")]
    pub(crate) fn has_moves(&self) -> bool {
        !self.moves.is_empty() || self.has_text()
    }

    /// Whether it gives a whole game as text.
    #[cfg(feature = "server")]
    pub(crate) fn has_text(&self) -> bool {
        self.text().is_some()
    }

    /// The whole game that it gives as text.
    #[cfg(feature = "server")]
    pub(crate) fn text(&self) -> Option<&str> {
        [&self.sequence, &self.pgn, &self.mat, &self.sgf].into_iter().find_map(Option::as_deref)
    }

    /// Takes out each field that holds a whole game as text, with its name.
    pub(crate) fn take_texts(&mut self) -> impl Iterator<Item = (&'static str, String)> + use<> {
        [
            ("sequence", self.sequence.take()),
            ("pgn", self.pgn.take()),
            ("mat", self.mat.take()),
            ("sgf", self.sgf.take()),
        ]
        .into_iter()
        .filter_map(|(field, text)| Some((field, text?)))
    }
}
