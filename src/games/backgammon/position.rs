//! Backgammon as the searches see it.

use std::sync::LazyLock;

use super::board::{Board, CHECKERS, Checkers, OFF};
use super::evaluation::bear_off::BearOff;
use super::evaluation::chances::Chances;
use super::evaluation::{Evaluator, Networks};
use super::roll::Roll;
use crate::search::chance::{DiceGame, Prospects};
use crate::search::{Chance, Game, Side};

static EVALUATOR: LazyLock<Evaluator> = LazyLock::new(|| Evaluator {
    networks: Networks::read(include_bytes!("evaluation/weights.bin"))
        .expect("the weights fit the networks")
        .0,
    bear_off: BearOff::read(include_bytes!("evaluation/bear-off.bin"))
        .expect("the table is of this version"),
});

/// A board, whose turn it is, and the dice once they are rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub board: Board,
    pub side: Side,
    pub roll: Option<Roll>,
}

/// Half a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Roll(Roll),
    /// A play, as the board that it leads to.
    Play(Board),
}

impl Position {
    /// The boards that the roll can lead to: none before the roll.
    pub fn plays(&self) -> Vec<Board> {
        let mut plays = Vec::new();
        if let Some(roll) = self.roll {
            self.board.plays(roll, &mut plays);
        }
        plays
    }

    pub fn checkers(&self, side: Side) -> Checkers {
        if side == self.side { self.board.mover } else { self.board.opponent }
    }
}

/// To the six places that single precision can vouch for.
pub fn rounded(value: f32) -> f64 {
    (f64::from(value) * 1e6).round() / 1e6
}

impl Game for Position {
    type Move = Move;
    type Value = f64;

    fn to_move(&self) -> Side {
        self.side
    }

    fn legal_moves(&self) -> impl Iterator<Item = Move> {
        let rolls = if self.is_chance() { &Roll::ALL[..] } else { &[] };
        rolls.iter().copied().map(Move::Roll).chain(self.plays().into_iter().map(Move::Play))
    }

    fn play(&self, chosen: Move) -> Self {
        match chosen {
            Move::Roll(roll) => Self { roll: Some(roll), ..*self },
            Move::Play(board) => Self { board, side: !self.side, roll: None },
        }
    }

    fn final_value(&self) -> Option<f64> {
        self.board.points_lost().map(|points| -f64::from(points))
    }

    fn estimate(&self) -> f64 {
        // Summed as the side that just played sums it, so that traces and replies agree to the digit.
        -rounded(self.board.estimate().flipped().equity())
    }
}

impl Chance for Position {
    const LUCK_COSTS_DEPTH: bool = false;

    fn is_chance(&self) -> bool {
        self.roll.is_none()
    }

    fn probability(&self, outcome: Move) -> f64 {
        match outcome {
            Move::Roll(roll) => f64::from(roll.ways()) / 36.0,
            Move::Play(_) => 0.0,
        }
    }
}

impl DiceGame for Board {
    type Roll = Roll;
    type Prospects = Chances;

    fn rolls() -> impl Iterator<Item = (Roll, u8)> {
        Roll::ALL.into_iter().map(|roll| (roll, roll.ways()))
    }

    fn plays(&self, roll: Roll, results: &mut Vec<Self>) {
        Board::plays(self, roll, results);
    }

    fn is_over(&self) -> bool {
        self.points_lost().is_some()
    }

    fn estimate(&self) -> Chances {
        EVALUATOR.chances(self)
    }

    fn headway(&self) -> u8 {
        self.opponent.on(OFF)
    }

    fn is_ending(&self) -> bool {
        const FEW_CHECKERS: u8 = 4;
        const FEW_PIPS: u32 = 24;
        let is_nearly_off =
            |side: &Checkers| CHECKERS - side.on(OFF) <= FEW_CHECKERS && side.pips() <= FEW_PIPS;
        !self.has_contact() && (is_nearly_off(&self.mover) || is_nearly_off(&self.opponent))
    }
}

impl Prospects for Chances {
    fn equity(&self) -> f32 {
        Chances::equity(self)
    }

    fn flipped(self) -> Self {
        Chances::flipped(self)
    }

    fn mean(weighted: &[(Self, u8)]) -> Self {
        let total: f32 = weighted.iter().map(|&(_, weight)| f32::from(weight)).sum();
        let sum = |end: usize| {
            weighted
                .iter()
                .map(|&(chances, weight)| chances.0[end] * f32::from(weight))
                .sum::<f32>()
        };
        Self(std::array::from_fn(|end| sum(end) / total))
    }
}
