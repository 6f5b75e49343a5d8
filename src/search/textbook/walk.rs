//! The bookkeeping that the textbook algorithms share.

use super::Algorithm;
use crate::search::pv::PvTable;
use crate::search::{Game, Searcher, Side, Stop, Value};

/// Watches a textbook search. `()` watches nothing, and costs nothing.
pub(crate) trait Observer<G: Game> {
    /// The search enters `position`, the next legal child of the last node not yet left.
    fn enter(&mut self, _position: &G, _alpha: G::Value, _beta: G::Value) {}

    /// The game is over there, `ply` moves from the root. Returns what its `result` counts for.
    fn score(&mut self, result: G::Value, ply: usize) -> G::Value {
        result.delayed(ply)
    }

    /// The child that was left last is the node's best so far.
    fn prefer(&mut self) {}

    /// It leaves that node with `value`, for MAX.
    fn leave(&mut self, _value: G::Value) {}
}

impl<G: Game> Observer<G> for () {}

/// One pass over a game tree.
pub(crate) struct Walk<'a, G: Game, O> {
    searcher: &'a mut Searcher,
    pub observer: O,
    pub maximiser: Side,
    pub prune_on_equal: bool,
    /// Whether the depth limit cut any line short.
    pub used_estimate: bool,
    /// The value of the best root move so far, as the algorithm counts it.
    pub(super) best_so_far: Option<G::Value>,
    pv_table: PvTable<G::Move>,
    ply: usize,
}

impl<'a, G: Game, O: Observer<G>> Walk<'a, G, O> {
    pub(super) const FULL_WINDOW: (G::Value, G::Value) =
        (G::Value::NEG_INFINITY, G::Value::INFINITY);

    pub fn new(searcher: &'a mut Searcher, maximiser: Side, observer: O) -> Self {
        Self {
            searcher,
            observer,
            maximiser,
            prune_on_equal: true,
            used_estimate: false,
            best_so_far: None,
            pv_table: PvTable::new(),
            ply: 0,
        }
    }

    /// The value of `position` for MAX.
    pub fn run(
        &mut self,
        algorithm: Algorithm,
        position: &G,
        depth: u32,
    ) -> Result<G::Value, Stop> {
        match algorithm {
            Algorithm::Minimax => self.minimax(position, depth),
            Algorithm::Negamax => {
                self.negamax(position, depth).map(|value| self.for_mover(position, value))
            }
            Algorithm::FirstWin => self.first_win(position, depth),
            Algorithm::AlphaBeta => {
                self.alpha_beta(position, depth, Self::FULL_WINDOW.0, Self::FULL_WINDOW.1)
            }
        }
    }

    /// The best line from the root.
    pub fn best_line(&self) -> Vec<G::Move> {
        self.pv_table.line(0)
    }

    /// Counts the root as visited, for a caller that goes on to run each of its children.
    pub(super) fn step_below_root(&mut self) -> Result<(), Stop> {
        self.ply = 1;
        self.searcher.visit()
    }

    /// The best line from the child that was run last.
    pub(super) fn line_below_root(&self) -> Vec<G::Move> {
        self.pv_table.line(1)
    }

    /// Visits `position`, whose value for MAX is found by `expand` unless it is a leaf.
    #[inline(always)]
    pub(super) fn node(
        &mut self,
        position: &G,
        depth: u32,
        (alpha, beta): (G::Value, G::Value),
        expand: impl FnOnce(&mut Self) -> Result<G::Value, Stop>,
    ) -> Result<G::Value, Stop> {
        self.searcher.visit()?;
        self.observer.enter(position, alpha, beta);
        self.pv_table.clear(self.ply);
        let value = if let Some(result) = position.final_value() {
            let score = self.observer.score(result, self.ply);
            self.for_mover(position, score)
        } else if depth == 0 {
            self.used_estimate = true;
            self.for_mover(position, position.estimate())
        } else {
            self.ply += 1;
            let value = expand(self)?;
            self.ply -= 1;
            value
        };
        self.observer.leave(value);
        Ok(value)
    }

    /// Visits `position` for an algorithm whose values are for the mover.
    #[inline(always)]
    pub(super) fn mover_node(
        &mut self,
        position: &G,
        depth: u32,
        expand: impl FnOnce(&mut Self) -> Result<G::Value, Stop>,
    ) -> Result<G::Value, Stop> {
        let for_max = |walk: &mut Self| expand(walk).map(|value| walk.for_mover(position, value));
        self.node(position, depth, Self::FULL_WINDOW, for_max)
            .map(|value| self.for_mover(position, value))
    }

    /// Turns a value for MAX into one for the mover, or back.
    pub(super) fn for_mover(&self, position: &G, value: G::Value) -> G::Value {
        if position.to_move() == self.maximiser { value } else { -value }
    }

    /// Notes `best` as the best move so far of the node being expanded, and passes its value on.
    pub(super) fn prefer(&mut self, best: G::Move, value: G::Value) -> G::Value {
        self.observer.prefer();
        self.pv_table.improve(self.ply - 1, best);
        if self.ply == 1 {
            self.best_so_far = Some(value);
        }
        value
    }
}
