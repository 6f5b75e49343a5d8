//! Where a script's `console` goes. A search makes a great many calls, so most of a flood is left out.

use std::cell::Cell;
use std::io::Write;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Instant;

use rquickjs::function::Rest;
use rquickjs::{Coerced, Ctx, Function, Object, Value};

use super::fault::shortened;

const LINES_AT_ONCE: f64 = 200.0;
const LINES_A_SECOND: f64 = 10.0;
const METHODS: [&str; 10] =
    ["count", "group", "log", "info", "warn", "error", "debug", "trace", "dir", "table"];
const IGNORED_METHODS: [&str; 5] = ["time", "timeLog", "timeEnd", "groupEnd", "clear"];
/// Shows what JSON would lose.
const REPLACER: &str = r#"(_, it) => it instanceof Map ? { Map: [...it] } : it instanceof Set ? { Set: [...it] }
  : typeof it === "object" || typeof it === "string" || typeof it === "boolean" || Number.isFinite(it) ? it : `<${String(it)}>`"#;

static SINK: OnceLock<fn(&str, &str)> = OnceLock::new();
static ALLOWANCE: Mutex<Allowance> =
    Mutex::new(Allowance { lines: LINES_AT_ONCE, since: None, left_out: 0 });

thread_local! {
    /// Whether this thread's scripts run only to be tried out.
    pub(super) static IS_MUTED: Cell<bool> = const { Cell::new(false) };
}

struct Allowance {
    lines: f64,
    since: Option<Instant>,
    left_out: u64,
}

/// Sends each line to `sink`, with its script's file, and not to standard error.
pub(crate) fn send_to(sink: fn(&str, &str)) {
    SINK.get_or_init(|| sink);
}

/// Writes a line for the script in `file`, if there is room for one. Only then is it made.
pub(super) fn say(file: &str, line: impl FnOnce() -> String) {
    if IS_MUTED.get() {
        return;
    }
    let mut allowance = ALLOWANCE.lock().unwrap_or_else(PoisonError::into_inner);
    let waited =
        allowance.since.replace(Instant::now()).map_or(0.0, |since| since.elapsed().as_secs_f64());
    allowance.lines = (allowance.lines + waited * LINES_A_SECOND).min(LINES_AT_ONCE);
    if allowance.lines < 1.0 {
        allowance.left_out += 1;
        return;
    }
    allowance.lines -= 1.0;
    let left_out = std::mem::take(&mut allowance.left_out);
    drop(allowance);
    let mut line = line();
    if left_out > 0 {
        line += &format!(" (after {left_out} lines that were left out)");
    }
    match SINK.get() {
        Some(sink) => sink(file, &line),
        None => drop(writeln!(std::io::stderr(), "{file}: {line}")),
    }
}

pub(super) fn object<'js>(ctx: &Ctx<'js>, file: &str) -> rquickjs::Result<Object<'js>> {
    let printer = |is_assertion: bool| {
        let file = file.to_owned();
        Function::new(ctx.clone(), move |Rest(values): Rest<Value<'js>>| {
            let holds =
                || values.first().is_some_and(|it| it.get::<Coerced<bool>>().is_ok_and(|it| it.0));
            if !is_assertion || !holds() {
                let words = values.iter().skip(is_assertion.into()).map(shown);
                let failure = is_assertion.then(|| "Assertion failed".to_owned());
                say(&file, || {
                    shortened(&failure.into_iter().chain(words).collect::<Vec<_>>().join(" "))
                });
            }
        })
    };
    let (log, ignore) = (printer(false)?, Function::new(ctx.clone(), || ())?);
    let console = Object::new(ctx.clone())?;
    METHODS.into_iter().try_for_each(|name| console.set(name, log.clone()))?;
    IGNORED_METHODS.into_iter().try_for_each(|name| console.set(name, ignore.clone()))?;
    console.set("assert", printer(true)?)?;
    Ok(console)
}

/// An object as JSON, and anything else as `String` gives it.
fn shown(value: &Value) -> String {
    let ctx = value.ctx();
    let json = || {
        let text = ctx
            .eval::<Function, _>(REPLACER)
            .and_then(|replacer| ctx.json_stringify_replacer(value, replacer));
        text.map_err(|_| ctx.catch()).ok()??.to_string().ok()
    };
    let plain = || value.get::<Coerced<String>>().map_err(|_| ctx.catch()).ok().map(|it| it.0);
    let is_data = value.is_object() && !value.is_error();
    is_data.then(json).flatten().or_else(plain).unwrap_or_else(|| value.type_name().to_owned())
}
