//! The routes that run whole games.

use axum::Json;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response, sse};
use futures_util::StreamExt;
use serde_json::Value;
use utoipa::ToSchema;

use super::app::App;
use super::body::{Body, Format};
use super::games::Top;
use super::problem::{Code, Problem};
use super::streaming::{self, WantsEvents};
use crate::engine::review::{self, Review};
use crate::engine::{Analysis, BestMove, Query};
use crate::games::{Fields, InputError};
use crate::sessions::{Event, NewSession, Record, SessionId, SessionView};

type Changed = Result<Json<SessionView>, Problem>;

/// A guard against changing a session that has moved on.
#[derive(ToSchema)]
pub(super) struct Expected {
    /// The session's version as last seen. If it has changed since, the reply is 409.
    version: Option<u64>,
}

impl Expected {
    fn read(fields: &mut Fields) -> Result<Self, InputError> {
        fields.whole("version", 0..=u64::MAX).map(|version| Self { version })
    }
}

/// A move to play.
#[derive(ToSchema)]
pub(super) struct MoveRequest {
    /// In any of the game's forms.
    #[serde(rename = "move")]
    #[schema(example = 4)]
    chosen: Value,
    #[serde(flatten)]
    expected: Expected,
}

/// Settings for this one move, in place of the session's.
#[derive(ToSchema)]
pub(super) struct EngineMoveRequest {
    #[serde(flatten)]
    query: Query,
    #[serde(flatten)]
    expected: Expected,
}

/// Who gives up.
#[derive(ToSchema)]
pub(super) struct ResignRequest {
    /// By default the side that the engine does not play; with no engine, the side to move.
    side: Option<Value>,
    #[serde(flatten)]
    expected: Expected,
}

/// How to search, and how many moves to list.
#[derive(ToSchema)]
pub(super) struct SessionAnalysisRequest {
    #[serde(flatten)]
    query: Query,
    #[serde(flatten)]
    top: Top,
}

/// Start or resume a game
///
/// If the engine is to move, it moves.
#[utoipa::path(
    post, path = "/v1/sessions", tag = "sessions", request_body = NewSession,
    responses((status = 201, description = "The new session", body = SessionView, headers(("Location" = String, description = "Its path")))),
)]
pub(super) async fn create_session(
    State(app): State<App>,
    body: Body,
) -> Result<Response, Problem> {
    let (request, clock) = body.read(NewSession::read)?;
    let view = app.sessions.create(request, clock).await?;
    Ok((StatusCode::CREATED, [(header::LOCATION, format!("/v1/sessions/{}", view.id))], Json(view))
        .into_response())
}

/// Read a session
#[utoipa::path(get, path = "/v1/sessions/{id}", tag = "sessions", responses((status = 200, description = "The session", body = SessionView)))]
pub(super) async fn read_session(
    State(app): State<App>,
    id: SessionId,
) -> Result<Json<SessionView>, Problem> {
    Ok(Json(app.sessions.load(id).await?.view(id)))
}

/// End a session
#[utoipa::path(delete, path = "/v1/sessions/{id}", tag = "sessions", responses((status = 204, description = "It is gone")))]
pub(super) async fn delete_session(
    State(app): State<App>,
    id: SessionId,
) -> Result<StatusCode, Problem> {
    app.sessions.delete(id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Play a move
///
/// The move and the engine's reply or replies are kept together or not at all.
#[utoipa::path(
    post, path = "/v1/sessions/{id}/moves", tag = "sessions", request_body = MoveRequest,
    responses((status = 200, description = "The session, with `played`", body = SessionView)),
)]
pub(super) async fn play_move(State(app): State<App>, id: SessionId, body: Body) -> Changed {
    let (MoveRequest { chosen, expected }, clock) = body.read(|fields, _| {
        let (chosen, expected) = (fields.take("move")?, Expected::read(fields)?);
        fields.finish()?;
        Ok(MoveRequest {
            chosen: chosen
                .ok_or_else(|| fields.missing("move", "one of the session's legal_moves"))?,
            expected,
        })
    })?;
    let change = app.sessions.change(id, expected.version, clock, move |session, thinker| {
        session.play(&chosen).and_then(|()| session.reply(thinker))
    });
    Ok(Json(change.await?))
}

/// Let the engine play one move
///
/// It plays for whichever side is to move, so with `plays: "none"` this steps engine against engine.
#[utoipa::path(
    post, path = "/v1/sessions/{id}/engine-move", tag = "sessions", request_body = Option<EngineMoveRequest>,
    responses((status = 200, description = "The session, with `played`", body = SessionView)),
)]
pub(super) async fn engine_move(State(app): State<App>, id: SessionId, body: Body) -> Changed {
    let read = |fields: &mut Fields, cap| {
        Ok(EngineMoveRequest {
            query: Query::read(fields, cap)?,
            expected: Expected::read(fields)?,
        })
    };
    let (EngineMoveRequest { query, expected }, clock) = body.read(read)?;
    Ok(Json(
        app.sessions
            .change(id, expected.version, clock, move |session, thinker| {
                session.engine_move(query, thinker)
            })
            .await?,
    ))
}

/// Take a move back
///
/// It takes back a resignation, or else the caller's last move and all that followed. The dice are not rolled anew.
#[utoipa::path(
    post, path = "/v1/sessions/{id}/undo", tag = "sessions", request_body = Option<Expected>,
    responses((status = 200, description = "The session", body = SessionView)),
)]
pub(super) async fn undo(State(app): State<App>, id: SessionId, body: Body) -> Changed {
    let (expected, clock) = body.read(|fields, _| Expected::read(fields))?;
    Ok(Json(app.sessions.change(id, expected.version, clock, |session, _| session.undo()).await?))
}

/// Give up
#[utoipa::path(
    post, path = "/v1/sessions/{id}/resign", tag = "sessions", request_body = Option<ResignRequest>,
    responses((status = 200, description = "The session", body = SessionView)),
)]
pub(super) async fn resign(State(app): State<App>, id: SessionId, body: Body) -> Changed {
    let (ResignRequest { side, expected }, clock) = body.read(|fields, _| {
        Ok(ResignRequest { side: fields.take("side")?, expected: Expected::read(fields)? })
    })?;
    Ok(Json(
        app.sessions
            .change(id, expected.version, clock, move |session, _| session.resign(side.as_ref()))
            .await?,
    ))
}

/// Ask for a hint
///
/// The `best-move` reply for the session's position, always at level 10. It changes nothing.
#[utoipa::path(
    post, path = "/v1/sessions/{id}/hint", tag = "sessions", request_body = Option<Query>,
    responses((status = 200, description = "The move", content((BestMove = "application/json"), (String = "text/event-stream")))),
)]
pub(super) async fn hint(
    State(app): State<App>,
    id: SessionId,
    events: WantsEvents,
    body: Body,
) -> Result<Response, Problem> {
    let (query, clock) = body.read(Query::read)?;
    let position = app.sessions.load(id).await?.session.into_position();
    streaming::search(&app, events, move |searcher, watcher| {
        position.think(searcher, &query.at_full_strength(), clock, watcher)
    })
    .await
}

/// Score every legal move of the session's position
#[utoipa::path(
    post, path = "/v1/sessions/{id}/analysis", tag = "sessions", request_body = Option<SessionAnalysisRequest>,
    responses((status = 200, description = "The moves, best first", content((Analysis = "application/json"), (String = "text/event-stream")))),
)]
pub(super) async fn analyse_session(
    State(app): State<App>,
    id: SessionId,
    events: WantsEvents,
    body: Body,
) -> Result<Response, Problem> {
    let read = |fields: &mut Fields, cap| {
        Ok(SessionAnalysisRequest { query: Query::read(fields, cap)?, top: Top::read(fields)? })
    };
    let (SessionAnalysisRequest { query, top: Top { top } }, clock) = body.read(read)?;
    let position = app.sessions.load(id).await?.session.into_position();
    streaming::search(&app, events, move |searcher, watcher| {
        position.analyse(searcher, &query, top, clock, watcher)
    })
    .await
}

/// Grade each move so far
#[utoipa::path(
    post, path = "/v1/sessions/{id}/review", tag = "sessions", request_body = Option<Query>,
    responses((status = 200, description = "A grade for each entry of `history`", body = Review)),
)]
pub(super) async fn review_session(
    State(app): State<App>,
    id: SessionId,
    body: Body,
) -> Result<Json<Review>, Problem> {
    let (query, clock) = body.read(Query::read)?;
    let session = app.sessions.load(id).await?.session;
    Ok(Json(
        app.pool
            .run(move |searcher| {
                review::review(searcher, session.position().game, &session.turns()?, &query, clock)
            })
            .await??,
    ))
}

/// Get the game's record
#[utoipa::path(
    get, path = "/v1/sessions/{id}/record", tag = "sessions",
    params(("format" = Option<String>, Query, description = "`json` (the default), or for chess `pgn`")),
    responses((status = 200, description = "The record", content((Record = "application/json"), (String = "application/x-chess-pgn")))),
)]
pub(super) async fn record(
    State(app): State<App>,
    id: SessionId,
    format: Format,
) -> Result<Response, Problem> {
    let session = app.sessions.load(id).await?.session;
    if format.0 == "json" {
        return Ok(Json(session.record()).into_response());
    }
    let text = session
        .transcript(&format.0)
        .ok_or_else(|| format.refusal("json, or pgn for a game of chess"))?;
    Ok(([(header::CONTENT_TYPE, "application/x-chess-pgn")], text).into_response())
}

/// Follow a session
///
/// Server-sent events: `session` on connecting and after each change, with `version` as its id, and
/// `progress`, a `best-move` reply, while the engine thinks. The session's id alone authorises it.
#[utoipa::path(
    get, path = "/v1/sessions/{id}/events", tag = "sessions", security(()),
    responses((status = 200, description = "The events, until the session ends", body = String, content_type = "text/event-stream")),
)]
pub(super) async fn events(State(app): State<App>, id: SessionId) -> Result<Response, Problem> {
    let no_room = |_| {
        Problem::new(
            Code::TooManyStreams,
            "the server has as many event streams open as it may; try again later, or poll",
        )
    };
    let place = app.event_streams.clone().try_acquire_owned().map_err(no_room)?;
    let events = app.sessions.clone().follow(id).await?.map(move |event| {
        let _held_until_the_stream_ends = &place;
        match event {
            Event::Session(view) => streaming::event("session", &view).id(view.version.to_string()),
            Event::Progress(json) => sse::Event::default().event("progress").data(&*json),
        }
    });
    Ok(streaming::event_stream(events.take_until(app.until_stopping())))
}
