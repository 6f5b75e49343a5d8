//! Lets a long command finish tidily when it is told to stop.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use crate::http::stop_signal;

/// A flag that Ctrl-C or SIGTERM sets. A second signal ends the process at once.
pub(super) fn watch() -> io::Result<Arc<AtomicBool>> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    let first = {
        let _entered = runtime.enter();
        stop_signal()?
    };
    let flag = Arc::new(AtomicBool::new(false));
    let raised = flag.clone();
    std::thread::Builder::new().spawn(move || {
        runtime.block_on(async {
            first.await;
            raised.store(true, Relaxed);
            if let Ok(second) = stop_signal() {
                second.await;
                std::process::exit(130);
            }
        });
    })?;
    Ok(flag)
}
