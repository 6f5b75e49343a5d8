//! The routes that show their reasoning: traces, the caller's own trees, exercises, and payoff tables.

use std::time::Duration;

use axum::extract::State;
use axum::http::Uri;
use axum::response::Response;
use serde_json::Value;

use super::app::App;
use super::body::Body;
use super::context::unused_query;
use super::params::{Format, query_flag};
use super::problem::Problem;
use super::reply;
use crate::engine::pool::{PoolError, memory};
use crate::engine::query::DEFAULT_MAX_TIME_MS;
use crate::engine::trace::MAX_TRACE_NODES;
use crate::engine::{GameKind, Query, ReplayBudget};
use crate::games::Setup;
use crate::input::form::{Choice, Shared, Unchecked};
use crate::input::{Flatten, InputError, Required, request};
use crate::search::Side;
use crate::teaching::decisions::PayoffTable;
use crate::teaching::tree::{ExerciseRequest, Tree};
use crate::teaching::{Decision, Exercise, Trace, TraceOptions};

const SVG: &str = "image/svg+xml";
/// The most nodes, pruned ones included, in a picture.
const MAX_SVG_NODES: usize = 2_000;
/// What a node of a game's trace may take, with its sketch and its part of the reply.
const GAME_NODE_BYTES: usize = 1536;
/// What a node with long numbers takes as JSON.
const JSON_NODE_BYTES: usize = 384;
/// What a node of a picture may take.
const SVG_NODE_BYTES: usize = 4096;
/// What a node of a generated tree may take.
const EXERCISE_NODE_BYTES: usize = 128;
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
    params(("format" = Option<String>, Query, example = "json", description = "`json` by default. `svg` and `dot` give the reply of `trace/{format}`, which a generated client must call instead"), ("worksheet" = Option<bool>, Query, example = false, description = "Draw the leaves alone, with blanks to fill in"), ("classroom" = Option<bool>, Query, example = false, description = "As in the body")),
    responses((status = 200, description = "The tree visited", body = Trace)),
)]
pub(super) async fn trace(
    State(app): State<App>,
    game: GameKind,
    format: Format,
    uri: Uri,
    Body(GameTraceRequest { setup, options, time_ms }, clock): Body<GameTraceRequest>,
) -> Result<Response, Problem> {
    let options = with_query(options, &format, &uri)?;
    let (write, max_nodes) = writer(&format, MAX_TRACE_NODES)?;
    let node_bytes = if format.0 == "svg" { SVG_NODE_BYTES } else { GAME_NODE_BYTES };
    memory::reserve(max_nodes * node_bytes).await?;
    reply::job(&app, game.script(), move |searcher| {
        let position = game.open_within(setup, &mut ReplayBudget::new(searcher, time_ms, clock))?;
        position.trace_within(searcher, options, max_nodes, time_ms, clock).map(write)
    })
    .await?
}

/// Draw a textbook search of a position
#[utoipa::path(
    post, path = "/v1/games/{game}/trace/{format}", tag = "teaching", request_body = GameTraceRequest,
    params(("format" = String, Path, example = "svg", description = "`svg`, or `dot` for Graphviz"), ("worksheet" = Option<bool>, Query, example = false, description = "Draw the leaves alone, with blanks to fill in"), ("classroom" = Option<bool>, Query, example = false, description = "As in the body")),
    responses((status = 200, description = "The picture", content((String = "text/plain"), (String = "image/svg+xml"), (String = "text/vnd.graphviz")))),
)]
pub(super) async fn draw_trace(
    app: State<App>,
    game: GameKind,
    format: Format,
    uri: Uri,
    body: Body<GameTraceRequest>,
) -> Result<Response, Problem> {
    trace(app, game, format, uri, body).await
}

/// Solve your own tree
#[utoipa::path(
    post, path = "/v1/trees/solve", tag = "teaching", request_body = TreeRequest,
    params(("format" = Option<String>, Query, example = "json", description = "`json` by default. `svg` and `dot` give the reply of `solve/{format}`, which a generated client must call instead"), ("worksheet" = Option<bool>, Query, example = false, description = "Draw the leaves alone, with blanks to fill in")),
    responses((status = 200, description = "The tree, searched", body = Trace)),
)]
pub(super) async fn solve_tree(
    State(app): State<App>,
    format: Format,
    uri: Uri,
    Body(TreeRequest { tree, root, options }, clock): Body<TreeRequest>,
) -> Result<Response, Problem> {
    let options = with_query(options, &format, &uri)?;
    let (write, max_nodes) = writer(&format, Tree::MAX_NODES)?;
    if format.0 == "svg" {
        memory::reserve(values_in(&tree).min(max_nodes) * SVG_NODE_BYTES).await?;
    }
    reply::job(&app, None, move |searcher| {
        let limits = Query::default().limits(clock, clock.max_time_ms);
        // Each form of the tree is freed as soon as the next is made.
        let tree = Tree::read(tree, root, options.depth)?;
        memory::release_freed();
        let mut trace = tree.trace(searcher, options, max_nodes, limits)?;
        trace.warnings.extend(unused_query(&uri));
        drop(tree);
        memory::release_freed();
        Ok(write(trace))
    })
    .await?
}

/// Draw the search of your own tree
#[utoipa::path(
    post, path = "/v1/trees/solve/{format}", tag = "teaching", request_body = TreeRequest,
    params(("format" = String, Path, example = "svg", description = "`svg`, or `dot` for Graphviz"), ("worksheet" = Option<bool>, Query, example = false, description = "Draw the leaves alone, with blanks to fill in")),
    responses((status = 200, description = "The picture", content((String = "text/plain"), (String = "image/svg+xml"), (String = "text/vnd.graphviz")))),
)]
pub(super) async fn draw_tree(
    app: State<App>,
    format: Format,
    uri: Uri,
    body: Body<TreeRequest>,
) -> Result<Response, Problem> {
    solve_tree(app, format, uri, body).await
}

/// Make up a tree to solve by hand
#[utoipa::path(
    post, path = "/v1/trees/generate", tag = "teaching", request_body = ExerciseRequest,
    params(("format" = Option<String>, Query, example = "json", description = "`json` by default. `svg` and `dot` give the reply of `generate/{format}`, which a generated client must call instead"), ("worksheet" = Option<bool>, Query, example = false, description = "Draw the leaves alone, with blanks to fill in")),
    responses((status = 200, description = "The tree", body = Exercise)),
)]
pub(super) async fn generate_tree(
    State(app): State<App>,
    format: Format,
    uri: Uri,
    Body(request, _): Body<ExerciseRequest>,
) -> Result<Response, Problem> {
    let options = with_query(TraceOptions::default(), &format, &uri)?;
    let (write, max_nodes) = writer(&format, Tree::MAX_NODES)?;
    let is_picture = format.0 != "json";
    let (max_nodes, node_bytes) =
        if is_picture { (MAX_SVG_NODES, SVG_NODE_BYTES) } else { (max_nodes, EXERCISE_NODE_BYTES) };
    memory::reserve(request.planning_bytes() + request.nodes(max_nodes)? * node_bytes).await?;
    reply::job(&app, None, move |_| {
        let exercise = request.generate()?;
        Ok(if is_picture { write(exercise.solve(options)?) } else { reply::json(&exercise) })
    })
    .await?
}

/// Draw the solution of a made-up tree, or its worksheet
#[utoipa::path(
    post, path = "/v1/trees/generate/{format}", tag = "teaching", request_body = ExerciseRequest,
    params(("format" = String, Path, example = "svg", description = "`svg`, or `dot` for Graphviz"), ("worksheet" = Option<bool>, Query, example = false, description = "Draw the leaves alone, with blanks to fill in")),
    responses((status = 200, description = "The picture", content((String = "text/plain"), (String = "image/svg+xml"), (String = "text/vnd.graphviz")))),
)]
pub(super) async fn draw_exercise(
    app: State<App>,
    format: Format,
    uri: Uri,
    body: Body<ExerciseRequest>,
) -> Result<Response, Problem> {
    generate_tree(app, format, uri, body).await
}

/// Solve a payoff table
#[utoipa::path(
    post, path = "/v1/decisions/solve", tag = "teaching", request_body = PayoffTable,
    params(("format" = Option<String>, Query, example = "json", description = "`json` by default. `svg` gives the reply of `solve/{format}`, which a generated client must call instead")),
    responses((status = 200, description = "What each rule of choice picks", body = Decision)),
)]
pub(super) async fn solve_decision(
    State(app): State<App>,
    format: Format,
    uri: Uri,
    Body(table, clock): Body<PayoffTable>,
) -> Result<Response, Problem> {
    let write: Writer<Decision> = match format.0.as_str() {
        "json" => |decision| reply::json(&decision),
        "svg" => |decision| reply::text(SVG, decision.svg()),
        _ => return Err(format.refusal("json or svg")),
    };
    if table.cells() > FEW_CELLS {
        memory::reserve(PROGRAM_BYTES).await?;
    }
    // A low cap on searches is no reason to refuse a table.
    let deadline =
        clock.arrival + Duration::from_millis(clock.max_time_ms.max(DEFAULT_MAX_TIME_MS));
    reply::job(&app, None, move |searcher| {
        let mut decision = table.solve(&mut || searcher.pause(Some(deadline)))?;
        decision.warnings.extend(unused_query(&uri));
        Ok(write(decision))
    })
    .await?
}

/// Draw a payoff table with each rule's choice
#[utoipa::path(
    post, path = "/v1/decisions/solve/{format}", tag = "teaching", request_body = PayoffTable,
    params(("format" = String, Path, example = "svg", description = "`svg`")),
    responses((status = 200, description = "The picture", content((String = "text/plain"), (String = "image/svg+xml")))),
)]
pub(super) async fn draw_decision(
    app: State<App>,
    format: Format,
    uri: Uri,
    body: Body<PayoffTable>,
) -> Result<Response, Problem> {
    solve_decision(app, format, uri, body).await
}

/// `options` with the flags that may also stand in the query, beside `format`.
fn with_query(
    mut options: TraceOptions,
    format: &Format,
    uri: &Uri,
) -> Result<TraceOptions, InputError> {
    options.worksheet = query_flag(uri, "worksheet")?.or(options.worksheet);
    options.classroom = query_flag(uri, "classroom")?.or(options.classroom);
    if options.is_worksheet() && format.0 == "json" {
        return Err(InputError::invalid("worksheet", "a worksheet is a picture; add ?format=svg"));
    }
    Ok(options)
}

/// At least as many as a tree has nodes.
fn values_in(json: &Value) -> usize {
    1 + match json {
        Value::Array(items) => items.iter().map(values_in).sum(),
        Value::Object(fields) => fields.values().map(values_in).sum(),
        _ => 0,
    }
}

type Writer<T> = fn(T) -> Result<Response, Problem>;

/// How to write a trace in `format`, and how many of `max_nodes` that can hold.
fn writer(format: &Format, max_nodes: usize) -> Result<(Writer<Trace>, usize), Problem> {
    match format.0.as_str() {
        "json" => Ok((as_json, max_nodes)),
        "dot" => {
            Ok((|trace| reply::text("text/vnd.graphviz; charset=utf-8", trace.dot()), max_nodes))
        }
        "svg" => Ok((|trace| reply::text(SVG, trace.svg()), MAX_SVG_NODES)),
        _ => Err(format.refusal("json, svg or dot")),
    }
}

/// Takes all its room at once. A buffer that grew would pass through the pages that the tree has just
/// given back, and add them to the peak.
fn as_json(trace: Trace) -> Result<Response, Problem> {
    let mut json = Vec::with_capacity(trace.size() * JSON_NODE_BYTES);
    serde_json::to_writer(&mut json, &trace).map_err(|_| PoolError::Panicked)?;
    Ok(reply::typed(reply::JSON, memory::written(json)?))
}
