//! The routes that show their reasoning: traces, the caller's own trees, and payoff tables.

use std::time::Duration;

use axum::extract::State;
use axum::response::Response;
use serde_json::Value;

use super::app::App;
use super::body::Body;
use super::params::Format;
use super::problem::Problem;
use super::reply;
use crate::engine::pool::memory;
use crate::engine::query::DEFAULT_MAX_TIME_MS;
use crate::engine::trace::MAX_TRACE_NODES;
use crate::engine::{GameKind, Query};
use crate::games::Setup;
use crate::input::form::{Choice, Shared, Unchecked};
use crate::input::{Flatten, Required, request};
use crate::search::Side;
use crate::teaching::decisions::PayoffTable;
use crate::teaching::tree::Tree;
use crate::teaching::{Decision, Trace, TraceOptions};

/// The most nodes, pruned ones included, in a picture.
const MAX_SVG_NODES: usize = 2_000;
/// What a node of a game's trace may take, with its sketch and its part of the reply.
const GAME_NODE_BYTES: usize = 1280;
/// A larger table's linear programs take memory of their own, and more time than the quick lane has.
const FEW_CELLS: usize = 128;
const PROGRAM_BYTES: usize = 8 << 20;

request! {
    /// A position, and the textbook search to trace from it.
    pub(super) struct GameTraceRequest {
        setup: Setup = Flatten,
        options: TraceOptions = Flatten,
        /// The most time to take; by default the server's cap. A trace that is not finished by then is refused.
        time_ms: Option<u64> = 1..=u64::MAX,
    }
    const EXAMPLE: &str = r#"{"board": ["XO.", "XO.", "..."], "to_move": "X", "depth": 2}"#;
}

request! {
    /// A tree, and the textbook search to run on it.
    pub(super) struct TreeRequest {
        /// Its root.
        tree: Value = Required(Shared("Tree", Unchecked), "nested arrays such as [[3, 5], [2, 9]]"),
        /// Who chooses first: `max` (the default) or `min`.
        root: Option<Side> = Choice(&[("max", Side::First), ("min", Side::Second)]),
        options: TraceOptions = Flatten,
    }
    const EXAMPLE: &str = r#"{"tree": [[3, 12, 8], [2, 4, 6], [14, 5, 2]]}"#;
}

/// Trace a textbook search of a position
///
/// The side to move is MAX. Each node's children are its legal moves, in order.
#[utoipa::path(
    post, path = "/v1/games/{game}/trace", tag = "teaching", request_body = GameTraceRequest,
    params(("format" = Option<String>, Query, example = "json", description = "`json` by default. `svg` and `dot` give the reply of `trace/{format}`, which a generated client must call instead")),
    responses((status = 200, description = "The tree visited", body = Trace)),
)]
pub(super) async fn trace(
    State(app): State<App>,
    game: GameKind,
    format: Format,
    Body(GameTraceRequest { setup, options, time_ms }, clock): Body<GameTraceRequest>,
) -> Result<Response, Problem> {
    let (write, max_nodes) = writer(&format, MAX_TRACE_NODES)?;
    memory::reserve(max_nodes * GAME_NODE_BYTES).await?;
    reply::run_and_write(&app, move |searcher| {
        game.open(setup)?.trace_within(searcher, options, max_nodes, time_ms, clock).map(write)
    })
    .await
}

/// Draw a textbook search of a position
#[utoipa::path(
    post, path = "/v1/games/{game}/trace/{format}", tag = "teaching", request_body = GameTraceRequest,
    params(("format" = String, Path, example = "svg", description = "`svg`, or `dot` for Graphviz")),
    responses((status = 200, description = "The picture", content((String = "text/plain"), (String = "image/svg+xml"), (String = "text/vnd.graphviz")))),
)]
pub(super) async fn draw_trace(
    app: State<App>,
    game: GameKind,
    format: Format,
    body: Body<GameTraceRequest>,
) -> Result<Response, Problem> {
    trace(app, game, format, body).await
}

/// Solve your own tree
#[utoipa::path(
    post, path = "/v1/trees/solve", tag = "teaching", request_body = TreeRequest,
    params(("format" = Option<String>, Query, example = "json", description = "`json` by default. `svg` and `dot` give the reply of `solve/{format}`, which a generated client must call instead")),
    responses((status = 200, description = "The tree, searched", body = Trace)),
)]
pub(super) async fn solve_tree(
    State(app): State<App>,
    format: Format,
    Body(TreeRequest { tree, root, options }, clock): Body<TreeRequest>,
) -> Result<Response, Problem> {
    let (write, max_nodes) = writer(&format, Tree::MAX_NODES)?;
    reply::run_and_write(&app, move |searcher| {
        let limits = Query::default().limits(clock, clock.max_time_ms);
        // In two steps, so that the tree is freed before the reply is written.
        let trace =
            Tree::read(tree, root, options.depth)?.trace(searcher, options, max_nodes, limits);
        trace.map(write)
    })
    .await
}

/// Draw the search of your own tree
#[utoipa::path(
    post, path = "/v1/trees/solve/{format}", tag = "teaching", request_body = TreeRequest,
    params(("format" = String, Path, example = "svg", description = "`svg`, or `dot` for Graphviz")),
    responses((status = 200, description = "The picture", content((String = "text/plain"), (String = "image/svg+xml"), (String = "text/vnd.graphviz")))),
)]
pub(super) async fn draw_tree(
    app: State<App>,
    format: Format,
    body: Body<TreeRequest>,
) -> Result<Response, Problem> {
    solve_tree(app, format, body).await
}

/// Solve a payoff table
#[utoipa::path(
    post, path = "/v1/decisions/solve", tag = "teaching", request_body = PayoffTable,
    responses((status = 200, description = "What each rule of choice picks", body = Decision)),
)]
pub(super) async fn solve_decision(
    State(app): State<App>,
    Body(table, clock): Body<PayoffTable>,
) -> Result<Response, Problem> {
    if table.cells() > FEW_CELLS {
        memory::reserve(PROGRAM_BYTES).await?;
    }
    // A low cap on searches is no reason to refuse a table.
    let deadline =
        clock.arrival + Duration::from_millis(clock.max_time_ms.max(DEFAULT_MAX_TIME_MS));
    reply::run(&app, move |searcher| table.solve(&mut || searcher.pause(Some(deadline)))).await
}

type Writer = fn(Trace) -> Result<Response, Problem>;

/// How to write a trace in `format`, and how many of `max_nodes` that can hold.
fn writer(format: &Format, max_nodes: usize) -> Result<(Writer, usize), Problem> {
    match format.0.as_str() {
        "json" => Ok((|trace| reply::json(&trace), max_nodes)),
        "dot" => {
            Ok((|trace| reply::text("text/vnd.graphviz; charset=utf-8", trace.dot()), max_nodes))
        }
        "svg" => Ok((|trace| reply::text("image/svg+xml", trace.svg()), MAX_SVG_NODES)),
        _ => Err(format.refusal("json, svg or dot")),
    }
}
