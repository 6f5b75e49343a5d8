//! The shortcuts that a game may opt into. They trade certainty about estimates for depth.

use super::deepening::{Deepening, Frame};
use super::game::descend;
use super::ordering::Queued;
use super::score::{MAX_ESTIMATE, Score};
use super::table::Knowledge;
use super::{Searchable, Searcher, Stop, TACTICAL};

/// What a ply of quiet play is assumed to change an estimate by, at most.
const MARGIN_PER_PLY: Score = 85;
/// What a capture is assumed to bring beyond the material, at most.
const CAPTURE_MARGIN: Score = 150;
/// Further from the horizon than these, no move and no node is dropped on an estimate alone.
const MOVE_PRUNING_DEPTH: i32 = 7;
const NODE_PRUNING_DEPTH: i32 = 4;
/// A cutoff by passing is verified from this depth on, in a search of enough nodes to afford it.
const VERIFIED_DEPTH: i32 = 9;
const VERIFIED_NODES: u64 = 10_000;

/// How a position looks before it is searched.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    estimate: Score,
    /// The estimate, corrected by what an earlier search stored.
    expected: Score,
    /// Whether the mover stands better than on its last turn.
    improving: bool,
}

/// What is not worth a search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Futile {
    ThisMove,
    /// This move, and those after it that do not force a reply.
    AllButForcing,
}

impl Outlook {
    /// Whether a move near the horizon comes too late, is too far behind, or gives too much away.
    #[inline(always)]
    pub fn futility<G: Searchable>(
        self,
        position: &G,
        queued: &Queued<G::Move>,
        frame: Frame,
        tried: usize,
    ) -> Option<Futile> {
        let Frame { depth, alpha, .. } = frame;
        if depth > MOVE_PRUNING_DEPTH
            || queued.priority >= TACTICAL
            || frame.is_principal()
            || position.seems_forcing(queued.chosen)
        {
            return None;
        }
        if tried as i32 >= 3 + (2 + depth * depth) / (2 - i32::from(self.improving)) {
            return Some(Futile::AllButForcing);
        }
        let too_far_behind =
            alpha < MAX_ESTIMATE && self.estimate + MARGIN_PER_PLY * (depth + 1) <= alpha;
        let allowance = if queued.is_quiet() { 15 * depth * depth } else { 100 * depth };
        ((too_far_behind && queued.is_quiet())
            || position.loses_more_than(queued.chosen, allowance))
        .then_some(Futile::ThisMove)
    }

    /// The score to assume for a move that is not searched. One too low would mislead the table.
    pub fn of_futile_move(self, alpha: Score) -> Score {
        alpha.min(self.estimate + MARGIN_PER_PLY)
    }
}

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
        let promising = position.noisy_moves(needed);
        let mut batch = self.ordering.batch_of(position, promising, Knowledge::NO_MOVE, frame.ply);
        if needed > 0 {
            // The captures left out may bring this much.
            best += (needed + CAPTURE_MARGIN).min(2 * CAPTURE_MARGIN);
        }
        let mut tried = 0;
        while best < frame.beta
            && let Some(queued) = self.ordering.next(position, &mut batch, tried, frame.ply)
        {
            tried += 1;
            let (child, step) = descend(position, queued.chosen);
            self.ordering.follow(frame.ply, G::move_index(queued.chosen));
            best = best.max(self.child(searcher, &child, step, frame)?);
            frame.alpha = frame.alpha.max(best);
        }
        self.ordering.queue.truncate(batch.first);
        Ok(best)
    }

    /// Sizes up the position at `ply`. It has no `estimate` if its mover is forced.
    #[inline(always)]
    pub(super) fn outlook(
        &mut self,
        estimate: Option<Score>,
        ply: usize,
        stored: Option<Knowledge>,
    ) -> Option<Outlook> {
        self.estimates[ply] = estimate;
        let estimate = estimate?;
        let last_turn = ply.checked_sub(2).and_then(|earlier| self.estimates[earlier]);
        Some(Outlook {
            estimate,
            expected: stored.map_or(estimate, |stored| stored.bounds.clamp(estimate)),
            improving: last_turn.is_none_or(|before| estimate > before),
        })
    }

    /// A score for a node so good that its moves need no search: by a wide margin, or even after passing.
    pub(super) fn prune_node(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        frame: Frame,
        outlook: Outlook,
        table_move: u16,
    ) -> Result<Option<Score>, Stop> {
        let (Frame { depth, beta, .. }, expected) = (frame, outlook.expected);
        if frame.is_principal() || expected.abs().max(beta.abs()) >= MAX_ESTIMATE {
            return Ok(None);
        }
        let margin = MARGIN_PER_PLY * depth - MARGIN_PER_PLY * 3 / 4 * i32::from(outlook.improving);
        if depth <= NODE_PRUNING_DEPTH && expected - margin >= beta {
            return Ok(Some(expected.midpoint(beta)));
        }
        if depth < 3 || outlook.estimate.min(expected) < beta {
            return Ok(None);
        }
        self.try_passing(searcher, position, frame, outlook, table_move)
    }

    fn try_passing(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        frame: Frame,
        outlook: Outlook,
        table_move: u16,
    ) -> Result<Option<Score>, Stop> {
        let Frame { depth, beta, .. } = frame;
        let Some(passed) = position.pass() else { return Ok(None) };
        let reduction = 3 + depth / 4;
        let score = self.passed_child(searcher, &passed, frame.reduced(reduction))?;
        if score < beta || depth < VERIFIED_DEPTH || searcher.nodes() < VERIFIED_NODES {
            return Ok((score >= beta).then_some(score));
        }
        // In zugzwang a pass is better than any move, so a real move has to confirm it.
        let shallow = frame.reduced(reduction);
        let best = self.best_move(searcher, position, shallow, table_move, Some(outlook))?;
        Ok((best.score >= beta).then_some(score))
    }

    /// How many plies less to give a move on its first try: more, the later it comes and the worse its history.
    #[inline(always)]
    pub(super) fn reduction(
        &self,
        position: &G,
        queued: &Queued<G::Move>,
        child: &G,
        frame: Frame,
        tried: usize,
    ) -> i32 {
        let stands_out = if G::PRUNING {
            !queued.is_quiet() || queued.is_killer() || position.is_forced()
        } else {
            queued.priority >= TACTICAL
        };
        if !G::REDUCTIONS || frame.depth < 3 || tried < 2 || stands_out || child.is_forced() {
            return 0;
        }
        let late = (frame.depth.pow(2).ilog2() * (tried + 1).pow(2).ilog2() + 16) as i32 / 20;
        let history = self.ordering.history(position, queued.chosen, frame.ply)
            / if G::PRUNING { 8192 } else { 4096 };
        (late - history - i32::from(frame.is_principal())).clamp(0, frame.depth - 2)
    }
}
