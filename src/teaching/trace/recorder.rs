//! The observer that turns a search into a tree.

use super::{Bound, Edge, NodeKind, Trace, TraceNode, Traced};
use crate::search::plan::Algorithm;
use crate::search::textbook::Observer;
use crate::search::{Side, Value};

/// Larger boards do not fit in a node.
const MAX_SKETCH_CHARS: usize = 72;

/// A node that the search has entered and not yet left.
struct Open<G: Traced> {
    position: G,
    node: TraceNode,
    unvisited: std::vec::IntoIter<G::Move>,
    /// The range that its minimax value lies in, going by the children so far.
    range: Option<(f64, f64)>,
}

pub(super) struct Recorder<G: Traced> {
    maximiser: Side,
    path: Vec<Open<G>>,
    root: Option<TraceNode>,
    entered: u32,
    leaves: u64,
    /// How many more nodes fit. Once that is negative, nothing more is kept.
    room: isize,
}

impl<G: Traced> Recorder<G> {
    pub fn new(maximiser: Side, max_nodes: usize) -> Self {
        Self {
            maximiser,
            path: Vec::new(),
            root: None,
            entered: 0,
            leaves: 0,
            room: max_nodes as isize,
        }
    }

    /// The trace, unless it outgrew its limit.
    pub fn finish(self, value: f64, path: Vec<usize>, algorithm: Algorithm) -> Option<Trace> {
        let (tree, best_move) = (self.root.filter(|_| self.room >= 0)?, path.first().copied());
        Some(Trace {
            value,
            warnings: Vec::new(),
            best_move,
            path,
            nodes: self.entered.into(),
            leaves: self.leaves,
            algorithm,
            tree,
            is_of_game: G::IS_GAME,
        })
    }

    fn blank(&mut self, position: &G, Edge { name, chosen, probability }: Edge) -> TraceNode {
        self.room -= 1;
        let kind = match position.to_move() {
            _ if position.is_chance_node() => NodeKind::Chance,
            side if side == self.maximiser => NodeKind::Max,
            _ => NodeKind::Min,
        };
        let sketch = position.sketch().filter(|rows| {
            rows.iter().map(|row| row.chars().count()).sum::<usize>() <= MAX_SKETCH_CHARS
        });
        let (order, alpha, beta, value, bound) = (None, None, None, None, None);
        TraceNode {
            name,
            kind,
            order,
            alpha,
            beta,
            value,
            bound,
            pruned: true,
            probability,
            chosen: chosen.map(Box::new),
            sketch,
            unseen: None,
            children: Vec::new(),
        }
    }

    fn pruned(&mut self, parent: &G, chosen: G::Move) -> TraceNode {
        let position = parent.play(chosen);
        let mut node = self.blank(&position, parent.edge(chosen));
        if G::IS_GAME {
            return node;
        }
        match position.final_value() {
            Some(value) if position.to_move() == self.maximiser => node.unseen = Some(value.into()),
            Some(value) => node.unseen = Some((-value).into()),
            None => {
                node.children =
                    position.legal_moves().map(|below| self.pruned(&position, below)).collect()
            }
        }
        node
    }
}

impl<G: Traced> Observer<G> for Recorder<G> {
    fn enter(&mut self, position: &G, alpha: G::Value, beta: G::Value) {
        if self.room < 0 {
            return;
        }
        let edge = self.path.last_mut().and_then(|parent| {
            if parent.node.children.is_empty() {
                parent.unvisited = parent.position.legal_moves().collect::<Vec<_>>().into_iter();
                parent.node.children.reserve_exact(parent.unvisited.len());
            }
            Some(parent.position.edge(parent.unvisited.next()?))
        });
        let node = TraceNode {
            order: Some(self.entered),
            alpha: (alpha > G::Value::NEG_INFINITY).then(|| alpha.into()),
            beta: (beta < G::Value::INFINITY).then(|| beta.into()),
            pruned: false,
            ..self.blank(position, edge.unwrap_or_default())
        };
        self.entered += 1;
        self.path.push(Open {
            position: position.clone(),
            node,
            unvisited: Vec::new().into_iter(),
            range: None,
        });
    }

    fn leave(&mut self, value: G::Value) {
        let Some(Open { position, mut node, unvisited, range }) =
            self.path.pop().filter(|_| self.room >= 0)
        else {
            return;
        };
        let value = value.into();
        self.leaves += u64::from(node.children.is_empty());
        let mut range = range.filter(|_| node.kind != NodeKind::Chance).unwrap_or((value, value));
        for chosen in unvisited {
            node.children.push(self.pruned(&position, chosen));
            range = widen(node.kind, range, (f64::NEG_INFINITY, f64::INFINITY));
        }
        node.value = Some(value);
        node.bound = Some(match (range.0 == value, range.1 == value) {
            (true, true) => Bound::Exact,
            (true, false) => Bound::Lower,
            (false, _) => Bound::Upper,
        });
        match self.path.last_mut() {
            Some(parent) => {
                parent.range = Some(
                    parent.range.map_or(range, |so_far| widen(parent.node.kind, so_far, range)),
                );
                parent.node.children.push(node);
            }
            None => self.root = Some(node),
        }
    }
}

/// The range of a node's value, given one more child's.
fn widen(kind: NodeKind, so_far: (f64, f64), child: (f64, f64)) -> (f64, f64) {
    let pick = if kind == NodeKind::Max { f64::max } else { f64::min };
    (pick(so_far.0, child.0), pick(so_far.1, child.1))
}
