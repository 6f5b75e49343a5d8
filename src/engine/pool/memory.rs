//! One budget for the memory that requests take. A request reserves what it may need before it
//! allocates, and a reply stays charged until its last byte is written.
//!
//! The request's [`Lease`] is ambient, so that no handler can forget it. The pool hands it on to the
//! job, which keeps it if the client hangs up first.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bytes::Bytes;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::{PoolError, allocator};
use crate::engine::Position;

/// The most that any one request is taken to need, which is what the largest tree does.
pub(crate) const LARGEST_REQUEST: usize = 96 << 20;
/// A request that needs no more than this may use the reserve, and the quick lane.
const SMALL_REQUEST: usize = 2 << 20;
/// A body or a reply of up to this size counts as part of its connection's buffers.
pub(crate) const UNCHARGED: usize = 16 << 10;
/// How long a request waits for room before it is refused.
const PATIENCE: Duration = Duration::from_secs(1);

tokio::task_local! {
    static LEASE: Arc<Lease>;
}

/// Memory that is given back on drop, in KiB.
pub(crate) type Charge = OwnedSemaphorePermit;

struct Share {
    free: Arc<Semaphore>,
    kib: usize,
}

impl Share {
    fn new(bytes: usize) -> Self {
        Self { free: Arc::new(Semaphore::new(bytes >> 10)), kib: bytes >> 10 }
    }

    /// Nothing needs more than the whole share, so an idle server takes any request.
    fn permits(&self, bytes: usize) -> u32 {
        bytes.div_ceil(1024).min(self.kib).try_into().unwrap_or(u32::MAX)
    }

    fn try_take(&self, bytes: usize) -> Option<Charge> {
        self.free.clone().try_acquire_many_owned(self.permits(bytes)).ok()
    }

    async fn take(&self, bytes: usize) -> Result<Charge, PoolError> {
        let taking = self.free.clone().acquire_many_owned(self.permits(bytes));
        tokio::time::timeout(PATIENCE, taking)
            .await
            .ok()
            .and_then(Result::ok)
            .ok_or(PoolError::NoMemory)
    }
}

/// An eighth is for bodies on their way in, so that they cannot crowd out the work that would free
/// them. Another eighth is a reserve for small requests.
pub(crate) struct Budget {
    arriving: Share,
    reserve: Share,
    general: Share,
}

impl Budget {
    pub fn new(bytes: usize) -> Arc<Self> {
        let [arriving, reserve, general] = [1, 1, 6].map(|eighths| Share::new(bytes / 8 * eighths));
        Arc::new(Self { arriving, reserve, general })
    }

    /// Runs a request's `work` under a lease of its own, which starts empty.
    pub fn scope<F: Future>(self: &Arc<Self>, work: F) -> impl Future<Output = F::Output> + use<F> {
        LEASE.scope(Arc::new(Lease { budget: self.clone(), held: Mutex::default() }), work)
    }

    /// Room for a body that has yet to be read.
    pub async fn for_body(&self, bytes: usize) -> Result<Charge, PoolError> {
        self.arriving.take(bytes).await
    }

    /// Room for something that can be done without, if there is any now.
    pub fn try_charge(&self, bytes: usize) -> Option<Charge> {
        self.general.try_take(bytes)
    }

    pub fn used_bytes(&self) -> usize {
        let used = |share: &Share| share.kib - share.free.available_permits();
        (used(&self.arriving) + used(&self.reserve) + used(&self.general)) << 10
    }
}

/// What one request has reserved.
pub(super) struct Lease {
    budget: Arc<Budget>,
    held: Mutex<Held>,
}

#[derive(Default)]
struct Held {
    bytes: usize,
    reserve: Option<Charge>,
    general: Option<Charge>,
}

fn add(held: &mut Option<Charge>, more: Charge) {
    match held {
        Some(held) => held.merge(more),
        None => *held = Some(more),
    }
}

impl Lease {
    /// The lease of the request being served, if there is one.
    pub fn current() -> Option<Arc<Self>> {
        LEASE.try_with(Arc::clone).ok()
    }

    pub fn is_large(&self) -> bool {
        self.held().bytes > SMALL_REQUEST
    }

    fn held(&self) -> MutexGuard<'_, Held> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Runs `work`, on a blocking thread, under the lease of the request that it serves.
pub(super) fn lend<T>(lease: Option<Arc<Lease>>, work: impl FnOnce() -> T) -> T {
    let Some(lease) = lease else { return work() };
    LEASE.sync_scope(lease, || {
        let result = work();
        release_freed();
        result
    })
}

/// Gives the system what a large request has freed so far.
pub(crate) fn release_freed() {
    if Lease::current().is_some_and(|lease| lease.is_large()) {
        allocator::return_freed_pages();
    }
}

/// Adds `bytes` to the current request's lease, waiting briefly if they do not fit.
pub(crate) async fn reserve(bytes: usize) -> Result<(), PoolError> {
    let Some(lease) = Lease::current().filter(|_| bytes > 0) else { return Ok(()) };
    let Budget { reserve, general, .. } = &*lease.budget;
    let (is_small, room, uses_reserve) = {
        let mut held = lease.held();
        held.bytes += bytes;
        let own = held.general.as_ref().map_or(0, Charge::num_permits);
        (held.bytes <= SMALL_REQUEST, (general.kib - own) << 10, held.reserve.is_some())
    };
    if !is_small {
        // A request that has grown large keeps its part of the reserve, so it may not wait when that is low.
        let charge = if uses_reserve && reserve.free.available_permits() < reserve.kib / 2 {
            general.try_take(bytes.min(room)).ok_or(PoolError::NoMemory)?
        } else {
            general.take(bytes.min(room)).await?
        };
        add(&mut lease.held().general, charge);
    } else if let Some(charge) = reserve.try_take(bytes) {
        add(&mut lease.held().reserve, charge);
    } else if let Some(charge) = general.try_take(bytes) {
        add(&mut lease.held().general, charge);
    } else {
        let charge = reserve.take(bytes).await?;
        add(&mut lease.held().reserve, charge);
    }
    Ok(())
}

/// Reserves what it takes to list and value the moves of `position`, beyond what every request has for
/// those of a full board. A roll of the dice can have thousands.
pub(crate) async fn reserve_for_moves(position: &Position) -> Result<(), PoolError> {
    reserve(position.move_count().saturating_sub(19 * 19) * (8 << 10)).await
}

/// Charges the current request for `output`, for as long as any copy of the result lives.
pub(crate) fn written(mut output: Vec<u8>) -> Result<Bytes, PoolError> {
    struct Charged(Vec<u8>, #[expect(dead_code, reason = "it acts on drop")] Charge);

    impl AsRef<[u8]> for Charged {
        fn as_ref(&self) -> &[u8] {
            &self.0
        }
    }

    let Some(lease) = (output.len() > UNCHARGED).then(Lease::current).flatten() else {
        return Ok(output.into());
    };
    output.shrink_to_fit();
    let general = &lease.budget.general;
    // Where nothing else is free, it takes the place of the work that made it.
    let from_lease = || {
        let (kib, Held { general, reserve, .. }) =
            (general.permits(output.len()), &mut *lease.held());
        [general, reserve].into_iter().flatten().find_map(|held| held.split(kib as usize))
    };
    let charge = general.try_take(output.len()).or_else(from_lease).ok_or(PoolError::NoMemory)?;
    Ok(Bytes::from_owner(Charged(output, charge)))
}

/// `value` as JSON, charged as [`written`] is.
pub(crate) fn json(value: &impl serde::Serialize) -> Result<Bytes, PoolError> {
    written(serde_json::to_vec(value).map_err(|_| PoolError::Panicked)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn an_unsent_reply_keeps_large_requests_out_but_not_small_ones() {
        let budget = Budget::new(32 << 20);
        let largest =
            || async { reserve(LARGEST_REQUEST).await.and_then(|()| written(vec![0; 10 << 20])) };
        let reply = budget.scope(largest()).await.unwrap();
        assert_eq!(budget.used_bytes(), 10 << 20);
        assert_eq!(budget.scope(largest()).await, Err(PoolError::NoMemory));
        let _the_rest = budget.try_charge(14 << 20).unwrap();
        assert_eq!(budget.scope(reserve(1 << 20)).await, Ok(()));
        drop(reply);
        assert_eq!(budget.used_bytes(), 14 << 20);
    }

    #[tokio::test(start_paused = true)]
    async fn requests_that_grow_large_do_not_wait_in_the_whole_reserve() {
        let budget = Budget::new(32 << 20);
        let _all = budget.try_charge(24 << 20).unwrap();
        for _ in 0..8 {
            tokio::spawn(
                budget.scope(async { reserve(1 << 20).await.and(reserve(8 << 20).await) }),
            );
        }
        tokio::time::sleep(PATIENCE / 2).await;
        assert_eq!(budget.used_bytes(), (24 + 2) << 20);
    }
}
