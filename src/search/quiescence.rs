//! Past the horizon: plays out the noisy moves, since an estimate in the middle of an exchange means little.

use super::deepening::{Deepening, Frame};
use super::game::descend;
use super::move_loop::Plan;
use super::score::{Bounds, INFINITY, MAX_ESTIMATE, Score, is_loss};
use super::selective::expected;
use super::table::{Knowledge, Shelf};
use super::{Searchable, Searcher, Stop};

/// A capture is assumed to bring this much at most, and twice the material, for a man is worth more to
/// an estimate than to an exchange.
const CAPTURE_MARGIN: Score = 300;
/// After this many plies only the likeliest noisy move is tried, or a melee would never be played out.
const BRANCHING_PLIES: i32 = 4;

/// A lead over `beta` that no full search has tested is likely to shrink, so only half of it is claimed.
#[inline(always)]
fn tempered(score: Score, beta: Score) -> Score {
    let are_estimates = score.abs().max(beta.abs()) <= MAX_ESTIMATE;
    if are_estimates && score > beta { score.midpoint(beta) } else { score }
}

impl<G: Searchable> Deepening<G> {
    /// The score of `position` once it is quiet. A mover who is forced has no `estimate` to settle for.
    pub(super) fn quiesce(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        frame: Frame,
        estimate: Option<Score>,
    ) -> Result<Score, Stop> {
        let (frame, key) =
            (Frame { depth: frame.depth.min(0), ..frame }, Self::table_key(position));
        let stored = searcher.table.probe(key, Shelf::Estimates);
        if let Some(score) = stored.and_then(|stored| self.recall(position, frame, stored)) {
            return Ok(score);
        }
        let standing = estimate.map(|estimate| expected(position, estimate, stored));
        if let Some(standing) = standing.filter(|&standing| standing >= frame.beta) {
            return Ok(tempered(standing, frame.beta));
        }
        let table_move = Plan::plain(stored).table_move;
        let (score, best) = self.play_out(searcher, position, frame, standing, table_move)?;
        let score = tempered(score, frame.beta);
        if stored.is_none_or(|stored| stored.effort == 0) {
            let bounds =
                Bounds::shown_by(score, frame.alpha, frame.beta).shifted(-position.banked());
            searcher.table.store(key, Shelf::Estimates, Knowledge { bounds, best, effort: 0 });
        }
        Ok(score)
    }

    /// The score and the best move, for a mover who may settle for `standing` unless it is forced.
    #[inline(always)]
    fn play_out(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        mut frame: Frame,
        standing: Option<Score>,
        table_move: u16,
    ) -> Result<(Score, u16), Stop> {
        let (mut best, mut best_move) = (standing.unwrap_or(-INFINITY), Knowledge::NO_MOVE);
        frame.alpha = frame.alpha.max(best);
        let mut batch = if standing.is_some() {
            let needed = (frame.alpha - best - CAPTURE_MARGIN) / 2;
            if needed > 0 {
                // The captures left out may bring this much.
                best += CAPTURE_MARGIN;
            }
            self.ordering.batch_of(position, position.noisy_moves(needed), table_move, frame.ply)
        } else {
            self.ordering.candidates(position, table_move, frame.ply)
        };
        let is_narrow = standing.is_some() && frame.depth <= -BRANCHING_PLIES;
        let mut tried = 0;
        while best < frame.beta
            && !(is_narrow && tried > 0)
            && let Some(queued) = self.ordering.next(
                position,
                &mut batch,
                tried,
                frame.ply,
                standing.is_some() || is_loss(best),
            )
        {
            tried += 1;
            let (child, step) = descend(position, queued.chosen);
            self.ordering.follow(position, queued.label::<G>(), frame.ply);
            best = best.max(self.child(searcher, &child, step, frame)?);
            if best > frame.alpha {
                (frame.alpha, best_move) = (best, G::move_index(queued.chosen));
            }
        }
        self.ordering.queue.truncate(batch.first);
        Ok((best, best_move))
    }
}
