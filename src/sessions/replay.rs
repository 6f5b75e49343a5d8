//! From a record back to the positions of its game.

use serde_json::Value;

use super::record::{Entry, Record};
use crate::engine::catalogue::GameKind;
use crate::engine::{Position, Turn};
use crate::games::{InputCode, InputError};

pub(super) fn open_start(record: &Record) -> Result<Position, InputError> {
    Position::open_kind(GameKind::named(&record.game)?, record.start(), None)
}

pub(super) fn replay(position: &mut Position, history: &[Entry]) -> Result<Vec<Turn>, InputError> {
    let turn = |(index, entry): (usize, &Entry)| {
        let mut before = position.clone();
        entry.dice.into_iter().for_each(|dice| before.roll(dice));
        replay_entry(position, index, entry).map(|played| Turn { before, played })
    };
    history.iter().enumerate().map(turn).collect()
}

pub(super) fn replay_entry(
    position: &mut Position,
    index: usize,
    entry: &Entry,
) -> Result<Value, InputError> {
    let mover = position.side_name(position.to_move());
    if entry.side != mover && !position.is_over() {
        return Err(InputError::invalid(
            format!("history[{index}].side"),
            format!("it is {mover}'s turn there, not {}'s", entry.side),
        ));
    }
    if position.game.has_dice && entry.dice.is_none() {
        return Err(InputError::new(
            InputCode::MissingField,
            format!("history[{index}].dice"),
            "each move of this game needs its dice",
        ));
    }
    entry.dice.into_iter().for_each(|dice| position.roll(dice));
    position
        .check_roll_in(&entry.played)
        .and_then(|()| position.play(&entry.played))
        .map_err(|error| error.at(format!("history[{index}].move")))
}
