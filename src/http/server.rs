//! Accepts connections until told to stop, and then lets the requests in flight finish.

use std::error::Error;
use std::pin::pin;
use std::time::Duration;

use axum::extract::ConnectInfo;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;

use super::Config;
use super::app::Shared;
use super::routes::routes;
use crate::engine::Catalogue;

/// After the signal, connections are still taken for this long, so that a balancer can see `/readyz` fail.
const NOTICE: Duration = Duration::from_millis(500);
/// And then the requests in flight have this long.
const PATIENCE: Duration = Duration::from_millis(3500);
const MAX_HEADER_BYTES: usize = 64 << 10;

pub(crate) async fn serve(catalogue: Catalogue, config: Config) -> Result<(), Box<dyn Error>> {
    let (address, size) = (config.address.listen, config.pool_size());
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(config.read_timeout)
        .max_buf_size(MAX_HEADER_BYTES);
    let app = Shared::start(catalogue, config)?;
    let (service, signal) = (TowerToHyperService::new(routes(app.clone())?), stop_signal()?);
    let mut listener = TcpListener::bind(address)
        .await
        .map_err(|error| format!("cannot listen on {address}: {error}"))?;
    tracing::info!(
        workers = size.workers,
        queue = size.queue,
        table_mb = size.table_bytes >> 20,
        "listening on http://{}",
        listener.local_addr()?
    );

    let mut stopped = pin!(async {
        signal.await;
        tracing::info!("shutting down");
        app.begin_stopping();
        tokio::time::sleep(NOTICE).await;
    });
    let connections = GracefulShutdown::new();
    loop {
        let (stream, peer) = tokio::select! {
            // This `accept` waits out errors such as running short of file descriptors.
            accepted = Listener::accept(&mut listener) => accepted,
            () = &mut stopped => break,
        };
        let _only_a_hint = stream.set_nodelay(true);
        let service = service.clone();
        let with_peer = service_fn(move |mut request: hyper::Request<_>| {
            request.extensions_mut().insert(ConnectInfo(peer));
            service.call(request)
        });
        tokio::spawn(connections.watch(http.serve_connection(TokioIo::new(stream), with_peer)));
    }
    drop(listener);
    if tokio::time::timeout(PATIENCE, connections.shutdown()).await.is_err() {
        tracing::warn!("some connections were still open, and were cut");
    }
    Ok(())
}

/// Resolves on SIGTERM or Ctrl-C. The handlers are in place when this returns.
#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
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
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
