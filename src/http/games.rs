//! The catalogue, and the routes that take a position and keep nothing.

use axum::Json;
use axum::extract::State;
use axum::response::Response;
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::app::App;
use super::body::Body;
use super::problem::Problem;
use super::streaming::{self, WantsEvents};
use crate::engine::catalogue::{GAMES, GameKind};
use crate::engine::pool::offload;
use crate::engine::review::{self, Review};
use crate::engine::{Algorithm, Analysis, BestMove, Described, Position, Query};
use crate::games::{Fields, InputError, ScoreUnit, Setup};

/// More moves than this take long enough to replay that it should not be done on an async thread.
const FEW_MOVES: usize = 32;

/// A game on offer.
#[derive(Serialize, ToSchema)]
pub(super) struct GameInfo {
    /// Its name in routes.
    name: &'static str,
    /// Other names for it.
    aliases: Vec<&'static str>,
    title: &'static str,
    /// The side that usually begins, then the other.
    sides: Vec<&'static str>,
    /// Its options, with their defaults.
    #[schema(value_type = Object)]
    rules: Value,
    score_unit: ScoreUnit,
    /// Whether a move needs a roll.
    dice: bool,
    algorithms: Vec<Algorithm>,
    /// A body for `best-move` that works.
    #[schema(value_type = Object)]
    example: Value,
}

impl GameInfo {
    fn of(game: &'static GameKind) -> Result<Self, Problem> {
        let profile = &game.profile;
        Ok(Self {
            name: profile.name,
            aliases: profile.aliases.to_vec(),
            title: profile.title,
            sides: profile.sides.to_vec(),
            rules: Position::open_kind(game, Setup::default(), None)?.snapshot().rules,
            score_unit: profile.score_unit,
            dice: game.has_dice,
            algorithms: game.algorithms().to_vec(),
            example: serde_json::from_str(profile.example).map_err(Problem::internal)?,
        })
    }
}

/// The games on offer.
#[derive(Serialize, ToSchema)]
pub(super) struct Catalogue {
    games: Vec<GameInfo>,
}

/// A position, and how to search it.
#[derive(ToSchema)]
#[schema(examples(json!({"board": ["XX.", "OO.", "..."], "to_move": "X"})))]
pub(super) struct SearchRequest {
    #[serde(flatten)]
    setup: Setup,
    #[serde(flatten)]
    query: Query,
}

impl SearchRequest {
    fn read(fields: &mut Fields, max_time_ms: u64) -> Result<Self, InputError> {
        Ok(Self { setup: Setup::read(fields)?, query: Query::read(fields, max_time_ms)? })
    }
}

/// How many moves to list.
#[derive(ToSchema)]
pub(super) struct Top {
    /// Keep only this many of the best moves.
    #[schema(minimum = 1)]
    pub top: Option<usize>,
}

impl Top {
    pub fn read(fields: &mut Fields) -> Result<Self, InputError> {
        fields.whole("top", 1..=usize::MAX).map(|top| Self { top })
    }
}

/// A position, how to search it, and how many moves to list.
#[derive(ToSchema)]
pub(super) struct AnalysisRequest {
    #[serde(flatten)]
    search: SearchRequest,
    #[serde(flatten)]
    top: Top,
}

/// List the games
#[utoipa::path(get, path = "/v1/games", tag = "games", responses((status = 200, description = "The catalogue", body = Catalogue)))]
pub(super) async fn list_games() -> Result<Json<Catalogue>, Problem> {
    Ok(Json(Catalogue { games: GAMES.iter().map(GameInfo::of).collect::<Result<_, _>>()? }))
}

/// Describe a game
#[utoipa::path(get, path = "/v1/games/{game}", tag = "games", responses((status = 200, description = "The game", body = GameInfo)))]
pub(super) async fn describe_game(game: &'static GameKind) -> Result<Json<GameInfo>, Problem> {
    GameInfo::of(game).map(Json)
}

/// Check a position and list its legal moves
///
/// It searches nothing. The fields of a search are accepted, so that a body for `best-move` serves here too.
#[utoipa::path(
    post, path = "/v1/games/{game}/position", tag = "games", request_body = Setup,
    responses((status = 200, description = "The position after `moves`", body = Described)),
)]
pub(super) async fn position(
    game: &'static GameKind,
    body: Body,
) -> Result<Json<Described>, Problem> {
    let (SearchRequest { setup, .. }, _) = body.read(SearchRequest::read)?;
    let is_long = setup.moves.len() > FEW_MOVES || setup.pgn.is_some();
    Ok(Json(
        offload(is_long, move || {
            Position::open_kind(game, setup, None).map(|position| position.described())
        })
        .await??,
    ))
}

/// Find the best move
///
/// With `Accept: text/event-stream`, a `progress` event for each finished depth and then `result`,
/// each holding this reply; or `error`, holding a problem.
#[utoipa::path(
    post, path = "/v1/games/{game}/best-move", tag = "games", request_body = SearchRequest,
    responses((status = 200, description = "The move", content((BestMove = "application/json"), (String = "text/event-stream")))),
)]
pub(super) async fn best_move(
    State(app): State<App>,
    game: &'static GameKind,
    events: WantsEvents,
    body: Body,
) -> Result<Response, Problem> {
    let (SearchRequest { setup, query }, clock) = body.read(SearchRequest::read)?;
    streaming::search(&app, events, move |searcher, watcher| {
        Position::open_kind(game, setup, None)?.think(searcher, &query, clock, watcher)
    })
    .await
}

/// Score every legal move
///
/// It streams as `best-move` does.
#[utoipa::path(
    post, path = "/v1/games/{game}/analysis", tag = "games", request_body = AnalysisRequest,
    responses((status = 200, description = "The moves, best first", content((Analysis = "application/json"), (String = "text/event-stream")))),
)]
pub(super) async fn analysis(
    State(app): State<App>,
    game: &'static GameKind,
    events: WantsEvents,
    body: Body,
) -> Result<Response, Problem> {
    let read = |fields: &mut Fields, cap| {
        Ok(AnalysisRequest { search: SearchRequest::read(fields, cap)?, top: Top::read(fields)? })
    };
    let (AnalysisRequest { search: SearchRequest { setup, query }, top: Top { top } }, clock) =
        body.read(read)?;
    streaming::search(&app, events, move |searcher, watcher| {
        Position::open_kind(game, setup, None)?.analyse(searcher, &query, top, clock, watcher)
    })
    .await
}

/// Grade each move of a game
///
/// `time_ms` covers the whole game, and defaults to 100 a move. `depth` and `max_nodes` limit each search.
#[utoipa::path(
    post, path = "/v1/games/{game}/review", tag = "games", request_body = SearchRequest,
    responses((status = 200, description = "A grade for each of `moves`", body = Review)),
)]
pub(super) async fn review(
    State(app): State<App>,
    game: &'static GameKind,
    body: Body,
) -> Result<Json<Review>, Problem> {
    let (SearchRequest { setup, query }, clock) = body.read(SearchRequest::read)?;
    let reviewed = app.pool.run(move |searcher| {
        let mut turns = Vec::new();
        Position::open_kind(game, setup, Some(&mut turns))?;
        review::review(searcher, game, &turns, &query, clock)
    });
    Ok(Json(reviewed.await??))
}
