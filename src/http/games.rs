//! The catalogue, and the routes that take a position and keep nothing.

use axum::Json;
use axum::extract::State;
use axum::response::Response;
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::accept::WantsEvents;
use super::app::App;
use super::body::Body;
use super::problem::Problem;
use super::reply;
use super::streaming;
use crate::engine::level::LevelInfo;
use crate::engine::pool::memory;
use crate::engine::{Analysis, BestMove, Clock, GameKind, Position, Query, ReplayBudget, Snapshot};
use crate::games::{Extras, MoveList, ScoreUnit, Setup};
use crate::input::schema;
use crate::input::{AsTyped, Flatten, InputError, request};
use crate::search::Searcher;
use crate::search::plan::Algorithm;

/// A game on offer.
#[derive(Serialize, ToSchema)]
pub(super) struct GameInfo {
    /// Its name in routes.
    name: &'static str,
    /// Other names for it.
    aliases: Vec<&'static str>,
    title: &'static str,
    /// A sentence or two about it.
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<&'static str>,
    /// Under the default rules, from the side that usually begins.
    sides: Vec<&'static str>,
    /// Its options, with their defaults.
    #[schema(value_type = schema::Rules)]
    rules: Value,
    score_unit: ScoreUnit,
    /// Whether it has a network from `minimaxd train`, which is used under the rules that it was trained on.
    trained: bool,
    #[schema(ignore)]
    #[serde(flatten)]
    extras: Extras,
    algorithms: Vec<Algorithm>,
    /// From 1 to 10.
    levels: Vec<LevelInfo>,
    /// A body for `best-move` that works.
    #[schema(value_type = SearchRequest)]
    example: Value,
}

impl GameInfo {
    fn of(game: &GameKind) -> Result<Self, Problem> {
        let profile = &game.profile;
        Ok(Self {
            name: profile.name,
            aliases: profile.aliases.to_vec(),
            title: profile.title,
            description: profile.description,
            sides: profile.sides.to_vec(),
            rules: game.default_rules()?,
            score_unit: profile.score_unit,
            trained: game.trained_rules().is_some(),
            extras: profile.listed_extras(),
            algorithms: profile.algorithms().to_vec(),
            levels: LevelInfo::all(game),
            example: serde_json::from_str(profile.example).map_err(Problem::internal)?,
        })
    }
}

/// The games on offer.
#[derive(Serialize, ToSchema)]
pub(super) struct Catalogue {
    games: Vec<GameInfo>,
}

request! {
    /// How to search one position.
    #[derive(Clone)]
    pub(crate) struct Search {
        pub query: Query = Flatten,
        pub typed_only: Option<String> = AsTyped("only"),
        /// Search just these legal moves.
        pub only: Option<Vec<Value>> = MoveList,
    }
    const EXAMPLE: &str = r#"{"time_ms": 200}"#;
}

impl Search {
    pub fn restrict(
        &self,
        mut position: Position,
        searcher: &mut Searcher,
        clock: Clock,
    ) -> Result<Position, InputError> {
        if let Some(only) = &self.only {
            let budget = &mut ReplayBudget::new(searcher, self.query.time_ms, clock);
            position.restrict(only, self.typed_only.as_deref(), budget)?;
        }
        Ok(position)
    }
}

request! {
    /// A position, and how to search it.
    pub(crate) struct SearchRequest {
        pub setup: Setup = Flatten,
        pub search: Search = Flatten,
    }
    const EXAMPLE: &str = r#"{"board": ["XX.", "OO.", "..."], "to_move": "X", "moves": [6]}"#;
}

request! {
    /// How to search, and how many moves to list.
    pub(crate) struct SessionAnalysisRequest {
        pub search: Search = Flatten,
        /// Keep only this many of the best moves.
        pub top: Option<usize> = 1..=usize::MAX,
    }
    const EXAMPLE: &str = r#"{"time_ms": 200, "top": 3}"#;
}

request! {
    /// A position, how to search it, and how many moves to list.
    pub(crate) struct AnalysisRequest {
        pub setup: Setup = Flatten,
        pub analysis: SessionAnalysisRequest = Flatten,
    }
    const EXAMPLE: &str = r#"{"board": ["XX.", "OO.", "..."], "to_move": "X", "top": 3}"#;
}

/// A position with its legal moves.
#[derive(Serialize, ToSchema)]
pub(crate) struct PositionWithMoves {
    #[serde(flatten)]
    position: Snapshot,
    /// `null` while luck has yet to make a move that is not listed, such as a roll in backgammon.
    #[schema(required, value_type = Option<Vec<schema::Move>>)]
    legal_moves: Option<Vec<Value>>,
    /// What a client needs to offer and animate each of `legal_moves`, in the same order.
    #[schema(required, value_type = Option<Vec<schema::MoveDetail>>)]
    legal_move_details: Option<Vec<Value>>,
}

impl PositionWithMoves {
    pub fn of(position: &Position) -> Self {
        Self {
            position: position.snapshot(),
            legal_moves: position.legal_moves(),
            legal_move_details: position.legal_move_details(),
        }
    }
}

/// Opens a position, and reserves the memory for its moves.
async fn open(
    app: &App,
    game: GameKind,
    setup: Setup,
    query: Query,
    clock: Clock,
) -> Result<Position, Problem> {
    let is_long = setup.text().is_some() || !game.is_quick_to_replay(setup.moves.len());
    let position = if is_long {
        reply::job(app, game.script(), move |searcher| {
            game.open_within(setup, &mut ReplayBudget::new(searcher, query.time_ms, clock))
        })
        .await?
    } else {
        app.pool.offload(false, move || game.open(setup)).await??
    };
    memory::reserve_for_moves(&position).await?;
    Ok(position)
}

/// List the games
#[utoipa::path(get, path = "/v1/games", tag = "games", responses((status = 200, description = "The catalogue", body = Catalogue)))]
pub(super) async fn list_games(State(app): State<App>) -> Result<Json<Catalogue>, Problem> {
    let games = app.games.get().games().iter().map(GameInfo::of).collect::<Result<_, _>>()?;
    Ok(Json(Catalogue { games }))
}

/// Describe a game
#[utoipa::path(get, path = "/v1/games/{game}", tag = "games", responses((status = 200, description = "The game", body = GameInfo)))]
pub(super) async fn describe_game(game: GameKind) -> Result<Json<GameInfo>, Problem> {
    GameInfo::of(&game).map(Json)
}

/// Check a position and list its legal moves
///
/// It searches nothing. The fields of a search are accepted, so that a body for `best-move` serves here too.
#[utoipa::path(
    post, path = "/v1/games/{game}/position", tag = "games", request_body = SearchRequest,
    responses((status = 200, description = "The position after `moves`", body = PositionWithMoves)),
)]
pub(super) async fn position(
    State(app): State<App>,
    game: GameKind,
    Body(SearchRequest { setup, search }, clock): Body<SearchRequest>,
) -> Result<Response, Problem> {
    let position = open(&app, game, setup, search.query, clock).await?;
    app.pool.offload(false, move || reply::json(&PositionWithMoves::of(&position))).await?
}

/// Find the best move
///
/// With `Accept: text/event-stream`, a `progress` event for each finished depth and then `result`,
/// each holding this reply; or `error`, holding a problem.
#[utoipa::path(
    post, path = "/v1/games/{game}/best-move", tag = "games", request_body = SearchRequest,
    responses((status = 200, description = "The move", content((BestMove = "application/json"), (BestMove = "text/event-stream")))),
)]
pub(super) async fn best_move(
    State(app): State<App>,
    game: GameKind,
    events: WantsEvents,
    Body(SearchRequest { setup, search }, clock): Body<SearchRequest>,
) -> Result<Response, Problem> {
    let position = open(&app, game, setup, search.query, clock).await?;
    streaming::search(&app, position.game.script(), events, move |searcher, watcher| {
        search.restrict(position, searcher, clock)?.think(searcher, &search.query, clock, watcher)
    })
    .await
}

/// Score every legal move
///
/// It streams as `best-move` does.
#[utoipa::path(
    post, path = "/v1/games/{game}/analysis", tag = "games", request_body = AnalysisRequest,
    responses((status = 200, description = "The moves, best first", content((Analysis = "application/json"), (Analysis = "text/event-stream")))),
)]
pub(super) async fn analysis(
    State(app): State<App>,
    game: GameKind,
    events: WantsEvents,
    Body(AnalysisRequest { setup, analysis }, clock): Body<AnalysisRequest>,
) -> Result<Response, Problem> {
    let position = open(&app, game, setup, analysis.search.query, clock).await?;
    streaming::search(&app, position.game.script(), events, move |searcher, watcher| {
        let SessionAnalysisRequest { search, top } = analysis;
        search.restrict(position, searcher, clock)?.analyse(
            searcher,
            &search.query,
            top,
            clock,
            watcher,
        )
    })
    .await
}
