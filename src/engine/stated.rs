//! A `status` that is posted back or was stored, read as the ending that it tells of.

use serde::Deserialize;
use serde_json::Value;

use super::GameKind;
use crate::games::{Ending, Extras, Reason, Role, Setup};

#[derive(Deserialize)]
struct Finished {
    winner: Option<Value>,
    reason: Reason,
    line: Option<Vec<u16>>,
    #[serde(flatten)]
    rest: Extras,
}

impl GameKind {
    /// The ending in `status`, unless it tells of none that this game could have.
    pub(crate) fn stated_ending(&self, status: &Value) -> Option<Ending> {
        let Finished { winner, reason, line, rest } = Finished::deserialize(status).ok()?;
        let winner = winner.map(|side| self.profile.read_side("status", &side)).transpose().ok()?;
        Some(Ending { winner, reason, line, extras: self.profile.extras_in(Role::Result, &rest) })
    }

    /// The resignation that a position was posted back with. A caller who adds a side to move, or moves,
    /// means to play on.
    pub(super) fn resignation_in(&self, setup: &Setup) -> Option<Ending> {
        let plays_on = setup.to_move.is_some() || !setup.moves.is_empty();
        let ending = self.stated_ending(setup.status.as_ref().filter(|_| !plays_on)?)?;
        (ending.reason == Reason::Resignation && ending.winner.is_some()).then_some(ending)
    }
}
