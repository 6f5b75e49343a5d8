//! Games in which the sides pass when they are done, and count the area that each holds.

use super::Notation;
use crate::search::mcts::Progress;
use crate::search::plan::Plan;
use crate::search::{Report, Score, Searcher};

/// For each row and column: from 1 where the first side will own the point, to -1 where the second will.
pub(crate) type Ownership = Vec<Vec<f64>>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Count {
    /// The points that each side holds.
    pub areas: [u32; 2],
    /// What the first side wins by, after komi.
    pub margin: f64,
}

/// Such a game brings its own searches, since a transposition table cannot follow its ko rule. They
/// serve `auto` and `mcts`, and are asked only of an unfinished game.
pub(crate) trait WithTerritory: Notation<Value = Score> {
    /// The move that would retake a ko at once.
    fn ko(&self) -> Option<Self::Move>;

    /// The passes since the last stone.
    fn passes(&self) -> u8;

    /// The score as the board stands.
    fn count(&self) -> Count;

    /// The best moves to play. It may leave out those that only drag the game on.
    fn choose(
        &self,
        searcher: &mut Searcher,
        plan: Plan<Self::Move>,
        progress: Progress<Self::Move>,
    ) -> Report<Self::Move, f64>;

    /// The best of all the legal moves.
    fn analyse(
        &self,
        searcher: &mut Searcher,
        plan: Plan<Self::Move>,
        progress: Progress<Self::Move>,
    ) -> Report<Self::Move, f64>;

    /// The final owners in a finished game. Otherwise the likely ones, found on a part of the budget of
    /// an analysis, which must follow and counts these nodes too.
    fn ownership(&self, searcher: &mut Searcher, plan: Plan<Self::Move>) -> Ownership;
}
