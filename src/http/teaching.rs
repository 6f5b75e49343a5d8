//! The routes that show their reasoning: traces, the caller's own trees, and payoff tables.

use axum::Json;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use serde_json::Value;
use utoipa::ToSchema;

use super::app::App;
use super::body::{Body, Format};
use super::problem::Problem;
use crate::engine::catalogue::GameKind;
use crate::engine::decisions::{Decision, PayoffTable};
use crate::engine::trace::{self, Trace, TraceRequest};
use crate::engine::{Clock, EngineError, Position, Query};
use crate::games::tree::Tree;
use crate::games::{Fields, Setup};
use crate::search::{Searcher, Side};

/// The most nodes, pruned ones included, in the trace of a game, and in any picture.
const MAX_TRACE_NODES: usize = 50_000;
const MAX_SVG_NODES: usize = 2_000;

/// A position, and the textbook search to trace from it.
#[derive(ToSchema)]
#[schema(examples(json!({"board": ["XO.", "XO.", "..."], "to_move": "X", "depth": 2})))]
pub(super) struct GameTraceRequest {
    #[serde(flatten)]
    setup: Setup,
    #[serde(flatten)]
    search: TraceRequest,
    /// The most time to take; by default the server's cap. A trace that is not finished by then is refused.
    #[schema(minimum = 1)]
    time_ms: Option<u64>,
}

/// A tree, and the textbook search to run on it.
#[derive(ToSchema)]
#[schema(examples(json!({"tree": [[3, 12, 8], [2, 4, 6], [14, 5, 2]]})))]
pub(super) struct TreeRequest {
    /// A node: a number, an array of nodes, or `{name?, value?, kind?, probability?, children?}`.
    /// Values are for MAX; an inner node's is its estimate at the depth limit.
    tree: Value,
    /// Who chooses first: `max` (the default) or `min`.
    #[schema(value_type = Option<String>, pattern = "^(max|min)$")]
    root: Option<Side>,
    #[serde(flatten)]
    search: TraceRequest,
}

/// Trace a textbook search of a position
///
/// The side to move is MAX. Each node's children are its legal moves, in order.
#[utoipa::path(
    post, path = "/v1/games/{game}/trace", tag = "teaching", request_body = GameTraceRequest,
    params(("format" = Option<String>, Query, description = "`json` (the default), `svg` or `dot`")),
    responses((status = 200, description = "The tree visited", content((Trace = "application/json"), (String = "image/svg+xml"), (String = "text/vnd.graphviz")))),
)]
pub(super) async fn trace(
    State(app): State<App>,
    game: &'static GameKind,
    format: Format,
    body: Body,
) -> Result<Response, Problem> {
    let (GameTraceRequest { setup, search, time_ms }, clock) = body.read(|fields, cap| {
        Ok(GameTraceRequest {
            setup: Setup::read(fields)?,
            search: TraceRequest::read(fields)?,
            time_ms: fields.whole("time_ms", 1..=cap)?,
        })
    })?;
    draw(&app, &format, MAX_TRACE_NODES, move |searcher, max_nodes| {
        Position::open_kind(game, setup, None)?
            .trace(searcher, search, max_nodes, deadline(clock, time_ms))
            .map_err(|error| error.under(time_ms))
    })
    .await
}

/// Solve your own tree
#[utoipa::path(
    post, path = "/v1/trees/solve", tag = "teaching", request_body = TreeRequest,
    params(("format" = Option<String>, Query, description = "`json` (the default), `svg` or `dot`")),
    responses((status = 200, description = "The tree, searched", content((Trace = "application/json"), (String = "image/svg+xml"), (String = "text/vnd.graphviz")))),
)]
pub(super) async fn solve_tree(
    State(app): State<App>,
    format: Format,
    body: Body,
) -> Result<Response, Problem> {
    let (TreeRequest { tree, root, search }, clock) = body.read(|fields: &mut Fields, _| {
        let (tree, root) = (
            fields.take("tree")?,
            fields.choice("root", &[("max", Side::First), ("min", Side::Second)])?,
        );
        let search = TraceRequest::read(fields)?;
        fields.finish()?;
        Ok(TreeRequest {
            tree: tree
                .ok_or_else(|| fields.missing("tree", "nested arrays such as [[3, 5], [2, 9]]"))?,
            root,
            search,
        })
    })?;
    draw(&app, &format, Tree::MAX_NODES, move |searcher, max_nodes| {
        trace::solve_tree(
            searcher,
            &Tree::read(tree, root, search.depth)?,
            search,
            max_nodes,
            deadline(clock, None),
        )
    })
    .await
}

/// Solve a payoff table
#[utoipa::path(
    post, path = "/v1/decisions/solve", tag = "teaching", request_body = PayoffTable,
    responses((status = 200, description = "What each rule of choice picks", body = Decision)),
)]
pub(super) async fn solve_decision(
    State(app): State<App>,
    body: Body,
) -> Result<Json<Decision>, Problem> {
    let (table, _) = body.read(|fields, _| PayoffTable::read(fields))?;
    Ok(Json(app.pool.run(move |_| table.solve()).await?))
}

fn deadline(clock: Clock, time_ms: Option<u64>) -> crate::search::Limits {
    Query { time_ms, ..Query::default() }.limits(clock, clock.max_time_ms)
}

/// Runs `trace`, which is told the most nodes that it may hold, and writes it in `format`, all on the pool.
async fn draw(
    app: &App,
    format: &Format,
    max_nodes: usize,
    trace: impl FnOnce(&mut Searcher, usize) -> Result<Trace, EngineError> + Send + 'static,
) -> Result<Response, Problem> {
    let (write, max_nodes): (fn(&Trace) -> Response, _) = match format.0.as_str() {
        "json" => (|trace| Json(trace).into_response(), max_nodes),
        "dot" => (
            |trace| {
                ([(header::CONTENT_TYPE, "text/vnd.graphviz; charset=utf-8")], trace.dot())
                    .into_response()
            },
            max_nodes,
        ),
        "svg" => (
            |trace| ([(header::CONTENT_TYPE, "image/svg+xml")], trace.svg()).into_response(),
            MAX_SVG_NODES,
        ),
        _ => return Err(format.refusal("json, svg or dot")),
    };
    Ok(app
        .pool
        .run(move |searcher| trace(searcher, max_nodes).map(|trace| write(&trace)))
        .await??)
}
