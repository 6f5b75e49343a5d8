//! A trace's nodes: how they are stored, and how they are shown.
//!
//! The largest trace and its reply must fit in one request's memory together. So the nodes are small and
//! lie in one array, and whatever follows from a node's children is worked out when it is asked for.

use std::sync::Arc;

use serde::{Serialize, Serializer};
use serde_json::Value;
use utoipa::ToSchema;

use crate::input::schema;
use crate::input::{ShortNumber, as_short_number};

/// Who chooses at a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum NodeKind {
    /// The maximiser. Under `max_n`, every player is one.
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

/// A node as it is stored. Its descendants follow it, in the order of a depth-first walk.
#[derive(Clone, Debug)]
pub(super) struct Node {
    pub name: Option<Box<str>>,
    pub in_game: Option<Box<InGame>>,
    pub kind: NodeKind,
    pub player: Option<u8>,
    pub probability: Option<f64>,
    pub descendants: u32,
    pub order: u32,
    /// α and β on entry.
    pub window: (f64, f64),
    pub has_window: bool,
    /// For MAX. A pruned leaf of a caller's tree has its own, which only pictures show.
    pub value: f64,
    pub values: Option<Arc<[f64]>>,
    /// `None` for a node that the search never entered.
    pub bound: Option<Bound>,
    /// Whether the game is over there.
    pub is_final: bool,
    /// Whether it was its parent's best child so far when it returned.
    pub was_preferred: bool,
}

/// What only the nodes of a real game have.
#[derive(Clone, Debug)]
pub(super) struct InGame {
    pub chosen: Option<Value>,
    pub sketch: Option<Vec<String>>,
}

/// A node of a traced search. A pruned one has no order, window, value or bound.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct TraceNode<'a> {
    /// The caller's name for it, or the move that leads to it.
    #[schema(required)]
    pub name: Option<&'a str>,
    /// Who chooses there.
    pub kind: NodeKind,
    /// Which of several players that is, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<u8>,
    /// When the search entered it, from 0 at the root.
    #[schema(required)]
    pub order: Option<u32>,
    /// What MAX was sure of on entering it; `null` for −∞.
    #[schema(required)]
    #[serde(serialize_with = "as_short_number")]
    pub alpha: Option<f64>,
    /// What MIN was sure of on entering it; `null` for +∞.
    #[schema(required)]
    #[serde(serialize_with = "as_short_number")]
    pub beta: Option<f64>,
    /// For MAX, who among several players is the root's.
    #[schema(required)]
    #[serde(serialize_with = "as_short_number")]
    pub value: Option<f64>,
    /// For whoever chooses there, as negamax has it. At a chance node it is `value`.
    #[schema(required)]
    #[serde(serialize_with = "as_short_number")]
    pub own_value: Option<f64>,
    /// With several players, what each gets at the leaf that `value` came from.
    #[schema(value_type = Option<Vec<f64>>)]
    #[serde(serialize_with = "as_payoffs", skip_serializing_if = "Option::is_none")]
    pub values: Option<&'a [f64]>,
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
    pub chosen: Option<&'a Value>,
    /// In a game with a small board, its rows as text.
    #[schema(value_type = Option<Vec<String>>)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sketch: Option<&'a [String]>,
    /// Its state after each child that the search entered.
    #[schema(value_type = Vec<Update>)]
    #[serde(rename = "updates", serialize_with = "as_updates")]
    subtree: &'a [Node],
    /// In a game, one for each legal move, in order.
    #[schema(value_type = Vec<TraceNode>, no_recursion)]
    #[serde(rename = "children", serialize_with = "as_trees")]
    descendants: &'a [Node],
}

/// A node's state after one of its children has returned.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Update {
    /// That child's index.
    pub child: usize,
    /// For MAX: the value of the best child so far, or at a chance node the weighted sum so far.
    #[serde(serialize_with = "as_short_number")]
    pub value: f64,
    /// `null` for −∞, and in a search that has no α.
    #[schema(required)]
    #[serde(serialize_with = "as_short_number")]
    pub alpha: Option<f64>,
    /// `null` for +∞, and in a search that has no β.
    #[schema(required)]
    #[serde(serialize_with = "as_short_number")]
    pub beta: Option<f64>,
}

impl<'a> TraceNode<'a> {
    /// Shows the first node of `subtree`.
    pub(super) fn of(subtree: &'a [Node]) -> Self {
        let (node, descendants) = (&subtree[0], &subtree[1..]);
        let entered = node.bound.is_some();
        let in_game = node.in_game.as_deref();
        Self {
            name: node.name.as_deref(),
            kind: node.kind,
            player: node.player,
            order: entered.then_some(node.order),
            alpha: finite(node.window.0),
            beta: finite(node.window.1),
            value: entered.then_some(node.value),
            own_value: entered.then(|| node.own_value()),
            values: node.values.as_deref().filter(|_| entered),
            bound: node.bound,
            pruned: !entered,
            probability: node.probability,
            chosen: in_game.and_then(|in_game| in_game.chosen.as_ref()),
            sketch: in_game.and_then(|in_game| in_game.sketch.as_deref()),
            subtree,
            descendants,
        }
    }

    /// The nodes below it. In a game, one for each legal move, in order.
    pub fn children(&self) -> impl Iterator<Item = TraceNode<'a>> + use<'a> {
        subtrees(self.descendants).map(Self::of)
    }

    /// Its state after each child that the search entered.
    pub fn updates(&self) -> impl Iterator<Item = Update> + use<'a> {
        let node = self.stored();
        let (mut value, (mut alpha, mut beta)) = (0.0, node.window);
        let children = subtrees(self.descendants).map(|subtree| &subtree[0]);
        children.take_while(|child| child.bound.is_some()).enumerate().map(move |(index, child)| {
            if node.kind == NodeKind::Chance {
                value += child.probability.unwrap_or_default() * child.value;
            } else if child.was_preferred {
                value = child.value;
            }
            match node.kind {
                NodeKind::Max if node.has_window => alpha = alpha.max(value),
                NodeKind::Min if node.has_window => beta = beta.min(value),
                _ => {}
            }
            Update { child: index, value, alpha: finite(alpha), beta: finite(beta) }
        })
    }

    pub(super) fn stored(&self) -> &'a Node {
        &self.subtree[0]
    }

    pub(super) fn is_leaf(&self) -> bool {
        self.descendants.is_empty()
    }
}

impl Node {
    fn own_value(&self) -> f64 {
        match (&self.values, self.player) {
            (Some(values), Some(player)) => values[usize::from(player)],
            _ if self.kind == NodeKind::Min => -self.value,
            _ => self.value,
        }
    }
}

/// Splits the descendants of a node into a subtree for each child.
fn subtrees(mut rest: &[Node]) -> impl Iterator<Item = &[Node]> {
    std::iter::from_fn(move || {
        let size = 1 + rest.first()?.descendants as usize;
        rest.split_off(..size)
    })
}

fn finite(bound: f64) -> Option<f64> {
    bound.is_finite().then_some(bound)
}

pub(super) fn as_tree<S: Serializer>(subtree: &[Node], out: S) -> Result<S::Ok, S::Error> {
    TraceNode::of(subtree).serialize(out)
}

fn as_trees<S: Serializer>(descendants: &[Node], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(subtrees(descendants).map(TraceNode::of))
}

fn as_updates<S: Serializer>(subtree: &[Node], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(TraceNode::of(subtree).updates())
}

pub(super) fn as_payoffs<S: Serializer>(
    values: &Option<impl AsRef<[f64]>>,
    out: S,
) -> Result<S::Ok, S::Error> {
    out.collect_seq(values.iter().flat_map(AsRef::as_ref).copied().map(ShortNumber))
}
