//! Runs searches on Tokio's blocking threads, so that long ones never hold up quick ones.
//!
//! Every job starts in the quick lane, with a cache-sized table. One that outstays its few
//! milliseconds or outgrows that table gives up its place, queues for a worker, and carries on where
//! it was. If its time runs out in the queue, it answers with what it found in the lane.
//!
//! A request that needs much memory takes long just to read and to write, with no checkpoint on the way.
//! So it starts in a slow lane instead. Each scripted game has a lane of its own.
//!
//! A search's extra threads are workers on loan, which go back as soon as another job waits for one.

pub(crate) mod allocator;
mod gate;
mod host;
#[cfg_attr(not(feature = "scripts"), allow(dead_code))]
mod job;
mod lane;
pub(crate) mod memory;
#[cfg_attr(not(feature = "scripts"), allow(dead_code))]
mod script_lane;
#[cfg(feature = "scripts")]
mod supervisor;

use std::collections::HashMap;
use std::pin::pin;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use futures_util::future::Either;
use futures_util::{Stream, StreamExt, future, stream};
use tokio::sync::mpsc;

use self::gate::{Gate, OnDrop};
use self::host::PoolHost;
use self::job::Job;
use self::lane::{Lane, Threads};
use self::memory::{Budget, Lease};
use self::script_lane::ScriptLane;
use super::ScriptName;
use crate::input::InputError;
use crate::search::{Searcher, Table};

/// The deepest search of the largest board needs about a quarter of this. Pages never touched cost nothing.
pub(crate) const STACK_BYTES: usize = 8 << 20;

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
    #[error(transparent)]
    Script(InputError),
}

pub(crate) struct Pool {
    size: PoolSize,
    pub budget: Arc<Budget>,
    quick_lane: Arc<Lane>,
    slow_lane: Arc<Lane>,
    script_lanes: Mutex<HashMap<ScriptName, Arc<ScriptLane>>>,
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
            quick_lane: Lane::new(size.workers, Threads::Shared),
            slow_lane: Lane::new(size.workers, Threads::Shared),
            script_lanes: Mutex::default(),
            workers: Gate::new(size.workers, size.queue),
            idle: Mutex::default(),
            draining: AtomicBool::new(false),
            nodes: AtomicU64::new(0),
        })
    }

    /// Runs `work` that plays no move and whose size is bounded: here and now, or in a lane if it `is_slow` or its request is large.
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

    /// Runs `work`, in the lane of the `script` that it may call. Dropping the future stops it at its
    /// next checkpoint, since a blocking task cannot be aborted.
    pub fn run<T, W>(
        self: &Arc<Self>,
        script: Option<ScriptName>,
        work: W,
    ) -> impl Future<Output = Result<T, PoolError>> + use<T, W>
    where
        T: Send + 'static,
        W: FnOnce(&mut Searcher) -> T + Send + 'static,
    {
        let job = Job::of(script.map(|script| self.script_lane(script)));
        // The lease is taken now, since a stream polls this after its handler has returned.
        self.clone().run_under(Lease::current(), job, work)
    }

    async fn run_under<T: Send + 'static>(
        self: Arc<Self>,
        lease: Option<Arc<Lease>>,
        job: Arc<Job>,
        work: impl FnOnce(&mut Searcher) -> T + Send + 'static,
    ) -> Result<T, PoolError> {
        let is_large = lease.as_deref().is_some_and(Lease::is_large);
        let _abandon = OnDrop(|| job.abandoned.store(true, Relaxed));
        let lane = job.script.as_ref().map_or(self.lane(is_large), |script| &script.lane);
        let queued = Instant::now();
        let pool = self.clone();
        let own_job = job.clone();
        let running = pin!(lane.run(move |place| {
            own_job.script.iter().try_for_each(|script| script.admit(queued))?;
            let host = PoolHost::in_lane(pool.clone(), own_job, place.clone(), is_large);
            let mut searcher = pool.searcher(host);
            searcher.enter_thread();
            let result = memory::lend(lease, || work(&mut searcher));
            pool.nodes.fetch_add(searcher.total_nodes(), Relaxed);
            searcher.retire();
            Ok(result)
        }));
        match future::select(pin!(job.failure.wait()), running).await {
            Either::Left((error, _)) => Err(PoolError::Script(error.clone())),
            Either::Right(_) if job.refused.load(Relaxed) => Err(PoolError::Full),
            Either::Right((result, _)) => result?,
        }
    }

    /// Runs a job that reports its progress. Dropping the stream stops it.
    pub fn run_watched<P, T, J>(
        self: &Arc<Self>,
        script: Option<ScriptName>,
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
        let job = self.run(script, move |searcher| {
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

    pub fn is_draining(&self) -> bool {
        self.draining.load(Relaxed)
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
        let for_scripts: usize =
            lock(&self.script_lanes).values().map(|it| it.lane.waiting()).sum();
        self.quick_lane.waiting() + self.slow_lane.waiting() + for_scripts + self.workers.waiting()
    }

    fn lane(&self, is_large: bool) -> &Arc<Lane> {
        if is_large { &self.slow_lane } else { &self.quick_lane }
    }

    fn script_lane(&self, script: ScriptName) -> Arc<ScriptLane> {
        let mut lanes = lock(&self.script_lanes);
        lanes.entry(script).or_insert_with(|| ScriptLane::new(self.size.workers)).clone()
    }

    fn searcher(&self, seat: PoolHost) -> Searcher {
        let small = self.idle().small.pop();
        Searcher::hosted(small.unwrap_or_else(|| Table::new(Table::MIN_BYTES)), Box::new(seat))
    }

    fn idle(&self) -> MutexGuard<'_, IdleTables> {
        lock(&self.idle)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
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
        tokio::spawn(async move { pool.run(None, endless(Limits::default())).await })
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
        assert_eq!(pool.run(None, endless(Limits::default())).await, Err(PoolError::Full));
        assert_eq!(pool.run(None, endless(Limits::default().nodes(1000))).await, Ok(1000));
        jobs.iter().for_each(|job| job.abort());
        until(|| pool.busy() == 0 && pool.queued() == 0).await;
    }

    #[tokio::test]
    async fn a_job_whose_time_runs_out_in_the_queue_has_still_searched() {
        let pool = pool(1);
        let running = start_endless(&pool);
        until(|| pool.busy() == 1).await;
        let limits = Limits::default().until(Instant::now() + Duration::from_millis(50));
        assert!(pool.run(None, endless(limits)).await.unwrap() >= 128);
        pool.drain();
        assert!(running.await.unwrap().unwrap() > 0);
    }

    #[tokio::test]
    async fn a_job_with_no_deadline_waits_for_a_worker() {
        let pool = pool(1);
        let running = start_endless(&pool);
        until(|| pool.busy() == 1).await;
        let waiting = tokio::spawn(pool.run(None, |searcher| searcher.claim_memory(None).is_ok()));
        tokio::time::sleep(Duration::from_millis(100)).await;
        running.abort();
        assert_eq!(waiting.await.unwrap(), Ok(true));
    }

    #[tokio::test]
    async fn helpers_make_way_for_other_jobs_come_back_and_stop_on_a_hang_up() {
        let size = PoolSize { workers: 3, default_threads: 8, ..pool(0).size };
        let pool = Pool::new(size);
        let shared = tokio::spawn(pool.run(None, |searcher| {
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
            assert_eq!(
                pool.run(None, endless(Limits::default().nodes(1 << 24))).await,
                Ok(1 << 24)
            );
        }
        shared.abort();
        until(|| pool.busy() == 0).await;
    }

    #[tokio::test]
    async fn a_panic_costs_one_job() {
        let pool = pool(0);
        assert_eq!(
            pool.run(None, |_| -> u64 { panic!("on purpose") }).await,
            Err(PoolError::Panicked)
        );
        assert_eq!(pool.run(None, endless(Limits::default().nodes(1 << 20))).await, Ok(1 << 20));
    }
}
