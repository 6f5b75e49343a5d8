//! The JSON Schemas of what `notation.rs` reads and writes.

use serde_json::{Value, json};
use utoipa::PartialSchema;

use super::fen::START;
use super::notation::Options;

pub(super) fn schemas() -> Value {
    let square = json!({"type": "string", "pattern": "^[a-h][1-8]$"});
    let path = |description: &str| {
        json!({
            "type": "object",
            "description": description,
            "required": ["from", "to"],
            "properties": {"from": square, "to": square},
        })
    };
    json!({
        "rules": Options::schema(),
        "board": {"type": "string", "description": "A FEN. For Chess960, a request may give the number of a start position", "examples": [START]},
        "move": {"type": "string", "description": "As UCI writes it. SAN is read too", "examples": ["e2e4"]},
        "move_detail": {
            "type": "object",
            "required": ["san", "from", "to", "promotion"],
            "properties": {
                "san": {"type": "string"},
                "from": square,
                "to": square,
                "promotion": {"type": ["string", "null"], "description": "q, r, b or n"},
                "rook": path("In castling, the rook's move"),
                "king": path("In Chess960 castling, the king's move, since `to` is then the rook's square"),
                "captures": {"type": "string", "description": "The square of the piece that it takes"},
            },
            "examples": [{"san": "e4", "from": "e2", "to": "e4", "promotion": null}],
        },
    })
}
