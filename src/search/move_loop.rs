//! Trying the moves of one node of the depth-limited search.

use super::deepening::{Deepening, Frame};
use super::game::descend;
use super::late_moves::Futile;
use super::ordering::Batch;
use super::score::{INFINITY, Score, is_loss};
use super::selective::Outlook;
use super::table::Knowledge;
use super::{Searchable, Searcher, Stop};

/// What is settled about a node's moves before any is tried.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub table_move: u16,
    /// Without one, no move is pruned.
    pub outlook: Option<Outlook>,
    /// How many plies deeper the first move is searched.
    pub extension: i32,
}

impl Plan {
    #[inline(always)]
    pub fn plain(stored: Option<Knowledge>) -> Self {
        let table_move = stored.map_or(Knowledge::NO_MOVE, |stored| stored.best);
        Self { table_move, outlook: None, extension: 0 }
    }
}

/// The best that a node's moves achieved.
#[derive(Clone, Copy)]
pub(super) struct Best {
    pub score: Score,
    pub index: u16,
    pub is_quiet: bool,
}

impl<G: Searchable> Deepening<G> {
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
            let batch = self.ordering.batch_of(position, shortlist, plan.table_move, frame.ply);
            let best = self.try_moves(searcher, position, frame, batch, plan)?;
            if !is_loss(best.score) {
                return Ok(best);
            }
        }
        let batch = self.ordering.candidates(position, plan.table_move, frame.ply);
        self.try_moves(searcher, position, frame, batch, plan)
    }

    /// Tries the moves of `batch`, and takes them off the queue.
    pub(super) fn try_moves(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        mut frame: Frame,
        mut batch: Batch,
        plan: Plan,
    ) -> Result<Best, Stop> {
        let mut best = Best { score: -INFINITY, index: Knowledge::NO_MOVE, is_quiet: true };
        // The best line is drawn to whatever error pruning makes, so its nodes drop no move.
        let pruning = plan.outlook.filter(|_| G::PRUNING && !frame.is_principal());
        let is_hopeless = pruning.is_some_and(|outlook| outlook.is_hopeless(position, frame));
        for tried in 0.. {
            let narrowing = pruning
                .filter(|outlook| is_hopeless || outlook.is_exhausted(frame, tried, best.score));
            let wants_all = narrowing.is_none();
            let Some(queued) =
                self.ordering.next(position, &mut batch, tried, frame.ply, wants_all)
            else {
                if let Some(outlook) = narrowing {
                    best.score = best.score.max(self.guess(outlook.of_futile_move(frame.alpha)));
                }
                break;
            };
            if let Some(outlook) = pruning.filter(|_| !is_loss(best.score))
                && let Some(futile) = self.futility(position, &queued, frame, outlook, tried)
            {
                best.score = best.score.max(self.guess(outlook.of_futile_move(frame.alpha)));
                if futile == Futile::HarmlessMoves {
                    self.ordering.thin_out(&batch, tried + 1, |later| {
                        !later.is_quiet() || position.seems_forcing(later.chosen)
                    });
                }
                continue;
            }
            let (child, step) = descend(position, queued.chosen);
            self.ordering.follow(position, queued.label::<G>(), frame.ply);
            let score = if tried == 0 {
                self.child(searcher, &child, step, frame.reduced(-plan.extension))?
            } else {
                let reduction =
                    self.reduction(position, &queued, &child, frame, plan.outlook, tried);
                self.later_child(searcher, (&child, step), frame, reduction)?
            };
            if score > best.score {
                let index = G::move_index(queued.chosen);
                best = Best { score, index, is_quiet: queued.is_quiet() };
            }
            if score >= frame.beta {
                let tried = batch.first..=batch.first + tried;
                self.ordering.reward(position, tried, frame.depth, frame.ply);
                break;
            }
            if score > frame.alpha {
                frame.alpha = score;
                self.variations.improve(frame.ply, queued.chosen);
            }
        }
        self.ordering.queue.truncate(batch.first);
        Ok(best)
    }
}
