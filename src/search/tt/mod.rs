//! The transposition table (TT): what earlier parts of a search learnt about a position.

mod key;
mod memory;
mod slot;

use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicI8, AtomicU64, AtomicUsize};

pub use self::key::Key;
pub(crate) use self::key::scramble;
pub(super) use self::memory::prefetch;
use self::memory::{Bucket, Memory};
use super::score::{Bounds, Score};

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

    /// As a slot's data.
    #[inline(always)]
    fn packed(self, generation: u8) -> u64 {
        let Self { bounds: Bounds { lower, upper }, best, effort } = self;
        let words = [lower as u16, upper as u16, best, u16::from_le_bytes([effort, generation])];
        words.into_iter().rfold(0, |data, word| data << 16 | u64::from(word))
    }

    #[inline(always)]
    fn unpacked(data: u64) -> Self {
        let [lower, upper] = [0, 16].map(|shift| Score::from((data >> shift) as i16));
        Self {
            bounds: Bounds { lower, upper },
            best: (data >> 32) as u16,
            effort: (data >> 48) as u8,
        }
    }
}

#[inline(always)]
fn generation_of(data: u64) -> u8 {
    (data >> 56) as u8
}

/// A table that is reused between searches without being cleared: other generations count as empty.
///
/// Each search starts in the first megabyte and doubles the part in use as it fills, so that it
/// touches no more memory than it needs. Other threads may have a share in it. Growth keeps the low
/// bits of every entry's index, so a thread that has not heard of it yet can miss, but never err.
pub(crate) struct Table {
    memory: Memory,
    /// One less than the number of buckets in use.
    mask: usize,
    entries: usize,
    generation: u8,
    /// Whether the memory has been put to another use since it last held entries.
    was_lent: bool,
    /// The layers of the endgame database, if the upper half of the memory is set aside for one.
    endgame_layers: Option<usize>,
    /// What earlier searches left in the upper half, until that is put to another use.
    built: Option<BuiltEndgames>,
    news: Arc<News>,
}

#[derive(Clone, Copy)]
struct BuiltEndgames {
    /// Names the game and its rules.
    id: u64,
    layers: usize,
}

/// What a table's owner and those who have a share in it tell each other.
#[derive(Default)]
#[repr(align(64))]
struct News {
    mask: AtomicUsize,
    endgame_layers: AtomicUsize,
    /// The entries that the others have added.
    entries: AtomicUsize,
}

impl Table {
    /// The smallest table. Its index has room for a key's high bits and the kind, which no entry stores.
    pub const MIN_BYTES: usize = size_of::<Bucket>() * Self::MIN_BUCKETS;
    const MIN_BUCKETS: usize = 1 << (Key::HIGH_BITS + 2);

    /// A table of the largest power of two that fits in `bytes`.
    pub fn new(bytes: usize) -> Self {
        Self {
            memory: Memory::zeroed(1 << bytes.max(Self::MIN_BYTES).ilog2()),
            mask: Self::MIN_BUCKETS - 1,
            entries: 0,
            generation: 0,
            was_lent: false,
            endgame_layers: None,
            built: None,
            news: Arc::default(),
        }
    }

    /// Forgets everything.
    pub fn next_generation(&mut self) {
        if std::mem::take(&mut self.was_lent) {
            // The rest is written over as the table grows into it.
            self.memory.bytes()[..Self::MIN_BYTES].fill(0);
        }
        if self.generation == u8::MAX {
            if self.memory.len() == Self::MIN_BYTES {
                self.memory.bytes().fill(0);
                self.generation = 0;
            } else {
                // Fresh pages are zeroed as they are touched, so no search waits for all of them.
                *self = Self::new(self.memory.len());
            }
        }
        self.generation += 1;
        (self.mask, self.entries, self.endgame_layers) = (Self::MIN_BUCKETS - 1, 0, None);
    }

    /// All of the memory, for a search that keeps no entries. The next generation makes it a table again.
    #[inline(always)]
    pub fn lend(&mut self) -> &mut [u8] {
        self.was_lent = true;
        self.built = None;
        self.memory.bytes()
    }

    pub fn is_lent(&self) -> bool {
        self.was_lent
    }

    /// A handle on this table for another thread, which must not grow it or start a generation.
    pub fn share(&mut self) -> Self {
        self.publish();
        Self { memory: self.memory.share(), entries: 0, news: self.news.clone(), ..*self }
    }

    fn publish(&self) {
        self.news.mask.store(self.mask, Release);
        self.news.endgame_layers.store(self.endgame_layers(), Release);
    }

    /// For a share: hears of the table's growth.
    pub fn catch_up(&mut self) {
        self.mask = self.news.mask.load(Acquire);
        self.endgame_layers = Some(self.news.endgame_layers.load(Acquire));
    }

    /// For a share: tells the owner of the entries added.
    pub fn report_entries(&mut self) {
        self.news.entries.fetch_add(std::mem::take(&mut self.entries), Relaxed);
    }

    /// For the owner: counts the entries handed in.
    pub fn collect_entries(&mut self) {
        self.entries += self.news.entries.swap(0, Relaxed);
    }

    /// Whether half of the slots in use are taken.
    #[inline(always)]
    pub fn is_crowded(&self) -> bool {
        self.entries > 2 * self.mask
    }

    /// Forgets everything, and takes over the entries of a table of the smallest size.
    pub fn restart_from(&mut self, small: &Self) {
        self.next_generation();
        self.entries = small.entries;
        let [copies, slots] = [&self.memory, &small.memory].map(|it| it.buckets().as_flattened());
        for (copy, slot) in copies.iter().zip(slots) {
            let (lock, data) = slot.load();
            let is_current = generation_of(data) == small.generation;
            copy.store(
                lock,
                if is_current { TtEntry::unpacked(data).packed(self.generation) } else { 0 },
            );
        }
    }

    /// Doubles the part in use, if there is room. Touching fresh memory is slow, so `pause` is asked
    /// along the way, and may put the growth off.
    #[cold]
    pub fn grow<E>(&mut self, mut pause: impl FnMut() -> Result<(), E>) -> Result<(), E> {
        let half = self.mask + 1;
        let buckets = self.memory.buckets();
        if 2 * half > buckets.len() >> usize::from(self.endgame_layers.is_some()) {
            self.entries = 0;
            return Ok(());
        }
        if 2 * half == buckets.len() {
            self.built = None;
        }
        let (old, new) = buckets[..2 * half].as_flattened().split_at(4 * half);
        let moves = |lock: u64| (lock >> 32) as usize & half != 0;
        const BETWEEN_PAUSES: usize = 1 << 14;
        for (old, new) in old.chunks(BETWEEN_PAUSES).zip(new.chunks(BETWEEN_PAUSES)) {
            pause()?;
            for (old, new) in old.iter().zip(new) {
                let (lock, data) = old.load();
                new.store(lock, if moves(lock) { data } else { 0 });
            }
        }
        // The old entries stay until the other threads can find the new ones.
        self.mask = 2 * half - 1;
        self.publish();
        for old in old.chunks(BETWEEN_PAUSES) {
            pause()?;
            for old in old {
                let (lock, data) = old.load();
                old.store(lock, if moves(lock) { 0 } else { data });
            }
        }
        Ok(())
    }

    /// Sets the upper half of the memory aside for the endgame database `id`, unless the table is there already.
    pub fn reserve_endgames(&mut self, id: u64) -> bool {
        if 2 * (self.mask + 1) <= self.memory.buckets().len() {
            self.endgame_layers.get_or_insert(0);
            self.built =
                self.built.filter(|it| it.id == id).or(Some(BuiltEndgames { id, layers: 0 }));
        }
        self.endgame_layers.is_some()
    }

    #[inline(always)]
    pub fn endgames(&self) -> &[AtomicI8] {
        self.memory.upper_half()
    }

    /// The layers of the endgame database that are finished.
    #[inline(always)]
    pub fn endgame_layers(&self) -> usize {
        self.endgame_layers.unwrap_or(0)
    }

    /// Whether an earlier search has left the next layer here.
    pub fn has_next_endgame_layer(&self) -> bool {
        self.built.is_some_and(|built| built.layers > self.endgame_layers())
    }

    pub fn finish_endgame_layer(&mut self) {
        let layers = self.endgame_layers() + 1;
        self.endgame_layers = Some(layers);
        if let Some(built) = &mut self.built {
            built.layers = built.layers.max(layers);
        }
        self.publish();
    }

    #[inline(always)]
    fn index(&self, key: Key, kind: TtKind) -> usize {
        let unstored = key.high() << 2 | kind as usize;
        ((key.lock() >> 32) as usize ^ unstored) & self.mask
    }

    /// Starts loading the bucket of `key`, to be probed shortly.
    #[inline(always)]
    pub fn prefetch(&self, key: Key, kind: TtKind) {
        prefetch(self.memory.buckets().as_ptr().wrapping_add(self.index(key, kind)));
    }

    #[inline(always)]
    pub fn probe(&self, key: Key, kind: TtKind) -> Option<TtEntry> {
        let mut slots = self.memory.buckets()[self.index(key, kind)].iter().map(|slot| slot.load());
        let (_, data) = slots
            .find(|&(lock, data)| lock == key.lock() && generation_of(data) == self.generation)?;
        Some(TtEntry::unpacked(data))
    }

    #[inline(always)]
    pub fn store(&mut self, key: Key, kind: TtKind, entry: TtEntry) {
        let bucket = &self.memory.buckets()[self.index(key, kind)];
        let worth = |slot: usize| {
            let (lock, data) = bucket[slot].load();
            let current = u32::from(generation_of(data) == self.generation);
            let other_position = u32::from(lock != key.lock());
            let effort = u32::from(TtEntry::unpacked(data).effort);
            // Lowest is the same position, then an empty slot, then the least effort.
            let rank = current * other_position * (effort + 2) + (1 - current);
            rank << 2 | slot as u32
        };
        let least = worth(0).min(worth(1)).min(worth(2).min(worth(3)));
        self.entries += usize::from(least >> 2 == 1);
        bucket[least as usize & 3].store(key.lock(), entry.packed(self.generation));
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
