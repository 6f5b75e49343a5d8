//! What the marks in a grid's cells mean. That can depend on the other marks: 1 is X among numbers,
//! and an empty cell among letters.

use serde_json::Value;

use crate::input::{InputCode, InputError, quoted, whole_number};
use crate::search::Side;

/// A cell as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Blank,
    Letter(Side),
    Colour(Side),
    Number(i128),
}

impl Mark {
    pub fn from_char(symbol: char, colours: bool) -> Option<Self> {
        match symbol.to_ascii_uppercase() {
            '.' | '-' | '_' | ' ' | '\u{a0}' | '·' | '*' => Some(Self::Blank),
            'X' | '×' | '❌' => Some(Self::Letter(Side::First)),
            'O' | '⭕' => Some(Self::Letter(Side::Second)),
            'R' if colours => Some(Self::Colour(Side::First)),
            'Y' if colours => Some(Self::Colour(Side::Second)),
            other => other.to_digit(10).map(|digit| Self::Number(digit.into())),
        }
    }

    pub fn from_json(value: &Value, colours: bool) -> Option<Self> {
        if let Some(number) = whole_number(value) {
            return Some(Self::Number(number));
        }
        let text = if value.is_null() { "" } else { value.as_str()?.trim() };
        let mut symbols = text.chars();
        match (symbols.next(), symbols.next()) {
            (None, _) => Some(Self::Blank),
            (Some(symbol), None) => Self::from_char(symbol, colours),
            _ if colours && text.eq_ignore_ascii_case("red") => Some(Self::Colour(Side::First)),
            _ if colours && text.eq_ignore_ascii_case("yellow") => Some(Self::Colour(Side::Second)),
            _ => None,
        }
    }

    /// The error for cell number `cell`, which holds no mark.
    pub fn unreadable(cell: usize, written: &Value) -> InputError {
        InputError::invalid_board(format!(
            "cell {cell} holds {}; write X, O, or . for an empty cell",
            quoted(written)
        ))
    }
}

/// The stones that `marks` stand for.
pub(super) fn interpret(marks: &[Mark]) -> Result<Vec<Option<Side>>, InputError> {
    let ambiguous = |why: &str| {
        let detail = format!("the board is ambiguous: {why}; write X, O, and . for an empty cell");
        Err(InputError::new(InputCode::AmbiguousBoard, "board", detail))
    };
    let letters = marks.iter().any(|mark| matches!(mark, Mark::Letter(_)));
    let colours = marks.iter().any(|mark| matches!(mark, Mark::Colour(_)));
    let numbers = || {
        marks.iter().zip(0..).filter_map(|(mark, cell)| {
            if let Mark::Number(number) = mark { Some((cell, *number)) } else { None }
        })
    };
    let has = |number| marks.contains(&Mark::Number(number));
    let are_labels =
        [0, 1].into_iter().any(|first| numbers().all(|(cell, number)| number == cell + first));
    // Without letters, numbers are sides, unless the board is nothing but its cells' numbers.
    let labelled =
        are_labels && (letters || colours || (marks.len() > 3 && numbers().count() == marks.len()));

    if letters && colours {
        return ambiguous("it mixes X and O with red and yellow");
    }
    if has(0) && marks.contains(&Mark::Blank) && !(labelled && numbers().count() > 1) {
        return ambiguous("0 stands beside other empty cells, so it may be a side");
    }
    if (letters || colours) && !labelled && numbers().any(|(_, number)| number != 0) {
        return ambiguous("it mixes letters with numbers that are not the cells' own");
    }
    if has(2) && has(-1) {
        return ambiguous("both 2 and -1 may be O");
    }
    let stone = |(cell, &mark)| match mark {
        Mark::Letter(side) | Mark::Colour(side) => Ok(Some(side)),
        Mark::Blank | Mark::Number(0) => Ok(None),
        Mark::Number(_) if labelled => Ok(None),
        Mark::Number(1) => Ok(Some(Side::First)),
        Mark::Number(2 | -1) => Ok(Some(Side::Second)),
        Mark::Number(other) => Err(Mark::unreadable(cell, &Value::from(other as i64))),
    };
    marks.iter().enumerate().map(stone).collect()
}
