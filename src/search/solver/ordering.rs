//! The order in which the solver tries a node's children: by the game's guess at the cost of each proof, or
//! else by its priorities.

use super::Solver;
use crate::search::score::INFINITY;
use crate::search::{Priority, Score, Searchable, Side};

/// What the numbers of a game's `proof_cost` mean.
pub struct CostScale {
    /// Added for each move that is listed earlier. A steady order meets more transpositions.
    pub(crate) per_place: Priority,
    /// Below this a proof seldom fails. Every reply will be searched, so no guess is made for those.
    pub(crate) sure: Priority,
    /// Below this it is cheaper to search than to guess for the other moves.
    pub(crate) trivial: Priority,
}

impl CostScale {
    /// Guesses that can only be compared with each other.
    pub(crate) const UNKNOWN: Self =
        Self { per_place: 0, sure: Priority::MIN, trivial: Priority::MIN };
}

impl<G: Searchable> Solver<G> {
    /// Queues the children from `first` on that may reach `goal`, and gives the most that the others are worth.
    #[inline(always)]
    pub(super) fn order_children(&mut self, first: usize, prover: Side, goal: Score) -> Score {
        let CostScale { per_place, sure, trivial } = G::COST_SCALE;
        let (first_open, has_choice) = (self.order.len(), self.children.len() > first + 1);
        let mut has_trivial = false;
        let mut best = -INFINITY;
        for (place, child) in (0..).zip(&mut self.children[first..]) {
            if let Some(score) = child.step.bounds(child.bounds).cutoff(goal - 1, goal) {
                best = best.max(score);
                continue;
            }
            let mut priority = child.priority;
            if has_trivial {
                priority = Priority::MIN;
            } else if has_choice
                && child.favourite != Some(!prover)
                && let Some(cost) = child.position.proof_cost(prover, goal)
            {
                child.favourite = (cost < sure).then_some(prover);
                has_trivial = cost < trivial;
                priority = cost.saturating_add(per_place * place).saturating_neg();
            }
            self.order.push((priority, first as u32 + place as u32));
            sort_in_last(&mut self.order[first_open..]);
        }
        best
    }
}

/// One step of insertion sort. Equals keep their order.
#[inline(always)]
fn sort_in_last(order: &mut [(Priority, u32)]) {
    let mut turn = order.len() - 1;
    let entry = order[turn];
    while turn > 0 && order[turn - 1].0 < entry.0 {
        order[turn] = order[turn - 1];
        turn -= 1;
    }
    order[turn] = entry;
}
