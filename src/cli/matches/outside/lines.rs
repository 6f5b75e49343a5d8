//! A program that reads a `best-move` request on each line, and writes a reply on each.

use serde_json::{Value, json};

use super::process::{Exchange, unexpected};
use super::{Knows, Settings};
use crate::engine::matches::{Failure, Table};
use crate::games::extras;

pub(super) fn ask(
    program: &mut Exchange,
    settings: &Settings,
    table: &Table,
    _: Knows,
) -> Result<Value, Failure> {
    // A list of moves cannot hold luck that is kept in a field, and such a game has no need of its past.
    let has_history = table.position.game.profile.luck_field().is_none();
    let mut request =
        extras(json!(if has_history { table.first() } else { table.position }.snapshot()));
    request
        .retain(|name, _| !["status", "view", "position_id", "warnings"].contains(&name.as_str()));
    if has_history {
        request
            .insert("moves".into(), table.moves.iter().map(|it| it.turn.played.clone()).collect());
    }
    request.insert("legal_moves".into(), json!(table.position.legal_moves()));
    request.extend(extras(json!(settings.query.seeded_with(table.seed, &table.position.game))));
    program.tell(Value::from(request));
    let line = program.answer(|line| (!line.is_empty()).then(|| line.to_owned()))?;
    let mut reply = extras(line.parse().unwrap_or_default());
    reply
        .remove("best_move")
        .ok_or_else(|| unexpected(reply.get("detail").and_then(Value::as_str).unwrap_or(&line)))
}
