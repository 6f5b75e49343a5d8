//! The names of points, and where handicap stones go.

use serde_json::Value;

use crate::input::whole_number;

/// There is no I, which looks like J or 1.
pub(super) const LETTERS: &str = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

/// A point of a board, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Vertex {
    pub row: usize,
    pub column: usize,
}

impl Vertex {
    /// The point that `text` names, or `None` for a pass.
    pub fn read(text: &Value, size: usize) -> Result<Option<Self>, String> {
        let word = text.as_str().unwrap_or_default().trim().to_ascii_uppercase();
        if word == "PASS" {
            return Ok(None);
        }
        let corner = Self { row: 0, column: size - 1 }.name(size);
        let Some((row, column)) = numbers(text).or_else(|| coordinates(&word, size)) else {
            return Err(match word.strip_prefix('I').map(str::parse::<u8>) {
                Some(Ok(_)) => "there is no column I: J follows H".to_owned(),
                _ => format!(
                    "a move is a point from A1 to {corner}, a row and a column from 0, or pass"
                ),
            });
        };
        let on_board = |line: i128| usize::try_from(line).ok().filter(|&line| line < size);
        match (on_board(row), on_board(column)) {
            (Some(row), Some(column)) => Ok(Some(Self { row, column })),
            _ => Err(format!("it is off the {size}×{size} board, which runs from A1 to {corner}")),
        }
    }

    /// As GTP writes it: a letter from the left, and a number from 1 at the bottom.
    pub fn name(self, size: usize) -> String {
        format!("{}{}", &LETTERS[self.column..=self.column], size - self.row)
    }

    /// Where GTP puts a fixed handicap of `count` stones, if the board has room for one.
    pub fn handicap(count: usize, size: usize) -> Option<Vec<Self>> {
        let most = if size > 7 && size % 2 == 1 { 9 } else { 4 };
        if size < 7 || !(2..=most).contains(&count) {
            return None;
        }
        let near = if size < 13 { 2 } else { 3 };
        let middle = size / 2;
        let far = size - 1 - near;
        let corners = [(far, near), (near, far), (near, near), (far, far)];
        let sides = [(middle, near), (middle, far), (far, middle), (near, middle)];
        let centre = (count > 4 && count % 2 == 1).then_some((middle, middle));
        let outer = corners.into_iter().chain(sides).take(count - usize::from(centre.is_some()));
        Some(outer.chain(centre).map(|(row, column)| Self { row, column }).collect())
    }
}

/// The row and the column in `{"row": 4, "column": 2}`, `[4, 2]` or `"4,2"`.
fn numbers(text: &Value) -> Option<(i128, i128)> {
    let both = |row: &Value, column: &Value| whole_number(row).zip(whole_number(column));
    match text {
        Value::Object(fields) => {
            both(fields.get("row")?, fields.get("column").or(fields.get("col"))?)
        }
        Value::Array(pair) if pair.len() == 2 => both(&pair[0], &pair[1]),
        _ => {
            let text = text.as_str()?.trim().trim_matches(['(', ')', '[', ']']);
            let (row, column) = text.split_once(',').or(text.split_once(' '))?;
            both(&row.into(), &column.into())
        }
    }
}

/// The coordinates in `C5`, `C 5` or `C-5`.
fn coordinates(word: &str, size: usize) -> Option<(i128, i128)> {
    let (letter, number) = word.split_at_checked(1)?;
    let number: u8 = number.trim_start_matches([' ', '-']).parse().ok()?;
    Some((size as i128 - i128::from(number), LETTERS.find(letter)? as i128))
}
