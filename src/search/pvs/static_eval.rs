//! The static eval of a node under `PRUNING`, and what the histories learn from it.

use super::history::bonus;
use super::move_loop::{Best, Plan};
use super::{Frame, Pvs};
use crate::search::Searchable;
use crate::search::score::{Bounds, MAX_ESTIMATE, Score, plies_to_end};
use crate::search::tt::TtEntry;

/// The static eval of a node that is not in check.
#[derive(Clone, Copy)]
pub(super) struct StaticEval {
    /// The game's estimate, with correction history applied.
    pub value: Score,
    /// `value`, clamped to the TT entry's bounds, which a search stands behind.
    pub tt_adjusted: Score,
    /// Whether the static eval is higher than when this side last moved.
    pub improving: bool,
}

/// `estimate` clamped to the bounds of the TT entry, unless they are mate scores.
#[inline(always)]
pub(super) fn tt_adjusted(
    position: &impl Searchable,
    estimate: Score,
    stored: Option<TtEntry>,
) -> Score {
    let within = stored.map(|stored| stored.bounds.shifted(position.banked()).clamp(estimate));
    within.filter(|within| within.abs() <= MAX_ESTIMATE).unwrap_or(estimate)
}

impl<G: Searchable> Pvs<G> {
    /// Whether the mover of `position`, at `ply`, has an extra turn.
    #[inline(always)]
    fn follows_own_move(&self, position: &G, ply: usize) -> bool {
        self.ordering.mover_at(ply - 1) == position.to_move()
    }

    /// With `PRUNING`: the static eval with correction history applied, unless the mover is in
    /// check.
    #[inline(always)]
    pub(super) fn corrected_eval(&self, position: &G, ply: usize) -> Option<Score> {
        if !G::PRUNING || position.is_forced() {
            return None;
        }
        Some(
            self.ordering
                .history
                .corrections
                .estimate(position, self.ordering.context(position, ply)),
        )
    }

    /// Records the static eval at `ply` for the nodes below, and works out `improving`.
    #[inline(always)]
    pub(super) fn record_static_eval(
        &mut self,
        position: &G,
        estimate: Option<Score>,
        ply: usize,
        stored: Option<TtEntry>,
    ) -> Option<StaticEval> {
        self.static_evals[ply] = estimate;
        let estimate = estimate?;
        let own_plies =
            (0..ply).rev().filter(|&earlier| self.ordering.mover_at(earlier) == position.to_move());
        let before = own_plies.take(2).find_map(|earlier| self.static_evals[earlier]);
        Some(StaticEval {
            value: estimate,
            tt_adjusted: tt_adjusted(position, estimate, stored),
            improving: before.is_none_or(|before| estimate > before),
        })
    }

    /// Static eval history: rewards the last move by what it added to its mover's static eval, and
    /// returns that gain.
    #[inline(always)]
    pub(super) fn update_history_from_eval(
        &mut self,
        position: &G,
        frame: Frame,
        estimate: Score,
    ) -> Option<Score> {
        let before = self.static_evals[frame.ply - 1]?;
        let (gain, tempo) = if self.follows_own_move(position, frame.ply) {
            (estimate - before, 0)
        } else {
            (-estimate - before, G::PRUNING_MARGINS.tempo)
        };
        // Moves at the horizon are so many that each must count for less.
        let max_bonus = if frame.depth > 0 { 900 } else { 300 };
        let range = G::PRUNING_MARGINS.eval_history_range;
        let surprise = (gain + tempo).clamp(-range, range);
        self.ordering.update_last_move_butterfly(frame.ply, max_bonus * surprise / range);
        Some(gain)
    }

    /// Updates the histories with a node's result: a bonus for the move that made it fail low, and
    /// correction history for the static eval's error.
    #[inline(always)]
    pub(super) fn update_after_search(
        &mut self,
        position: &G,
        frame: Frame,
        plan: Plan,
        best: Best,
    ) {
        let fell_short = best.score <= frame.alpha;
        if fell_short && (frame.cut_node || frame.is_pv_node()) {
            // A fail low speaks for the opponent's last move, but against the mover's own.
            let sign = if self.follows_own_move(position, frame.ply) { -1 } else { 1 };
            self.ordering.update_last_move(frame.ply, sign * bonus::<G>(frame.depth));
        }
        // What a capture wins is not an error of the static eval.
        let Some(StaticEval { value: estimate, .. }) =
            plan.eval.filter(|_| fell_short || best.is_quiet)
        else {
            return;
        };
        let error =
            Bounds::shown_by(best.score, frame.alpha, frame.beta).clamp(estimate) - estimate;
        if error != 0 && plies_to_end(best.score).is_none() {
            let context = self.ordering.context(position, frame.ply);
            self.ordering.history.corrections.update(position, context, error, frame.depth);
        }
    }
}
