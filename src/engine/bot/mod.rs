//! An engine that plays one game after another, for the text protocols to drive.

mod time_control;

use std::sync::Arc;

pub(crate) use self::time_control::TimeControl;
use super::think::Watcher;
use super::{Position, Query};
use crate::games::state::Found;
use crate::input::InputError;
use crate::search::plan::Plan;
use crate::search::{Limits, Searcher};

/// About how much of the table a node fills, since only some are stored.
const BYTES_PER_NODE: u64 = 8;

/// How a bot is to choose one move.
#[derive(Clone, Copy)]
pub(crate) struct Order {
    pub limits: Limits,
    /// Its level, seed and threads. Its limits are not read.
    pub strength: Query,
    /// How many of the best moves to value, at full strength.
    pub lines: usize,
}

/// It keeps its table from move to move, since much of the last search holds for the next.
pub(crate) struct Bot {
    searcher: Searcher,
    table_bytes: u64,
    should_stop: Arc<dyn Fn() -> bool + Send + Sync>,
}

impl Bot {
    /// A search answers with its best move so far once `should_stop` returns true.
    pub fn new(table_bytes: u64, should_stop: Arc<dyn Fn() -> bool + Send + Sync>) -> Self {
        let stop = should_stop.clone();
        let bytes = table_bytes.try_into().unwrap_or(isize::MAX as usize);
        let searcher = Searcher::cancellable(bytes, move || stop()).keeping_table();
        Self { searcher, table_bytes, should_stop }
    }

    /// A bot whose searches end only at their limits.
    pub fn unstoppable(table_bytes: u64) -> Self {
        Self::new(table_bytes, Arc::new(|| false))
    }

    pub fn resize_table(&mut self, table_bytes: u64) {
        if table_bytes != self.table_bytes {
            *self = Self::new(table_bytes, self.should_stop.clone());
        }
    }

    /// Makes the next search go as if it were the first. A change of rules needs this too.
    pub fn new_game(&mut self) {
        self.searcher.forget_all();
    }

    /// Empties the table, but keeps what was learnt about ordering moves.
    pub fn clear_table(&mut self) {
        self.searcher.forget_table();
    }

    /// The move to play, as the first line. There is none if the rules have ended the game, but a draw
    /// that has to be claimed is played on. At full strength, `watcher` is told of each finished depth.
    pub fn go(
        &mut self,
        position: &Position,
        Order { limits, strength, lines }: Order,
        watcher: Watcher<Found>,
    ) -> Result<Found, InputError> {
        if position.ending().is_some_and(|ending| !ending.reason.allows_playing_on()) {
            return Ok(Found::game_over());
        }
        if self.searcher.total_nodes() >= self.table_bytes / BYTES_PER_NODE {
            self.clear_table();
        }
        let query = Query { max_nodes: limits.nodes, ..strength }.seeded();
        let plan = Plan { lines, is_analysis: lines > 1, ..position.plan(&query, limits) };
        let watcher = watcher.filter(|_| !query.is_weakened());
        position.choose(&mut self.searcher, &query, plan, Ok, watcher)
    }
}
