//! The schemas that no Rust type gives: each game's own JSON, and the unions of those.

use serde_json::{Value, json};

use super::{entries, reference};
use crate::engine::{Catalogue, GameKind};

pub(super) fn complete(components: &mut Value, catalogue: &Catalogue) {
    components["securitySchemes"] = json!({"api_key": {"type": "http", "scheme": "bearer"}});
    let schemas = &mut components["schemas"];
    entries(schemas).for_each(|(_, schema)| open_enum(schema));
    add_game_schemas(schemas, catalogue);
    crate::games::openapi::add_extras(schemas);
    schemas["Side"] = json!({
        "description": "One of the game's `sides`. On a grid, 1 is X, and 2 or -1 is O.",
        "anyOf": [{"type": "string"}, {"type": "integer"}],
    });
    schemas["Tree"] = json!({
        "description": "A node: a leaf's value, an array of nodes that may begin with its name, or a TreeObject.",
        "if": {"type": "object"},
        "then": reference("TreeObject"),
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

/// Adds `KalahBoard` and the like, and makes `Board` and the like cover every game's.
fn add_game_schemas(schemas: &mut Value, catalogue: &Catalogue) {
    for (part, name) in
        [("rules", "Rules"), ("board", "Board"), ("move", "Move"), ("move_detail", "MoveDetail")]
    {
        let of_game = |game: &GameKind| {
            let schema = (game.profile.schemas)().get(part)?.clone();
            Some((format!("{}{name}", pascal_case(game.profile.name)), schema))
        };
        let games: Vec<_> = catalogue.games().iter().filter_map(of_game).collect();
        let mut shared = if part == "rules" { all_options(&games) } else { union(&games) };
        shared["description"] = schemas[name]["description"].take();
        schemas[name] = shared;
        games.into_iter().for_each(|(name, schema)| schemas[name] = schema);
    }
}

/// One object with every game's options. In a union of objects with no required field, a generated
/// client would take any game's for the first one's.
fn all_options(games: &[(String, Value)]) -> Value {
    let mut options = json!({});
    for (name, rules) in games {
        for (option, schema) in rules["properties"].as_object().into_iter().flatten() {
            let known = &mut options[option];
            if known.is_null() {
                *known = json!({"description": format!("See {name}")});
                schema.get("type").into_iter().for_each(|kind| known["type"] = kind.clone());
            } else if let Some(known) = known.as_object_mut() {
                let description = known["description"].as_str().unwrap_or_default();
                known["description"] = format!("{description}, {name}").into();
                known.retain(|key, kind| key != "type" || *kind == schema["type"]);
            }
        }
    }
    json!({"type": "object", "properties": options})
}

/// Any JSON value, since a game of one's own may use any, with the known games' schemas under their
/// types. Written as one choice for each type, it is also what openapi-generator can compile.
fn union(games: &[(String, Value)]) -> Value {
    let choice = |kind: &str| {
        let any = match kind {
            "array" => json!({"type": kind, "items": {}}),
            "object" => json!({"type": kind, "additionalProperties": true}),
            _ => json!({"type": kind}),
        };
        let known = games.iter().filter(|(_, schema)| schema["type"] == kind);
        let known: Vec<_> = known.map(|(name, _)| reference(name)).collect();
        if known.is_empty() {
            any
        } else {
            json!({"type": kind, "anyOf": ([known, vec![any]].concat())})
        }
    };
    json!({"anyOf": (["object", "array", "string", "integer", "number", "boolean"].map(choice))})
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
