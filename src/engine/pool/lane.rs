//! A few blocking threads that take jobs from a queue. A thread goes straight on to the next job, since
//! going to sleep and being woken costs more than a small search.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard};

use tokio::runtime::Handle;
use tokio::sync::oneshot;

use super::gate::OnDrop;
use super::{PoolError, STACK_BYTES, lock};

/// The most jobs that may wait.
const QUEUE: usize = 1024;

type Job = Box<dyn FnOnce(&Arc<Place>) + Send>;

pub(super) struct Lane {
    state: Mutex<State>,
    threads: Threads,
    runtime: Handle,
}

/// Where a lane's threads come from.
pub(super) enum Threads {
    /// Tokio's blocking pool.
    Shared,
    /// It starts them itself, and they end with their last job.
    Own,
}

struct State {
    free: usize,
    /// Each with a number of its own.
    waiting: VecDeque<(u64, Job)>,
    admitted: u64,
}

/// A thread's place in a lane.
pub(super) struct Place {
    lane: Arc<Lane>,
    is_left: AtomicBool,
}

impl Lane {
    pub fn new(places: usize, threads: Threads) -> Arc<Self> {
        let state = Mutex::new(State { free: places, waiting: VecDeque::new(), admitted: 0 });
        Arc::new(Self { state, threads, runtime: Handle::current() })
    }

    pub fn waiting(&self) -> usize {
        self.state().waiting.len()
    }

    /// Runs `work` in its turn, unless the future has been dropped by then.
    pub async fn run<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Arc<Place>) -> T + Send + 'static,
    ) -> Result<T, PoolError> {
        let (sender, result) = oneshot::channel();
        let number = self.admit(Box::new(move |place| drop(sender.send(work(place)))))?;
        let withdrawal = OnDrop(|| self.withdraw(number));
        let result = result.await;
        std::mem::forget(withdrawal);
        result.map_err(|_| PoolError::Panicked)
    }

    fn admit(self: &Arc<Self>, job: Job) -> Result<u64, PoolError> {
        let mut state = self.state();
        state.admitted += 1;
        let number = state.admitted;
        if state.free > 0 {
            state.free -= 1;
            drop(state);
            self.start_thread(job);
        } else if state.waiting.len() < QUEUE {
            state.waiting.push_back((number, job));
        } else {
            return Err(PoolError::Full);
        }
        Ok(number)
    }

    fn withdraw(&self, number: u64) {
        let mut state = self.state();
        let place = state.waiting.iter().position(|&(waiting, _)| waiting == number);
        let job = place.and_then(|place| state.waiting.remove(place));
        // Freeing a large request takes a while, so the lock goes first.
        drop((state, job));
    }

    fn start_thread(self: &Arc<Self>, first: Job) {
        let place = Arc::new(Place { lane: self.clone(), is_left: AtomicBool::new(false) });
        let work = move || {
            let _runtime = place.lane.runtime.enter();
            let mut next = Some(first);
            while let Some(job) = next {
                // A panic drops the job's sender, which tells its request.
                drop(catch_unwind(AssertUnwindSafe(|| job(&place))));
                next = if place.is_left.load(Relaxed) { None } else { place.lane.next_job() };
            }
        };
        match self.threads {
            Threads::Shared => drop(self.runtime.spawn_blocking(work)),
            Threads::Own => {
                if std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work).is_err() {
                    // The jobs that wait may have no other thread. Dropping them tells their requests.
                    while self.next_job().is_some() {}
                }
            }
        }
    }

    /// The job that a place goes to. If there is none, the place is free.
    fn next_job(&self) -> Option<Job> {
        let mut state = self.state();
        let next = state.waiting.pop_front().map(|(_, job)| job);
        state.free += usize::from(next.is_none());
        next
    }

    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }
}

impl Place {
    /// Takes this thread out of the lane with its job, and lets another have the place.
    pub fn leave(&self) {
        if !self.is_left.swap(true, Relaxed)
            && let Some(job) = self.lane.next_job()
        {
            self.lane.start_thread(job);
        }
    }
}
