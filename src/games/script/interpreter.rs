//! A sandbox with one script in it: no files, network, clock or randomness, and capped memory, stack and time.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use rquickjs::context::intrinsic::{Eval, Json, MapSet, Promise, RegExp, TypedArrays};
use rquickjs::{
    Coerced, Context, Ctx, Exception, Function, Module, Object, Persistent, Runtime, Value,
};

use super::fault::{Called, Fault, line_in, reported};
use super::rules::Rules;
use super::watchdog::{self, Room, Stopwatch, overrun};
use super::{Script, Source};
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
        let mut started = Self { game: None, context, stopwatch, file: file.clone(), heap_bytes };
        let stopwatch = &started.stopwatch;
        started.game = Some(started.context.with(|ctx| {
            match stopwatch.time(None, || default_export(&ctx, source)) {
                Ok(game) => Ok(Persistent::save(&ctx, game)),
                Err(error) => Err(thrown(&ctx, error, stopwatch, (file, "loading it"), heap_bytes)),
            }
        })?);
        Ok(started)
    }

    fn with<T>(&self, work: impl for<'js> FnOnce(&Rules<'js>) -> Called<T>) -> Called<T> {
        self.context.with(|ctx| {
            let game = self.game.clone().and_then(|game| game.restore(&ctx).ok());
            let game = game.unwrap_or_else(|| Value::new_undefined(ctx.clone()));
            work(&Rules::bind(game, self.stopwatch.clone(), self.file.clone(), self.heap_bytes)?)
        })
    }
}

impl Drop for Interpreter {
    fn drop(&mut self) {
        self.stopwatch.detach();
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
        if watchdog::is_cancelled() {
            return Err(InputError::interrupted());
        }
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
