//! The pages for people: the playground and the API reference. Both are embedded, and load nothing from elsewhere.

use std::sync::Arc;

use axum::Router;
use axum::http::header;
use axum::http::request::Parts;
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use include_dir::{Dir, include_dir};

use super::app::App;
use super::params::path_parameter;
use super::problem::{Code, Problem};

static PLAYGROUND: Dir = include_dir!("$CARGO_MANIFEST_DIR/web/public");

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub(super) fn routes() -> Router<App> {
    let name =
        async |mut parts: Parts| path_parameter(&mut parts, "file").await.unwrap_or_default();
    Router::new()
        .route("/", get(async || playground("index.html")))
        .route("/assets/{*file}", get(async move |parts| playground(&name(parts).await)))
        .route("/docs", get(async || reference_page("docs/")))
        .route("/docs/", get(async || reference_page("")))
        .route("/docs/{file}", get(async move |parts| reference_file(&name(parts).await)))
}

fn no_such_file() -> Problem {
    Problem::new(Code::NotFound, "there is no such file")
}

fn playground(name: &str) -> Result<Response, Problem> {
    let file = PLAYGROUND.get_file(name).ok_or_else(no_such_file)?;
    let content_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    };
    let headers = [
        (header::CONTENT_TYPE, content_type),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    Ok((headers, file.contents()).into_response())
}

/// The page of the reference. Its links are relative, so that it works below any prefix, and `folder`
/// leads from the page to its files.
fn reference_page(folder: &str) -> Html<String> {
    Html(include_str!("reference.html").replace("{folder}", folder))
}

fn reference_file(name: &str) -> Result<Response, Problem> {
    if name == "index.html" {
        return Ok(reference_page("").into_response());
    }
    let file = utoipa_swagger_ui::serve(name, Arc::new("../openapi.yaml".into()))
        .map_err(Problem::internal)?
        .ok_or_else(no_such_file)?;
    Ok(([(header::CONTENT_TYPE, file.content_type)], file.bytes).into_response())
}
