//! The move loop of a PVS node.

use std::ops::Range;

use super::move_pruning::Prune;
use super::ordering::MovePicker;
use super::static_eval::StaticEval;
use super::{Frame, Pvs};
use crate::search::game::descend;
use crate::search::score::{INFINITY, MAX_ESTIMATE, Score, is_loss};
use crate::search::tt::TtEntry;
use crate::search::{Searchable, Searcher, Stop};

/// PV nodes this near the root prune no move: an error there would go straight into the root's score.
const UNPRUNED_PV_PLIES: usize = 2;
/// The depths at which a move that raises alpha reduces those after it.
const ALPHA_REDUCTION_DEPTHS: Range<i32> = 3..14;

/// What is settled about a node's moves before any is tried.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub tt_move: u16,
    /// Known once the TT move has been tried.
    pub tt_move_is_noisy: bool,
    /// `None` in check or without `PRUNING`, and then no move is pruned.
    pub eval: Option<StaticEval>,
    /// The singular extension of the first move, in plies.
    pub extension: i32,
}

impl Plan {
    #[inline(always)]
    pub fn plain(stored: Option<TtEntry>) -> Self {
        let tt_move = stored.map_or(TtEntry::NO_MOVE, |stored| stored.best);
        Self { tt_move, tt_move_is_noisy: false, eval: None, extension: 0 }
    }
}

/// The best that a node's moves achieved.
#[derive(Clone, Copy)]
pub(super) struct Best {
    pub score: Score,
    pub index: u16,
    pub is_quiet: bool,
}

impl<G: Searchable> Pvs<G> {
    /// Tries the game's shortlist, and all the candidates if there is none or it loses.
    #[inline]
    pub(super) fn best_move(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        frame: Frame,
        plan: Plan,
    ) -> Result<Best, Stop> {
        if let Some(shortlist) = position.shortlist() {
            self.guesses += 1;
            let picker = self.ordering.picker_of(position, shortlist, plan.tt_move, frame.ply);
            let listed = self.ordering.queue.len() - picker.first;
            let best = self.try_moves(searcher, position, frame, picker, plan)?;
            if !is_loss(best.score) || (G::PRUNING && position.candidates().nth(listed).is_none()) {
                return Ok(best);
            }
            // A proof means refuting every other move, and a fail low needs none.
            if G::PRUNING && !is_loss(frame.alpha) {
                return Ok(Best { score: -MAX_ESTIMATE, ..best });
            }
        }
        let picker = self.ordering.candidates(position, plan.tt_move, frame.ply);
        self.try_moves(searcher, position, frame, picker, plan)
    }

    /// Searches the moves of `picker` until one fails high, and takes them off the queue.
    pub(super) fn try_moves(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        mut frame: Frame,
        mut picker: MovePicker,
        mut plan: Plan,
    ) -> Result<Best, Stop> {
        let mut best = Best { score: -INFINITY, index: TtEntry::NO_MOVE, is_quiet: true };
        let is_guarded = frame.is_pv_node() && frame.ply <= UNPRUNED_PV_PLIES;
        let pruning = plan.eval.filter(|_| G::PRUNING && !is_guarded);
        // A PV node generates all its moves, so that it can search every check.
        let skipping = pruning.filter(|_| !frame.is_pv_node());
        let quiets_are_futile =
            skipping.is_some_and(|eval| eval.quiets_are_futile(position, frame));
        for tried in 0.. {
            let skips_quiets = skipping.filter(|eval| {
                quiets_are_futile || eval.quiets_are_late::<G>(frame, tried, best.score)
            });
            let wants_all = skips_quiets.is_none();
            let Some(queued) =
                self.ordering.next(position, &mut picker, tried, frame.ply, wants_all)
            else {
                if let Some(eval) = skips_quiets {
                    best.score = best.score.max(self.guess(eval.futility_score::<G>(frame.alpha)));
                }
                break;
            };
            if let Some(eval) = pruning.filter(|_| !is_loss(best.score))
                && let Some(futile) = self.prune_move(position, &queued, frame, eval, tried)
            {
                best.score = best.score.max(self.guess(eval.futility_score::<G>(frame.alpha)));
                if futile == Prune::RemainingQuiets {
                    self.ordering.retain_untried(&picker, tried + 1, |later| {
                        !later.is_quiet() || position.seems_forcing(later.chosen)
                    });
                }
                continue;
            }
            let (child, step) = descend(position, queued.chosen);
            self.ordering.follow(position, queued.history_key::<G>(), frame.ply);
            let score = if tried == 0 {
                plan.tt_move_is_noisy =
                    !queued.is_quiet() && G::move_index(queued.chosen) == plan.tt_move;
                self.child(searcher, &child, step, frame.reduced(-plan.extension))?
            } else {
                let reduction = self.reduction(position, &queued, &child, frame, plan, tried);
                self.search_later_child(searcher, (&child, step), frame, reduction)?
            };
            if score > best.score {
                let index = G::move_index(queued.chosen);
                best = Best { score, index, is_quiet: queued.is_quiet() };
            }
            if score >= frame.beta {
                let tried = picker.first..=picker.first + tried;
                self.ordering.update_on_cutoff(position, tried, frame.depth, frame.ply);
                break;
            }
            if score > frame.alpha {
                frame.alpha = score;
                // Once one move has raised alpha a second seldom does, so the rest get a ply less.
                let is_estimate = score.abs() < MAX_ESTIMATE;
                frame.depth -= i32::from(
                    G::PRUNING && is_estimate && ALPHA_REDUCTION_DEPTHS.contains(&frame.depth),
                );
                self.pv_table.improve(frame.ply, queued.chosen);
            }
        }
        self.ordering.queue.truncate(picker.first);
        Ok(best)
    }
}
