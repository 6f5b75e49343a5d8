//! eXtreme Gammon's XGID: `board:cube:owner:turn:dice:score:score:rule:length:max cube`.
//!
//! The board is seen from the bottom player, who is white here and has the capital letters.

use super::super::roll::Roll;
use super::board::{Context, Written, from_signed_counts};
use crate::input::InputError;
use crate::search::Side;

/// Reads what follows `XGID=`. The fields after the dice may be left out.
pub fn read(text: &str) -> Result<Written, InputError> {
    let fields: Vec<&str> = text.split(':').map(str::trim).collect();
    let [letters, cube, owner, turn, dice, ref rest @ ..] = fields[..] else {
        return Err(malformed(
            "it needs at least the board, cube, cube owner, turn and dice, split by colons",
        ));
    };
    let counts = letters
        .bytes()
        .map(signed_count)
        .collect::<Option<Vec<_>>>()
        .filter(|counts| counts.len() == 26);
    let counts = counts
        .ok_or_else(|| malformed("its board must be 26 characters from -, A to O and a to o"))?;
    let from_white = from_signed_counts(&counts)?;
    let (to_move, board) = match turn {
        "1" => (Side::First, from_white),
        "-1" => (Side::Second, from_white.flipped()),
        _ => return Err(malformed("its fourth field, the turn, must be 1 or -1")),
    };
    let (roll, is_doubling) = read_dice(dice)?;
    let numbers = [cube, owner]
        .iter()
        .chain(rest)
        .map(|field| field.parse().ok())
        .collect::<Option<Vec<i32>>>();
    let numbers = numbers.filter(|numbers| numbers.len() <= 7);
    let numbers = numbers.ok_or_else(|| {
        malformed("it has ten fields at most, all but the board and dice whole numbers")
    })?;
    let is_set = |index: usize| numbers.get(index).is_some_and(|&number| number != 0);
    let (has_cube, has_score) =
        (is_doubling || is_set(0) || is_set(1), is_set(2) || is_set(3) || is_set(5));
    Ok(Written::FromMover(board, Context { to_move: Some(to_move), roll, has_cube, has_score }))
}

fn malformed(why: &str) -> InputError {
    InputError::invalid_board(format!("the XGID cannot be read: {why}"))
}

fn signed_count(letter: u8) -> Option<i128> {
    match letter {
        b'-' => Some(0),
        b'A'..=b'Z' => Some(i128::from(letter - b'A') + 1),
        b'a'..=b'z' => Some(-i128::from(letter - b'a') - 1),
        _ => None,
    }
}

/// The roll, and whether a double, beaver or raccoon stands in its place.
fn read_dice(field: &str) -> Result<(Option<Roll>, bool), InputError> {
    match field {
        "00" => Ok((None, false)),
        "D" | "B" | "R" => Ok((None, true)),
        _ => Roll::read(field).map(|roll| (Some(roll), false)).ok_or_else(|| {
            malformed("its fifth field must be two dice such as 31, or 00 before the roll")
        }),
    }
}
