//! What a session does with no request to cause it: its engines' moves, and the end of a clock. One task
//! in each process does that, for as long as someone there reads or follows the session. If two replicas
//! both make a move, the swap keeps one.

use std::collections::HashMap;
use std::pin::pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures_util::future::{Either, select};
use tokio::sync::Notify;
use tokio::time::{timeout, timeout_at};

use super::clock::now_ms;
use super::events::Subscription;
use super::service::Stored;
use super::{Session, SessionError, SessionId, Sessions, Thinker};
use crate::engine::Clock;
use crate::engine::pool::PoolError;
use crate::input::InputCode;

/// How soon it tries again after a passing fault, and after one in the game's script.
const RETRY: Duration = Duration::from_millis(250);
const SLOW_RETRY: Duration = Duration::from_secs(5);
/// How often it looks at a session that has nothing due.
const IDLE: Duration = Duration::from_secs(30);

#[derive(Default)]
pub(crate) struct Drivers(Mutex<HashMap<SessionId, Driver>>);

struct Driver {
    watchers: usize,
    /// Whether anyone has looked since it began its last step.
    is_wanted: bool,
    /// Told when the last watcher goes.
    deserted: Arc<Notify>,
}

impl Drivers {
    fn all(&self) -> MutexGuard<'_, HashMap<SessionId, Driver>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether a driver is to take another step. If not, it is forgotten.
    fn goes_on(&self, key: SessionId) -> bool {
        let mut all = self.all();
        let goes_on = all
            .get_mut(&key)
            .is_some_and(|it| std::mem::take(&mut it.is_wanted) || it.watchers > 0);
        if !goes_on {
            all.remove(&key);
        }
        goes_on
    }
}

/// Keeps a session's driver going. Even one that is dropped at once gets it to take a step.
pub(super) struct Attendance {
    sessions: Arc<Sessions>,
    key: SessionId,
}

impl Drop for Attendance {
    fn drop(&mut self) {
        if let Some(driver) = self.sessions.drivers.all().get_mut(&self.key) {
            driver.watchers -= 1;
            if driver.watchers == 0 {
                driver.deserted.notify_one();
            }
        }
    }
}

impl Sessions {
    pub(super) fn attend(self: &Arc<Self>, key: SessionId) -> Attendance {
        let mut all = self.drivers.all();
        let driver = all.entry(key).or_insert_with(|| {
            let deserted = Arc::<Notify>::default();
            tokio::spawn(self.clone().drive(key, deserted.clone()));
            Driver { watchers: 0, is_wanted: true, deserted }
        });
        driver.watchers += 1;
        driver.is_wanted = true;
        Attendance { sessions: self.clone(), key }
    }

    /// The session once no engine can move, or else at the server's cap.
    pub(super) async fn wait_for_engines(
        self: &Arc<Self>,
        key: SessionId,
        clock: Clock,
    ) -> Result<Stored, SessionError> {
        let mut subscription = self.hub.subscribe(key);
        let _attendance = self.attend(key);
        let cap = clock.arrival + Duration::from_millis(clock.max_time_ms);
        let is_thinking =
            |stored: Stored| stored.game.awaits_engine && stored.game.trouble.is_none();
        let waiting = async {
            // Each look has a lease of its own, or they would add up.
            while self.pool.budget.scope(self.load(key)).await.is_ok_and(is_thinking) {
                subscription.next_change().await;
            }
        };
        let _in_time_or_not = timeout_at(cap.into(), waiting).await;
        self.load(key).await
    }

    async fn drive(self: Arc<Self>, key: SessionId, deserted: Arc<Notify>) {
        let mut subscription = self.hub.subscribe(key);
        while self.drivers.goes_on(key) {
            let pause = match self.pool.budget.scope(self.step(key, &mut subscription)).await {
                Ok(pause) => pause,
                Err(SessionError::StaleVersion) => Duration::ZERO,
                Err(SessionError::Unknown) => IDLE,
                Err(error) if is_passing(&error) => RETRY,
                Err(error) => {
                    let _or_at_the_next_try =
                        self.pool.budget.scope(self.tell_of(key, error)).await;
                    subscription = self.hub.subscribe(key);
                    SLOW_RETRY
                }
            };
            if !pause.is_zero() {
                let (change, desertion) =
                    (pin!(subscription.next_change()), pin!(deserted.notified()));
                let _either_or_neither = timeout(pause, select(change, desertion)).await;
            }
        }
    }

    /// Stores why the engine cannot move, so that every reader and follower learns of it.
    async fn tell_of(&self, key: SessionId, error: SessionError) -> Result<(), SessionError> {
        let stored = self.load(key).await?;
        if stored.game.trouble.is_some() {
            return Ok(());
        }
        let note = move |session: &mut Session, _: &mut Thinker| {
            session.stored.trouble = Some(format!("the engine could not move: {error}"));
            Ok(())
        };
        self.commit(key, (stored, now_ms()), Clock::start(self.max_time_ms), None, note)
            .await
            .map(drop)
    }

    /// Does what is due, and tells how long it is until more may be.
    async fn step(
        &self,
        key: SessionId,
        subscription: &mut Subscription,
    ) -> Result<Duration, SessionError> {
        let (stored, now) = self.settle(key, self.load(key).await?).await?;
        if !stored.game.awaits_engine {
            let left = stored.game.deadline().and_then(|deadline| deadline.checked_sub(now));
            return Ok(left.map_or(IDLE, |left| Duration::from_millis(left.max(1)).min(IDLE)));
        }
        if self.pool.is_draining() {
            return Ok(IDLE);
        }
        let version = stored.version;
        let pool = self.pool.clone();
        let think = move |session: &mut Session, thinker: &mut Thinker| {
            session.engine_step(thinker)?;
            // A search that a shutdown has cut short is left for another replica to do properly.
            if pool.is_draining() { Err(SessionError::Stopping) } else { Ok(()) }
        };
        let moving = self.commit(key, (stored, now), Clock::start(self.max_time_ms), None, think);
        let overtaken = async {
            loop {
                subscription.next_change().await;
                if self.store.version(key).await.is_ok_and(|now| now != Some(version)) {
                    return;
                }
            }
        };
        if let Either::Left((moved, _)) = select(pin!(moving), pin!(overtaken)).await {
            moved?;
        }
        Ok(Duration::ZERO)
    }
}

fn is_passing(error: &SessionError) -> bool {
    match error {
        SessionError::Input(error) => error.code == InputCode::Interrupted,
        SessionError::Pool(error) => matches!(error, PoolError::Full | PoolError::NoMemory),
        _ => matches!(error, SessionError::Store(_) | SessionError::Stopping),
    }
}
