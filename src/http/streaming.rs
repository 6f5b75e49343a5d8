//! Answers a search as one JSON reply, or as server-sent events if the client prefers them.

use std::convert::Infallible;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::Request;
use axum::http::StatusCode;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use futures_util::{Stream, StreamExt, stream};
use serde::Serialize;

use super::accept::WantsEvents;
use super::app::App;
use super::problem::Problem;
use super::reply;
use crate::engine::ScriptName;
use crate::engine::pool::{Update, memory};
use crate::engine::think::Watcher;
use crate::input::InputError;
use crate::search::Searcher;

/// A stream's start is held back this long, so that a search refused by the pool can still get a 503.
const HOLD_BACK: Duration = Duration::from_millis(20);
/// A comment is sent after this long a silence, so that no proxy gives the stream up.
const KEEP_ALIVE: Duration = Duration::from_secs(15);

pub(super) async fn search<T: Serialize>(
    app: &App,
    script: Option<ScriptName>,
    WantsEvents(wants_events): WantsEvents,
    job: impl FnOnce(&mut Searcher, Watcher<T>) -> Result<T, InputError> + Send + 'static,
) -> Result<Response, Problem> {
    if !wants_events {
        return reply::run(app, script, |searcher| job(searcher, None)).await;
    }
    let updates = app.pool.run_watched(script, |searcher, progress| {
        // Progress that there is no room for is not missed.
        let mut watcher = |so_far: T| memory::json(&so_far).into_iter().for_each(&mut *progress);
        Ok::<_, Problem>(memory::json(&job(searcher, Some(&mut watcher))?)?)
    });
    let events = updates.map(|update| match update {
        Update::Progress(json) => Ok(event("progress", None, json)),
        Update::Done(result) => Ok::<_, Problem>(event("result", None, result??)),
    });
    let mut events = Box::pin(events.fuse());
    let early: Vec<_> = events.by_ref().take_until(tokio::time::sleep(HOLD_BACK)).collect().await;
    let early = early.into_iter().collect::<Result<Vec<_>, _>>()?;
    let failure = |problem| event("error", None, memory::json(&problem).unwrap_or_default());
    Ok(event_stream(
        stream::iter(early).chain(events.map(move |sent| sent.unwrap_or_else(failure))),
    ))
}

/// An event in three pieces, so that any number of streams can share its data uncopied. JSON has no line ends.
pub(super) fn event(name: &str, id: Option<u64>, json: Bytes) -> Vec<Bytes> {
    let id = id.map(|id| format!("\nid: {id}")).unwrap_or_default();
    vec![format!("event: {name}\ndata: ").into(), json, format!("{id}\n\n").into()]
}

pub(super) fn event_stream(events: impl Stream<Item = Vec<Bytes>> + Send + 'static) -> Response {
    let kept_alive = stream::unfold(Box::pin(events), async |mut events| {
        let next = tokio::time::timeout(KEEP_ALIVE, events.next()).await;
        Some((next.unwrap_or_else(|_| Some(vec![":\n\n".into()]))?, events))
    });
    let headers = [
        ("content-type", "text/event-stream"),
        ("cache-control", "no-cache"),
        // Or nginx would hold the events back.
        ("x-accel-buffering", "no"),
    ];
    let pieces = kept_alive.flat_map(stream::iter).map(Ok::<_, Infallible>);
    (headers, Body::from_stream(pieces)).into_response()
}

/// A browser's EventSource gives up for good on any error, but comes back after a stream that ends. So
/// a reconnection that meets a passing fault gets an empty stream.
pub(super) async fn keep_reconnecting(request: Request, next: Next) -> Response {
    let is_reconnection = request.headers().contains_key("last-event-id");
    let response = next.run(request).await;
    let is_passing = matches!(
        response.status(),
        StatusCode::SERVICE_UNAVAILABLE | StatusCode::TOO_MANY_REQUESTS
    );
    if is_reconnection && is_passing {
        event_stream(stream::iter([vec!["retry: 1000\n\n".into()]]))
    } else {
        response
    }
}
