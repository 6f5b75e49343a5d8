//! Replies are written by the job that made them, and stay charged to the budget until they are sent.

use axum::body::Bytes;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use super::app::App;
use super::problem::{Code, Problem};
use crate::engine::pool::memory;
use crate::input::{InputCode, InputError};
use crate::search::Searcher;

pub(super) const JSON: &str = "application/json";

pub(super) fn typed(media_type: &'static str, body: Bytes) -> Response {
    ([(header::CONTENT_TYPE, media_type)], body).into_response()
}

pub(super) fn json(value: &impl Serialize) -> Result<Response, Problem> {
    Ok(typed(JSON, memory::json(value)?))
}

pub(super) fn text(media_type: &'static str, text: String) -> Result<Response, Problem> {
    Ok(typed(media_type, memory::written(text.into())?))
}

/// Runs `job` on the pool, and answers with its result as JSON.
pub(super) async fn run<T: Serialize>(
    app: &App,
    job: impl FnOnce(&mut Searcher) -> Result<T, InputError> + Send + 'static,
) -> Result<Response, Problem> {
    run_and_write(app, |searcher| job(searcher).map(|result| json(&result))).await
}

/// The same for a job that writes its own reply.
pub(super) async fn run_and_write(
    app: &App,
    job: impl FnOnce(&mut Searcher) -> Result<Result<Response, Problem>, InputError> + Send + 'static,
) -> Result<Response, Problem> {
    app.pool.run(job).await?.map_err(|error| {
        if error.code == InputCode::Interrupted && app.is_stopping() {
            Problem::new(Code::ShuttingDown, "the server is shutting down; try again")
        } else {
            error.into()
        }
    })?
}
