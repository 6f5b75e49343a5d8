//! Sessions in this process's memory.

use std::collections::{BTreeSet, HashMap};
use std::future::ready;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use futures_util::future::BoxFuture;

use super::{Answer, Saved, Store, StoreError, progress_json};
use crate::engine::BestMove;
use crate::sessions::events::Notice;
use crate::sessions::{Hub, SessionId};

pub(crate) struct MemoryStore {
    shelves: Mutex<Shelves>,
    capacity: usize,
    hub: Arc<Hub>,
}

#[derive(Default)]
struct Shelves {
    slots: HashMap<SessionId, Slot>,
    /// Soonest first, so that expiry never scans the live sessions.
    expiries: BTreeSet<(Instant, SessionId)>,
}

struct Slot {
    version: u64,
    expires: Instant,
    bytes: Arc<[u8]>,
}

impl Shelves {
    fn insert(&mut self, id: SessionId, Saved { version, lifetime, bytes }: Saved) {
        self.remove(id);
        let expires = Instant::now() + lifetime;
        self.slots.insert(id, Slot { version, expires, bytes });
        self.expiries.insert((expires, id));
    }

    fn remove(&mut self, id: SessionId) -> bool {
        self.slots.remove(&id).is_some_and(|slot| self.expiries.remove(&(slot.expires, id)))
    }
}

impl MemoryStore {
    pub fn new(capacity: usize, hub: Arc<Hub>) -> Self {
        Self { shelves: Mutex::default(), capacity, hub }
    }

    /// The sessions that have not expired.
    fn live(&self) -> MutexGuard<'_, Shelves> {
        let (mut shelves, now) =
            (self.shelves.lock().unwrap_or_else(PoisonError::into_inner), Instant::now());
        while let Some(&(_, id)) = shelves.expiries.first().filter(|&&(expires, _)| expires <= now)
        {
            shelves.remove(id);
        }
        shelves
    }
}

impl Store for MemoryStore {
    fn create(&self, id: SessionId, saved: Saved) -> Answer<'_, ()> {
        let mut shelves = self.live();
        Box::pin(ready(
            (shelves.slots.len() < self.capacity)
                .then(|| shelves.insert(id, saved))
                .ok_or(StoreError::Full),
        ))
    }

    fn load(&self, id: SessionId) -> Answer<'_, Option<Arc<[u8]>>> {
        Box::pin(ready(Ok(self.live().slots.get(&id).map(|slot| slot.bytes.clone()))))
    }

    fn replace(&self, id: SessionId, expected: u64, saved: Saved) -> Answer<'_, bool> {
        let mut shelves = self.live();
        let is_current = shelves.slots.get(&id).is_some_and(|slot| slot.version == expected);
        if is_current {
            // Under the lock, so that followers hear of changes in order.
            self.hub.notify(id, || Notice::Changed(saved.bytes.clone()));
            shelves.insert(id, saved);
        }
        Box::pin(ready(Ok(is_current)))
    }

    fn delete(&self, id: SessionId) -> Answer<'_, bool> {
        let existed = self.live().remove(id);
        self.hub.notify(id, || Notice::Check);
        Box::pin(ready(Ok(existed)))
    }

    fn announce<'a>(&'a self, id: SessionId, so_far: &'a BestMove) -> BoxFuture<'a, ()> {
        self.hub.notify(id, || Notice::Progress(progress_json(so_far).into()));
        Box::pin(ready(()))
    }

    fn count(&self) -> Answer<'_, usize> {
        Box::pin(ready(Ok(self.live().slots.len())))
    }
}
