//! The doubling cube, as requests give it and as the engine must know of it.

use serde_json::Value;

use super::setup::SIDE;
use crate::input::form::FLAG;
use crate::input::{Or, request};

/// Nobody may double beyond this.
pub(super) const MAX_CUBE: u16 = 1024;

request! {
    /// Backgammon's doubling cube, where `rules` has `cube` or `match`.
    pub(crate) struct Cube {
        /// 1, 2, 4 and so on. While a double awaits its answer, the value before it. By default 1.
        pub value: u16 = Or(1..=MAX_CUBE, 1),
        /// The side that took the last double, or `null` while the cube is in the centre.
        pub owner: Option<Value> = SIDE,
        /// Whether the mover has yet to choose between `roll` and `double`. Give `false` to go on to the dice.
        pub may_double: Option<bool> = FLAG,
        /// The side whose double awaits its answer, or was dropped.
        pub offered_by: Option<Value> = SIDE,
        /// Whether that double was dropped, which ended the game.
        pub dropped: bool = Or(FLAG, false),
    }
}

/// What a position with a cube shows besides its board.
#[derive(Default)]
pub(crate) struct CubeView {
    /// A [`Cube`] with every field.
    pub cube: Option<Value>,
    pub match_id: Option<String>,
    pub xgid: Option<String>,
}

/// What a game with a cube is being played for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stake {
    /// Half the gap in score between a single win and a single loss. Errors are weighed in this unit.
    pub unit: f64,
    /// Whether scores stand for the chance of winning a match, and so do not tell who wins this game.
    pub is_match: bool,
}

/// What a finished game with a cube comes to.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Settlement {
    pub points: u16,
    /// The next game's, if a match goes on.
    pub next_rules: Option<Value>,
}
