//! The routes, listed once for both the router and the OpenAPI document.

use std::error::Error;

use axum::Router;
use axum::body::Bytes;
use axum::http::{Method, header};
use axum::middleware::{from_fn, from_fn_with_state, map_response};
use axum::routing::get;
use clap::Parser;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::app::{App, Shared};
use super::problem::{Code, Problem};
use super::{
    Config, accept, games, guards, layers, openapi, operations, pages, review, sessions, streaming,
    teaching,
};
use crate::engine::Catalogue;

/// The whole service for the games of `catalogue`, to serve or to nest in an axum 0.8 application.
/// `flags` are those of `minimaxd serve`, and its variables apply too. It needs a Tokio runtime.
///
/// Connections are the application's to manage, so the flags for the address, the log and the
/// connections' timeouts do nothing here. The rate limit needs `ConnectInfo<SocketAddr>`.
///
/// ```
/// # tokio::runtime::Runtime::new()?.block_on(async {
/// let games = minimaxd::server::router(minimaxd::Catalogue::builtin(), &["--workers", "2"])?;
/// let app: axum::Router = axum::Router::new().nest("/ai/", games);
/// # Ok::<(), Box<dyn std::error::Error>>(()) })?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn router(catalogue: Catalogue, flags: &[&str]) -> Result<Router, Box<dyn Error>> {
    routes(Shared::start(catalogue, Config::try_parse_from(["serve"].iter().chain(flags))?)?)
}

pub(super) fn routes(app: App) -> Result<Router, Box<dyn Error>> {
    let (api, described) = api(&app).split_for_parts();
    let document = Bytes::from(openapi::document(described, &app.games.get())?);
    let routes = api
        .route(
            "/openapi.yaml",
            get(async || ([(header::CONTENT_TYPE, "application/yaml")], document)),
        )
        .merge(pages::routes())
        .fallback(async || {
            Problem::new(Code::NotFound, "there is no such route; /docs lists them all")
        })
        .method_not_allowed_fallback(async |method: Method| {
            Problem::new(
                Code::MethodNotAllowed,
                format!("this route does not take {method}; the Allow header lists what it does"),
            )
        });
    Ok(layers::wrap(routes, &app).with_state(app))
}

fn api(app: &App) -> OpenApiRouter<App> {
    let texts = OpenApiRouter::new()
        .routes(routes!(review::review_as_text))
        .routes(routes!(review::review_session_as_text))
        .routes(routes!(teaching::draw_trace))
        .routes(routes!(teaching::draw_tree))
        .routes(routes!(teaching::draw_exercise))
        .routes(routes!(teaching::draw_decision))
        .routes(routes!(sessions::record_as_text));
    let mut keyed = OpenApiRouter::with_openapi(openapi::outline())
        .routes(routes!(games::list_games))
        .routes(routes!(games::describe_game))
        .routes(routes!(games::position))
        .routes(routes!(games::best_move))
        .routes(routes!(games::analysis))
        .routes(routes!(review::review))
        .routes(routes!(teaching::trace))
        .routes(routes!(teaching::solve_tree))
        .routes(routes!(teaching::generate_tree))
        .routes(routes!(teaching::solve_decision))
        .routes(routes!(sessions::create_session))
        .routes(routes!(sessions::read_session, sessions::change_session, sessions::delete_session))
        .routes(routes!(sessions::play_move))
        .routes(routes!(sessions::engine_move))
        .routes(routes!(sessions::undo))
        .routes(routes!(sessions::resign))
        .routes(routes!(sessions::hint))
        .routes(routes!(sessions::analyse_session))
        .routes(routes!(review::review_session))
        .routes(routes!(sessions::record))
        .merge(texts.route_layer(from_fn(accept::offer_plain_text)))
        .route_layer(map_response(accept::vary))
        .routes(routes!(operations::metrics));
    if !app.config.api_keys.is_empty() {
        keyed = keyed.route_layer(from_fn_with_state(app.clone(), guards::require_key));
    }
    let limited = |routes: OpenApiRouter<App>| match app.limiter {
        Some(_) => routes.route_layer(from_fn_with_state(app.clone(), guards::limit_rate)),
        None => routes,
    };
    let events = limited(OpenApiRouter::new().routes(routes!(sessions::events)));
    limited(keyed)
        .merge(events.route_layer(from_fn(streaming::keep_reconnecting)))
        .routes(routes!(operations::health))
        .routes(routes!(operations::ready))
}
