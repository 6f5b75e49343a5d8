//! The nodes of the tree, and the rules that choose among them and back proofs up.
//!
//! The tree lives in the searcher's table, so it takes no memory of its own. All its values are for
//! the side to move at the root, and distances count from the root.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::model::{Selection, settled};
use super::{puct, rave};
use crate::search::random::{below, weighted};
use crate::search::score::{Bounds, Score, is_loss};

/// Who picks a node's child.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Chooser {
    Max = 1,
    Min,
    Luck,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Node {
    /// The sum of the rewards of the playouts through it.
    pub total: f64,
    pub visits: u32,
    first_child: u32,
    /// The prior of the move that leads to it, or that move's probability.
    pub weight: f32,
    /// With RAVE: the rewards, for whoever plays that move, of the playouts that had it at any time.
    pub amaf_total: f32,
    pub amaf_visits: f32,
    children: u32,
    /// That move's index.
    pub index: u16,
    lower: i16,
    upper: i16,
    /// A [`Chooser`], or 0 until its position has been examined.
    chooser: u16,
}

impl Node {
    pub fn new(index: u16, weight: f32, bounds: Bounds) -> Self {
        let (lower, upper) = (bounds.lower as i16, bounds.upper as i16);
        Self { index, weight, lower, upper, ..Self::zeroed() }
    }

    pub fn chooser(&self) -> Option<Chooser> {
        [Chooser::Max, Chooser::Min, Chooser::Luck]
            .into_iter()
            .find(|&it| it as u16 == self.chooser)
    }

    pub fn set_chooser(&mut self, chooser: Chooser) {
        self.chooser = chooser as u16;
    }

    pub fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + self.children as usize
    }

    pub fn set_children(&mut self, children: Range<usize>) {
        (self.first_child, self.children) = (children.start as u32, children.len() as u32);
    }

    pub fn bounds(&self) -> Bounds {
        Bounds { lower: self.lower.into(), upper: self.upper.into() }
    }

    /// Takes in proven `bounds`, and tells whether they were news.
    pub fn narrow(&mut self, bounds: Bounds) -> bool {
        let old = self.bounds();
        let new = self.bounds().intersect(bounds);
        (self.lower, self.upper) = (new.lower as i16, new.upper as i16);
        old != new
    }

    pub fn is_settled(&self) -> bool {
        settled(self.bounds()).is_some()
    }

    /// Its value in best-first minimax, which has no priors and so keeps it in `weight`.
    pub fn minimax(&self) -> f64 {
        self.weight.into()
    }

    pub fn set_minimax(&mut self, value: f64) {
        self.weight = value as f32;
    }

    /// The mean reward, with one imagined playout that gave `expected`.
    pub fn mean(&self, expected: f64) -> f64 {
        (self.total + expected) / (f64::from(self.visits) + 1.0)
    }
}

/// The bounds that a node's `children` prove (score-bounded MCTS, which generalises MCTS-Solver).
pub(super) fn backed_up(parent: &Node, children: &[Node]) -> Option<Bounds> {
    let chooser = parent.chooser()?;
    children.iter().map(Node::bounds).reduce(|a, b| match chooser {
        Chooser::Max => Bounds { lower: a.lower.max(b.lower), upper: a.upper.max(b.upper) },
        Chooser::Min => Bounds { lower: a.lower.min(b.lower), upper: a.upper.min(b.upper) },
        Chooser::Luck => Bounds { lower: a.lower.min(b.lower), upper: a.upper.max(b.upper) },
    })
}

/// The selection rule: UCB1 applied to trees (UCT), or another in its place.
#[derive(Clone, Copy)]
pub(super) struct Uct {
    /// The typical size of a reward, which scales exploration and priors.
    pub spread: f64,
    pub max_score: Score,
    pub selection: Selection,
}

impl Uct {
    const EXPLORATION: f64 = 0.8;

    /// The child to try next below the root. One that is proven worse than a sibling is left alone.
    pub fn select(self, parent: &Node, children: &[Node], random: u64) -> usize {
        if parent.chooser() == Some(Chooser::Luck) {
            return weighted(random, children.iter().map(|child| child.weight.into()));
        }
        let is_max = parent.chooser() == Some(Chooser::Max);
        let own = |node: &Node| if is_max { node.bounds() } else { node.bounds().flipped() };
        let assured = own(parent).lower.max(1 - self.max_score);
        let may_be_best = |child: &Node| own(child).upper >= assured && !is_loss(own(child).upper);
        self.best(parent, children, random, may_be_best).unwrap_or(0)
    }

    /// The `eligible` child with the highest upper confidence bound. `random` breaks ties.
    pub fn best(
        self,
        parent: &Node,
        children: &[Node],
        random: u64,
        eligible: impl Fn(&Node) -> bool,
    ) -> Option<usize> {
        let sign = if parent.chooser() == Some(Chooser::Max) { 1.0 } else { -1.0 };
        match self.selection {
            Selection::Ucb => {}
            Selection::Rave => return rave::best(sign as f32, children, random, eligible),
            Selection::Puct => return puct::best((parent, sign), children, random, eligible),
        }
        let expected = sign * parent.mean(0.0);
        let reach = Self::EXPLORATION * self.spread * (f64::from(parent.visits) + 2.0).ln().sqrt();
        let bound = |child: &Node| {
            let share = 1.0 / (f64::from(child.visits) + 1.0);
            let hoped = expected + f64::from(child.weight) * self.spread;
            (sign * child.total + hoped) * share + reach * share.sqrt()
        };
        highest(children, random, bound, eligible)
    }
}

/// The `eligible` child of highest `merit`. `random` breaks ties.
#[inline(always)]
pub(super) fn highest(
    children: &[Node],
    random: u64,
    merit: impl Fn(&Node) -> f64,
    eligible: impl Fn(&Node) -> bool,
) -> Option<usize> {
    let mut best = None;
    let mut highest = f64::MIN;
    let first = below(random, children.len());
    for nth in (first..children.len()).chain(0..first) {
        let merit = merit(&children[nth]);
        if (merit > highest || best.is_none()) && eligible(&children[nth]) {
            (best, highest) = (Some(nth), merit);
        }
    }
    best
}
