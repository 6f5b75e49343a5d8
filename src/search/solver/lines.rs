//! What follows a solved root: the choice among its best moves, and the best play after them.

use std::cmp::Reverse;

use super::repetition::{Identity, Path};
use super::{MAX_PLY, Solver};
use crate::search::game::descend;
use crate::search::plan::Plan;
use crate::search::root::Root;
use crate::search::sort::sort_by_key;
use crate::search::{Score, Searchable, Searcher, Stop};

/// The nodes for choosing among equal moves, on top of twice those of the search.
const VARYING_NODES: u64 = 100_000;
/// A test that takes more nodes than this is not in the TT, and another move may well be.
const FIRST_TRY_NODES: u64 = 256;

impl<G: Searchable> Root<'_, G> {
    /// Traces the best play after each wanted move whose value is exact. A win goes on to the end of
    /// the game, unless it leans on the book, past which there is no proof to follow.
    pub fn trace_lines(&mut self, searcher: &mut Searcher, solver: &mut Solver<G>) {
        let quota = 256 + searcher.nodes() / 32 / self.wanted as u64;
        let has_proofs = !solver.has_used_book.get();
        for leader in
            self.moves.iter_mut().take(self.wanted).filter(|leader| leader.bounds.is_exact())
        {
            let quota = if leader.score() != 0 && has_proofs { u64::MAX } else { quota };
            let best = (leader.chosen, leader.score());
            leader.continuation = solver.line_after(searcher, self.position, best, quota);
        }
    }

    /// Draws lots among the moves of the best value, and tells whether another leads now. In a drawn
    /// position, the move that leaves the most ways to go wrong comes before the lot.
    pub fn vary(
        &mut self,
        searcher: &mut Searcher,
        solver: &mut Solver<G>,
        plan: Plan<G::Move>,
    ) -> bool {
        let (position, Some(leader)) = (self.position, self.moves.first_mut()) else {
            return false;
        };
        let first = leader.chosen;
        let value = leader.score();
        let salt = position.key().lock();
        let mut moves: Vec<_> = plan.allowed(position.legal_moves()).enumerate().collect();
        sort_by_key(&mut moves, |&(nth, _)| Reverse(plan.lot(salt, nth)));
        // Each choice on the way is proven, so a stop loses nothing.
        let _ = searcher.with_quota(VARYING_NODES + 2 * searcher.nodes(), |searcher| {
            let mut most_traps = -1.0;
            for (_, chosen) in moves {
                if chosen != first && !solver.reaches(searcher, position, chosen, value)? {
                    continue;
                }
                if most_traps < 0.0 {
                    leader.chosen = chosen;
                }
                if value != 0 {
                    break;
                }
                let traps = solver.traps(searcher, position, chosen)?;
                if traps > most_traps {
                    (leader.chosen, most_traps) = (chosen, traps);
                }
            }
            Ok(())
        });
        leader.chosen != first
    }
}

impl<G: Searchable> Solver<G> {
    fn reaches(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        chosen: G::Move,
        goal: Score,
    ) -> Result<bool, Stop> {
        Ok(self.test(searcher, position, chosen, goal)?.is_some_and(|score| score >= goal))
    }

    /// The share of the replies to a drawing move that lose.
    fn traps(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        chosen: G::Move,
    ) -> Result<f64, Stop> {
        let (child, step) = descend(position, chosen);
        if step.same_side || child.final_value().is_some() || self.repeated.draws(&child) {
            return Ok(0.0);
        }
        let (mut losing, mut replies) = (0, 0);
        for reply in child.legal_moves() {
            losing +=
                u32::from(self.test(searcher, &child, reply, 0)?.is_some_and(|score| score < 0));
            replies += 1;
        }
        Ok(f64::from(losing) / f64::from(replies))
    }

    /// The best play after a move whose exact `value` is known, as far as `quota` nodes can trace it.
    pub fn line_after(
        &mut self,
        searcher: &mut Searcher,
        root: &G,
        (chosen, value): (G::Move, Score),
        quota: u64,
    ) -> Vec<G::Move> {
        let (mut position, step) = descend(root, chosen);
        let (mut value, _) = step.window(value, value);
        let (mut line, mut seen) = (Vec::new(), Path::new());
        // The value is settled, so a stop only shortens the line.
        let _ = searcher.with_quota(quota, |searcher| {
            while position.final_value().is_none()
                && !self.repeated.draws(&position)
                && line.len() < MAX_PLY as usize
            {
                let identity = Identity::of(&position, position.key());
                if seen.occurrences(identity) > 0 && (G::REPEATS || seen.contains(identity)) {
                    break;
                }
                seen.push(identity);
                let Some(best) = self.move_worth(searcher, &position, value)? else { break };
                line.push(best);
                let (child, step) = descend(&position, best);
                (position, value) = (child, step.window(value, value).0);
            }
            Ok(())
        });
        line
    }

    /// A move that keeps `value`. Refuting one of the others can take longer than the whole search did,
    /// so they take turns, on a growing number of nodes.
    fn move_worth(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        value: Score,
    ) -> Result<Option<G::Move>, Stop> {
        if let Some((best, _)) = position.book().filter(|_| self.use_book) {
            return Ok(Some(best));
        }
        let mut open: Vec<_> = position.candidates().collect();
        sort_by_key(&mut open, |&(_, priority)| Reverse(priority));
        let mut quota = FIRST_TRY_NODES;
        while !open.is_empty() {
            for (chosen, priority) in std::mem::take(&mut open) {
                match searcher
                    .with_quota(quota, |searcher| self.reaches(searcher, position, chosen, value))?
                {
                    Some(true) => return Ok(Some(chosen)),
                    Some(false) => {}
                    None => open.push((chosen, priority)),
                }
            }
            quota = quota.saturating_mul(2);
        }
        Ok(None)
    }
}
