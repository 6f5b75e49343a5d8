//! A `status` that is posted back or was stored, read as the ending that it tells of.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::GameKind;
use crate::games::{Count, Ending, Reason, Settlement, Setup};

#[derive(Deserialize)]
struct Finished {
    winner: Option<Value>,
    reason: Reason,
    line: Option<Vec<u16>>,
    margin: Option<f64>,
    area: Option<BTreeMap<String, u32>>,
    points: Option<u16>,
    next_rules: Option<Value>,
}

impl GameKind {
    /// The ending in `status`, unless it tells of none that this game could have.
    pub(crate) fn stated_ending(&self, status: &Value) -> Option<Ending> {
        let Finished { winner, reason, line, margin, area, points, next_rules } =
            Finished::deserialize(status).ok()?;
        let winner = winner.map(|side| self.profile.read_side("status", &side)).transpose().ok()?;
        let count = margin.zip(area).map(|(margin, area)| {
            let areas = self.profile.sides.map(|side| area.get(side).copied().unwrap_or(0));
            Count { areas, margin }
        });
        let settlement = points.map(|points| Settlement { points, next_rules });
        Some(Ending { winner, reason, line, count, settlement })
    }

    /// The resignation that a position was posted back with. A caller who adds a side to move, or moves,
    /// means to play on.
    pub(super) fn resignation_in(&self, setup: &Setup) -> Option<Ending> {
        let plays_on = setup.to_move.is_some() || !setup.moves.is_empty();
        let ending = self.stated_ending(setup.status.as_ref().filter(|_| !plays_on)?)?;
        (ending.reason == Reason::Resignation && ending.winner.is_some()).then_some(ending)
    }
}
