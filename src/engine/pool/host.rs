//! The pool as a running search sees it: what stops it, and when it must move from the lane to a worker.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use tokio::runtime::Handle;

use super::Pool;
use super::job::{Job, WorkerPlace};
use super::lane::Place;
#[cfg(feature = "scripts")]
use super::supervisor::JobThread;
use crate::search::{Host, Searcher, Stop, Table};

const LANE_TIME: Duration = Duration::from_millis(5);
/// A job has the lane for at least this many checkpoints, or a thread that was merely descheduled would lose it.
const LANE_CHECKPOINTS: u32 = 16;
/// A script's job leaves after this long even so, since its checkpoints may be a second apart.
const MOST_LANE_TIME: Duration = Duration::from_millis(50);
/// How often a queued job looks up to see whether it is still wanted.
const QUEUE_POLL: Duration = Duration::from_millis(10);

/// A job's place in the pool. It lives in the job, so the place is held for as long as the thread is busy.
pub(super) struct PoolHost {
    pool: Arc<Pool>,
    job: Arc<Job>,
    /// Its place in a lane, and later among the workers. Between the two it has neither.
    lane: Option<Arc<Place>>,
    worker: Option<Arc<WorkerPlace>>,
    /// Whether that is a helper's place, which it gives up as soon as another job waits for a worker.
    is_on_loan: bool,
    #[cfg(feature = "scripts")]
    thread: Option<Arc<JobThread>>,
    since: Instant,
    checkpoints: u32,
}

impl PoolHost {
    pub fn in_lane(pool: Arc<Pool>, job: Arc<Job>, place: Arc<Place>, is_large: bool) -> Self {
        job.lane_place.get_or_init(|| place.clone());
        // A large job's checkpoints may be far apart.
        let checkpoints = if is_large { LANE_CHECKPOINTS } else { 0 };
        Self { lane: Some(place), checkpoints, ..Self::unplaced(pool, job) }
    }

    fn unplaced(pool: Arc<Pool>, job: Arc<Job>) -> Self {
        Self {
            pool,
            job,
            lane: None,
            worker: None,
            is_on_loan: false,
            #[cfg(feature = "scripts")]
            thread: None,
            since: Instant::now(),
            checkpoints: 0,
        }
    }

    fn is_worker(&self) -> bool {
        self.worker.is_some()
    }

    fn leave_lane(&mut self) {
        self.lane.take().inspect(|place| place.leave());
    }

    fn check_wanted(&self) -> Result<(), Stop> {
        let is_long = self.lane.is_none();
        let unwanted = self.job.abandoned.load(Relaxed) || self.job.refused.load(Relaxed);
        let is_recalled = self.is_on_loan && self.pool.workers.waiting() > 0;
        if unwanted || is_recalled || (is_long && self.pool.draining.load(Relaxed)) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    fn become_worker(&mut self, deadline: Option<Instant>) -> Result<(), Stop> {
        self.leave_lane();
        self.check_wanted()?;
        let wait = async {
            let mut entry = std::pin::pin!(self.pool.workers.enter());
            loop {
                let left = deadline.map_or(Duration::MAX, |deadline| {
                    deadline.saturating_duration_since(Instant::now())
                });
                match tokio::time::timeout(left.min(QUEUE_POLL), &mut entry).await {
                    Ok(entered) => return Ok(entered),
                    Err(_) if left <= QUEUE_POLL => return Err(Stop::Time),
                    Err(_) => self.check_wanted()?,
                }
            }
        };
        self.worker = Handle::current().block_on(wait)?.ok().map(|place| self.job.hold(place));
        self.job.refused.store(self.worker.is_none(), Relaxed);
        self.check_wanted()
    }
}

impl Host for PoolHost {
    fn checkpoint(&mut self, deadline: Option<Instant>) -> Result<(), Stop> {
        self.check_wanted()?;
        if self.is_worker() {
            return Ok(());
        }
        self.checkpoints = self.checkpoints.saturating_add(1);
        // Under overload the lane is not spent on jobs that will be refused in the end.
        let outstayed = if self.checkpoints > LANE_CHECKPOINTS {
            self.since.elapsed() > LANE_TIME || self.pool.workers.is_full()
        } else {
            self.job.script.is_some() && self.since.elapsed() > MOST_LANE_TIME
        };
        if outstayed || self.lane.is_none() { self.become_worker(deadline) } else { Ok(()) }
    }

    fn large_table(&mut self, deadline: Option<Instant>) -> Result<Table, Stop> {
        if !self.is_worker() {
            self.become_worker(deadline)?;
        }
        Ok(self.pool.idle().large.pop().unwrap_or_else(|| Table::new(self.pool.size.table_bytes)))
    }

    fn helper(&mut self) -> Option<Searcher> {
        if !self.is_worker() {
            let workers = &self.pool.workers;
            let place = (workers.free() > 1).then(|| workers.try_enter())??;
            self.worker = Some(self.job.hold(place));
            self.leave_lane();
        }
        let worker = Some(self.job.hold(self.pool.workers.lend()?));
        let host = Self::unplaced(self.pool.clone(), self.job.clone());
        Some(self.pool.searcher(Self { worker, is_on_loan: true, ..host }))
    }

    #[cfg(feature = "scripts")]
    fn enter_thread(&mut self) {
        self.thread = self.job.script.is_some().then(|| JobThread::enter(self.job.clone()));
    }

    fn default_threads(&self) -> usize {
        self.pool.size.default_threads
    }

    fn take_back(&mut self, small: Table, large: Option<Table>) {
        let mut idle = self.pool.idle();
        idle.small.push(small);
        idle.large_was_used |= large.is_some();
        idle.large.extend(large);
    }
}
