//! The OpenAPI document. The handlers and their types give most of it. What all operations share, and
//! what depends on the catalogue, is added here.

mod components;
mod operations;

use std::error::Error;

use serde_json::Value;
use utoipa::OpenApi;

use super::problem::Problem;
use crate::engine::Catalogue;
use crate::sessions::{EngineSettings, GameClock, HistoryEntry};
use crate::teaching::decisions::InfoGapModel;
use crate::teaching::tree::reading::TreeObject;

#[derive(OpenApi)]
#[openapi(
    info(
        title = "minimaxd",
        description = "POST a board, get the best move. Between releases, replies gain fields and enums gain values; \
                       estimates, tie-breaks, the node counts of `auto`, levels and grade thresholds improve.",
    ),
    components(schemas(Problem, EngineSettings, GameClock, HistoryEntry, TreeObject, InfoGapModel)),
    tags(
        (name = "games", description = "Ask about a position; nothing is kept"),
        (name = "sessions", description = "Play whole games"),
        (name = "teaching", description = "See how a search reasons"),
        (name = "operations", description = "Run the service"),
    ),
    security((), ("api_key" = [])),
)]
struct Outline;

/// The document before any route is added.
pub(super) fn outline() -> utoipa::openapi::OpenApi {
    Outline::openapi()
}

/// The finished document, as YAML.
pub(super) fn document(
    described: utoipa::openapi::OpenApi,
    catalogue: &Catalogue,
) -> Result<String, Box<dyn Error>> {
    let mut document = serde_json::to_value(described)?;
    components::complete(&mut document["components"], catalogue);
    operations::complete(&mut document, catalogue);
    Ok(yaml_serde::to_string(&document)?)
}

fn entries(object: &mut Value) -> impl Iterator<Item = (&String, &mut Value)> {
    object.as_object_mut().into_iter().flatten()
}

fn reference(name: &str) -> Value {
    serde_json::json!({"$ref": format!("#/components/schemas/{name}")})
}
