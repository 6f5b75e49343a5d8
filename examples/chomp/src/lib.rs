//! Chomp: eat a square of a chocolate bar, and every square below it or to its right. The top left
//! one is poisoned, and whoever eats it loses.

use minimaxd::search::score::WIN;
use minimaxd::search::{Game, Key, Score, Searchable, Side};
use minimaxd::{Catalogue, InputError, Notation, Profile, Start};
use serde_json::{Value, json};

const MAX_SIDE: u8 = 8;

/// The built-in games, and Chomp.
pub fn catalogue() -> Result<Catalogue, InputError> {
    let mut profile = Profile::new("chomp", ["first", "second"]);
    profile.title = "Chomp";
    profile.move_help = "a row and a column from 0, such as [1, 2]";
    profile.example = r#"{"board": [4, 4, 2], "to_move": "second"}"#;
    profile.schemas = || json!({"board": {"type": "array", "items": {"type": "integer"}}});
    let mut catalogue = Catalogue::builtin();
    catalogue.add(profile, open)?;
    Ok(catalogue)
}

#[derive(Clone, Copy)]
pub struct Chomp {
    /// The squares left in each row.
    rows: [u8; MAX_SIDE as usize],
    to_move: Side,
}

/// The position that a caller asks for. By default the bar has 4 rows of 5.
pub fn open(start: &mut Start) -> Result<Chomp, InputError> {
    let Some(board) = start.board() else {
        let to_move = start.to_move().unwrap_or(Side::First);
        return Ok(Chomp { rows: [5, 5, 5, 5, 0, 0, 0, 0], to_move });
    };
    let is_bar = |rows: &Vec<u8>| {
        rows.len() <= MAX_SIDE.into()
            && rows.is_sorted_by(|a, b| a >= b)
            && rows.first() <= Some(&MAX_SIDE)
    };
    let given = serde_json::from_value(board.clone()).ok().filter(is_bar).ok_or_else(|| {
        InputError::invalid_board("give up to 8 rows' lengths of up to 8, longest first")
    })?;
    let to_move =
        start.to_move().ok_or_else(|| InputError::invalid("to_move", "say who is to move"))?;
    Ok(Chomp { rows: std::array::from_fn(|row| given.get(row).copied().unwrap_or(0)), to_move })
}

impl Game for Chomp {
    /// A row and a column.
    type Move = [u8; 2];
    type Value = Score;

    fn to_move(&self) -> Side {
        self.to_move
    }

    fn legal_moves(&self) -> impl Iterator<Item = [u8; 2]> {
        (0..).zip(self.rows).flat_map(|(row, length)| (0..length).map(move |column| [row, column]))
    }

    fn play(&self, [row, column]: [u8; 2]) -> Self {
        let mut rows = self.rows;
        rows[row.into()..].iter_mut().for_each(|length| *length = column.min(*length));
        Self { rows, to_move: !self.to_move }
    }

    /// With nothing left, the other side has eaten the poison.
    fn final_value(&self) -> Option<Score> {
        (self.rows[0] == 0).then_some(WIN)
    }

    fn estimate(&self) -> Score {
        0
    }
}

impl Searchable for Chomp {
    const MOVE_INDICES: usize = (MAX_SIDE * MAX_SIDE) as usize;

    fn key(&self) -> Key {
        Key::new(u64::from_le_bytes(self.rows).into())
    }

    fn move_index([row, column]: [u8; 2]) -> u16 {
        (row * MAX_SIDE + column).into()
    }

    fn solver_share(&self) -> u64 {
        16
    }
}

impl Notation for Chomp {
    fn board(&self) -> Value {
        self.rows.into_iter().take_while(|&length| length > 0).collect()
    }

    fn write_move(&self, square: [u8; 2]) -> Value {
        json!(square)
    }

    fn sketch(&self) -> Vec<String> {
        self.rows
            .iter()
            .filter(|&&length| length > 0)
            .map(|&length| "#".repeat(length.into()))
            .collect()
    }
}
