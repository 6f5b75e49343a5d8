//! The schemas that no Rust type gives: each game's own JSON, and the unions of those.

use serde_json::{Value, json};

use super::{entries, reference};
use crate::engine::Catalogue;

pub(super) fn complete(components: &mut Value, catalogue: &Catalogue) {
    components["securitySchemes"] = json!({"api_key": {"type": "http", "scheme": "bearer"}});
    let schemas = &mut components["schemas"];
    entries(schemas).for_each(|(_, schema)| open_enum(schema));
    add_game_schemas(schemas, catalogue);
    let die = json!({"type": "integer", "minimum": 1, "maximum": 6});
    schemas["Dice"] = json!({
        "type": "array", "description": "A roll of two dice.", "items": die, "minItems": 2, "maxItems": 2,
    });
    schemas["Side"] = json!({
        "description": "One of the game's `sides`. On a grid, 1 is X, and 2 or -1 is O.",
        "anyOf": [{"type": "string"}, {"type": "integer"}],
    });
    schemas["Tree"] = json!({
        "description": "A node: a leaf's value, an array of nodes, or an object.",
        "anyOf": [{"type": "number"}, {"type": "string"}, {"type": "array", "items": {}}, reference("TreeObject")],
    });
    if let Some(schemas) = schemas.as_object_mut() {
        schemas.sort_keys();
    }
}

/// A later release may add values, and a generated client must not fail on them.
fn open_enum(schema: &mut Value) {
    if let Some(values) = schema.get("enum") {
        let known = json!({"type": "string", "enum": values});
        *schema =
            json!({"description": schema["description"], "anyOf": [known, {"type": "string"}]});
    }
}

/// Adds `KalahBoard` and the like, and makes `Board` and the like their unions.
fn add_game_schemas(schemas: &mut Value, catalogue: &Catalogue) {
    let (list, object) = (
        json!({"type": "array", "items": {}}),
        json!({"type": "object", "additionalProperties": true}),
    );
    let parts = [
        ("rules", "Rules", vec![]),
        ("board", "Board", vec![list.clone()]),
        ("move", "Move", vec![list, object]),
        ("move_detail", "MoveDetail", vec![]),
    ];
    for (part, union, other_forms) in parts {
        let mut choices = Vec::new();
        for profile in catalogue.games().iter().map(|game| &game.profile) {
            let name = format!("{}{union}", pascal_case(profile.name));
            schemas[&name] = (profile.schemas)().get(part).cloned().unwrap_or(json!({}));
            choices.push(reference(&name));
        }
        choices.extend(other_forms);
        schemas[union] = json!({"description": schemas[union]["description"], "anyOf": choices});
    }
}

fn pascal_case(name: &str) -> String {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters
            .next()
            .map(|first| first.to_ascii_uppercase())
            .into_iter()
            .chain(letters)
            .collect::<String>()
    };
    name.split(['-', '_']).map(capitalised).collect()
}
