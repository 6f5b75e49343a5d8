//! The OpenAPI document, made from the handlers and the types that they read and write.

use std::sync::LazyLock;

use axum::http::header;
use axum::response::IntoResponse;
use utoipa::openapi::link::LinkBuilder;
use utoipa::openapi::path::{Operation, ParameterBuilder, ParameterIn};
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{Content, ObjectBuilder, Paths, Ref, RefOr, Required, ResponseBuilder, Type};
use utoipa::{Modify, OpenApi};

use super::problem::{self, Problem};
use super::{games, operations, sessions, teaching};
use crate::engine::catalogue::GAMES;

#[derive(OpenApi)]
#[openapi(
    info(
        title = "minimaxd",
        description = "POST a board, get the best move. Between releases, replies gain fields and enums gain values; \
                       estimates, tie-breaks, the node counts of `auto`, levels and grade thresholds improve.",
    ),
    paths(
        games::list_games, games::describe_game, games::best_move, games::analysis, games::position, games::review,
        sessions::create_session, sessions::read_session, sessions::delete_session, sessions::play_move,
        sessions::engine_move, sessions::undo, sessions::resign, sessions::hint, sessions::analyse_session,
        sessions::review_session, sessions::record, sessions::events,
        teaching::trace, teaching::solve_tree, teaching::solve_decision,
        operations::health, operations::ready, operations::metrics,
    ),
    components(schemas(Problem)),
    tags(
        (name = "games", description = "Ask about a position; nothing is kept"),
        (name = "sessions", description = "Play whole games"),
        (name = "teaching", description = "See how a search reasons"),
        (name = "operations", description = "Run the service"),
    ),
    security((), ("api_key" = [])),
    modifiers(&Shared),
)]
struct Document;

/// What every operation of a kind has in common: its path parameter, and its errors.
struct Shared;

impl Modify for Shared {
    fn modify(&self, document: &mut utoipa::openapi::OpenApi) {
        let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
        document.components.get_or_insert_default().add_security_scheme("api_key", bearer);
        for (path, item) in &mut document.paths.paths {
            for operation in [&mut item.get, &mut item.post, &mut item.delete].into_iter().flatten()
            {
                add_path_parameter(path, operation);
                add_errors(operation);
            }
        }
        add_session_links(&mut document.paths);
    }
}

fn add_path_parameter(path: &str, operation: &mut Operation) {
    let text = ObjectBuilder::new().schema_type(Type::String);
    let games = GAMES
        .iter()
        .flat_map(|game| std::iter::once(&game.profile.name).chain(game.profile.aliases).copied());
    let (name, schema) = match path {
        _ if path.contains("{game}") => ("game", text.enum_values(Some(games))),
        _ if path.contains("{id}") => ("id", text.pattern(Some("^[0-9a-f]{32}$"))),
        _ => return,
    };
    let parameter = ParameterBuilder::new()
        .name(name)
        .parameter_in(ParameterIn::Path)
        .required(Required::True)
        .schema(Some(schema));
    operation.parameters.get_or_insert_default().insert(0, parameter.build().into());
}

/// Says that the id of a new session is the one that the other session routes take.
fn add_session_links(paths: &mut Paths) {
    let users = paths.paths.iter().filter(|(path, _)| path.contains("{id}"));
    let operations = users.flat_map(|(_, item)| [&item.get, &item.post, &item.delete]).flatten();
    let names: Vec<_> = operations.filter_map(|operation| operation.operation_id.clone()).collect();
    if let Some(create) = paths.paths.get_mut("/v1/sessions").and_then(|item| item.post.as_mut())
        && let Some(RefOr::T(created)) = create.responses.responses.get_mut("201")
    {
        for name in names {
            let link = LinkBuilder::new().operation_id(&name).parameter("id", "$response.body#/id");
            created.links.insert(name, RefOr::T(link.build()));
        }
    }
}

fn add_errors(operation: &mut Operation) {
    for (statuses, description) in [
        ("4XX", "The request is at fault; 429 has `Retry-After`"),
        ("5XX", "The server is; 503 has `Retry-After`"),
    ] {
        let problem = Content::new(Some(Ref::from_schema_name("Problem")));
        let response =
            ResponseBuilder::new().description(description).content(problem::CONTENT_TYPE, problem);
        operation.responses.responses.insert(statuses.to_owned(), response.into());
    }
}

pub(super) async fn yaml() -> Result<impl IntoResponse, Problem> {
    static YAML: LazyLock<Result<String, String>> =
        LazyLock::new(|| Document::openapi().to_yaml().map_err(|error| error.to_string()));
    Ok(([(header::CONTENT_TYPE, "application/yaml")], YAML.as_deref().map_err(Problem::internal)?))
}
