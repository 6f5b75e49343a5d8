//! Gives back the memory that a busy spell leaves behind.

use std::sync::Weak;
use std::time::Duration;

use super::app::Shared;

const TICK: Duration = Duration::from_secs(1);
const TICKS_PER_SWEEP: u32 = 30;

/// Runs for as long as the service does.
pub(super) async fn run(app: Weak<Shared>) {
    for tick in (1..=TICKS_PER_SWEEP).cycle() {
        tokio::time::sleep(TICK).await;
        let Some(app) = app.upgrade() else { return };
        app.metrics.fold_samples();
        if tick == TICKS_PER_SWEEP {
            if let Some(limiter) = &app.limiter {
                limiter.retain_recent();
                limiter.shrink_to_fit();
            }
            let _forgets_the_expired = app.sessions.store.count().await;
            tokio::task::spawn_blocking(move || app.pool.release_idle_memory());
        }
    }
}
