//! The history heuristic: butterfly, continuation and capture history.

use super::correction::CorrectionHistory;
use crate::search::searchable::is_quiet;
use crate::search::{Priority, Searchable, TACTICAL};

pub(super) const MAX_HISTORY: i32 = 8192;
/// The most that one result changes an entry by.
pub(super) const MAX_BONUS: i32 = MAX_HISTORY / 4;
/// Kinds of move are told apart up to this many.
const KINDS: usize = 1024;
/// Capture history is hashed into this many slots.
const CAPTURE_SLOTS: usize = 1 << 15;

/// What a move's history depends on, beside the move.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub side: usize,
    /// With `PRUNING`: the kinds of the last two moves.
    pub earlier: [u16; 2],
}

impl Context {
    #[inline(always)]
    fn rows(self) -> [usize; 2] {
        self.earlier.map(|kind| usize::from(kind) % KINDS)
    }
}

/// What the history tables index a move by.
#[derive(Clone, Copy)]
pub(super) struct HistoryKey {
    index: u16,
    pub kind: u16,
    priority: Priority,
}

impl HistoryKey {
    /// A null move, or a move before the root.
    pub const NONE: Self = Self { index: 0, kind: KINDS as u16 - 1, priority: TACTICAL };

    #[inline(always)]
    pub fn new(index: u16, kind: u16, priority: Priority) -> Self {
        Self { index, kind, priority }
    }

    pub fn is_quiet(self) -> bool {
        is_quiet(self.priority)
    }

    /// Butterfly history is split by the sign of the game's priority, as by threats in chess.
    #[inline(always)]
    fn slot(self, side: usize) -> usize {
        2 * (self.priority.signum() + 1) as usize + side
    }

    #[inline(always)]
    fn column(self) -> usize {
        usize::from(self.kind) % KINDS
    }

    /// The slot in capture history. The priority stands in for the captured piece.
    #[inline(always)]
    fn capture_slot(self) -> usize {
        (usize::from(self.kind) + (self.priority as usize % (1 << 16)).wrapping_mul(773))
            % CAPTURE_SLOTS
    }
}

pub(in crate::search) struct History {
    /// Butterfly history: by move, the sign of its priority, and side.
    butterfly: Vec<[i16; 6]>,
    /// Continuation history, with `PRUNING`: by the kind of the move one or two plies before, and
    /// the move's own kind.
    continuation: Vec<[i16; KINDS]>,
    /// Capture history, with `PRUNING`: by a tactical move's kind and priority.
    capture: Vec<i16>,
    /// Correction history. It is here to be kept between searches with the rest.
    pub(super) corrections: CorrectionHistory,
}

impl History {
    pub fn new<G: Searchable>() -> Self {
        let if_pruning = |len| if G::PRUNING { len } else { 0 };
        Self {
            butterfly: vec![[0; 6]; G::MOVE_INDICES],
            continuation: bytemuck::zeroed_vec(if_pruning(KINDS)),
            capture: vec![0; if_pruning(CAPTURE_SLOTS)],
            corrections: CorrectionHistory::new::<G>(),
        }
    }

    /// A quiet move's butterfly and continuation history, summed.
    #[inline(always)]
    pub(super) fn quiet_score<G: Searchable>(
        &self,
        context: Context,
        history_key: HistoryKey,
    ) -> i32 {
        let butterfly = i32::from(
            self.butterfly[usize::from(history_key.index)][history_key.slot(context.side)],
        );
        if !G::PRUNING {
            return butterfly;
        }
        let [counter, follow_up] =
            context.rows().map(|row| self.continuation[row][history_key.column()]);
        butterfly + i32::from(counter) + i32::from(follow_up)
    }

    #[inline(always)]
    pub(super) fn capture_score(&self, history_key: HistoryKey) -> i32 {
        self.capture[history_key.capture_slot()].into()
    }

    /// Updates a quiet move's butterfly history, and not its continuation history.
    #[inline(always)]
    pub(super) fn update_butterfly(&mut self, side: usize, history_key: HistoryKey, change: i32) {
        apply_gravity(
            &mut self.butterfly[usize::from(history_key.index)][history_key.slot(side)],
            change,
        );
    }

    #[inline(always)]
    pub(super) fn update<G: Searchable>(
        &mut self,
        context: Context,
        history_key: HistoryKey,
        change: i32,
    ) {
        if !history_key.is_quiet() {
            return apply_gravity(&mut self.capture[history_key.capture_slot()], change);
        }
        self.update_butterfly(context.side, history_key, change);
        if G::PRUNING {
            for row in context.rows() {
                apply_gravity(&mut self.continuation[row][history_key.column()], change);
            }
        }
    }
}

/// The history bonus for a cutoff at `depth`.
pub(super) fn bonus<G: Searchable>(depth: i32) -> i32 {
    // A pruned tree has few deep nodes to learn from, so the shallow ones count for more.
    (if G::PRUNING { depth * 340 - 80 } else { depth * depth * 16 }).min(MAX_BONUS)
}

/// History gravity: decay towards zero keeps an entry in range, and favours recent results.
#[inline(always)]
pub(super) fn apply_gravity(entry: &mut i16, change: i32) {
    *entry += (change - i32::from(*entry) * change.abs() / MAX_HISTORY) as i16;
}
