//! The threads of one search. The leader searches as it would alone, and its answer is the search's.
//! Helpers run the same search from the same root, and pass on what they find through the table or
//! the board. So a helper can come and go at any time, and no position crosses between threads.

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
/// A helper writes to the board only once in this many nodes, as each write costs the others a cache miss.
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
pub(in crate::search) struct Board {
    is_done: AtomicBool,
    task: AtomicU64,
    /// The depth that the leader is searching.
    pub depth: AtomicU32,
    /// The helpers' nodes that the leader has yet to count.
    nodes: AtomicU64,
    /// The helpers at work, and how many more the search could use.
    helpers: AtomicUsize,
    vacancies: AtomicUsize,
    pub claims: Claims,
    pub root: Mutex<RootTallies>,
}

impl Board {
    pub fn announce(&self, task: Task) {
        self.task.store(task.packed(), Relaxed);
    }
}

/// A leader's threads.
pub(super) struct Crew {
    /// The most threads, its own included, that it may use, and that it has used at once.
    pub limit: usize,
    pub most: usize,
    job: Option<Job>,
    shift: Option<Shift>,
}

/// The helpers of one search.
struct Shift {
    board: Arc<Board>,
    job: Job,
    algorithm: Algorithm,
    threads: Vec<JoinHandle<()>>,
    enlisted: usize,
    next_call: Instant,
}

/// However the search ends, no helper outlives it.
impl Drop for Shift {
    fn drop(&mut self) {
        self.board.is_done.store(true, Relaxed);
        // A helper's panic has been logged, and takes nothing from the answer.
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}

/// A helper's place.
pub(super) struct Post {
    board: Arc<Board>,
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
        self.crew = (limit > 1).then(|| Crew { limit, most: 1, job: job(), shift: None });
        let found = search(self);
        self.dismiss_helpers();
        self.crew = None;
        found
    }

    /// Gives helpers another job, from the next search on.
    pub(crate) fn assign_helpers(&mut self, job: impl FnOnce() -> Job) {
        if let Some(crew) = &mut self.crew {
            crew.job = Some(job());
        }
    }

    /// The most threads that it may use.
    pub(crate) fn thread_limit(&self) -> usize {
        self.crew.as_ref().map_or(1, |crew| crew.limit)
    }

    /// The most threads that have run at once.
    pub(crate) fn threads(&self) -> usize {
        self.crew.as_ref().map_or(1, |crew| crew.most)
    }

    /// Opens the search just begun to helpers, which run `algorithm`. It gives their board, if there may be any.
    pub(in crate::search) fn call_helpers(&mut self, algorithm: Algorithm) -> Option<Arc<Board>> {
        if let Some(post) = &self.post {
            return Some(post.board.clone());
        }
        let crew = self.crew.as_mut()?;
        let job = crew.job.clone()?;
        let board = Arc::new(Board { vacancies: (crew.limit - 1).into(), ..Board::default() });
        let (threads, next_call) = (Vec::new(), Instant::now() + FIRST_CALL);
        crew.shift =
            Some(Shift { board: board.clone(), job, algorithm, threads, enlisted: 0, next_call });
        Some(board)
    }

    /// Stops the helpers, and counts the last of their nodes.
    pub(in crate::search) fn dismiss_helpers(&mut self) {
        if let Some(shift) = self.crew.as_mut().and_then(|crew| crew.shift.take()) {
            let board = shift.board.clone();
            drop(shift);
            self.helpers_nodes += board.nodes.load(Relaxed);
        }
    }

    /// 0 for the leader, and from 1 for its helpers.
    pub(in crate::search) fn thread_number(&self) -> usize {
        self.post.as_ref().map_or(0, |post| post.number)
    }

    pub(crate) fn is_helper(&self) -> bool {
        self.post.is_some()
    }

    pub(super) fn shares_table(&self) -> bool {
        self.post.as_ref().is_some_and(|post| post.shares_table)
    }

    /// Where this thread starts on a list of `len` items, so that the threads are spread along it.
    pub(in crate::search) fn offset_in(&self, len: usize) -> usize {
        // The number with its bits reversed: 0, 1/2, 1/4, 3/4 and so on.
        crate::search::random::below((self.thread_number() as u64).reverse_bits(), len)
    }

    /// For a helper: the leader's task. Once that changes, the search stops with [`Stop::Nodes`].
    pub(in crate::search) fn take_task(&mut self) -> Task {
        let take = |post: &mut Post| *post.task.insert(post.board.task.load(Relaxed));
        Task::unpacked(self.post.as_mut().map_or(0, take))
    }

    /// For a helper that has finished its task: waits for the stop that brings the next.
    pub(in crate::search) fn stand_by(&mut self) -> Stop {
        loop {
            match self.checkpoint() {
                Ok(()) => thread::yield_now(),
                Err(stop) => return stop,
            }
        }
    }

    /// The part of a checkpoint that concerns the other threads.
    pub(super) fn meet_crew(&mut self) -> Result<(), Stop> {
        if self.is_helper() { self.follow() } else { self.lead() }
    }

    fn follow(&mut self) -> Result<(), Stop> {
        self.report_nodes(REPORT_NODES);
        let Some(Post { board, shares_table, task, .. }) = &self.post else { return Ok(()) };
        if board.is_done.load(Relaxed) {
            return Err(Stop::Time);
        }
        if *shares_table {
            self.table.catch_up();
        }
        if task.is_some_and(|task| task != board.task.load(Relaxed)) {
            Err(Stop::Nodes)
        } else {
            Ok(())
        }
    }

    /// Tells the leader of a helper's new nodes and entries, if the nodes are at least `least`.
    fn report_nodes(&mut self, least: u64) {
        let nodes = self.total_nodes();
        if let Some(post) = self.post.as_mut().filter(|post| nodes - post.reported_nodes >= least) {
            if post.shares_table {
                self.table.hand_in_entries();
            }
            post.board.nodes.fetch_add(nodes - post.reported_nodes, Relaxed);
            post.reported_nodes = nodes;
        }
    }

    fn lead(&mut self) -> Result<(), Stop> {
        let Some(Crew { shift: Some(shift), .. }) = &mut self.crew else { return Ok(()) };
        if shift.board.nodes.load(Relaxed) > 0 {
            self.helpers_nodes += shift.board.nodes.swap(0, Relaxed);
            self.table.collect_entries();
        }
        let vacancies = shift.board.vacancies.load(Relaxed);
        if vacancies == 0 || Instant::now() < shift.next_call {
            return Ok(());
        }
        shift.next_call = Instant::now() + LATER_CALLS;
        // MCTS keeps its tree where the table would be, so each thread grows its own.
        let shares_table = shift.algorithm != Algorithm::Mcts;
        for _ in 0..vacancies {
            let Some(helper) = self.host.helper() else { break };
            if shares_table {
                self.move_to_large_table()?;
            }
            self.enlist(helper, shares_table);
        }
        Ok(())
    }

    fn enlist(&mut self, mut helper: Self, shares_table: bool) {
        let Some(Crew { shift: Some(shift), most, .. }) = &mut self.crew else { return };
        let own_table = shares_table.then(|| {
            (helper.spare, helper.on_large_table) = (self.spare.as_mut().map(Table::share), true);
            std::mem::replace(&mut helper.table, self.table.share())
        });
        shift.threads.retain(|thread| !thread.is_finished());
        shift.enlisted += 1;
        let (board, number) = (shift.board.clone(), shift.enlisted);
        let helpers = board.helpers.fetch_add(1, Relaxed) + 1;
        helper.post = Some(Post {
            board: board.clone(),
            number,
            shares_table,
            task: None,
            reported_nodes: 0,
        });
        let (job, algorithm) = (shift.job.clone(), shift.algorithm);
        let spawned = helper_thread().spawn(move || {
            helper.enter_thread();
            job(&mut helper, algorithm);
            helper.report_nodes(0);
            // One that ran out of work is not replaced.
            let vacancy = usize::from(helper.was_stopped);
            if let Some(table) = own_table {
                (helper.table, helper.spare, helper.on_large_table) = (table, None, false);
            }
            board.helpers.fetch_sub(1, Relaxed);
            helper.retire();
            board.vacancies.fetch_add(vacancy, Relaxed);
        });
        shift.board.vacancies.fetch_sub(1, Relaxed);
        if let Ok(thread) = spawned {
            shift.threads.push(thread);
            *most = (*most).max(1 + helpers);
        }
    }
}
