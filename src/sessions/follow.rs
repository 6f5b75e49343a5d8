//! A session's events. Each change is rendered once, however many follow it.

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use futures_util::{Stream, StreamExt, stream};

use super::access::{Action, Caller, Role};
use super::driver::Attendance;
use super::events::{Admission, Change, Notice, Subscription};
use super::service::Stored;
use super::view::{Rendered, Showing};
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
    caller: Caller,
    /// Whether it may see the engine think, which is as good as a hint.
    sees_progress: bool,
    subscription: Subscription,
    /// Keeps any engines moving and any clock watched.
    _attendance: Option<Attendance>,
    /// The last version that it was sent.
    seen: u64,
}

impl Sessions {
    /// The session as it is, and then its changes and the engine's progress, until it ends.
    pub async fn follow(
        self: Arc<Self>,
        id: SessionId,
    ) -> Result<impl Stream<Item = Event>, SessionError> {
        let look_up = async || {
            let (caller, Stored { game, .. }, _) = self.find(id, Action::Read).await?;
            let sees_progress = game.record.hints || !matches!(caller.role, Role::Seat(_));
            Ok::<_, SessionError>(Admission { caller, sees_progress, is_driven: game.is_driven() })
        };
        let shared = self.hub.admission(id);
        let Admission { caller, sees_progress, is_driven } =
            *shared.get_or_try_init(|| self.pool.budget.scope(look_up())).await?;
        let _attendance = is_driven.then(|| self.attend(caller.key));
        // Subscribed before it catches up, so that no change falls between the two.
        let subscription = self.hub.subscribe(caller.key);
        let mut follower =
            Follower { sessions: self, caller, sees_progress, subscription, _attendance, seen: 0 };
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
                Ok(Notice::Progress(_)) if !self.sees_progress => continue,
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
        let version =
            self.sessions.store.version(self.caller.key).await?.ok_or(SessionError::Unknown)?;
        if version <= self.seen {
            return Ok(None);
        }
        let change = self.subscription.change_to(version);
        self.render(&change).await
    }

    /// The event for `change`, unless a later one has been sent.
    async fn render(&mut self, change: &Change) -> Result<Option<Event>, SessionError> {
        let sessions = &self.sessions;
        let caller = self.caller;
        let rendering = || {
            sessions.pool.budget.scope(async {
                let stored = match &change.stored {
                    Some((bytes, _)) => sessions.decode(bytes.clone()).await?,
                    None => sessions.load(caller.key).await?,
                };
                sessions.render(Showing::to(caller), stored).await
            })
        };
        let rendered = change.rendered_for(caller.role).get_or_try_init(rendering).await?;
        let is_news = rendered.version > self.seen;
        self.seen = self.seen.max(rendered.version);
        Ok(is_news.then(|| Event::Session(rendered.clone())))
    }
}
