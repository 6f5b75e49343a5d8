//! Passes every replica's news to the hub. While news does not get through, followers poll instead.

use std::sync::{Arc, Weak};
use std::time::Duration;

use futures_util::StreamExt;
use redis::aio::PubSubStream;
use redis::{AsyncCommands, ErrorKind, Msg, RedisError, RedisResult};
use tokio::time::{sleep, timeout};

use super::link::{CONNECTING, Link, PATIENCE, connect, within};
use crate::sessions::{Hub, SessionId};

/// Each session's channel is this and its id. The first byte of a message says what it is: `c` for
/// changed, `p` for progress, `d` for deleted.
pub(super) const NEWS: &str = "minimaxd:news:";
const RETRY: Duration = Duration::from_millis(500);
/// How often the subscription is tested.
const PROBE: Duration = Duration::from_secs(5);

/// Runs for as long as there is a store.
pub(super) async fn relay(store: Weak<Link>, hub: Arc<Hub>) {
    let mut is_failing = false;
    while let Some(client) = store.upgrade().map(|link| link.client.clone()) {
        let on_hearing = || {
            // Redis keeps no message for a subscriber that was away.
            hub.check_all();
            if std::mem::take(&mut is_failing) {
                tracing::info!("Redis passes events on again");
            }
        };
        let Err(error) = listen(&client, &store, &hub, on_hearing).await else { return };
        if !std::mem::replace(&mut is_failing, true) {
            tracing::warn!(%error, "cannot subscribe or publish to {NEWS}*; followers poll until a retry succeeds");
            // The other connection has most likely gone too, and a request should not have to find that out.
            store.upgrade().filter(|_| error.code().is_none()).inspect(|link| link.disconnect());
        }
        sleep(RETRY).await;
        hub.check_all();
    }
}

/// The client library reports no refused subscription, so the test is to hear a message of our own.
/// That shows the right to publish as well.
async fn listen(
    client: &redis::Client,
    store: &Weak<Link>,
    hub: &Hub,
    on_hearing: impl FnOnce(),
) -> RedisResult<()> {
    let subscribe = async {
        let mut subscriber = client.get_async_pubsub().await?;
        subscriber.psubscribe(format!("{NEWS}*")).await?;
        Ok((subscriber.into_on_message(), connect(client).await?))
    };
    let (mut messages, mut publisher) = within(2 * CONNECTING, subscribe).await?;
    let mut on_hearing = Some(on_hearing);
    while store.strong_count() > 0 {
        let probe = async {
            publisher.publish::<_, _, ()>(format!("{NEWS}probe"), "").await?;
            next(&mut messages).await
        };
        pass_on(&within(PATIENCE, probe).await?, hub);
        on_hearing.take().into_iter().for_each(|on_hearing| on_hearing());
        if let Ok(cut_off) = timeout(PROBE, pass_all_on(&mut messages, hub)).await {
            return cut_off;
        }
    }
    Ok(())
}

async fn next(messages: &mut PubSubStream) -> RedisResult<Msg> {
    messages
        .next()
        .await
        .ok_or_else(|| RedisError::from((ErrorKind::Io, "the subscription was cut off")))
}

async fn pass_all_on(messages: &mut PubSubStream, hub: &Hub) -> RedisResult<()> {
    loop {
        pass_on(&next(messages).await?, hub);
    }
}

fn pass_on(message: &Msg, hub: &Hub) {
    let Some(id) = message.get_channel_name().strip_prefix(NEWS).and_then(SessionId::parse) else {
        return;
    };
    match message.get_payload_bytes() {
        [b'c', stored @ ..] => hub.changed(id, stored),
        [b'p', json @ ..] => hub.progressed(id, json),
        _ => hub.check(id),
    }
}
