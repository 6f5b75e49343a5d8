//! The transposition table: what earlier parts of a search learnt about a position.

use bytemuck::{Pod, Zeroable};
use memmap2::MmapMut;

use super::score::{Bounds, Score};

/// Names a position in the table.
///
/// All 76 bits are checked on a hit, so a position that fits in them is never taken for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    low: u64,
    high: u16,
}

impl Key {
    const HIGH_BITS: u32 = 12;

    /// The key for `bits`: those very bits if they fit in 76, or else a hash of them.
    #[inline(always)]
    pub fn new(bits: u128) -> Self {
        let overflow = (bits >> (64 + Self::HIGH_BITS)) as u64;
        let high = (bits >> 64) as u16 & ((1 << Self::HIGH_BITS) - 1);
        Self { low: bits as u64 ^ if overflow == 0 { 0 } else { scramble(overflow) }, high }
    }
}

/// A bijection that spreads every input bit over the output (SplitMix64's finaliser).
pub(crate) const fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// Which search an entry belongs to. Each sees only its own.
#[derive(Clone, Copy)]
pub(crate) enum Shelf {
    Proofs,
    Estimates,
    ImmediateThreats,
    DelayedThreats,
}

/// What is known of a position.
#[derive(Clone, Copy)]
pub(crate) struct Knowledge {
    pub bounds: Bounds,
    /// The index of the best move found. Under a symmetry it may be another move, so it only orders.
    pub best: u16,
    /// The depth or work behind it. The cheapest entry of a bucket is the one replaced.
    pub effort: u8,
}

impl Knowledge {
    pub const NO_MOVE: u16 = u16::MAX;
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Entry {
    lock: u64,
    lower: i16,
    upper: i16,
    best: u16,
    effort: u8,
    generation: u8,
}

/// One cache line.
type Bucket = [Entry; 4];

/// A table that is reused between searches without being cleared: other generations count as empty.
pub(crate) struct Table {
    /// Mapped, so that pages cost nothing until used and can be huge, which spares most TLB misses.
    memory: MmapMut,
    mask: usize,
    generation: u8,
}

impl Table {
    /// The smallest table. Its index has room for a key's high bits and the shelf, which no entry stores.
    pub const MIN_BYTES: usize = size_of::<Bucket>() << (Key::HIGH_BITS + 2);

    /// A table of the largest power of two that fits in `bytes`.
    pub fn new(bytes: usize) -> Self {
        let bytes = 1 << bytes.max(Self::MIN_BYTES).ilog2();
        let Ok(memory) = MmapMut::map_anon(bytes) else {
            std::alloc::handle_alloc_error(std::alloc::Layout::new::<Bucket>())
        };
        #[cfg(target_os = "linux")]
        let _only_a_hint = memory.advise(memmap2::Advice::HugePage);
        Self { memory, mask: bytes / size_of::<Bucket>() - 1, generation: 0 }
    }

    /// Forgets everything.
    pub fn next_generation(&mut self) {
        if self.generation == u8::MAX {
            if self.memory.len() == Self::MIN_BYTES {
                self.memory.fill(0);
                self.generation = 0;
            } else {
                // Fresh pages are zeroed as they are touched, so no search waits for all of them.
                *self = Self::new(self.memory.len());
            }
        }
        self.generation += 1;
    }

    #[inline(always)]
    fn span(&self, key: Key, shelf: Shelf) -> std::ops::Range<usize> {
        let spread = (key.low ^ (key.low >> 29)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        let unstored = usize::from(key.high) << 2 | shelf as usize;
        let start = ((spread as usize ^ unstored) & self.mask) * size_of::<Bucket>();
        start..start + size_of::<Bucket>()
    }

    /// Starts loading the bucket of `key`, to be probed shortly.
    #[inline(always)]
    pub fn prefetch(&self, key: Key, shelf: Shelf) {
        let address = self.memory.as_ptr().wrapping_add(self.span(key, shelf).start);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a prefetch never faults or changes memory, and every x86-64 processor has SSE.
        // docs/performance.md gives the gain.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(address.cast());
        }
        let _unused_elsewhere = address;
    }

    #[inline(always)]
    pub fn probe(&self, key: Key, shelf: Shelf) -> Option<Knowledge> {
        let bucket: &Bucket = bytemuck::from_bytes(&self.memory[self.span(key, shelf)]);
        let entry = bucket
            .iter()
            .find(|entry| entry.lock == key.low && entry.generation == self.generation)?;
        let bounds = Bounds { lower: Score::from(entry.lower), upper: Score::from(entry.upper) };
        Some(Knowledge { bounds, best: entry.best, effort: entry.effort })
    }

    #[inline(always)]
    pub fn store(&mut self, key: Key, shelf: Shelf, knowledge: Knowledge) {
        let (generation, span) = (self.generation, self.span(key, shelf));
        let bucket: &mut Bucket = bytemuck::from_bytes_mut(&mut self.memory[span]);
        let worth = |slot: usize| {
            let entry = &bucket[slot];
            let current = u32::from(entry.generation == generation);
            let other_position = u32::from(entry.lock != key.low);
            // Lowest is the same position, then an empty slot, then the least effort.
            let rank = current * other_position * (u32::from(entry.effort) + 2) + (1 - current);
            rank << 2 | slot as u32
        };
        let slot = worth(0).min(worth(1)).min(worth(2).min(worth(3))) & 3;
        let Knowledge { bounds, best, effort } = knowledge;
        bucket[slot as usize] = Entry {
            lock: key.low,
            lower: bounds.lower as i16,
            upper: bounds.upper as i16,
            best,
            effort,
            generation,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table_with(key: Key) -> Table {
        let mut table = Table::new(0);
        table.next_generation();
        table.store(key, Shelf::Proofs, Knowledge { bounds: Bounds::exact(7), best: 1, effort: 3 });
        table
    }

    #[test]
    fn a_hit_needs_every_bit_of_the_key_and_the_shelf() {
        let table = table_with(Key::new(5));
        assert_eq!(table.probe(Key::new(5), Shelf::Proofs).unwrap().bounds, Bounds::exact(7));
        assert!(table.probe(Key::new(5), Shelf::Estimates).is_none());
        for bit in 0..128 {
            assert!(table.probe(Key::new(5 ^ 1 << bit), Shelf::Proofs).is_none(), "bit {bit}");
        }
    }

    #[test]
    fn an_old_entry_stays_forgotten_when_the_generation_wraps() {
        let mut table = table_with(Key::new(0));
        for _ in 0..600 {
            table.next_generation();
            assert!(table.probe(Key::new(0), Shelf::Proofs).is_none());
        }
    }
}
