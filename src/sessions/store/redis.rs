//! Sessions in Redis or Valkey, shared by every replica.
//!
//! A session is a hash of `version` and `data` that expires by itself. A sorted set of ids by expiry
//! counts them. Each change is one script, so it is atomic, and its news goes out in the same step.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock, Weak};
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::future::BoxFuture;
use redis::aio::{MultiplexedConnection, PubSub};
use redis::{
    AsyncCommands, AsyncConnectionConfig, Client, FromRedisValue, RedisResult, Script,
    ScriptInvocation,
};
use tokio::sync::Mutex;
use tokio::time::{sleep, timeout};

use super::{Answer, Saved, Store, StoreError, progress_json};
use crate::engine::BestMove;
use crate::sessions::events::Notice;
use crate::sessions::{Hub, SessionId};

/// Redis counts as down if it takes longer than this.
const PATIENCE: Duration = Duration::from_millis(750);
const RECONNECT_DELAY: Duration = Duration::from_millis(200);
/// How long the news may be silent before its connection is tested.
const NEWS_PING: Duration = Duration::from_secs(5);
const INDEX: &str = "minimaxd:sessions";
const NEWS: &str = "minimaxd:news:";

/// Every script takes the session's key and the index, then its id and its channel. The first byte of
/// a message says what it is: `c` for changed, `p` for progress, `d` for deleted.
/// Redis checks its memory limit only at a script's first write, so that must be the one that grows.
const PRELUDE: &str = "
    local clock = redis.call('TIME')
    local now = clock[1] * 1000 + math.floor(clock[2] / 1000)
    local function count()
        return redis.call('ZCOUNT', KEYS[2], now + 1, '+inf')
    end
    local function save()
        redis.call('HSET', KEYS[1], 'version', ARGV[4], 'data', ARGV[5])
        redis.call('PEXPIRE', KEYS[1], ARGV[6])
        redis.call('ZADD', KEYS[2], now + ARGV[6], ARGV[1])
        redis.call('ZREMRANGEBYSCORE', KEYS[2], '-inf', now)
    end";

fn script(body: &str) -> Script {
    Script::new(&format!("{PRELUDE}\n{body}"))
}

static CREATE: LazyLock<Script> =
    LazyLock::new(|| script("if count() >= tonumber(ARGV[3]) then return 0 end save() return 1"));
static REPLACE: LazyLock<Script> = LazyLock::new(|| {
    script(
        "if redis.call('HGET', KEYS[1], 'version') ~= ARGV[3] then return 0 end
        save() redis.call('PUBLISH', ARGV[2], 'c' .. ARGV[5]) return 1",
    )
});
static DELETE: LazyLock<Script> = LazyLock::new(|| {
    script(
        "redis.call('ZREM', KEYS[2], ARGV[1]) redis.call('PUBLISH', ARGV[2], 'd') return redis.call('DEL', KEYS[1])",
    )
});
static COUNT: LazyLock<Script> = LazyLock::new(|| script("return count()"));

pub(crate) struct RedisStore {
    link: Arc<Link>,
    capacity: usize,
}

/// One connection for all requests, made when needed and dropped after any failure. The client
/// library's own manager would keep one that has timed out, and give up after a refused login.
struct Link {
    client: Client,
    connection: Mutex<Option<MultiplexedConnection>>,
    is_down: AtomicBool,
    hub: Arc<Hub>,
}

impl Link {
    async fn connection(&self) -> RedisResult<MultiplexedConnection> {
        let mut slot = self.connection.lock().await;
        let config = AsyncConnectionConfig::new().set_response_timeout(None);
        match &*slot {
            Some(open) => Ok(open.clone()),
            None => Ok(slot
                .insert(self.client.get_multiplexed_async_connection_with_config(&config).await?)
                .clone()),
        }
    }

    fn disconnect(&self) {
        // If it is locked, it is being made anew already.
        if let Ok(mut slot) = self.connection.try_lock() {
            *slot = None;
        }
    }

    /// Sends a request once. It is never sent again, since a change may have been kept though its answer was lost.
    async fn ask<T, F: Future<Output = RedisResult<T>>>(
        &self,
        request: impl FnOnce(MultiplexedConnection) -> F,
    ) -> Result<T, StoreError> {
        let answer = timeout(PATIENCE, async { request(self.connection().await?).await }).await;
        let answer = answer.unwrap_or_else(|late| Err(std::io::Error::from(late).into()));
        match (self.is_down.swap(answer.is_err(), Relaxed), &answer) {
            (false, Err(error)) => tracing::error!(%error, "Redis is unavailable"),
            (true, Ok(_)) => tracing::info!("Redis is back"),
            _ => {}
        }
        answer.map_err(|_| StoreError::Unavailable).inspect_err(|_| self.disconnect())
    }
}

impl RedisStore {
    /// Connects lazily, so that the service can start before Redis does. Only a bad URL fails here.
    pub fn new(url: &str, capacity: usize, hub: Arc<Hub>) -> RedisResult<Self> {
        let link = Arc::new(Link {
            client: Client::open(url)?,
            connection: Mutex::default(),
            is_down: AtomicBool::new(false),
            hub,
        });
        tokio::spawn(relay_news(Arc::downgrade(&link)));
        Ok(Self { link, capacity })
    }

    fn run<T: FromRedisValue + Send + 'static>(
        &self,
        invocation: ScriptInvocation<'static>,
    ) -> Answer<'_, T> {
        Box::pin(
            self.link.ask(|mut redis| async move { invocation.invoke_async(&mut redis).await }),
        )
    }
}

fn key(id: SessionId) -> String {
    format!("minimaxd:session:{}", id.reveal())
}

fn channel(id: SessionId) -> String {
    format!("{NEWS}{}", id.reveal())
}

fn about(script: &'static Script, id: SessionId) -> ScriptInvocation<'static> {
    let mut invocation = script.key(key(id));
    invocation.key(INDEX).arg(id.reveal()).arg(channel(id));
    invocation
}

/// `condition` is the capacity for a new session, or the version expected of an old one.
fn saving(
    script: &'static Script,
    id: SessionId,
    condition: u64,
    saved: &Saved,
) -> ScriptInvocation<'static> {
    let mut invocation = about(script, id);
    invocation
        .arg(condition)
        .arg(saved.version)
        .arg(&*saved.bytes)
        .arg(saved.lifetime.as_millis() as u64);
    invocation
}

impl Store for RedisStore {
    fn create(&self, id: SessionId, saved: Saved) -> Answer<'_, ()> {
        let created = self.run::<bool>(saving(&CREATE, id, self.capacity as u64, &saved));
        Box::pin(async { created.await?.then_some(()).ok_or(StoreError::Full) })
    }

    fn load(&self, id: SessionId) -> Answer<'_, Option<Arc<[u8]>>> {
        Box::pin(async move {
            let bytes: Option<Vec<u8>> =
                self.link.ask(|mut redis| async move { redis.hget(key(id), "data").await }).await?;
            Ok(bytes.map(Arc::from))
        })
    }

    fn replace(&self, id: SessionId, expected: u64, saved: Saved) -> Answer<'_, bool> {
        self.run(saving(&REPLACE, id, expected, &saved))
    }

    fn delete(&self, id: SessionId) -> Answer<'_, bool> {
        self.run(about(&DELETE, id))
    }

    fn announce<'a>(&'a self, id: SessionId, so_far: &'a BestMove) -> BoxFuture<'a, ()> {
        Box::pin(async move {
            if !self.link.is_down.load(Relaxed) {
                let message = format!("p{}", progress_json(so_far));
                let _best_effort: Result<(), _> = self
                    .link
                    .ask(|mut redis| async move { redis.publish(channel(id), message).await })
                    .await;
            }
        })
    }

    fn count(&self) -> Answer<'_, usize> {
        let mut invocation = COUNT.key(INDEX);
        invocation.key(INDEX);
        self.run(invocation)
    }
}

/// Passes every replica's news to the hub, for as long as there is a store.
async fn relay_news(link: Weak<Link>) {
    while let Some((client, hub)) =
        link.upgrade().map(|link| (link.client.clone(), link.hub.clone()))
    {
        if let Some(news) = timeout(PATIENCE, subscribe(&client)).await.ok().and_then(Result::ok) {
            // Redis keeps no message for a subscriber that was away.
            hub.check_all();
            relay_until_cut_off(news, &hub).await;
            // The other connection has most likely gone too, and a request should not have to find that out.
            link.upgrade().inspect(|link| link.disconnect());
        }
        sleep(RECONNECT_DELAY).await;
    }
}

async fn subscribe(client: &Client) -> RedisResult<PubSub> {
    let mut news = client.get_async_pubsub().await?;
    news.psubscribe(format!("{NEWS}*")).await.map(|()| news)
}

async fn relay_until_cut_off(news: PubSub, hub: &Hub) -> Option<()> {
    let (mut commands, mut messages) = news.split();
    loop {
        let Ok(message) = timeout(NEWS_PING, messages.next()).await else {
            timeout(PATIENCE, commands.ping::<redis::Value>()).await.ok()?.ok()?;
            continue;
        };
        let message = message?;
        let Some(id) = message.get_channel_name().strip_prefix(NEWS).and_then(SessionId::parse)
        else {
            continue;
        };
        hub.notify(id, || match message.get_payload_bytes() {
            [b'c', bytes @ ..] => Notice::Changed(bytes.into()),
            [b'p', json @ ..] => Notice::Progress(String::from_utf8_lossy(json).into()),
            _ => Notice::Check,
        });
    }
}
