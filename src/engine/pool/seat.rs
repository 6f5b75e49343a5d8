//! The pool as a running search sees it: what stops it, and when it must move from the lane to a worker.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use tokio::runtime::Handle;
use tokio::sync::OwnedSemaphorePermit;

use super::Pool;
use super::gate::Loan;
use super::lane::Place;
use crate::search::{Host, Searcher, Stop, Table};

const LANE_TIME: Duration = Duration::from_millis(5);
/// A job has the lane for at least this many checkpoints, or a thread that was merely descheduled would lose it.
const LANE_CHECKPOINTS: u32 = 16;
/// How often a queued job looks up to see whether it is still wanted.
const QUEUE_POLL: Duration = Duration::from_millis(10);

/// What a job shares with the request that waits for it.
#[derive(Default)]
pub(super) struct Flags {
    pub abandoned: AtomicBool,
    pub refused: AtomicBool,
}

/// A job's place in the pool. It lives in the job, so the place is held for as long as the thread is busy.
pub(super) struct Seat {
    pool: Arc<Pool>,
    flags: Arc<Flags>,
    /// Its place in a lane, and later among the workers. Between the two it has neither.
    lane: Option<Arc<Place>>,
    worker: Option<OwnedSemaphorePermit>,
    /// A helper's place, which it gives up as soon as another job waits for a worker.
    loan: Option<Loan>,
    since: Instant,
    checkpoints: u32,
}

impl Seat {
    pub fn in_lane(pool: Arc<Pool>, flags: Arc<Flags>, place: Arc<Place>, is_large: bool) -> Self {
        Self {
            pool,
            flags,
            lane: Some(place),
            worker: None,
            loan: None,
            since: Instant::now(),
            // A large job's checkpoints may be far apart.
            checkpoints: if is_large { LANE_CHECKPOINTS } else { 0 },
        }
    }

    fn is_worker(&self) -> bool {
        self.worker.is_some() || self.loan.is_some()
    }

    fn leave_lane(&mut self) {
        self.lane.take().inspect(|place| place.leave());
    }

    fn check_wanted(&self) -> Result<(), Stop> {
        let is_long = self.lane.is_none();
        let unwanted = self.flags.abandoned.load(Relaxed) || self.flags.refused.load(Relaxed);
        let is_recalled = self.loan.is_some() && self.pool.workers.waiting() > 0;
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
        self.worker = Handle::current().block_on(wait)?.ok();
        self.flags.refused.store(self.worker.is_none(), Relaxed);
        self.check_wanted()
    }
}

impl Host for Seat {
    fn checkpoint(&mut self, deadline: Option<Instant>) -> Result<(), Stop> {
        self.check_wanted()?;
        if self.is_worker() {
            return Ok(());
        }
        self.checkpoints = self.checkpoints.saturating_add(1);
        // Under overload the lane is not spent on jobs that will be refused in the end.
        let outstayed = self.checkpoints > LANE_CHECKPOINTS
            && (self.since.elapsed() > LANE_TIME || self.pool.workers.is_full());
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
            self.worker = Some((workers.free() > 1).then(|| workers.try_enter())??);
            self.leave_lane();
        }
        let (pool, flags) = (self.pool.clone(), self.flags.clone());
        let loan = Some(pool.workers.lend()?);
        Some(self.pool.searcher(Self { pool, flags, lane: None, worker: None, loan, ..*self }))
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
