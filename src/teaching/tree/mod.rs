//! A game tree that the caller wrote out, as one more game.

pub(crate) mod reading;

use serde_json::Value;

pub(super) use self::reading::{NAME, is_name};
use super::trace::{Edge, Trace, TraceOptions, TracePlan, Traced, record};
use crate::input::InputError;
use crate::search::plan::Algorithm;
use crate::search::textbook::Expectiminimax;
use crate::search::{Chance, Game, Limits, Searcher, Side};

/// Searches a tree of your own, and records the search.
///
/// A node is a number, an array of nodes that may begin with its name, or an object with any of `name`, `value`, `kind`,
/// `probability` and `children`. Values are for MAX, who chooses first unless the root's `kind` says otherwise.
///
/// ```
/// use minimaxd::teaching::{TraceOptions, solve_tree};
/// use serde_json::json;
///
/// let trace = solve_tree(json!([[3, 12, 8], [2, 4, 6], [14, 5, 2]]), TraceOptions::default())?;
/// assert_eq!((trace.value, trace.best_move, trace.leaves), (3.0, Some(0), 7));
/// assert!(trace.tree.children[1].children[2].pruned);
/// assert!(trace.svg().starts_with("<svg"));
/// # Ok::<(), minimaxd::InputError>(())
/// ```
pub fn solve_tree(tree: Value, options: TraceOptions) -> Result<Trace, InputError> {
    let tree = Tree::read(tree, None, options.depth)?;
    tree.trace(&mut Searcher::new(0), options, Tree::MAX_NODES, Limits::default())
}

/// A checked tree. MAX is [`Side::First`].
pub(crate) struct Tree {
    root: Node,
    has_chance: bool,
}

struct Node {
    name: Option<String>,
    /// For MAX: a leaf's value, or an inner node's estimate.
    value: Option<f64>,
    /// Who chooses here; at a chance node, who chooses next.
    chooser: Side,
    is_chance: bool,
    probability: Option<f64>,
    children: Vec<Node>,
}

impl Tree {
    pub const MAX_NODES: usize = 200_000;
    /// Two levels of JSON for each, within the limit on nesting.
    const MAX_DEPTH: usize = 60;

    /// Traces a search of it that holds at most `max_nodes`.
    pub fn trace(
        &self,
        searcher: &mut Searcher,
        options: TraceOptions,
        max_nodes: usize,
        limits: Limits,
    ) -> Result<Trace, InputError> {
        let (algorithm, root) = (options.algorithm(self.has_chance), &self.root);
        let plan = TracePlan { algorithm, options, max_nodes, limits };
        let refuse = |detail: &str| Err(InputError::invalid("algorithm", detail));
        let mut trace = match algorithm.textbook() {
            None => record(searcher, &root, Side::First, Expectiminimax, plan),
            Some(_) if self.has_chance => refuse(&format!(
                "{} cannot value chance nodes; use expectiminimax",
                algorithm.name()
            )),
            Some(_) if algorithm == Algorithm::FirstWin => refuse(
                "first_win needs wins and losses, and a tree has only numbers; use alpha_beta",
            ),
            Some(method) => record(searcher, &root, Side::First, method, plan),
        }?;
        trace.tree.name.clone_from(&root.name);
        Ok(trace)
    }
}

impl Game for &Node {
    /// The index of a child.
    type Move = usize;
    type Value = f64;

    fn to_move(&self) -> Side {
        self.chooser
    }

    fn legal_moves(&self) -> impl Iterator<Item = usize> {
        0..self.children.len()
    }

    fn play(&self, child: usize) -> Self {
        &self.children[child]
    }

    fn final_value(&self) -> Option<f64> {
        self.children.is_empty().then(|| self.estimate())
    }

    fn estimate(&self) -> f64 {
        // Reading checked that every node that can be asked has a value.
        let for_max = self.value.unwrap_or_default();
        if self.chooser == Side::First { for_max } else { -for_max }
    }
}

impl Chance for &Node {
    const LUCK_COSTS_DEPTH: bool = true;

    fn is_chance(&self) -> bool {
        self.is_chance
    }

    fn probability(&self, child: usize) -> f64 {
        self.children[child].probability.unwrap_or_default()
    }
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
