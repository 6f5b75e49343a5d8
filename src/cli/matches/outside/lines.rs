//! A program that reads a `best-move` request on each line, and writes a reply on each.

use serde_json::{Value, json};

use super::process::{Exchange, unexpected};
use super::{Knows, Settings};
use crate::engine::matches::{Failure, Table};
use crate::games::{Setup, extras};
use crate::input::Request;

pub(super) fn ask(
    program: &mut Exchange,
    settings: &Settings,
    table: &Table,
    _: Knows,
) -> Result<Value, Failure> {
    let position = table.position.seen_by(Some(table.position.mover()))?;
    let profile = &position.game.profile;
    // A list of moves cannot hold luck that is kept in a field, and such a game has no need of its past.
    let has_history = profile.luck_field().is_none() && !profile.is_hidden;
    let mut request = extras(json!(if has_history { table.first() } else { &position }.snapshot()));
    request.retain(|name, _| name != "status" && !Setup::IGNORED.contains(&name.as_str()));
    // An earlier build refuses a field that it does not know, so what goes without saying is left out.
    let defaults = position.game.default_rules()?;
    let given = table.start.rules.clone().unwrap_or_default();
    if let Some(Value::Object(rules)) = request.get_mut("rules") {
        rules.retain(|name, value| *value != defaults[name] || given.get(name).is_some());
    }
    let is_zeros =
        |value: &Value| value.as_object().is_some_and(|it| it.values().all(|count| count == 0));
    request.retain(|name, value| ["board", "rules"].contains(&name.as_str()) || !is_zeros(value));
    if has_history {
        request
            .insert("moves".into(), table.moves.iter().map(|it| it.turn.played.clone()).collect());
    } else if profile.is_hidden {
        let observation = request.shift_remove("board").unwrap_or_default();
        request.insert("observation".into(), observation);
    }
    request.insert("legal_moves".into(), json!(position.legal_moves()));
    request.extend(extras(json!(settings.query.seeded_with(table.seed, &position.game))));
    program.tell(Value::from(request));
    let line = program.answer(|line| (!line.is_empty()).then(|| line.to_owned()))?;
    let mut reply = extras(line.parse().unwrap_or_default());
    reply
        .remove("best_move")
        .ok_or_else(|| unexpected(reply.get("detail").and_then(Value::as_str).unwrap_or(&line)))
}
