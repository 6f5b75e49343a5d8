//! Sessions in a store. A change loads a copy, edits it on the pool with no lock held, and swaps it
//! in only if nobody else has; so whatever goes wrong on the way, the stored session is whole.

use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use bytes::Bytes;
use futures_util::StreamExt;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::record::{HistoryEntry, RECORD_FORMAT, Record};
use super::session::StoredGame;
use super::store::{Saved, Store};
use super::{EngineSettings, Hub, NewSession, Played, Session, SessionError, SessionId, Thinker};
use crate::engine::pool::{Pool, PoolError, Update, memory};
use crate::engine::{Catalogue, Clock, ReplayBudget, ScriptName, Snapshot};
use crate::input::schema;
use crate::search::Searcher;

/// A longer stored game takes long enough to read that it should not be done on an async thread.
const LONG_GAME_BYTES: usize = 4096;
/// What each stored byte may grow to, once the game is replayed, reviewed or shown.
const GROWTH: usize = 48;

/// A session as the stores hold it, in JSON.
#[derive(Serialize, Deserialize)]
pub(super) struct Stored {
    /// That of its record, so that a release which cannot read the game knows why.
    format: u32,
    version: u64,
    /// Seconds since 1970.
    expires_at: u64,
    game: StoredGame,
}

/// A game in progress.
#[derive(Serialize, ToSchema)]
#[schema(as = Session)]
pub(crate) struct SessionView {
    /// Whoever knows it controls the session.
    id: String,
    game: String,
    engine: EngineSettings,
    /// Rises with each change.
    version: u64,
    #[schema(value_type = Snapshot)]
    position: Value,
    #[schema(value_type = Vec<schema::Move>)]
    legal_moves: Vec<Value>,
    /// What a client needs to offer and animate each of `legal_moves`, in the same order.
    #[schema(value_type = Vec<schema::MoveDetail>)]
    legal_move_details: Vec<Value>,
    history: Vec<HistoryEntry>,
    /// When it will be forgotten, unless it changes first.
    #[schema(format = DateTime)]
    expires_at: String,
    /// In the reply to a change, the moves that it made.
    #[serde(skip_serializing_if = "Option::is_none")]
    played: Option<Vec<Played>>,
}

/// A [`SessionView`] as JSON.
#[derive(Clone)]
pub(crate) struct Rendered {
    pub version: u64,
    pub json: Bytes,
}

impl SessionView {
    /// A session with no moves to offer.
    fn new(id: SessionId, record: Record, position: Value, version: u64, expires_at: u64) -> Self {
        let expires_at = SystemTime::UNIX_EPOCH + Duration::from_secs(expires_at);
        Self {
            id: id.reveal(),
            game: record.game,
            engine: record.engine,
            version,
            position,
            legal_moves: Vec::new(),
            legal_move_details: Vec::new(),
            history: record.history,
            expires_at: humantime::format_rfc3339_seconds(expires_at).to_string(),
            played: None,
        }
    }

    fn of(id: SessionId, session: Session, version: u64, expires_at: u64) -> Self {
        let (record, position) = session.into_parts();
        Self {
            legal_moves: position.legal_moves().unwrap_or_default(),
            legal_move_details: position.legal_move_details().unwrap_or_default(),
            ..Self::new(id, record, json!(position.snapshot()), version, expires_at)
        }
    }

    fn render(&self) -> Result<Rendered, PoolError> {
        Ok(Rendered { version: self.version, json: memory::json(self)? })
    }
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

pub(crate) struct Sessions {
    pub catalogue: Arc<Catalogue>,
    pub store: Box<dyn Store>,
    pub hub: Arc<Hub>,
    pub pool: Arc<Pool>,
    /// How long a session lasts after its last change.
    pub lifetime: Duration,
    /// The server's cap on a request's time.
    pub max_time_ms: u64,
}

impl Sessions {
    pub async fn create(
        &self,
        request: NewSession,
        clock: Clock,
    ) -> Result<(SessionId, Rendered), SessionError> {
        let id = SessionId::fresh()?;
        let game = self.catalogue.named(&request.game)?.clone();
        let script = game.script();
        let start = move |thinker: &mut Thinker| {
            let mut session = Session::start(&game, request, clock, &mut thinker.budget())?;
            session.reply(thinker).map(|()| (session, 1))
        };
        let (saved, view) = self.edit(id, script, clock, start).await?;
        self.store.create(id, saved).await?;
        Ok((id, view))
    }

    /// The session, replayed up to its position.
    pub async fn open(&self, id: SessionId) -> Result<Session, SessionError> {
        self.restore(self.load(id).await?.game).await
    }

    /// Its record, which can be had even if the game no longer replays.
    pub async fn record(&self, id: SessionId) -> Result<Record, SessionError> {
        Ok(self.load(id).await?.game.record)
    }

    pub async fn show(&self, id: SessionId) -> Result<Rendered, SessionError> {
        self.render(id, self.load(id).await?).await
    }

    /// Applies `change`, if the session is at `expected` or none is given, and still is afterwards.
    pub async fn change(
        &self,
        id: SessionId,
        expected: Option<u64>,
        clock: Clock,
        change: impl FnOnce(&mut Session, &mut Thinker) -> Result<(), SessionError> + Send + 'static,
    ) -> Result<Rendered, SessionError> {
        let Stored { game, version, .. } = self.load(id).await?;
        if expected.is_some_and(|expected| expected != version) {
            return Err(SessionError::StaleVersion);
        }
        let mut session = self.restore(game).await?;
        let (saved, view) = self
            .edit(id, session.position().game.script(), clock, move |thinker| {
                change(&mut session, thinker).map(|()| (session, version + 1))
            })
            .await?;
        if self.store.replace(id, version, saved).await? {
            return Ok(view);
        }
        Err(if self.store.version(id).await?.is_some() {
            SessionError::StaleVersion
        } else {
            SessionError::Unknown
        })
    }

    pub async fn delete(&self, id: SessionId) -> Result<(), SessionError> {
        if self.store.delete(id).await? { Ok(()) } else { Err(SessionError::Unknown) }
    }

    pub(super) async fn render(
        &self,
        id: SessionId,
        stored: Stored,
    ) -> Result<Rendered, SessionError> {
        let Stored { version, expires_at, mut game, .. } = stored;
        let rendered = if let Some(last) = game.last.take() {
            let view = SessionView::new(id, game.record, last, version, expires_at);
            self.pool.offload(false, move || view.render()).await
        } else {
            let session = self.restore(game).await?;
            let view = move || SessionView::of(id, session, version, expires_at).render();
            self.pool.offload(false, view).await
        };
        Ok(rendered??)
    }

    /// Runs `edit` on the pool, announcing the engine's progress. It gives a session and its new version.
    async fn edit(
        &self,
        id: SessionId,
        script: Option<ScriptName>,
        clock: Clock,
        edit: impl FnOnce(&mut Thinker) -> Result<(Session, u64), SessionError> + Send + 'static,
    ) -> Result<(Saved, Rendered), SessionError> {
        let lifetime = self.lifetime;
        let mut updates = pin!(self.pool.run_watched(script, move |searcher, progress| {
            let watcher = &mut |so_far| memory::json(&so_far).into_iter().for_each(&mut *progress);
            let (mut session, version) = edit(&mut Thinker { searcher, clock, watcher })?;
            let expires_at = (SystemTime::now() + lifetime)
                .duration_since(SystemTime::UNIX_EPOCH)
                .unwrap_or_default()
                .as_secs();
            let format = session.record().format;
            let game = session.to_store().map_err(unreadable)?;
            let stored = Stored { format, version, expires_at, game };
            let bytes = serde_json::to_vec(&stored).map_err(unreadable)?;
            let played = Some(std::mem::take(&mut session.played));
            let view = SessionView { played, ..SessionView::of(id, session, version, expires_at) };
            // Rendered before it is stored, so that no change is kept whose reply has no room.
            Ok((Saved { version, lifetime, bytes: bytes.into() }, view.render()?))
        }));
        while let Some(update) = updates.next().await {
            match update {
                Update::Progress(so_far) => self.store.announce(id, &so_far),
                Update::Done(result) => return result?,
            }
        }
        Err(PoolError::Panicked.into())
    }

    async fn load(&self, id: SessionId) -> Result<Stored, SessionError> {
        self.decode(self.store.load(id).await?.ok_or(SessionError::Unknown)?).await
    }

    /// Reads a stored session, and reserves the memory for whatever the request goes on to do with it.
    pub(super) async fn decode(&self, bytes: Arc<[u8]>) -> Result<Stored, SessionError> {
        memory::reserve(GROWTH * bytes.len()).await?;
        let is_long = bytes.len() > LONG_GAME_BYTES;
        self.pool.offload(is_long, move || Stored::decode(&bytes)).await?
    }

    async fn restore(&self, stored: StoredGame) -> Result<Session, SessionError> {
        let game = self.catalogue.named(&stored.record.game)?.clone();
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
