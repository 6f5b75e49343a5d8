//! The solver's transposition table, in the searcher's memory. Keys are whole positions, and nothing
//! is ever replaced, since a proof is reused only if no board in it has been forgotten.

use bytemuck::{Pod, Zeroable};

use crate::search::{Searcher, Stop, scramble};

/// It starts small, as it must be cleared, and is emptied and made this many times larger when full.
const GROWTH: usize = 16;
const FIRST_SLOTS: usize = 1 << 12;
/// The slots cleared between two looks at the clock.
const CLEARED_AT_ONCE: usize = 1 << 16;

/// A height that no proof has.
pub(super) const UNPROVEN: u8 = u8::MAX;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Entry {
    /// Never 0, which marks an empty slot.
    key: u64,
    /// The greatest budget that has failed.
    pub failed: i32,
    /// The height of a proof that needs no earlier board.
    pub proof: u8,
    /// The least height of any proof that follows a move of the prover's to this board.
    pub reached: u8,
    /// The move that last settled it, in the canonical image.
    pub best: u8,
    pub has_best: u8,
}

pub(super) struct Table {
    slots: usize,
    used: usize,
}

impl Table {
    /// A table that is full, as it has no slots yet.
    pub fn new() -> Self {
        Self { slots: 0, used: 0 }
    }

    /// There is still room for the few entries that a search adds as it unwinds.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.used >= self.slots / 4 * 3
    }

    /// Forgets everything and grows, unless there is no more memory.
    pub fn grow(&mut self, searcher: &mut Searcher) -> Result<bool, Stop> {
        let wanted = FIRST_SLOTS.max(self.slots * GROWTH);
        if wanted > searcher.arena::<Entry>().len() {
            searcher.enlarge_arena()?;
        }
        let slots = wanted.min(searcher.arena::<Entry>().len());
        if slots == self.slots {
            return Ok(false);
        }
        for first in (0..slots).step_by(CLEARED_AT_ONCE) {
            searcher.check_clock()?;
            searcher.arena()[first..slots.min(first + CLEARED_AT_ONCE)].fill(Entry::zeroed());
        }
        *self = Self { slots, used: 0 };
        Ok(true)
    }

    /// The slot that has `key`, or else the empty one where it belongs. The states of one board lie
    /// together.
    #[inline(always)]
    fn slot(&self, entries: &[Entry], board: u64, key: u64) -> usize {
        let mut slot = scramble(board) as usize & (self.slots - 1) & !3;
        while entries[slot].key != key && entries[slot].key != 0 {
            slot = (slot + 1) & (self.slots - 1);
        }
        slot
    }

    #[inline(always)]
    pub fn get(&self, searcher: &mut Searcher, board: u64, state: u64) -> Entry {
        let entries = searcher.arena::<Entry>();
        let key = key(board, state);
        let entry = entries[self.slot(entries, board, key)];
        if entry.key == key { entry } else { blank(key) }
    }

    #[inline(always)]
    pub fn entry<'a>(
        &mut self,
        searcher: &'a mut Searcher,
        board: u64,
        state: u64,
    ) -> &'a mut Entry {
        let entries = searcher.arena::<Entry>();
        let key = key(board, state);
        let entry = &mut entries[self.slot(entries, board, key)];
        if entry.key != key {
            (*entry, self.used) = (blank(key), self.used + 1);
        }
        entry
    }
}

/// `state` has five bits.
#[inline(always)]
fn key(board: u64, state: u64) -> u64 {
    (board << 5 | state) << 1 | 1
}

fn blank(key: u64) -> Entry {
    Entry { key, failed: 0, proof: UNPROVEN, reached: UNPROVEN, best: 0, has_best: 0 }
}
