//! MTD(f) at the root: null-window proofs that close the bounds of its moves.

use super::Solver;
use crate::search::game::descend;
use crate::search::root::Root;
use crate::search::score::{Bounds, Score};
use crate::search::{Searchable, Searcher, Stop};

impl<G: Searchable> Root<'_, G> {
    /// Takes in what is known of each move without search.
    pub fn examine(&mut self, searcher: &mut Searcher, solver: &Solver<G>) -> Result<(), Stop> {
        let examined = self.moves.iter_mut().try_for_each(|candidate| {
            let (child, step) = descend(self.position, candidate.chosen);
            candidate.bounds =
                candidate.bounds.intersect(step.bounds(solver.examine(searcher, &child)?));
            Ok(())
        });
        self.rank();
        examined
    }

    /// Narrows the bounds by null-window tests, for as long as `may_go_on` and something is in doubt.
    pub fn solve(
        &mut self,
        searcher: &mut Searcher,
        solver: &mut Solver<G>,
        may_go_on: impl Fn(&Self) -> bool,
    ) -> Result<(), Stop> {
        while let Some(rank) = self.first_open_rank().filter(|_| may_go_on(self)) {
            let goal = self.next_goal(rank);
            let result = self.test_from(searcher, solver, rank, goal);
            self.rank();
            if !result? {
                break;
            }
        }
        Ok(())
    }

    /// Tests the moves from `rank` on until one reaches `goal`, and tells whether that settled the question.
    fn test_from(
        &mut self,
        searcher: &mut Searcher,
        solver: &mut Solver<G>,
        rank: usize,
        goal: Score,
    ) -> Result<bool, Stop> {
        let mut settled = true;
        for candidate in
            self.moves[rank..].iter_mut().filter(|candidate| candidate.bounds.upper >= goal)
        {
            solver.announce(self.position, candidate.chosen, goal);
            let Some(score) = solver.test(searcher, self.position, candidate.chosen, goal)? else {
                settled = false;
                continue;
            };
            candidate.bounds = candidate.bounds.intersect(Bounds::shown_by(score, goal - 1, goal));
            if score >= goal {
                return Ok(true);
            }
        }
        Ok(settled)
    }

    /// The score to test next for the best of the moves from `rank` on: MTD(f), which starts from a
    /// guess and steps from there. Without a margin the guess is the slowest win, so who wins is
    /// settled first, and how fast only after.
    fn next_goal(&self, rank: usize) -> Score {
        let Bounds { lower, upper } = self.bounds_from(rank);
        let guess = if G::MARGIN { self.moves[rank].score() } else { 1 };
        guess.max(lower + 1).min(upper)
    }
}
