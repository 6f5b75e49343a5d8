//! Optional guards for a service that is open to strangers: API keys, and a rate limit.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use axum::extract::{ConnectInfo, MatchedPath, Request, State};
use axum::http::header;
use axum::middleware::Next;
use axum::response::Response;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use subtle::{Choice, ConstantTimeEq};

use super::Config;
use super::app::App;
use super::params::path_parameter;
use super::problem::{Code, Problem};
use crate::sessions::SessionId;

pub(super) type Limiter = DefaultKeyedRateLimiter<IpAddr>;

pub(super) fn limiter(config: &Config) -> Option<Limiter> {
    config.rate_limit.map(|rate| {
        RateLimiter::keyed(Quota::per_second(rate).allow_burst(config.rate_burst.unwrap_or(rate)))
    })
}

pub(super) async fn require_key(
    State(app): State<App>,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    let credentials = request
        .headers()
        .get(header::AUTHORIZATION)
        .and_then(|value| value.to_str().ok()?.split_once(' '));
    let offered = credentials
        .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
        .map_or("", |(_, key)| key.trim());
    let known =
        app.config.api_keys.iter().fold(Choice::from(0), |known, key| {
            known | is_same(offered.as_bytes(), key.as_bytes())
        });
    if bool::from(known) {
        return Ok(next.run(request).await);
    }
    // The id of a seat or a spectator stands in for a key.
    let (mut head, body) = request.into_parts();
    let is_of_session = head
        .extensions
        .get::<MatchedPath>()
        .is_some_and(|it| it.as_str().contains("/v1/sessions/{id}"));
    let id = path_parameter(&mut head, "id").await.filter(|_| is_of_session);
    if let Some(id) = id.and_then(|id| SessionId::parse(&id))
        && app.pool.budget.scope(app.sessions.is_guest(id)).await?
    {
        return Ok(next.run(Request::from_parts(head, body)).await);
    }
    Err(Problem::new(
        Code::Unauthorized,
        "this server needs a valid API key; send it as `Authorization: Bearer KEY`",
    ))
}

/// Takes a time that depends on the length of `offered` alone, so it gives away nothing of `key`.
fn is_same(offered: &[u8], key: &[u8]) -> Choice {
    offered
        .iter()
        .zip(key.iter().cycle())
        .fold(offered.len().ct_eq(&key.len()), |same, (offered, key)| same & offered.ct_eq(key))
}

pub(super) async fn limit_rate(
    State(app): State<App>,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    if app.limiter.as_ref().is_some_and(|limiter| {
        limiter.check_key(&client(&request, app.config.trusted_proxies)).is_err()
    }) {
        return Err(Problem::new(
            Code::RateLimited,
            "too many requests from this address; slow down",
        ));
    }
    Ok(next.run(request).await)
}

/// The client's address. `X-Forwarded-For` is read from the right, since a client can write the left.
fn client(request: &Request, trusted_proxies: u8) -> IpAddr {
    let peer = request
        .extensions()
        .get()
        .map_or(Ipv4Addr::UNSPECIFIED.into(), |ConnectInfo::<SocketAddr>(peer)| peer.ip());
    let hops = request
        .headers()
        .get_all("x-forwarded-for")
        .iter()
        .flat_map(|line| line.to_str().unwrap_or_default().split(','));
    let hop = trusted_proxies
        .checked_sub(1)
        .and_then(|nearer| hops.rev().nth(nearer.into()))
        .map(str::trim);
    let forwarded =
        hop.and_then(|hop| hop.parse().ok().or_else(|| Some(hop.parse::<SocketAddr>().ok()?.ip())));
    match forwarded.unwrap_or(peer).to_canonical() {
        // One subscriber has a whole /64.
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}
