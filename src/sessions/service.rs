//! Sessions in a store. A change loads a copy, edits it on the pool with no lock held, and swaps it
//! in only if nobody else has; so whatever goes wrong on the way, the stored session is whole.

use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use bytes::Bytes;
use futures_util::StreamExt;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::record::{HistoryEntry, RECORD_FORMAT};
use super::session::Kept;
use super::store::{Saved, Store};
use super::{EngineSettings, Hub, NewSession, Played, Session, SessionError, SessionId, Thinker};
use crate::engine::pool::{Pool, PoolError, Update, memory};
use crate::engine::{Catalogue, Clock, Snapshot};
use crate::games::schema;

/// A longer stored game takes long enough to replay that it should not be done on an async thread.
const LONG_GAME_BYTES: usize = 4096;
/// What each stored byte may grow to, once the game is replayed, reviewed or shown.
const GROWTH: usize = 48;

/// A session as the stores hold it, in JSON.
#[derive(Serialize, Deserialize)]
struct Stored {
    /// That of its record, so that a release which cannot read the game knows why.
    format: u32,
    version: u64,
    /// Seconds since 1970.
    expires_at: u64,
    game: Kept,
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
    position: Snapshot,
    #[schema(value_type = Vec<schema::Move>)]
    legal_moves: Vec<serde_json::Value>,
    /// What a client needs to offer and animate each of `legal_moves`, in the same order.
    #[schema(value_type = Vec<schema::MoveDetail>)]
    legal_move_details: Vec<serde_json::Value>,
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

/// A session, and where it stands in the store.
pub(crate) struct Loaded {
    pub session: Session,
    version: u64,
    expires_at: u64,
}

impl SessionView {
    fn render(&self) -> Result<Rendered, PoolError> {
        Ok(Rendered { version: self.version, json: memory::json(self)? })
    }
}

impl Loaded {
    fn decode(catalogue: &Catalogue, bytes: &[u8]) -> Result<Self, SessionError> {
        let unreadable =
            |cause: &dyn std::fmt::Display| SessionError::Unreadable(cause.to_string());
        let Stored { format, version, expires_at, game } =
            serde_json::from_slice(bytes).map_err(|error| unreadable(&error))?;
        if format > RECORD_FORMAT {
            return Err(unreadable(&format_args!("its format {format} is from a newer release")));
        }
        Ok(Self { session: Session::restore(catalogue, game)?, version, expires_at })
    }

    fn view(self, id: SessionId) -> SessionView {
        let (record, position) = self.session.into_parts();
        SessionView {
            id: id.reveal(),
            game: record.game,
            engine: record.engine,
            version: self.version,
            position: position.snapshot(),
            legal_moves: position.legal_moves().unwrap_or_default(),
            legal_move_details: position.legal_move_details().unwrap_or_default(),
            history: record.history,
            expires_at: humantime::format_rfc3339_seconds(
                SystemTime::UNIX_EPOCH + Duration::from_secs(self.expires_at),
            )
            .to_string(),
            played: None,
        }
    }
}

pub(crate) struct Sessions {
    pub catalogue: Arc<Catalogue>,
    pub store: Box<dyn Store>,
    pub hub: Arc<Hub>,
    pub pool: Arc<Pool>,
    /// How long a session lasts after its last change.
    pub lifetime: Duration,
}

impl Sessions {
    pub async fn create(
        &self,
        request: NewSession,
        clock: Clock,
    ) -> Result<(SessionId, Rendered), SessionError> {
        let id = SessionId::fresh()?;
        let game = self.catalogue.named(&request.game)?.clone();
        let start = move |thinker: &mut Thinker| {
            let mut session = Session::start(&game, request, clock)?;
            session.reply(thinker).map(|()| (session, 1))
        };
        let (saved, view) = self.edit(id, clock, start).await?;
        self.store.create(id, saved).await?;
        Ok((id, view))
    }

    pub async fn load(&self, id: SessionId) -> Result<Loaded, SessionError> {
        self.decode(self.store.load(id).await?.ok_or(SessionError::Unknown)?).await
    }

    /// Applies `change`, if the session is at `expected` or none is given, and still is afterwards.
    pub async fn change(
        &self,
        id: SessionId,
        expected: Option<u64>,
        clock: Clock,
        change: impl FnOnce(&mut Session, &mut Thinker) -> Result<(), SessionError> + Send + 'static,
    ) -> Result<Rendered, SessionError> {
        let Loaded { mut session, version, .. } = self.load(id).await?;
        if expected.is_some_and(|expected| expected != version) {
            return Err(SessionError::StaleVersion);
        }
        let (saved, view) = self
            .edit(id, clock, move |thinker| {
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

    pub async fn render(&self, id: SessionId, loaded: Loaded) -> Result<Rendered, SessionError> {
        Ok(self.pool.offload(false, move || loaded.view(id).render()).await??)
    }

    /// Runs `edit` on the pool, announcing the engine's progress. It gives a session and its new version.
    async fn edit(
        &self,
        id: SessionId,
        clock: Clock,
        edit: impl FnOnce(&mut Thinker) -> Result<(Session, u64), SessionError> + Send + 'static,
    ) -> Result<(Saved, Rendered), SessionError> {
        let lifetime = self.lifetime;
        let mut updates = pin!(self.pool.run_watched(move |searcher, progress| {
            let watcher = &mut |so_far| memory::json(&so_far).into_iter().for_each(&mut *progress);
            let (mut session, version) = edit(&mut Thinker { searcher, clock, watcher })?;
            let expires_at = (SystemTime::now() + lifetime)
                .duration_since(SystemTime::UNIX_EPOCH)
                .unwrap_or_default()
                .as_secs();
            let format = session.record().format;
            let stored = Stored { format, version, expires_at, game: session.kept.clone() };
            let bytes = serde_json::to_vec(&stored)
                .map_err(|error| SessionError::Unreadable(error.to_string()))?;
            let played = Some(std::mem::take(&mut session.played));
            let view = SessionView { played, ..Loaded { session, version, expires_at }.view(id) };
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

    /// Replays a stored session, and reserves the memory for whatever the request goes on to do with it.
    pub(super) async fn decode(&self, bytes: Arc<[u8]>) -> Result<Loaded, SessionError> {
        memory::reserve(GROWTH * bytes.len()).await?;
        let catalogue = self.catalogue.clone();
        let is_long = bytes.len() > LONG_GAME_BYTES || catalogue.has_scripts();
        let loaded =
            self.pool.offload(is_long, move || Loaded::decode(&catalogue, &bytes)).await??;
        memory::reserve_for_moves(loaded.session.position()).await?;
        Ok(loaded)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_session_stored_in_format_1_still_opens() {
        let stored = r#"{"format":1,"version":2,"expires_at":1800000000,"game":{"record":{"format":1,"game":"tic-tac-toe",
            "rules":{"rows":3,"columns":3,"in_a_row":3,"overline_wins":true},"board":["...","...","..."],"to_move":"X",
            "history":[{"side":"X","move":4},{"side":"O","move":0,"score":0,"nodes":90}],"resigned":"X",
            "engine":{"plays":"O","time_ms":50,"level":3,"seed":7}}}}"#;
        let view = Loaded::decode(&Catalogue::builtin(), stored.as_bytes())
            .unwrap()
            .view(SessionId::fresh().unwrap());
        assert_eq!(view.position.board, serde_json::json!(["O..", ".X.", "..."]));
        assert_eq!(
            (view.version, view.position.status.winner, view.history[1].nodes),
            (2, Some("O"), Some(90))
        );
        assert_eq!(
            (view.engine.query.seed, view.expires_at.as_str()),
            (Some(7), "2027-01-15T08:00:00Z")
        );
        let newer = stored.replacen(r#""format":1"#, r#""format":3"#, 1);
        assert!(matches!(
            Loaded::decode(&Catalogue::builtin(), newer.as_bytes()),
            Err(SessionError::Unreadable(_))
        ));
    }
}
