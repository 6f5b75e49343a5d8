//! Runs searches on Tokio's blocking threads, so that long ones never hold up quick ones.
//!
//! Every job starts in the quick lane, with a cache-sized table. One that outstays its few
//! milliseconds or outgrows that table gives up its place, queues for a worker, and carries on where
//! it was. If its time runs out in the queue, it answers with what it found in the lane.
//!
//! A request that needs much memory takes long just to read and to write, with no checkpoint on the way.
//! So it starts in a slow lane instead.
//!
//! A search's extra threads are workers on loan, which go back as soon as another job waits for one.

pub(crate) mod allocator;
mod gate;
mod lane;
pub(crate) mod memory;
mod seat;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use futures_util::{Stream, StreamExt, future, stream};
use tokio::sync::mpsc;

use self::gate::{Gate, OnDrop};
use self::lane::Lane;
use self::memory::{Budget, Lease};
use self::seat::{Flags, Seat};
use crate::search::{Searcher, Table};

#[derive(Clone, Copy)]
pub(crate) struct PoolSize {
    pub workers: usize,
    /// The most long searches that may wait for a worker.
    pub queue: usize,
    /// The most threads for a search that does not say.
    pub default_threads: usize,
    /// For each worker.
    pub table_bytes: usize,
    /// For all requests together.
    pub request_bytes: usize,
}

impl PoolSize {
    /// The most threads that jobs can hold: in the two lanes, at work and in the queue.
    pub fn threads(self) -> usize {
        3 * self.workers + self.queue
    }
}

/// News of a watched job.
pub(crate) enum Update<P, T> {
    Progress(P),
    /// Always the last.
    Done(Result<T, PoolError>),
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum PoolError {
    #[error("every worker is busy and the queue is full")]
    Full,
    #[error("other requests are using the memory that this one needs")]
    NoMemory,
    #[error("the search failed")]
    Panicked,
}

pub(crate) struct Pool {
    size: PoolSize,
    pub budget: Arc<Budget>,
    quick_lane: Arc<Lane>,
    slow_lane: Arc<Lane>,
    workers: Gate,
    idle: Mutex<IdleTables>,
    draining: AtomicBool,
    nodes: AtomicU64,
}

#[derive(Default)]
struct IdleTables {
    small: Vec<Table>,
    large: Vec<Table>,
    large_was_used: bool,
}

impl Pool {
    pub fn new(size: PoolSize) -> Arc<Self> {
        Arc::new(Self {
            size,
            budget: Budget::new(size.request_bytes),
            quick_lane: Lane::new(size.workers),
            slow_lane: Lane::new(size.workers),
            workers: Gate::new(size.workers, size.queue),
            idle: Mutex::default(),
            draining: AtomicBool::new(false),
            nodes: AtomicU64::new(0),
        })
    }

    /// Runs `work` that is no search: here and now, or in a lane if it `is_slow` or its request is large.
    pub async fn offload<T: Send + 'static>(
        &self,
        is_slow: bool,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, PoolError> {
        let lease = Lease::current();
        let is_large = lease.as_deref().is_some_and(Lease::is_large);
        if !is_slow && !is_large {
            return Ok(work());
        }
        self.lane(is_large).run(move |_| memory::lend(lease, work)).await
    }

    /// Runs `job`. Dropping the future stops its searches, since a blocking task cannot be aborted.
    pub fn run<T, J>(
        self: &Arc<Self>,
        job: J,
    ) -> impl Future<Output = Result<T, PoolError>> + use<T, J>
    where
        T: Send + 'static,
        J: FnOnce(&mut Searcher) -> T + Send + 'static,
    {
        // Taken now, since a stream polls this after its handler has returned.
        self.clone().run_under(Lease::current(), job)
    }

    async fn run_under<T: Send + 'static>(
        self: Arc<Self>,
        lease: Option<Arc<Lease>>,
        job: impl FnOnce(&mut Searcher) -> T + Send + 'static,
    ) -> Result<T, PoolError> {
        let is_large = lease.as_deref().is_some_and(Lease::is_large);
        let flags = Arc::new(Flags::default());
        let _abandon = OnDrop(|| flags.abandoned.store(true, Relaxed));
        let (pool, job_flags) = (self.clone(), flags.clone());
        let result = self.lane(is_large).run(move |place| {
            let mut searcher =
                pool.searcher(Seat::in_lane(pool.clone(), job_flags, place.clone(), is_large));
            let result = memory::lend(lease, || job(&mut searcher));
            pool.nodes.fetch_add(searcher.total_nodes(), Relaxed);
            searcher.retire();
            result
        });
        let result = result.await?;
        if flags.refused.load(Relaxed) { Err(PoolError::Full) } else { Ok(result) }
    }

    /// The same for a job that reports its progress. Dropping the stream stops it.
    pub fn run_watched<P, T, J>(
        self: &Arc<Self>,
        job: J,
    ) -> impl Stream<Item = Update<P, T>> + use<P, T, J>
    where
        P: Send + 'static,
        T: Send + 'static,
        J: FnOnce(&mut Searcher, &mut dyn FnMut(P)) -> T + Send + 'static,
    {
        // The result goes through the same channel, so that it cannot overtake any progress.
        let (sender, mut updates) = mpsc::unbounded_channel();
        let progress = sender.clone();
        let job = self.run(move |searcher| {
            job(searcher, &mut |so_far| drop(progress.send(Update::Progress(so_far))))
        });
        let running = stream::once(async move { drop(sender.send(Update::Done(job.await))) });
        stream::select(
            running.filter_map(|()| future::ready(None)),
            stream::poll_fn(move |context| updates.poll_recv(context)),
        )
    }

    /// Makes every long search, running or yet to come, answer with its best move so far.
    pub fn drain(&self) {
        self.draining.store(true, Relaxed);
    }

    /// Gives the tables' memory back to the system if no long search has ended since the last call.
    pub fn release_idle_memory(&self) {
        let mut idle = self.idle();
        if !std::mem::take(&mut idle.large_was_used) {
            let unwanted = std::mem::take(&mut *idle);
            drop(idle);
            drop(unwanted);
        }
    }

    /// The nodes of every job that has ended.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// The workers in use.
    pub fn busy(&self) -> usize {
        self.size.workers - self.workers.free()
    }

    /// The jobs that wait, for a lane or for a worker.
    pub fn queued(&self) -> usize {
        self.quick_lane.waiting() + self.slow_lane.waiting() + self.workers.waiting()
    }

    fn lane(&self, is_large: bool) -> &Arc<Lane> {
        if is_large { &self.slow_lane } else { &self.quick_lane }
    }

    fn searcher(&self, seat: Seat) -> Searcher {
        let small = self.idle().small.pop();
        Searcher::hosted(small.unwrap_or_else(|| Table::new(Table::MIN_BYTES)), Box::new(seat))
    }

    fn idle(&self) -> MutexGuard<'_, IdleTables> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, Instant};

    use super::*;
    use crate::search::Limits;

    fn pool(queue: usize) -> Arc<Pool> {
        Pool::new(PoolSize {
            workers: 1,
            queue,
            default_threads: 1,
            table_bytes: 0,
            request_bytes: 0,
        })
    }

    /// Visits nodes until it is stopped.
    fn endless(limits: Limits) -> impl FnOnce(&mut Searcher) -> u64 {
        move |searcher| {
            searcher.begin(limits);
            while searcher.visit().is_ok() {}
            searcher.nodes()
        }
    }

    fn start_endless(pool: &Arc<Pool>) -> tokio::task::JoinHandle<Result<u64, PoolError>> {
        let pool = pool.clone();
        tokio::spawn(async move { pool.run(endless(Limits::default())).await })
    }

    async fn until(condition: impl Fn() -> bool) {
        let wait = async {
            while !condition() {
                tokio::time::sleep(Duration::from_millis(2)).await;
            }
        };
        tokio::time::timeout(Duration::from_secs(30), wait)
            .await
            .expect("the condition never held");
    }

    #[tokio::test]
    async fn a_full_queue_refuses_long_jobs_but_not_quick_ones_and_hanging_up_frees_it() {
        let pool = pool(1);
        let jobs = [start_endless(&pool), start_endless(&pool)];
        until(|| pool.workers.is_full()).await;
        assert_eq!(pool.run(endless(Limits::default())).await, Err(PoolError::Full));
        assert_eq!(pool.run(endless(Limits::default().nodes(1000))).await, Ok(1000));
        jobs.iter().for_each(|job| job.abort());
        until(|| pool.busy() == 0 && pool.queued() == 0).await;
    }

    #[tokio::test]
    async fn a_job_whose_time_runs_out_in_the_queue_has_still_searched() {
        let pool = pool(1);
        let running = start_endless(&pool);
        until(|| pool.busy() == 1).await;
        let limits = Limits::default().until(Instant::now() + Duration::from_millis(50));
        assert!(pool.run(endless(limits)).await.unwrap() >= 128);
        pool.drain();
        assert!(running.await.unwrap().unwrap() > 0);
    }

    #[tokio::test]
    async fn helpers_make_way_for_other_jobs_come_back_and_stop_on_a_hang_up() {
        let size = PoolSize { workers: 3, default_threads: 8, ..pool(0).size };
        let pool = Pool::new(size);
        let shared = tokio::spawn(pool.run(|searcher| {
            searcher.with_threads(
                None,
                || None,
                |searcher| {
                    searcher.begin(Limits::default());
                    let turn = |searcher: &mut Searcher, _: &()| {
                        (0..1000).try_for_each(|_| searcher.visit())
                    };
                    while searcher.share_out(&[(); 10_000], turn).iter().all(Result::is_ok) {}
                },
            );
        }));
        for _ in 0..3 {
            until(|| pool.busy() == 3).await;
            // With no queue, this would be refused if the helpers held their places.
            assert_eq!(pool.run(endless(Limits::default().nodes(1 << 24))).await, Ok(1 << 24));
        }
        shared.abort();
        until(|| pool.busy() == 0).await;
    }

    #[tokio::test]
    async fn a_panic_costs_one_job() {
        let pool = pool(0);
        assert_eq!(pool.run(|_| -> u64 { panic!("on purpose") }).await, Err(PoolError::Panicked));
        assert_eq!(pool.run(endless(Limits::default().nodes(1 << 20))).await, Ok(1 << 20));
    }
}
