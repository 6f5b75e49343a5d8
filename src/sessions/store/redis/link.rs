//! The connection to Redis, and what its failures mean for a change.

use std::sync::{Mutex as SyncMutex, PoisonError};
use std::time::Duration;

use futures_util::FutureExt;
use redis::aio::MultiplexedConnection;
use redis::{AsyncConnectionConfig, Client, Cmd, Pipeline, RedisError, RedisResult};
use tokio::sync::Mutex;
use tokio::time::timeout;

use crate::sessions::store::StoreError;

/// Redis counts as down if it takes longer than this to answer.
pub(super) const PATIENCE: Duration = Duration::from_millis(750);
/// Connecting has a limit of its own, since it takes several round trips: DNS, TCP, TLS and the login.
pub(super) const CONNECTING: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Access {
    Read,
    Write,
}

/// One connection for all requests, made when needed and dropped after any failure. The client
/// library's own manager would keep one that has timed out, and give up after a refused login.
pub(super) struct Link {
    pub client: Client,
    /// Sent on each new connection.
    setup: Pipeline,
    connection: Mutex<Option<MultiplexedConnection>>,
    /// How the last read and the last write failed, so that only a change is logged.
    faults: SyncMutex<[Option<StoreError>; 2]>,
}

impl Link {
    pub fn new(client: Client, setup: Pipeline) -> Self {
        Self { client, setup, connection: Mutex::default(), faults: SyncMutex::default() }
    }

    async fn connection(&self) -> RedisResult<MultiplexedConnection> {
        let mut slot = self.connection.lock().await;
        if let Some(open) = &*slot {
            return Ok(open.clone());
        }
        let mut made = connect(&self.client).await?;
        // A request that needs what was refused reports that itself.
        let _only_saves_time = self.setup.exec_async(&mut made).await;
        Ok(slot.insert(made).clone())
    }

    pub fn disconnect(&self) {
        // If it is locked, it is being made anew already.
        if let Ok(mut slot) = self.connection.try_lock() {
            *slot = None;
        }
    }

    /// Sends a request once. It is never sent again, since a change may have been kept though its answer was lost.
    pub async fn ask<T, F: Future<Output = RedisResult<T>>>(
        &self,
        access: Access,
        request: impl FnOnce(MultiplexedConnection) -> F,
    ) -> Result<T, StoreError> {
        let answer = match within(CONNECTING, self.connection()).await {
            Ok(connection) => within(PATIENCE, request(connection))
                .await
                .map_err(|error| (meaning(&error, access), error)),
            Err(error) => Err((StoreError::Unavailable, error)),
        };
        let fault = answer.as_ref().err().map(|&(fault, _)| fault);
        let mut faults = self.faults.lock().unwrap_or_else(PoisonError::into_inner);
        if std::mem::replace(&mut faults[access as usize], fault) != fault {
            match &answer {
                Err((fault, error)) => tracing::error!(%error, "{fault}"),
                Ok(_) => tracing::info!("Redis is back"),
            }
        }
        // After a failover, a new connection may reach the new primary.
        if fault.is_some_and(|fault| fault != StoreError::OutOfMemory) {
            self.disconnect();
        }
        answer.map_err(|(fault, _)| fault)
    }

    /// Queues `command` behind earlier requests, if that takes no wait, and ignores its answer.
    pub fn tell(&self, mut command: Cmd) {
        if let Some(mut connection) = self.connection.try_lock().ok().and_then(|slot| slot.clone())
        {
            let _best_effort =
                command.set_no_response(true).exec_async(&mut connection).now_or_never();
        }
    }
}

/// A connection with none of the client library's own time limits.
pub(super) async fn connect(client: &Client) -> RedisResult<MultiplexedConnection> {
    let config =
        AsyncConnectionConfig::new().set_connection_timeout(None).set_response_timeout(None);
    client.get_multiplexed_async_connection_with_config(&config).await
}

pub(super) async fn within<T>(
    limit: Duration,
    work: impl Future<Output = RedisResult<T>>,
) -> RedisResult<T> {
    timeout(limit, work).await.map_err(std::io::Error::from)?
}

/// Before Redis 7, a script's errors all have the code ERR, and name the cause only in their text.
fn meaning(error: &RedisError, access: Access) -> StoreError {
    let Some(code) = error.code() else {
        return if access == Access::Write {
            StoreError::Unconfirmed
        } else {
            StoreError::Unavailable
        };
    };
    let is = |cause| {
        code == cause || error.detail().is_some_and(|text| text.contains(&format!("-{cause} ")))
    };
    if is("OOM") {
        StoreError::OutOfMemory
    } else if is("READONLY") {
        StoreError::ReadOnly
    } else if ["CROSSSLOT", "MOVED", "ASK", "CLUSTERDOWN"].contains(&code) {
        StoreError::Cluster
    } else {
        StoreError::Refused
    }
}
