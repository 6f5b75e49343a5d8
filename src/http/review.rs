//! The routes that grade a game, as JSON or as notes to the game's own text.

use axum::extract::State;
use axum::response::Response;

use super::app::App;
use super::body::Body;
use super::params::Format;
use super::problem::Problem;
use super::reply;
use crate::engine::pool::memory;
use crate::engine::{self, GameKind, Query, ReplayBudget, Review};
use crate::games::{Export, Setup};
use crate::input::{Flatten, request};
use crate::sessions::{Action, SessionId};

/// What a move's lines, details and sentence take, beyond what its request has reserved.
const BYTES_PER_MOVE: usize = 4 << 10;

request! {
    /// A game, and how to search its positions.
    pub(crate) struct ReviewRequest {
        pub setup: Setup = Flatten,
        pub query: Query = Flatten,
    }
    const EXAMPLE: &str = r#"{"moves": ["f3", "e5", "g4"]}"#;
}

/// Reserves the memory for a review of so many `moves`, and tells how to write it if not as JSON.
async fn prepare(game: &GameKind, format: Format, moves: usize) -> Result<Option<Export>, Problem> {
    let export = (format.0 != "json").then(|| format.export(game)).transpose()?;
    memory::reserve(BYTES_PER_MOVE * moves.min(Setup::MAX_MOVES)).await?;
    Ok(export)
}

/// Grade each move of a game
///
/// `time_ms` covers the whole game, and defaults to 100 a move. `depth` and `max_nodes` limit each search.
#[utoipa::path(
    post, path = "/v1/games/{game}/review", tag = "games", request_body = ReviewRequest,
    params(("format" = Option<String>, Query, example = "json", description = "`json` by default. Another gives the reply of `review/{format}`, which a generated client must call instead")),
    responses((status = 200, description = "A grade for each of `moves`", body = Review)),
)]
pub(super) async fn review(
    State(app): State<App>,
    game: GameKind,
    format: Format,
    Body(ReviewRequest { setup, query }, clock): Body<ReviewRequest>,
) -> Result<Response, Problem> {
    let words = setup.text().unwrap_or_default().split_whitespace().count();
    let Some(export) = prepare(&game, format, setup.moves.len() + words).await? else {
        return reply::run(&app, game.script(), move |searcher| {
            game.review(setup, searcher, &query, clock)
        })
        .await;
    };
    reply::job(&app, game.script(), move |searcher| {
        Ok(reply::text(export.0, game.annotate(setup, searcher, &query, clock, export)?))
    })
    .await?
}

/// Annotate a game in its own notation
#[utoipa::path(
    post, path = "/v1/games/{game}/review/{format}", tag = "games", request_body = ReviewRequest,
    params(("format" = String, Path)),
    responses((status = 200, description = "The game, with the review as its notes", content((String = "text/plain")))),
)]
pub(super) async fn review_as_text(
    app: State<App>,
    game: GameKind,
    format: Format,
    body: Body<ReviewRequest>,
) -> Result<Response, Problem> {
    review(app, game, format, body).await
}

/// Grade each move so far
#[utoipa::path(
    post, path = "/v1/sessions/{id}/review", tag = "sessions", request_body = Query,
    params(("format" = Option<String>, Query, example = "json", description = "`json` by default. Another gives the reply of `review/{format}`, which a generated client must call instead")),
    responses((status = 200, description = "A grade for each entry of `history`", body = Review)),
)]
pub(super) async fn review_session(
    State(app): State<App>,
    id: SessionId,
    format: Format,
    Body(query, clock): Body<Query>,
) -> Result<Response, Problem> {
    let (caller, session) = app.sessions.open(id, Action::Study).await?;
    let adviser = app.sessions.adviser(caller)?;
    let query = session.review_search(caller.role, query, clock.max_time_ms);
    let export = prepare(&session.position().game, format, session.record().history.len()).await?;
    reply::job(&app, session.position().game.script(), move |searcher| {
        let _held_while_it_searches = adviser;
        let turns = session.turns(&mut ReplayBudget::new(searcher, query.time_ms, clock))?;
        let review = engine::review::review(searcher, session.position(), &turns, &query, clock)?;
        Ok(match export {
            Some(export) => reply::text(export.0, session.transcript(export, Some(&review))),
            None => reply::json(&review),
        })
    })
    .await?
}

/// Annotate the game so far in its own notation
#[utoipa::path(
    post, path = "/v1/sessions/{id}/review/{format}", tag = "sessions", request_body = Query,
    params(("format" = String, Path)),
    responses((status = 200, description = "The game, with the review as its notes", content((String = "text/plain")))),
)]
pub(super) async fn review_session_as_text(
    app: State<App>,
    id: SessionId,
    format: Format,
    body: Body<Query>,
) -> Result<Response, Problem> {
    review_session(app, id, format, body).await
}
