//! The rules of a game, as every search sees them.

use std::fmt::Debug;
use std::ops::Not;

use super::Key;
use super::score::{Score, Step, Value};

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// X, south, white or MAX.
    First,
    /// O, north, black or MIN.
    Second,
}

impl Side {
    /// Both sides, in the order of [`Side::index`].
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// 0 or 1, for arrays with an entry per side.
    pub const fn index(self) -> usize {
        self as usize
    }
}

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// A position in a two-player, zero-sum game. This is all that the textbook searches need.
///
/// Positions are values: [`Game::play`] returns the child, so a search can stop anywhere.
pub trait Game: Clone {
    /// A move.
    type Move: Copy + Eq + Debug;
    /// [`Score`](super::Score), or `f64` where values are averages.
    type Value: Value;

    /// Whose turn it is. A side may move twice running, and a finished game still names a side.
    fn to_move(&self) -> Side;

    /// Every legal move of an unfinished game, of which there is at least one, in a fixed order.
    fn legal_moves(&self) -> impl Iterator<Item = Self::Move>;

    /// The position after a legal move.
    fn play(&self, chosen: Self::Move) -> Self;

    /// The result for [`Game::to_move`] if the game is over: `-WIN` where it has lost, say.
    fn final_value(&self) -> Option<Self::Value>;

    /// A guess at the value of an unfinished game for [`Game::to_move`], within `±MAX_ESTIMATE`.
    fn estimate(&self) -> Self::Value;
}

/// A game in which luck makes some of the moves.
pub trait Chance: Game<Value = f64> {
    /// Whether a move of luck counts towards the depth limit.
    const LUCK_COSTS_DEPTH: bool;

    /// Whether luck picks the next of the legal moves.
    fn is_chance(&self) -> bool;

    /// How likely luck is to pick `outcome`.
    fn probability(&self, outcome: Self::Move) -> f64;

    /// The position after a move for a playout, in place of a random one.
    #[doc(hidden)]
    fn play_suggested(&self, _random: u64) -> Option<Self> {
        None
    }
}

/// A game with luck that the tuned search can play. In it, each move of luck costs a ply.
pub trait Stochastic: Chance {
    /// Every result is a whole number from minus this to this, and every estimate lies between the two.
    /// It is 1 in a game that is simply won or lost.
    fn max_result(&self) -> Score;

    /// Equal only for positions of equal value, for the transposition table. With `None`, a position is
    /// searched again each time that it is met.
    fn key(&self) -> Option<Key> {
        None
    }
}

/// Plays a move, and tells how the child's scores come back.
#[inline(always)]
pub(crate) fn descend<G: Game>(position: &G, chosen: G::Move) -> (G, Step) {
    let child = position.play(chosen);
    let step = Step { same_side: child.to_move() == position.to_move() };
    (child, step)
}
