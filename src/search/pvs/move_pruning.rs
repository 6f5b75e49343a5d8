//! Pruning of single moves near the horizon: late move pruning (LMP), futility pruning, history
//! pruning and SEE pruning.

use super::ordering::Queued;
use super::reductions::{PLY, base_reduction};
use super::static_eval::StaticEval;
use super::{Frame, Pvs};
use crate::search::score::{MAX_ESTIMATE, Score, is_loss};
use crate::search::{Searchable, TACTICAL};

/// Moves are pruned up to this depth.
const MOVE_PRUNING_DEPTH: i32 = 8;
/// Up to this depth, quiet moves may be pruned without being generated.
const SKIP_QUIETS_DEPTH: i32 = 2;
/// History pruning drops a quiet move whose history is below this for each ply of depth.
const HISTORY_PRUNING_MARGIN: i32 = -2500;

/// Which moves to prune.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Prune {
    ThisMove,
    /// This move, and the quiet ones after it that do not give check.
    RemainingQuiets,
}

impl StaticEval {
    /// The fail-soft score of a pruned move. One too low would store a false bound in the TT.
    #[inline(always)]
    pub fn futility_score<G: Searchable>(self, alpha: Score) -> Score {
        alpha.min(self.value + G::PRUNING_MARGINS.futility)
    }

    /// Futility pruning of all the quiet moves, before any is generated.
    #[inline(always)]
    pub fn quiets_are_futile<G: Searchable>(self, position: &G, frame: Frame) -> bool {
        frame.depth <= SKIP_QUIETS_DEPTH
            && self.is_futile::<G>(frame, frame.depth - 1)
            && !position.has_safe_threat()
    }

    /// Late move pruning of the quiet moves not yet generated, after `tried` moves that reached
    /// `best`.
    #[inline(always)]
    pub fn quiets_are_late<G: Searchable>(self, frame: Frame, tried: usize, best: Score) -> bool {
        frame.depth <= SKIP_QUIETS_DEPTH
            && self.exceeds_lmp_count::<G>(frame, tried)
            && !is_loss(best)
    }

    /// The move count of late move pruning, which is about halved when not improving.
    #[inline(always)]
    fn exceeds_lmp_count<G: Searchable>(self, frame: Frame, tried: usize) -> bool {
        let more = (3 + frame.depth * frame.depth) * G::PRUNING_MARGINS.late_moves / 8;
        tried as i32 > 3 + (more >> u32::from(!self.improving))
    }

    /// Futility: whether a quiet move and `plies` more are unlikely to lift the static eval to
    /// alpha.
    #[inline(always)]
    fn is_futile<G: Searchable>(self, frame: Frame, plies: i32) -> bool {
        frame.alpha < MAX_ESTIMATE
            && self.value
                + G::PRUNING_MARGINS.futility
                + G::PRUNING_MARGINS.futility_per_ply * plies
                <= frame.alpha
    }
}

impl<G: Searchable> Pvs<G> {
    /// Whether LMP, futility, history or SEE prunes a move.
    #[inline(always)]
    pub(super) fn prune_move(
        &self,
        position: &G,
        queued: &Queued<G::Move>,
        frame: Frame,
        eval: StaticEval,
        tried: usize,
    ) -> Option<Prune> {
        let depth = frame.depth;
        if depth > MOVE_PRUNING_DEPTH || queued.priority >= TACTICAL {
            return None;
        }
        // SEE ignores pins, so such a move may even be mate.
        if frame.is_pv_node() && position.seems_forcing(queued.chosen) {
            return None;
        }
        let mut allowance = G::PRUNING_MARGINS.see_noisy * depth;
        if queued.is_quiet() && !position.seems_forcing(queued.chosen) {
            let history = self.ordering.history(position, queued, frame.ply);
            let plies_left = (depth - (base_reduction(depth, tried) - history / 8) / PLY).max(0);
            if eval.exceeds_lmp_count::<G>(frame, tried) || eval.is_futile::<G>(frame, plies_left) {
                return Some(Prune::RemainingQuiets);
            }
            if history < HISTORY_PRUNING_MARGIN * depth && depth <= 4 {
                return Some(Prune::ThisMove);
            }
            allowance = G::PRUNING_MARGINS.see_quiet * plies_left * plies_left;
        }
        position.loses_more_than(queued.chosen, allowance).then_some(Prune::ThisMove)
    }
}
