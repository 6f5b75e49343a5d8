//! The transposition table (TT): what earlier parts of a search learnt about a position.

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

    /// A hash of this key and then `other`.
    pub(super) fn mixed(self, other: Self) -> Self {
        let high = u64::from(self.high) << 16 | u64::from(other.high) | 1 << 32;
        Self { low: scramble(scramble(self.low ^ scramble(high)) ^ other.low), high: other.high }
    }

    /// An eight-bit hash.
    #[inline(always)]
    pub(super) fn byte(self) -> u8 {
        (self.low.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as u8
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
pub(crate) enum TtKind {
    Solver,
    Pvs,
    ImmediateThreats,
    DelayedThreats,
}

/// A TT entry, unpacked.
#[derive(Clone, Copy)]
pub(crate) struct TtEntry {
    pub bounds: Bounds,
    /// The TT move's index. Under a symmetry it may name another move, so it is used only for
    /// ordering.
    pub best: u16,
    /// The depth behind it, or for the solver the logarithm of the nodes. A bucket's lowest is
    /// replaced.
    pub effort: u8,
}

impl TtEntry {
    pub const NO_MOVE: u16 = u16::MAX;
}

/// A TT entry as it is stored.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Slot {
    lock: u64,
    lower: i16,
    upper: i16,
    best: u16,
    effort: u8,
    generation: u8,
}

#[inline(always)]
fn spread(lock: u64) -> usize {
    ((lock ^ (lock >> 29)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize
}

/// One cache line.
type Bucket = [Slot; 4];

/// A table that is reused between searches without being cleared: other generations count as empty.
///
/// Each search starts in the first megabyte and doubles the part in use as it fills, so that it
/// touches no more memory than it needs.
pub(crate) struct Table {
    /// Mapped, so that pages cost nothing until used and can be huge, which spares most TLB misses.
    memory: MmapMut,
    /// One less than the number of buckets in use.
    mask: usize,
    entries: usize,
    generation: u8,
    /// Whether the memory has been put to another use since it last held entries.
    was_lent: bool,
}

impl Table {
    /// The smallest table. Its index has room for a key's high bits and the kind, which no entry stores.
    pub const MIN_BYTES: usize = size_of::<Bucket>() * Self::MIN_BUCKETS;
    const MIN_BUCKETS: usize = 1 << (Key::HIGH_BITS + 2);

    /// A table of the largest power of two that fits in `bytes`.
    pub fn new(bytes: usize) -> Self {
        let bytes = 1 << bytes.max(Self::MIN_BYTES).ilog2();
        let Ok(memory) = MmapMut::map_anon(bytes) else {
            std::alloc::handle_alloc_error(std::alloc::Layout::new::<Bucket>())
        };
        #[cfg(target_os = "linux")]
        let _only_a_hint = memory.advise(memmap2::Advice::HugePage);
        Self { memory, mask: Self::MIN_BUCKETS - 1, entries: 0, generation: 0, was_lent: false }
    }

    /// Forgets everything.
    pub fn next_generation(&mut self) {
        if std::mem::take(&mut self.was_lent) {
            // The rest is written over as the table grows into it.
            self.memory[..Self::MIN_BYTES].fill(0);
        }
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
        (self.mask, self.entries) = (Self::MIN_BUCKETS - 1, 0);
    }

    /// All of the memory, for a search that keeps no entries. The next generation makes it a table again.
    #[inline(always)]
    pub fn lend(&mut self) -> &mut [u8] {
        self.was_lent = true;
        &mut self.memory
    }

    /// Whether half of the slots in use are taken.
    #[inline(always)]
    pub fn is_crowded(&self) -> bool {
        self.entries > 2 * self.mask
    }

    pub fn is_lent(&self) -> bool {
        self.was_lent
    }

    /// Forgets everything, and takes over the entries of a table of the smallest size.
    pub fn restart_from(&mut self, small: &Self) {
        self.next_generation();
        self.entries = small.entries;
        let copies: &mut [Slot] = bytemuck::cast_slice_mut(&mut self.memory[..Self::MIN_BYTES]);
        for (copy, entry) in copies.iter_mut().zip(bytemuck::cast_slice::<u8, Slot>(&small.memory))
        {
            *copy = Slot {
                generation: if entry.generation == small.generation { self.generation } else { 0 },
                ..*entry
            };
        }
    }

    /// Doubles the part in use, if there is room. Touching fresh memory is slow, so `pause` is asked
    /// along the way; if it says stop, the entries not yet moved are merely lost.
    #[cold]
    pub fn grow<E>(&mut self, mut pause: impl FnMut() -> Result<(), E>) -> Result<(), E> {
        let half = self.mask + 1;
        let Some((old, new)) = bytemuck::cast_slice_mut::<u8, Bucket>(&mut self.memory)
            .get_mut(..2 * half)
            .map(|both| both.split_at_mut(half))
        else {
            self.entries = 0;
            return Ok(());
        };
        for (index, (old, new)) in old.iter_mut().zip(new).enumerate() {
            if index % 4096 == 0 {
                pause()?;
            }
            for (old, new) in old.iter_mut().zip(new) {
                let moves = spread(old.lock) & half != 0;
                *new = Slot { generation: if moves { old.generation } else { 0 }, ..*old };
                old.generation = if moves { 0 } else { old.generation };
            }
        }
        self.mask = 2 * half - 1;
        Ok(())
    }

    #[inline(always)]
    fn span(&self, key: Key, kind: TtKind) -> std::ops::Range<usize> {
        let unstored = usize::from(key.high) << 2 | kind as usize;
        let start = ((spread(key.low) ^ unstored) & self.mask) * size_of::<Bucket>();
        start..start + size_of::<Bucket>()
    }

    /// Starts loading the bucket of `key`, to be probed shortly.
    #[inline(always)]
    pub fn prefetch(&self, key: Key, kind: TtKind) {
        let address = self.memory.as_ptr().wrapping_add(self.span(key, kind).start);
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
    pub fn probe(&self, key: Key, kind: TtKind) -> Option<TtEntry> {
        let bucket: &Bucket = bytemuck::from_bytes(&self.memory[self.span(key, kind)]);
        let entry = bucket
            .iter()
            .find(|entry| entry.lock == key.low && entry.generation == self.generation)?;
        let bounds = Bounds { lower: Score::from(entry.lower), upper: Score::from(entry.upper) };
        Some(TtEntry { bounds, best: entry.best, effort: entry.effort })
    }

    #[inline(always)]
    pub fn store(&mut self, key: Key, kind: TtKind, tt_entry: TtEntry) {
        let (generation, span) = (self.generation, self.span(key, kind));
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
        self.entries += usize::from(bucket[slot as usize].generation != generation);
        let TtEntry { bounds, best, effort } = tt_entry;
        bucket[slot as usize] = Slot {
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
        table.store(key, TtKind::Solver, TtEntry { bounds: Bounds::exact(7), best: 1, effort: 3 });
        table
    }

    #[test]
    fn a_hit_needs_every_bit_of_the_key_and_the_kind() {
        let table = table_with(Key::new(5));
        assert_eq!(table.probe(Key::new(5), TtKind::Solver).unwrap().bounds, Bounds::exact(7));
        assert!(table.probe(Key::new(5), TtKind::Pvs).is_none());
        for bit in 0..128 {
            assert!(table.probe(Key::new(5 ^ 1 << bit), TtKind::Solver).is_none(), "bit {bit}");
        }
    }

    #[test]
    fn entries_survive_the_move_to_a_large_table_and_its_growth() {
        for bits in (0..50).map(|number| u128::from(scramble(number)) | 77 << 64) {
            let mut large = Table::new(4 * Table::MIN_BYTES);
            large.restart_from(&table_with(Key::new(bits)));
            for _ in 0..3 {
                large.grow(|| Ok::<(), ()>(())).unwrap();
                assert_eq!(large.probe(Key::new(bits), TtKind::Solver).unwrap().effort, 3);
            }
        }
    }

    #[test]
    fn an_old_entry_stays_forgotten_when_the_generation_wraps() {
        let mut table = table_with(Key::new(0));
        for _ in 0..600 {
            table.next_generation();
            assert!(table.probe(Key::new(0), TtKind::Solver).is_none());
        }
    }
}
