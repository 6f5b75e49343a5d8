//! Sessions in Redis or Valkey, shared by every replica.
//!
//! A session is a hash of `version` and `data` that expires by itself. A sorted set of ids by expiry
//! counts them. Each change is one script, so it is atomic, and its news goes out in the same step.

mod link;
mod news;

use std::sync::{Arc, LazyLock};

use redis::{AsyncCommands, Client, Cmd, FromRedisValue, RedisResult, Script, ScriptInvocation};

use self::link::{Access, Link};
use self::news::NEWS;
use super::{Answer, Saved, Store, StoreError};
use crate::sessions::{Hub, SessionId};

const INDEX: &str = "minimaxd:sessions";

/// Every script takes the session's key and the index, then its id and its channel.
///
/// Redis undoes nothing when a script fails, so a change is made by the last command that can fail:
/// the expiry is tried once beforehand, and a refused `PUBLISH` is caught. Redis checks its memory limit
/// only at a script's first write, so that must be one that grows.
const PRELUDE: &str = "
    local clock = redis.call('TIME')
    local now = clock[1] * 1000 + math.floor(clock[2] / 1000)
    local function count()
        return redis.call('ZCOUNT', KEYS[2], now + 1, '+inf')
    end
    local function save()
        redis.call('ZADD', KEYS[2], now + ARGV[6], ARGV[1])
        redis.call('ZREMRANGEBYSCORE', KEYS[2], '-inf', now)
        redis.call('PEXPIRE', KEYS[1], ARGV[6])
        redis.call('HSET', KEYS[1], 'version', ARGV[4], 'data', ARGV[5])
        redis.call('PEXPIRE', KEYS[1], ARGV[6])
    end";

fn script(body: &str) -> Script {
    Script::new(&format!("{PRELUDE}\n{body}"))
}

static CREATE: LazyLock<Script> =
    LazyLock::new(|| script("if count() >= tonumber(ARGV[3]) then return 0 end save() return 1"));
static REPLACE: LazyLock<Script> = LazyLock::new(|| {
    script(
        "if redis.call('HGET', KEYS[1], 'version') ~= ARGV[3] then return 0 end
        save() redis.pcall('PUBLISH', ARGV[2], 'c' .. ARGV[5]) return 1",
    )
});
static DELETE: LazyLock<Script> = LazyLock::new(|| {
    script(
        "redis.call('ZREM', KEYS[2], ARGV[1]) local found = redis.call('DEL', KEYS[1])
        redis.pcall('PUBLISH', ARGV[2], 'd') return found",
    )
});
static COUNT: LazyLock<Script> = LazyLock::new(|| script("return count()"));

pub(crate) struct RedisStore {
    link: Arc<Link>,
    capacity: usize,
}

impl RedisStore {
    /// Connects lazily, so that the service can start before Redis does. Only a bad URL fails here.
    pub fn new(url: &str, capacity: usize, hub: Arc<Hub>) -> RedisResult<Self> {
        // An application that nests the router may have chosen another already.
        #[allow(
            deprecated,
            reason = "the provider with post-quantum key exchange is a large C library to build"
        )]
        let _unless_one_is_set = rustls::crypto::ring::default_provider().install_default();
        // Otherwise a script's first use would need three round trips in the time for one.
        let mut setup = redis::pipe();
        for script in [&CREATE, &REPLACE, &DELETE, &COUNT] {
            setup.load_script(script);
        }
        let link = Arc::new(Link::new(Client::open(url)?, setup));
        tokio::spawn(news::relay(Arc::downgrade(&link), hub));
        Ok(Self { link, capacity })
    }

    fn run<T: FromRedisValue + Send + 'static>(
        &self,
        access: Access,
        invocation: ScriptInvocation<'static>,
    ) -> Answer<'_, T> {
        let request = |mut redis| async move { invocation.invoke_async(&mut redis).await };
        Box::pin(self.link.ask(access, request))
    }

    fn field<T: FromRedisValue + Send + 'static>(
        &self,
        id: SessionId,
        name: &'static str,
    ) -> Answer<'_, Option<T>> {
        Box::pin(
            self.link
                .ask(Access::Read, move |mut redis| async move { redis.hget(key(id), name).await }),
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
        let created =
            self.run::<bool>(Access::Write, saving(&CREATE, id, self.capacity as u64, &saved));
        Box::pin(async { created.await?.then_some(()).ok_or(StoreError::Full) })
    }

    fn load(&self, id: SessionId) -> Answer<'_, Option<Arc<[u8]>>> {
        Box::pin(async move { Ok(self.field::<Vec<u8>>(id, "data").await?.map(Arc::from)) })
    }

    fn version(&self, id: SessionId) -> Answer<'_, Option<u64>> {
        self.field(id, "version")
    }

    fn replace(&self, id: SessionId, expected: u64, saved: Saved) -> Answer<'_, bool> {
        self.run(Access::Write, saving(&REPLACE, id, expected, &saved))
    }

    fn delete(&self, id: SessionId) -> Answer<'_, bool> {
        self.run(Access::Write, about(&DELETE, id))
    }

    fn announce(&self, id: SessionId, progress: &[u8]) {
        self.link.tell(Cmd::publish(channel(id), [b"p", progress].concat()));
    }

    fn count(&self) -> Answer<'_, usize> {
        // Two keys of different slots, as in a change, so that a Cluster fails the check for readiness too.
        let mut invocation = COUNT.key("minimaxd:session:none");
        invocation.key(INDEX);
        self.run(Access::Read, invocation)
    }
}
