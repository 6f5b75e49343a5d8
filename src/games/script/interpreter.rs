//! A sandbox with one script in it: no files, network, clock or randomness, and capped memory, stack and time.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use rquickjs::context::intrinsic::{Eval, Json, MapSet, Promise, RegExp, TypedArrays};
use rquickjs::{Coerced, Context, Ctx, Module, Persistent, Runtime, Value};

use super::fault::{Called, Fault, place_in};
use super::rules::{NO_GAME, Rules};
use super::source::{Imports, Source};
use super::watchdog::{self, Room, Stopwatch, overrun};
use super::{Script, globals};
use crate::input::InputError;

/// The heap of any interpreter but a worker's.
pub(super) const SMALL_HEAP: usize = 4 << 20;
/// The heap of a search that outgrew the small one, and has become a worker.
pub(super) const LARGE_HEAP: usize = 32 << 20;
/// Counted from where the interpreter was started, so it covers a search's own frames too.
const STACK_BYTES: usize = 1 << 20;

pub(super) struct Interpreter {
    /// The default export, once the top level has run. It must be dropped before the context.
    game: Option<Persistent<Value<'static>>>,
    context: Context,
    stopwatch: Arc<Stopwatch>,
    source: Arc<Source>,
    heap_bytes: usize,
}

impl Interpreter {
    /// Does some `work` with the script's functions, in an interpreter of its own.
    pub fn once<T>(
        source: &Arc<Source>,
        heap_bytes: usize,
        work: impl for<'js> FnOnce(&Rules<'js>) -> Called<T>,
    ) -> Called<T> {
        Self::start(source, heap_bytes)?.with(work)
    }

    /// Runs the script's top level.
    fn start(source: &Arc<Source>, heap_bytes: usize) -> Called<Self> {
        let file = &source.file;
        let unstarted = |error: &dyn std::fmt::Display| {
            let what = format!("the interpreter did not start: {error}");
            Box::new(Fault { file: file.clone(), what, ..Fault::default() })
        };
        let runtime = Runtime::new().map_err(|error| unstarted(&error))?;
        let context =
            Context::custom::<(Eval, RegExp, Json, MapSet, TypedArrays, Promise)>(&runtime)
                .map_err(|error| unstarted(&error))?;
        // QuickJS collects garbage once the heap has grown by half, and never because it is full.
        let room = Room { heap: heap_bytes + heap_bytes / 2, stack: STACK_BYTES };
        let stopwatch =
            Stopwatch::attach(&context, room, file).map_err(|error| unstarted(&error))?;
        let watched = stopwatch.clone();
        runtime.set_interrupt_handler(Some(Box::new(move || watched.is_stopping())));
        runtime.set_loader(Imports(source.clone()), Imports(source.clone()));
        let mut started =
            Self { game: None, context, stopwatch, source: source.clone(), heap_bytes };
        let stopwatch = &started.stopwatch;
        started.game = Some(started.context.with(|ctx| {
            match stopwatch.time(None, || default_export(&ctx, source)) {
                Ok(Some(game)) => Ok(Persistent::save(&ctx, game)),
                Ok(None) => {
                    let what = NO_GAME.to_owned();
                    Err(Box::new(Fault {
                        file: file.clone(),
                        what,
                        is_helper: true,
                        ..Fault::default()
                    }))
                }
                Err(error) => {
                    Err(thrown(&ctx, error, stopwatch, (source, "loading it"), heap_bytes))
                }
            }
        })?);
        Ok(started)
    }

    fn with<T>(&self, work: impl for<'js> FnOnce(&Rules<'js>) -> Called<T>) -> Called<T> {
        self.context.with(|ctx| {
            let game = self.game.clone().and_then(|game| game.restore(&ctx).ok());
            let game = game.unwrap_or_else(|| Value::new_undefined(ctx.clone()));
            work(&Rules::bind(game, self.stopwatch.clone(), self.source.clone(), self.heap_bytes)?)
        })
    }
}

impl Drop for Interpreter {
    fn drop(&mut self) {
        self.stopwatch.detach();
    }
}

/// The module's default export, or `None` if it has only others.
fn default_export<'js>(ctx: &Ctx<'js>, source: &Source) -> rquickjs::Result<Option<Value<'js>>> {
    globals::install(ctx, &source.file)?;
    let text = source.text_of(&source.file).unwrap_or_default();
    let (module, finished) = Module::declare(ctx.clone(), &*source.file, &*text)?.eval()?;
    finished.finish::<()>()?;
    let game: Value = module.get("default")?;
    Ok((!game.is_undefined() || module.namespace()?.is_empty()).then_some(game))
}

/// The fault behind an `error` that came from running `subject` of a script.
pub(super) fn thrown(
    ctx: &Ctx,
    error: rquickjs::Error,
    stopwatch: &Stopwatch,
    (source, subject): (&Source, &str),
    heap_bytes: usize,
) -> Box<Fault> {
    let exception = error.is_exception().then(|| ctx.catch());
    let was_interrupted = stopwatch.has_run_out();
    let stack = exception.as_ref().and_then(Value::as_object);
    let stack = stack.and_then(|it| stopwatch.time(None, || it.get::<_, String>("stack")).ok());
    let message = match &exception {
        Some(value) => stopwatch.time(None, || value.get::<Coerced<String>>()).ok().map(|it| it.0),
        None => Some(error.to_string()),
    };
    // Reading the exception may have thrown another.
    drop(ctx.catch());
    let is_out_of_memory = !was_interrupted
        && match message.as_deref() {
            // With no room even for an error, QuickJS throws null.
            None | Some("null") => stopwatch.heap_was_full(),
            Some(message) => message == "InternalError: out of memory",
        };
    let what = match message {
        _ if was_interrupted => overrun(subject),
        _ if is_out_of_memory => {
            format!("{subject} needed more than {} MB of memory", heap_bytes >> 20)
        }
        Some(message) => format!("{subject} threw {message}"),
        None => format!("{subject} threw a value that has no text"),
    };
    let (file, line) = stack.and_then(|stack| place_in(&stack, &source.files())).unzip();
    let file = file.unwrap_or_else(|| source.file.clone());
    Box::new(Fault { file, line, what, is_out_of_memory, ..Fault::default() })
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
        if watchdog::is_cancelled() {
            return Err(InputError::interrupted());
        }
        let _at_least_this = Self::begin();
        let interpreter = match SHARED.take().filter(|(owner, _)| Arc::ptr_eq(owner, script)) {
            Some((_, interpreter)) => interpreter,
            None => script.reported(Interpreter::start(&script.source, SMALL_HEAP))?,
        };
        let done = script.reported(interpreter.with(work))?;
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
