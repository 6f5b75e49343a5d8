//! Input as people and other programs write it gives the same answer as its clean form.

mod backgammon;
mod chess;
mod grids;
mod requests;
mod several_games;
mod teaching;

use minimaxd::{InputError, Position, Setup};
use serde_json::{Value, json};

fn open(game: &str, request: &Value) -> Result<Position, InputError> {
    Position::open(game, Setup::from_json(request.clone())?)
}

#[track_caller]
fn position(game: &str, request: &Value) -> Value {
    json!(open(game, request).unwrap_or_else(|error| panic!("{request}: {error}")).snapshot())
}

#[track_caller]
fn assert_same(game: &str, written: Value, clean: &Value) {
    assert_eq!(position(game, &written), position(game, clean), "{written}");
}

/// Checks that `written` is the position `clean`, but for a warning that has `words` in it.
#[track_caller]
fn assert_warns(game: &str, written: Value, clean: &Value, words: &str) {
    let mut read = position(game, &written);
    let warnings = read.as_object_mut().unwrap().remove("warnings").unwrap_or_default();
    assert!(warnings.to_string().contains(words), "{written}: {warnings}");
    assert_eq!(read, position(game, clean), "{written}");
}

#[track_caller]
fn assert_refused(game: &str, request: Value, words: &str) {
    let error = open(game, &request).err().unwrap_or_else(|| panic!("{request} was read"));
    assert!(error.detail.contains(words), "{request}: {error}");
}
