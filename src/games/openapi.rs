//! What the built-in games add to the OpenAPI document, and to the help about formats.

use serde_json::{Value, json};

use super::{Declared, Export, PROFILES, Role};

/// The replies that have fields of the games' own, and which of those.
const REPLIES: [(&str, Declared); 3] = [
    ("Position", Declared(&[Role::Start, Role::Luck, Role::Ruling, Role::Shown])),
    ("Record", Declared(&[Role::Start, Role::Luck, Role::Ruling])),
    ("Status", Declared(&[Role::Result])),
];

/// Adds those fields to the document's `schemas`, with the components that they refer to.
pub(crate) fn add_extras(schemas: &mut Value) {
    for (reply, declared) in REPLIES {
        let mut object = utoipa::openapi::Object::new();
        for extra in declared.fields() {
            crate::input::Field::describe(
                extra.form,
                &mut object,
                extra.name,
                extra.description.to_owned(),
            );
        }
        for (name, schema) in object.properties {
            let mut schema = super::extras(json!(schema));
            // A request's limit is no promise about a reply.
            schema.shift_remove("maximum");
            schemas[reply]["properties"][name] = schema.into();
        }
    }
    let info = &mut schemas["GameInfo"];
    info["properties"]["dice"] =
        json!({"type": "boolean", "description": "Whether a move needs a roll."});
    info["required"].as_array_mut().into_iter().for_each(|names| names.push("dice".into()));
    for profile in &PROFILES {
        for (name, schema) in super::extras((profile.schemas)()["components"].take()) {
            schemas[name] = schema;
        }
    }
}

/// Each format that a game can be written in: its name, its game's name, and its writer.
pub(crate) fn exports() -> impl Iterator<Item = (&'static str, &'static str, Export)> {
    PROFILES.iter().filter_map(|profile| {
        let form = profile.text_form?;
        Some((form.field, profile.name, form.export?))
    })
}

/// Those formats in words: "pgn for chess, or sgf for go".
pub(crate) fn export_choices() -> String {
    let choices: Vec<_> =
        exports().map(|(format, game, _)| format!("{format} for {game}")).collect();
    choices.join(", or ")
}
