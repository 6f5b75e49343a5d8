//! What a caller asks of a search.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::level::FULL_STRENGTH;
use crate::games::{Fields, InputError};
use crate::search::{Limits, MAX_DEPTH, textbook};

pub(crate) const DEFAULT_TIME_MS: u64 = 1000;
const DEFAULT_MAX_TIME_MS: u64 = 30_000;
/// A search that waited away its whole budget still gets this long, so that its move is a searched one.
const GRACE: Duration = Duration::from_millis(2);

/// A way to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Algorithm {
    /// The tuned search.
    #[default]
    Auto,
    /// Textbook minimax.
    Minimax,
    /// Textbook negamax.
    Negamax,
    /// Minimax that leaves a node at the first winning child.
    FirstWin,
    /// Textbook alpha-beta.
    AlphaBeta,
    /// Textbook minimax with chance nodes.
    Expectiminimax,
}

impl Algorithm {
    pub(crate) const NAMED: [(&str, Self); 6] = [
        ("auto", Self::Auto),
        ("minimax", Self::Minimax),
        ("negamax", Self::Negamax),
        ("first_win", Self::FirstWin),
        ("alpha_beta", Self::AlphaBeta),
        ("expectiminimax", Self::Expectiminimax),
    ];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }

    /// The textbook search of that name for games without chance.
    pub(crate) fn textbook(self) -> Option<textbook::Algorithm> {
        match self {
            Self::Auto | Self::Expectiminimax => None,
            Self::Minimax => Some(textbook::Algorithm::Minimax),
            Self::Negamax => Some(textbook::Algorithm::Negamax),
            Self::FirstWin => Some(textbook::Algorithm::FirstWin),
            Self::AlphaBeta => Some(textbook::Algorithm::AlphaBeta),
        }
    }
}

/// The limits and manner of a search. The first limit reached stops it, and any limits give a legal move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Query {
    /// The whole budget in milliseconds, counted from arrival. Default 1000; where only `depth` or
    /// `max_nodes` is given, the server's cap.
    #[schema(minimum = 1)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_ms: Option<u64>,
    /// The most plies to look ahead.
    #[schema(minimum = 1, maximum = 128)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<u32>,
    /// The most positions to visit.
    #[schema(minimum = 1)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_nodes: Option<u64>,
    /// Default `auto`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub algorithm: Option<Algorithm>,
    /// `false` searches without the opening book; so do `depth`, `max_nodes`, a textbook algorithm
    /// and a level below 10.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub book: Option<bool>,
    /// Strength, from 1 (a child can win) to 10 (full, the default).
    #[schema(minimum = 1, maximum = 10)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<u8>,
    /// Makes the choices of a level below 10 repeatable.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
}

impl Query {
    pub(crate) fn read(fields: &mut Fields, max_time_ms: u64) -> Result<Self, InputError> {
        Ok(Self {
            time_ms: fields.whole("time_ms", 1..=max_time_ms)?,
            depth: fields.whole("depth", 1..=MAX_DEPTH)?,
            max_nodes: fields.whole("max_nodes", 1..=u64::MAX)?,
            algorithm: fields.choice("algorithm", &Algorithm::NAMED)?,
            book: fields.flag("book")?,
            level: fields.whole("level", 1..=FULL_STRENGTH)?,
            seed: fields.whole("seed", 0..=u64::MAX)?,
        })
    }

    /// This query, filled in from `defaults`. Its limits, if it has any, replace theirs as a whole.
    pub(crate) fn or(self, defaults: Self) -> Self {
        let limits = if self.time_ms.is_some() || self.has_work_limit() { self } else { defaults };
        Self {
            algorithm: self.algorithm.or(defaults.algorithm),
            book: self.book.or(defaults.book),
            level: self.level.or(defaults.level),
            seed: self.seed.or(defaults.seed),
            ..limits
        }
    }

    pub(crate) fn at_full_strength(self) -> Self {
        Self { level: None, ..self }
    }

    fn has_work_limit(&self) -> bool {
        self.depth.is_some() || self.max_nodes.is_some()
    }

    pub(super) fn uses_book(&self) -> bool {
        self.book != Some(false)
            && !self.has_work_limit()
            && self.level.is_none_or(|level| level >= FULL_STRENGTH)
    }

    pub(crate) fn limits(&self, clock: Clock, default_time_ms: u64) -> Limits {
        let default = if self.has_work_limit() { clock.max_time_ms } else { default_time_ms };
        let budget = Duration::from_millis(self.time_ms.unwrap_or(default).min(clock.max_time_ms));
        let deadline =
            clock.arrival.checked_add(budget).map(|deadline| deadline.max(Instant::now() + GRACE));
        Limits { deadline, depth: self.depth, nodes: self.max_nodes }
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

    /// To the microsecond.
    pub fn elapsed_ms(self) -> f64 {
        self.arrival.elapsed().as_micros() as f64 / 1000.0
    }
}
