//! Games in which a turn is a roll of two dice and then a move.

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;
use utoipa::openapi::Type;

use super::{CubeView, Ending, Notation, Stake};
use crate::input::form::{Scalar, Shared};
use crate::input::{plain_text, whole_number};
use crate::search::plan::Plan;
use crate::search::{Chance, Report, Score, Searcher, Side};

/// A roll of two dice.
pub(crate) type Dice = [u8; 2];

/// The roll in `[3, 1]`, `"31"` or `"3-1"`.
pub(crate) const DICE: Shared<Scalar<Dice>> = Shared(
    "Dice",
    Scalar { kind: Type::Array, expected: "two numbers from 1 to 6, such as [3, 1]", read: roll },
);

fn roll(value: &Value) -> Option<Dice> {
    let numbers: Vec<_> = match value {
        Value::Array(dice) => dice.iter().map(whole_number).collect(),
        other => plain_text(other)
            .chars()
            .filter(|symbol| !" -,".contains(*symbol))
            .map(|digit| digit.to_digit(10).map(i128::from))
            .collect(),
    };
    match numbers[..] {
        [Some(first @ 1..=6), Some(second @ 1..=6)] => Some([first as u8, second as u8]),
        _ => None,
    }
}

/// The roll that a written move begins with, and the rest: `31: 8/5 6/5`, `3-1: 8/5 6/5` or `31 8/5 6/5`.
pub(super) fn split_roll(text: &str) -> Option<(Dice, &str)> {
    let text = text.trim_start();
    let (dice, rest) = text.split_once(':').or_else(|| {
        // With no colon, `6-5` would be a checker's move.
        text.split_once(' ').filter(|(dice, rest)| dice.len() == 2 && !rest.starts_with(['/', '-']))
    })?;
    match *dice.trim().as_bytes() {
        [first, second] | [first, b'-' | b',' | b' ', second] => {
            let dice = [first, second].map(|digit| digit.wrapping_sub(b'0'));
            dice.iter().all(|die| (1..=6).contains(die)).then_some((dice, rest))
        }
        _ => None,
    }
}

/// The mover's chances in backgammon. A win includes gammons, and a gammon includes backgammons.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Probabilities {
    /// Of winning.
    pub win: f64,
    /// Of winning two points or more.
    pub win_gammon: f64,
    /// Of winning three points.
    pub win_backgammon: f64,
    /// Of losing two points or more.
    pub lose_gammon: f64,
    /// Of losing three points.
    pub lose_backgammon: f64,
}

/// What a move is expected to score, and the chances behind them.
pub(crate) struct Equity {
    pub points: f64,
    pub probabilities: Probabilities,
}

/// Told of each finished depth.
type Progress<'a, M> = Option<&'a mut dyn FnMut(Report<M, Equity>)>;

/// A position of such a game. It is a chance node until the dice are rolled, but for any decisions
/// about the doubling cube, which come first.
pub(crate) trait WithDice: Notation + Chance {
    /// The most points that this game can be won by.
    fn max_points(&self) -> Score;

    /// `None` without a cube.
    fn stake(&self) -> Option<Stake>;

    fn cube(&self) -> CubeView;

    /// The move that passes up a double, where that is the choice.
    fn no_double(&self) -> Option<Self::Move>;

    /// How the game has ended, if it has.
    fn ending(&self) -> Option<Ending>;

    /// How it ends if `side` gives up.
    #[cfg(feature = "server")]
    fn resignation(&self, side: Side, is_single: bool) -> Ending;

    /// The roll that the mover has to play.
    fn dice(&self) -> Option<Dice>;

    /// This position with `dice` to play, in place of any roll that it has. That passes up a double,
    /// and does nothing while one awaits its answer.
    fn rolled(&self, dice: Dice) -> Self;

    /// The roll that a written move carries, as game records write them.
    fn roll_in(text: &Value) -> Option<Dice>;

    /// Reads a move that may carry its roll. It gives the position with that roll too.
    fn read_turn(&self, text: &Value) -> Result<(Self, Self::Move), String>;

    /// Whether a legal move does nothing. Only a roll that cannot be played has such a move.
    #[cfg(feature = "server")]
    fn is_pass(&self, legal: Self::Move) -> bool;

    /// Searches a position where a player is to choose, and tells `progress` of each finished depth.
    fn search(
        &self,
        searcher: &mut Searcher,
        plan: Plan<Self::Move>,
        progress: Progress<Self::Move>,
    ) -> Report<Self::Move, Equity>;
}
