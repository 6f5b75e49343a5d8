//! Exact solving: null-window searches to the end of the game, with no estimates.

mod mtdf;
pub(super) mod threats;

use std::cmp::Reverse;

use super::game::descend;
use super::score::{Bounds, INFINITY, Score, Step};
use super::searchable::{is_third_occurrence, static_bounds};
use super::tt::{Key, TtEntry, TtKind};
use super::{Priority, Searchable, Searcher, Stop};

const FIRST_BYTES: usize = 16 << 10;

/// A child that has been looked at, and may need a search.
#[derive(Clone)]
struct Child<G> {
    position: G,
    key: Key,
    /// What is known of it, for its own mover.
    bounds: Bounds,
    step: Step,
    cheap: bool,
}

pub(super) struct Solver<'a, G> {
    earlier: &'a [Key],
    use_book: bool,
    /// The open children of every node on the current path, and the order to try them in.
    children: Vec<Child<G>>,
    order: Vec<(Priority, u32)>,
}

impl<'a, G: Searchable> Solver<'a, G> {
    pub fn new(earlier: &'a [Key], use_book: bool) -> Self {
        // Enough for a small game, where growing the lists would be a good part of the work.
        let room = FIRST_BYTES / size_of::<Child<G>>();
        Self {
            earlier,
            use_book,
            children: Vec::with_capacity(room),
            order: Vec::with_capacity(room),
        }
    }

    /// Visits `position` and tells what is known of it without search.
    #[inline(always)]
    pub fn examine(&self, searcher: &mut Searcher, position: &G) -> Result<Bounds, Stop> {
        searcher.visit()?;
        if is_third_occurrence(position, self.earlier) {
            return Ok(Bounds::exact(0));
        }
        let bounds = static_bounds(position);
        if self.use_book
            && !bounds.is_exact()
            && let Some((_, score)) = position.book()
        {
            return Ok(Bounds::exact(score));
        }
        Ok(bounds)
    }

    /// Finds out whether playing `chosen` is worth at least `goal`. The answer is a lower bound on
    /// its value if so, and an upper bound if not.
    pub fn test(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        chosen: G::Move,
        goal: Score,
    ) -> Result<Score, Stop> {
        // An interrupted search leaves its path behind.
        self.children.clear();
        self.order.clear();
        self.reach(searcher, position, std::iter::once((chosen, 0)), goal)
    }

    /// The best play from `position`, whose exact `value` is known, as far as `quota` nodes can trace it.
    pub fn best_line(
        &mut self,
        searcher: &mut Searcher,
        mut position: G,
        mut value: Score,
        quota: u64,
    ) -> Vec<G::Move> {
        let mut line = Vec::new();
        // The value is settled, so a stop only shortens the line.
        let _ = searcher.with_quota(quota, |searcher| {
            while position.final_value().is_none() && !is_third_occurrence(&position, self.earlier)
            {
                let Some(best) = self.move_worth(searcher, &position, value)? else { break };
                line.push(best);
                let (child, step) = descend(&position, best);
                (position, value) = (child, step.window(value, value).0);
            }
            Ok(())
        });
        line
    }

    fn move_worth(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        value: Score,
    ) -> Result<Option<G::Move>, Stop> {
        if let Some((best, _)) = position.book().filter(|_| self.use_book) {
            return Ok(Some(best));
        }
        let mut candidates: Vec<_> = position.candidates().collect();
        candidates.sort_by_key(|&(_, priority)| Reverse(priority));
        for (candidate, _) in candidates {
            if self.test(searcher, position, candidate, value)? >= value {
                return Ok(Some(candidate));
            }
        }
        Ok(None)
    }

    /// Searches a position that its bounds leave open, and stores the result in the TT.
    fn prove(
        &mut self,
        searcher: &mut Searcher,
        node: &Child<G>,
        goal: Score,
    ) -> Result<Score, Stop> {
        searcher.make_room()?;
        let nodes_before = searcher.nodes();
        let (position, known) = (&node.position, node.bounds);
        let score = known.clamp(self.reach(searcher, position, position.candidates(), goal)?);
        let bounds =
            known.intersect(Bounds::shown_by(score, goal - 1, goal)).shifted(-position.banked());
        let effort = (searcher.nodes() - nodes_before + 1).ilog2() as u8;
        searcher.table_for(node.cheap).store(
            node.key,
            TtKind::Solver,
            TtEntry { bounds, best: TtEntry::NO_MOVE, effort },
        );
        Ok(score)
    }

    /// Whether any of `moves` reaches `goal`. The cheap tests come first, for all the moves: static
    /// bounds, then enhanced transposition cutoffs (ETC), and only then a search.
    #[inline(always)]
    fn reach(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        moves: impl Iterator<Item = (G::Move, Priority)>,
        goal: Score,
    ) -> Result<Score, Stop> {
        let (first_child, first_open) = (self.children.len(), self.order.len());
        let (prover, mut best) = (position.to_move(), -INFINITY);
        let score = 'found: {
            for (candidate, priority) in moves {
                let (position, step) = descend(position, candidate);
                let bounds = self.examine(searcher, &position)?;
                match step.bounds(bounds).cutoff(goal - 1, goal) {
                    Some(score) if score >= goal => break 'found score,
                    Some(score) => best = best.max(score),
                    None => {
                        let key = position.key();
                        let cheap = position.is_cheap(step.window(goal - 1, goal).1);
                        searcher.table_for(cheap).prefetch(key, TtKind::Solver);
                        let cost = position.proof_cost(prover, goal);
                        self.enqueue(first_open, cost.map_or(priority, Priority::saturating_neg));
                        self.children.push(Child { position, key, bounds, step, cheap });
                    }
                }
            }
            for child in &mut self.children[first_child..] {
                if let Some(stored) =
                    searcher.table_for(child.cheap).probe(child.key, TtKind::Solver)
                {
                    child.bounds =
                        child.bounds.intersect(stored.bounds.shifted(child.position.banked()));
                    let lower = child.step.bounds(child.bounds).lower;
                    if lower >= goal {
                        break 'found lower;
                    }
                }
            }
            for turn in first_open..self.order.len() {
                let child = self.children[self.order[turn].1 as usize].clone();
                let (alpha, beta) = child.step.window(goal - 1, goal);
                let score = match child.bounds.cutoff(alpha, beta) {
                    Some(score) => score,
                    None => self.prove(searcher, &child, beta)?,
                };
                best = best.max(child.step.score(score));
                if best >= goal {
                    break;
                }
            }
            best
        };
        self.children.truncate(first_child);
        self.order.truncate(first_open);
        Ok(score)
    }

    /// Insertion sort of the next child among those from `first` on. Equals keep their order.
    #[inline(always)]
    fn enqueue(&mut self, first: usize, priority: Priority) {
        let entry = (priority, self.children.len() as u32);
        self.order.push(entry);
        let order = &mut self.order[first..];
        let mut turn = order.len() - 1;
        while turn > 0 && order[turn - 1].0 < priority {
            order[turn] = order[turn - 1];
            turn -= 1;
        }
        order[turn] = entry;
    }
}
