//! What each id of a session may do.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::session::StoredGame;
use super::{Session, SessionError, SessionId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    Host,
    /// The person who plays the side with this index.
    Seat(usize),
    Spectator,
}

/// Whoever made a request.
#[derive(Clone, Copy)]
pub(crate) struct Caller {
    /// The id that it asked with.
    pub id: SessionId,
    /// The session's key in the store.
    pub key: SessionId,
    pub role: Role,
}

/// What a route does.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Action {
    Read,
    Move,
    Resign,
    /// A hint or an analysis.
    Advice,
    /// The record or a review.
    Study,
    EngineMove,
    Undo,
    /// Changing the settings, or deleting the session.
    Manage,
}

/// The ids of a session with seats.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Ids {
    pub host: String,
    pub spectator: String,
    /// By the side's index.
    pub seats: BTreeMap<usize, String>,
}

impl Ids {
    pub fn new(
        key: SessionId,
        host: SessionId,
        people: impl Iterator<Item = usize>,
    ) -> Result<Self, SessionError> {
        let fresh = || key.fresh_alias().map(SessionId::reveal);
        let seats = people.map(|side| Ok((side, fresh()?))).collect::<Result<_, SessionError>>()?;
        Ok(Self { host: host.reveal(), spectator: fresh()?, seats })
    }

    pub fn role_of(&self, id: SessionId) -> Option<Role> {
        let seats = self.seats.iter().map(|(&side, known)| (Role::Seat(side), known));
        let mut all =
            [(Role::Host, &self.host), (Role::Spectator, &self.spectator)].into_iter().chain(seats);
        all.find(|(_, known)| id.is(known)).map(|(role, _)| role)
    }
}

impl StoredGame {
    /// Refuses an `action` that `role` may not take, whoever is to move.
    pub(super) fn permit(&self, role: Role, action: Action) -> Result<(), SessionError> {
        let is_over = self.record.status.is_some() || self.record.resigned.is_some();
        let why = match (role, action) {
            (_, Action::Read) => return Ok(()),
            (Role::Spectator, _) => "a spectator's id may only read and follow the game",
            (_, Action::Undo) if self.is_hidden => {
                "a game with hidden information has no undo, since what was seen stays known"
            }
            (_, Action::Study) if self.is_hidden && !is_over => {
                return Err(SessionError::HiddenUntilOver);
            }
            (Role::Host, _) | (_, Action::Move | Action::Resign) => return Ok(()),
            (_, Action::Advice) if self.record.hints => return Ok(()),
            (_, Action::Advice) => {
                "a seat gets hints only in a session that was created with hints: true"
            }
            (_, Action::Study) if is_over => return Ok(()),
            (_, Action::Study) => "a seat gets the record and the review once the game is over",
            (_, Action::EngineMove | Action::Undo | Action::Manage) => {
                "only the host's id may do that"
            }
        };
        Err(SessionError::Forbidden(why))
    }
}

impl Session {
    /// The side whose knowledge `role` has. The host has that of its one person.
    pub fn viewer(&self, role: Role) -> Option<usize> {
        match role {
            Role::Seat(side) => Some(side),
            Role::Host => self.lone_person(),
            Role::Spectator => None,
        }
    }

    /// Whether `role` may choose the next move.
    pub(super) fn may_move(&self, role: Role) -> bool {
        let is_persons_turn = !self.is_engine_to_move();
        match role {
            Role::Host if !self.stored.is_hidden => is_persons_turn || !self.stored.awaits_engine,
            _ => is_persons_turn && self.viewer(role) == Some(self.position.mover()),
        }
    }

    /// Refuses an `action` that `role` may take only on its own turn.
    pub(super) fn check_turn(&self, role: Role, action: Action) -> Result<(), SessionError> {
        let needs_turn = matches!(action, Action::Move | Action::Advice | Action::EngineMove)
            && (role != Role::Host || self.stored.is_hidden);
        if !needs_turn || self.position.is_over() || self.may_move(role) {
            return Ok(());
        }
        Err(match (self.viewer(role), action) {
            (None, _) => SessionError::Forbidden(
                "with hidden information, this id only watches; use a seat's",
            ),
            (_, Action::Move) => SessionError::NotYourTurn,
            _ => SessionError::Forbidden("this id may ask that only on its own side's turn"),
        })
    }
}
