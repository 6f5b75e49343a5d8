//! What every operation of a kind has in common: its path parameter, its errors and its links.

use serde_json::{Map, Value, json};

use super::{entries, reference};
use crate::engine::Catalogue;
use crate::games::openapi::{export_choices, exports};
use crate::http::problem;

pub(super) fn complete(document: &mut Value, catalogue: &Catalogue) {
    let schemas = document["components"]["schemas"].clone();
    let mut links = Map::new();
    for (path, item) in entries(&mut document["paths"]) {
        for (_, operation) in entries(item) {
            if path.ends_with("review/{format}") || path.ends_with("record/{format}") {
                add_formats(operation);
            }
            add_path_parameter(path, operation, catalogue);
            add_errors(operation);
            if let Some(body) = operation.get_mut("requestBody") {
                describe_body(body, &schemas);
            }
            if let Some(name) = operation["operationId"].as_str().filter(|_| path.contains("{id}"))
            {
                let link = json!({"operationId": name, "parameters": {"id": "$response.body#/id"}});
                links.insert(name.to_owned(), link);
            }
        }
    }
    // The id of a new session is the one that the other session routes take.
    document["paths"]["/v1/sessions"]["post"]["responses"]["201"]["links"] = links.into();
    document["x-games"] = game_examples(catalogue);
}

/// What the reference fills in when a game is chosen, since OpenAPI cannot tie a body to a parameter.
fn game_examples(catalogue: &Catalogue) -> Value {
    let mut examples = Map::new();
    for game in catalogue.games() {
        let example: Value = serde_json::from_str(game.profile.example).unwrap_or_default();
        let export = exports().find(|(_, name, _)| *name == game.profile.name);
        let format = export.map_or("json", |(format, ..)| format);
        for name in game.profile.names() {
            examples.insert(name.to_owned(), json!({"example": example, "format": format}));
        }
    }
    examples.into()
}

fn add_formats(operation: &mut Value) {
    let parameter = &mut operation["parameters"][0];
    parameter["description"] = export_choices().into();
    parameter["example"] = "pgn".into();
    let content = &mut operation["responses"]["200"]["content"];
    for (.., (media_type, _)) in exports() {
        content[media_type] = content["text/plain"].clone();
    }
}

fn add_path_parameter(path: &str, operation: &mut Value, catalogue: &Catalogue) {
    let mut parameter = if path.contains("{game}") {
        let games: Vec<_> =
            catalogue.games().iter().flat_map(|game| game.profile.names()).collect();
        let schema = json!({"anyOf": [{"type": "string", "enum": games}, {"type": "string"}]});
        // The examples of a review and of a session are of chess, so that they can be written as PGN.
        let chess = games.iter().find(|name| **name == "chess" && path.contains("/review"));
        let example = chess.or(games.first());
        json!({"name": "game", "description": "A name from `/v1/games`", "schema": schema, "example": example})
    } else if path.contains("{id}") {
        json!({"name": "id", "schema": {"type": "string", "pattern": "^[0-9a-f]{32}$"}})
    } else {
        return;
    };
    (parameter["in"], parameter["required"]) = (json!("path"), json!(true));
    let others = operation["parameters"].as_array().into_iter().flatten().cloned();
    operation["parameters"] = std::iter::once(parameter).chain(others).collect();
}

/// No body is an empty object, so one is required only where some field is.
fn describe_body(body: &mut Value, schemas: &Value) {
    let target = body["content"]["application/json"]["schema"]["$ref"].as_str().unwrap_or_default();
    let schema = &schemas[target.rsplit('/').next().unwrap_or_default()];
    body["required"] = schema.get("required").is_some().into();
    body["content"]["application/json"]["example"] = schema["examples"][0].clone();
}

fn add_errors(operation: &mut Value) {
    for (statuses, description) in [
        ("4XX", "The request is at fault; 429 has `Retry-After`"),
        ("5XX", "The server is; 503 has `Retry-After`"),
    ] {
        let content = json!({problem::CONTENT_TYPE: {"schema": reference("Problem")}});
        operation["responses"][statuses] = json!({"description": description, "content": content});
    }
}
