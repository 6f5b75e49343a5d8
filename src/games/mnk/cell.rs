//! The ways to name a cell.

use serde_json::{Value, json};

use super::windows::Rules;
use crate::input::whole_number;

#[derive(Clone, Copy)]
enum Style {
    /// `4`
    Number,
    /// `{"row": 1, "column": 1}`
    Object,
    /// `[1, 1]`
    Array,
    /// `"1 1"` or `"1,1"`
    Pair,
    /// `"b2"`: letters from the left, ranks from 1 at the bottom.
    Algebraic,
}

/// A cell as it was named, which may be off the board.
pub(super) struct Named {
    row: i64,
    column: i64,
    style: Style,
}

impl Named {
    pub fn read(text: &Value, rules: Rules) -> Option<Self> {
        let number = |value: &Value| i32::try_from(whole_number(value)?).ok().map(i64::from);
        let pair = |row: &Value, column: &Value, style| {
            Some(Self { row: number(row)?, column: number(column)?, style })
        };
        if let Some(cell) = number(text) {
            let columns = i64::from(rules.columns);
            let (row, column) = (cell.div_euclid(columns), cell.rem_euclid(columns));
            return Some(Self { row, column, style: Style::Number });
        }
        match text {
            Value::Object(fields) => {
                pair(fields.get("row")?, fields.get("column").or(fields.get("col"))?, Style::Object)
            }
            Value::Array(both) if both.len() == 2 => pair(&both[0], &both[1], Style::Array),
            _ => {
                let text = text.as_str()?.trim().trim_matches(['(', ')', '[', ']']);
                let halves = text.split_once(',').or(text.split_once(' '));
                halves
                    .and_then(|(row, column)| pair(&row.into(), &column.into(), Style::Pair))
                    .or_else(|| Self::algebraic(text, rules))
            }
        }
    }

    fn algebraic(text: &str, rules: Rules) -> Option<Self> {
        let letter = text.chars().find(char::is_ascii_alphabetic)?;
        let rank = text.strip_prefix(letter).or(text.strip_suffix(letter))?;
        let rank: u8 = rank.trim_matches([' ', ',', '-']).parse().ok()?;
        Some(Self {
            row: i64::from(rules.rows) - i64::from(rank),
            column: (letter.to_ascii_lowercase() as u8 - b'a').into(),
            style: Style::Algebraic,
        })
    }

    /// Its number, if it is on the board.
    pub fn cell(&self, rules: Rules) -> Option<usize> {
        let (rows, columns) = (i64::from(rules.rows), i64::from(rules.columns));
        let is_on_board = (0..rows).contains(&self.row) && (0..columns).contains(&self.column);
        is_on_board.then(|| (self.row * columns + self.column) as usize)
    }

    /// `cell` in the same style, and the square of its distance from this one.
    pub fn neighbour(&self, cell: u16, rules: Rules) -> (String, usize) {
        let (row, column) = (cell / u16::from(rules.columns), cell % u16::from(rules.columns));
        let name = match self.style {
            Style::Number => cell.to_string(),
            Style::Object => json!({"row": row, "column": column}).to_string(),
            Style::Array => json!([row, column]).to_string(),
            Style::Pair => format!("\"{row},{column}\""),
            Style::Algebraic => {
                format!("{}{}", char::from(b'a' + column as u8), u16::from(rules.rows) - row)
            }
        };
        let square = |named: i64, own: u16, count: u8| {
            named.clamp(-1, count.into()).abs_diff(own.into()).pow(2) as usize
        };
        (name, square(self.row, row, rules.rows) + square(self.column, column, rules.columns))
    }
}
