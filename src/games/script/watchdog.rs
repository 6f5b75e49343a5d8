//! Stops a call that runs too long, from a thread of its own.
//!
//! QuickJS asks whether to stop only once in 10,000 steps, and a built-in function is one step however
//! long it takes. So the watchdog also takes the interpreter's stack away, and every further call throws.
//! A few built-ins, such as `join` on a huge sparse array, loop without making a call. Nothing can stop
//! those, so the thread's [`Supervisor`] is told to give it up.

use std::cell::RefCell;
use std::ptr::NonNull;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;
use std::{io, thread};

use rquickjs::{Context, qjs};

use super::fault::Fault;
use super::rules::Hook;
use crate::input::InputError;

const STEPS_A_POLL: u64 = 10_000;
pub(crate) const CALL_TIME: Duration = Duration::from_secs(1);
/// Time is counted in ticks, so that a process which was suspended blames no script for it.
const TICK: Duration = Duration::from_millis(50);
const TICKS_TO_STOP: u32 = (CALL_TIME.as_millis() / TICK.as_millis()) as u32;
const TICKS_TO_GIVE_UP: u32 = TICKS_TO_STOP + 5;

/// The parts of [`Stopwatch::call`], from the lowest bit: what is running, whether it has been told to
/// stop, and a count of the calls.
const SUBJECT: u64 = 0xff;
const STOPPED: u64 = 0x100;
const ONE_CALL: u64 = 0x200;
/// The subject between calls, and that of code which is no hook.
const IDLE: u64 = SUBJECT;
const OTHER: u64 = SUBJECT - 1;

/// Whoever runs the job that a thread's scripts serve.
pub(crate) trait Supervisor: Send + Sync {
    /// Whether nobody waits for the job any more.
    fn is_cancelled(&self) -> bool;

    /// A call has run out of time, and is about to be stopped.
    fn overran(&self, error: InputError);

    /// That call did not stop, and may keep its thread for a long time.
    fn give_up(&self, error: InputError);
}

thread_local! {
    static SUPERVISOR: RefCell<Option<Weak<dyn Supervisor>>> = const { RefCell::new(None) };
}

/// Puts the scripts that this thread goes on to run under `supervisor`, for as long as that lives.
pub(crate) fn supervise(supervisor: Weak<dyn Supervisor>) {
    SUPERVISOR.set(Some(supervisor));
}

pub(super) fn is_cancelled() -> bool {
    SUPERVISOR.with_borrow(|own| own.as_ref()?.upgrade()).is_some_and(|it| it.is_cancelled())
}

/// The limits of an interpreter, in bytes.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub heap: usize,
    pub stack: usize,
}

/// Times the calls of one interpreter.
pub(super) struct Stopwatch {
    call: AtomicU64,
    has_run_out: AtomicBool,
    polls: AtomicU64,
    /// `None` once the interpreter is gone. The watchdog holds the lock while it deals with a call.
    runtime: Mutex<Option<RawRuntime>>,
    room: Room,
    file: String,
    supervisor: Option<Weak<dyn Supervisor>>,
}

struct RawRuntime(NonNull<qjs::JSRuntime>);

// SAFETY: other threads use it only in `RawRuntime::limit`.
unsafe impl Send for RawRuntime {}

impl RawRuntime {
    fn limit(&self, Room { heap, stack }: Room) {
        // SAFETY: the runtime lives until `Stopwatch::detach`, which takes the lock that the caller holds.
        // Each function only stores whole words, which the running script reads and compares. A script
        // that sees a lower limit throws, as it would on reaching the usual one.
        unsafe {
            qjs::JS_SetMemoryLimit(self.0.as_ptr(), heap as _);
            qjs::JS_SetMaxStackSize(self.0.as_ptr(), stack as _);
        }
    }
}

impl Stopwatch {
    /// Limits the interpreter of `context` to `room`, and watches it until [`Stopwatch::detach`].
    pub fn attach(context: &Context, room: Room, file: &str) -> io::Result<Arc<Self>> {
        let runtime = NonNull::new(context.get_runtime_ptr()).map(RawRuntime);
        runtime.iter().for_each(|runtime| runtime.limit(room));
        let stopwatch = Arc::new(Self {
            call: IDLE.into(),
            has_run_out: false.into(),
            polls: 0.into(),
            runtime: Mutex::new(runtime),
            room,
            file: file.to_owned(),
            supervisor: SUPERVISOR.with_borrow(Clone::clone),
        });
        let mut watchdog = lock(&WATCHDOG);
        if !watchdog.is_running {
            thread::Builder::new().name("script watchdog".into()).spawn(patrol)?;
            watchdog.is_running = true;
        }
        watchdog.watched.push(Watched { stopwatch: Arc::downgrade(&stopwatch), call: 0, ticks: 0 });
        Ok(stopwatch)
    }

    /// Must be called before the interpreter is dropped.
    pub fn detach(&self) {
        lock(&self.runtime).take();
    }

    /// Makes a `call` of `hook`, or of any other code of the script. One that runs out of time fails,
    /// even if it went on to return.
    #[inline]
    pub fn time<T, E: From<rquickjs::Error>>(
        &self,
        hook: Option<Hook>,
        call: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        let count = (self.call.load(Relaxed) & !(SUBJECT | STOPPED)) + ONE_CALL;
        self.call.store(count | hook.map_or(OTHER, |hook| hook as u64), Relaxed);
        let result = call();
        let was_stopped = self.call.swap(count | IDLE, Relaxed) & STOPPED != 0;
        self.has_run_out.store(was_stopped, Relaxed);
        if !was_stopped {
            return result;
        }
        lock(&self.runtime).iter().for_each(|runtime| runtime.limit(self.room));
        result.and(Err(rquickjs::Error::Unknown.into()))
    }

    pub fn steps(&self) -> u64 {
        STEPS_A_POLL * self.polls.load(Relaxed)
    }

    /// Whether the call that is running must stop. QuickJS asks this.
    pub fn is_stopping(&self) -> bool {
        self.polls.fetch_add(1, Relaxed);
        self.call.load(Relaxed) & STOPPED != 0
    }

    /// Whether the last call ran out of time.
    pub fn has_run_out(&self) -> bool {
        self.has_run_out.load(Relaxed)
    }

    /// Whether the heap has lately been full. Its peak is not kept, but the point of the next collection
    /// is set above it.
    pub fn heap_was_full(&self) -> bool {
        // SAFETY: the runtime lives while the lock is held, and this is its own thread.
        let threshold = |raw: &RawRuntime| unsafe { qjs::JS_GetGCThreshold(raw.0.as_ptr()) };
        let threshold = lock(&self.runtime).as_ref().map_or(0, threshold);
        threshold as usize >= self.room.heap - self.room.heap / 16
    }

    /// Tells `call` to stop, if it is still running. If it `is_stuck`, that has been tried.
    fn stop(&self, call: u64, is_stuck: bool) {
        let runtime = lock(&self.runtime);
        let expected = if is_stuck { call | STOPPED } else { call };
        if self.call.compare_exchange(expected, call | STOPPED, Relaxed, Relaxed).is_err() {
            return;
        }
        let subject = Hook::NAMES.get((call & SUBJECT) as usize).unwrap_or(&"its code");
        let mut what = overrun(subject);
        if is_stuck {
            what += ", inside a built-in function that cannot be stopped";
        }
        let error = Fault { file: self.file.clone(), what, ..Fault::default() }.reported();
        match self.supervisor.as_ref().and_then(Weak::upgrade) {
            Some(supervisor) if is_stuck => supervisor.give_up(error),
            Some(supervisor) => supervisor.overran(error),
            None => {}
        }
        // The heap is left at first, for the error that names the line. A limit of 0 would mean none.
        let room = Room { heap: if is_stuck { 1 } else { self.room.heap }, stack: 1 };
        runtime.iter().for_each(|runtime| runtime.limit(room));
    }
}

pub(super) fn overrun(subject: &str) -> String {
    format!("{subject} ran for more than {} s", CALL_TIME.as_secs())
}

static WATCHDOG: Mutex<Watchdog> = Mutex::new(Watchdog { is_running: false, watched: Vec::new() });

struct Watchdog {
    is_running: bool,
    watched: Vec<Watched>,
}

struct Watched {
    stopwatch: Weak<Stopwatch>,
    /// The call that was last seen, and for how long it has been.
    call: u64,
    ticks: u32,
}

impl Watched {
    /// Looks at the interpreter, and tells whether it is still there.
    fn tick(&mut self) -> bool {
        let Some(stopwatch) = self.stopwatch.upgrade() else { return false };
        let call = stopwatch.call.load(Relaxed) & !STOPPED;
        let is_same = call == self.call && call & SUBJECT != IDLE;
        self.call = call;
        self.ticks = if is_same { self.ticks.saturating_add(1) } else { 0 };
        if [TICKS_TO_STOP, TICKS_TO_GIVE_UP].contains(&self.ticks) {
            stopwatch.stop(call, self.ticks == TICKS_TO_GIVE_UP);
        }
        true
    }
}

/// The watchdog's thread, which ends when there is no interpreter left.
fn patrol() {
    loop {
        thread::sleep(TICK);
        let mut watchdog = lock(&WATCHDOG);
        watchdog.watched.retain_mut(Watched::tick);
        if watchdog.watched.is_empty() {
            watchdog.is_running = false;
            return;
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
