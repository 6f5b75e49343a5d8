//! Finds the cells and the size of a grid, whichever way it is laid out.

use serde_json::Value;

use super::GridForm;
use super::cells::Mark;
use crate::input::{InputError, quoted};

/// Rows and columns.
type Size = (usize, usize);

pub(super) fn read(board: &Value, form: &GridForm) -> Result<(Vec<Mark>, Size), InputError> {
    let mut reader = Reader { marks: Vec::new(), row_lengths: Vec::new(), colours: form.colours };
    let in_rows = match board {
        Value::String(text) => {
            let text = text.trim_matches(['\r', '\n', '/', '|']);
            text.lines()
                .flat_map(|line| line.split(['/', '|', '\r']))
                .try_for_each(|row| reader.text_row(row))?;
            reader.row_lengths.len() > 1
        }
        Value::Array(cells) if is_flat(cells, form.colours) => {
            reader.array_row(cells).map(|()| false)?
        }
        Value::Array(rows) => {
            rows.iter().try_for_each(|row| match row {
                Value::String(text) => reader.text_row(text),
                Value::Array(cells) => reader.array_row(cells),
                other => Err(InputError::invalid_board(format!(
                    "a row must be a string or an array, not {}",
                    quoted(other)
                ))),
            })?;
            true
        }
        other => {
            let detail = format!(
                "board must be an array of rows, such as [\"XO.\", \"...\", \"...\"], not {}",
                quoted(other)
            );
            return Err(InputError::invalid_board(detail));
        }
    };
    let size = if in_rows {
        size_of_rows(&reader.row_lengths)?
    } else {
        size_of_flat(reader.marks.len(), form)?
    };
    check_size(size, form)?;
    Ok((reader.marks, size))
}

struct Reader {
    marks: Vec<Mark>,
    row_lengths: Vec<usize>,
    colours: bool,
}

impl Reader {
    fn text_row(&mut self, row: &str) -> Result<(), InputError> {
        for symbol in row.chars() {
            let mark = Mark::from_char(symbol, self.colours);
            self.marks.push(
                mark.ok_or_else(|| Mark::unreadable(self.marks.len(), &symbol.to_string().into()))?,
            );
        }
        self.row_lengths.push(row.chars().count());
        Ok(())
    }

    fn array_row(&mut self, row: &[Value]) -> Result<(), InputError> {
        for cell in row {
            self.marks.push(
                Mark::from_json(cell, self.colours)
                    .ok_or_else(|| Mark::unreadable(self.marks.len(), cell))?,
            );
        }
        self.row_lengths.push(row.len());
        Ok(())
    }
}

/// Whether an array holds cells rather than rows. `"100"` could be either, so the other items decide.
fn is_flat(items: &[Value], colours: bool) -> bool {
    let may_be_row = |item: &Value| {
        let is_word = || {
            matches!(Mark::from_json(item, colours), Some(Mark::Colour(_)))
                && item.as_str().is_some_and(|text| text.trim().len() > 1)
        };
        item.is_array()
            || (item.as_str().is_some_and(|text| text.chars().count() > 1) && !is_word())
    };
    let is_surely_row = |item: &Value| may_be_row(item) && Mark::from_json(item, colours).is_none();
    !items.iter().any(is_surely_row) && !items.iter().all(may_be_row)
}

fn size_of_rows(lengths: &[usize]) -> Result<Size, InputError> {
    let columns = lengths.first().copied().unwrap_or(0);
    match lengths.iter().position(|&length| length != columns) {
        Some(row) => {
            let detail = format!(
                "row {row} has {} cells but row 0 has {columns}; make every row as long",
                lengths[row]
            );
            Err(InputError::invalid_board(detail))
        }
        None => Ok((lengths.len(), columns)),
    }
}

fn size_of_flat(cells: usize, form: &GridForm) -> Result<Size, InputError> {
    let size = match form.stated {
        (Some(rows), Some(columns)) => (rows, columns),
        (Some(rows), None) => (rows, cells / rows),
        (None, Some(columns)) => (cells / columns, columns),
        (None, None)
            if form.default.0 == form.default.1 && cells > 1 && cells.isqrt().pow(2) == cells =>
        {
            (cells.isqrt(), cells.isqrt())
        }
        (None, None) => form.default,
    };
    if size.0 * size.1 == cells {
        return Ok(size);
    }
    let (rows, columns) = size;
    Err(InputError::invalid_board(format!(
        "the board has {cells} cells, but {rows} rows of {columns} make {}; send it as rows, or set rules.rows and rules.columns",
        rows * columns
    )))
}

fn check_size((rows, columns): Size, form: &GridForm) -> Result<(), InputError> {
    for (name, found, stated, range) in [
        ("rows", rows, form.stated.0, &form.rows),
        ("columns", columns, form.stated.1, &form.columns),
    ] {
        if let Some(stated) = stated.filter(|&stated| stated != found) {
            let detail = format!(
                "the board has {found} {name} but rules.{name} is {stated}; make them agree"
            );
            return Err(InputError::invalid_board(detail));
        }
        if !range.contains(&found) {
            let detail = format!(
                "the board has {found} {name}; it may have {} to {}",
                range.start(),
                range.end()
            );
            return Err(InputError::invalid_board(detail));
        }
    }
    Ok(())
}
