//! A list of moves: an array, or one string as a person would type the list.

use std::fmt::Display;

use serde_json::Value;
use utoipa::openapi::schema::AnyOfBuilder;
use utoipa::openapi::{Object, RefOr, Schema, Type};

use super::setup::{MOVE, Setup};
use crate::input::InputError;
use crate::input::form::{Form, List, Shared, Unchecked};

const ARRAY: List<Shared<Unchecked>> = List(MOVE, Setup::MAX_MOVES);

/// Splits a string into moves by a game's own notation, and may add a warning.
pub(crate) type SplitMoves = fn(&str, &mut Vec<String>) -> Vec<Value>;

/// The game is not known yet, so a string is split on separators alone.
pub(crate) struct MoveList;

impl Form for MoveList {
    type Read = Vec<Value>;

    fn read(&self, value: Value, path: &dyn Display) -> Result<Vec<Value>, InputError> {
        match &value {
            Value::String(text) => Ok(split(text, by_separators)),
            _ => ARRAY.read(value, path),
        }
    }

    fn schema(&self) -> RefOr<Schema> {
        AnyOfBuilder::new().item(ARRAY.schema()).item(Object::with_type(Type::String)).into()
    }
}

/// Reads a JSON array, or moves that are each JSON as in `[1, 6] [21, 16]`, or else the game's `own` notation.
pub(crate) fn split(text: &str, own: impl FnOnce(&str) -> Vec<Value>) -> Vec<Value> {
    let is_bracketed = |value: &Value| value.is_array() || value.is_object();
    let values = serde_json::Deserializer::from_str(text).into_iter();
    let bracketed = || values.map(|value| value.ok().filter(is_bracketed)).collect();
    serde_json::from_str(text).ok().or_else(bracketed).unwrap_or_else(|| own(text))
}

/// Each word is a move. It stops just past the limit.
pub(crate) fn by_separators(text: &str) -> Vec<Value> {
    words(text).take(Setup::MAX_MOVES + 1).map(Value::from).collect()
}

/// The pairs in `7,7 8,8` or `(7, 7), (8, 8)`, where one mark parts the moves and another their halves,
/// and each half is below `limit`.
pub(crate) fn pairs(text: &str, limit: u32) -> Option<Vec<Value>> {
    let pair = |group: &str| {
        let number = |word: &str| word.parse().ok().filter(|&half: &u32| half < limit);
        let halves = words(group).map(|word| word.trim_matches(['(', ')']));
        let mut numbers = halves.filter(|word| !word.is_empty()).map(number);
        let (row, column) = (numbers.next()??, numbers.next()??);
        numbers.next().is_none().then(|| Value::from(format!("{row},{column}")))
    };
    let is_filled = |group: &&str| words(group).any(|word| !word.ends_with('.'));
    let marks: [&[char]; 4] = [&[')'], &[';', '|', '\n', '\r'], &[','], &[' ', '\t', '\n', '\r']];
    marks.into_iter().find_map(|marks| {
        let pairs: Vec<_> = text.split(marks).filter(is_filled).map(pair).collect::<Option<_>>()?;
        (pairs.len() > 1 || text.contains(')')).then_some(pairs)
    })
}

/// What stands between separators, without the numbers of a numbered list.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |symbol: char| symbol.is_whitespace() || ",;|".contains(symbol);
    let all = text.split(is_gap).map(|word| word.trim_matches(['[', ']', '\'', '"']));
    // NumPy prints a list of floats as `[3. 3. 4.]`.
    let has_only_numbers = all.clone().all(|word| without_move_number(word).is_empty());
    all.map(move |word| if has_only_numbers { word } else { without_move_number(word) })
        .filter(|word| !word.is_empty())
}

/// What follows the number in `12.`, `12...Nf6` or `12)`. A decimal such as `4.00` has none.
pub(super) fn without_move_number(word: &str) -> &str {
    const STOPS: [char; 3] = ['.', '…', ')'];
    let rest = word.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let is_decimal = word.bytes().all(|symbol| symbol == b'.' || symbol.is_ascii_digit());
    let has_number = rest.starts_with(STOPS) && (!is_decimal || word.ends_with('.'));
    if has_number { rest.trim_start_matches(STOPS) } else { word }
}
