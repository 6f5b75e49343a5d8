//! What the handlers share.

use std::error::Error;
use std::sync::Arc;

use tokio::sync::{Semaphore, watch};

use super::observe::Metrics;
use super::{Config, guards, housekeeping};
use crate::engine::Catalogue;
use crate::engine::pool::Pool;
use crate::sessions::store::{MemoryStore, RedisStore, Store};
use crate::sessions::{Hub, Sessions};

pub(super) type App = Arc<Shared>;

pub(super) struct Shared {
    pub catalogue: Arc<Catalogue>,
    pub config: Config,
    pub pool: Arc<Pool>,
    pub sessions: Arc<Sessions>,
    pub metrics: Metrics,
    pub limiter: Option<guards::Limiter>,
    pub event_streams: Arc<Semaphore>,
    stopping: watch::Sender<bool>,
}

impl Shared {
    pub fn start(catalogue: Catalogue, config: Config) -> Result<App, Box<dyn Error>> {
        let (pool, hub) = (Pool::new(config.pool_size()), Arc::new(Hub::default()));
        let store: Box<dyn Store> = match &config.redis_url {
            Some(url) => Box::new(
                RedisStore::new(url, config.max_sessions, hub.clone())
                    .map_err(|error| format!("--redis-url: {error}"))?,
            ),
            None => Box::new(MemoryStore::new(config.max_sessions, hub.clone())),
        };
        #[cfg(feature = "scripts")]
        let catalogue = catalogue.with_scripts(config.games.as_deref())?;
        let catalogue = Arc::new(catalogue);
        let app = Arc::new(Self {
            sessions: Arc::new(Sessions {
                catalogue: catalogue.clone(),
                store,
                hub,
                pool: pool.clone(),
                lifetime: config.session_ttl,
            }),
            catalogue,
            pool,
            metrics: Metrics::new()?,
            limiter: guards::limiter(&config),
            event_streams: Arc::new(Semaphore::new(config.max_event_streams as usize)),
            stopping: watch::Sender::new(false),
            config,
        });
        tokio::spawn(housekeeping::run(Arc::downgrade(&app)));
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
