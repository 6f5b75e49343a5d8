//! Sums that this thread has worked out lately. A hit gives what the work would, so no result depends on it.

use std::cell::Cell;

/// Small enough that both memos stay in the processor's cache.
const SLOTS: usize = 1 << 12;

pub(super) struct Memo(Vec<Cell<(u64, i64)>>);

pub(super) struct Memos {
    /// By position.
    pub whole: Memo,
    /// By where the pawns and the kings stand.
    pub skeleton: Memo,
}

thread_local! {
    pub(super) static MEMOS: Memos = Memos { whole: Memo::new(), skeleton: Memo::new() };
}

impl Memo {
    fn new() -> Self {
        Self(vec![Cell::new((0, 0)); SLOTS])
    }

    #[inline(always)]
    pub fn get(&self, hash: u64) -> Option<i64> {
        let (known, sum) = self.0[hash as usize % SLOTS].get();
        (known == hash).then_some(sum)
    }

    #[inline(always)]
    pub fn set(&self, hash: u64, sum: i64) {
        self.0[hash as usize % SLOTS].set((hash, sum));
    }
}
