//! What every search runs on: its node count, its stop checks and its transposition table.

mod share_out;
mod threads;

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use bytemuck::Pod;

pub(crate) use self::threads::Job;
use self::threads::{LeaderLink, Threads};
pub(super) use self::threads::{SharedState, Task};
use super::host::{Alone, Host};
use super::pvs::History;
use super::tt::Table;
use super::{Limits, Stop};

/// The clock and the host are consulted once in this many nodes.
const CHECKPOINT_NODES: u64 = 128;
/// The stack that a search may take, which leaves its caller room on a thread of 2 MB. Only a game with
/// large positions reaches this before the ply limits.
const MAX_STACK_BYTES: usize = 1536 << 10;

/// Flags that a game with slow calls sets, and that the search reads at each node.
#[derive(Default)]
pub(crate) struct GameSignals {
    /// A call has failed, so the search must stop as if its time were up.
    pub failed: AtomicBool,
    /// The positions held take much memory, so the current line must end as at a ply limit.
    pub low_on_memory: AtomicBool,
}

/// Runs searches one after another, reusing its memory. No search is affected by those before it.
pub struct Searcher {
    /// The cache-sized table that a search starts in, until it moves to the large one.
    pub(super) table: Table,
    /// Whichever of the small and the large table is not in use.
    spare: Option<Table>,
    on_large_table: bool,
    pub(super) keeps_table: bool,
    /// How well each move did in earlier searches, where the table is kept too.
    pub(super) kept_history: Option<History>,
    host: Box<dyn Host>,
    /// Whether the host has stopped a search.
    was_stopped: bool,
    /// The threads that this one may call on, or its own place among another's.
    own_threads: Option<Threads>,
    leader: Option<LeaderLink>,
    limits: Limits,
    nodes: u64,
    helpers_nodes: u64,
    earlier_nodes: u64,
    next_checkpoint: u64,
    /// The stack's address when the search began.
    stack_base: usize,
    /// How far from there it may go.
    stack_bytes: usize,
    /// Whether the next search is a later stage of the last one.
    continues_count: bool,
    signals: Option<Arc<GameSignals>>,
}

impl Searcher {
    /// A searcher whose table grows to `table_bytes`, rounded down to a power of two, if a search needs it.
    pub fn new(table_bytes: usize) -> Self {
        Self::cancellable(table_bytes, || false)
    }

    /// A searcher that answers with its best move so far once `should_stop` returns true. Each thread of
    /// a search asks it.
    pub fn cancellable(
        table_bytes: usize,
        should_stop: impl FnMut() -> bool + Send + 'static,
    ) -> Self {
        let should_stop = Arc::new(Mutex::new(should_stop));
        Self::hosted(Table::new(Table::MIN_BYTES), Box::new(Alone { table_bytes, should_stop }))
    }

    pub(crate) fn hosted(small_table: Table, host: Box<dyn Host>) -> Self {
        Self {
            table: small_table,
            spare: None,
            on_large_table: false,
            keeps_table: false,
            kept_history: None,
            host,
            was_stopped: false,
            own_threads: None,
            leader: None,
            limits: Limits::default(),
            nodes: 0,
            helpers_nodes: 0,
            earlier_nodes: 0,
            next_checkpoint: 0,
            stack_base: 0,
            stack_bytes: MAX_STACK_BYTES,
            continues_count: false,
            signals: None,
        }
    }

    /// Lets each search use what earlier ones stored. They must all be of one game under one set of
    /// rules, and their node counts are no longer repeatable.
    #[doc(hidden)]
    pub fn keeping_table(self) -> Self {
        Self { keeps_table: true, ..self }
    }

    /// Runs `searches` on one table, which starts empty, so that each uses what the others stored.
    pub(crate) fn sharing_table<T>(&mut self, searches: impl FnOnce(&mut Self) -> T) -> T {
        self.use_small_table();
        self.table.next_generation();
        let kept_before = std::mem::replace(&mut self.keeps_table, true);
        let found = searches(self);
        (self.keeps_table, self.kept_history) = (kept_before, None);
        found
    }

    /// Starts the next search on an empty table. Its memory is reused, as freeing it can outlast a move.
    pub(crate) fn forget_table(&mut self) {
        (self.nodes, self.helpers_nodes, self.earlier_nodes) = (0, 0, 0);
    }

    /// Makes the next search go as if it were the first.
    pub(crate) fn forget_all(&mut self) {
        self.forget_table();
        self.kept_history = None;
    }

    /// Tells the host that this is the thread that will search.
    pub(crate) fn enter_thread(&mut self) {
        self.host.enter_thread();
    }

    /// Gives the tables back to the host before the host itself goes, so that its next search finds them.
    pub(crate) fn retire(mut self) {
        self.use_small_table();
        self.host.take_back(self.table, self.spare);
    }

    /// Starts a search from nothing.
    pub(crate) fn begin(&mut self, limits: Limits) {
        self.stop_helpers();
        let keeps_table = self.keeps_table && self.total_nodes() > 0 && !self.table.is_lent();
        if !keeps_table && !self.shares_table() {
            self.use_small_table();
            self.table.next_generation();
        }
        // A helper goes on until its leader is done.
        self.limits = if self.is_helper() { Limits::default() } else { limits };
        (self.stack_base, self.stack_bytes) = (stack_address(), MAX_STACK_BYTES);
        if !std::mem::take(&mut self.continues_count) {
            self.earlier_nodes = self.total_nodes();
            (self.nodes, self.helpers_nodes) = (0, 0);
        }
        self.set_next_checkpoint();
    }

    /// Makes the next search count its nodes on from this one's, as a later stage of it.
    pub(crate) fn continue_count(&mut self) {
        self.continues_count = true;
    }

    /// Runs `searches`, which look at the clock and at `signals` before every node.
    #[cfg(feature = "scripts")]
    pub(crate) fn with_signals<T>(
        &mut self,
        signals: Arc<GameSignals>,
        searches: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.signals = Some(signals);
        let found = searches(self);
        self.signals = None;
        found
    }

    /// Waits until the host allows this search more memory, which it shows by giving the large table.
    pub(crate) fn claim_memory(&mut self, deadline: Option<Instant>) -> Result<(), Stop> {
        if self.spare.is_none() {
            self.spare = Some(self.host.large_table(deadline)?);
        }
        Ok(())
    }

    /// The table's memory, for a search that keeps something else there. It starts out as garbage.
    #[inline(always)]
    pub(crate) fn arena<T: Pod>(&mut self) -> &mut [T] {
        let bytes = self.table.lend();
        let whole = bytes.len() - bytes.len() % size_of::<T>();
        bytemuck::cast_slice_mut(&mut bytes[..whole])
    }

    /// Moves the arena to the large table, unless it is there already.
    #[cold]
    pub(crate) fn enlarge_arena(&mut self) -> Result<(), Stop> {
        self.use_large_table(|large, small| {
            large.lend()[..Table::MIN_BYTES].copy_from_slice(&small.lend()[..Table::MIN_BYTES]);
        })
    }

    /// This thread's nodes, by which work is measured out.
    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The nodes of all the threads, which are reported.
    pub(crate) fn all_nodes(&self) -> u64 {
        self.nodes + self.helpers_nodes
    }

    /// The nodes of this search and all before it, or since a kept table was last forgotten.
    pub(crate) fn total_nodes(&self) -> u64 {
        self.earlier_nodes + self.all_nodes()
    }

    /// Counts a position that is about to be looked at, unless the search must stop.
    #[inline(always)]
    pub(crate) fn visit(&mut self) -> Result<(), Stop> {
        if self.nodes >= self.next_checkpoint {
            self.checkpoint()?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// A checkpoint for work that visits no nodes. It may wait for a worker, but not past `deadline`.
    pub(crate) fn pause(&mut self, deadline: Option<Instant>) -> Result<(), Stop> {
        consult(self.host.as_mut(), &mut self.was_stopped, deadline)
    }

    /// The table, and the checkpoint for work on it that visits no nodes.
    pub(super) fn table_and_pause(&mut self) -> (&mut Table, impl FnMut() -> Result<(), Stop>) {
        let Self { table, host, was_stopped, limits, .. } = self;
        (table, || consult(host.as_mut(), was_stopped, limits.deadline))
    }

    /// A checkpoint that visits no node, within the current search's deadline.
    pub(crate) fn check_clock(&mut self) -> Result<(), Stop> {
        self.pause(self.limits.deadline)
    }

    /// Whether the current line must end here, as at a ply limit.
    #[inline(always)]
    pub(super) fn is_low_on_stack(&self) -> bool {
        self.stack_base.abs_diff(stack_address()) > self.stack_bytes
    }

    /// Runs `part` of a search on at most `quota` more nodes. `None` means that they were too few.
    pub(crate) fn with_quota<T>(
        &mut self,
        quota: u64,
        part: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let whole = self.limits.nodes;
        let end = self.nodes.saturating_add(quota);
        let quota_binds = whole.is_none_or(|whole| end < whole);
        if quota_binds {
            self.limits.nodes = Some(end);
            self.next_checkpoint = self.next_checkpoint.min(end);
        }
        let result = part(self);
        self.limits.nodes = whole;
        match result {
            Err(Stop::Nodes) if quota_binds => Ok(None),
            result => result.map(Some),
        }
    }

    /// The table for a position. Cheap ones stay in the small table: fetching from the large one
    /// takes longer than searching them again.
    #[inline(always)]
    pub(super) fn table_for(&mut self, cheap: bool) -> &mut Table {
        match &mut self.spare {
            Some(small) if cheap && self.on_large_table => small,
            _ => &mut self.table,
        }
    }

    /// Enlarges the table if it is filling up. Searches that store call this at each node.
    #[inline(always)]
    pub(super) fn make_room(&mut self) -> Result<(), Stop> {
        if self.table.is_crowded() { self.enlarge_table() } else { Ok(()) }
    }

    #[cold]
    fn enlarge_table(&mut self) -> Result<(), Stop> {
        self.move_to_large_table()?;
        let (table, pause) = self.table_and_pause();
        table.grow(pause)
    }

    pub(super) fn move_to_large_table(&mut self) -> Result<(), Stop> {
        self.use_large_table(|large, small| large.restart_from(small))
    }

    /// Moves to the large table, once `take_over` has filled it from the small one.
    fn use_large_table(
        &mut self,
        take_over: impl FnOnce(&mut Table, &mut Table),
    ) -> Result<(), Stop> {
        self.claim_memory(self.limits.deadline)?;
        if let Some(large) = self.spare.as_mut().filter(|_| !self.on_large_table) {
            take_over(large, &mut self.table);
            std::mem::swap(large, &mut self.table);
            self.on_large_table = true;
        }
        Ok(())
    }

    fn use_small_table(&mut self) {
        if std::mem::take(&mut self.on_large_table)
            && let Some(small) = &mut self.spare
        {
            std::mem::swap(&mut self.table, small);
        }
    }

    #[cold]
    fn checkpoint(&mut self) -> Result<(), Stop> {
        if self.limits.nodes.is_some_and(|limit| self.nodes >= limit) {
            return Err(Stop::Nodes);
        }
        if let Some(signals) = &self.signals {
            if signals.failed.load(Relaxed) {
                return Err(Stop::Time);
            }
            self.stack_bytes =
                if signals.low_on_memory.load(Relaxed) { 0 } else { MAX_STACK_BYTES };
        }
        self.pause(self.limits.deadline)?;
        self.sync_threads()?;
        self.set_next_checkpoint();
        Ok(())
    }

    fn set_next_checkpoint(&mut self) {
        let interval = if self.signals.is_some() { 1 } else { CHECKPOINT_NODES };
        self.next_checkpoint = (self.nodes + interval).min(self.limits.nodes.unwrap_or(u64::MAX));
    }
}

/// Roughly where the stack has got to.
#[inline(always)]
fn stack_address() -> usize {
    let marker = 0_u8;
    (&raw const marker).addr()
}

fn consult(
    host: &mut dyn Host,
    was_stopped: &mut bool,
    deadline: Option<Instant>,
) -> Result<(), Stop> {
    if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
        return Err(Stop::Time);
    }
    host.checkpoint(deadline).inspect_err(|_| *was_stopped = true)
}
