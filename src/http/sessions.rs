//! The routes that run whole games.

use axum::extract::{OriginalUri, State};
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use futures_util::StreamExt;
use serde::Serialize;
use serde_json::Value;

use super::accept::WantsEvents;
use super::app::App;
use super::body::Body;
use super::context::unused_query;
use super::games::{Search, SessionAnalysisRequest};
use super::params::Format;
use super::problem::{Code, Problem};
use super::reply::{self, JSON};
use super::streaming;
use crate::engine::think::Watcher;
use crate::engine::{Analysis, BestMove, Clock, Position, Query, ReplayBudget};
use crate::games::setup::{MOVE, SIDE};
use crate::games::{self, Declared, Extras};
use crate::input::form::nested;
use crate::input::{Flatten, OrNull, Required, Warnings, request};
use crate::input::{InputCode, InputError};
use crate::search::Searcher;
use crate::sessions::{
    Action, EngineSettings, Event, NewSession, Record, Rendered, Role, Seats, SeatsForm, Session,
    SessionError, SessionId, SessionView, Thinker,
};

type Changed = Result<Response, Problem>;

fn shown(session: Rendered) -> Changed {
    Ok(reply::typed(JSON, session.json))
}

request! {
    /// A guard against changing a session that has moved on.
    pub(super) struct Expected {
        /// The session's version as last seen. If it has changed since, the reply is 409.
        version: Option<u64> = 0..=u64::MAX,
        warnings: Vec<String> = Warnings,
    }
    const EXAMPLE: &str = "{}";
}

impl Expected {
    /// Applies `change` to the session, unless that has moved on.
    async fn apply(
        self,
        app: &App,
        (id, action, clock): (SessionId, Action, Clock),
        change: impl FnOnce(&mut Session, &mut Thinker, Role) -> Result<(), SessionError>
        + Clone
        + Send
        + 'static,
    ) -> Changed {
        let change = |session: &mut Session, thinker: &mut Thinker, role| {
            change(session, thinker, role).map(|()| session.warn(self.warnings))
        };
        shown(app.sessions.change((id, action), self.version, clock, change).await?)
    }
}

request! {
    /// A move to play.
    pub(super) struct MoveRequest {
        /// In any of the game's forms.
        r#move: Value = OrNull(Required(MOVE, "one of the session's legal_moves")),
        expected: Expected = Flatten,
    }
    const EXAMPLE: &str = r#"{"move": "Nf3"}"#;
}

request! {
    /// Settings for this one move, in place of the session's.
    pub(super) struct EngineMoveRequest {
        search: Search = Flatten,
        expected: Expected = Flatten,
    }
    const EXAMPLE: &str = r#"{"level": 3}"#;
}

request! {
    /// Who gives up.
    pub(super) struct ResignRequest {
        /// By default the caller's own side, or that of the only person; with several, the side to move.
        side: Option<Value> = SIDE,
        expected: Expected = Flatten,
    }
    const EXAMPLE: &str = "{}";
}

request! {
    /// New settings for a session's engine, or a ruling on its finished game.
    pub(super) struct SessionChange {
        /// The fields to change. Those left out stay as they are.
        engine: Option<EngineSettings> = nested(),
        /// In a session with seats, the sides that change hands or settings.
        seats: Option<Seats> = SeatsForm,
        rulings: Extras = Declared(&[games::Role::Ruling]),
        expected: Expected = Flatten,
    }
    const ADVICE: &str = "; level and the limits of a search go inside engine";
    const EXAMPLE: &str = r#"{"engine": {"level": 3}}"#;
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
    OriginalUri(uri): OriginalUri,
    headers: HeaderMap,
    Body(request, clock): Body<NewSession>,
) -> Result<Response, Problem> {
    let (id, session) = app.sessions.create(request, clock).await?;
    let location = format!("{}{}/{}", proxy_prefix(&headers), uri.path(), id.reveal());
    Ok((StatusCode::CREATED, [(header::LOCATION, location)], shown(session)).into_response())
}

/// The part of the path that a proxy took off. It cannot name another host.
fn proxy_prefix(headers: &HeaderMap) -> String {
    let prefix = headers.get("x-forwarded-prefix").and_then(|prefix| prefix.to_str().ok());
    let segments =
        prefix.unwrap_or_default().split(['/', '\\', '\t']).filter(|segment| !segment.is_empty());
    segments.flat_map(|segment| ["/", segment]).collect()
}

/// Read a session
#[utoipa::path(get, path = "/v1/sessions/{id}", tag = "sessions", responses((status = 200, description = "The session", body = SessionView)))]
pub(super) async fn read_session(
    State(app): State<App>,
    id: SessionId,
) -> Result<Response, Problem> {
    shown(app.sessions.show(id).await?)
}

/// Change the engine's level, limits or side
///
/// It plays no move. If it is then the engine's turn, post to `engine-move`.
#[utoipa::path(
    patch, path = "/v1/sessions/{id}", tag = "sessions", request_body = SessionChange,
    responses((status = 200, description = "The session", body = SessionView)),
)]
pub(super) async fn change_session(
    State(app): State<App>,
    id: SessionId,
    Body(SessionChange { engine, seats, rulings, expected }, clock): Body<SessionChange>,
) -> Changed {
    if engine.is_none() && seats.is_none() && rulings.is_empty() {
        let detail = "engine is required: the settings to change, such as {\"level\": 3}";
        return Err(InputError::new(InputCode::MissingField, "engine", detail).into());
    }
    let change = move |session: &mut Session, thinker: &mut Thinker, _| {
        session.adjust(&engine.unwrap_or_default(), seats, clock)?;
        session.overrule(&rulings, &mut thinker.budget())
    };
    expected.apply(&app, (id, Action::Manage, clock), change).await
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
/// The move and the engine's reply or replies are kept together or not at all. With seats, each is kept as it is
/// made, and the reply waits until a person is to move, or until the server's cap.
#[utoipa::path(
    post, path = "/v1/sessions/{id}/moves", tag = "sessions", request_body = MoveRequest,
    responses((status = 200, description = "The session, with `played`", body = SessionView)),
)]
pub(super) async fn play_move(
    State(app): State<App>,
    id: SessionId,
    Body(MoveRequest { r#move, expected }, clock): Body<MoveRequest>,
) -> Changed {
    let change = move |session: &mut Session, thinker: &mut Thinker, _| {
        session.play(&r#move, &mut thinker.budget()).and_then(|()| session.reply(thinker))
    };
    expected.apply(&app, (id, Action::Move, clock), change).await
}

/// Let the engine play one move
///
/// It plays for whichever side is to move, so with `plays: "none"` this steps engine against engine.
#[utoipa::path(
    post, path = "/v1/sessions/{id}/engine-move", tag = "sessions", request_body = EngineMoveRequest,
    responses((status = 200, description = "The session, with `played`", body = SessionView)),
)]
pub(super) async fn engine_move(
    State(app): State<App>,
    id: SessionId,
    Body(EngineMoveRequest { search, expected }, clock): Body<EngineMoveRequest>,
) -> Changed {
    let change = move |session: &mut Session, thinker: &mut Thinker, _| {
        if let Some(only) = &search.only {
            session.restrict(only, search.typed_only.as_deref(), &mut thinker.budget())?;
        }
        session.engine_move(search.query, thinker)
    };
    expected.apply(&app, (id, Action::EngineMove, clock), change).await
}

/// Take a move back
///
/// It takes back a resignation, or else the caller's last move and all that followed. The dice are not rolled anew.
#[utoipa::path(
    post, path = "/v1/sessions/{id}/undo", tag = "sessions", request_body = Expected,
    responses((status = 200, description = "The session", body = SessionView)),
)]
pub(super) async fn undo(
    State(app): State<App>,
    id: SessionId,
    Body(expected, clock): Body<Expected>,
) -> Changed {
    let change = move |session: &mut Session, thinker: &mut Thinker, _| {
        session.undo(&mut ReplayBudget::for_session(thinker.searcher, clock.max_time_ms))
    };
    expected.apply(&app, (id, Action::Undo, clock), change).await
}

/// Give up
#[utoipa::path(
    post, path = "/v1/sessions/{id}/resign", tag = "sessions", request_body = ResignRequest,
    responses((status = 200, description = "The session", body = SessionView)),
)]
pub(super) async fn resign(
    State(app): State<App>,
    id: SessionId,
    Body(ResignRequest { side, expected }, clock): Body<ResignRequest>,
) -> Changed {
    let change = move |session: &mut Session, thinker: &mut Thinker, role| {
        session.resign(side.as_ref(), role).and_then(|()| session.reply(thinker))
    };
    expected.apply(&app, (id, Action::Resign, clock), change).await
}

/// Ask for a hint
///
/// The `best-move` reply for the session's position, always at level 10. It changes nothing.
#[utoipa::path(
    post, path = "/v1/sessions/{id}/hint", tag = "sessions", request_body = Search,
    responses((status = 200, description = "The move", content((BestMove = "application/json"), (BestMove = "text/event-stream")))),
)]
pub(super) async fn hint(
    State(app): State<App>,
    id: SessionId,
    uri: Uri,
    events: WantsEvents,
    Body(search, clock): Body<Search>,
) -> Result<Response, Problem> {
    let think = move |position: Position, searcher: &mut _, query: Query, watcher: Watcher<_>| {
        position.think(searcher, &query.at_full_strength(), clock, watcher)
    };
    advise(&app, (id, uri, events), (search, clock), think).await
}

/// Searches the session's position, as the caller knows it and as much as the caller may.
async fn advise<T: Serialize>(
    app: &App,
    (id, uri, events): (SessionId, Uri, WantsEvents),
    (search, clock): (Search, Clock),
    job: impl FnOnce(Position, &mut Searcher, Query, Watcher<T>) -> Result<T, InputError>
    + Send
    + 'static,
) -> Result<Response, Problem> {
    let (caller, mut session) = app.sessions.open(id, Action::Advice).await?;
    let adviser = app.sessions.adviser(caller)?;
    session.warn(unused_query(&uri).into_iter().collect());
    streaming::search(app, session.position().game.script(), events, move |searcher, watcher| {
        let _held_while_it_searches = adviser;
        let position = session.position().seen_by(session.viewer(caller.role))?.into_owned();
        let query = session.advice(caller.role, search.query, clock.max_time_ms);
        job(search.restrict(position, searcher, clock)?, searcher, query, watcher)
    })
    .await
}

/// Score every legal move of the session's position
#[utoipa::path(
    post, path = "/v1/sessions/{id}/analysis", tag = "sessions", request_body = SessionAnalysisRequest,
    responses((status = 200, description = "The moves, best first", content((Analysis = "application/json"), (Analysis = "text/event-stream")))),
)]
pub(super) async fn analyse_session(
    State(app): State<App>,
    id: SessionId,
    uri: Uri,
    events: WantsEvents,
    Body(SessionAnalysisRequest { search, top }, clock): Body<SessionAnalysisRequest>,
) -> Result<Response, Problem> {
    let analyse = move |position: Position, searcher: &mut _, query, watcher: Watcher<_>| {
        position.analyse(searcher, &query, top, clock, watcher)
    };
    advise(&app, (id, uri, events), (search, clock), analyse).await
}

/// Get the game's record
#[utoipa::path(
    get, path = "/v1/sessions/{id}/record", tag = "sessions",
    params(("format" = Option<String>, Query, example = "json", description = "`json` by default. Another gives the reply of `record/{format}`, which a generated client must call instead")),
    responses((status = 200, description = "The record", body = Record)),
)]
pub(super) async fn record(
    State(app): State<App>,
    id: SessionId,
    format: Format,
) -> Result<Response, Problem> {
    if format.0 != "json" {
        return record_as_text(State(app), id, format).await;
    }
    let record = app.sessions.record(id).await?;
    app.pool.offload(false, move || reply::json(&record)).await?
}

/// Get the game in its own notation
#[utoipa::path(
    get, path = "/v1/sessions/{id}/record/{format}", tag = "sessions",
    params(("format" = String, Path)),
    responses((status = 200, description = "The game", content((String = "text/plain")))),
)]
pub(super) async fn record_as_text(
    State(app): State<App>,
    id: SessionId,
    format: Format,
) -> Result<Response, Problem> {
    let (_, session) = app.sessions.open(id, Action::Study).await?;
    let write = move || {
        let export = format.export(&session.position().game)?;
        reply::text(export.0, session.transcript(export, None))
    };
    app.pool.offload(false, write).await?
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
            Event::Session(Rendered { version, json }) => {
                streaming::event("session", Some(version), json)
            }
            Event::Progress(json) => streaming::event("progress", None, json),
        }
    });
    Ok(streaming::event_stream(events.take_until(app.until_stopping())))
}
