//! Sessions in a store. A change loads a copy, edits it on the pool with no lock held, and swaps it
//! in only if nobody else has; so whatever goes wrong on the way, the stored session is whole.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use serde::{Deserialize, Serialize};

use super::access::{Action, Caller, Ids, Role};
use super::advisers::Advisers;
use super::clock::now_ms;
use super::driver::Drivers;
use super::record::{RECORD_FORMAT, Record};
use super::session::StoredGame;
use super::store::{Saved, Store};
use super::view::{Rendered, SessionView, Showing};
use super::{Hub, NewSession, Session, SessionError, SessionId, Thinker};
use crate::engine::pool::{Pool, PoolError, Update, memory};
use crate::engine::{Clock, CurrentGames, ReplayBudget, ScriptName};
use crate::search::Searcher;

/// A longer stored game takes long enough to read that it should not be done on an async thread.
const LONG_GAME_BYTES: usize = 4096;
/// What each stored byte may grow to, once the game is replayed, reviewed or shown.
const GROWTH: usize = 48;
const MOST_TRIES: u32 = 20;

/// A session as the stores hold it, in JSON.
#[derive(Serialize, Deserialize)]
pub(super) struct Stored {
    /// That of its record, so that a release which cannot read the game knows why.
    format: u32,
    pub version: u64,
    /// Seconds since 1970.
    expires_at: u64,
    pub game: StoredGame,
}

impl Stored {
    fn decode(bytes: &[u8]) -> Result<Self, SessionError> {
        let stored: Self = serde_json::from_slice(bytes).map_err(unreadable)?;
        if stored.format > RECORD_FORMAT {
            let cause = format!("its format {} is from a newer release", stored.format);
            return Err(unreadable(cause));
        }
        Ok(stored)
    }
}

fn unreadable(cause: impl ToString) -> SessionError {
    SessionError::Unreadable(cause.to_string())
}

/// A session after a change, and the reply to that if one was wanted.
pub(super) struct Edited {
    saved: Saved,
    reply: Option<(Showing, Rendered)>,
    awaits_engine: bool,
}

pub(crate) struct Sessions {
    pub games: Arc<CurrentGames>,
    pub store: Box<dyn Store>,
    pub hub: Arc<Hub>,
    pub pool: Arc<Pool>,
    /// How long a session lasts after its last change.
    pub lifetime: Duration,
    /// The server's cap on a request's time.
    pub max_time_ms: u64,
    pub drivers: Drivers,
    pub advisers: Advisers,
}

impl Sessions {
    pub async fn create(
        self: &Arc<Self>,
        request: NewSession,
        clock: Clock,
    ) -> Result<(SessionId, Rendered), SessionError> {
        let has_seats = request.seats.is_some();
        let key = if has_seats { SessionId::fresh_key()? } else { SessionId::fresh()? };
        let id = if has_seats { key.fresh_alias()? } else { key };
        let game = self.games.get().named(&request.game)?.clone();
        let script = game.script();
        let start = move |thinker: &mut Thinker| {
            let mut session = Session::start(&game, request, clock, &mut thinker.budget())?;
            session.stored.ids =
                has_seats.then(|| Ids::new(key, id, session.people())).transpose()?;
            session.reply(thinker).map(|()| session)
        };
        let showing =
            Showing { is_creation: true, ..Showing::to(Caller { id, key, role: Role::Host }) };
        let edited = self.edit((key, 1), script, clock, Some(showing), start).await?;
        self.store.create(key, edited.saved.clone()).await?;
        Ok((id, self.answer(edited, clock).await?))
    }

    /// Whether `id` is that of a seat or a spectator, which need no API key.
    pub async fn is_guest(&self, id: SessionId) -> Result<bool, SessionError> {
        if id.aliased_key().is_none() {
            return Ok(false);
        }
        Ok(self.look_up(id).await?.0.role != Role::Host)
    }

    /// The session, replayed up to its position, for a caller who may take this `action`.
    pub async fn open(
        self: &Arc<Self>,
        id: SessionId,
        action: Action,
    ) -> Result<(Caller, Session), SessionError> {
        let (caller, stored, _) = self.find(id, action).await?;
        let session = self.restore(stored.game).await?;
        session.check_turn(caller.role, action).map(|()| (caller, session))
    }

    /// Its record, which can be had even if the game no longer replays.
    pub async fn record(self: &Arc<Self>, id: SessionId) -> Result<Record, SessionError> {
        let (_, Stored { mut game, .. }, now) = self.find(id, Action::Study).await?;
        game.charge_until(now);
        Ok(game.record)
    }

    pub async fn show(self: &Arc<Self>, id: SessionId) -> Result<Rendered, SessionError> {
        let (caller, stored, _) = self.find(id, Action::Read).await?;
        self.render(Showing::to(caller), stored).await
    }

    /// Applies `change`, if the session is at `expected` or none is given, and still is afterwards.
    pub async fn change(
        self: &Arc<Self>,
        (id, action): (SessionId, Action),
        expected: Option<u64>,
        clock: Clock,
        change: impl FnOnce(&mut Session, &mut Thinker, Role) -> Result<(), SessionError>
        + Clone
        + Send
        + 'static,
    ) -> Result<Rendered, SessionError> {
        let mut tries = 1..=MOST_TRIES;
        let mut edited = loop {
            let (caller, stored, now) = self.find(id, action).await?;
            if expected.is_some_and(|expected| expected != stored.version) {
                return Err(SessionError::StaleVersion);
            }
            // These hold in any position, and may lose the swap to an engine's move or another player's.
            let may_retry =
                stored.game.is_driven() && matches!(action, Action::Resign | Action::Manage);
            let change = change.clone();
            let permitted = move |session: &mut Session, thinker: &mut Thinker| {
                session.check_turn(caller.role, action)?;
                change(session, thinker, caller.role)
            };
            match self
                .commit(caller.key, (stored, now), clock, Some(Showing::to(caller)), permitted)
                .await
            {
                Err(SessionError::StaleVersion) if may_retry && tries.next().is_some() => {}
                edited => break edited?,
            }
        };
        // A change of settings plays no move, so it has none to wait for.
        edited.awaits_engine &= action != Action::Manage;
        self.answer(edited, clock).await
    }

    pub async fn delete(&self, id: SessionId) -> Result<(), SessionError> {
        // A session that cannot be read can still be deleted, by the id that is its key.
        let key = match self.look_up(id).await {
            Ok((caller, stored)) => {
                stored.game.permit(caller.role, Action::Manage).map(|()| caller.key)?
            }
            Err(SessionError::Unreadable(_)) => id,
            Err(error) => return Err(error),
        };
        if self.store.delete(key).await? { Ok(()) } else { Err(SessionError::Unknown) }
    }

    /// The reply to a change that has been stored. With seats, it waits for the engines' moves.
    async fn answer(
        self: &Arc<Self>,
        edited: Edited,
        clock: Clock,
    ) -> Result<Rendered, SessionError> {
        let (showing, reply) = edited.reply.ok_or(PoolError::Panicked)?;
        if !edited.awaits_engine {
            return Ok(reply);
        }
        let later = async {
            self.render(showing, self.wait_for_engines(showing.caller.key, clock).await?).await
        };
        // The change is kept whatever happens now, so an error would mislead.
        Ok(later.await.unwrap_or(reply))
    }

    /// The session that `id` belongs to, as it is stored.
    pub(super) async fn look_up(&self, id: SessionId) -> Result<(Caller, Stored), SessionError> {
        // Now and then the id of a session without seats has the other form by chance.
        for key in id.aliased_key().into_iter().chain([id]) {
            let Some(bytes) = self.store.load(key).await? else { continue };
            let stored = self.decode(bytes).await?;
            let role = stored
                .game
                .ids
                .as_ref()
                .map_or((key == id).then_some(Role::Host), |ids| ids.role_of(id));
            if let Some(role) = role {
                return Ok((Caller { id, key, role }, stored));
            }
        }
        Err(SessionError::Unknown)
    }

    /// The session, for a caller who may take this `action`, and the time that it stands as of. Asking
    /// for it lets its engines play on.
    pub(super) async fn find(
        self: &Arc<Self>,
        id: SessionId,
        action: Action,
    ) -> Result<(Caller, Stored, u64), SessionError> {
        let (caller, stored) = self.look_up(id).await?;
        let (mut stored, now) = self.settle(caller.key, stored).await?;
        // The script may have gained hidden information since the session began.
        stored.game.is_hidden |=
            self.games.get().named(&stored.game.record.game).is_ok_and(|it| it.profile.is_hidden);
        stored.game.permit(caller.role, action)?;
        if stored.game.awaits_engine {
            drop(self.attend(caller.key));
        }
        Ok((caller, stored, now))
    }

    /// Stores the timeout of a clock that has run out. A move that races it meets the same swap, so only
    /// one of them is kept.
    pub(super) async fn settle(
        &self,
        key: SessionId,
        mut stored: Stored,
    ) -> Result<(Stored, u64), SessionError> {
        loop {
            let now = now_ms();
            if stored.game.deadline().is_none_or(|deadline| now < deadline) {
                return Ok((stored, now));
            }
            match self
                .commit(key, (stored, now), Clock::start(self.max_time_ms), None, |_, _| Ok(()))
                .await
            {
                Ok(_) | Err(SessionError::StaleVersion) => stored = self.load(key).await?,
                // It no longer replays, and its record must still be within reach.
                Err(SessionError::Input(_)) => return Ok((self.load(key).await?, now)),
                Err(error) => return Err(error),
            }
        }
    }

    /// Applies `change` to a session as it stood at some time, and stores that unless it has changed since.
    pub(super) async fn commit(
        &self,
        key: SessionId,
        (Stored { game, version, .. }, now): (Stored, u64),
        clock: Clock,
        showing: Option<Showing>,
        change: impl FnOnce(&mut Session, &mut Thinker) -> Result<(), SessionError> + Send + 'static,
    ) -> Result<Edited, SessionError> {
        let mut session = self.restore(game).await?;
        let script = session.position().game.script();
        let change = move |thinker: &mut Thinker| {
            session.stop_clock(now);
            session.stored.trouble = None;
            change(&mut session, thinker).map(|()| session)
        };
        let edited = self.edit((key, version + 1), script, clock, showing, change).await?;
        if self.store.replace(key, version, edited.saved.clone()).await? {
            return Ok(edited);
        }
        Err(if self.store.version(key).await?.is_some() {
            SessionError::StaleVersion
        } else {
            SessionError::Unknown
        })
    }

    pub(super) async fn render(
        &self,
        showing: Showing,
        stored: Stored,
    ) -> Result<Rendered, SessionError> {
        let Stored { version, expires_at, mut game, .. } = stored;
        let stamp = (version, expires_at);
        if let Some(last) = game.last.take().filter(|_| showing.played_since.is_none()) {
            let view = SessionView::new(showing, game, last, stamp);
            return Ok(self.pool.offload(false, move || view.render()).await??);
        }
        let mut session = self.restore(game).await?;
        session.warn(session.stored.trouble.iter().cloned().collect());
        let script = session.position().game.script();
        let replays = session.stored.is_hidden || showing.played_since.is_some();
        let view = move |budget: &mut ReplayBudget| {
            Ok(SessionView::of(showing, session, stamp, budget)?.render()?)
        };
        if replays {
            let cap = self.max_time_ms;
            self.pool
                .run(script, move |searcher| view(&mut ReplayBudget::for_session(searcher, cap)))
                .await?
        } else {
            self.pool.offload(false, move || view(&mut ReplayBudget::unlimited())).await?
        }
    }

    /// Runs `edit` on the pool, announcing the engine's progress. It gives the session of some version.
    async fn edit(
        &self,
        (key, version): (SessionId, u64),
        script: Option<ScriptName>,
        clock: Clock,
        showing: Option<Showing>,
        edit: impl FnOnce(&mut Thinker) -> Result<Session, SessionError> + Send + 'static,
    ) -> Result<Edited, SessionError> {
        let lifetime = self.lifetime;
        let mut updates = pin!(self.pool.run_watched(script, move |searcher, progress| {
            let watcher = &mut |so_far| memory::json(&so_far).into_iter().for_each(&mut *progress);
            let mut session = edit(&mut Thinker { searcher, clock, watcher })?;
            let expires_at = (Duration::from_millis(now_ms()) + lifetime).as_secs();
            let game = session.prepare_to_store().map_err(unreadable)?;
            let awaits_engine = game.awaits_engine && game.ids.is_some();
            let stored = Stored { format: game.record.format, version, expires_at, game };
            let saved = Saved {
                version,
                lifetime,
                bytes: serde_json::to_vec(&stored).map_err(unreadable)?.into(),
            };
            let Some(showing) = showing else {
                return Ok(Edited { saved, reply: None, awaits_engine });
            };
            let played_since =
                Some(session.record().history.len().saturating_sub(session.played.len()));
            let showing = Showing { played_since, ..showing };
            // Rendered before it is stored, so that no change is kept whose reply has no room.
            let budget = &mut ReplayBudget::for_session(searcher, clock.max_time_ms);
            let reply =
                SessionView::of(showing, session, (version, expires_at), budget)?.render()?;
            Ok(Edited { saved, reply: Some((showing, reply)), awaits_engine })
        }));
        while let Some(update) = updates.next().await {
            match update {
                Update::Progress(so_far) => self.store.announce(key, &so_far),
                Update::Done(result) => return result?,
            }
        }
        Err(PoolError::Panicked.into())
    }

    pub(super) async fn load(&self, key: SessionId) -> Result<Stored, SessionError> {
        self.decode(self.store.load(key).await?.ok_or(SessionError::Unknown)?).await
    }

    /// Reads a stored session, and reserves the memory for whatever the request goes on to do with it.
    pub(super) async fn decode(&self, bytes: Arc<[u8]>) -> Result<Stored, SessionError> {
        memory::reserve(GROWTH * bytes.len()).await?;
        let is_long = bytes.len() > LONG_GAME_BYTES;
        self.pool.offload(is_long, move || Stored::decode(&bytes)).await?
    }

    async fn restore(&self, stored: StoredGame) -> Result<Session, SessionError> {
        let game = self.games.get().named(&stored.record.game)?.clone();
        let max_time_ms = self.max_time_ms;
        let session = if game.is_quick_to_replay(stored.record.history.len()) {
            Session::restore(&game, stored, &mut ReplayBudget::unlimited())?
        } else {
            let script = game.script();
            let restore = move |searcher: &mut Searcher| {
                Session::restore(
                    &game,
                    stored,
                    &mut ReplayBudget::for_session(searcher, max_time_ms),
                )
            };
            self.pool.run(script, restore).await??
        };
        memory::reserve_for_moves(session.position()).await?;
        Ok(session)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_session_from_a_newer_release_is_refused() {
        let stored = r#"{"format":2,"version":2,"expires_at":1800000000,"game":{"record":{"format":2,"game":"tic-tac-toe",
            "rules":{},"board":["...","...","..."],"to_move":"X","history":[],"engine":{"plays":"O"}}}}"#;
        assert!(Stored::decode(stored.as_bytes()).is_ok());
        let newer = stored.replacen(r#""format":2"#, r#""format":4"#, 1);
        assert!(matches!(Stored::decode(newer.as_bytes()), Err(SessionError::Unreadable(_))));
    }
}
