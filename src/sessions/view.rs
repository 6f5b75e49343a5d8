//! A session as one of its ids sees it.

use std::time::{Duration, SystemTime};

use bytes::Bytes;
use serde::Serialize;
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::access::Caller;
use super::clock::ClockView;
use super::record::HistoryEntry;
use super::seats::{Player, Seat};
use super::session::StoredGame;
use super::{EngineSettings, Played, Session};
use crate::engine::pool::{PoolError, memory};
use crate::engine::{Position, ReplayBudget, Snapshot, Turn};
use crate::games::state::batch;
use crate::input::{InputError, schema};

/// A game in progress.
#[derive(Serialize, ToSchema)]
#[schema(as = Session)]
pub(crate) struct SessionView {
    /// The id that was asked with. Whoever knows it has its rights.
    id: String,
    game: String,
    engine: EngineSettings,
    /// In a session with seats, who plays each side, in the order of the sides.
    #[serde(skip_serializing_if = "Option::is_none")]
    seats: Option<Vec<SeatView>>,
    /// An id that may only read and follow. Only the reply that creates a session with seats has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    spectator_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clock: Option<ClockView>,
    /// Rises with each change.
    version: u64,
    /// With hidden information, its `board` is what this id's side observes.
    #[schema(value_type = Snapshot)]
    position: Value,
    /// Empty if this id may not move now.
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

/// A side, and who plays it.
#[derive(Serialize, ToSchema)]
pub(crate) struct SeatView {
    side: String,
    player: Player,
    /// The id to give that person. Only the reply that creates the session has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
}

/// A [`SessionView`] as JSON.
#[derive(Clone)]
pub(crate) struct Rendered {
    pub version: u64,
    pub json: Bytes,
}

/// Who asks, and what for beside the session itself.
#[derive(Clone, Copy)]
pub(super) struct Showing {
    pub caller: Caller,
    /// How long the history was before the change that is being answered.
    pub played_since: Option<usize>,
    pub is_creation: bool,
}

impl Showing {
    pub fn to(caller: Caller) -> Self {
        Self { caller, played_since: None, is_creation: false }
    }
}

/// A session's version, and when it expires in seconds from 1970.
pub(super) type Stamp = (u64, u64);

impl SessionView {
    /// A session with no moves to offer.
    pub(super) fn new(
        showing: Showing,
        mut stored: StoredGame,
        position: Value,
        (version, expires_at): Stamp,
    ) -> Self {
        let clock = stored.clock_view();
        let StoredGame { record, ids, sides, is_hidden, .. } = stored;
        let ids = ids.filter(|_| showing.is_creation);
        let seat = |(index, side): (usize, String)| {
            let is_seated = record.seats.as_ref().and_then(|it| it.0.get(&side))
                == Some(&Seat::Named(Player::Human));
            let player = if is_seated && !record.retired.contains(&side) {
                Player::Human
            } else {
                Player::Engine
            };
            SeatView {
                side,
                player,
                id: ids.as_ref().and_then(|ids| ids.seats.get(&index).cloned()),
            }
        };
        let seats =
            record.seats.is_some().then(|| sides.into_iter().enumerate().map(seat).collect());
        let mut engine = record.engine;
        // With the seed, a client could try each hand on the engine until one gives the move that it made.
        engine.query.seed.take_if(|_| is_hidden);
        let expires_at = SystemTime::UNIX_EPOCH + Duration::from_secs(expires_at);
        Self {
            id: showing.caller.id.reveal(),
            game: record.game,
            engine,
            seats,
            spectator_id: ids.map(|ids| ids.spectator),
            clock,
            version,
            position,
            legal_moves: Vec::new(),
            legal_move_details: Vec::new(),
            history: record.history,
            expires_at: humantime::format_rfc3339_seconds(expires_at).to_string(),
            played: None,
        }
    }

    /// It replays the game if that hides something, or if `session` did not itself play the moves to show.
    pub(super) fn of(
        showing: Showing,
        mut session: Session,
        stamp: Stamp,
        budget: &mut ReplayBudget,
    ) -> Result<Self, InputError> {
        let _batch = batch();
        let role = showing.caller.role;
        let viewer = session.viewer(role);
        let played = session.conceal(showing.played_since, viewer, budget)?;
        let position = session.position.seen_by(viewer)?;
        let offered = session.may_move(role).then_some(&*position);
        Ok(Self {
            legal_moves: offered.and_then(Position::legal_moves).unwrap_or_default(),
            legal_move_details: offered.and_then(Position::legal_move_details).unwrap_or_default(),
            played: showing.played_since.map(|_| played),
            ..Self::new(showing, session.stored, json!(position.snapshot()), stamp)
        })
    }

    pub(super) fn render(&self) -> Result<Rendered, PoolError> {
        Ok(Rendered { version: self.version, json: memory::json(self)? })
    }
}

impl Session {
    /// The moves since this was last asked, as `viewer` learns of them.
    pub fn take_played(&mut self, viewer: Option<usize>) -> Result<Vec<Played>, InputError> {
        let since = self.record().history.len().saturating_sub(self.played.len());
        let played = std::mem::take(&mut self.played);
        let mut copy =
            Self { stored: self.stored.clone(), position: self.position.clone(), played };
        copy.conceal(Some(since), viewer, &mut ReplayBudget::unlimited())
    }

    /// Takes what `viewer` may not know out of the history, and gives the moves `since` some length of it.
    fn conceal(
        &mut self,
        since: Option<usize>,
        viewer: Option<usize>,
        budget: &mut ReplayBudget,
    ) -> Result<Vec<Played>, InputError> {
        let _batch = batch();
        let plies = self.record().history.len();
        let since = since.unwrap_or(plies).min(plies);
        if !self.stored.is_hidden && self.played.len() == plies - since {
            return Ok(std::mem::take(&mut self.played));
        }
        let turns = self.turns(budget)?;
        if self.stored.is_hidden {
            let told = |turn| budget.check().and_then(|()| as_told(turn, viewer));
            self.stored.record.history = turns.iter().map(told).collect::<Result<_, _>>()?;
        }
        let shown = |index: usize| {
            budget.check()?;
            let after = turns.get(index + 1).map_or(&self.position, |turn| &turn.before);
            as_played(&self.record().history[index], &turns[index], after, viewer)
        };
        (since..plies).map(shown).collect()
    }
}

/// A move of a game with hidden information, as `viewer` learns of it.
fn as_told(
    Turn { before, played }: &Turn,
    viewer: Option<usize>,
) -> Result<HistoryEntry, InputError> {
    let told = before.reveal(played, viewer)?;
    Ok(HistoryEntry { name: before.name_told(&told, viewer)?, ..HistoryEntry::new(before, told) })
}

fn as_played(
    entry: &HistoryEntry,
    turn: &Turn,
    after: &Position,
    viewer: Option<usize>,
) -> Result<Played, InputError> {
    let Turn { before, played } = turn;
    let is_own = !before.is_lucks_move() && viewer == Some(before.mover());
    let is_known = is_own || !before.game.profile.is_hidden;
    let move_detail = if is_known {
        before.seen_by(viewer)?.detail_of(played)
    } else {
        entry.name.iter().map(|name| ("name", name.as_str())).collect()
    };
    let position = Snapshot { warnings: Vec::new(), ..after.seen_by(viewer)?.snapshot() };
    Ok(Played { entry: entry.clone(), move_detail, depth: None, position })
}
