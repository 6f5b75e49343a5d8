//! The JSON Schemas of what the other files here read and write.

use serde_json::{Value, json};
use utoipa::PartialSchema;

use super::rules::Options;

pub(super) fn schemas() -> Value {
    let checkers = json!({
        "type": "object",
        "description": "A count for each occupied point, \"1\" to \"24\" in the side's own numbering, and for \"bar\"",
        "additionalProperties": {"type": "integer", "minimum": 0, "maximum": 15},
    });
    let start = json!({"24": 2, "13": 5, "8": 3, "6": 5});
    let place = json!({"type": "integer", "minimum": 0, "maximum": 25});
    let die = json!({"type": "integer", "minimum": 1, "maximum": 6});
    let dice = json!({"type": "array", "description": "A roll of two dice.", "items": die, "minItems": 2, "maxItems": 2});
    json!({
        "components": {"Cube": super::cube::Written::schema(), "Dice": dice},
        "rules": Options::schema(),
        "board": {
            "type": "object",
            "required": ["white", "black"],
            "properties": {"white": checkers, "black": checkers},
            "examples": [{"white": start, "black": start}],
        },
        "move": {
            "type": "string",
            "description": "Each step as from/to, or `pass`. In `moves`, the roll and a colon come first. With the cube, also `roll`, `double`, `take` or `drop`",
            "examples": ["8/5 6/5"],
        },
        "move_detail": {
            "type": "object",
            "description": "Of a play. The detail of a cube action has only `cube`, the cube after it",
            "required": ["dice", "steps", "orders", "position_id"],
            "properties": {
                "dice": {"type": "array", "items": die},
                "steps": {
                    "type": "array",
                    "description": "25 is the bar, and 0 is off",
                    "items": {
                        "type": "object",
                        "required": ["from", "to", "die", "hit"],
                        "properties": {"from": place, "to": place, "die": die, "hit": {"type": "boolean"}},
                    },
                },
                "orders": {"type": "array", "description": "Every order of the steps", "items": {"type": "string"}},
                "position_id": {"type": "string", "description": "Of the position that it leads to"},
            },
            "examples": [{
                "dice": [3, 1],
                "steps": [{"from": 8, "to": 5, "die": 3, "hit": false}, {"from": 6, "to": 5, "die": 1, "hit": false}],
                "orders": ["8/5 6/5", "6/5 8/5"],
                "position_id": "sGfwATDgc/ABMA",
            }],
        },
    })
}
