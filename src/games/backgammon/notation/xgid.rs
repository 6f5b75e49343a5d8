//! eXtreme Gammon's XGID: `board:cube:owner:turn:dice:score:score:rule:length:max cube`.
//!
//! The board is seen from the bottom player, who is white here and has the capital letters. The
//! rule is 1 for the Crawford game of a match, and in money play has that bit for the Jacoby rule.

use super::super::board::BAR;
use super::super::roll::Roll;
use super::super::stakes::{Contest, Match};
use super::super::{Position, Stage};
use super::board::{Context, Written, from_signed_counts};
use super::cube::Claimed;
use super::rules::Recorded;
use crate::games::backgammon::stakes::MAX_CUBE;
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
    let [exponent, owner, white, black, rule, length] =
        std::array::from_fn(|index| numbers.get(index).copied().unwrap_or(0));
    let owner = (owner != 0).then_some(if owner > 0 { Side::First } else { Side::Second });
    let context = Context {
        to_move: Some(to_move),
        roll,
        has_cube: is_doubling || exponent != 0 || owner.is_some(),
        has_score: [white, black, length] != [0; 3],
        cube: Claimed::of_id(exponent, owner, is_doubling.then_some(to_move)),
        is_beavered: is_doubling && dice != "D",
        contest: Recorded::of_id(length, [white, black], rule & 1 == 1, rule & 1 == 1),
    };
    Ok(Written::FromMover(board, context))
}

pub fn write(position: &Position) -> String {
    let [white, black] = Side::BOTH.map(|side| position.checkers(side));
    let letter = |place: u8| match (white.on(place), black.on(BAR - place)) {
        (count @ 1.., _) if place > 0 => char::from(b'A' + count - 1),
        (_, count @ 1..) if place < BAR => char::from(b'a' + count - 1),
        _ => '-',
    };
    let letters: String = (0..=BAR).map(letter).collect();
    let sign = |side| if side == Side::First { 1 } else { -1 };
    let cube = position.stakes.cube;
    let turn = sign(position.side);
    let exponent = cube.value.ilog2();
    let owner = cube.owner.map_or(0, sign);
    let dice = match position.stage {
        Stage::Rolled(roll) => roll.to_string(),
        Stage::Doubled => "D".to_owned(),
        _ => "00".to_owned(),
    };
    let ([white, black], rule, length) = match position.stakes.contest {
        Contest::Match(Match { length, score, crawford }) => (score, crawford, length),
        money => ([0; 2], money == Contest::Money { jacoby: true }, 0),
    };
    let rule = u8::from(rule);
    let most = MAX_CUBE.ilog2();
    format!(
        "XGID={letters}:{exponent}:{owner}:{turn}:{dice}:{white}:{black}:{rule}:{length}:{most}"
    )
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
