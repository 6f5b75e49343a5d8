//! `minimaxd serve`: the log, the runtime, and the service on it.

use std::io::IsTerminal;

use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::LevelFilter;

use super::Outcome;
use crate::engine::Catalogue;
use crate::engine::pool::{STACK_BYTES, allocator};
use crate::http::{self, Config, LogFormat};

/// Blocking threads beyond the pool's own, for looking up Redis's address and for housekeeping.
const SPARE_THREADS: usize = 8;

pub(super) fn run(catalogue: Catalogue, config: Config) -> Outcome {
    // The filter would take a misspelt level for a module's name, and log nothing at all.
    let is_stray = |part: &&str| !part.contains('=') && part.trim().parse::<LevelFilter>().is_err();
    if let Some(word) = config.log.split(',').find(is_stray) {
        return Err(format!(
            "--log: {word:?} is not off, error, warn, info, debug, trace or MODULE=LEVEL"
        )
        .into());
    }
    let filter = EnvFilter::try_new(&config.log).map_err(|error| format!("--log: {error}"))?;
    let log = tracing_subscriber::fmt().with_env_filter(filter).with_writer(std::io::stderr);
    match config.log_format {
        LogFormat::Text => log.with_ansi(std::io::stderr().is_terminal()).init(),
        LogFormat::Json => log.json().with_span_list(false).init(),
    }
    allocator::fix_thresholds();
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .enable_all()
        .thread_stack_size(STACK_BYTES)
        .max_blocking_threads(config.sizes().pool.threads() + SPARE_THREADS)
        .build()?;
    let outcome = runtime.block_on(http::serve(catalogue, config));
    runtime.shutdown_background();
    outcome
}
