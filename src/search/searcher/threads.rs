//! The threads of one search. The leader searches as it would alone, and its answer is the search's.
//! Helpers run the same search from the same root, and pass on what they find through the table or
//! their shared state. So a helper can come and go at any time, and no position crosses between threads.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::Searcher;
use crate::search::mcts::RootTallies;
use crate::search::plan::Algorithm;
use crate::search::solver::Claims;
use crate::search::tt::Table;
use crate::search::{Score, Stop};

/// A search this short is over before a thread could be of use.
const FIRST_CALL: Duration = Duration::from_micros(200);
/// How often a leader that is short of helpers asks again.
const LATER_CALLS: Duration = Duration::from_millis(2);
/// A helper writes to the shared state only once in this many nodes, as each write costs the others a cache miss.
const REPORT_NODES: u64 = 1024;
const STACK_BYTES: usize = 8 << 20;

/// Runs the leader's search, by the algorithm given, on a helper.
pub(crate) type Job = Arc<dyn Fn(&mut Searcher, Algorithm) + Send + Sync>;

/// What the leader of the tuned search is doing.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::search) enum Task {
    Deepen,
    /// Testing whether the root's `nth` legal move is worth `goal`.
    Prove {
        nth: u32,
        goal: Score,
    },
}

impl Task {
    fn packed(self) -> u64 {
        match self {
            Self::Deepen => 0,
            Self::Prove { nth, goal } => u64::from(nth + 1) << 32 | u64::from(goal.cast_unsigned()),
        }
    }

    fn unpacked(bits: u64) -> Self {
        let prove = |nth| Self::Prove { nth, goal: bits as Score };
        ((bits >> 32) as u32).checked_sub(1).map_or(Self::Deepen, prove)
    }
}

/// What the threads of a search share, beside the table.
#[derive(Default)]
pub(in crate::search) struct SharedState {
    is_done: AtomicBool,
    task: AtomicU64,
    /// The depth that the leader is searching.
    pub depth: AtomicU32,
    /// The helpers' nodes that the leader has yet to count.
    nodes: AtomicU64,
    /// The helpers at work, and how many more the search could use.
    helpers: AtomicUsize,
    wanted: AtomicUsize,
    pub claims: Claims,
    pub root: Mutex<RootTallies>,
}

impl SharedState {
    pub fn announce(&self, task: Task) {
        self.task.store(task.packed(), Relaxed);
    }
}

/// The threads that a leader may use.
pub(super) struct Threads {
    /// The most threads, its own included, that it may use, and that it has used at once.
    pub limit: usize,
    pub most: usize,
    job: Option<Job>,
    running: Option<Helpers>,
}

/// The helpers of one search.
struct Helpers {
    shared: Arc<SharedState>,
    job: Job,
    algorithm: Algorithm,
    threads: Vec<JoinHandle<()>>,
    started: usize,
    next_call: Instant,
}

/// However the search ends, no helper outlives it.
impl Drop for Helpers {
    fn drop(&mut self) {
        self.shared.is_done.store(true, Relaxed);
        // A helper's panic has been logged, and takes nothing from the answer.
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}

/// A helper's link to its leader.
pub(super) struct LeaderLink {
    shared: Arc<SharedState>,
    /// From 1.
    number: usize,
    shares_table: bool,
    task: Option<u64>,
    reported_nodes: u64,
}

pub(super) fn helper_thread() -> thread::Builder {
    thread::Builder::new().name("search helper".into()).stack_size(STACK_BYTES)
}

impl Searcher {
    /// Runs `search` on up to `limit` threads, or the host's default.
    /// Without a `job`, they serve only [`Searcher::share_out`].
    pub(crate) fn with_threads<T>(
        &mut self,
        limit: Option<usize>,
        job: impl FnOnce() -> Option<Job>,
        search: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let limit = limit.unwrap_or_else(|| self.host.default_threads());
        self.own_threads =
            (limit > 1).then(|| Threads { limit, most: 1, job: job(), running: None });
        let found = search(self);
        self.stop_helpers();
        self.own_threads = None;
        found
    }

    /// Gives helpers another job, from the next search on.
    pub(crate) fn assign_helpers(&mut self, job: impl FnOnce() -> Job) {
        if let Some(own_threads) = &mut self.own_threads {
            own_threads.job = Some(job());
        }
    }

    /// The most threads that it may use.
    pub(crate) fn thread_limit(&self) -> usize {
        self.own_threads.as_ref().map_or(1, |own_threads| own_threads.limit)
    }

    /// The most threads that have run at once.
    pub(crate) fn threads(&self) -> usize {
        self.own_threads.as_ref().map_or(1, |own_threads| own_threads.most)
    }

    /// Opens the search just begun to helpers, which run `algorithm`. It gives their shared state, if there may be any.
    pub(in crate::search) fn allow_helpers(
        &mut self,
        algorithm: Algorithm,
    ) -> Option<Arc<SharedState>> {
        if let Some(leader) = &self.leader {
            return Some(leader.shared.clone());
        }
        let own_threads = self.own_threads.as_mut()?;
        let job = own_threads.job.clone()?;
        let shared = Arc::new(SharedState {
            wanted: (own_threads.limit - 1).into(),
            ..SharedState::default()
        });
        let threads = Vec::new();
        let next_call = Instant::now() + FIRST_CALL;
        own_threads.running = Some(Helpers {
            shared: shared.clone(),
            job,
            algorithm,
            threads,
            started: 0,
            next_call,
        });
        Some(shared)
    }

    /// Stops the helpers, and counts the last of their nodes.
    pub(in crate::search) fn stop_helpers(&mut self) {
        if let Some(running) =
            self.own_threads.as_mut().and_then(|own_threads| own_threads.running.take())
        {
            let shared = running.shared.clone();
            drop(running);
            self.helpers_nodes += shared.nodes.load(Relaxed);
        }
    }

    /// 0 for the leader, and from 1 for its helpers.
    pub(in crate::search) fn thread_number(&self) -> usize {
        self.leader.as_ref().map_or(0, |leader| leader.number)
    }

    pub(crate) fn is_helper(&self) -> bool {
        self.leader.is_some()
    }

    pub(super) fn shares_table(&self) -> bool {
        self.leader.as_ref().is_some_and(|leader| leader.shares_table)
    }

    /// Where this thread starts on a list of `len` items, so that the threads are spread along it.
    pub(in crate::search) fn offset_in(&self, len: usize) -> usize {
        // The number with its bits reversed: 0, 1/2, 1/4, 3/4 and so on.
        crate::search::random::below((self.thread_number() as u64).reverse_bits(), len)
    }

    /// For a helper: the leader's task. Once that changes, the search stops with [`Stop::Nodes`].
    pub(in crate::search) fn take_task(&mut self) -> Task {
        let take = |leader: &mut LeaderLink| *leader.task.insert(leader.shared.task.load(Relaxed));
        Task::unpacked(self.leader.as_mut().map_or(0, take))
    }

    /// For a helper that has finished its task: waits for the stop that brings the next.
    pub(in crate::search) fn wait_for_task(&mut self) -> Stop {
        loop {
            match self.checkpoint() {
                Ok(()) => thread::yield_now(),
                Err(stop) => return stop,
            }
        }
    }

    /// The part of a checkpoint that concerns the other threads.
    pub(super) fn sync_threads(&mut self) -> Result<(), Stop> {
        if self.is_helper() { self.follow() } else { self.lead() }
    }

    fn follow(&mut self) -> Result<(), Stop> {
        self.report_nodes(REPORT_NODES);
        let Some(LeaderLink { shared, shares_table, task, .. }) = &self.leader else {
            return Ok(());
        };
        if shared.is_done.load(Relaxed) {
            return Err(Stop::Time);
        }
        if *shares_table {
            self.table.catch_up();
        }
        if task.is_some_and(|task| task != shared.task.load(Relaxed)) {
            Err(Stop::Nodes)
        } else {
            Ok(())
        }
    }

    /// Tells the leader of a helper's new nodes and entries, if the nodes are at least `least`.
    fn report_nodes(&mut self, least: u64) {
        let nodes = self.total_nodes();
        if let Some(leader) =
            self.leader.as_mut().filter(|leader| nodes - leader.reported_nodes >= least)
        {
            if leader.shares_table {
                self.table.report_entries();
            }
            leader.shared.nodes.fetch_add(nodes - leader.reported_nodes, Relaxed);
            leader.reported_nodes = nodes;
        }
    }

    fn lead(&mut self) -> Result<(), Stop> {
        let Some(Threads { running: Some(running), .. }) = &mut self.own_threads else {
            return Ok(());
        };
        if running.shared.nodes.load(Relaxed) > 0 {
            self.helpers_nodes += running.shared.nodes.swap(0, Relaxed);
            self.table.collect_entries();
        }
        let wanted = running.shared.wanted.load(Relaxed);
        if wanted == 0 || Instant::now() < running.next_call {
            return Ok(());
        }
        running.next_call = Instant::now() + LATER_CALLS;
        // MCTS keeps its tree where the table would be, so each thread grows its own.
        let shares_table = running.algorithm != Algorithm::Mcts;
        for _ in 0..wanted {
            let Some(helper) = self.host.helper() else { break };
            if shares_table {
                self.move_to_large_table()?;
            }
            self.start_helper(helper, shares_table);
        }
        Ok(())
    }

    fn start_helper(&mut self, mut helper: Self, shares_table: bool) {
        let Some(Threads { running: Some(running), most, .. }) = &mut self.own_threads else {
            return;
        };
        let own_table = shares_table.then(|| {
            (helper.spare, helper.on_large_table) = (self.spare.as_mut().map(Table::share), true);
            std::mem::replace(&mut helper.table, self.table.share())
        });
        running.threads.retain(|thread| !thread.is_finished());
        running.started += 1;
        let (shared, number) = (running.shared.clone(), running.started);
        let helpers = shared.helpers.fetch_add(1, Relaxed) + 1;
        helper.leader = Some(LeaderLink {
            shared: shared.clone(),
            number,
            shares_table,
            task: None,
            reported_nodes: 0,
        });
        let job = running.job.clone();
        let algorithm = running.algorithm;
        let spawned = helper_thread().spawn(move || {
            helper.enter_thread();
            job(&mut helper, algorithm);
            helper.report_nodes(0);
            // One that ran out of work is not replaced.
            let replacements = usize::from(helper.was_stopped);
            if let Some(table) = own_table {
                (helper.table, helper.spare, helper.on_large_table) = (table, None, false);
            }
            shared.helpers.fetch_sub(1, Relaxed);
            helper.retire();
            shared.wanted.fetch_add(replacements, Relaxed);
        });
        running.shared.wanted.fetch_sub(1, Relaxed);
        if let Ok(thread) = spawned {
            running.threads.push(thread);
            *most = (*most).max(1 + helpers);
        }
    }
}
