//! Passes news of a session to the event streams of this process that follow it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use bytes::Bytes;
use tokio::sync::{OnceCell, broadcast};

use super::SessionId;
use super::access::{Caller, Role};
use super::view::Rendered;
use crate::engine::pool::memory::{Budget, Charge};
use crate::search::general::MAX_SIDES;

/// A follower that falls further behind than this skips to the session as it is now.
const BACKLOG: usize = 64;

/// News from the store. What waits for a slow follower is charged to the budget.
#[derive(Clone)]
pub(super) enum Notice {
    Changed(Arc<Change>),
    /// The engine's answer so far, as JSON.
    Progress(Arc<(Bytes, Charge)>),
    /// Something may have happened unannounced: look in the store.
    Check,
}

/// A new version of a session, which the first follower to need it renders for all with the same id.
#[derive(Default)]
pub(super) struct Change {
    /// Its stored form, if that came with the news.
    pub stored: Option<(Arc<[u8]>, Charge)>,
    /// For each seat, and then for the host and the spectator.
    rendered: [OnceCell<Rendered>; MAX_SIDES + 2],
}

impl Change {
    pub fn rendered_for(&self, role: Role) -> &OnceCell<Rendered> {
        &self.rendered[match role {
            Role::Seat(side) => side % MAX_SIDES,
            Role::Host => MAX_SIDES,
            Role::Spectator => MAX_SIDES + 1,
        }]
    }
}

/// What a new follower needs to know of its id and its session.
#[derive(Clone, Copy)]
pub(super) struct Admission {
    pub caller: Caller,
    pub sees_progress: bool,
    pub is_driven: bool,
}

struct Channel {
    notices: broadcast::Sender<Notice>,
    /// The version that followers are fetching from the store, while any is.
    fetching: (u64, Weak<Change>),
}

pub(crate) struct Hub {
    channels: Mutex<HashMap<SessionId, Channel>>,
    /// By the ids that are being looked up.
    admissions: Mutex<HashMap<SessionId, Weak<OnceCell<Admission>>>>,
    budget: Arc<Budget>,
}

impl Hub {
    pub fn new(budget: Arc<Budget>) -> Arc<Self> {
        Arc::new(Self { channels: Mutex::default(), admissions: Mutex::default(), budget })
    }

    /// Followers that arrive together with one `id` share its look-up, which reads the whole session.
    pub(super) fn admission(&self, id: SessionId) -> Arc<OnceCell<Admission>> {
        let mut admissions = self.admissions.lock().unwrap_or_else(PoisonError::into_inner);
        admissions.retain(|_, admission| admission.strong_count() > 0);
        let admission = admissions.get(&id).and_then(Weak::upgrade).unwrap_or_default();
        admissions.insert(id, Arc::downgrade(&admission));
        admission
    }

    /// Tells of a session's new `stored` form. With no room to hold that, followers fetch it themselves.
    pub fn changed(&self, id: SessionId, stored: &[u8]) {
        self.notify(id, || {
            // Twice, since a small rendering is not charged on its own.
            let charge = self.budget.try_charge(2 * stored.len() + 4096);
            let change =
                |charge| Change { stored: Some((stored.into(), charge)), ..Change::default() };
            Some(charge.map_or(Notice::Check, |charge| Notice::Changed(Arc::new(change(charge)))))
        });
    }

    pub fn progressed(&self, id: SessionId, json: &[u8]) {
        self.notify(id, || {
            let charge = self.budget.try_charge(json.len())?;
            Some(Notice::Progress(Arc::new((Bytes::copy_from_slice(json), charge))))
        });
    }

    /// Makes a session's followers look in the store.
    pub fn check(&self, id: SessionId) {
        self.notify(id, || Some(Notice::Check));
    }

    /// Makes every follower do so, after a gap in the news.
    pub fn check_all(&self) {
        for channel in self.channels().values() {
            let _unless_all_have_left = channel.notices.send(Notice::Check);
        }
    }

    fn notify(&self, id: SessionId, notice: impl FnOnce() -> Option<Notice>) {
        if let Some(channel) = self.channels().get(&id)
            && let Some(notice) = notice()
        {
            let _unless_all_have_left = channel.notices.send(notice);
        }
    }

    pub(super) fn subscribe(self: &Arc<Self>, id: SessionId) -> Subscription {
        let open =
            || Channel { notices: broadcast::Sender::new(BACKLOG), fetching: (0, Weak::new()) };
        let notices = self.channels().entry(id).or_insert_with(open).notices.subscribe();
        Subscription { hub: self.clone(), id, notices: Some(notices) }
    }

    fn channels(&self) -> MutexGuard<'_, HashMap<SessionId, Channel>> {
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

    /// Waits for any news but progress, and passes over what else has already come.
    pub async fn next_change(&mut self) {
        while matches!(self.next().await, Notice::Progress(_)) {}
        self.notices = self.notices.as_ref().map(broadcast::Receiver::resubscribe);
    }

    /// The change to a `version` found in the store, shared with whoever else is fetching it.
    pub fn change_to(&self, version: u64) -> Arc<Change> {
        let mut channels = self.hub.channels();
        let Some(Channel { fetching, .. }) = channels.get_mut(&self.id) else {
            return Arc::default();
        };
        let change = fetching.1.upgrade().filter(|_| fetching.0 == version).unwrap_or_default();
        *fetching = (version, Arc::downgrade(&change));
        change
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let mut channels = self.hub.channels();
        self.notices = None;
        if channels.get(&self.id).is_some_and(|channel| channel.notices.receiver_count() == 0) {
            channels.remove(&self.id);
        }
    }
}
