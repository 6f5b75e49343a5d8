//! From a record back to the positions of its game.

use serde_json::Value;

use super::record::HistoryEntry;
use crate::engine::{Position, Turn};
use crate::input::{InputCode, InputError};

pub(super) fn replay(
    position: &mut Position,
    history: &[HistoryEntry],
) -> Result<Vec<Turn>, InputError> {
    let turn = |(index, entry): (usize, &HistoryEntry)| {
        let mut before = position.clone();
        before.roll(entry.dice);
        replay_entry(position, index, entry).map(|played| Turn { before, played })
    };
    history.iter().enumerate().map(turn).collect()
}

pub(super) fn replay_entry(
    position: &mut Position,
    index: usize,
    entry: &HistoryEntry,
) -> Result<Value, InputError> {
    let mover = position.side_name(position.to_move());
    if entry.side != mover && !position.is_over() {
        return Err(InputError::invalid(
            format!("history[{index}].side"),
            format!("it is {mover}'s turn there, not {}'s", entry.side),
        ));
    }
    if position.game.profile.has_dice && entry.dice.is_none() {
        return Err(InputError::new(
            InputCode::MissingField,
            format!("history[{index}].dice"),
            "each move of this game needs its dice",
        ));
    }
    position.roll(entry.dice);
    position
        .check_roll_in(&entry.r#move)
        .and_then(|()| position.play(&entry.r#move))
        .map_err(|error| error.at(format!("history[{index}].move")))
}
