//! The solver on several threads: ABDADA (Weill, 1996). All of them run the same test. One that finds a
//! move claimed by another puts it off, and by the time it comes back the result is often in the TT.
//!
//! A claim only changes the order of moves, so no race on one can change a result.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::{Basis, Child, Solver};
use crate::search::searcher::{Board, Task};
use crate::search::tt::{Key, TtKind};
use crate::search::{Score, Searchable, Searcher, Stop};

/// A node is worth sharing once it has taken this many. Each claim costs the other threads a cache miss.
pub(super) const SPLIT_NODES: u64 = 128;
/// How often a thread looks for a node on its path that another has settled.
const LOOK_NODES: u64 = 256;
/// An expected cut node is searched by all threads together until this many of its moves have failed.
const CUT_MOVES: usize = 2;

/// The positions that some thread is searching. A clash may lose a claim, which only repeats some work.
pub(in crate::search) struct Claims([AtomicU64; 1024]);

impl Default for Claims {
    fn default() -> Self {
        Self([const { AtomicU64::new(0) }; _])
    }
}

impl Claims {
    fn slot(&self, lock: u64) -> &AtomicU64 {
        &self.0[(lock >> 54) as usize]
    }

    fn has(&self, key: Key) -> bool {
        self.slot(key.lock()).load(Relaxed) == key.lock()
    }

    fn set(&self, key: Key, is_claimed: bool) {
        self.slot(key.lock()).store(if is_claimed { key.lock() } else { 0 }, Relaxed);
    }
}

/// A node on this thread's path.
struct Ancestor {
    key: Key,
    /// Its goal, less what it has banked, as the TT has it. `None` where the TT does not hold.
    goal: Option<Score>,
    cheap: bool,
    /// Whether all of its moves are expected to fail.
    is_all_node: bool,
}

pub(super) struct Team {
    board: Arc<Board>,
    path: Vec<Ancestor>,
    next_look: u64,
    is_overtaken: bool,
}

impl Team {
    pub fn new(board: Arc<Board>) -> Self {
        Self { board, path: Vec::new(), next_look: 0, is_overtaken: false }
    }

    /// Whether the test was given up only to start again, with what the others have found.
    pub fn must_restart(&mut self) -> bool {
        std::mem::take(&mut self.is_overtaken)
    }

    /// Stops the test if another thread has settled a node on the path, and so all below it is wasted.
    fn look_back(&mut self, searcher: &mut Searcher) -> Result<(), Stop> {
        self.next_look = searcher.nodes() + LOOK_NODES;
        for &Ancestor { key, goal, cheap, .. } in &self.path {
            let Some(goal) = goal else { continue };
            let stored = searcher.table.probe(key, TtKind::Solver);
            if let Some(stored) = stored.filter(|it| it.bounds.cutoff(goal - 1, goal).is_some()) {
                searcher.table_for(cheap).store(key, TtKind::Solver, stored);
                self.is_overtaken = true;
                return Err(Stop::Nodes);
            }
        }
        Ok(())
    }
}

impl<G: Searchable> Solver<G> {
    /// Tells the helpers of the test that is about to begin at the root.
    pub(super) fn announce(&self, root: &G, chosen: G::Move, goal: Score) {
        if let Some(team) = &self.team
            && let Some(nth) = root.legal_moves().position(|legal| legal == chosen)
        {
            team.board.announce(Task::Prove { nth: nth as u32, goal });
        }
    }

    /// Searches the open children from `first` on, until one improves on `best` enough to reach `goal`.
    pub(super) fn search_together(
        &mut self,
        searcher: &mut Searcher,
        first: usize,
        (mut best, goal): (Score, Score),
        ply: u32,
    ) -> Result<(Score, Basis), Stop> {
        let (nodes_before, first_deferred) = (searcher.nodes(), self.order.len());
        let (mut basis, mut turn, mut is_shared) = (Basis::Proof, first, false);
        while let (Some(&entry), Some(team)) = (self.order.get(turn), &mut self.team) {
            let (tried, is_deferred) = (turn - first, turn >= first_deferred);
            turn += 1;
            let mut child = self.children[entry.1 as usize].clone();
            let (alpha, beta) = child.step.window(goal - 1, goal);
            is_shared |= searcher.nodes() - nodes_before >= SPLIT_NODES;
            if is_shared {
                if searcher.nodes() >= team.next_look {
                    team.look_back(searcher)?;
                }
                Self::look_up(&searcher.table, &mut child);
            }
            let is_all_node = tried >= CUT_MOVES || team.path.last().is_some_and(|it| it.is_all_node);
            let (score, child_basis) = match child.bounds.cutoff(alpha, beta) {
                Some(score) => (score, Basis::Proof),
                // Young brothers wait: the first move is the likeliest to make the others needless.
                None if tried > 0 && is_all_node && !is_deferred && team.board.claims.has(child.key) => {
                    self.order.push(entry);
                    is_shared = true;
                    continue;
                }
                None => {
                    let is_all_node = is_all_node == child.step.same_side;
                    self.prove_claimed(searcher, &child, (beta, ply + 1), is_all_node, is_shared)?
                }
            };
            best = best.max(child.step.score(score));
            if best >= goal {
                return Ok((best, child_basis));
            }
            basis = basis.max(child_basis);
        }
        Ok((best, basis))
    }

    #[inline(always)]
    fn prove_claimed(
        &mut self,
        searcher: &mut Searcher,
        child: &Child<G>,
        (goal, ply): (Score, u32),
        is_all_node: bool,
        claims: bool,
    ) -> Result<(Score, Basis), Stop> {
        let Child { key, cheap, .. } = *child;
        if let Some(team) = &mut self.team {
            let goal = Self::uses_tt(&child.position).then(|| goal - child.position.banked());
            team.path.push(Ancestor { key, goal, cheap, is_all_node });
            if claims {
                team.board.claims.set(key, true);
            }
        }
        let found = self.prove(searcher, child, goal, ply);
        if let Some(team) = &mut self.team {
            team.path.pop();
            if claims {
                team.board.claims.set(key, false);
            }
        }
        found
    }
}
