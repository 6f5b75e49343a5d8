//! The shortcuts that a game may opt into. They trade certainty about estimates for depth.

use super::deepening::{Deepening, Frame};
use super::game::descend;
use super::ordering::Queued;
use super::score::{MAX_ESTIMATE, Score, Step};
use super::table::Knowledge;
use super::{Searchable, Searcher, Stop, TACTICAL};

/// What a ply of quiet play is assumed to change an estimate by, at most.
const MARGIN_PER_PLY: Score = 85;
/// What a capture is assumed to bring beyond the material, at most.
const CAPTURE_MARGIN: Score = 150;

impl<G: Searchable> Deepening<G> {
    /// Plays out the noisy moves, since an estimate taken in the middle of an exchange means little.
    pub(super) fn quiesce(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        mut frame: Frame,
    ) -> Result<Score, Stop> {
        let mut best = position.estimate();
        if best >= frame.beta {
            return Ok(best);
        }
        frame.alpha = frame.alpha.max(best);
        let needed = frame.alpha - best - CAPTURE_MARGIN;
        let promising = position.noisy_moves().filter(|&(_, _, gain)| gain > needed);
        let first = self.ordering.queue.len();
        self.ordering.enqueue(
            position,
            promising.map(|(noisy, priority, _)| (noisy, priority)),
            Knowledge::NO_MOVE,
            frame.ply,
        );
        let mut turn = first;
        while let Some(queued) = self.ordering.pick(turn).filter(|_| best < frame.beta) {
            turn += 1;
            let (child, step) = descend(position, queued.chosen);
            best = best.max(self.child(searcher, &child, step, frame)?);
            frame.alpha = frame.alpha.max(best);
        }
        self.ordering.queue.truncate(first);
        Ok(best)
    }

    /// A score for a node so good that its moves need no search: by a wide margin, or even after passing.
    pub(super) fn prune_node(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        frame: Frame,
        estimate: Score,
    ) -> Result<Option<Score>, Stop> {
        if frame.is_principal() || estimate < frame.beta || frame.beta.abs() >= MAX_ESTIMATE {
            return Ok(None);
        }
        if frame.depth <= 6 && estimate - MARGIN_PER_PLY * frame.depth >= frame.beta {
            return Ok(Some(estimate));
        }
        let Some(passed) = position.pass().filter(|_| frame.depth >= 3) else { return Ok(None) };
        let reduction = 3 + frame.depth / 4 + ((estimate - frame.beta) / 200).min(2);
        let score =
            self.child(searcher, &passed, Step { same_side: false }, frame.reduced(reduction))?;
        Ok((score >= frame.beta).then_some(score))
    }

    /// Whether a move near the horizon is too late in the order, or too far behind, to be worth a search.
    pub(super) fn is_futile(
        queued: &Queued<G::Move>,
        child: &G,
        frame: Frame,
        tried: usize,
        estimate: Option<Score>,
    ) -> bool {
        let Some(estimate) = estimate else { return false };
        let Frame { depth, alpha, .. } = frame;
        let too_late = tried as i32 >= 4 + depth * depth;
        let too_far_behind = estimate + MARGIN_PER_PLY * (depth + 1) <= alpha;
        !frame.is_principal()
            && depth <= 5
            && queued.priority < TACTICAL
            && (too_late || too_far_behind)
            && !child.is_forced()
    }

    /// How many plies less to give a move on its first try: more, the later it comes and the worse its history.
    pub(super) fn reduction(
        &self,
        position: &G,
        queued: &Queued<G::Move>,
        child: &G,
        frame: Frame,
        tried: usize,
    ) -> i32 {
        if !G::REDUCTIONS
            || frame.depth < 3
            || tried < 2
            || queued.priority >= TACTICAL
            || child.is_forced()
        {
            return 0;
        }
        let late = (frame.depth.pow(2).ilog2() * (tried + 1).pow(2).ilog2() + 16) as i32 / 20;
        let history = self.ordering.history(position, queued.chosen) / 4096;
        (late - history - i32::from(frame.is_principal())).clamp(0, frame.depth - 2)
    }
}
