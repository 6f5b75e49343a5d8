//! What a caller asks of a search.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::GameKind;
use super::level::{FULL_STRENGTH, fresh_seed};
use crate::input::form::{Choice, FLAG, Shared};
use crate::input::{InputError, request};
use crate::search::plan::{Algorithm, Plan};
use crate::search::{Limits, MAX_DEPTH};

pub(crate) const DEFAULT_TIME_MS: u64 = 1000;
pub(crate) const DEFAULT_MAX_TIME_MS: u64 = 30_000;
pub(crate) const MAX_THREADS: u16 = 1024;
/// A search that waited away its whole budget still gets this long, so that its move is a searched one.
const GRACE: Duration = Duration::from_millis(2);

request! {
    /// The limits and manner of a search. The first limit reached stops it, and any limits give a legal move.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
    #[non_exhaustive]
    pub struct Query {
        /// The whole budget in milliseconds, counted from arrival. Default 1000; with `depth`,
        /// `max_nodes` or a level below 10, the server's cap.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub time_ms: Option<u64> = 1..=u64::MAX,
        /// The most plies to look ahead. With MCTS, d stands for 8d² playouts.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub depth: Option<u32> = 1..=MAX_DEPTH,
        /// The most positions to visit.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub max_nodes: Option<u64> = 1..=u64::MAX,
        /// Default `auto`.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub algorithm: Option<Algorithm> = Shared("Algorithm", Choice(&Algorithm::NAMED)),
        /// `false` searches without the opening book; so do `depth`, `max_nodes`, a textbook algorithm
        /// and a level below 10.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub book: Option<bool> = FLAG,
        /// Strength, from 1 (a child can win) to 10 (full, the default).
        #[serde(skip_serializing_if = "Option::is_none")]
        pub level: Option<u8> = 1..=FULL_STRENGTH,
        /// Makes the choices of a level below 10 repeatable, and picks the playouts of MCTS. At level 10,
        /// it chooses among moves of equal value.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub seed: Option<u64> = 0..=u64::MAX,
        /// The most threads to use; a server lends only idle workers. Default 1, or its `--threads`.
        /// `max_nodes` and levels below 10 use one. Only a search on one thread repeats.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub threads: Option<u16> = 1..=MAX_THREADS,
    }
    const EXAMPLE: &str = r#"{"time_ms": 200}"#;
}

impl Query {
    /// Refuses more time than `clock` allows, or an algorithm that does not suit `game`.
    pub(crate) fn check(&self, game: &GameKind, clock: Clock) -> Result<(), InputError> {
        let cap = clock.max_time_ms;
        if let Some(time_ms) = self.time_ms.filter(|&time_ms| time_ms > cap) {
            let detail = format!("time_ms must be a whole number from 1 to {cap}, not {time_ms}");
            return Err(InputError::invalid("time_ms", detail));
        }
        game.check_algorithm(self.algorithm.unwrap_or_default())
    }

    /// This query with its time cut down to what `clock` allows, for one that was stored under another cap.
    pub(crate) fn capped(self, clock: Clock) -> Self {
        Self { time_ms: self.time_ms.map(|time_ms| time_ms.min(clock.max_time_ms)), ..self }
    }

    /// This query, filled in from `defaults`. Its limits, if it has any, replace theirs as a whole.
    pub(crate) fn or(self, defaults: Self) -> Self {
        let limits = if self.time_ms.is_some() || self.has_work_limit() { self } else { defaults };
        Self {
            algorithm: self.algorithm.or(defaults.algorithm),
            book: self.book.or(defaults.book),
            level: self.level.or(defaults.level),
            seed: self.seed.or(defaults.seed),
            threads: self.threads.or(defaults.threads),
            ..limits
        }
    }

    /// This query with a seed, if its level needs one.
    pub(super) fn seeded(self) -> Self {
        Self { seed: self.seed.or_else(|| self.is_weakened().then(fresh_seed)), ..self }
    }

    /// This query with `seed`, if it has none and chance has a part in its search. Any other search would
    /// spend time on finding moves that tie.
    pub(crate) fn seeded_with(self, seed: u64, game: &GameKind) -> Self {
        let is_random =
            self.level.is_some() || game.profile.makes_playouts(self.algorithm.unwrap_or_default());
        Self { seed: self.seed.or(is_random.then_some(seed)), ..self }
    }

    pub(crate) fn at_full_strength(self) -> Self {
        Self { level: None, ..self }
    }

    fn has_work_limit(&self) -> bool {
        self.depth.is_some() || self.max_nodes.is_some()
    }

    pub(super) fn is_weakened(&self) -> bool {
        self.level.is_some_and(|level| level < FULL_STRENGTH)
    }

    /// The most threads, unless that is left to the server.
    pub(super) fn thread_limit(&self) -> Option<usize> {
        if self.max_nodes.is_some() || self.is_weakened() {
            Some(1)
        } else {
            self.threads.map(usize::from)
        }
    }

    /// Whether it asks for an opponent at full strength, and not merely for a best move.
    pub(super) fn varies(&self) -> bool {
        !self.is_weakened() && (self.level.is_some() || self.seed.is_some())
    }

    /// Whether its work is limited by a count, so that no default clock should cut it short.
    pub(crate) fn is_repeatable(&self) -> bool {
        self.has_work_limit() || self.is_weakened()
    }

    pub(crate) fn limits(&self, clock: Clock, default_time_ms: u64) -> Limits {
        let default = if self.is_repeatable() { clock.max_time_ms } else { default_time_ms };
        let budget = Duration::from_millis(self.time_ms.unwrap_or(default).min(clock.max_time_ms));
        let deadline =
            clock.arrival.checked_add(budget).map(|deadline| deadline.max(Instant::now() + GRACE));
        Limits { deadline, depth: self.depth, nodes: self.max_nodes }
    }

    /// The search that it asks for: of all the moves, for the first best one.
    pub(super) fn plan<M>(&self, limits: Limits) -> Plan<'static, M> {
        let (algorithm, seed) = (self.algorithm.unwrap_or_default(), self.seed.unwrap_or(0));
        let book = self.book != Some(false) && !self.is_repeatable();
        Plan { algorithm, limits, book, seed, ..Plan::of(1) }
    }
}

/// When a request's time began to run, and the most that it may have.
#[derive(Clone, Copy)]
pub(crate) struct Clock {
    pub arrival: Instant,
    pub max_time_ms: u64,
}

impl Clock {
    pub fn start(max_time_ms: u64) -> Self {
        Self { arrival: Instant::now(), max_time_ms }
    }

    /// A clock for a caller that has no server over it: only a query without `time_ms` is capped.
    pub fn local(query: &Query) -> Self {
        Self::start(query.time_ms.unwrap_or(DEFAULT_MAX_TIME_MS))
    }

    /// `time_ms`, if that much has passed.
    pub fn if_spent(self, time_ms: Option<u64>) -> Option<u64> {
        time_ms.filter(|&time_ms| self.arrival.elapsed() >= Duration::from_millis(time_ms))
    }

    /// To the microsecond.
    pub fn elapsed_ms(self) -> f64 {
        self.arrival.elapsed().as_micros() as f64 / 1000.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_below_10_has_all_the_time_that_there_is_unless_it_asks_for_less() {
        let clock = Clock { arrival: Instant::now() + Duration::from_secs(60), max_time_ms: 9000 };
        for (level, time_ms, expected) in [(9, None, 9000), (9, Some(50), 50), (10, None, 1000)] {
            let query = Query { level: Some(level), time_ms, ..Query::default() };
            let deadline = query.limits(clock, DEFAULT_TIME_MS).deadline;
            assert_eq!(deadline, Some(clock.arrival + Duration::from_millis(expected)));
        }
    }
}
