//! A game tree that the caller wrote out, as one more game.

mod reading;

use crate::search::{Chance, Game, Side};

/// A checked tree. MAX is [`Side::First`].
pub(crate) struct Tree {
    root: Node,
    pub has_chance: bool,
}

pub(crate) struct Node {
    pub name: Option<String>,
    /// For MAX: a leaf's value, or an inner node's estimate.
    value: Option<f64>,
    /// Who chooses here; at a chance node, who chooses next.
    chooser: Side,
    is_chance: bool,
    pub probability: Option<f64>,
    pub children: Vec<Node>,
}

impl Tree {
    pub const MAX_NODES: usize = 200_000;
    /// Two levels of JSON for each, within the limit on nesting.
    const MAX_DEPTH: usize = 60;

    pub fn root(&self) -> &Node {
        &self.root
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
