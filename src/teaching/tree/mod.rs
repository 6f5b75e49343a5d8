//! A game tree that the caller wrote out, as one more game.

mod generate;
mod players;
pub(crate) mod reading;

use std::sync::Arc;

use serde_json::Value;

pub(crate) use self::generate::ExerciseRequest;
pub use self::generate::{Exercise, generate_tree};
pub(super) use self::reading::{NAME, PROBABILITY, is_name};
use super::trace::{Edge, Trace, TraceOptions, TracePlan, Traced, record};
use crate::input::InputError;
use crate::search::plan::Algorithm;
use crate::search::textbook::{Expectiminimax, MaxN, Paranoid};
use crate::search::{Chance, Game, Limits, Searcher, Side};

/// Searches a tree of your own, and records the search.
///
/// A node is a number, an array of nodes that may begin with its name, or an object with any of `name`, `value`, `kind`,
/// `probability` and `children`. Values are for MAX, who chooses first unless the root's `kind` says otherwise.
/// With several players a leaf has `values`, one for each, and a node may name its `player`.
///
/// ```
/// use minimaxd::teaching::{TraceOptions, solve_tree};
/// use serde_json::json;
///
/// let trace = solve_tree(json!([[3, 12, 8], [2, 4, 6], [14, 5, 2]]), TraceOptions::default())?;
/// assert_eq!((trace.value, trace.best_move, trace.leaves), (3.0, Some(0), 7));
/// let second = trace.tree().children().nth(1).unwrap();
/// assert_eq!(second.children().map(|leaf| leaf.pruned).collect::<Vec<_>>(), [false, true, true]);
/// assert!(trace.svg().starts_with("<svg"));
///
/// let leaves = json!([[{"values": [5, 1, 0]}, {"values": [1, 2, 6]}], {"values": [3, 3, 3]}]);
/// assert_eq!(solve_tree(leaves, TraceOptions::default())?.values, Some(vec![3.0; 3]));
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
    name: Option<Box<str>>,
    /// For MAX: a leaf's value, or an inner node's estimate.
    value: Option<f64>,
    /// With several players, the same for each of them.
    values: Option<Arc<[f64]>>,
    /// With several players, which of them chooses here.
    player: Option<u8>,
    /// Who chooses here; at a chance node, who chooses next.
    chooser: Side,
    is_chance: bool,
    probability: Option<f64>,
    children: Box<[Node]>,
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
        if options.is_classroom() {
            let detail = "a tree keeps its own numbers, and classroom is for games; leave it out";
            return Err(InputError::invalid("classroom", detail));
        }
        let algorithm = self.algorithm(options)?;
        let root = &self.root;
        let plan = TracePlan { algorithm, options, max_nodes, limits };
        let trace = match (algorithm, algorithm.textbook()) {
            (_, Some(method)) => record(searcher, &root, Side::First, method, plan),
            (Algorithm::MaxN, _) => record(searcher, &root, Side::First, MaxN, plan),
            (Algorithm::Paranoid, _) => record(searcher, &root, Side::First, Paranoid, plan),
            _ => record(searcher, &root, Side::First, Expectiminimax, plan),
        }?;
        Ok(trace.with_root_name(root.name.as_deref()))
    }

    /// The search that `options` ask for, if it suits this tree.
    fn algorithm(&self, options: TraceOptions) -> Result<Algorithm, InputError> {
        use Algorithm::{AlphaBeta, Expectiminimax, FirstWin, MaxN, Paranoid};
        let has_players = self.root.player.is_some();
        let usual = if has_players {
            MaxN
        } else if self.has_chance {
            Expectiminimax
        } else {
            AlphaBeta
        };
        let algorithm = options.algorithm_or(usual);
        let fault = match algorithm {
            MaxN | Paranoid if has_players => return Ok(algorithm),
            MaxN | Paranoid => {
                r#"needs a value for each player, in leaves such as {"values": [1, 2, 6]}"#
            }
            _ if has_players => "cannot use a value for each player; use max_n or paranoid",
            _ if self.has_chance && algorithm != Expectiminimax => {
                "cannot value chance nodes; use expectiminimax"
            }
            FirstWin => "needs wins and losses, and a tree has only numbers; use alpha_beta",
            _ => return Ok(algorithm),
        };
        Err(InputError::invalid("algorithm", format!("{} {fault}", algorithm.name())))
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
            name: self.children[child].name.as_deref().map(str::to_owned),
            chosen: None,
            probability: self.children[child].probability,
        }
    }

    fn is_chance_node(&self) -> bool {
        self.is_chance()
    }

    fn seat(&self) -> Option<(u8, Option<Arc<[f64]>>)> {
        Some((self.player?, self.values.clone()))
    }
}
