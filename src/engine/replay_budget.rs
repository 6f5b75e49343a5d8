//! The time that playing through a list of moves may take. A script may need a second for each.

use std::time::{Duration, Instant};

use super::{Clock, Position};
use crate::input::{InputCode, InputError};
use crate::search::Searcher;

/// What a replay gets on top of its request's `time_ms`.
const EXTRA_MS: u64 = 500;
/// The work between two checkpoints.
const INTERVAL: Duration = Duration::from_micros(500);

pub(crate) struct ReplayBudget<'a> {
    /// Whose host may stop the replay, or make it wait for a worker.
    searcher: Option<&'a mut Searcher>,
    allowed_ms: u64,
    /// Up to the last checkpoint. Waiting does not count.
    spent: Duration,
    resumed: Instant,
}

impl<'a> ReplayBudget<'a> {
    /// For a caller that has no server over it.
    pub fn unlimited() -> Self {
        Self {
            searcher: None,
            allowed_ms: u64::MAX,
            spent: Duration::ZERO,
            resumed: Instant::now(),
        }
    }

    /// For the moves of a request with this `time_ms`.
    pub fn new(searcher: &'a mut Searcher, time_ms: Option<u64>, clock: Clock) -> Self {
        let cap = clock.max_time_ms;
        let allowed_ms = time_ms.map_or(cap, |time_ms| time_ms.min(cap).saturating_add(EXTRA_MS));
        Self { searcher: Some(searcher), allowed_ms, ..Self::unlimited() }
    }

    /// For a session's own moves. They came a few at a time, and a low cap must not lock them away.
    pub fn for_session(searcher: &'a mut Searcher, max_time_ms: u64) -> Self {
        let max_time_ms = max_time_ms.max(super::query::DEFAULT_MAX_TIME_MS);
        Self::new(searcher, None, Clock::start(max_time_ms))
    }

    /// Waits for a worker if the result of `position` is slow to find, so that other requests go first.
    pub fn prepare_ending(&mut self, position: &Position) -> Result<(), InputError> {
        match &mut self.searcher {
            Some(searcher) if position.state.hooks().is_slow_to_end() => {
                searcher.claim_memory(None).map_err(|_| InputError::interrupted())
            }
            _ => Ok(()),
        }
    }

    /// Call it before each move.
    pub fn check(&mut self) -> Result<(), InputError> {
        let Some(searcher) = &mut self.searcher else { return Ok(()) };
        let worked = self.resumed.elapsed();
        if worked < INTERVAL {
            return Ok(());
        }
        self.spent += worked;
        if self.spent > Duration::from_millis(self.allowed_ms) {
            let detail = format!(
                "playing the moves took more than {} ms; send a later board with fewer moves, or allow more time",
                self.allowed_ms
            );
            return Err(InputError::new(InputCode::TooLarge, "moves", detail));
        }
        searcher.pause(None).map_err(|_| InputError::interrupted())?;
        self.resumed = Instant::now();
        Ok(())
    }
}
