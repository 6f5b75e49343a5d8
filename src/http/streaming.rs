//! Answers a search as one JSON reply, or as server-sent events if the client asks for them.

use std::time::Duration;

use axum::Json;
use axum::extract::FromRequestParts;
use axum::http::header;
use axum::http::request::Parts;
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use futures_util::{Stream, StreamExt, stream};
use serde::Serialize;

use super::app::App;
use super::problem::Problem;
use crate::engine::pool::Update;
use crate::engine::think::Watcher;
use crate::input::InputError;
use crate::search::Searcher;

/// A stream's start is held back this long, so that a search refused by the pool can still get a 503.
const HOLD_BACK: Duration = Duration::from_millis(20);

/// Whether the client accepts `text/event-stream`.
pub(super) struct WantsEvents(bool);

impl FromRequestParts<App> for WantsEvents {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, Problem> {
        let mut accepted =
            parts.headers.get_all(header::ACCEPT).iter().filter_map(|value| value.to_str().ok());
        Ok(Self(accepted.any(|types| types.to_ascii_lowercase().contains("text/event-stream"))))
    }
}

pub(super) async fn search<T: Serialize + Send + 'static>(
    app: &App,
    WantsEvents(wants_events): WantsEvents,
    job: impl FnOnce(&mut Searcher, Watcher<T>) -> Result<T, InputError> + Send + 'static,
) -> Result<Response, Problem> {
    if !wants_events {
        // Written by the thread that made it, which frees its many small parts the fastest.
        let written = |reply: T| Json(reply).into_response();
        return Ok(app.pool.run(move |searcher| job(searcher, None).map(written)).await??);
    }
    let events =
        app.pool.run_watched(|searcher, watcher| job(searcher, Some(watcher))).map(|update| {
            match update {
                Update::Progress(so_far) => Ok(event("progress", &so_far)),
                Update::Done(result) => Ok::<_, Problem>(event("result", &result??)),
            }
        });
    let mut events = Box::pin(events.fuse());
    let early: Vec<_> = events.by_ref().take_until(tokio::time::sleep(HOLD_BACK)).collect().await;
    let early = early.into_iter().collect::<Result<Vec<_>, _>>()?;
    Ok(event_stream(
        stream::iter(early)
            .chain(events.map(|sent| sent.unwrap_or_else(|problem| event("error", &problem)))),
    ))
}

pub(super) fn event(name: &str, data: &impl Serialize) -> Event {
    Event::default().event(name).data(serde_json::to_string(data).unwrap_or_default())
}

pub(super) fn event_stream(events: impl Stream<Item = Event> + Send + 'static) -> Response {
    let events =
        Sse::new(events.map(Ok::<_, std::convert::Infallible>)).keep_alive(KeepAlive::default());
    // Or nginx would hold the events back.
    ([("x-accel-buffering", "no")], events).into_response()
}
