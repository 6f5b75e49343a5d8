//! A table's memory, as atomics for the threads of a search or as plain bytes for one.
//!
//! It is mapped, so that pages cost nothing until used and can be huge, which spares most TLB misses.

use std::sync::Arc;
use std::sync::atomic::AtomicI8;

use memmap2::{MmapMut, MmapRaw};

use super::slot::Slot;

/// One cache line.
pub(super) type Bucket = [Slot; 4];

pub(super) struct Memory {
    map: Arc<MmapRaw>,
    /// Whether it is known to have no other owner.
    is_sole: bool,
}

impl Memory {
    pub fn zeroed(bytes: usize) -> Self {
        let Ok(map) = MmapMut::map_anon(bytes) else {
            std::alloc::handle_alloc_error(std::alloc::Layout::new::<Bucket>())
        };
        #[cfg(target_os = "linux")]
        let _only_a_hint = map.advise(memmap2::Advice::HugePage);
        Self { map: Arc::new(map.into()), is_sole: true }
    }

    pub fn share(&mut self) -> Self {
        self.is_sole = false;
        Self { map: self.map.clone(), is_sole: false }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.map.len()
    }

    #[inline(always)]
    pub fn buckets(&self) -> &[Bucket] {
        let count = self.len() / size_of::<Bucket>();
        // SAFETY: the map is page-aligned and lives as long as `self`, any bits are a valid atomic,
        // and `bytes` lends it out only while nothing else can reach it.
        unsafe { std::slice::from_raw_parts(self.map.as_ptr().cast(), count) }
    }

    /// The second half. The table keeps out of it while this is in use, so that no two threads reach
    /// one byte through atomics of different sizes.
    #[inline(always)]
    pub fn upper_half(&self) -> &[AtomicI8] {
        let half = self.len() / 2;
        // SAFETY: as for `buckets`.
        unsafe { std::slice::from_raw_parts(self.map.as_ptr().add(half).cast(), half) }
    }

    /// All of it, for this thread alone. If another still has a share, this one starts afresh.
    #[inline(always)]
    pub fn bytes(&mut self) -> &mut [u8] {
        if !self.is_sole {
            self.make_sole();
        }
        // SAFETY: there is no other owner, and making one takes the `&mut self` that this borrows.
        unsafe { std::slice::from_raw_parts_mut(self.map.as_mut_ptr(), self.len()) }
    }

    #[cold]
    fn make_sole(&mut self) {
        self.is_sole = Arc::get_mut(&mut self.map).is_some();
        if !self.is_sole {
            *self = Self::zeroed(self.len());
        }
    }
}

/// Starts loading `target`, to be read shortly.
#[inline(always)]
pub(in crate::search) fn prefetch<T>(target: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults or changes memory, and every x86-64 processor has SSE.
    // docs/performance.md gives the gain.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(target.cast());
    }
    let _unused_elsewhere = target;
}
