//! Where sessions are kept: opaque bytes behind compare-and-swap.

mod memory;
mod redis;

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;

pub(crate) use self::memory::MemoryStore;
pub(crate) use self::redis::RedisStore;
use super::SessionId;

/// A session to keep.
#[derive(Clone)]
pub(crate) struct Saved {
    pub version: u64,
    pub lifetime: Duration,
    pub bytes: Arc<[u8]>,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("the server holds as many sessions as it may; try again later, or delete one of yours")]
    Full,
    #[error("the session store cannot be reached, and nothing was changed; try again")]
    Unavailable,
    #[error(
        "the session store did not answer, so the change may or may not have been kept; read the session before you try again"
    )]
    Unconfirmed,
    #[error(
        "the session store is full, and nothing was changed; try again later, or delete a session"
    )]
    OutOfMemory,
    #[error("the session store is read-only, and nothing was changed; try again later")]
    ReadOnly,
    #[error(
        "the session store refused the request, and nothing was changed; the server's log has the cause"
    )]
    Refused,
    #[error("the session store is a Redis Cluster, which is not supported; use a single primary")]
    Cluster,
}

pub(crate) type Answer<'a, T> = BoxFuture<'a, Result<T, StoreError>>;

/// A store tells the [`Hub`](super::Hub) of every process that shares it about each change.
pub(crate) trait Store: Send + Sync {
    /// Adds a session, if there is room without dropping a live one.
    fn create(&self, id: SessionId, saved: Saved) -> Answer<'_, ()>;

    fn load(&self, id: SessionId) -> Answer<'_, Option<Arc<[u8]>>>;

    fn version(&self, id: SessionId) -> Answer<'_, Option<u64>>;

    /// Replaces a session if it is still at version `expected`, and tells whether it was.
    fn replace(&self, id: SessionId, expected: u64, saved: Saved) -> Answer<'_, bool>;

    /// Tells whether there was one.
    fn delete(&self, id: SessionId) -> Answer<'_, bool>;

    /// Passes the engine's progress to followers, if that takes no wait.
    fn announce(&self, id: SessionId, progress: &[u8]);

    /// Forgets expired sessions, and counts the rest.
    fn count(&self) -> Answer<'_, usize>;
}
