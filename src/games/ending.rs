//! How a game ends.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Extras, Notation};
use crate::search::general::winners;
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
    /// Both sides passed, and the board was counted.
    Passes,
    /// A double was refused, for the cube's value before it.
    Dropped,
    /// A side's clock ran out.
    Timeout,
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
    /// By their indices. There is none in a draw.
    pub winners: Vec<usize>,
    /// What each side gets, in a game of the general model that was played to its end.
    pub payoffs: Option<Vec<f64>>,
    pub reason: Reason,
    /// The cells of the winning line, row by row from the top left.
    pub line: Option<Vec<u16>>,
    /// What the game adds to its `status`.
    pub extras: Extras,
}

impl Ending {
    pub fn new(winner: Option<Side>, reason: Reason) -> Self {
        let winners = winner.into_iter().map(Side::index).collect();
        Self { winners, payoffs: None, reason, line: None, extras: Extras::new() }
    }

    pub fn paying(payoffs: &[f64]) -> Self {
        Self {
            winners: winners(payoffs).collect(),
            payoffs: Some(payoffs.to_vec()),
            ..Self::new(None, Reason::Rules)
        }
    }

    /// The winner, if there is just one.
    pub fn winner(&self) -> Option<usize> {
        self.winners.first().copied().filter(|_| self.winners.len() == 1)
    }

    /// How the game has ended in `position`, if it has.
    pub fn of(position: &impl Notation) -> Option<Self> {
        let winner = Outcome::of(position.final_value()?, position.to_move()).winner;
        Some(Self { line: position.winning_line(), ..Self::new(winner, position.reason()) })
    }
}
