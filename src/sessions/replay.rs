//! From a record back to the positions of its game.

use serde_json::Value;

use super::record::{HistoryEntry, Record};
use crate::engine::{GameKind, Position, ReplayBudget, Turn};
use crate::games::state::batch;
use crate::games::{CHANCE, Ending, Reason};
use crate::input::{InputCode, InputError};

pub(super) fn replay(
    position: &mut Position,
    history: &[HistoryEntry],
    budget: &mut ReplayBudget,
) -> Result<Vec<Turn>, InputError> {
    let _batch = batch();
    let turn = |(index, entry): (usize, &HistoryEntry)| {
        budget.check().map_err(|error| error.at("history"))?;
        prepare(position, index, entry)?;
        let before = position.clone();
        play(position, index, entry).map(|played| Turn { before, played })
    };
    history.iter().enumerate().map(turn).collect()
}

/// The position that `record`'s history leads to.
pub(super) fn restored(
    game: &GameKind,
    record: &Record,
    budget: &mut ReplayBudget,
) -> Result<Position, InputError> {
    let _batch = batch();
    let mut position = game.open(record.start(&game.profile))?;
    for (index, entry) in record.history.iter().enumerate() {
        budget.check().map_err(|error| error.at(""))?;
        prepare(&mut position, index, entry)?;
        play(&mut position, index, entry)?;
    }
    position.set_last_fields(&record.extras, budget)?;
    let retired =
        record.retired.iter().map(|name| position.read_side("retired", &name.as_str().into()));
    position.retired = retired.collect::<Result<_, _>>()?;
    position.declared =
        record.status.as_ref().and_then(|status| game.stated_ending(position.sides(), status));
    if let Some(name) = record.resigned.as_deref().filter(|_| position.declared.is_none()) {
        // Without a status it was stored when every resignation cost a single game.
        position.concede(position.read_side("resigned", &name.into())?, Reason::Resignation, true);
    }
    Ok(position)
}

/// Lets the ending that a record `stated` stand, with a warning if its moves now lead to another.
pub(super) fn uphold(position: &mut Position, stated: Ending) {
    let Some(found) = position.ending() else {
        let warning = "status was not used, since the moves do not end the game";
        return position.warnings.push(warning.to_owned());
    };
    if found != stated {
        let warning = "the result in status is kept, though the rules now give another; leave status out to have that one";
        position.warnings.push(warning.to_owned());
        position.declared = Some(stated);
    }
}

/// Checks whose turn it is, and gives `position` the luck that `entry` was played with.
fn prepare(position: &mut Position, index: usize, entry: &HistoryEntry) -> Result<(), InputError> {
    let mover = position.mover_name();
    let path = |field: &str| format!("history[{index}].{field}");
    if entry.side != mover {
        let named = entry.side.as_str().into();
        let is_luck = position.game.profile.names_chance(&named);
        let side = if is_luck {
            CHANCE
        } else {
            position.sides()[position.read_side(&path("side"), &named)?]
        };
        if side != mover && !position.is_over() {
            return Err(InputError::invalid(
                path("side"),
                format!("it is {mover}'s turn there, not {side}'s"),
            ));
        }
    }
    position
        .set_luck(entry.outcome())
        .map_err(|error| InputError { field: path(&error.field), ..error })?;
    position.awaited_field().map_or(Ok(()), |field| {
        let detail = format!("each move of this game needs its {field}");
        Err(InputError::new(InputCode::MissingField, path(field), detail))
    })
}

fn play(position: &mut Position, index: usize, entry: &HistoryEntry) -> Result<Value, InputError> {
    position
        .check_skips_nothing(&entry.r#move)
        .and_then(|()| position.play(&entry.r#move))
        .map_err(|error| error.at(format!("history[{index}].move")))
}
