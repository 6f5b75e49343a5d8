//! Passes news of a session to the event streams of this process that follow it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::broadcast;

use super::{SessionId, SessionView};

/// A follower that falls further behind than this skips to the session as it is now.
const BACKLOG: usize = 64;

/// News from the store.
#[derive(Clone)]
pub(crate) enum Notice {
    /// The session's new stored form.
    Changed(Arc<[u8]>),
    /// The engine's answer so far, as JSON.
    Progress(Arc<str>),
    /// Something may have happened unannounced: look in the store.
    Check,
}

/// What a follower is told.
pub(crate) enum Event {
    Session(Box<SessionView>),
    Progress(Arc<str>),
}

#[derive(Default)]
pub(crate) struct Hub {
    channels: Mutex<HashMap<SessionId, broadcast::Sender<Notice>>>,
}

impl Hub {
    pub fn notify(&self, id: SessionId, notice: impl FnOnce() -> Notice) {
        if let Some(channel) = self.channels().get(&id) {
            let _unless_all_have_left = channel.send(notice());
        }
    }

    /// Makes every follower look in the store, after a gap in the news.
    pub fn check_all(&self) {
        for channel in self.channels().values() {
            let _unless_all_have_left = channel.send(Notice::Check);
        }
    }

    pub(super) fn subscribe(self: &Arc<Self>, id: SessionId) -> Subscription {
        let notices = self
            .channels()
            .entry(id)
            .or_insert_with(|| broadcast::Sender::new(BACKLOG))
            .subscribe();
        Subscription { hub: self.clone(), id, notices: Some(notices) }
    }

    fn channels(&self) -> MutexGuard<'_, HashMap<SessionId, broadcast::Sender<Notice>>> {
        self.channels.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct Subscription {
    hub: Arc<Hub>,
    id: SessionId,
    /// Taken only on drop, so that the last one to leave sees that it is the last.
    notices: Option<broadcast::Receiver<Notice>>,
}

impl Subscription {
    pub async fn next(&mut self) -> Notice {
        let Some(notices) = &mut self.notices else { return Notice::Check };
        notices.recv().await.unwrap_or(Notice::Check)
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let mut channels = self.hub.channels();
        self.notices = None;
        if channels.get(&self.id).is_some_and(|channel| channel.receiver_count() == 0) {
            channels.remove(&self.id);
        }
    }
}
