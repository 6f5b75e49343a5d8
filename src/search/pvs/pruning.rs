//! Pruning of whole nodes under `PRUNING`, before any move is tried: ProbCut, reverse futility
//! pruning (RFP), razoring, null move pruning and internal iterative reduction (IIR).

use std::ops::ControlFlow::{self, Break, Continue};

use super::move_loop::Plan;
use super::static_eval::StaticEval;
use super::{Frame, Pvs};
use crate::search::score::{MAX_ESTIMATE, Score};
use crate::search::tt::TtEntry;
use crate::search::{Searchable, Searcher, Stop};

/// ProbCut trusts a search that was up to this many plies too shallow.
const PROBCUT_PLIES: i32 = 3;
/// Reverse futility pruning applies up to this depth.
const RFP_DEPTH: i32 = 8;
/// Razoring applies up to this depth.
const RAZOR_DEPTH: i32 = 3;
/// A null move cutoff is verified from this depth on, in a search of enough nodes to afford it.
const NULL_MOVE_VERIFICATION_DEPTH: i32 = 12;
const NULL_MOVE_VERIFICATION_NODES: u64 = 10_000;

/// ProbCut from the TT: if a shallower search ended far above beta, a full one should reach it.
#[inline(always)]
fn probcut<G: Searchable>(position: &G, frame: Frame, stored: TtEntry) -> Option<Score> {
    let raised_beta = frame.beta + G::PRUNING_MARGINS.probcut;
    let cuts_off = !frame.is_pv_node()
        && frame.beta.abs() < MAX_ESTIMATE / 2
        && i32::from(stored.effort) >= (frame.depth - PROBCUT_PLIES).max(1)
        && stored.bounds.lower + position.banked() >= raised_beta;
    cuts_off.then_some(raised_beta)
}

impl<G: Searchable> Pvs<G> {
    /// Breaks with a score if the node is pruned. Otherwise sets its depth and its TT move's
    /// extension.
    #[inline(always)]
    pub(super) fn before_moves(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        frame: &mut Frame,
        plan: &mut Plan,
        stored: Option<TtEntry>,
    ) -> Result<ControlFlow<Score>, Stop> {
        if let Some(score) = stored.and_then(|stored| probcut(position, *frame, stored)) {
            return Ok(Break(score));
        }
        if let Some(eval) = plan.eval {
            if let Some(gain) = self.update_history_from_eval(position, *frame, eval.value) {
                frame.depth += self.adjust_lmr_depth(*frame, gain);
            }
            if let Some(score) = self.prune_node(searcher, position, *frame, eval, *plan)? {
                return Ok(Break(score));
            }
            // IIR: a node with no TT move has not mattered so far, so it gets a ply less. An all
            // node is not expected to have one.
            let lacks_tt_move =
                plan.tt_move == TtEntry::NO_MOVE && (frame.cut_node || frame.is_pv_node());
            frame.depth -= i32::from(frame.depth >= 4 && lacks_tt_move);
        }
        stored.map_or(Ok(Continue(())), |stored| {
            self.singular_extension(searcher, position, *frame, plan, stored)
        })
    }

    /// The node's score, if reverse futility pruning, razoring or a null move cuts it off.
    #[inline(always)]
    fn prune_node(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        frame: Frame,
        eval: StaticEval,
        plan: Plan,
    ) -> Result<Option<Score>, Stop> {
        let (Frame { depth, alpha, beta, .. }, tt_adjusted) = (frame, eval.tt_adjusted);
        if frame.is_pv_node() || tt_adjusted.abs().max(beta.abs()) >= MAX_ESTIMATE {
            return Ok(None);
        }
        // Reverse futility: a static eval this far above beta is unlikely to fall below it.
        let margin =
            G::PRUNING_MARGINS.reverse_futility * (4 * depth - 3 * i32::from(eval.improving)) / 4;
        if depth <= RFP_DEPTH && tt_adjusted - margin >= beta {
            return Ok(Some(tt_adjusted.midpoint(beta)));
        }
        // Razoring: this far below alpha only a tactic can help, so quiescence decides.
        if depth <= RAZOR_DEPTH
            && tt_adjusted + G::PRUNING_MARGINS.razoring * (2 * depth + 1) / 2 <= alpha
            && !position.has_safe_threat()
        {
            let score = self.quiesce(searcher, position, frame, Some(eval.value))?;
            return Ok((score <= alpha).then_some(score));
        }
        if depth < 2 || eval.value.min(tt_adjusted) < beta || self.follows_null_move(frame.ply) {
            return Ok(None);
        }
        let reduction =
            3 + depth / 3 + ((tt_adjusted - beta) / G::PRUNING_MARGINS.null_move).min(3);
        self.null_move_pruning(searcher, position, frame, reduction, plan)
    }

    /// Null move pruning: if a reduced search fails high even after a pass, a real move should too.
    fn null_move_pruning(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        frame: Frame,
        reduction: i32,
        plan: Plan,
    ) -> Result<Option<Score>, Stop> {
        let Some(after_null) = position.pass() else { return Ok(None) };
        let shallow = frame.reduced(reduction);
        let score = self.null_move_child(searcher, position, &after_null, shallow)?;
        if score < frame.beta {
            return Ok(None);
        }
        // Verification search: in zugzwang a pass is better than any move, so a real move must confirm it.
        let can_verify = frame.depth >= NULL_MOVE_VERIFICATION_DEPTH
            && searcher.nodes() >= NULL_MOVE_VERIFICATION_NODES;
        if can_verify && self.best_move(searcher, position, shallow, plan)?.score < frame.beta {
            return Ok(None);
        }
        Ok(Some(if score > MAX_ESTIMATE { frame.beta } else { score }))
    }
}
