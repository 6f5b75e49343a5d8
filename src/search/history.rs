//! What a search learns as it goes: which moves do well.

use super::correction::Corrections;
use super::{Priority, Searchable, TACTICAL};

pub(super) const MAX_HISTORY: i32 = 8192;
/// The most that one result changes an entry by.
pub(super) const MAX_CHANGE: i32 = MAX_HISTORY / 4;
/// Kinds of move are told apart up to this many.
const KINDS: usize = 1024;
/// Tactical moves are hashed into this many histories.
const TACTICS: usize = 1 << 15;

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

/// A move as the history knows it.
#[derive(Clone, Copy)]
pub(super) struct Label {
    index: u16,
    pub kind: u16,
    priority: Priority,
}

impl Label {
    /// A pass, or a move before the root.
    pub const NONE: Self = Self { index: 0, kind: KINDS as u16 - 1, priority: TACTICAL };

    #[inline(always)]
    pub fn new(index: u16, kind: u16, priority: Priority) -> Self {
        Self { index, kind, priority }
    }

    pub fn is_quiet(self) -> bool {
        self.priority.abs() < TACTICAL
    }

    /// The same move may be good where the game likes it and bad where it does not.
    #[inline(always)]
    fn slot(self, side: usize) -> usize {
        2 * (self.priority.signum() + 1) as usize + side
    }

    #[inline(always)]
    fn column(self) -> usize {
        usize::from(self.kind) % KINDS
    }

    /// The priority tells one victim from another.
    #[inline(always)]
    fn tactic(self) -> usize {
        (usize::from(self.kind) + (self.priority as usize % (1 << 16)).wrapping_mul(773)) % TACTICS
    }
}

pub(super) struct History {
    /// By move, the sign of its priority, and side.
    alone: Vec<[i16; 6]>,
    /// With `PRUNING`: by the kind of a move played a ply or two before, and the move's own kind.
    paired: Vec<[i16; KINDS]>,
    /// With `PRUNING`: by a tactical move's kind and priority.
    tactics: Vec<i16>,
    /// Here so that they are kept from search to search whenever the rest is.
    pub corrections: Corrections,
}

impl History {
    pub fn new<G: Searchable>() -> Self {
        let if_pruning = |len| if G::PRUNING { len } else { 0 };
        Self {
            alone: vec![[0; 6]; G::MOVE_INDICES],
            paired: bytemuck::zeroed_vec(if_pruning(KINDS)),
            tactics: vec![0; if_pruning(TACTICS)],
            corrections: Corrections::new::<G>(),
        }
    }

    /// How well a quiet move has done.
    #[inline(always)]
    pub fn of_quiet<G: Searchable>(&self, context: Context, label: Label) -> i32 {
        let alone = i32::from(self.alone[usize::from(label.index)][label.slot(context.side)]);
        if !G::PRUNING {
            return alone;
        }
        let [reply, sequel] = context.rows().map(|row| self.paired[row][label.column()]);
        alone + i32::from(reply) + i32::from(sequel)
    }

    #[inline(always)]
    pub fn of_tactic(&self, label: Label) -> i32 {
        self.tactics[label.tactic()].into()
    }

    /// Changes the history that a quiet move has whatever came before it.
    #[inline(always)]
    pub fn credit_alone(&mut self, side: usize, label: Label, change: i32) {
        nudge(&mut self.alone[usize::from(label.index)][label.slot(side)], change);
    }

    #[inline(always)]
    pub fn credit<G: Searchable>(&mut self, context: Context, label: Label, change: i32) {
        if !label.is_quiet() {
            return nudge(&mut self.tactics[label.tactic()], change);
        }
        self.credit_alone(context.side, label, change);
        if G::PRUNING {
            for row in context.rows() {
                nudge(&mut self.paired[row][label.column()], change);
            }
        }
    }
}

/// What a cutoff at `depth` adds to a move's history.
pub(super) fn bonus<G: Searchable>(depth: i32) -> i32 {
    // A pruned tree has few deep nodes to learn from, so the shallow ones count for more.
    (if G::PRUNING { depth * 340 - 80 } else { depth * depth * 16 }).min(MAX_CHANGE)
}

/// Shrinking towards zero keeps an entry in range, and lets recent results count for more.
#[inline(always)]
pub(super) fn nudge(entry: &mut i16, change: i32) {
    *entry += (change - i32::from(*entry) * change.abs() / MAX_HISTORY) as i16;
}
