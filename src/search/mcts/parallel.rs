//! MCTS on several threads: root parallelisation. Each grows a tree of its own, and every so often they
//! pool what they know of the root's moves. So they spend their playouts on the same moves.

use std::sync::{Arc, PoisonError};

use super::{Model, ROOT, Search};
use crate::search::searcher::SharedState;
use crate::search::{Bounds, Game, Searcher};

const NODES_BETWEEN_EXCHANGES: u64 = 1024;

#[derive(Clone, Copy)]
struct Tally {
    total: f64,
    visits: u32,
    bounds: Bounds,
}

/// The playouts of all threads, by the root's move.
#[derive(Clone, Default)]
pub(in crate::search) struct RootTallies {
    moves: Vec<Tally>,
    squares: f64,
}

pub(super) struct Exchange {
    shared: Arc<SharedState>,
    /// The tallies as this thread last saw them. What its tree has beyond them is its own.
    seen: RootTallies,
    next: u64,
}

impl Exchange {
    pub fn new(shared: Arc<SharedState>) -> Self {
        Self { shared, seen: RootTallies::default(), next: 0 }
    }

    pub fn is_due(&self, searcher: &Searcher) -> bool {
        searcher.nodes() >= self.next
    }
}

impl<G: Game, M: Model<G>> Search<'_, G, M> {
    /// Hands in this thread's new playouts and proofs, and takes in the others'.
    pub(super) fn exchange_tallies(&mut self) {
        let unvisited = Tally { total: 0.0, visits: 0, bounds: self.unknown(1) };
        let Some(Exchange { shared, seen, next }) = &mut self.exchange else { return };
        *next = self.searcher.nodes() + NODES_BETWEEN_EXCHANGES;
        let nodes = self.searcher.arena::<super::Node>();
        let children = nodes[ROOT].children();
        let mut all = shared.root.lock().unwrap_or_else(PoisonError::into_inner);
        all.moves.resize(self.moves.len(), unvisited);
        seen.moves.resize(self.moves.len(), unvisited);
        all.squares += self.squares - seen.squares;
        (self.squares, seen.squares) = (all.squares, all.squares);
        let mut total = 0.0;
        let mut visits = 0;
        for ((child, all), seen) in
            nodes[children].iter_mut().zip(&mut all.moves).zip(&mut seen.moves)
        {
            child.narrow(all.bounds);
            child.total += all.total - seen.total;
            child.visits += all.visits - seen.visits;
            *all = Tally { total: child.total, visits: child.visits, bounds: child.bounds() };
            *seen = *all;
            (total, visits) = (total + child.total, visits + child.visits);
        }
        drop(all);
        (nodes[ROOT].total, nodes[ROOT].visits) = (total, visits);
        self.prove(ROOT);
    }
}
