//! What wraps every route: its request id, log, CORS headers, metrics and a net for panics.

use std::time::Duration;

use axum::Router;
use axum::http::{HeaderName, Method, header};
use axum::middleware::from_fn_with_state;
use axum::response::IntoResponse;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};
use tower_http::request_id::{MakeRequestUuid, PropagateRequestIdLayer, SetRequestIdLayer};
use tower_http::trace::TraceLayer;

use super::app::App;
use super::problem::Problem;
use super::{Config, observe};

pub(super) fn wrap(routes: Router<App>, app: &App) -> Router<App> {
    routes.layer((
        SetRequestIdLayer::x_request_id(MakeRequestUuid),
        PropagateRequestIdLayer::x_request_id(),
        // Failures are logged where their cause is known, and a 503 under load is no failure.
        TraceLayer::new_for_http()
            .make_span_with(observe::span)
            .on_request(())
            .on_eos(())
            .on_failure(()),
        cors(&app.config),
        from_fn_with_state(app.clone(), observe::measure),
        CatchPanicLayer::custom(|_| Problem::internal("a handler panicked").into_response()),
    ))
}

fn cors(config: &Config) -> CorsLayer {
    let is_open =
        config.cors_origins.is_empty() || config.cors_origins.iter().any(|origin| origin == "*");
    CorsLayer::new()
        .allow_origin(if is_open {
            AllowOrigin::any()
        } else {
            AllowOrigin::list(config.cors_origins.clone())
        })
        .allow_methods([Method::GET, Method::POST, Method::PATCH, Method::DELETE])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([
            header::LOCATION,
            header::RETRY_AFTER,
            HeaderName::from_static("x-request-id"),
        ])
        .max_age(Duration::from_secs(7200))
}
