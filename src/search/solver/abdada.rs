//! The solver on several threads: ABDADA (Weill, 1996). All of them run the same test. One that finds a
//! move claimed by another puts it off, and by the time it comes back the result is often in the TT.
//!
//! A claim only changes the order of moves, so no race on one can change a result.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::{Basis, Child, Solver};
use crate::search::searcher::{SharedState, Task};
use crate::search::tt::{Key, TtKind};
use crate::search::{Score, Searchable, Searcher, Stop};

/// A node is worth sharing once it has taken this many. Each claim costs the other threads a cache miss.
const SPLIT_NODES: u64 = 128;
/// How often a thread looks for a node on its path that another has settled.
const LOOK_NODES: u64 = 256;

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

    /// Claims a position, unless that has been done.
    fn take(&self, key: Key) -> bool {
        let is_free = !self.has(key);
        if is_free {
            self.slot(key.lock()).store(key.lock(), Relaxed);
        }
        is_free
    }

    fn release(&self, key: Key) {
        self.slot(key.lock()).store(0, Relaxed);
    }
}

/// A node on this thread's path.
struct Ancestor {
    key: Key,
    /// Its goal, less what it has banked, as the TT has it. `None` where the TT does not hold.
    goal: Option<Score>,
    cheap: bool,
    /// Whether another thread was there first, and whether this one holds the claim.
    has_company: bool,
    is_claimed: bool,
}

pub(super) struct Team {
    shared: Arc<SharedState>,
    path: Vec<Ancestor>,
    next_look: u64,
    is_overtaken: bool,
}

impl Team {
    pub fn new(shared: Arc<SharedState>) -> Self {
        Self { shared, path: Vec::new(), next_look: 0, is_overtaken: false }
    }

    /// Whether the test was given up only to start again, with what the others have found.
    pub fn must_restart(&mut self) -> bool {
        std::mem::take(&mut self.is_overtaken)
    }

    #[inline(always)]
    fn step_back(&mut self) {
        if let Some(Ancestor { key, is_claimed: true, .. }) = self.path.pop() {
            self.shared.claims.release(key);
        }
    }

    /// Claims the nodes of the path, which have proved large. It stops the test if another thread has
    /// settled one of them, since all below that is wasted.
    fn look_back(&mut self, searcher: &mut Searcher) -> Result<(), Stop> {
        self.next_look = searcher.nodes() + LOOK_NODES;
        for Ancestor { key, goal, cheap, is_claimed, .. } in &mut self.path {
            *is_claimed |= self.shared.claims.take(*key);
            let stored = goal.zip(searcher.table_for(*cheap).probe(*key, TtKind::Solver));
            if stored.is_some_and(|(goal, stored)| stored.bounds.cutoff(goal - 1, goal).is_some()) {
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
            team.shared.announce(Task::Prove { nth: nth as u32, goal });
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
        let nodes_before = searcher.nodes();
        let first_deferred = self.order.len();
        let mut basis = Basis::Proof;
        let mut turn = first;
        let mut is_shared = false;
        while let (Some(&entry), Some(team)) = (self.order.get(turn), &mut self.team) {
            // Young brothers wait: the first move is the likeliest to make the others needless.
            let may_defer = first < turn && turn < first_deferred;
            turn += 1;
            let mut child = self.children[entry.1 as usize].clone();
            is_shared |= searcher.nodes() - nodes_before >= SPLIT_NODES
                || team.path.last().is_none_or(|node| node.has_company);
            if is_shared {
                if searcher.nodes() >= team.next_look {
                    team.look_back(searcher)?;
                }
                Self::look_up(searcher.table_for(child.cheap), &mut child);
            }
            let (alpha, beta) = child.step.window(goal - 1, goal);
            let (score, child_basis) = if let Some(score) = child.bounds.cutoff(alpha, beta) {
                (score, Basis::Proof)
            } else {
                let Child { key, cheap, ref position, .. } = child;
                let has_company = team.shared.claims.has(key);
                if has_company && may_defer {
                    self.order.push(entry);
                    is_shared = true;
                    continue;
                }
                let is_claimed = is_shared && team.shared.claims.take(key);
                let goal = Self::uses_tt(position).then(|| beta - position.banked());
                team.path.push(Ancestor { key, goal, cheap, has_company, is_claimed });
                let found = self.prove(searcher, &child, beta, ply + 1);
                self.team.iter_mut().for_each(Team::step_back);
                found?
            };
            best = best.max(child.step.score(score));
            if best >= goal {
                return Ok((best, child_basis));
            }
            basis = basis.max(child_basis);
        }
        Ok((best, basis))
    }
}
