//! From a record back to the positions of its game.

use serde_json::Value;

use super::record::{HistoryEntry, Record};
use crate::engine::state::batch;
use crate::engine::{GameKind, Position, Turn};
use crate::input::{InputCode, InputError};

pub(super) fn replay(
    position: &mut Position,
    history: &[HistoryEntry],
) -> Result<Vec<Turn>, InputError> {
    let _batch = batch();
    let turn = |(index, entry): (usize, &HistoryEntry)| {
        let mut before = position.clone();
        before.roll(entry.dice);
        replay_entry(position, index, entry).map(|played| Turn { before, played })
    };
    history.iter().enumerate().map(turn).collect()
}

/// The position that `record`'s history leads to.
pub(super) fn restored(game: &GameKind, record: &Record) -> Result<Position, InputError> {
    let _batch = batch();
    let mut position = game.open(record.start())?;
    for (index, entry) in record.history.iter().enumerate() {
        replay_entry(&mut position, index, entry)?;
    }
    Ok(position)
}

fn replay_entry(
    position: &mut Position,
    index: usize,
    entry: &HistoryEntry,
) -> Result<Value, InputError> {
    let mover = position.mover_name();
    if entry.side != mover && !position.is_over() {
        return Err(InputError::invalid(
            format!("history[{index}].side"),
            format!("it is {mover}'s turn there, not {}'s", entry.side),
        ));
    }
    if position.game.profile.has_dice && entry.dice.is_none() && !position.is_cube_decision() {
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
