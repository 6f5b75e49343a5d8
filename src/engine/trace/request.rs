//! Tracing a game's position, or the caller's own tree.

use utoipa::ToSchema;

use super::{Edge, Trace, TracePlan, Traced, record};
use crate::engine::EngineError;
use crate::engine::{Algorithm, Position, Query};
use crate::games::tree::{Node, Tree};
use crate::games::{Fields, InputError};
use crate::search::textbook::Expectiminimax;
use crate::search::{Chance, Limits, MAX_DEPTH, Searcher, Side};

/// The textbook search to trace.
#[derive(Clone, Copy, Default, ToSchema)]
pub(crate) struct TraceRequest {
    /// Any but `auto`. By default `alpha_beta`, or `expectiminimax` where there is chance.
    algorithm: Option<Algorithm>,
    /// How far to look; by default, to the end.
    #[schema(minimum = 1, maximum = 128)]
    pub depth: Option<u32>,
    /// Whether alpha-beta cuts when α ≥ β (the default), or only when α > β.
    prune_on_equal: Option<bool>,
}

impl TraceRequest {
    pub fn read(fields: &mut Fields) -> Result<Self, InputError> {
        Ok(Self {
            algorithm: fields.choice("algorithm", &Algorithm::NAMED[1..])?,
            depth: fields.whole("depth", 1..=MAX_DEPTH)?,
            prune_on_equal: fields.flag("prune_on_equal")?,
        })
    }

    fn plan(self, has_chance: bool, max_nodes: usize, limits: Limits) -> TracePlan {
        let algorithm = self.algorithm.unwrap_or(if has_chance {
            Algorithm::Expectiminimax
        } else {
            Algorithm::AlphaBeta
        });
        TracePlan {
            algorithm,
            depth: self.depth,
            prune_on_equal: self.prune_on_equal.unwrap_or(true),
            max_nodes,
            limits,
        }
    }
}

impl Position {
    pub(crate) fn trace(
        &self,
        searcher: &mut Searcher,
        request: TraceRequest,
        max_nodes: usize,
        limits: Limits,
    ) -> Result<Trace, EngineError> {
        let plan = request.plan(self.game.has_dice, max_nodes, limits);
        self.check_searchable(&Query { algorithm: Some(plan.algorithm), ..Query::default() })?;
        self.state.trace(searcher, plan)
    }
}

pub(crate) fn solve_tree(
    searcher: &mut Searcher,
    tree: &Tree,
    request: TraceRequest,
    max_nodes: usize,
    limits: Limits,
) -> Result<Trace, EngineError> {
    let (plan, root) = (request.plan(tree.has_chance, max_nodes, limits), tree.root());
    let refuse = |detail: String| Err(InputError::invalid("algorithm", detail).into());
    let mut trace = match plan.algorithm.textbook() {
        None => record(searcher, &root, Side::First, Expectiminimax, plan),
        Some(_) if tree.has_chance => refuse(format!(
            "{} cannot value chance nodes; use expectiminimax",
            plan.algorithm.name()
        )),
        Some(_) if plan.algorithm == Algorithm::FirstWin => refuse(
            "first_win needs wins and losses, and a tree has only numbers; use alpha_beta"
                .to_owned(),
        ),
        Some(algorithm) => record(searcher, &root, Side::First, algorithm, plan),
    }?;
    trace.tree.name.clone_from(&root.name);
    Ok(trace)
}

impl Traced for &Node {
    const IS_GAME: bool = false;

    fn edge(&self, child: usize) -> Edge {
        Edge {
            name: self.children[child].name.clone(),
            chosen: None,
            probability: self.children[child].probability,
        }
    }

    fn is_chance_node(&self) -> bool {
        self.is_chance()
    }
}
