//! The lane of one scripted game. A call may take a second and has no checkpoint, so a script that shared
//! a lane would hold up other games.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::lane::{Lane, Threads};
use super::{PoolError, lock};
use crate::input::{InputCode, InputError};

/// A job is refused if it had waited this long when a call ran out of time. It would most likely run
/// into the same fault, and each job behind it would wait a second more.
const PATIENCE: Duration = Duration::from_millis(500);
/// The most jobs of one script that may be left running in a call that cannot be stopped.
const MAX_STUCK: usize = 8;

pub(super) struct ScriptLane {
    pub lane: Arc<Lane>,
    /// The last call that ran out of time.
    overrun: Mutex<Option<(Instant, InputError)>>,
    stuck: AtomicUsize,
}

/// Counts a job as stuck, until it is dropped.
pub(super) struct Stuck(Arc<ScriptLane>);

impl ScriptLane {
    pub fn new(places: usize) -> Arc<Self> {
        let lane = Lane::new(places, Threads::Own);
        Arc::new(Self { lane, overrun: Mutex::default(), stuck: 0.into() })
    }

    /// Whether a job that has waited since `queued` may start.
    pub fn admit(&self, queued: Instant) -> Result<(), PoolError> {
        let Some((when, error)) = &*lock(&self.overrun) else { return Ok(()) };
        if *when < queued + PATIENCE && self.stuck.load(Relaxed) < MAX_STUCK {
            return Ok(());
        }
        let detail = format!("{error} for other requests, which held this one up; try again");
        Err(PoolError::Script(InputError::new(InputCode::ScriptFailed, "", detail)))
    }

    pub fn note_overrun(&self, error: InputError) {
        *lock(&self.overrun) = Some((Instant::now(), error));
    }

    pub fn note_stuck(self: &Arc<Self>) -> Stuck {
        self.stuck.fetch_add(1, Relaxed);
        Stuck(self.clone())
    }
}

impl Drop for Stuck {
    fn drop(&mut self) {
        self.0.stuck.fetch_sub(1, Relaxed);
    }
}
