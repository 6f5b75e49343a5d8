//! The pages for people: the playground and the API reference. Both are embedded, and load nothing from elsewhere.

use std::sync::Arc;

use axum::Router;
use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use include_dir::{Dir, include_dir};

use super::app::App;
use super::problem::{Code, Problem};

static PLAYGROUND: Dir = include_dir!("$CARGO_MANIFEST_DIR/web/public");

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

type FileName = Result<Path<String>, PathRejection>;

pub(super) fn routes() -> Router<App> {
    let name = |file: FileName| file.map(|Path(name)| name).unwrap_or_default();
    Router::new()
        .route("/", get(async || playground("index.html")))
        .route("/assets/{*file}", get(async move |file: FileName| playground(&name(file))))
        .route("/docs", get(async || reference("index.html")))
        .route("/docs/", get(async || reference("index.html")))
        .route("/docs/{file}", get(async move |file: FileName| reference(&name(file))))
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

fn reference(name: &str) -> Result<Response, Problem> {
    let config =
        utoipa_swagger_ui::Config::from("/openapi.yaml").use_base_layout().validator_url("none");
    let file = utoipa_swagger_ui::serve(name, Arc::new(config))
        .map_err(Problem::internal)?
        .ok_or_else(no_such_file)?;
    let content_type = [(header::CONTENT_TYPE, file.content_type)];
    if name != "index.html" {
        return Ok((content_type, file.bytes).into_response());
    }
    // Its links are relative, and it is served at /docs as well as /docs/.
    let page = String::from_utf8_lossy(&file.bytes)
        .replace("=\"./", "=\"/docs/")
        .replace("=\"index.css", "=\"/docs/index.css");
    Ok((content_type, page.replace("Swagger UI", "minimaxd API")).into_response())
}
