//! What the network is not left to learn of the endgame: tables of three endings, and rules for others.
//!
//! They give estimates, never proofs, since a table knows nothing of repetitions.

pub mod layout;
pub(super) mod rules;
pub(super) mod tables;

use super::Position;
use crate::search::Score;

impl Position {
    /// False where a table or a rule says that `side` cannot win.
    pub(crate) fn has_winning_chances(&self, side: crate::search::Side) -> bool {
        let color = cozy_chess::Color::index(side.index());
        known_value(self) != Some(0) && rules::scale(&self.board, color) > 0
    }
}

/// The value for the mover, where a table or a rule gives it with no network.
#[inline(always)]
pub(super) fn known_value(position: &Position) -> Option<Score> {
    let may_have_table = position.piece_count() <= layout::MAX_PIECES as u32;
    may_have_table
        .then(|| tables::value(position))
        .flatten()
        .or_else(|| rules::bare_king(&position.board))
}
