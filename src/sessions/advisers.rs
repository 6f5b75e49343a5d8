//! Keeps what a seat asks of the engine within the session's settings.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, PoisonError};

use super::access::{Caller, Role};
use super::{Session, SessionError, SessionId, Sessions};
use crate::engine::review::DEFAULT_MS_PER_MOVE;
use crate::engine::{DEFAULT_TIME_MS, Query};

/// The seats that this process is searching for.
pub(crate) type Advisers = Arc<Mutex<HashSet<SessionId>>>;

/// A seat's one search, for as long as this lives.
pub(crate) struct Adviser(Advisers, SessionId);

impl Drop for Adviser {
    fn drop(&mut self) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).remove(&self.1);
    }
}

impl Sessions {
    /// Refuses a seat a second search while it has one running.
    pub fn adviser(&self, caller: Caller) -> Result<Option<Adviser>, SessionError> {
        if caller.role == Role::Host {
            return Ok(None);
        }
        let is_free =
            self.advisers.lock().unwrap_or_else(PoisonError::into_inner).insert(caller.id);
        is_free
            .then(|| Some(Adviser(self.advisers.clone(), caller.id)))
            .ok_or(SessionError::AlreadyAsking)
    }
}

fn least<T: Ord>(asked: Option<T>, allowed: Option<T>) -> Option<T> {
    asked.into_iter().chain(allowed).min()
}

impl Session {
    /// The search that `role` gets for a hint or an analysis. A seat's is no greater than the engine's own.
    pub fn advice(&self, role: Role, asked: Query, cap_ms: u64) -> Query {
        let allowed = self.record().engine.query;
        match role {
            Role::Host => asked,
            _ => Query {
                time_ms: least(
                    asked.time_ms,
                    Some(allowed.time_ms.unwrap_or(DEFAULT_TIME_MS).min(cap_ms)),
                ),
                depth: least(asked.depth, allowed.depth),
                max_nodes: least(asked.max_nodes, allowed.max_nodes),
                threads: allowed.threads.and(least(asked.threads, allowed.threads)),
                ..asked
            },
        }
    }

    /// The search that `role` gets for a review. A seat's takes no longer than the default.
    pub fn review_search(&self, role: Role, asked: Query, cap_ms: u64) -> Query {
        let most_ms = (DEFAULT_MS_PER_MOVE * self.record().history.len() as u64)
            .max(DEFAULT_TIME_MS)
            .min(cap_ms);
        let has_limits = asked.time_ms.is_some() || asked.is_repeatable();
        match role {
            Role::Host => asked,
            _ => Query {
                time_ms: least(asked.time_ms, has_limits.then_some(most_ms)),
                threads: self.advice(role, asked, cap_ms).threads,
                ..asked
            },
        }
    }
}
