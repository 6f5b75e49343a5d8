//! Games of one to eight sides, which may have luck and hidden information.

mod adapter;
pub(crate) mod searches;

use std::hash::Hash;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub(crate) use self::adapter::{open, perform};
use crate::search::general::Actor;

/// A state of a game with one to eight sides, each with its own payoff. Its JSON is the `board`.
///
/// It mirrors the functions of a script. Wherever there is a `random`, `random(n)` gives a whole number
/// below `n`.
pub trait GeneralGame: Clone + Hash + Serialize + Send + Sync + 'static {
    /// A move, of a side or of luck.
    type Move: Clone + Hash + Serialize + DeserializeOwned + Send + Sync;

    /// Whether luck makes any of the moves.
    const HAS_LUCK: bool = false;
    /// Whether anything is hidden. If so, implement [`GeneralGame::observe`] and [`GeneralGame::determinize`].
    const IS_HIDDEN: bool = false;

    /// Who acts next. A side is its index in the profile.
    fn actor(&self) -> Actor;

    /// The moves of the side that is to act, of which there is at least one.
    fn moves(&self) -> Vec<Self::Move>;

    /// The state after a move.
    fn play(&self, chosen: &Self::Move) -> Self;

    /// What each side gets in a finished game, where more is better.
    fn payoffs(&self) -> Vec<f64>;

    /// The options that it was started with, as `rules`.
    fn rules(&self) -> Value {
        Value::Object(Default::default())
    }

    /// An estimate of the payoffs, for a game that is too long to play out.
    fn evaluate(&self) -> Option<Vec<f64>> {
        None
    }

    /// Where luck is to act, its moves with their probabilities. Leave it empty if they are too many.
    fn chances(&self) -> Vec<(Self::Move, f64)> {
        Vec::new()
    }

    /// One move of luck, where `chances` lists none. A request may give any move that parses in its place.
    fn luck(&self, _random: &mut dyn FnMut(usize) -> usize) -> Option<Self::Move> {
        None
    }

    /// A move for a playout, in place of a random one.
    fn playout(&self, _random: &mut dyn FnMut(usize) -> usize) -> Option<Self::Move> {
        None
    }

    /// All that a side knows, or with `None` a spectator.
    fn observe(&self, _side: Option<usize>) -> Value {
        Value::Null
    }

    /// A state that `side` cannot tell from the true one, or `None` if `observation` is not one of its own.
    fn determinize(
        _observation: &Value,
        _side: usize,
        _random: &mut dyn FnMut(usize) -> usize,
    ) -> Option<Self> {
        None
    }

    /// What a side, or a spectator, learns of another's move from this state.
    fn reveal(&self, _chosen: &Self::Move, _side: Option<usize>) -> Value {
        Value::Null
    }
}
