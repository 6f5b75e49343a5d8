//! Admission to a worker.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::PoolError;

/// A number of places, and a bounded, fair queue for them.
pub(super) struct Gate {
    places: Arc<Semaphore>,
    waiting: AtomicUsize,
    /// The places that are held only until someone waits.
    lent: Arc<AtomicUsize>,
    queue: usize,
}

impl Gate {
    pub fn new(places: usize, queue: usize) -> Self {
        let places = Arc::new(Semaphore::new(places));
        Self { places, waiting: AtomicUsize::new(0), lent: Arc::default(), queue }
    }

    pub fn free(&self) -> usize {
        self.places.available_permits()
    }

    pub fn waiting(&self) -> usize {
        self.waiting.load(Relaxed)
    }

    pub fn is_full(&self) -> bool {
        self.free() == 0 && self.waiting() >= self.room()
    }

    /// How many may wait. One that waits for a lent place is not held up, so it is over and above the queue.
    fn room(&self) -> usize {
        self.queue + self.lent.load(Relaxed)
    }

    pub fn try_enter(&self) -> Option<OwnedSemaphorePermit> {
        self.places.clone().try_acquire_owned().ok()
    }

    /// A place that nobody wants just now. Its holder must watch [`Gate::waiting`].
    pub fn lend(&self) -> Option<Loan> {
        // It is counted first and uncounted last, so that nobody is ever refused on its account.
        self.lent.fetch_add(1, Relaxed);
        let mut loan = Loan { place: None, lent: self.lent.clone() };
        loan.place = Some(self.try_enter()?);
        Some(loan)
    }

    pub async fn enter(&self) -> Result<OwnedSemaphorePermit, PoolError> {
        let room = self.room();
        if let Some(place) = self.try_enter() {
            return Ok(place);
        }
        let ahead = self.waiting.fetch_add(1, Relaxed);
        let _leave = OnDrop(|| _ = self.waiting.fetch_sub(1, Relaxed));
        if ahead >= room.max(self.room()) {
            return Err(PoolError::Full);
        }
        self.places.clone().acquire_owned().await.map_err(|_| PoolError::Full)
    }
}

pub(super) struct Loan {
    place: Option<OwnedSemaphorePermit>,
    lent: Arc<AtomicUsize>,
}

impl Drop for Loan {
    fn drop(&mut self) {
        self.place = None;
        self.lent.fetch_sub(1, Relaxed);
    }
}

/// Runs even if the future that holds it is dropped half way.
pub(super) struct OnDrop<F: FnMut()>(pub F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}
