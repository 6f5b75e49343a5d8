//! The JSON Schemas of what `notation.rs` reads and writes.

use serde_json::{Value, json};

use super::fen::START;

pub(super) fn schemas() -> Value {
    let square = json!({"type": "string", "pattern": "^[a-h][1-8]$"});
    json!({
        "rules": {"type": "object", "description": "There are no options", "examples": [{}]},
        "board": {"type": "string", "description": "A FEN", "examples": [START]},
        "move": {"type": "string", "description": "As UCI writes it. SAN is read too", "examples": ["e2e4"]},
        "move_detail": {
            "type": "object",
            "required": ["san", "from", "to", "promotion"],
            "properties": {
                "san": {"type": "string"},
                "from": square,
                "to": square,
                "promotion": {"type": ["string", "null"], "description": "q, r, b or n"},
                "rook": {
                    "type": "object",
                    "description": "In castling, the rook's move",
                    "required": ["from", "to"],
                    "properties": {"from": square, "to": square},
                },
                "captures": {"type": "string", "description": "The square of the piece that it takes"},
            },
            "examples": [{"san": "e4", "from": "e2", "to": "e4", "promotion": null}],
        },
    })
}
