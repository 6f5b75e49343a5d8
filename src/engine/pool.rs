//! Runs searches on Tokio's blocking threads, so that long ones never hold up quick ones.
//!
//! Every job starts in the quick lane, with a cache-sized table. One that outstays its few
//! milliseconds or outgrows that table gives up its place, queues for a worker, and carries on where
//! it was. If its time runs out in the queue, it answers with what it found in the lane.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use futures_util::{Stream, StreamExt, future, stream};
use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};

use crate::search::{Host, Searcher, Stop, Table};

/// The most jobs that may wait for the quick lane.
const LANE_QUEUE: usize = 1024;
const LANE_TIME: Duration = Duration::from_millis(5);
/// A job has the lane for at least this many checkpoints, or a thread that was merely descheduled would lose it.
const LANE_CHECKPOINTS: u32 = 16;
/// How often a queued job looks up to see whether it is still wanted.
const QUEUE_POLL: Duration = Duration::from_millis(10);

#[derive(Clone, Copy)]
pub(crate) struct PoolSize {
    pub workers: usize,
    /// The most long searches that may wait for a worker.
    pub queue: usize,
    /// For each worker.
    pub table_bytes: usize,
}

impl PoolSize {
    /// The most threads that jobs can hold: in the lane, at work and in the queue.
    pub fn threads(self) -> usize {
        2 * self.workers + self.queue
    }
}

/// News of a watched job.
pub(crate) enum Update<P, T> {
    Progress(P),
    /// Always the last.
    Done(Result<T, PoolError>),
}

/// Runs `work` that is no search: here and now, or on a blocking thread if it `is_slow`.
pub(crate) async fn offload<T: Send + 'static>(
    is_slow: bool,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, PoolError> {
    if is_slow {
        tokio::task::spawn_blocking(work).await.map_err(|_| PoolError::Panicked)
    } else {
        Ok(work())
    }
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum PoolError {
    #[error("every worker is busy and the queue is full")]
    Full,
    #[error("the search failed")]
    Panicked,
}

pub(crate) struct Pool {
    size: PoolSize,
    lane: Gate,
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

/// A number of places, and a bounded, fair queue for them.
struct Gate {
    places: Arc<Semaphore>,
    waiting: AtomicUsize,
    queue: usize,
}

impl Gate {
    fn new(places: usize, queue: usize) -> Self {
        Self { places: Arc::new(Semaphore::new(places)), waiting: AtomicUsize::new(0), queue }
    }

    fn is_full(&self) -> bool {
        self.places.available_permits() == 0 && self.waiting.load(Relaxed) >= self.queue
    }

    async fn enter(&self) -> Result<OwnedSemaphorePermit, PoolError> {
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

struct OnDrop<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}

/// What a job shares with the request that waits for it.
#[derive(Default)]
struct Flags {
    abandoned: AtomicBool,
    refused: AtomicBool,
}

impl Pool {
    pub fn new(size: PoolSize) -> Arc<Self> {
        let (lane, workers) =
            (Gate::new(size.workers, LANE_QUEUE), Gate::new(size.workers, size.queue));
        Arc::new(Self {
            size,
            lane,
            workers,
            idle: Mutex::default(),
            draining: AtomicBool::new(false),
            nodes: AtomicU64::new(0),
        })
    }

    /// Runs `job`. Dropping the future stops its searches, since a blocking task cannot be aborted.
    pub async fn run<T: Send + 'static>(
        self: &Arc<Self>,
        job: impl FnOnce(&mut Searcher) -> T + Send + 'static,
    ) -> Result<T, PoolError> {
        let place = Some(self.lane.enter().await?);
        let flags = Arc::new(Flags::default());
        let _abandon = OnDrop(|| flags.abandoned.store(true, Relaxed));
        let (pool, job_flags) = (self.clone(), flags.clone());
        let result = tokio::task::spawn_blocking(move || {
            let small = pool.idle().small.pop().unwrap_or_else(|| Table::new(Table::MIN_BYTES));
            let seat = Seat {
                pool: pool.clone(),
                flags: job_flags,
                place,
                is_worker: false,
                since: Instant::now(),
                checkpoints: 0,
            };
            let mut searcher = Searcher::hosted(small, Box::new(seat));
            let result = job(&mut searcher);
            pool.nodes.fetch_add(searcher.total_nodes(), Relaxed);
            // The tables go back before the seat does, so that the next job finds them and makes no more.
            let (small, large, _seat) = searcher.into_parts();
            pool.put_back(small, large);
            result
        });
        let result = result.await.map_err(|_| PoolError::Panicked)?;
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
        let (pool, progress) = (self.clone(), sender.clone());
        let running = stream::once(async move {
            let result = pool
                .run(move |searcher| {
                    job(searcher, &mut |so_far| drop(progress.send(Update::Progress(so_far))))
                })
                .await;
            drop(sender.send(Update::Done(result)));
        });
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
        self.size.workers - self.workers.places.available_permits()
    }

    /// The jobs that wait, for the lane or for a worker.
    pub fn queued(&self) -> usize {
        self.lane.waiting.load(Relaxed) + self.workers.waiting.load(Relaxed)
    }

    fn put_back(&self, small: Table, large: Option<Table>) {
        let mut idle = self.idle();
        idle.small.push(small);
        idle.large_was_used |= large.is_some();
        idle.large.extend(large);
    }

    fn idle(&self) -> MutexGuard<'_, IdleTables> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A job's place in the pool. It lives in the job, so the place is held for as long as the thread is busy.
struct Seat {
    pool: Arc<Pool>,
    flags: Arc<Flags>,
    place: Option<OwnedSemaphorePermit>,
    is_worker: bool,
    since: Instant,
    checkpoints: u32,
}

impl Seat {
    fn check_wanted(&self) -> Result<(), Stop> {
        let is_long = self.is_worker || self.place.is_none();
        let unwanted = self.flags.abandoned.load(Relaxed) || self.flags.refused.load(Relaxed);
        if unwanted || (is_long && self.pool.draining.load(Relaxed)) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    fn become_worker(&mut self, deadline: Option<Instant>) -> Result<(), Stop> {
        self.place = None;
        self.check_wanted()?;
        let wait = async {
            let mut entry = std::pin::pin!(self.pool.workers.enter());
            loop {
                let left = deadline.map_or(QUEUE_POLL, |deadline| {
                    deadline.saturating_duration_since(Instant::now())
                });
                match tokio::time::timeout(left.min(QUEUE_POLL), &mut entry).await {
                    Ok(entered) => return Ok(entered),
                    Err(_) if left <= QUEUE_POLL => return Err(Stop::Time),
                    Err(_) => self.check_wanted()?,
                }
            }
        };
        self.place = Handle::current().block_on(wait)?.ok();
        self.is_worker = self.place.is_some();
        self.flags.refused.store(!self.is_worker, Relaxed);
        self.check_wanted()
    }
}

impl Host for Seat {
    fn checkpoint(&mut self, deadline: Option<Instant>) -> Result<(), Stop> {
        self.check_wanted()?;
        if self.is_worker {
            return Ok(());
        }
        self.checkpoints = self.checkpoints.saturating_add(1);
        // Under overload the lane is not spent on jobs that will be refused in the end.
        let outstayed = self.checkpoints > LANE_CHECKPOINTS
            && (self.since.elapsed() > LANE_TIME || self.pool.workers.is_full());
        if outstayed || self.place.is_none() { self.become_worker(deadline) } else { Ok(()) }
    }

    fn large_table(&mut self, deadline: Option<Instant>) -> Result<Table, Stop> {
        if !self.is_worker {
            self.become_worker(deadline)?;
        }
        Ok(self.pool.idle().large.pop().unwrap_or_else(|| Table::new(self.pool.size.table_bytes)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Limits;

    fn pool(queue: usize) -> Arc<Pool> {
        Pool::new(PoolSize { workers: 1, queue, table_bytes: 0 })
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
    async fn a_panic_costs_one_job() {
        let pool = pool(0);
        assert_eq!(pool.run(|_| -> u64 { panic!("on purpose") }).await, Err(PoolError::Panicked));
        assert_eq!(pool.run(endless(Limits::default().nodes(1 << 20))).await, Ok(1 << 20));
    }
}
