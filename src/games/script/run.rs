//! One search of a script: its interpreter, its first fault, and the memory that its positions hold.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use rquickjs::Value as JsValue;
use serde_json::Value;

use super::fault::{Called, Fault};
use super::interpreter::{Interpreter, LARGE_HEAP, SMALL_HEAP};
use super::node::MOVE_INDICES;
use super::position::Position;
use super::rules::{Hook, Rules};
use crate::input::InputError;
use crate::search::general::MAX_SIDES;
use crate::search::{GameSignals, Key, Searcher};

/// Past this much in positions, a search ends its lines early.
const CROWDED_BYTES: usize = LARGE_HEAP / 4;
/// What a JavaScript value takes, with its share of the arrays and objects around it.
const VALUE_BYTES: usize = 24;

/// A node, and its place in a search's lists.
pub(super) const NODE_BYTES: usize = 256;

/// What the nodes of a search share.
pub(super) struct Run<'a, 'js> {
    pub rules: &'a Rules<'js>,
    pub sides: usize,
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

    /// Plays a move. Checking every call of `play` would cost a third of the speed, and one that changes
    /// its argument seldom does so only now and then.
    pub fn play(&self, state: &JsValue<'js>, chosen: &JsValue<'js>) -> Option<JsValue<'js>> {
        let plays = self.plays.replace(self.plays.get() + 1);
        self.attempt(|rules| {
            // A fault that has not shown early seldom will. Primes keep out of step with the turns.
            let period = if plays < 4096 { 61 } else { 251 };
            if plays >= 32 && !plays.is_multiple_of(period) {
                return rules.play(state, chosen);
            }
            let (child, values) = rules.play_audited(state, chosen)?;
            self.state_bytes.set(self.state_bytes.get().max(values * VALUE_BYTES));
            Ok(child)
        })
    }

    /// A number that depends only on the move's value.
    pub fn move_id(&self, state: &JsValue<'js>, chosen: &JsValue<'js>) -> u64 {
        let hashed =
            || self.attempt(|rules| Ok(rules.fingerprint(Hook::Moves, state, chosen)?.0.short()));
        chosen.as_int().map(|number| number.cast_unsigned().into()).or_else(hashed).unwrap_or(0)
    }

    /// That number, brought below `MOVE_INDICES`.
    pub fn move_index(&self, state: &JsValue<'js>, chosen: &JsValue<'js>) -> u16 {
        (self.move_id(state, chosen) % MOVE_INDICES as u64) as u16
    }

    pub fn write_move(&self, state: &JsValue<'js>, chosen: &JsValue<'js>) -> Value {
        let json = self.attempt(|rules| rules.json(Hook::Moves, state, chosen));
        json.and_then(|json| json.parse().ok()).unwrap_or_default()
    }

    /// The board in a few characters: its view, or else its state.
    pub fn sketch(&self, state: &JsValue<'js>) -> Option<Vec<String>> {
        self.attempt(|rules| {
            let view = rules.view(state, MAX_SIDES)?.map(|view| view.sketch());
            Ok(view.or_else(|| Some(vec![rules.quoted(state)?])))
        })?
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
    /// Runs `search` from `root`, which is this state's JSON or an observation's. Its nodes see third occurrences as draws if `counts_repetitions`.
    ///
    /// It gets the small heap first. If that is too little, it waits to be a worker and starts again.
    pub(super) fn explore<T>(
        &self,
        root: &str,
        searcher: &mut Searcher,
        deadline: Option<Instant>,
        counts_repetitions: bool,
        mut search: impl for<'a, 'js> FnMut(&mut Searcher, &'a Run<'a, 'js>, JsValue<'js>) -> T,
    ) -> Result<T, InputError> {
        let mut attempt = |searcher: &mut Searcher, heap_bytes| {
            Interpreter::once(&self.script.source, heap_bytes, |rules| {
                rules.use_network(self.network.as_ref());
                let run = Run {
                    rules,
                    sides: self.sides.len(),
                    earlier: (counts_repetitions && rules.counts_repetitions)
                        .then(|| self.earlier()),
                    solver_share: Cell::new(0),
                    signals: Arc::default(),
                    fault: RefCell::default(),
                    plays: Cell::new(0),
                    state_bytes: Cell::new(0),
                    held_bytes: Cell::new(0),
                };
                let state = rules.parse(root)?;
                let (before, _) = rules.fingerprint(Hook::Play, &state, &state)?;
                let found = searcher.with_signals(run.signals.clone(), |searcher| {
                    search(searcher, &run, state.clone())
                });
                if let Some(fault) = run.fault.take() {
                    return Err(fault);
                }
                if rules.fingerprint(Hook::Play, &state, &state)?.0 != before {
                    let what = "a function changed the state that it was given".to_owned();
                    return Err(rules.fault(Some(Hook::Play), Some(&rules.parse(root)?), what));
                }
                Ok(found)
            })
        };
        // A helper is a worker already. What a failed attempt left in the table would mislead its leader.
        if searcher.is_helper() {
            return self.script.reported(attempt(searcher, LARGE_HEAP));
        }
        self.script.reported(match attempt(searcher, SMALL_HEAP) {
            Err(fault) if fault.is_out_of_memory => {
                // A search that gets no worker is out of time, and will stop at its first node.
                let is_worker = searcher.claim_memory(deadline).is_ok();
                attempt(searcher, if is_worker { LARGE_HEAP } else { SMALL_HEAP })
            }
            found => found,
        })
    }
}
