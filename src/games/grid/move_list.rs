//! A list of a grid's points in one string.

use serde_json::Value;

use crate::games::move_list::{pairs, words};

/// No board has a row or a column with this number.
const LONGEST_SIDE: u32 = 26;

/// Reads rows and columns in pairs, or else words, in which names may run together as in `h8i9g7`.
pub(crate) fn split_points(text: &str, _: &mut Vec<String>) -> Vec<Value> {
    pairs(text, LONGEST_SIDE)
        .unwrap_or_else(|| words(text).flat_map(names).map(Value::from).collect())
}

/// [`split_points`] where a number alone is a cell, so that two on a line may be a round of two moves.
pub(crate) fn split_cells(text: &str, warnings: &mut Vec<String>) -> Vec<Value> {
    let moves = split_points(text, warnings);
    let lines = text.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
    if lines.count() == moves.len()
        && !text.contains(['(', ','])
        && pairs(text, LONGEST_SIDE).is_some()
    {
        let warning =
            "each line of moves was read as a row and a column; if it is two cells, send an array";
        warnings.push(warning.to_owned());
    }
    moves
}

/// Cuts a word that begins with a letter wherever another letter follows a digit.
fn names(word: &str) -> impl Iterator<Item = &str> {
    let is_named = word.starts_with(|first: char| first.is_ascii_alphabetic());
    let is_joined =
        move |a: &u8, b: &u8| !(is_named && a.is_ascii_digit() && b.is_ascii_alphabetic());
    word.as_bytes().chunk_by(is_joined).flat_map(str::from_utf8)
}
