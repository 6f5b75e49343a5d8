//! `minimaxd serve`: the log, the runtime, and the service on it.

use std::io::IsTerminal;

use tracing_subscriber::EnvFilter;

use super::Outcome;
use crate::http::{self, Config, LogFormat};

/// The deepest search of the largest board needs about a quarter of this. Pages never touched cost nothing.
const STACK_BYTES: usize = 8 << 20;
/// Blocking threads beyond the pool's own, for parsing large bodies and replaying long games.
const SPARE_THREADS: usize = 8;

pub(super) fn run(config: Config) -> Outcome {
    let filter = EnvFilter::try_new(&config.log).map_err(|error| format!("--log: {error}"))?;
    let log = tracing_subscriber::fmt().with_env_filter(filter).with_writer(std::io::stderr);
    match config.log_format {
        LogFormat::Text => log.with_ansi(std::io::stderr().is_terminal()).init(),
        LogFormat::Json => log.json().with_span_list(false).init(),
    }
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .enable_all()
        .thread_stack_size(STACK_BYTES)
        .max_blocking_threads(config.pool_size().threads() + SPARE_THREADS)
        .build()?;
    let outcome = runtime.block_on(http::serve(config));
    runtime.shutdown_background();
    outcome
}
