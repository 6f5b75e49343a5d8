//! The JSON Schemas of what `notation.rs` reads and writes.

use serde_json::{Value, json};
use utoipa::PartialSchema;

use super::notation::{Half, MAX_PITS, Options};

pub(super) fn schemas() -> Value {
    let half = Half::schema();
    let start = json!({"pits": [4, 4, 4, 4, 4, 4], "store": 0});
    let pit = json!({"type": "integer", "minimum": 0, "maximum": MAX_PITS - 1});
    json!({
        "rules": Options::schema(),
        "board": {
            "type": "object",
            "required": ["south", "north"],
            "properties": {"south": half, "north": half},
            "examples": [{"south": start, "north": start}],
        },
        "move": {
            "type": "integer",
            "description": "One of the mover's pits, in sowing order",
            "minimum": 0,
            "maximum": MAX_PITS - 1,
            "examples": [2],
        },
        "move_detail": {
            "type": "object",
            "required": ["pit", "seeds", "sown", "captured", "extra_turn"],
            "properties": {
                "pit": pit,
                "seeds": {"type": "integer"},
                "sown": {
                    "type": "array",
                    "description": "Where each seed falls: a pit's number, or \"store\"",
                    "items": {
                        "type": "object",
                        "required": ["side", "pit"],
                        "properties": {"side": {"type": "string"}, "pit": {"anyOf": [pit, {"type": "string"}]}},
                    },
                },
                "captured": {"type": "integer"},
                "extra_turn": {"type": "boolean"},
            },
            "examples": [{
                "pit": 2,
                "seeds": 4,
                "sown": [
                    {"side": "south", "pit": 3}, {"side": "south", "pit": 4},
                    {"side": "south", "pit": 5}, {"side": "south", "pit": "store"},
                ],
                "captured": 0,
                "extra_turn": true,
            }],
        },
    })
}
