//! Admission to the lane, or to a worker.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::PoolError;

/// A number of places, and a bounded, fair queue for them.
pub(super) struct Gate {
    places: Arc<Semaphore>,
    waiting: AtomicUsize,
    queue: usize,
}

impl Gate {
    pub fn new(places: usize, queue: usize) -> Self {
        Self { places: Arc::new(Semaphore::new(places)), waiting: AtomicUsize::new(0), queue }
    }

    pub fn free(&self) -> usize {
        self.places.available_permits()
    }

    pub fn waiting(&self) -> usize {
        self.waiting.load(Relaxed)
    }

    pub fn is_full(&self) -> bool {
        self.free() == 0 && self.waiting() >= self.queue
    }

    pub async fn enter(&self) -> Result<OwnedSemaphorePermit, PoolError> {
        if let Ok(place) = self.places.clone().try_acquire_owned() {
            return Ok(place);
        }
        let ahead = self.waiting.fetch_add(1, Relaxed);
        let _leave = OnDrop(|| _ = self.waiting.fetch_sub(1, Relaxed));
        if ahead >= self.queue {
            return Err(PoolError::Full);
        }
        self.places.clone().acquire_owned().await.map_err(|_| PoolError::Full)
    }
}

/// Runs even if the future that holds it is dropped half way.
pub(super) struct OnDrop<F: FnMut()>(pub F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}
