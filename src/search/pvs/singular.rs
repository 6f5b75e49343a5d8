//! Singular extensions and multi-cut.

use std::ops::ControlFlow::{self, Break, Continue};

use super::move_loop::Plan;
use super::{Frame, Pvs};
use crate::search::score::{MAX_ESTIMATE, Score};
use crate::search::tt::TtEntry;
use crate::search::{Searchable, Searcher, Stop};

/// The TT move is tested for singularity from this depth on.
const SINGULAR_DEPTH: i32 = 5;

impl<G: Searchable> Pvs<G> {
    /// Singular extension: searches the other moves at half depth, and extends the TT move if they
    /// all fall well short of it, since a mistake about it would cost most. Multi-cut: if another
    /// move reaches `beta` too, the node is cut off. Otherwise the TT move may get a negative
    /// extension.
    #[inline(always)]
    pub(super) fn singular_extension(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        frame: Frame,
        plan: &mut Plan,
        stored: TtEntry,
    ) -> Result<ControlFlow<Score>, Stop> {
        let known = stored.bounds.lower + position.banked();
        let ply = frame.ply as i32;
        if frame.depth < SINGULAR_DEPTH
            || i32::from(stored.effort) < frame.depth - 3
            || known.abs() >= MAX_ESTIMATE / 2
            || ply >= 2 * self.root_depth
            || position.indexed_move(stored.best).is_none()
        {
            return Ok(Continue(()));
        }
        let singular_beta =
            (known - G::PRUNING_MARGINS.singular * frame.depth).max(1 - MAX_ESTIMATE);
        let trial = Frame {
            alpha: singular_beta - 1,
            beta: singular_beta,
            depth: (frame.depth - 1) / 2,
            ..frame
        };
        let others = self.ordering.alternatives(position, stored.best, frame.ply);
        let second_best = self.try_moves(searcher, position, trial, others, *plan)?.score;
        plan.extension = if second_best < singular_beta {
            let has_room = !frame.is_pv_node() && ply + frame.depth < self.root_depth + 6;
            1 + i32::from(
                has_room && second_best < singular_beta - G::PRUNING_MARGINS.double_extension,
            )
        } else if singular_beta >= frame.beta {
            return Ok(Break(singular_beta));
        } else {
            -i32::from(known >= frame.beta || frame.cut_node)
        };
        Ok(Continue(()))
    }
}
