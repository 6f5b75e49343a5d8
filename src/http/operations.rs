//! The routes for operators.

use std::sync::atomic::Ordering::Relaxed;

use axum::Json;
use axum::extract::State;
use axum::http::{Uri, header};
use axum::response::IntoResponse;
use serde::Serialize;
use utoipa::ToSchema;

use super::app::App;
use super::params::query_parameter;
use super::problem::{Code, Problem};
use crate::sessions::SessionError;

/// All is well.
#[derive(Serialize, ToSchema)]
pub(super) struct Health {
    /// Always `ok`.
    status: &'static str,
    /// The release.
    version: &'static str,
}

const OK: Health = Health { status: "ok", version: env!("CARGO_PKG_VERSION") };

/// Is the process alive?
#[utoipa::path(get, path = "/healthz", tag = "operations", security(()), responses((status = 200, description = "It is", body = Health)))]
pub(super) async fn health() -> Json<Health> {
    Json(OK)
}

/// Should it be sent requests?
///
/// 503 while it shuts down, cannot reach Redis, or finds a Redis Cluster.
#[utoipa::path(
    get, path = "/readyz", tag = "operations", security(()),
    params(("exclude" = Option<String>, Query, example = "store", description = "`store` leaves Redis out, for a balancer that should keep the other routes up")),
    responses((status = 200, description = "It should", body = Health)),
)]
pub(super) async fn ready(State(app): State<App>, uri: Uri) -> Result<Json<Health>, Problem> {
    if app.is_draining.load(Relaxed) {
        return Err(Problem::new(Code::ShuttingDown, "the server is shutting down"));
    }
    if query_parameter(&uri, "exclude").is_none_or(|excluded| excluded != "store") {
        app.sessions.store.count().await.map_err(SessionError::from)?;
    }
    Ok(Json(OK))
}

/// Metrics for Prometheus
#[utoipa::path(
    get, path = "/metrics", tag = "operations",
    responses((status = 200, description = "The text exposition format", body = String, content_type = "text/plain")),
)]
pub(super) async fn metrics(State(app): State<App>) -> impl IntoResponse {
    let sessions = app.sessions.store.count().await.ok();
    let event_streams =
        app.config.max_event_streams as usize - app.event_streams.available_permits();
    (
        [(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")],
        app.metrics.render(&app.pool, sessions, event_streams),
    )
}
