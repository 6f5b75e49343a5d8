//! Makes exercises: random trees in which alpha-beta cuts at least so many times.
//!
//! Trees are drawn freely until one has enough cuts. Where such trees are too rare, the leaves are steered:
//! each is drawn, in the order that alpha-beta meets them, from the values that still leave enough cuts
//! within reach. So a request fails only if no tree could satisfy it.

use std::hash::{BuildHasher, RandomState};

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::{Tree, solve_tree};
use crate::input::{InputCode, InputError, Request, Required, request};
use crate::search::random::{Random, below};
use crate::teaching::{Trace, TraceOptions};

/// A value for the mover, as its rank: 0 is −∞, 1 to 19 are −9 to 9, and 20 is ∞. Values are clamped
/// to the window, as in a fail-hard search, which makes the same cuts as any other.
type Rank = usize;
const INFINITY: Rank = 20;
const RANKS: usize = INFINITY + 1;
const LEAVES: std::ops::Range<Rank> = 1..INFINITY;

/// How many nodes to draw freely. Steering comes second, since it leaves the cuts to the last branches.
const FREE_NODES: usize = 40_000;

/// The most cuts that can be made with each value that a node could return; `None` where it cannot.
type Cuts = [Option<u32>; RANKS];

request! {
    /// The size of a tree to make up.
    pub(crate) struct ExerciseRequest {
        /// The children of each inner node.
        branching: usize = Required(2..=20, "the children of each node, such as 3"),
        /// The levels below the root.
        depth: usize = Required(1..=16, "the levels below the root, such as 3"),
        /// The same request with the same seed gives the same tree. By default one is drawn.
        seed: Option<u64> = 0..=u64::MAX,
        /// The fewest cuts that alpha-beta is to make, counting those that leave a child unvisited. By default 1, if
        /// the tree can have one.
        min_cuts: Option<u32> = 0..=Tree::MAX_NODES as u32,
    }
    const EXAMPLE: &str = r#"{"branching": 3, "depth": 3, "seed": 7, "min_cuts": 4}"#;
}

/// A tree to solve by hand.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Exercise {
    /// Nested arrays of whole numbers from −9 to 9. MAX chooses first.
    pub tree: Value,
    /// The seed that gives this tree again.
    pub seed: u64,
}

/// Makes up a tree, from an object with `branching` and `depth`, and perhaps `seed` and `min_cuts`.
///
/// ```
/// use minimaxd::teaching::{TraceOptions, generate_tree};
/// use serde_json::json;
///
/// let exercise = generate_tree(json!({"branching": 3, "depth": 3, "seed": 7, "min_cuts": 4}))?;
/// let mut options = TraceOptions::default();
/// assert!(exercise.solve(options)?.leaves <= 27 - 4);
/// options.worksheet = Some(true);
/// assert!(exercise.solve(options)?.svg().contains("worksheet"));
/// # Ok::<(), minimaxd::InputError>(())
/// ```
pub fn generate_tree(request: Value) -> Result<Exercise, InputError> {
    ExerciseRequest::read("", Some(request))?.generate()
}

impl Exercise {
    /// Searches the tree as [`solve_tree`] does. The trace's picture names the seed.
    pub fn solve(&self, options: TraceOptions) -> Result<Trace, InputError> {
        let mut trace = solve_tree(self.tree.clone(), options)?;
        trace.seed = Some(self.seed);
        Ok(trace)
    }
}

impl ExerciseRequest {
    /// The tree's nodes, if they are at most `max_nodes`.
    pub fn nodes(&self, max_nodes: usize) -> Result<usize, InputError> {
        let Self { branching, depth, .. } = *self;
        let sizes = std::iter::successors(Some(1), |size| Some(1 + branching * size));
        let fitting: Vec<_> = sizes.take_while(|&size| size <= max_nodes).collect();
        fitting.get(depth).copied().ok_or_else(|| {
            let detail = format!(
                "the tree would have more than {max_nodes} nodes, the limit for this format; with \
                 branching {branching}, set depth to {} or less",
                fitting.len().saturating_sub(1)
            );
            InputError::new(InputCode::TooLarge, "depth", detail)
        })
    }

    /// The memory that it takes to plan the cuts.
    pub fn planning_bytes(&self) -> usize {
        (self.depth + 1) * (self.branching + 1) * RANKS * RANKS * size_of::<Cuts>()
    }

    pub fn generate(&self) -> Result<Exercise, InputError> {
        let free_draws = FREE_NODES / self.nodes(Tree::MAX_NODES)?;
        let Self { branching, depth, seed, min_cuts } = *self;
        let prospects = Prospects::new(branching, depth);
        let most = prospects.of_node(depth, 0, INFINITY).iter().flatten().fold(0, |a, &b| b.max(a));
        let wanted = min_cuts.unwrap_or(most.min(1));
        if wanted > most {
            let detail = format!(
                "min_cuts must be at most {most} with branching {branching} and depth {depth}, not \
                 {wanted}; lower it, or ask for a larger tree"
            );
            return Err(InputError::invalid("min_cuts", detail));
        }
        let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 32);
        let leaf_sign = if depth % 2 == 0 { 1 } else { -1 };
        let random = Random::new(seed);
        let mut grower = Grower { prospects, random, leaf_sign, wanted: 0, made: 0 };
        let lucky =
            (0..free_draws).map(|_| grower.tree(depth, 0)).find(|&(_, made)| made >= wanted);
        let (tree, _) = lucky.unwrap_or_else(|| grower.tree(depth, wanted));
        Ok(Exercise { tree, seed })
    }
}

fn negated(rank: Rank) -> Rank {
    INFINITY - rank
}

fn sum(first: Option<u32>, second: Option<u32>) -> Option<u32> {
    Some(first? + second?)
}

/// The cuts of a node that is sure to return `rank`.
fn certain(rank: Rank, cuts: u32) -> Cuts {
    std::array::from_fn(|returned| (returned == rank).then_some(cuts))
}

/// The most cuts that a node can still make, by its height, the children that it has left, α and β.
struct Prospects {
    branching: usize,
    table: Vec<Cuts>,
}

impl Prospects {
    fn new(branching: usize, depth: usize) -> Self {
        let table = Vec::with_capacity((depth + 1) * (branching + 1) * RANKS * RANKS);
        let mut prospects = Self { branching, table };
        for height in 0..=depth {
            for left in 0..=branching {
                for window in 0..RANKS * RANKS {
                    let cuts = prospects.work_out(height, left, window / RANKS, window % RANKS);
                    prospects.table.push(cuts);
                }
            }
        }
        prospects
    }

    /// One entry, from those before it.
    fn work_out(&self, height: usize, left: usize, alpha: Rank, beta: Rank) -> Cuts {
        if height == 0 {
            let can_be = |rank| (alpha..=beta).contains(&rank) && LEAVES.contains(&rank);
            return std::array::from_fn(|rank| can_be(rank).then_some(0));
        }
        if left == 0 || alpha >= beta {
            return certain(alpha, u32::from(left > 0));
        }
        let child = self.of_node(height - 1, negated(beta), negated(alpha));
        let mut most = [None; RANKS];
        for value in alpha..=beta {
            for (most, &rest) in most.iter_mut().zip(self.get(height, left - 1, value, beta)) {
                *most = sum(child[negated(value)], rest).max(*most);
            }
        }
        most
    }

    fn get(&self, height: usize, left: usize, alpha: Rank, beta: Rank) -> &Cuts {
        &self.table[((height * (self.branching + 1) + left) * RANKS + alpha) * RANKS + beta]
    }

    fn of_node(&self, height: usize, alpha: Rank, beta: Rank) -> &Cuts {
        self.get(height, self.branching, alpha, beta)
    }
}

struct Grower {
    prospects: Prospects,
    random: Random,
    /// Turns a leaf's value for the mover into one for MAX.
    leaf_sign: i32,
    /// The cuts to steer towards.
    wanted: u32,
    made: u32,
}

impl Grower {
    /// A tree with at least the `wanted` cuts, and how many it has.
    fn tree(&mut self, depth: usize, wanted: u32) -> (Value, u32) {
        (self.wanted, self.made) = (wanted, 0);
        (self.node(depth, 0, INFINITY, [Some(0); RANKS]).0, self.made)
    }

    /// A subtree and what it returns. `later` is what the rest of the tree can cut after that.
    fn node(&mut self, height: usize, mut alpha: Rank, beta: Rank, later: Cuts) -> (Value, Rank) {
        if height == 0 {
            let wanted = Some(self.wanted.saturating_sub(self.made));
            let fits = |leaf: &Rank| later[*leaf.clamp(&alpha, &beta)] >= wanted;
            let (leaf, rank) = self.leaf(LEAVES.filter(fits).collect());
            return (leaf, rank.clamp(alpha, beta));
        }
        let mut children = Vec::with_capacity(self.prospects.branching);
        for left in (0..self.prospects.branching).rev() {
            if alpha >= beta {
                children.push(self.unvisited(height - 1));
                continue;
            }
            let mut after_child = [None; RANKS];
            for value in alpha..=beta {
                let rest = self.prospects.get(height, left, value, beta).iter().zip(later);
                after_child[negated(value)] =
                    rest.filter_map(|(&own, later)| sum(own, later)).max();
            }
            let (child, value) = self.node(height - 1, negated(beta), negated(alpha), after_child);
            children.push(child);
            alpha = negated(value);
            self.made += u32::from(alpha >= beta && left > 0);
        }
        (children.into(), alpha)
    }

    fn unvisited(&mut self, height: usize) -> Value {
        match height {
            0 => self.leaf(LEAVES.collect()).0,
            _ => (0..self.prospects.branching).map(|_| self.unvisited(height - 1)).collect(),
        }
    }

    fn leaf(&mut self, choices: Vec<Rank>) -> (Value, Rank) {
        // There is always a choice, since every step before it kept the wanted cuts within reach.
        let rank = choices[below(self.random.bits(), choices.len())];
        ((self.leaf_sign * (rank as i32 - INFINITY as i32 / 2)).into(), rank)
    }
}
