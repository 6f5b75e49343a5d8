//! Logs and metrics. Both name a request by its route and never its path, which may hold a session's id.

use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::middleware::Next;
use axum::response::Response;
use metrics::{
    counter, describe_counter, describe_gauge, describe_histogram, gauge, histogram,
    with_local_recorder,
};
use metrics_exporter_prometheus::{BuildError, PrometheusBuilder, PrometheusRecorder};
use tracing::Span;

use super::app::App;
use crate::engine::pool::Pool;

const LATENCY_BUCKETS: [f64; 12] =
    [0.0001, 0.0005, 0.001, 0.005, 0.01, 0.05, 0.1, 0.5, 1.1, 2.5, 10.0, 31.0];

/// Any other method is labelled `other`, since a client can make up any number of them.
const METHODS: [&str; 9] =
    ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "CONNECT", "TRACE"];

pub(super) struct Metrics(PrometheusRecorder);

impl Metrics {
    pub fn new() -> Result<Self, BuildError> {
        let recorder = PrometheusBuilder::new().set_buckets(&LATENCY_BUCKETS)?.build_recorder();
        with_local_recorder(&recorder, || {
            describe_counter!("minimaxd_requests_total", "Requests answered");
            describe_histogram!(
                "minimaxd_request_duration_seconds",
                "The time to the start of a reply"
            );
            describe_counter!("minimaxd_nodes_total", "Positions visited by finished searches");
            describe_gauge!("minimaxd_queue_depth", "Searches waiting to run");
            describe_gauge!("minimaxd_request_memory_bytes", "The request memory that is reserved");
            describe_gauge!("minimaxd_workers_busy", "Long searches running");
            describe_gauge!(
                "minimaxd_sessions",
                "Sessions in the store; NaN while it cannot be reached"
            );
            describe_gauge!("minimaxd_event_streams", "Open session event streams");
        });
        Ok(Self(recorder))
    }

    pub fn render(&self, pool: &Pool, sessions: Option<usize>, event_streams: usize) -> String {
        with_local_recorder(&self.0, || {
            counter!("minimaxd_nodes_total").absolute(pool.nodes());
            gauge!("minimaxd_queue_depth").set(pool.queued() as f64);
            gauge!("minimaxd_request_memory_bytes").set(pool.budget.used_bytes() as f64);
            gauge!("minimaxd_workers_busy").set(pool.busy() as f64);
            gauge!("minimaxd_sessions").set(sessions.map_or(f64::NAN, |count| count as f64));
            gauge!("minimaxd_event_streams").set(event_streams as f64);
        });
        self.0.handle().render()
    }

    /// Folds latency samples into their buckets. Without it they pile up until the next scrape.
    pub fn fold_samples(&self) {
        self.0.handle().run_upkeep();
    }
}

fn route(request: &Request) -> &str {
    request.extensions().get().map_or("unmatched", MatchedPath::as_str)
}

pub(super) fn span(request: &Request) -> Span {
    let id = request.headers().get("x-request-id").and_then(|id| id.to_str().ok());
    // At the error level, so that whatever is logged for a request carries its id.
    tracing::error_span!("request", method = %request.method(), route = route(request), id)
}

/// Gives a request its lease on the memory budget, and counts it.
pub(super) async fn measure(State(app): State<App>, request: Request, next: Next) -> Response {
    let started = Instant::now();
    let route = route(&request).to_owned();
    let method = METHODS.into_iter().find(|&name| request.method() == name).unwrap_or("other");
    let response = app.pool.budget.scope(next.run(request)).await;
    let status = response.status().as_str().to_owned();
    with_local_recorder(&app.metrics.0, || {
        histogram!("minimaxd_request_duration_seconds", "route" => route.clone())
            .record(started.elapsed());
        counter!("minimaxd_requests_total", "route" => route, "method" => method, "status" => status).increment(1);
    });
    response
}
