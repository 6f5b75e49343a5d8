//! A sandbox with one script in it: no files, network, clock or randomness, and capped memory, stack and time.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use rquickjs::context::intrinsic::{Eval, Json, MapSet, Promise, RegExp, TypedArrays};
use rquickjs::{
    Coerced, Context, Ctx, Exception, Function, Module, Object, Persistent, Runtime, Value,
};

use super::fault::{Called, Fault, line_in, reported};
use super::rules::Rules;
use super::{Script, Source};
use crate::input::InputError;

/// The heap of any interpreter but a worker's.
pub(super) const SMALL_HEAP: usize = 4 << 20;
/// The heap of a search that outgrew the small one, and has become a worker.
pub(super) const LARGE_HEAP: usize = 32 << 20;
/// Counted from where the interpreter was started, so it covers a search's own frames too.
const STACK_BYTES: usize = 1 << 20;
const CALL_TIME: Duration = Duration::from_secs(1);

/// Times the call that is running.
pub(super) struct Stopwatch {
    epoch: Instant,
    began_micros: AtomicU64,
}

impl Stopwatch {
    pub fn restart(&self) {
        self.began_micros.store(self.epoch.elapsed().as_micros() as u64, Relaxed);
    }

    pub fn has_run_out(&self) -> bool {
        self.epoch.elapsed() > Duration::from_micros(self.began_micros.load(Relaxed)) + CALL_TIME
    }
}

pub(super) struct Interpreter {
    /// The default export. It must be dropped before the context.
    game: Persistent<Value<'static>>,
    context: Context,
    stopwatch: Arc<Stopwatch>,
    file: String,
    heap_bytes: usize,
}

impl Interpreter {
    /// Does some `work` with the script's functions, in an interpreter of its own.
    pub fn once<T>(
        source: &Source,
        heap_bytes: usize,
        work: impl for<'js> FnOnce(&Rules<'js>) -> Called<T>,
    ) -> Called<T> {
        Self::start(source, heap_bytes)?.with(work)
    }

    /// Runs the script's top level.
    fn start(source: &Source, heap_bytes: usize) -> Called<Self> {
        let file = source.file.clone();
        let unstarted = |error: rquickjs::Error| {
            let what = format!("the interpreter did not start: {error}");
            Box::new(Fault { file: file.clone(), what, ..Fault::default() })
        };
        let runtime = Runtime::new().map_err(unstarted)?;
        runtime.set_memory_limit(heap_bytes);
        runtime.set_max_stack_size(STACK_BYTES);
        let stopwatch = Arc::new(Stopwatch { epoch: Instant::now(), began_micros: 0.into() });
        let watched = stopwatch.clone();
        runtime.set_interrupt_handler(Some(Box::new(move || watched.has_run_out())));
        let context =
            Context::custom::<(Eval, RegExp, Json, MapSet, TypedArrays, Promise)>(&runtime)
                .map_err(unstarted)?;
        let game = context.with(|ctx| match default_export(&ctx, source) {
            Ok(game) => Ok(Persistent::save(&ctx, game)),
            Err(error) => Err(thrown(&ctx, error, &stopwatch, (&file, "loading it"), heap_bytes)),
        })?;
        Ok(Self { game, context, stopwatch, file, heap_bytes })
    }

    fn with<T>(&self, work: impl for<'js> FnOnce(&Rules<'js>) -> Called<T>) -> Called<T> {
        self.context.with(|ctx| {
            let game = self.game.clone().restore(&ctx);
            let game = game.unwrap_or_else(|_| Value::new_undefined(ctx.clone()));
            work(&Rules::bind(game, self.stopwatch.clone(), self.file.clone(), self.heap_bytes)?)
        })
    }
}

fn default_export<'js>(ctx: &Ctx<'js>, source: &Source) -> rquickjs::Result<Value<'js>> {
    let random = |ctx: Ctx| -> rquickjs::Result<()> {
        Err(Exception::throw_type(&ctx, "a game has no Math.random; give it `chances` instead"))
    };
    ctx.globals().get::<_, Object>("Math")?.set("random", Function::new(ctx.clone(), random)?)?;
    let (module, finished) = Module::declare(ctx.clone(), &*source.file, &*source.text)?.eval()?;
    finished.finish::<()>()?;
    module.get("default")
}

/// The fault behind an `error` that came from running `subject` in `file`.
pub(super) fn thrown(
    ctx: &Ctx,
    error: rquickjs::Error,
    stopwatch: &Stopwatch,
    (file, subject): (&str, &str),
    heap_bytes: usize,
) -> Box<Fault> {
    let exception = error.is_exception().then(|| ctx.catch());
    let was_interrupted = stopwatch.has_run_out();
    stopwatch.restart();
    let text = |value: &Value| value.get::<Coerced<String>>().map(|text| text.0).ok();
    let stack = exception.as_ref().and_then(|it| it.as_object()?.get::<_, String>("stack").ok());
    let message = exception.as_ref().map_or_else(|| Some(error.to_string()), text);
    // Reading a hostile exception may have thrown another.
    drop(ctx.catch());
    // With no room even for an error, QuickJS throws null.
    let is_out_of_memory = message
        .as_deref()
        .is_none_or(|message| ["null", "InternalError: out of memory"].contains(&message));
    let what = match message {
        _ if was_interrupted => format!("{subject} ran for more than {} s", CALL_TIME.as_secs()),
        Some(message) if !is_out_of_memory => format!("{subject} threw {message}"),
        _ => format!("{subject} needed more than {} MB of memory", heap_bytes >> 20),
    };
    let line = stack.and_then(|stack| line_in(&stack, file));
    Box::new(Fault { file: file.to_owned(), line, what, state: None, is_out_of_memory })
}

thread_local! {
    static OPEN_BATCHES: Cell<usize> = const { Cell::new(0) };
    static SHARED: RefCell<Option<(Arc<Script>, Interpreter)>> = const { RefCell::new(None) };
}

/// While it lives, this thread's moves share one interpreter, so that a long game is replayed quickly.
pub(crate) struct Batch(std::marker::PhantomData<Rc<()>>);

impl Batch {
    pub fn begin() -> Self {
        OPEN_BATCHES.set(OPEN_BATCHES.get() + 1);
        Self(std::marker::PhantomData)
    }

    /// Does some `work` that is no search.
    pub(super) fn run<T>(
        script: &Arc<Script>,
        work: impl for<'js> FnOnce(&Rules<'js>) -> Called<T>,
    ) -> Result<T, InputError> {
        let _at_least_this = Self::begin();
        let interpreter = match SHARED.take().filter(|(owner, _)| Arc::ptr_eq(owner, script)) {
            Some((_, interpreter)) => interpreter,
            None => reported(Interpreter::start(&script.source, SMALL_HEAP))?,
        };
        let done = reported(interpreter.with(work))?;
        SHARED.set(Some((script.clone(), interpreter)));
        Ok(done)
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        OPEN_BATCHES.set(OPEN_BATCHES.get() - 1);
        if OPEN_BATCHES.get() == 0 {
            SHARED.take();
        }
    }
}
