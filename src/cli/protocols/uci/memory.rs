//! What is kept from move to move, since much of the last search holds for the next.

use std::collections::HashSet;
use std::sync::Arc;

use super::signals::Signals;
use crate::search::{Key, Searcher};

/// About how much of the table a node fills, since only some are stored.
const BYTES_PER_NODE: u64 = 6;

/// A searcher, and what its last search was run under.
pub(super) struct Memory {
    pub searcher: Searcher,
    table_bytes: u64,
    repeated: HashSet<Key>,
}

impl Memory {
    /// The memory `kept`, unless its table is of another size.
    pub fn sized(kept: Option<Self>, megabytes: u64, signals: &Arc<Signals>) -> Self {
        let table_bytes = megabytes << 20;
        kept.filter(|kept| kept.table_bytes == table_bytes).unwrap_or_else(|| {
            let signals = Arc::clone(signals);
            let searcher = Searcher::cancellable(
                table_bytes.try_into().unwrap_or(isize::MAX as usize),
                move || signals.should_stop(),
            );
            Self { searcher: searcher.keeping_table(), table_bytes, repeated: HashSet::new() }
        })
    }

    /// Empties the table if it is full of old positions, or may hold a mate that a newly `repeated`
    /// position spoils.
    pub fn refresh(&mut self, repeated: HashSet<Key>) {
        let is_full = self.searcher.total_nodes() >= self.table_bytes / BYTES_PER_NODE;
        if is_full || !repeated.is_subset(&self.repeated) {
            self.searcher.forget_table();
        }
        self.repeated = repeated;
    }
}
