//! A session's events. Each change is rendered once, however many follow it.

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use futures_util::{Stream, StreamExt, stream};

use super::events::{Change, Notice, Subscription};
use super::service::Rendered;
use super::{SessionError, SessionId, Sessions};
use crate::engine::pool::PoolError;

/// How often a quiet stream checks that its session has not expired.
const EXPIRY_CHECK: Duration = Duration::from_secs(30);
/// How soon it looks again after a passing fault.
const RETRY: Duration = Duration::from_secs(1);

/// What a follower is told.
pub(crate) enum Event {
    Session(Rendered),
    /// The engine's answer so far, as JSON.
    Progress(Bytes),
}

struct Follower {
    sessions: Arc<Sessions>,
    id: SessionId,
    subscription: Subscription,
    /// The last version that it was sent.
    seen: u64,
}

impl Sessions {
    /// The session as it is, and then its changes and the engine's progress, until it ends.
    pub async fn follow(
        self: Arc<Self>,
        id: SessionId,
    ) -> Result<impl Stream<Item = Event>, SessionError> {
        // Subscribed first, so that no change falls between the two.
        let subscription = self.hub.subscribe(id);
        let mut follower = Follower { sessions: self, id, subscription, seen: 0 };
        let first = follower.catch_up().await?;
        let later =
            stream::unfold(follower, async |mut follower| Some((follower.next().await?, follower)));
        Ok(stream::iter(first).chain(later))
    }
}

impl Follower {
    async fn next(&mut self) -> Option<Event> {
        let mut patience = EXPIRY_CHECK;
        loop {
            let news = match tokio::time::timeout(patience, self.subscription.next()).await {
                Ok(Notice::Progress(progress)) => return Some(Event::Progress(progress.0.clone())),
                Ok(Notice::Changed(change)) => self.render(&change).await,
                Ok(Notice::Check) | Err(_) => self.catch_up().await,
            };
            patience = match news {
                Ok(Some(event)) => return Some(event),
                Ok(None) => EXPIRY_CHECK,
                Err(
                    SessionError::Store(_)
                    | SessionError::Pool(
                        PoolError::Full | PoolError::NoMemory | PoolError::Script(_),
                    ),
                ) => RETRY,
                Err(_) => return None,
            };
        }
    }

    /// The session as the store has it, if that is news.
    async fn catch_up(&mut self) -> Result<Option<Event>, SessionError> {
        let version = self.sessions.store.version(self.id).await?.ok_or(SessionError::Unknown)?;
        if version <= self.seen {
            return Ok(None);
        }
        let change = self.subscription.change_to(version);
        self.render(&change).await
    }

    /// The event for `change`, unless a later one has been sent.
    async fn render(&mut self, change: &Change) -> Result<Option<Event>, SessionError> {
        let sessions = &self.sessions;
        let id = self.id;
        let rendering = || {
            sessions.pool.budget.scope(async {
                match &change.stored {
                    Some((bytes, _)) => {
                        sessions.render(id, sessions.decode(bytes.clone()).await?).await
                    }
                    None => sessions.show(id).await,
                }
            })
        };
        let rendered = change.rendered.get_or_try_init(rendering).await?;
        let is_news = rendered.version > self.seen;
        self.seen = self.seen.max(rendered.version);
        Ok(is_news.then(|| Event::Session(rendered.clone())))
    }
}
