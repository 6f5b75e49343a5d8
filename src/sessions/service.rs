//! Sessions in a store. A change loads a copy, edits it on the pool with no lock held, and swaps it
//! in only if nobody else has; so whatever goes wrong on the way, the stored session is whole.

use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use futures_util::{Stream, StreamExt, stream};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::events::Notice;
use super::record::HistoryEntry;
use super::session::Kept;
use super::store::{Saved, Store};
use super::{
    EngineSettings, Event, Hub, NewSession, Played, Session, SessionError, SessionId, Thinker,
};
use crate::engine::pool::{Pool, PoolError, Update, offload};
use crate::engine::{Catalogue, Clock, Snapshot};
use crate::games::schema;

/// The version of [`Stored`]. Every later release must still read every earlier one.
const STORED_FORMAT: u32 = 1;
/// A longer stored game takes long enough to replay that it should not be done on an async thread.
const LONG_GAME_BYTES: usize = 4096;
/// How often a quiet event stream checks that its session has not expired.
const EXPIRY_CHECK: Duration = Duration::from_secs(30);

/// A session as the stores hold it, in JSON.
#[derive(Serialize, Deserialize)]
struct Stored {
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
    pub id: String,
    game: String,
    engine: EngineSettings,
    /// Rises with each change.
    pub version: u64,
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

/// A session, and where it stands in the store.
pub(crate) struct Loaded {
    pub session: Session,
    version: u64,
    expires_at: u64,
}

impl Loaded {
    fn decode(catalogue: &Catalogue, bytes: &[u8]) -> Result<Self, SessionError> {
        let unreadable =
            |cause: &dyn std::fmt::Display| SessionError::Unreadable(cause.to_string());
        let Stored { format, version, expires_at, game } =
            serde_json::from_slice(bytes).map_err(|error| unreadable(&error))?;
        if format > STORED_FORMAT {
            return Err(unreadable(&format_args!("its format {format} is from a newer release")));
        }
        Ok(Self { session: Session::restore(catalogue, game)?, version, expires_at })
    }

    pub fn view(self, id: SessionId) -> SessionView {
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
    ) -> Result<SessionView, SessionError> {
        let id = SessionId::fresh()?;
        let game = self.catalogue.named(&request.game)?.clone();
        let start = move |thinker: &mut Thinker| {
            let mut session = Session::start(&game, request, clock)?;
            session.reply(thinker).map(|()| (session, 1))
        };
        let (saved, view) = self.edit(id, clock, start).await?;
        self.store.create(id, saved).await?;
        Ok(view)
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
    ) -> Result<SessionView, SessionError> {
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
        Err(if self.store.load(id).await?.is_some() {
            SessionError::StaleVersion
        } else {
            SessionError::Unknown
        })
    }

    pub async fn delete(&self, id: SessionId) -> Result<(), SessionError> {
        if self.store.delete(id).await? { Ok(()) } else { Err(SessionError::Unknown) }
    }

    /// The session as it is, and then its changes and the engine's progress, until it ends.
    pub async fn follow(
        self: Arc<Self>,
        id: SessionId,
    ) -> Result<impl Stream<Item = Event>, SessionError> {
        // Subscribed first, so that no change falls between the two.
        let subscription = self.hub.subscribe(id);
        let first = self.load(id).await?;
        let later = stream::unfold(
            (self, subscription, first.version),
            move |(sessions, mut subscription, seen)| async move {
                loop {
                    let loaded = match tokio::time::timeout(EXPIRY_CHECK, subscription.next()).await
                    {
                        Ok(Notice::Progress(json)) => {
                            return Some((Event::Progress(json), (sessions, subscription, seen)));
                        }
                        Ok(Notice::Changed(bytes)) => sessions.decode(bytes).await,
                        Ok(Notice::Check) | Err(_) => sessions.load(id).await,
                    };
                    match loaded {
                        Ok(loaded) if loaded.version > seen => {
                            let version = loaded.version;
                            return Some((
                                Event::Session(Box::new(loaded.view(id))),
                                (sessions, subscription, version),
                            ));
                        }
                        Ok(_) | Err(SessionError::Store(_)) => {}
                        Err(_) => return None,
                    }
                }
            },
        );
        Ok(stream::iter([Event::Session(Box::new(first.view(id)))]).chain(later))
    }

    /// Runs `edit` on the pool, announcing the engine's progress. It gives a session and its new version.
    async fn edit(
        &self,
        id: SessionId,
        clock: Clock,
        edit: impl FnOnce(&mut Thinker) -> Result<(Session, u64), SessionError> + Send + 'static,
    ) -> Result<(Saved, SessionView), SessionError> {
        let lifetime = self.lifetime;
        let mut updates = pin!(self.pool.run_watched(move |searcher, watcher| {
            let (mut session, version) = edit(&mut Thinker { searcher, clock, watcher })?;
            let expires_at = (SystemTime::now() + lifetime)
                .duration_since(SystemTime::UNIX_EPOCH)
                .unwrap_or_default()
                .as_secs();
            let stored =
                Stored { format: STORED_FORMAT, version, expires_at, game: session.kept.clone() };
            let bytes = serde_json::to_vec(&stored)
                .map_err(|error| SessionError::Unreadable(error.to_string()))?;
            let played = Some(std::mem::take(&mut session.played));
            let view = SessionView { played, ..Loaded { session, version, expires_at }.view(id) };
            Ok((Saved { version, lifetime, bytes: bytes.into() }, view))
        }));
        while let Some(update) = updates.next().await {
            match update {
                Update::Progress(so_far) => self.store.announce(id, &so_far).await,
                Update::Done(result) => return result?,
            }
        }
        Err(PoolError::Panicked.into())
    }

    async fn decode(&self, bytes: Arc<[u8]>) -> Result<Loaded, SessionError> {
        let catalogue = self.catalogue.clone();
        let is_slow = bytes.len() > LONG_GAME_BYTES || catalogue.has_scripts();
        offload(is_slow, move || Loaded::decode(&catalogue, &bytes)).await?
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
        let newer = stored.replacen(r#""format":1"#, r#""format":2"#, 1);
        assert!(matches!(
            Loaded::decode(&Catalogue::builtin(), newer.as_bytes()),
            Err(SessionError::Unreadable(_))
        ));
    }
}
