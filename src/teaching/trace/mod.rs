//! The tree that a textbook search visits, with its cuts.

mod dot;
mod labels;
mod layout;
mod recorder;
mod svg;

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use self::recorder::Recorder;
use crate::games::schema;
use crate::input::form::{Choice, FLAG};
use crate::input::{InputCode, InputError, as_points, plain_text, request};
use crate::search::plan::Algorithm;
use crate::search::textbook::{Method, Walk};
use crate::search::{Game, Limits, MAX_DEPTH, Searcher, Side, Stop};

request! {
    /// The textbook search to trace.
    #[derive(Clone, Copy, Debug, Default)]
    #[non_exhaustive]
    pub struct TraceOptions {
        /// A textbook one. By default `alpha_beta`, or `expectiminimax` where there is chance.
        pub algorithm: Option<Algorithm> = Choice(&Algorithm::NAMED[1..6]),
        /// How far to look; by default, to the end.
        pub depth: Option<u32> = 1..=MAX_DEPTH,
        /// Whether alpha-beta cuts when α ≥ β (the default), or only when α > β.
        pub prune_on_equal: Option<bool> = FLAG,
    }
}

impl TraceOptions {
    /// The search to run, in a tree that may have chance nodes.
    pub(crate) fn algorithm(&self, has_chance: bool) -> Algorithm {
        let default = if has_chance { Algorithm::Expectiminimax } else { Algorithm::AlphaBeta };
        self.algorithm
            .filter(|&named| !matches!(named, Algorithm::Auto | Algorithm::Mcts))
            .unwrap_or(default)
    }
}

/// Who chooses at a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum NodeKind {
    /// The maximiser.
    Max,
    /// The minimiser.
    Min,
    /// Luck.
    Chance,
}

/// How a node's `value` relates to its minimax value. After a cut the search knows only a bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Bound {
    /// They are equal.
    Exact,
    /// The minimax value is at least `value`.
    Lower,
    /// It is at most `value`.
    Upper,
}

/// A node of a traced search. A pruned one has no order, window, value or bound.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct TraceNode {
    /// The caller's name for it, or the move that leads to it.
    #[schema(required)]
    pub name: Option<String>,
    /// Who chooses there.
    pub kind: NodeKind,
    /// When the search entered it, from 0 at the root.
    #[schema(required)]
    pub order: Option<u32>,
    /// What MAX was sure of on entering it; `null` for −∞.
    #[schema(required)]
    #[serde(serialize_with = "as_points")]
    pub alpha: Option<f64>,
    /// What MIN was sure of on entering it; `null` for +∞.
    #[schema(required)]
    #[serde(serialize_with = "as_points")]
    pub beta: Option<f64>,
    /// For MAX.
    #[schema(required)]
    #[serde(serialize_with = "as_points")]
    pub value: Option<f64>,
    /// Whether `value` is only a bound.
    #[schema(required)]
    pub bound: Option<Bound>,
    /// Whether the search never entered it.
    pub pruned: bool,
    /// Below a chance node, how likely it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub probability: Option<f64>,
    /// In a game, the move that leads to it.
    #[schema(value_type = Option<schema::Move>)]
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub chosen: Option<Box<Value>>,
    /// In a game with a small board, its rows as text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sketch: Option<Vec<String>>,
    /// What a pruned leaf of the caller's tree holds. Pictures show it greyed.
    #[serde(skip)]
    unseen: Option<f64>,
    /// In a game, one for each legal move, in order.
    #[schema(no_recursion)]
    pub children: Vec<TraceNode>,
}

/// A traced search.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Trace {
    /// For MAX, who in a game is the side to move.
    #[serde(serialize_with = "as_points")]
    pub value: f64,
    /// The index of the root's best child; `null` where the root is a leaf or a chance node.
    #[schema(required)]
    pub best_move: Option<usize>,
    /// The best line, as the index of a child at each level. It ends at a chance node.
    pub path: Vec<usize>,
    /// The nodes entered.
    pub nodes: u64,
    /// Those of them that were valued without looking further.
    pub leaves: u64,
    /// The search that ran.
    pub algorithm: Algorithm,
    /// The root.
    pub tree: TraceNode,
    /// What in the request was not taken into account, as in a position.
    #[schema(required = false)]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    #[serde(skip)]
    is_of_game: bool,
}

impl Trace {
    pub(crate) fn with_warnings(self, warnings: &[String]) -> Self {
        Self { warnings: warnings.to_vec(), ..self }
    }
}

/// The edge into a node.
#[derive(Default)]
pub(crate) struct Edge {
    pub name: Option<String>,
    pub chosen: Option<Value>,
    pub probability: Option<f64>,
}

impl Edge {
    pub fn of_move(chosen: Value) -> Self {
        Self { name: Some(plain_text(&chosen)), chosen: Some(chosen), probability: None }
    }
}

/// A game whose nodes can be labelled.
pub(crate) trait Traced: Game<Value: Into<f64>> {
    /// Whether this is a real game, and not a tree written out. Below a cut, a game has far too much to show.
    const IS_GAME: bool = true;

    fn edge(&self, chosen: Self::Move) -> Edge;

    fn is_chance_node(&self) -> bool {
        false
    }

    fn sketch(&self) -> Option<Vec<String>> {
        None
    }
}

#[derive(Clone, Copy)]
pub(crate) struct TracePlan {
    pub algorithm: Algorithm,
    pub options: TraceOptions,
    /// The most nodes, pruned ones included, that the trace may hold.
    pub max_nodes: usize,
    /// Its deadline, if it has to wait for a worker.
    pub limits: Limits,
}

/// Traces `method` from `root`, or says what depth would fit.
pub(crate) fn record<G: Traced>(
    searcher: &mut Searcher,
    root: &G,
    maximiser: Side,
    method: impl Method<G>,
    plan: TracePlan,
) -> Result<Trace, InputError> {
    let mut attempt = |depth: u32| {
        searcher.begin(plan.limits.nodes(plan.max_nodes as u64));
        let mut walk = Walk::new(searcher, maximiser, Recorder::new(maximiser, plan.max_nodes));
        walk.prune_on_equal = plan.options.prune_on_equal.unwrap_or(true);
        match method.value(&mut walk, root, depth) {
            Ok(value) => {
                let path = indices(root, walk.best_line());
                Ok(walk.observer.finish(value.into(), path, plan.algorithm))
            }
            Err(Stop::Nodes) => Ok(None),
            Err(Stop::Time) => Err(InputError::interrupted()),
        }
    };
    let depth = plan.options.depth.unwrap_or(MAX_DEPTH);
    if let Some(trace) = attempt(depth)? {
        return Ok(trace);
    }
    let mut fitting = 0;
    while fitting + 1 < depth && attempt(fitting + 1)?.is_some() {
        fitting += 1;
    }
    let remedy = if fitting > 0 {
        let estimates = if G::IS_GAME { "" } else { ", with a value on each node there" };
        format!("set depth to {fitting} or less{estimates}")
    } else {
        "no depth would fit".to_owned()
    };
    let detail = format!(
        "the trace has more than {} nodes, the limit for this format (svg has the lowest); {remedy}",
        plan.max_nodes
    );
    Err(InputError::new(InputCode::TooLarge, "depth", detail))
}

/// Each move of `line` as its index among the legal moves.
fn indices<G: Game>(root: &G, line: Vec<G::Move>) -> Vec<usize> {
    let index = |position: &mut G, chosen| {
        let index = position.legal_moves().position(|legal| legal == chosen);
        *position = position.play(chosen);
        index
    };
    line.into_iter().scan(root.clone(), index).collect()
}
