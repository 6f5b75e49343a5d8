//! What a game with `PRUNING` settles about a node before trying its moves: whether it needs a search
//! at all, how deep a one, and whether the table's move deserves a deeper one.

use std::ops::ControlFlow::{self, Break, Continue};

use super::deepening::{Deepening, Frame};
use super::history::bonus;
use super::move_loop::{Best, Plan};
use super::score::{Bounds, MAX_ESTIMATE, Score, plies_to_end};
use super::table::Knowledge;
use super::{Searchable, Searcher, Stop};

/// What a ply of quiet play is assumed to cost a leader, at most.
const MARGIN_PER_PLY: Score = 90;
/// Further from the horizon than this, no lead is trusted without a search.
const TRUSTED_DEPTH: i32 = 8;
/// This near the horizon, a mover who is behind by this much for each ply gets only quiescence.
const RAZOR_DEPTH: i32 = 3;
const RAZOR_MARGIN: Score = 185;
/// A cutoff by passing is verified from this depth on, in a search of enough nodes to afford it.
const VERIFIED_DEPTH: i32 = 12;
const VERIFIED_NODES: u64 = 10_000;
/// What an average move seems to cost, since it hands over the turn.
const TURN: Score = 35;
/// A reduced move that worsened its mover's estimate by this much loses another ply.
const SETBACK: Score = 70;
/// From this depth on, the table's move is compared with the others.
const SINGULAR_DEPTH: i32 = 6;
/// A move this much further ahead of the others is searched two plies deeper, not one.
const DOUBLY_SINGULAR: Score = 20;

/// How a position looks before it is searched.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    pub estimate: Score,
    /// The estimate, kept within what an earlier search stored.
    expected: Score,
    /// Whether the mover stands better than on its last turn.
    pub improving: bool,
}

/// `estimate` within the bounds `stored`, unless they tell of a win or a loss.
#[inline(always)]
pub(super) fn expected(
    position: &impl Searchable,
    estimate: Score,
    stored: Option<Knowledge>,
) -> Score {
    let within = stored.map(|stored| stored.bounds.shifted(position.banked()).clamp(estimate));
    within.filter(|within| within.abs() <= MAX_ESTIMATE).unwrap_or(estimate)
}

impl<G: Searchable> Deepening<G> {
    /// With `PRUNING`: the estimate of a position whose mover is not forced.
    #[inline(always)]
    pub(super) fn corrected_estimate(&self, position: &G, ply: usize) -> Option<Score> {
        if !G::PRUNING || position.is_forced() {
            return None;
        }
        Some(
            self.ordering
                .history
                .corrections
                .estimate(position, self.ordering.context(position, ply)),
        )
    }

    /// Sizes up the position at `ply`.
    #[inline(always)]
    pub(super) fn outlook(
        &mut self,
        position: &G,
        estimate: Option<Score>,
        ply: usize,
        stored: Option<Knowledge>,
    ) -> Option<Outlook> {
        self.estimates[ply] = estimate;
        let estimate = estimate?;
        let turn_before = |plies| self.estimates[ply.checked_sub(plies)?];
        Some(Outlook {
            estimate,
            expected: expected(position, estimate, stored),
            improving: turn_before(2).or(turn_before(4)).is_none_or(|before| estimate > before),
        })
    }

    /// Breaks with a score if the node's moves need no search. Otherwise sets how deep to search them.
    #[inline(always)]
    pub(super) fn select(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        frame: &mut Frame,
        plan: &mut Plan,
        stored: Option<Knowledge>,
    ) -> Result<ControlFlow<Score>, Stop> {
        if let Some(outlook) = plan.outlook {
            if let Some(gain) = self.appraise_last_move(*frame, outlook.estimate) {
                frame.depth += self.hindsight(*frame, gain);
            }
            if let Some(score) = self.prune_node(searcher, position, *frame, outlook, *plan)? {
                return Ok(Break(score));
            }
            // A node that has no good move on record has not mattered so far.
            frame.depth -= i32::from(frame.depth >= 4 && plan.table_move == Knowledge::NO_MOVE);
        }
        stored.map_or(Ok(Continue(())), |stored| {
            self.compare_table_move(searcher, position, *frame, plan, stored)
        })
    }

    /// What the move that led to `frame` added to its mover's estimate, which goes into its history.
    #[inline(always)]
    pub(super) fn appraise_last_move(&mut self, frame: Frame, estimate: Score) -> Option<Score> {
        let gain = -estimate - self.estimates[frame.ply - 1]?;
        // Moves at the horizon are so many that each must count for less.
        let weight = if frame.depth > 0 { 12 } else { 4 };
        self.ordering.credit_last_move_alone(frame.ply, weight * (gain + TURN).clamp(-75, 75));
        Some(gain)
    }

    /// A ply back for a much reduced move that raised its mover's estimate; a ply more off one that sank it.
    #[inline(always)]
    fn hindsight(&self, frame: Frame, gain: Score) -> i32 {
        let reduction = self.reductions[frame.ply - 1];
        i32::from(reduction >= 3 && gain > 0)
            - i32::from(reduction >= 1 && frame.depth >= 2 && gain < -SETBACK)
    }

    /// A score for a node that is good by a wide margin or even after passing, or so bad that only a
    /// capture could save it, and none does.
    #[inline(always)]
    fn prune_node(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        frame: Frame,
        outlook: Outlook,
        plan: Plan,
    ) -> Result<Option<Score>, Stop> {
        let (Frame { depth, alpha, beta, .. }, expected) = (frame, outlook.expected);
        if frame.is_principal() || expected.abs().max(beta.abs()) >= MAX_ESTIMATE {
            return Ok(None);
        }
        let margin = MARGIN_PER_PLY * (4 * depth - 3 * i32::from(outlook.improving)) / 4;
        if depth <= TRUSTED_DEPTH && expected - margin >= beta {
            return Ok(Some(expected.midpoint(beta)));
        }
        if depth <= RAZOR_DEPTH
            && expected + RAZOR_MARGIN * (2 * depth + 1) / 2 <= alpha
            && !position.has_safe_threat()
        {
            let score = self.quiesce(searcher, position, frame, Some(outlook.estimate))?;
            return Ok((score <= alpha).then_some(score));
        }
        if depth < 3 || outlook.estimate.min(expected) < beta || self.follows_a_pass(frame.ply) {
            return Ok(None);
        }
        let reduction = 3 + depth / 3 + ((expected - beta) / 160).min(3);
        self.try_passing(searcher, position, frame, reduction, plan)
    }

    fn try_passing(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        frame: Frame,
        reduction: i32,
        plan: Plan,
    ) -> Result<Option<Score>, Stop> {
        let Some(passed) = position.pass() else { return Ok(None) };
        let shallow = frame.reduced(reduction);
        let score = self.passed_child(searcher, &passed, shallow)?;
        if score < frame.beta {
            return Ok(None);
        }
        // In zugzwang a pass is better than any move, so a real move has to confirm it.
        let can_verify = frame.depth >= VERIFIED_DEPTH && searcher.nodes() >= VERIFIED_NODES;
        if can_verify && self.best_move(searcher, position, shallow, plan)?.score < frame.beta {
            return Ok(None);
        }
        Ok(Some(if score > MAX_ESTIMATE { frame.beta } else { score }))
    }

    /// Singular extension: a move that alone holds the position is where a mistake would cost most. If
    /// another move reaches `beta` too, one of the two will surely do.
    #[inline(always)]
    fn compare_table_move(
        &mut self,
        searcher: &mut Searcher,
        position: &G,
        frame: Frame,
        plan: &mut Plan,
        stored: Knowledge,
    ) -> Result<ControlFlow<Score>, Stop> {
        let (known, ply) = (stored.bounds.lower + position.banked(), frame.ply as i32);
        if frame.depth < SINGULAR_DEPTH
            || i32::from(stored.effort) < frame.depth - 3
            || known.abs() >= MAX_ESTIMATE / 2
            || ply >= 2 * self.root_depth
            || position.indexed_move(stored.best).is_none()
        {
            return Ok(Continue(()));
        }
        let bar = known - frame.depth;
        let trial = Frame { alpha: bar - 1, beta: bar, depth: (frame.depth - 1) / 2, ..frame };
        let others = self.ordering.alternatives(stored.best);
        let rival = self.try_moves(searcher, position, trial, others, *plan)?.score;
        plan.extension = if rival < bar {
            let has_room = !frame.is_principal() && ply + frame.depth < self.root_depth + 6;
            1 + i32::from(has_room && rival < bar - DOUBLY_SINGULAR)
        } else if bar >= frame.beta {
            return Ok(Break(bar));
        } else {
            -i32::from(known >= frame.beta || frame.expects_cutoff)
        };
        Ok(Continue(()))
    }

    /// Lets later nodes profit from what the search of this one found.
    #[inline(always)]
    pub(super) fn learn(&mut self, position: &G, frame: Frame, plan: Plan, best: Best) {
        let fell_short = best.score <= frame.alpha;
        if fell_short && (frame.expects_cutoff || frame.is_principal()) {
            self.ordering.credit_last_move(frame.ply, bonus::<G>(frame.depth));
        }
        // What a tactic wins is no fault of the estimate.
        let Some(Outlook { estimate, .. }) = plan.outlook.filter(|_| fell_short || best.is_quiet)
        else {
            return;
        };
        let error =
            Bounds::shown_by(best.score, frame.alpha, frame.beta).clamp(estimate) - estimate;
        if error != 0 && plies_to_end(best.score).is_none() {
            let context = self.ordering.context(position, frame.ply);
            self.ordering.history.corrections.learn(position, context, error, frame.depth);
        }
    }
}
