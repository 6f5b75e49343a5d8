//! Accepts connections until told to stop, and then lets the requests in flight finish.

use std::error::Error;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use axum::serve::Listener;
use futures_util::{FutureExt, TryFutureExt};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};
use tokio::time::{sleep, timeout};

use super::app::Shared;
use super::connection::{Connection, with_comments};
use super::routes::routes;
use super::{Config, host};
use crate::engine::Catalogue;

/// Searches and event streams are ended this long before the drain is.
const WIND_DOWN: Duration = Duration::from_millis(500);
/// After the drain, the requests in flight have this long.
const PATIENCE: Duration = Duration::from_millis(3500);
const MAX_HEADER_BYTES: usize = 64 << 10;
/// Connections beside those of event streams, for each MB of request memory.
const CONNECTIONS_PER_MB: usize = 16;
/// How long all places may stay taken before the idle connections are closed.
const CROWDED: Duration = Duration::from_millis(500);

pub(crate) async fn serve(catalogue: Catalogue, mut config: Config) -> Result<(), Box<dyn Error>> {
    let address = config.address.listen;
    let sizes = config.sizes();
    let wanted =
        config.max_event_streams as usize + CONNECTIONS_PER_MB * (sizes.pool.request_bytes >> 20);
    let allowed = host::connections_allowed(wanted);
    if allowed < wanted {
        config.max_event_streams = config.max_event_streams.min(allowed as u32 / 2);
    }
    let games: Vec<_> = catalogue.games().iter().map(|game| game.profile.name).collect();
    let app = Shared::start(catalogue, config)?;
    let router = routes(app.clone())?;
    let signal = stop_signal()?;
    let mut listener =
        listen(address).map_err(|error| format!("cannot listen on {address}: {error}"))?;
    tracing::info!(
        games = games.join(","),
        workers = sizes.pool.workers,
        queue = sizes.pool.queue,
        table_mb = sizes.pool.table_bytes >> 20,
        request_memory_mb = sizes.pool.request_bytes >> 20,
        session_memory_mb = sizes.session_bytes >> 20,
        "listening on http://{}",
        listener.local_addr()?
    );
    if allowed < wanted {
        let streams = app.config.max_event_streams;
        tracing::warn!(
            "the limit on open files allows {allowed} connections, {streams} of them event streams"
        );
    }

    let mut stopped = pin!(async {
        signal.await;
        tracing::info!("shutting down");
        app.is_draining.store(true, Relaxed);
        sleep(app.config.drain.saturating_sub(WIND_DOWN)).await;
        app.begin_stopping();
        sleep(app.config.drain.min(WIND_DOWN)).await;
    });
    let places = Arc::new(Semaphore::new(allowed));
    let closing = watch::Sender::new(());
    loop {
        // This `accept` waits out errors such as running short of file descriptors.
        let accepted =
            async { (free_place(&places, &closing).await, Listener::accept(&mut listener).await) };
        let (place, (stream, peer)) = tokio::select! {
            accepted = accepted => accepted,
            () = &mut stopped => break,
        };
        let connection = Connection::new(stream, &app.config);
        let serving = converse(
            connection,
            peer,
            router.clone(),
            app.config.idle_timeout(),
            closing.subscribe(),
        );
        tokio::spawn(serving.map(|()| drop(place)));
    }
    drop(listener);
    closing.send_replace(());
    if timeout(PATIENCE, closing.closed()).await.is_err() {
        tracing::warn!("some connections were still open, and were cut");
    }
    Ok(())
}

/// The usual backlog of 128 would drop most of a crowd that arrives at once.
fn listen(address: SocketAddr) -> std::io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(4096)
}

async fn free_place(places: &Arc<Semaphore>, closing: &watch::Sender<()>) -> OwnedSemaphorePermit {
    loop {
        if let Ok(Ok(place)) = timeout(CROWDED, places.clone().acquire_owned()).await {
            return place;
        }
        closing.send_replace(());
    }
}

/// Serves one connection. Told of `closing`, it ends at once if it is idle, and otherwise after its reply.
async fn converse(
    connection: Connection,
    peer: SocketAddr,
    router: Router,
    idle_timeout: Duration,
    mut closing: watch::Receiver<()>,
) {
    let router = TowerToHyperService::new(router);
    let is_serving = connection.is_serving.clone();
    let comment_due = connection.comment_due();
    let service = service_fn(move |mut request: hyper::Request<_>| {
        request.extensions_mut().insert(ConnectInfo(peer));
        let is_serving = is_serving.clone();
        let comment_due = comment_due.clone();
        is_serving.store(true, Relaxed);
        router
            .call(request)
            .map_ok(|response| with_comments(response, comment_due))
            .inspect(move |_| is_serving.store(false, Relaxed))
    });
    let mut serving = pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(idle_timeout)
            .half_close(true)
            .max_buf_size(MAX_HEADER_BYTES)
            .serve_connection(TokioIo::new(connection), service)
    );
    tokio::select! {
        _ = serving.as_mut() => return,
        _ = closing.changed() => serving.as_mut().graceful_shutdown(),
    }
    let _only_the_client_can_fail_here = serving.await;
}

/// Resolves on SIGTERM or Ctrl-C. The handlers are in place when this returns.
#[cfg(unix)]
pub(crate) fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
pub(crate) fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
