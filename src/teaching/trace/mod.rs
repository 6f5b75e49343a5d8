//! The tree that a textbook search visits, with its cuts.

mod dot;
mod game;
mod labels;
mod node;
mod recorder;
mod svg;

use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

pub(crate) use self::game::{of_game, of_game_with_luck};
pub use self::node::{Bound, NodeKind, TraceNode, Update};
use self::node::{Node, as_payoffs, as_tree};
use self::recorder::Recorder;
use crate::input::form::{Choice, FLAG};
use crate::input::{InputCode, InputError, as_short_number, plain_text, request};
use crate::search::plan::Algorithm;
use crate::search::textbook::{self, Method, Walk};
use crate::search::{Game, Limits, MAX_DEPTH, Searcher, Side, Stop};

const TRACEABLE: [(&str, Algorithm); 7] = [
    ("minimax", Algorithm::Minimax),
    ("negamax", Algorithm::Negamax),
    ("first_win", Algorithm::FirstWin),
    ("alpha_beta", Algorithm::AlphaBeta),
    ("expectiminimax", Algorithm::Expectiminimax),
    ("max_n", Algorithm::MaxN),
    ("paranoid", Algorithm::Paranoid),
];

request! {
    /// The textbook search to trace.
    #[derive(Clone, Copy, Debug, Default)]
    #[non_exhaustive]
    pub struct TraceOptions {
        /// A textbook one. By default `alpha_beta`, or `expectiminimax` where there is chance, or `max_n`
        /// in a tree with a value for each player.
        pub algorithm: Option<Algorithm> = Choice(&TRACEABLE),
        /// How far to look; by default, to the end.
        pub depth: Option<u32> = 1..=MAX_DEPTH,
        /// Whether alpha-beta cuts when α ≥ β (the default), or only when α > β.
        pub prune_on_equal: Option<bool> = FLAG,
        /// In a game without luck, whether to search with +1 for every win and −1 for every loss. An
        /// estimate e then shows as e / (|e| + 100).
        pub classroom: Option<bool> = FLAG,
        /// Whether the picture is to show the leaves alone, with blanks to fill in. Nothing is cut then.
        pub worksheet: Option<bool> = FLAG,
    }
}

impl TraceOptions {
    /// The textbook search that was asked for, or else `default`.
    pub(crate) fn algorithm_or(&self, default: Algorithm) -> Algorithm {
        self.algorithm
            .filter(|&named| TRACEABLE.iter().any(|&(_, traceable)| traceable == named))
            .unwrap_or(default)
    }

    pub(crate) fn is_classroom(&self) -> bool {
        self.classroom == Some(true)
    }

    pub(crate) fn is_worksheet(&self) -> bool {
        self.worksheet == Some(true)
    }
}

/// A traced search.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Trace {
    /// For MAX, who in a game is the side to move, and among several players the root's.
    #[serde(serialize_with = "as_short_number")]
    pub value: f64,
    /// With several players, what each gets at the end of the best line.
    #[serde(serialize_with = "as_payoffs", skip_serializing_if = "Option::is_none")]
    pub values: Option<Vec<f64>>,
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
    #[schema(value_type = TraceNode)]
    #[serde(serialize_with = "as_tree")]
    tree: Vec<Node>,
    /// What in the request was not taken into account, as in a position.
    #[schema(required = false)]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    #[serde(skip)]
    options: TraceOptions,
    #[serde(skip)]
    is_of_game: bool,
    /// What a generated tree was drawn from, for its pictures to name.
    #[serde(skip)]
    pub(super) seed: Option<u64>,
}

impl Trace {
    /// The root.
    pub fn tree(&self) -> TraceNode<'_> {
        TraceNode::of(&self.tree)
    }

    /// Its nodes, pruned ones included.
    pub(crate) fn size(&self) -> usize {
        self.tree.len()
    }

    pub(crate) fn with_warnings(self, warnings: &[String]) -> Self {
        Self { warnings: warnings.to_vec(), ..self }
    }

    /// A name comes with the edge into a node, and the root has none.
    pub(super) fn with_root_name(mut self, name: Option<&str>) -> Self {
        self.tree[0].name = name.map(Box::from);
        self
    }
}

/// Whether `algorithm` keeps α and β.
fn has_window(algorithm: Algorithm) -> bool {
    matches!(algorithm, Algorithm::AlphaBeta | Algorithm::Paranoid)
}

fn can_cut(algorithm: Algorithm) -> bool {
    has_window(algorithm) || algorithm == Algorithm::FirstWin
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
pub(crate) trait Traced: Game<Value: Into<f64> + From<i16>> {
    /// Whether this is a real game, and not a tree written out. Below a cut, a game has far too much to show.
    const IS_GAME: bool = true;

    fn edge(&self, chosen: Self::Move) -> Edge;

    fn is_chance_node(&self) -> bool {
        false
    }

    fn sketch(&self) -> Option<Vec<String>> {
        None
    }

    /// Among several players, who chooses here, and what each gets if the search goes no further.
    fn seat(&self) -> Option<(u8, Option<Arc<[f64]>>)> {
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
        let mut walk = Walk::new(searcher, maximiser, Recorder::new(maximiser, plan));
        walk.prune_on_equal = plan.options.prune_on_equal.unwrap_or(true);
        // A game shows nothing below a cut, so its shape alone would give the cuts away.
        let searched = if plan.options.is_worksheet() && can_cut(plan.algorithm) {
            textbook::Algorithm::Minimax.value(&mut walk, root, depth)
        } else {
            method.value(&mut walk, root, depth)
        };
        match searched {
            Ok(_) => {
                let path = indices(root, walk.best_line());
                Ok(walk.observer.finish(path))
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
