//! The service's flags.

use std::net::{SocketAddr, ToSocketAddrs};
use std::num::NonZeroU32;
use std::time::Duration;

use axum::http::{HeaderValue, Uri};
use clap::{Args, Parser, ValueEnum, value_parser};

use crate::engine::MAX_THREADS;

const DEFAULT_READ_TIMEOUT: Duration = Duration::from_secs(10);
/// Longer than the 60 s for which load balancers commonly keep a connection, so that they close it first.
const DEFAULT_IDLE_TIMEOUT: Duration = Duration::from_secs(75);

#[derive(Args, Clone, Debug)]
pub(crate) struct Listen {
    /// The address of the service. With no port, it takes that of the variable PORT, or else 8080
    #[arg(long, env = "MINIMAXD_LISTEN", default_value = "127.0.0.1", value_parser = socket_address)]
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
    /// Reload a script of that folder when it changes
    #[cfg(feature = "scripts")]
    #[arg(long, env = "MINIMAXD_WATCH", requires = "games")]
    pub(super) watch: bool,
    /// Long searches that run at once [default: the CPUs that the process may use]
    #[arg(long, env = "MINIMAXD_WORKERS", value_parser = value_parser!(u16).range(1..=1024))]
    pub(super) workers: Option<u16>,
    /// Long searches that may wait for a worker; more get 503 [default: 8 a worker]
    #[arg(long, env = "MINIMAXD_QUEUE")]
    pub(super) queue: Option<u16>,
    /// The most threads for a search that does not say; the extra ones come from idle workers
    #[arg(long, env = "MINIMAXD_THREADS", default_value_t = 1, value_parser = value_parser!(u16).range(1..=i64::from(MAX_THREADS)))]
    pub(super) threads: u16,
    /// Each worker's table, rounded down to a power of two [default: what the memory limit leaves, at most 512]
    #[arg(long, env = "MINIMAXD_TABLE_MB", value_parser = value_parser!(u32).range(1..=1 << 16))]
    pub(super) table_mb: Option<u32>,
    /// For all bodies, parsed requests, trees and unsent replies together; past it, 503 [default: a quarter of the memory limit, at most 256]
    #[arg(long, env = "MINIMAXD_REQUEST_MEMORY_MB", value_parser = value_parser!(u32).range(8..=1 << 20))]
    pub(super) request_memory_mb: Option<u32>,
    /// For all sessions kept in memory; past it, 503 [default: an eighth of the memory limit]
    #[arg(long, env = "MINIMAXD_SESSION_MEMORY_MB", value_parser = value_parser!(u32).range(1..=1 << 20))]
    pub(super) session_memory_mb: Option<u32>,
    /// The most time that a request may ask for
    #[arg(long, env = "MINIMAXD_MAX_TIME_MS", default_value_t = 30_000, value_parser = value_parser!(u64).range(1..=86_400_000))]
    pub max_time_ms: u64,
    /// The most sessions at once; more get 503
    #[arg(long, env = "MINIMAXD_MAX_SESSIONS", default_value_t = 100_000)]
    pub max_sessions: usize,
    /// How long a session lasts after its last change
    #[arg(long, env = "MINIMAXD_SESSION_TTL", default_value = "24h", value_parser = duration)]
    pub session_ttl: Duration,
    /// Keep sessions in Redis or Valkey, as in redis://:password@host:6379/0, or rediss:// for TLS [default: in memory]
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
    /// How long a client has to send a request's headers, and again its body [default: 10s]
    #[arg(long, env = "MINIMAXD_READ_TIMEOUT", value_parser = duration)]
    read_timeout: Option<Duration>,
    /// How long a client may leave a reply unread
    #[arg(long, env = "MINIMAXD_WRITE_TIMEOUT", default_value = "30s", value_parser = duration)]
    pub write_timeout: Duration,
    /// How long a connection may go unused [default: 75s, or --read-timeout if that is given]
    #[arg(long, env = "MINIMAXD_IDLE_TIMEOUT", value_parser = duration)]
    idle_timeout: Option<Duration>,
    /// How long connections are still taken after SIGTERM, while /readyz fails
    #[arg(long, env = "MINIMAXD_DRAIN", default_value = "500ms", value_parser = pause)]
    pub drain: Duration,
    /// What to log: a level, or a tracing filter; debug adds a line for each request
    #[arg(long, env = "MINIMAXD_LOG", default_value = "info")]
    pub log: String,
    /// How to write the log, which goes to standard error
    #[arg(long, env = "MINIMAXD_LOG_FORMAT", value_enum, default_value_t = LogFormat::Text)]
    pub log_format: LogFormat,
}

impl Config {
    pub fn read_timeout(&self) -> Duration {
        self.read_timeout.unwrap_or(DEFAULT_READ_TIMEOUT)
    }

    pub fn idle_timeout(&self) -> Duration {
        self.idle_timeout.or(self.read_timeout).unwrap_or(DEFAULT_IDLE_TIMEOUT)
    }
}

fn socket_address(text: &str) -> Result<SocketAddr, String> {
    let with_default_port = || {
        let port = std::env::var("PORT").ok().filter(|port| !port.is_empty());
        let port = port.map_or(Ok(8080), |port| {
            port.trim()
                .parse()
                .map_err(|_| format!("PORT must be a number up to 65535, not {port:?}"))
        })?;
        Ok::<_, String>((text.trim_matches(['[', ']']), port).to_socket_addrs())
    };
    // A bare number would be read as an address.
    let addresses = match text.to_socket_addrs() {
        Err(_) if text.parse::<u32>().is_err() => with_default_port()?,
        addresses => addresses,
    };
    let first = addresses.into_iter().flatten().next();
    first.ok_or_else(|| "expected an address, such as 0.0.0.0 or 0.0.0.0:8080".to_owned())
}

/// A time that may be none at all.
fn pause(text: &str) -> Result<Duration, String> {
    if humantime::parse_duration(text) == Ok(Duration::ZERO) {
        Ok(Duration::ZERO)
    } else {
        duration(text)
    }
}

fn duration(text: &str) -> Result<Duration, String> {
    let range = Duration::from_millis(1)..=Duration::from_secs(10 * 366 * 86_400);
    let parsed = text.parse().map(Duration::from_secs).or_else(|_| humantime::parse_duration(text));
    parsed
        .ok()
        .filter(|parsed| range.contains(parsed))
        .ok_or_else(|| "expected a time such as 90s, 15m or 24h, up to ten years".to_owned())
}

/// An origin as a browser would send it: in lower case, and with no default port, path or slash.
fn origin(text: &str) -> Result<HeaderValue, String> {
    let text = text.trim().to_lowercase();
    let as_sent = |uri: Uri| {
        let scheme = uri.scheme_str()?;
        let authority = uri.authority()?;
        let is_default =
            matches!((scheme, uri.port_u16()), ("http", Some(80)) | ("https", Some(443)));
        let host = if is_default { authority.host() } else { authority.as_str() };
        (!host.contains(['*', '@'])).then(|| format!("{scheme}://{host}"))
    };
    let origin = if text == "*" { Some(text) } else { text.parse().ok().and_then(as_sent) };
    origin.and_then(|origin| origin.try_into().ok()).ok_or_else(|| {
        "expected * or an origin such as https://example.com, with no wildcard in it".to_owned()
    })
}

fn key(text: &str) -> Result<String, String> {
    Some(text.trim().to_owned())
        .filter(|key| !key.is_empty())
        .ok_or_else(|| "a key cannot be empty".to_owned())
}
