//! How much less search a move gets for coming late, or for looking bad: fewer plies, or none.

use super::deepening::{Deepening, Frame};
use super::ordering::Queued;
use super::score::{MAX_ESTIMATE, Score, is_loss};
use super::selective::Outlook;
use super::{Priority, Searchable, TACTICAL};

/// Reductions are added up in these parts of a ply.
const PLY: i32 = 1024;
/// Further from the horizon than this, no move is dropped.
const MOVE_PRUNING_DEPTH: i32 = 8;
/// This near the horizon, the moves that are not tactical may be dropped without being listed.
const TACTICS_ONLY_DEPTH: i32 = 2;
/// What a quiet move is assumed to gain at most, and what each ply after it adds.
const QUIET_GAIN: Score = 90;
const GAIN_PER_PLY: Score = 75;
/// What a capture or a forcing move may give away for each ply left to win it back in.
const SACRIFICE_PER_PLY: Score = 100;
/// What a quiet move may, times the square of the plies left.
const QUIET_SACRIFICE: Score = 30;
/// A quiet move is dropped if its history is below this for each ply left.
const HOPELESS_HISTORY: i32 = -2500;

/// What is not worth a search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Futile {
    ThisMove,
    /// This move, and the quiet ones after it that do not force a reply.
    HarmlessMoves,
}

/// The binary logarithm in 32nds, with straight lines between the powers of two.
#[inline(always)]
fn log2(number: i32) -> i32 {
    ((number.max(1) as f32).to_bits() >> 18) as i32 - 127 * 32
}

/// The reduction, in parts of a ply, of an average quiet move that follows `tried` others.
#[inline(always)]
fn lateness(depth: i32, tried: usize) -> i32 {
    PLY * 13 / 16 + log2(depth) * log2(tried as i32 + 1) * 3 / 16
}

/// How many plies less to give a move of the root on its first try.
pub(super) fn root_reduction<G: Searchable>(priority: Priority, depth: i32, tried: usize) -> i32 {
    if !(G::PRUNING && G::REDUCTIONS) || priority >= TACTICAL {
        return 0;
    }
    (lateness(depth, tried) / PLY - 1).clamp(0, (depth - 2).max(0))
}

impl Outlook {
    /// The score to assume for a move that is not searched. One too low would mislead the table.
    #[inline(always)]
    pub fn of_futile_move(self, alpha: Score) -> Score {
        alpha.min(self.estimate + QUIET_GAIN)
    }

    /// Whether no quiet move is worth listing, even before any move is tried.
    #[inline(always)]
    pub fn is_hopeless(self, position: &impl Searchable, frame: Frame) -> bool {
        frame.depth <= TACTICS_ONLY_DEPTH
            && self.is_too_far_behind(frame, frame.depth - 1)
            && !position.has_safe_threat()
    }

    /// Whether no more quiet moves are worth a look, after `tried` moves that reached `best`.
    #[inline(always)]
    pub fn is_exhausted(self, frame: Frame, tried: usize, best: Score) -> bool {
        frame.depth <= TACTICS_ONLY_DEPTH && self.has_tried_enough(frame, tried) && !is_loss(best)
    }

    #[inline(always)]
    fn has_tried_enough(self, frame: Frame, tried: usize) -> bool {
        tried as i32 > 3 + (((3 + frame.depth * frame.depth) * 3 / 2) >> u32::from(!self.improving))
    }

    /// The parts of a ply that late moves lose if the mover is getting worse, or is well short of `alpha`.
    #[inline(always)]
    fn doubts(self, alpha: Score) -> i32 {
        PLY / 2 * i32::from(!self.improving) + 3 * (alpha - self.estimate - 50).clamp(-150, 150)
    }

    /// Whether a quiet move and `plies` more are unlikely to make up for the lack.
    #[inline(always)]
    fn is_too_far_behind(self, frame: Frame, plies: i32) -> bool {
        frame.alpha < MAX_ESTIMATE
            && self.estimate + QUIET_GAIN + GAIN_PER_PLY * plies <= frame.alpha
    }
}

impl<G: Searchable> Deepening<G> {
    /// Whether a move near the horizon comes too late, is too far behind, or gives too much away.
    #[inline(always)]
    pub(super) fn futility(
        &self,
        position: &G,
        queued: &Queued<G::Move>,
        frame: Frame,
        outlook: Outlook,
        tried: usize,
    ) -> Option<Futile> {
        let depth = frame.depth;
        if depth > MOVE_PRUNING_DEPTH || queued.priority >= TACTICAL {
            return None;
        }
        let mut allowance = SACRIFICE_PER_PLY * depth;
        if queued.is_quiet() && !position.seems_forcing(queued.chosen) {
            let history = self.ordering.history(position, queued, frame.ply);
            let plies_left = (depth - (lateness(depth, tried) - history / 8) / PLY).max(0);
            if outlook.has_tried_enough(frame, tried)
                || outlook.is_too_far_behind(frame, plies_left)
            {
                return Some(Futile::HarmlessMoves);
            }
            if history < HOPELESS_HISTORY * depth && depth <= 4 {
                return Some(Futile::ThisMove);
            }
            allowance = QUIET_SACRIFICE * plies_left * plies_left;
        }
        position.loses_more_than(queued.chosen, allowance).then_some(Futile::ThisMove)
    }

    /// How many plies less to give a move on its first try: more, the later it comes and the worse its history.
    #[inline(always)]
    pub(super) fn reduction(
        &self,
        position: &G,
        queued: &Queued<G::Move>,
        child: &G,
        frame: Frame,
        outlook: Option<Outlook>,
        tried: usize,
    ) -> i32 {
        let is_principal = frame.is_principal();
        if !G::REDUCTIONS || frame.depth < 3 || tried < 2 {
            return 0;
        }
        let history = || self.ordering.history(position, queued, frame.ply);
        let plies = if G::PRUNING {
            let promise = if queued.is_quiet() { history() / 7 } else { PLY };
            let doubts = PLY * (3 + 5 * i32::from(frame.expects_cutoff)) / 8
                + outlook.map_or(0, |outlook| outlook.doubts(frame.alpha));
            let hopes = PLY * (i32::from(is_principal) + i32::from(queued.is_killer()));
            (lateness(frame.depth, tried) + doubts - hopes - promise) / PLY
        } else if queued.priority >= TACTICAL || child.is_forced() {
            0
        } else {
            let late = (frame.depth.pow(2).ilog2() * (tried + 1).pow(2).ilog2() + 16) as i32 / 20;
            late - history() / 4096 - i32::from(is_principal)
        };
        plies.clamp(0, frame.depth - 2)
    }
}
