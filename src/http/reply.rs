//! Replies are written by the job that made them, and stay charged to the budget until they are sent.

use axum::body::Bytes;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use super::app::App;
use super::problem::{Code, Problem};
use crate::engine::ScriptName;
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

/// Runs `work` on the pool, in the lane of the `script` that it may call.
pub(super) async fn job<T: Send + 'static>(
    app: &App,
    script: Option<ScriptName>,
    work: impl FnOnce(&mut Searcher) -> Result<T, InputError> + Send + 'static,
) -> Result<T, Problem> {
    app.pool.run(script, work).await?.map_err(|error| {
        if error.code == InputCode::Interrupted && app.is_stopping() {
            Problem::new(Code::ShuttingDown, "the server is shutting down; try again")
        } else {
            error.into()
        }
    })
}

/// Runs a [`job`], and answers with its result as JSON.
pub(super) async fn run<T: Serialize>(
    app: &App,
    script: Option<ScriptName>,
    work: impl FnOnce(&mut Searcher) -> Result<T, InputError> + Send + 'static,
) -> Result<Response, Problem> {
    job(app, script, |searcher| work(searcher).map(|result| json(&result))).await?
}
