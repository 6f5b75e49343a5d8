//! How the command loop steers a running search.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

#[derive(Default)]
struct State {
    is_stopped: bool,
    /// Whether `bestmove` must wait, even if the search has ended.
    is_held: bool,
    /// Whether the search has had the time that its move needs. One that is held goes on.
    is_due: bool,
    /// A deadline that came after the search began.
    deadline: Option<Instant>,
    /// When the command loop will wait no longer.
    cutoff: Option<Instant>,
}

#[derive(Default)]
pub(super) struct Signals {
    state: Mutex<State>,
    released: Condvar,
}

impl Signals {
    /// Clears them for a new search.
    pub fn begin(&self, is_held: bool) {
        *self.state() = State { is_held, ..State::default() };
    }

    pub fn should_stop(&self) -> bool {
        let state = self.state();
        let is_done = state.is_stopped || (state.is_due && !state.is_held);
        is_done || is_past(state.deadline) || is_past(state.cutoff)
    }

    pub fn set_due(&self, is_due: bool) {
        self.state().is_due = is_due;
    }

    pub fn cut_off_at(&self, cutoff: Instant) {
        self.state().cutoff = Some(cutoff);
    }

    pub fn is_past_cutoff(&self) -> bool {
        is_past(self.state().cutoff)
    }

    /// Ends the search. An answer that is held stays so.
    pub fn stop(&self) {
        self.state().is_stopped = true;
    }

    pub fn is_held(&self) -> bool {
        self.state().is_held
    }

    /// Lets the search answer when it ends, which is by `deadline` at the latest.
    pub fn release(&self, deadline: Option<Instant>) {
        let mut state = self.state();
        (state.is_held, state.deadline) = (false, deadline);
        self.released.notify_all();
    }

    pub fn wait_for_release(&self) {
        drop(self.released.wait_while(self.state(), |state| state.is_held));
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn is_past(time: Option<Instant>) -> bool {
    time.is_some_and(|time| Instant::now() >= time)
}
