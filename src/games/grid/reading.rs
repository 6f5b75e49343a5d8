//! Chooses between reading a board's text a cell to a character, and reading it as a picture.

use serde_json::Value;

use super::picture::Picture;
use super::{Grid, GridForm, cells, layout};
use crate::games::Start;
use crate::input::{InputCode, InputError, quoted};

/// How well a size suits the game and its rules.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Allowed,
    Square,
    Expected,
}

impl Grid {
    /// Reads a board in any of its forms, or makes an empty one.
    pub fn read(start: &mut Start, form: &GridForm) -> Result<Self, InputError> {
        Self::read_from(start.board(), start, form)
    }

    /// Reads a `board` in place of that of `start`.
    pub fn read_from(
        board: Option<&Value>,
        start: &mut Start,
        form: &GridForm,
    ) -> Result<Self, InputError> {
        let Some(board) = board else {
            let (rows, columns) = form.expected();
            return Ok(Self { rows, columns, cells: vec![None; rows * columns] });
        };
        let literal = Self::read_literally(board, form);
        if literal.is_ok() && !has_gaps(board) {
            return literal;
        }
        let Some(picture) = Picture::of(board) else { return literal };
        let Some(drawn) = Self::read_picture(&picture, form) else { return literal };
        let is_picture = picture.has_bars() || picture.is_spaced();
        // Bars may part rows too, but nobody draws a board of one column that way.
        let is_column = |grid: &Self| grid.columns == 1 && form.stated == (None, None);
        let grid = match (literal, drawn) {
            (Ok(_), Ok(drawn)) if is_picture => drawn,
            (Ok(literal), Ok(drawn)) if is_column(&literal) && drawn.fit(form) == Fit::Expected => {
                drawn
            }
            (Ok(literal), Ok(drawn)) if drawn.rows > 2 && drawn.fit(form) > literal.fit(form) => {
                start.warn(format!(
                    "the board was read as {}, a cell to each mark or space; if it is {}, \
                     set rules.rows and rules.columns",
                    literal.size(),
                    drawn.size()
                ));
                literal
            }
            (Ok(literal), Err(error)) if is_picture && is_column(&literal) => return Err(error),
            (Ok(literal), _) => literal,
            (Err(_), Ok(drawn)) if is_picture || drawn.fit(form) > Fit::Allowed => drawn,
            (Err(_), Err(error)) if is_picture => return Err(error),
            (Err(error), _) => return Err(error),
        };
        if let Some(caption) = picture.captions.first() {
            start.warn(format!(
                "text such as {} is no row, and was passed over",
                quoted(&caption.as_str().into())
            ));
        }
        Ok(grid)
    }

    fn read_literally(board: &Value, form: &GridForm) -> Result<Self, InputError> {
        let (marks, (rows, columns)) = layout::read(board, form)?;
        Ok(Self { rows, columns, cells: cells::interpret(&marks)? })
    }

    /// The reading whose size fits best, or else the fault in the likeliest one.
    fn read_picture(picture: &Picture, form: &GridForm) -> Option<Result<Self, InputError>> {
        let readings: Vec<_> =
            picture.readings().iter().map(|rows| Self::read_literally(rows, form)).collect();
        let Some(best) = readings.iter().flatten().max_by_key(|grid| grid.fit(form)) else {
            return readings.into_iter().next();
        };
        let is_rival = |grid: &&Self| grid.fit(form) == best.fit(form) && *grid != best;
        Some(readings.iter().flatten().find(is_rival).map_or(Ok(best.clone()), |rival| {
            let detail = format!(
                "the board can be read as {} or as {}; set rules.rows and rules.columns, or send rows such as \"XO.\"",
                rival.size(),
                best.size()
            );
            Err(InputError::new(InputCode::AmbiguousBoard, "board", detail))
        }))
    }

    fn fit(&self, form: &GridForm) -> Fit {
        if (self.rows, self.columns) == form.expected() || form.stated.1.is_some() {
            Fit::Expected
        } else if self.rows == self.columns {
            Fit::Square
        } else {
            Fit::Allowed
        }
    }

    fn size(&self) -> String {
        format!("{}×{}", self.rows, self.columns)
    }
}

impl GridForm {
    fn expected(&self) -> (usize, usize) {
        (self.stated.0.unwrap_or(self.default.0), self.stated.1.unwrap_or(self.default.1))
    }
}

/// Whether its text has anything that could stand between cells.
fn has_gaps(board: &Value) -> bool {
    match board {
        Value::String(text) => text.len() > 2 && text.contains([' ', '\u{a0}', '|']),
        Value::Array(rows) => rows.iter().any(|row| row.is_string() && has_gaps(row)),
        _ => false,
    }
}
