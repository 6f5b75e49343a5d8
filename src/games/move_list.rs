//! A list of moves: an array, or one string as a person would type the list.

use std::fmt::Display;

use serde_json::Value;
use utoipa::openapi::schema::AnyOfBuilder;
use utoipa::openapi::{Object, RefOr, Schema, Type};

use super::cube::precedes_roll;
use super::dice::split_roll;
use super::setup::{MOVE, Setup};
use crate::input::InputError;
use crate::input::form::{Form, List, Shared, Unchecked};

const ARRAY: List<Shared<Unchecked>> = List(MOVE, Setup::MAX_MOVES);
const RESULTS: [&str; 5] = ["1-0", "0-1", "1/2-1/2", "½-½", "*"];

pub(crate) struct MoveList;

impl Form for MoveList {
    type Read = Vec<Value>;

    fn read(&self, value: Value, path: &dyn Display) -> Result<Vec<Value>, InputError> {
        let Value::String(text) = &value else { return ARRAY.read(value, path) };
        let moves = serde_json::from_str(text).ok().or_else(|| bracketed(text));
        let moves = moves.unwrap_or_else(|| split(text));
        ARRAY.read(Value::Array(moves), path)
    }

    fn schema(&self) -> RefOr<Schema> {
        AnyOfBuilder::new().item(ARRAY.schema()).item(Object::with_type(Type::String)).into()
    }
}

/// Moves that are each a JSON array or object, as in `[1, 6] [21, 16]`.
fn bracketed(text: &str) -> Option<Vec<Value>> {
    let is_bracketed = |value: &Value| value.is_array() || value.is_object();
    serde_json::Deserializer::from_str(text)
        .into_iter()
        .map(|value| value.ok().filter(is_bracketed))
        .collect()
}

/// A move is a word, a row and a column, or a roll with its play.
fn split(text: &str) -> Vec<Value> {
    if let Some(pairs) = pairs(text) {
        return pairs;
    }
    let (mut moves, mut has_roll) = (Vec::<String>::new(), false);
    for word in words(text).map(without_move_number).filter(|word| !word.is_empty()) {
        let is_roll = word.contains(':') && split_roll(word).is_some();
        has_roll &= !precedes_roll(word);
        let goes_on = !is_roll && (has_roll || word == "e.p.");
        match moves.last_mut().filter(|_| goes_on) {
            Some(last) => last.extend([" ", word]),
            None => moves.push(word.to_owned()),
        }
        has_roll |= is_roll;
    }
    moves.pop_if(|last| RESULTS.contains(&last.as_str()));
    moves.into_iter().map(Value::from).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |symbol: char| symbol.is_whitespace() || ",;|".contains(symbol);
    text.split(is_gap).map(|word| word.trim_matches(['[', ']', '\'', '"']))
}

/// The pairs in `7,7 8,8` or `(7, 7), (8, 8)`, where one mark parts the moves and another their halves.
fn pairs(text: &str) -> Option<Vec<Value>> {
    let pair = |group: &str| {
        let numbers = words(group).map(|word| word.trim_matches(['(', ')']));
        let mut numbers = numbers.filter(|word| !word.is_empty()).map(str::parse::<u8>);
        let (row, column) = (numbers.next()?.ok()?, numbers.next()?.ok()?);
        numbers.next().is_none().then(|| Value::from(format!("{row},{column}")))
    };
    [&[')'][..], &[';', '\n'], &[','], &[' ']].into_iter().find_map(|marks| {
        let groups = text.split(marks).filter(|group| !group.trim().is_empty());
        let pairs: Vec<_> = groups.map(pair).collect::<Option<_>>()?;
        (pairs.len() > 1 || text.contains(')')).then_some(pairs)
    })
}

/// What follows the number in `12.`, `12...Nf6` or `12)`.
pub(super) fn without_move_number(word: &str) -> &str {
    const STOPS: [char; 3] = ['.', '…', ')'];
    let rest = word.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let is_whole_number = rest == ".0";
    if rest.starts_with(STOPS) && !is_whole_number { rest.trim_start_matches(STOPS) } else { word }
}
