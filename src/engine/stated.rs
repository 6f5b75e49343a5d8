//! A `status` that is posted back or was stored, read as the ending that it tells of.

use serde::Deserialize;
use serde_json::Value;

use super::GameKind;
use crate::games::{Ending, Extras, Reason, Role, Sides};

#[derive(Deserialize)]
struct Finished {
    winner: Option<Value>,
    winners: Option<Vec<Value>>,
    results: Option<Extras>,
    reason: Reason,
    line: Option<Vec<u16>>,
    #[serde(flatten)]
    rest: Extras,
}

impl GameKind {
    /// The ending in `status`, unless it tells of none that this game could have with these `sides`.
    pub(crate) fn stated_ending(&self, sides: Sides, status: &Value) -> Option<Ending> {
        let Finished { winner, winners, results, reason, line, rest } =
            Finished::deserialize(status).ok()?;
        let winners = winners.unwrap_or_else(|| winner.into_iter().collect());
        let read = |side| sides.read("status", side, &self.profile.side_aliases).ok();
        let payoffs =
            results.map(|all| sides.iter().map(|&side| all.get(side)?.as_f64()).collect());
        Some(Ending {
            winners: winners.iter().map(read).collect::<Option<_>>()?,
            payoffs: payoffs.flatten(),
            reason,
            line,
            extras: self.profile.extras_in(Role::Result, &rest),
        })
    }

    /// The ending in `status`, if a side resigned or ran out of time.
    pub(super) fn concession_in(&self, sides: Sides, status: &Value) -> Option<Ending> {
        let ending = self.stated_ending(sides, status)?;
        let is_conceded = matches!(ending.reason, Reason::Resignation | Reason::Timeout);
        (is_conceded && ending.winners.len() == usize::from(sides.len() > 1)).then_some(ending)
    }
}
