//! The observer that turns a search into a tree.

use std::sync::Arc;

use super::node::{InGame, Node};
use super::{Bound, Edge, NodeKind, Trace, TracePlan, Traced, can_cut, has_window};
use crate::search::plan::Algorithm;
use crate::search::score::WIN;
use crate::search::textbook::Observer;
use crate::search::{Side, Value};

/// Larger boards do not fit in a node.
const MAX_SKETCH_CHARS: usize = 72;
/// The estimate that classroom scores show as half a win.
const HALF_A_WIN: f64 = 100.0;

const UNBOUNDED: (f64, f64) = (f64::NEG_INFINITY, f64::INFINITY);

/// A node that the search has entered and not yet left.
struct Open<G: Traced> {
    position: G,
    index: usize,
    /// `None` until the search enters a child.
    unvisited: Option<std::vec::IntoIter<G::Move>>,
    /// The range that its minimax value lies in, going by the children so far.
    range: Option<(f64, f64)>,
}

pub(super) struct Recorder<G: Traced> {
    maximiser: Side,
    plan: TracePlan,
    nodes: Vec<Node>,
    path: Vec<Open<G>>,
    /// The index of the node that was left last.
    returned: usize,
    entered: u32,
    leaves: u64,
}

impl<G: Traced> Recorder<G> {
    pub fn new(maximiser: Side, plan: TracePlan) -> Self {
        let (nodes, path) = (Vec::new(), Vec::new());
        Self { maximiser, plan, nodes, path, returned: 0, entered: 0, leaves: 0 }
    }

    /// The trace, unless it outgrew its limit.
    pub fn finish(self, path: Vec<usize>) -> Option<Trace> {
        let root = self.nodes.first().filter(|_| !self.has_overflowed())?;
        Some(Trace {
            value: root.value,
            values: root.values.as_deref().map(Vec::from),
            best_move: path.first().copied(),
            path,
            nodes: self.entered.into(),
            leaves: self.leaves,
            algorithm: self.plan.algorithm,
            tree: self.nodes,
            warnings: Vec::new(),
            options: self.plan.options,
            is_of_game: G::IS_GAME,
            seed: None,
        })
    }

    /// From then on, nothing more is kept.
    fn has_overflowed(&self) -> bool {
        self.nodes.len() > self.plan.max_nodes
    }

    /// A value of the search as the trace shows it. Classroom scores keep the order, and so the cuts.
    fn shown(&self, value: G::Value) -> f64 {
        let number: f64 = value.into();
        if value == G::Value::INFINITY || value == G::Value::NEG_INFINITY {
            number * f64::INFINITY
        } else if !self.plan.options.is_classroom() {
            number
        } else if value.plies_to_end().is_some() {
            number.signum()
        } else {
            number / (number.abs() + HALF_A_WIN)
        }
    }

    /// Adds a node that has not been entered, and gives its index.
    fn add(&mut self, position: &G, Edge { name, chosen, probability }: Edge) -> usize {
        let kind = if position.is_chance_node() {
            NodeKind::Chance
        } else if position.to_move() == self.maximiser || self.plan.algorithm == Algorithm::MaxN {
            NodeKind::Max
        } else {
            NodeKind::Min
        };
        let sketch = position.sketch().filter(|rows| {
            rows.iter().map(|row| row.chars().count()).sum::<usize>() <= MAX_SKETCH_CHARS
        });
        let (player, values) = position.seat().unzip();
        self.nodes.push(Node {
            name: name.map(String::into_boxed_str),
            in_game: G::IS_GAME.then(|| Box::new(InGame { chosen, sketch })),
            kind,
            player: player.filter(|_| kind != NodeKind::Chance),
            probability,
            descendants: 0,
            order: 0,
            window: UNBOUNDED,
            has_window: has_window(self.plan.algorithm),
            value: 0.0,
            values: values.flatten(),
            bound: None,
            is_final: false,
            was_preferred: false,
        });
        self.nodes.len() - 1
    }

    /// Counts every node added since the one at `index` as its descendant.
    fn close(&mut self, index: usize) -> &mut Node {
        self.nodes[index].descendants = (self.nodes.len() - 1 - index) as u32;
        &mut self.nodes[index]
    }

    fn add_pruned(&mut self, parent: &G, chosen: G::Move) {
        let position = parent.play(chosen);
        let index = self.add(&position, parent.edge(chosen));
        if G::IS_GAME {
            return;
        }
        if let Some(result) = position.final_value() {
            let for_max = if position.to_move() == self.maximiser { result } else { -result };
            (self.nodes[index].value, self.nodes[index].is_final) = (for_max.into(), true);
        } else {
            position.legal_moves().for_each(|below| self.add_pruned(&position, below));
            self.close(index);
        }
    }
}

impl<G: Traced> Observer<G> for Recorder<G> {
    fn enter(&mut self, position: &G, alpha: G::Value, beta: G::Value) {
        if self.has_overflowed() {
            return;
        }
        let edge = self.path.last_mut().and_then(|Open { position, unvisited, .. }| {
            let all = || position.legal_moves().collect::<Vec<_>>().into_iter();
            Some(position.edge(unvisited.get_or_insert_with(all).next()?))
        });
        let index = self.add(position, edge.unwrap_or_default());
        self.nodes[index].order = self.entered;
        self.nodes[index].window = (self.shown(alpha), self.shown(beta));
        self.entered += 1;
        self.path.push(Open { position: position.clone(), index, unvisited: None, range: None });
    }

    fn score(&mut self, result: G::Value, ply: usize) -> G::Value {
        if let Some(node) = self.nodes.last_mut() {
            node.is_final = true;
        }
        if !self.plan.options.is_classroom() || result == G::Value::ZERO {
            return result.delayed(ply);
        }
        let win = G::Value::from(WIN as i16);
        if result > G::Value::ZERO { win } else { -win }
    }

    fn prefer(&mut self) {
        if let Some(parent) = self.path.last() {
            self.nodes[self.returned].was_preferred = true;
            self.nodes[parent.index].values = self.nodes[self.returned].values.clone();
        }
    }

    fn leave(&mut self, value: G::Value) {
        let Some(Open { position, index, unvisited, range }) =
            self.path.pop().filter(|_| !self.has_overflowed())
        else {
            return;
        };
        let value = self.shown(value);
        let kind = self.nodes[index].kind;
        self.leaves += u64::from(unvisited.is_none());
        let mut range = range.filter(|_| can_cut(self.plan.algorithm)).unwrap_or((value, value));
        let unknown = if self.plan.options.is_classroom() { (-1.0, 1.0) } else { UNBOUNDED };
        for chosen in unvisited.into_iter().flatten() {
            self.add_pruned(&position, chosen);
            range = widen(kind, range, unknown);
        }
        let node = self.close(index);
        node.value = value;
        node.bound = Some(match (range.0 == value, range.1 == value) {
            (true, true) => Bound::Exact,
            (true, false) => Bound::Lower,
            (false, _) => Bound::Upper,
        });
        self.returned = index;
        if let Some(parent) = self.path.last_mut() {
            let kind = self.nodes[parent.index].kind;
            if let Node { values: Some(own), probability: Some(odds), .. } = &self.nodes[index] {
                let so_far =
                    self.nodes[parent.index].values.as_ref().filter(|_| parent.range.is_some());
                let sum = |(side, own)| so_far.map_or(0.0, |it: &Arc<[f64]>| it[side]) + odds * own;
                self.nodes[parent.index].values = Some(own.iter().enumerate().map(sum).collect());
            }
            parent.range = Some(parent.range.map_or(range, |so_far| widen(kind, so_far, range)));
        }
    }
}

/// The range of a node's value, given one more child's.
fn widen(kind: NodeKind, so_far: (f64, f64), child: (f64, f64)) -> (f64, f64) {
    let pick = if kind == NodeKind::Max { f64::max } else { f64::min };
    (pick(so_far.0, child.0), pick(so_far.1, child.1))
}
