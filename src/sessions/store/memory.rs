//! Sessions in this process's memory.

use std::collections::{BTreeSet, HashMap};
use std::future::ready;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::{Answer, Saved, Store, StoreError};
use crate::sessions::{Hub, SessionId};

/// What a session takes beside its stored form.
const SLOT_BYTES: usize = 192;
/// A game of some hundreds of moves. Few are longer, but one request can bring in a very long one.
const LONG_BYTES: usize = 32 << 10;
/// No more long games are brought in once those held take this much.
const ALL_LONG_BYTES: usize = 64 << 20;

pub(crate) struct MemoryStore {
    slots: Mutex<Slots>,
    capacity: usize,
    max_bytes: usize,
    hub: Arc<Hub>,
}

#[derive(Default)]
struct Slots {
    by_id: HashMap<SessionId, Slot>,
    /// Soonest first, so that expiry never scans the live sessions.
    expiries: BTreeSet<(Instant, SessionId)>,
    /// What the short sessions take, and the long ones.
    bytes: [usize; 2],
}

struct Slot {
    version: u64,
    expires: Instant,
    bytes: Arc<[u8]>,
}

fn is_long(bytes: &[u8]) -> bool {
    bytes.len() > LONG_BYTES
}

impl Slots {
    fn insert(&mut self, id: SessionId, Saved { version, lifetime, bytes }: Saved) {
        self.remove(id);
        let expires = Instant::now() + lifetime;
        self.bytes[usize::from(is_long(&bytes))] += SLOT_BYTES + bytes.len();
        self.by_id.insert(id, Slot { version, expires, bytes });
        self.expiries.insert((expires, id));
    }

    fn remove(&mut self, id: SessionId) -> bool {
        let Some(Slot { expires, bytes, .. }) = self.by_id.remove(&id) else { return false };
        self.bytes[usize::from(is_long(&bytes))] -= SLOT_BYTES + bytes.len();
        self.expiries.remove(&(expires, id))
    }

    fn total_bytes(&self) -> usize {
        self.bytes.iter().sum()
    }
}

impl MemoryStore {
    pub fn new(capacity: usize, max_bytes: usize, hub: Arc<Hub>) -> Self {
        Self { slots: Mutex::default(), capacity, max_bytes, hub }
    }

    /// The sessions that have not expired.
    fn live(&self) -> MutexGuard<'_, Slots> {
        let mut slots = self.slots.lock().unwrap_or_else(PoisonError::into_inner);
        let now = Instant::now();
        while let Some(&(_, id)) = slots.expiries.first().filter(|&&(expires, _)| expires <= now) {
            slots.remove(id);
        }
        slots
    }
}

impl Store for MemoryStore {
    fn create(&self, id: SessionId, saved: Saved) -> Answer<'_, ()> {
        let mut slots = self.live();
        // The last eighth is left for the games in progress to grow into.
        let has_room = slots.by_id.len() < self.capacity
            && slots.total_bytes() + saved.bytes.len() <= self.max_bytes / 8 * 7
            && (!is_long(&saved.bytes) || slots.bytes[1] < ALL_LONG_BYTES);
        Box::pin(ready(has_room.then(|| slots.insert(id, saved)).ok_or(StoreError::Full)))
    }

    fn load(&self, id: SessionId) -> Answer<'_, Option<Arc<[u8]>>> {
        Box::pin(ready(Ok(self.live().by_id.get(&id).map(|slot| slot.bytes.clone()))))
    }

    fn version(&self, id: SessionId) -> Answer<'_, Option<u64>> {
        Box::pin(ready(Ok(self.live().by_id.get(&id).map(|slot| slot.version))))
    }

    fn replace(&self, id: SessionId, expected: u64, saved: Saved) -> Answer<'_, bool> {
        let mut slots = self.live();
        let Some(slot) = slots.by_id.get(&id).filter(|slot| slot.version == expected) else {
            return Box::pin(ready(Ok(false)));
        };
        if slots.total_bytes() - slot.bytes.len() + saved.bytes.len() > self.max_bytes {
            return Box::pin(ready(Err(StoreError::OutOfMemory)));
        }
        // Under the lock, so that followers hear of changes in order.
        self.hub.changed(id, &saved.bytes);
        slots.insert(id, saved);
        Box::pin(ready(Ok(true)))
    }

    fn delete(&self, id: SessionId) -> Answer<'_, bool> {
        let existed = self.live().remove(id);
        self.hub.check(id);
        Box::pin(ready(Ok(existed)))
    }

    fn announce(&self, id: SessionId, progress: &[u8]) {
        self.hub.progressed(id, progress);
    }

    fn count(&self) -> Answer<'_, usize> {
        Box::pin(ready(Ok(self.live().by_id.len())))
    }
}
