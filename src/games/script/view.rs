//! Reads what a script's `view` returned, or says which part of it is wrong.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::games::diagram::{Cell, Diagram, Label, Piece, Region};
use crate::games::view::View;
use crate::input::{plain_text, quoted};

const MAX_ROWS: usize = 256;
const MAX_REGIONS: usize = 256;
const MAX_SENTENCE_CHARS: usize = 200;
const FIELDS: &str = "rows, grid, labels, regions, bottom, caption, taken, ending and luck";

/// A part of a view, or what is wrong with it. That begins with ": ", and each caller puts its part of
/// the path in front, as in "rows[2][0]: …".
type Read<T> = Result<T, String>;

/// The view of a game of so many `sides`.
pub(super) fn read(returned: Value, sides: usize) -> Read<View> {
    if let Some(rows) = texts(&returned) {
        return Ok(View::Texts(rows));
    }
    let fields = match returned {
        Value::Object(fields) => fields,
        Value::Array(_) => Map::from_iter([("rows".to_owned(), returned)]),
        _ => return Err(format!("{returned} is not an array of rows, or an object with rows")),
    };
    Ok(View::Diagram(Box::new(diagram(fields, sides)?)))
}

fn texts(rows: &Value) -> Option<Vec<Vec<String>>> {
    let cell = |cell: &Value| match cell {
        Value::Null => Some(String::new()),
        Value::String(_) | Value::Number(_) => Some(plain_text(cell)),
        _ => None,
    };
    let row = |row: &Value| match row {
        Value::String(text) => Some(text.chars().map(String::from).collect()),
        _ => row.as_array()?.iter().map(cell).collect(),
    };
    rows.as_array()?.iter().map(row).collect()
}

fn diagram(mut fields: Map<String, Value>, sides: usize) -> Read<Diagram> {
    let rows = take(&mut fields, "rows", |rows| list(rows, MAX_ROWS, |it| row(it, sides)))?;
    let rows = rows.ok_or("rows is missing")?;
    let size = [rows.len(), rows.iter().map(Vec::len).max().unwrap_or(0)];
    let regions = |all| list(all, MAX_REGIONS, |it| region(it, size, sides));
    let luck = |all| {
        let read = |(chosen, said)| Ok((chosen, sentence(said)?));
        parse::<Map<String, Value>>(all)?.into_iter().map(read).collect()
    };
    let diagram = Diagram {
        rows,
        grid: take(&mut fields, "grid", parse)?,
        labels: take(&mut fields, "labels", parse)?,
        regions: take(&mut fields, "regions", regions)?,
        bottom: take(&mut fields, "bottom", |side| check_side(parse(side)?, sides))?.flatten(),
        caption: take(&mut fields, "caption", sentence)?,
        taken: take(&mut fields, "taken", |all| list(all, sides, parse))?,
        ending: take(&mut fields, "ending", sentence)?,
        luck: take(&mut fields, "luck", luck)?,
    };
    match fields.keys().next() {
        Some(name) => {
            Err(format!("{} is unknown; the fields are {FIELDS}", quoted(&name.as_str().into())))
        }
        None => Ok(diagram),
    }
}

fn row(given: Value, sides: usize) -> Read<Vec<Cell>> {
    match given {
        Value::String(text) => Ok(text.chars().map(|it| Cell::Text(Label(it.into()))).collect()),
        _ => list(given, usize::MAX, |it| cell(it, sides)),
    }
}

fn cell(given: Value, sides: usize) -> Read<Cell> {
    match given {
        Value::Null => Ok(Cell::Text(Label::default())),
        Value::Array(_) => list(given, usize::MAX, |it| piece(it, sides)).map(Cell::Stack),
        Value::Object(_) => piece(given, sides).map(Cell::Piece),
        _ => parse(given).map(Cell::Text),
    }
}

fn piece(given: Value, sides: usize) -> Read<Piece> {
    if !given.is_object() {
        return Ok(Piece { text: parse(given)?, ..Piece::default() });
    }
    let piece: Piece = parse(given)?;
    check_side(piece.side, sides)?;
    Ok(Piece { progress: piece.progress.map(|it| it.clamp(0.0, 1.0)), ..piece })
}

fn region(given: Value, size: [usize; 2], sides: usize) -> Read<Region> {
    let region: Region = parse(given)?;
    check_side(region.side, sides)?;
    let is_near = |corner: &[i32; 2]| {
        corner.iter().zip(size).all(|(&at, count)| (-1..=count as i64).contains(&at.into()))
    };
    match [region.from].into_iter().chain(region.to).find(|corner| !is_near(corner)) {
        Some(corner) => Err(format!(": {corner:?} is more than one cell off the board")),
        None => Ok(region),
    }
}

fn sentence(given: Value) -> Read<String> {
    let text: String = parse(given)?;
    if text.chars().count() > MAX_SENTENCE_CHARS {
        return Err(format!(": a text may have at most {MAX_SENTENCE_CHARS} characters"));
    }
    Ok(text)
}

fn check_side(side: Option<usize>, sides: usize) -> Read<Option<usize>> {
    match side {
        Some(side) if side >= sides => Err(format!(": side {side} is not below {sides}")),
        _ => Ok(side),
    }
}

fn parse<T: DeserializeOwned>(given: Value) -> Read<T> {
    serde_json::from_value(given).map_err(|error| format!(": {error}"))
}

fn list<T>(given: Value, most: usize, read: impl Fn(Value) -> Read<T>) -> Read<Vec<T>> {
    let Value::Array(items) = given else { return Err(format!(": {given} is not an array")) };
    if items.len() > most {
        return Err(format!(": there may be at most {most}"));
    }
    let item = |(index, item)| read(item).map_err(|error| format!("[{index}]{error}"));
    items.into_iter().enumerate().map(item).collect()
}

fn take<T>(
    fields: &mut Map<String, Value>,
    name: &str,
    read: impl FnOnce(Value) -> Read<T>,
) -> Read<Option<T>> {
    let given = fields.shift_remove(name).filter(|given| !given.is_null());
    given.map(read).transpose().map_err(|error| format!("{name}{error}"))
}
