//! A slot of the table, which threads read and write with no lock (Hyatt and Mann's lockless hashing).
//!
//! The lock is stored XORed with the data. If a reader gets one word from each of two writes, what it
//! decodes is neither's lock, so a torn entry is a miss.

use std::sync::atomic::Ordering::Relaxed;

// The test of this file puts loom's type in its place.
use super::AtomicU64;

#[derive(Default)]
#[repr(C)]
pub(super) struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

impl Slot {
    /// The lock and the data.
    #[inline(always)]
    pub fn load(&self) -> (u64, u64) {
        let data = self.data.load(Relaxed);
        (self.check.load(Relaxed) ^ data, data)
    }

    #[inline(always)]
    pub fn store(&self, lock: u64, data: u64) {
        self.check.store(lock ^ data, Relaxed);
        self.data.store(data, Relaxed);
    }
}
