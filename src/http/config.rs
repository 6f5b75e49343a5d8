//! The service's flags, and the defaults that follow from the machine.

use std::net::SocketAddr;
use std::num::{NonZeroU32, NonZeroUsize};
use std::time::Duration;

use axum::http::HeaderValue;
use clap::{Args, Parser, ValueEnum, value_parser};

use crate::engine::pool::PoolSize;

/// Even the hardest searches gain little from a larger table.
const MAX_DEFAULT_TABLE_MB: u64 = 512;

#[derive(Args, Clone, Debug)]
pub(crate) struct Listen {
    /// The address and port of the service
    #[arg(long, env = "MINIMAXD_LISTEN", default_value = "127.0.0.1:8080", value_parser = socket_address)]
    pub listen: SocketAddr,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(crate) enum LogFormat {
    Text,
    Json,
}

/// It has no `Debug`, since it holds keys and perhaps a password.
#[derive(Parser, Clone)]
pub(crate) struct Config {
    #[command(flatten)]
    pub address: Listen,
    /// Serve each NAME.js in this folder as the game NAME
    #[cfg(feature = "scripts")]
    #[arg(long, env = "MINIMAXD_GAMES", value_name = "DIR")]
    pub games: Option<std::path::PathBuf>,
    /// Long searches that run at once [default: the CPUs that the process may use]
    #[arg(long, env = "MINIMAXD_WORKERS", value_parser = value_parser!(u16).range(1..=1024))]
    workers: Option<u16>,
    /// Long searches that may wait for a worker; more get 503 [default: 8 a worker]
    #[arg(long, env = "MINIMAXD_QUEUE")]
    queue: Option<u16>,
    /// Each worker's table, rounded down to a power of two [default: half the memory limit shared out, at most 512]
    #[arg(long, env = "MINIMAXD_TABLE_MB", value_parser = value_parser!(u64).range(1..=1 << 16))]
    table_mb: Option<u64>,
    /// The most time that a request may ask for
    #[arg(long, env = "MINIMAXD_MAX_TIME_MS", default_value_t = 30_000, value_parser = value_parser!(u64).range(1..=86_400_000))]
    pub max_time_ms: u64,
    /// The most sessions at once; more get 503
    #[arg(long, env = "MINIMAXD_MAX_SESSIONS", default_value_t = 100_000)]
    pub max_sessions: usize,
    /// How long a session lasts after its last change
    #[arg(long, env = "MINIMAXD_SESSION_TTL", default_value = "24h", value_parser = duration)]
    pub session_ttl: Duration,
    /// Keep sessions in Redis or Valkey, as in redis://:password@host:6379/0 [default: in memory]
    #[arg(long, env = "MINIMAXD_REDIS_URL", hide_env_values = true)]
    pub redis_url: Option<String>,
    /// The most session event streams at once; more get 503
    #[arg(long, env = "MINIMAXD_MAX_EVENT_STREAMS", default_value_t = 1000)]
    pub max_event_streams: u32,
    /// The origins that browsers may call from, separated by commas [default: any]
    #[arg(long, env = "MINIMAXD_CORS_ORIGINS", value_delimiter = ',', value_parser = origin)]
    pub cors_origins: Vec<HeaderValue>,
    /// Require one of these keys, separated by commas, as a bearer token [default: none needed]
    #[arg(long, env = "MINIMAXD_API_KEYS", value_delimiter = ',', hide_env_values = true, value_parser = key)]
    pub api_keys: Vec<String>,
    /// Requests a second for each client address; more get 429 [default: no limit]
    #[arg(long, env = "MINIMAXD_RATE_LIMIT")]
    pub rate_limit: Option<NonZeroU32>,
    /// Requests that a client may make in a burst [default: the rate limit]
    #[arg(long, env = "MINIMAXD_RATE_BURST", requires = "rate_limit")]
    pub rate_burst: Option<NonZeroU32>,
    /// The proxies in front of the service that each add to X-Forwarded-For
    #[arg(long, env = "MINIMAXD_TRUSTED_PROXIES", default_value_t = 0)]
    pub trusted_proxies: u8,
    /// How long a client has to send a request's headers, and again its body
    #[arg(long, env = "MINIMAXD_READ_TIMEOUT", default_value = "10s", value_parser = duration)]
    pub read_timeout: Duration,
    /// What to log: a level, or a tracing filter; debug adds a line for each request
    #[arg(long, env = "MINIMAXD_LOG", default_value = "info")]
    pub log: String,
    /// How to write the log, which goes to standard error
    #[arg(long, env = "MINIMAXD_LOG_FORMAT", value_enum, default_value_t = LogFormat::Text)]
    pub log_format: LogFormat,
}

impl Config {
    pub fn pool_size(&self) -> PoolSize {
        let cpus = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let workers = self.workers.map_or_else(cpus, usize::from);
        let table_mb = self.table_mb.unwrap_or_else(|| default_table_mb(memory_limit(), workers));
        let table_bytes = usize::try_from(1_u64 << (table_mb.ilog2() + 20)).unwrap_or(1 << 30);
        PoolSize { workers, queue: self.queue.map_or(8 * workers, usize::from), table_bytes }
    }
}

fn default_table_mb(memory_limit: Option<u64>, workers: usize) -> u64 {
    memory_limit
        .map_or(MAX_DEFAULT_TABLE_MB / 2, |bytes| (bytes >> 21) / workers as u64)
        .clamp(1, MAX_DEFAULT_TABLE_MB)
}

/// The least of the container's limit (cgroup v2 or v1) and the machine's memory.
fn memory_limit() -> Option<u64> {
    let read = |path| std::fs::read_to_string(path).ok();
    let cgroups = ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"]
        .map(|path| read(path)?.trim().parse().ok());
    let machine = read("/proc/meminfo").and_then(|info| {
        Some(info.strip_prefix("MemTotal:")?.split_whitespace().next()?.parse::<u64>().ok()? << 10)
    });
    cgroups.into_iter().chain([machine]).flatten().min()
}

fn socket_address(text: &str) -> Result<SocketAddr, String> {
    let mut addresses = std::net::ToSocketAddrs::to_socket_addrs(text).into_iter().flatten();
    addresses
        .next()
        .ok_or_else(|| "expected an address and a port, such as 0.0.0.0:8080".to_owned())
}

fn duration(text: &str) -> Result<Duration, String> {
    let range = Duration::from_millis(1)..=Duration::from_secs(10 * 366 * 86_400);
    let parsed = text.parse().map(Duration::from_secs).or_else(|_| humantime::parse_duration(text));
    parsed
        .ok()
        .filter(|parsed| range.contains(parsed))
        .ok_or_else(|| "expected a time such as 90s, 15m or 24h, up to ten years".to_owned())
}

fn origin(text: &str) -> Result<HeaderValue, String> {
    let text = text.trim().trim_end_matches('/');
    let origin = HeaderValue::from_str(text).ok().filter(|_| text.contains("://") || text == "*");
    origin.ok_or_else(|| "expected an origin such as https://example.com".to_owned())
}

fn key(text: &str) -> Result<String, String> {
    Some(text.trim().to_owned())
        .filter(|key| !key.is_empty())
        .ok_or_else(|| "a key cannot be empty".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tables_take_half_of_a_small_container_and_little_of_a_large_one() {
        assert_eq!(default_table_mb(Some(256 << 20), 2), 64);
        assert_eq!(default_table_mb(Some(1 << 20), 8), 1);
        assert_eq!(default_table_mb(Some(64 << 30), 4), MAX_DEFAULT_TABLE_MB);
    }
}
