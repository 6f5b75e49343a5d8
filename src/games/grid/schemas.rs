//! The JSON Schemas that the games on a grid share.

use serde_json::{Value, json};
use utoipa::PartialSchema;

/// The schemas of a game with the options `R`. Its examples are the first move `chosen` on an empty
/// board of `size`, which puts a stone on `cell`. Both of those are a row and a column.
pub(in crate::games) fn schemas<R: PartialSchema>(
    size: (usize, usize),
    (chosen, meaning): (usize, &str),
    cell: (usize, usize),
) -> Value {
    let index = json!({"type": "integer", "minimum": 0});
    let mut rules = json!(R::schema());
    rules["examples"] = json!([{"rows": size.0, "columns": size.1}]);
    json!({
        "rules": rules,
        "board": {
            "type": "array",
            "description": "The rows, top first, of X, O, and . for an empty cell",
            "items": {"type": "string"},
            "examples": [vec![".".repeat(size.1); size.0]],
        },
        "move": {"type": "integer", "description": meaning, "minimum": 0, "examples": [chosen]},
        "move_detail": {
            "type": "object",
            "description": "Where the stone lands, counted from 0 at the top left",
            "required": ["row", "column"],
            "properties": {"row": index, "column": index},
            "examples": [{"row": cell.0, "column": cell.1}],
        },
    })
}
