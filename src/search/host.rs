//! Whoever runs a search: it can stop it, make it wait its turn, and lend it memory and threads.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use super::Searcher;
use super::tt::Table;

/// Why a search was cut short. It unwinds as an error, so no unfinished score is ever kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// The deadline passed, or the caller wants the answer now.
    Time,
    /// The node budget is spent.
    Nodes,
}

pub(crate) trait Host: Send {
    /// Called every few microseconds. May block, but not past `deadline`.
    fn checkpoint(&mut self, deadline: Option<Instant>) -> Result<(), Stop>;

    /// Called once, when a search outgrows the small table. May block, but not past `deadline`.
    fn large_table(&mut self, deadline: Option<Instant>) -> Result<Table, Stop>;

    /// A searcher for one more thread, if a core is idle. Its own host stops it to have the core back.
    fn helper(&mut self) -> Option<Searcher>;

    /// Called first of all, on the thread that is to search.
    fn enter_thread(&mut self) {}

    /// The most threads for a search that does not say.
    fn default_threads(&self) -> usize {
        1
    }

    /// Takes back the tables of a searcher that is done.
    fn take_back(&mut self, _small: Table, _large: Option<Table>) {}
}

/// The host of a search that has the machine to itself.
pub(super) struct Alone<F> {
    pub table_bytes: usize,
    pub should_stop: Arc<Mutex<F>>,
}

impl<F: FnMut() -> bool + Send + 'static> Host for Alone<F> {
    fn checkpoint(&mut self, _deadline: Option<Instant>) -> Result<(), Stop> {
        let mut should_stop = self.should_stop.lock().unwrap_or_else(PoisonError::into_inner);
        if should_stop() { Err(Stop::Time) } else { Ok(()) }
    }

    fn large_table(&mut self, _deadline: Option<Instant>) -> Result<Table, Stop> {
        Ok(Table::new(self.table_bytes))
    }

    fn helper(&mut self) -> Option<Searcher> {
        let host = Self { table_bytes: self.table_bytes, should_stop: self.should_stop.clone() };
        Some(Searcher::hosted(Table::new(Table::MIN_BYTES), Box::new(host)))
    }
}
