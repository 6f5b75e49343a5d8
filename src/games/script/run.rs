//! One search of a script: its interpreter, its first fault, and the memory that its positions hold.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use super::fault::{Called, Fault, reported};
use super::interpreter::{Interpreter, LARGE_HEAP, SMALL_HEAP};
use super::node::Node;
use super::position::{Position, Turn};
use super::rules::{Hook, Rules};
use crate::input::InputError;
use crate::search::{GameSignals, Key, Searcher, Side};

/// Past this much in positions, a search ends its lines early.
const CROWDED_BYTES: usize = LARGE_HEAP / 4;
/// What a JavaScript value takes, with its share of the arrays and objects around it.
const VALUE_BYTES: usize = 24;

/// What the nodes of a search share.
pub(super) struct Run<'a, 'js> {
    pub rules: &'a Rules<'js>,
    /// The states before the root, if the nodes are to look for repetitions themselves.
    pub earlier: Option<Vec<Key>>,
    pub solver_share: Cell<u64>,
    signals: Arc<GameSignals>,
    fault: RefCell<Option<Box<Fault>>>,
    plays: Cell<u64>,
    /// The size of the largest state seen.
    state_bytes: Cell<usize>,
    held_bytes: Cell<usize>,
}

impl<'js> Run<'_, 'js> {
    /// Makes a call, unless one has failed. A search cannot take an error from its game, so the fault
    /// is kept and stops the search, whose result is thrown away.
    #[inline]
    pub fn attempt<T>(&self, call: impl FnOnce(&Rules<'js>) -> Called<T>) -> Option<T> {
        if self.has_failed() {
            return None;
        }
        call(self.rules).map_err(|fault| self.fail(fault)).ok()
    }

    pub fn has_failed(&self) -> bool {
        self.signals.failed.load(Relaxed)
    }

    /// Whether to check this call of `play`. Checking all would cost a third of the speed, and a
    /// `play` that changes its argument seldom does so only now and then.
    pub fn audits_play(&self) -> bool {
        let plays = self.plays.replace(self.plays.get() + 1);
        plays < 32 || plays.is_multiple_of(61)
    }

    pub fn saw_state_of(&self, values: usize) {
        self.state_bytes.set(self.state_bytes.get().max(values * VALUE_BYTES));
    }

    pub fn state_bytes(&self) -> usize {
        self.state_bytes.get()
    }

    /// Counts memory that a node holds, some of which is outside the interpreter's heap and its limit.
    pub fn hold(&self, bytes: usize) {
        let held = self.held_bytes.get() + bytes;
        self.held_bytes.set(held);
        self.signals.low_on_memory.store(held > CROWDED_BYTES, Relaxed);
        if held > self.rules.heap_bytes / 2 && !self.has_failed() {
            let what =
                format!("its states needed more than {} MB of memory", self.rules.heap_bytes >> 21);
            let mut fault = self.rules.fault(Some(Hook::Play), None, what);
            fault.is_out_of_memory = true;
            self.fail(fault);
        }
    }

    pub fn release(&self, bytes: usize) {
        self.held_bytes.set(self.held_bytes.get() - bytes);
    }

    fn fail(&self, fault: Box<Fault>) {
        self.fault.borrow_mut().get_or_insert(fault);
        self.signals.failed.store(true, Relaxed);
    }
}

impl Position {
    /// Runs `search` from this position. Its nodes see third occurrences as draws if `counts_repetitions`.
    ///
    /// It gets the small heap first. If that is too little, it waits to be a worker and starts again.
    pub fn explore<T>(
        &self,
        searcher: &mut Searcher,
        deadline: Option<Instant>,
        counts_repetitions: bool,
        mut search: impl for<'a, 'js> FnMut(&mut Searcher, Node<'a, 'js>) -> T,
    ) -> Result<T, InputError> {
        let mut attempt = |searcher: &mut Searcher, heap_bytes| {
            Interpreter::once(&self.script.source, heap_bytes, |rules| {
                let run = Run {
                    rules,
                    earlier: counts_repetitions.then(|| self.earlier()),
                    solver_share: Cell::new(0),
                    signals: Arc::default(),
                    fault: RefCell::default(),
                    plays: Cell::new(0),
                    state_bytes: Cell::new(0),
                    held_bytes: Cell::new(0),
                };
                let state = rules.parse(self.state())?;
                let (before, _) = rules.fingerprint(Hook::Play, &state, &state)?;
                let side = if let Turn::Of(side) = self.turn() { side } else { Side::First };
                let root = Node::root(&run, state.clone(), side);
                let found =
                    searcher.with_signals(run.signals.clone(), |searcher| search(searcher, root));
                if let Some(fault) = run.fault.take() {
                    return Err(fault);
                }
                if rules.fingerprint(Hook::Play, &state, &state)?.0 != before {
                    let what = "a function changed the state that it was given".to_owned();
                    return Err(rules.fault(
                        Some(Hook::Play),
                        Some(&rules.parse(self.state())?),
                        what,
                    ));
                }
                Ok(found)
            })
        };
        // A helper is a worker already. What a failed attempt left in the table would mislead its leader.
        if searcher.is_helper() {
            return reported(attempt(searcher, LARGE_HEAP));
        }
        reported(match attempt(searcher, SMALL_HEAP) {
            Err(fault) if fault.is_out_of_memory => {
                // A search that gets no worker is out of time, and will stop at its first node.
                let is_worker = searcher.claim_memory(deadline).is_ok();
                attempt(searcher, if is_worker { LARGE_HEAP } else { SMALL_HEAP })
            }
            found => found,
        })
    }
}
