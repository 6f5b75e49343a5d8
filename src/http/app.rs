//! What the handlers share, and the routes and layers around them.

use std::error::Error;
use std::sync::{Arc, Weak};
use std::time::Duration;

use axum::Router;
use axum::http::{HeaderName, Method, header};
use axum::middleware::from_fn_with_state;
use axum::response::IntoResponse;
use axum::routing::{get, post};
use clap::Parser;
use tokio::sync::{Semaphore, watch};
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};
use tower_http::request_id::{MakeRequestUuid, PropagateRequestIdLayer, SetRequestIdLayer};
use tower_http::trace::TraceLayer;

use super::observe::{self, Metrics};
use super::problem::{Code, Problem};
use super::{Config, games, guards, openapi, operations, pages, sessions, teaching};
use crate::engine::pool::Pool;
use crate::sessions::store::{MemoryStore, RedisStore, Store};
use crate::sessions::{Hub, Sessions};

const TICK: Duration = Duration::from_secs(1);
const TICKS_PER_SWEEP: u32 = 30;

pub(super) type App = Arc<Shared>;

pub(super) struct Shared {
    pub config: Config,
    pub pool: Arc<Pool>,
    pub sessions: Arc<Sessions>,
    pub metrics: Metrics,
    pub limiter: Option<guards::Limiter>,
    pub event_streams: Arc<Semaphore>,
    stopping: watch::Sender<bool>,
}

impl Shared {
    pub fn start(config: Config) -> Result<App, Box<dyn Error>> {
        let (pool, hub) = (Pool::new(config.pool_size()), Arc::new(Hub::default()));
        let store: Box<dyn Store> = match &config.redis_url {
            Some(url) => Box::new(
                RedisStore::new(url, config.max_sessions, hub.clone())
                    .map_err(|error| format!("--redis-url: {error}"))?,
            ),
            None => Box::new(MemoryStore::new(config.max_sessions, hub.clone())),
        };
        let app = Arc::new(Self {
            sessions: Arc::new(Sessions {
                store,
                hub,
                pool: pool.clone(),
                lifetime: config.session_ttl,
            }),
            pool,
            metrics: Metrics::new()?,
            limiter: guards::limiter(&config),
            event_streams: Arc::new(Semaphore::new(config.max_event_streams as usize)),
            stopping: watch::Sender::new(false),
            config,
        });
        tokio::spawn(keep_house(Arc::downgrade(&app)));
        Ok(app)
    }

    /// Fails readiness, ends event streams, and makes searches answer with what they have.
    pub fn begin_stopping(&self) {
        self.stopping.send_replace(true);
        self.pool.drain();
    }

    pub fn is_stopping(&self) -> bool {
        *self.stopping.borrow()
    }

    pub fn until_stopping(&self) -> impl Future<Output = ()> + use<> {
        let mut stopping = self.stopping.subscribe();
        async move { drop(stopping.wait_for(|&stopping| stopping).await) }
    }
}

/// Gives back the memory that a busy spell leaves behind.
async fn keep_house(app: Weak<Shared>) {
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

/// The whole service for the flags of `serve`, to be called in process. It needs a Tokio runtime.
pub fn router(flags: &[&str]) -> Result<Router, Box<dyn Error>> {
    Ok(routes(Shared::start(Config::try_parse_from(["serve"].iter().chain(flags))?)?))
}

pub(super) fn routes(app: App) -> Router {
    let mut keyed = Router::new()
        .route("/v1/games", get(games::list_games))
        .route("/v1/games/{game}", get(games::describe_game))
        .route("/v1/games/{game}/position", post(games::position))
        .route("/v1/games/{game}/best-move", post(games::best_move))
        .route("/v1/games/{game}/analysis", post(games::analysis))
        .route("/v1/games/{game}/review", post(games::review))
        .route("/v1/games/{game}/trace", post(teaching::trace))
        .route("/v1/trees/solve", post(teaching::solve_tree))
        .route("/v1/decisions/solve", post(teaching::solve_decision))
        .route("/v1/sessions", post(sessions::create_session))
        .route("/v1/sessions/{id}", get(sessions::read_session).delete(sessions::delete_session))
        .route("/v1/sessions/{id}/moves", post(sessions::play_move))
        .route("/v1/sessions/{id}/engine-move", post(sessions::engine_move))
        .route("/v1/sessions/{id}/undo", post(sessions::undo))
        .route("/v1/sessions/{id}/resign", post(sessions::resign))
        .route("/v1/sessions/{id}/hint", post(sessions::hint))
        .route("/v1/sessions/{id}/analysis", post(sessions::analyse_session))
        .route("/v1/sessions/{id}/review", post(sessions::review_session))
        .route("/v1/sessions/{id}/record", get(sessions::record))
        .route("/metrics", get(operations::metrics));
    if !app.config.api_keys.is_empty() {
        keyed = keyed.route_layer(from_fn_with_state(app.clone(), guards::require_key));
    }
    let mut limited = keyed.route("/v1/sessions/{id}/events", get(sessions::events));
    if app.limiter.is_some() {
        limited = limited.route_layer(from_fn_with_state(app.clone(), guards::limit_rate));
    }
    let layers = (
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
    );
    limited
        .route("/healthz", get(operations::health))
        .route("/readyz", get(operations::ready))
        .route("/openapi.yaml", get(openapi::yaml))
        .merge(pages::routes())
        .fallback(async || {
            Problem::new(Code::NotFound, "there is no such route; /docs lists them all")
        })
        .method_not_allowed_fallback(async |method: Method| {
            Problem::new(
                Code::MethodNotAllowed,
                format!("this route does not take {method}; the Allow header lists what it does"),
            )
        })
        .layer(layers)
        .with_state(app)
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
        .allow_methods([Method::GET, Method::POST, Method::DELETE])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([
            header::LOCATION,
            header::RETRY_AFTER,
            HeaderName::from_static("x-request-id"),
        ])
        .max_age(Duration::from_secs(7200))
}
