//! How a game ends.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Extras, Notation};
use crate::search::{Outcome, Side};

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// Enough stones stand in a row.
    Line,
    /// No cell is left.
    BoardFull,
    /// One side's pits are empty.
    PitsEmpty,
    /// The king cannot escape.
    Checkmate,
    /// There is no legal move, and no check.
    Stalemate,
    /// The position stood for the third time.
    Repetition,
    /// Fifty moves each passed without a capture or a pawn move.
    FiftyMoves,
    /// Neither side can mate.
    InsufficientMaterial,
    /// All checkers are off, for one point.
    BorneOff,
    /// All checkers are off before the loser bore off any, for two points.
    Gammon,
    /// A gammon with a loser's checker on the bar or in the winner's home, for three points.
    Backgammon,
    /// A side gave up.
    Resignation,
    /// The game's rules ended it, in a way that has no name here.
    Rules,
    /// Both sides passed, and the board was counted as it stood.
    Passes,
    /// A double was refused, for the cube's value before it.
    Dropped,
}

impl Reason {
    /// Whether players who do not claim this draw may play on.
    pub(crate) fn allows_playing_on(self) -> bool {
        matches!(self, Self::Repetition | Self::FiftyMoves | Self::InsufficientMaterial)
    }
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ending {
    pub winner: Option<Side>,
    pub reason: Reason,
    /// The cells of the winning line, row by row from the top left.
    pub line: Option<Vec<u16>>,
    /// What the game adds to its `status`.
    pub extras: Extras,
}

impl Ending {
    pub fn new(winner: Option<Side>, reason: Reason) -> Self {
        Self { winner, reason, line: None, extras: Extras::new() }
    }

    /// How the game has ended in `position`, if it has.
    pub fn of(position: &impl Notation) -> Option<Self> {
        let winner = Outcome::of(position.final_value()?, position.to_move()).winner;
        Some(Self { line: position.winning_line(), ..Self::new(winner, position.reason()) })
    }
}
