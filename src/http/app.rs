//! What the handlers share.

use std::error::Error;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use tokio::sync::{Semaphore, watch};

use super::observe::Metrics;
use super::{Config, guards, housekeeping};
use crate::engine::pool::Pool;
use crate::engine::{Catalogue, CurrentGames};
use crate::sessions::store::{MemoryStore, RedisStore, Store};
use crate::sessions::{Hub, Sessions};

pub(super) type App = Arc<Shared>;

pub(super) struct Shared {
    pub games: Arc<CurrentGames>,
    pub config: Config,
    pub pool: Arc<Pool>,
    pub sessions: Arc<Sessions>,
    pub metrics: Metrics,
    pub limiter: Option<guards::Limiter>,
    pub event_streams: Arc<Semaphore>,
    /// Set by the signal to stop, some time before `stopping` is.
    pub is_draining: AtomicBool,
    stopping: watch::Sender<bool>,
}

impl Shared {
    pub fn start(catalogue: Catalogue, config: Config) -> Result<App, Box<dyn Error>> {
        let sizes = config.sizes();
        let pool = Pool::new(sizes.pool);
        let hub = Hub::new(pool.budget.clone());
        let store: Box<dyn Store> = match &config.redis_url {
            Some(url) => Box::new(
                RedisStore::new(url, config.max_sessions, hub.clone())
                    .map_err(|error| format!("--redis-url: {error}"))?,
            ),
            None => {
                Box::new(MemoryStore::new(config.max_sessions, sizes.session_bytes, hub.clone()))
            }
        };
        let games = Arc::new(CurrentGames::new(catalogue));
        #[cfg(feature = "scripts")]
        if let Some(folder) = &config.games {
            super::scripts::serve(&games, folder, config.watch)?;
        }
        let app = Arc::new(Self {
            sessions: Arc::new(Sessions {
                games: games.clone(),
                store,
                hub,
                pool: pool.clone(),
                lifetime: config.session_ttl,
                max_time_ms: config.max_time_ms,
                drivers: Default::default(),
                advisers: Default::default(),
            }),
            games,
            pool,
            metrics: Metrics::new()?,
            limiter: guards::limiter(&config),
            event_streams: Arc::new(Semaphore::new(config.max_event_streams as usize)),
            is_draining: AtomicBool::new(false),
            stopping: watch::Sender::new(false),
            config,
        });
        tokio::spawn(housekeeping::run(Arc::downgrade(&app)));
        Ok(app)
    }

    /// Ends event streams, and makes searches answer with what they have.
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
