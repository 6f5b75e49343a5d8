//! A position as the caller describes it, before any game has looked at it.

use serde_json::Value;
use utoipa::ToSchema;

use super::{Fields, InputError};

/// An unchecked description of a position. Every field may be left out.
#[derive(Clone, Debug, Default, ToSchema)]
#[non_exhaustive]
pub struct Setup {
    /// The board, in any of the game's forms. Left out: the start position.
    pub board: Option<Value>,
    /// The side to move on `board`. May be left out where the board settles it.
    pub to_move: Option<Value>,
    /// The game's options.
    #[schema(value_type = Option<Object>)]
    pub rules: Option<Value>,
    /// Moves to play from `board` first.
    #[schema(required = false, max_items = 4096)]
    pub moves: Vec<Value>,
    /// Connect Four only, in place of `moves`: the columns played, as digits from 1.
    pub sequence: Option<String>,
    /// Chess only, in place of `board` and `moves`: a game in PGN.
    pub pgn: Option<String>,
    /// Backgammon only: the roll to play, after `moves`.
    #[schema(value_type = Option<Vec<u8>>, min_items = 2, max_items = 2)]
    pub dice: Option<Value>,
}

impl Setup {
    /// The most moves that a setup, and so a session, may hold.
    pub const MAX_MOVES: usize = 4096;

    /// Reads a setup from a JSON object with the fields of this type.
    pub fn from_json(json: Value) -> Result<Self, InputError> {
        let mut fields = Fields::new("", Some(json))?;
        let setup = Self::read(&mut fields)?;
        fields.finish().map(|()| setup)
    }

    pub(crate) fn read(fields: &mut Fields) -> Result<Self, InputError> {
        fields.ignore(&["status", "legal_moves", "legal_move_details", "position_id", "warnings"]);
        let digits = |value: &Value| {
            value.as_str().map(str::to_owned).or_else(|| Some(value.as_u64()?.to_string()))
        };
        Ok(Self {
            board: fields.take("board")?,
            to_move: fields.take_any("to_move", &["side_to_move", "turn"])?,
            rules: fields.take("rules")?,
            moves: fields.list("moves", Self::MAX_MOVES)?.unwrap_or_default(),
            sequence: fields.read("sequence", "a string of digits", digits)?,
            pgn: fields.text("pgn")?,
            dice: fields.take("dice")?,
        })
    }

    /// The game's options, ready to be read.
    pub(crate) fn rule_fields(&self) -> Result<Fields, InputError> {
        Fields::new("rules", self.rules.clone())
    }
}
