//! Quiescence search: plays out the noisy moves past the horizon, since a static eval in the middle of
//! an exchange means little.

use super::move_loop::Plan;
use super::static_eval::tt_adjusted;
use super::{Frame, Pvs};
use crate::search::game::descend;
use crate::search::score::{Bounds, INFINITY, MAX_ESTIMATE, Score, is_loss};
use crate::search::tt::{TtEntry, TtKind};
use crate::search::{Searchable, Searcher, Stop};

/// The most noisy moves that a node tries.
const MAX_MOVES: usize = 2;
/// After this many plies only the first is tried, which stops a search explosion.
const BRANCHING_PLIES: i32 = 4;

/// Moves a fail-high score halfway to `beta`, since a full search tends to shrink it.
#[inline(always)]
fn soften_fail_high(score: Score, beta: Score) -> Score {
    let are_estimates = score.abs().max(beta.abs()) <= MAX_ESTIMATE;
    if are_estimates && score > beta { score.midpoint(beta) } else { score }
}

impl<G: Searchable> Pvs<G> {
    /// The score of `position` once it is quiet. A mover in check has no `estimate` to stand pat
    /// on.
    pub(super) fn quiesce(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        frame: Frame,
        estimate: Option<Score>,
    ) -> Result<Score, Stop> {
        let frame = Frame { depth: frame.depth.min(0), ..frame };
        let key = Self::tt_key(position);
        let stored = searcher.table.probe(key, TtKind::Pvs);
        if let Some(score) = stored.and_then(|stored| self.tt_cutoff(position, frame, stored)) {
            return Ok(score);
        }
        let stand_pat = estimate.map(|estimate| tt_adjusted(position, estimate, stored));
        if let Some(stand_pat) = stand_pat.filter(|&stand_pat| stand_pat >= frame.beta) {
            return Ok(soften_fail_high(stand_pat, frame.beta));
        }
        let tt_move = Plan::plain(stored).tt_move;
        let (score, best) =
            self.search_noisy_moves(searcher, position, frame, stand_pat, tt_move)?;
        let score = soften_fail_high(score, frame.beta);
        if stored.is_none_or(|stored| stored.effort == 0) {
            let bounds =
                Bounds::shown_by(score, frame.alpha, frame.beta).shifted(-position.banked());
            searcher.table.store(key, TtKind::Pvs, TtEntry { bounds, best, effort: 0 });
        }
        Ok(score)
    }

    /// The score and the best move: among the noisy moves and standing pat, or in check among the
    /// evasions.
    #[inline(always)]
    fn search_noisy_moves(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        mut frame: Frame,
        stand_pat: Option<Score>,
        tt_move: u16,
    ) -> Result<(Score, u16), Stop> {
        let mut best = stand_pat.unwrap_or(-INFINITY);
        let mut best_move = TtEntry::NO_MOVE;
        frame.alpha = frame.alpha.max(best);
        let mut picker = if stand_pat.is_some() {
            // Delta pruning. A capture is allowed twice its material, as an eval often rates it so.
            let needed = (frame.alpha - best - G::PRUNING_MARGINS.delta) / 2;
            if needed > 0 {
                // The pruned captures may gain this much, so the fail-soft bound allows for it.
                best += G::PRUNING_MARGINS.delta;
            }
            self.ordering.picker_of(position, position.noisy_moves(needed), tt_move, frame.ply)
        } else {
            self.ordering.candidates(position, tt_move, frame.ply)
        };
        let most = stand_pat
            .map_or(usize::MAX, |_| if frame.depth > -BRANCHING_PLIES { MAX_MOVES } else { 1 });
        let mut tried = 0;
        while best < frame.beta
            && tried < most
            && let Some(queued) = self.ordering.next(
                position,
                &mut picker,
                tried,
                frame.ply,
                stand_pat.is_some() || is_loss(best),
            )
        {
            tried += 1;
            let (child, step) = descend(position, queued.chosen);
            self.ordering.follow(position, queued.history_key::<G>(), frame.ply);
            best = best.max(self.child(searcher, &child, step, frame)?);
            if best > frame.alpha {
                (frame.alpha, best_move) = (best, G::move_index(queued.chosen));
            }
        }
        self.ordering.queue.truncate(picker.first);
        Ok((best, best_move))
    }
}
