//! Late move reductions (LMR): moves late in the order seldom raise alpha, so they get less depth first.

use super::move_loop::Plan;
use super::ordering::Queued;
use super::static_eval::StaticEval;
use super::{Frame, Pvs};
use crate::search::{Priority, Score, Searchable, TACTICAL};

/// Reductions are added up in these parts of a ply.
pub(super) const PLY: i32 = 1024;
/// The parts added at a cut node, where the first moves should have been enough.
const AT_CUT_NODE: i32 = 640;
/// The parts added where the best move so far is noisy, since a quiet one seldom matches it.
const AFTER_NOISY_TT_MOVE: i32 = 800;
/// The most parts that the static eval's distance from alpha adds or takes away.
const MAX_DEFICIT_REDUCTION: i32 = 450;

/// The binary logarithm in 32nds, with straight lines between the powers of two.
#[inline(always)]
fn log2(number: i32) -> i32 {
    ((number.max(1) as f32).to_bits() >> 18) as i32 - 127 * 32
}

/// The reduction, in parts of a ply, of an average quiet move that follows `tried` others.
#[inline(always)]
pub(super) fn base_reduction(depth: i32, tried: usize) -> i32 {
    PLY * 13 / 16 + log2(depth) * log2(tried as i32 + 1) * 3 / 16
}

/// LMR at the root, in plies.
pub(super) fn root_reduction<G: Searchable>(priority: Priority, depth: i32, tried: usize) -> i32 {
    if !(G::PRUNING && G::REDUCTIONS) || priority >= TACTICAL {
        return 0;
    }
    (base_reduction(depth, tried) / PLY - 1).clamp(0, (depth - 2).max(0))
}

impl StaticEval {
    /// The parts of a ply added to LMR when not improving, or when the static eval is well below
    /// `alpha`.
    #[inline(always)]
    fn extra_reduction<G: Searchable>(self, alpha: Score) -> i32 {
        let range = G::PRUNING_MARGINS.lmr_deficit_range;
        let deficit = (alpha - self.value - G::PRUNING_MARGINS.lmr_deficit).clamp(-range, range);
        PLY / 2 * i32::from(!self.improving) + MAX_DEFICIT_REDUCTION * deficit / range
    }
}

impl<G: Searchable> Pvs<G> {
    /// Corrects LMR once the child's static eval is known: a ply back for a much reduced move that
    /// raised its mover's eval, and another ply off one that lowered it.
    #[inline(always)]
    pub(super) fn adjust_lmr_depth(&self, frame: Frame, gain: Score) -> i32 {
        let reduction = self.reductions[frame.ply - 1];
        i32::from(reduction >= 3 && gain > 0)
            - i32::from(
                reduction >= 1 && frame.depth >= 2 && gain < -G::PRUNING_MARGINS.lmr_eval_drop,
            )
    }

    /// LMR in plies: more, the later the move comes and the worse its history.
    #[inline(always)]
    pub(super) fn reduction(
        &self,
        position: &G,
        queued: &Queued<G::Move>,
        child: &G,
        frame: Frame,
        plan: Plan,
        tried: usize,
    ) -> i32 {
        let is_pv_node = frame.is_pv_node();
        if !G::REDUCTIONS || frame.depth < 3 - i32::from(G::PRUNING) || tried < 2 {
            return 0;
        }
        let history = || self.ordering.history(position, queued, frame.ply);
        let plies = if G::PRUNING {
            let by_history = if queued.is_quiet() { history() / 7 } else { PLY };
            let more = PLY / 12
                + AT_CUT_NODE * i32::from(frame.cut_node)
                + AFTER_NOISY_TT_MOVE * i32::from(plan.tt_move_is_noisy)
                + plan.eval.map_or(0, |eval| eval.extra_reduction::<G>(frame.alpha));
            let less = PLY * (i32::from(is_pv_node) + i32::from(queued.is_killer()));
            (base_reduction(frame.depth, tried) + more - less - by_history) / PLY
        } else if queued.priority >= TACTICAL || child.is_forced() {
            0
        } else {
            let late = (frame.depth.pow(2).ilog2() * (tried + 1).pow(2).ilog2() + 16) as i32 / 20;
            late - history() / 4096 - i32::from(is_pv_node)
        };
        let floor = if frame.depth > 2 { G::PRUNING_MARGINS.lmr_floor } else { 0 };
        plies.min(frame.depth - 1 - floor).max(0)
    }
}
